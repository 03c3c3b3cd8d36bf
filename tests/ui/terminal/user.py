"""Somebody in front of a display, with a clock that the test winds."""

from durnius_p2p.screens.inputs import Choice, Input, Interrupt, Typed
from durnius_p2p.screens.scene import Scene
from durnius_p2p.ui.terminal.display import Display


class User:
    """They have had time to see the first scene."""

    def __init__(self, scene: Scene, size: tuple[int, int] = (80, 24), encoding: str = "utf-8") -> None:
        self.inputs: list[Input] = []
        self.size = size
        self._now = 0.0
        self.display = Display(self.inputs.append, encoding, lambda: self._now)
        self.show(scene)
        self.look()

    @property
    def sent(self) -> list[str]:
        return [_in_short(answer) for answer in self.inputs]

    def show(self, scene: Scene) -> None:
        self.display.show(scene)
        self.display.draw(*self.size)

    def look(self, seconds: float = 1) -> None:
        self._now += seconds

    @property
    def cells(self) -> list[list[tuple[str, str]]]:
        """Each letter with its palette entry."""
        rows = self.display.draw(*self.size).runs()
        return [[(letter, style) for style, text in row for letter in text] for row in rows]

    @property
    def rows(self) -> list[str]:
        return ["".join(text for _, text in row) for row in self.display.draw(*self.size).runs()]

    @property
    def text(self) -> str:
        return "\n".join(self.rows)

    @property
    def prose(self) -> str:
        """The text with its lines joined, for sentences that wrap."""
        return " ".join(self.text.split())

    def press(self, *keys: str, pause: float = 0.1) -> None:
        for key in keys:
            self.display.press(key)
            self.display.draw(*self.size)
            self.look(pause)

    def find(self, text: str) -> tuple[int, int]:
        """The lowest place where the text shows."""
        return [(row.index(text), y) for y, row in enumerate(self.rows) if text in row][-1]

    def click(self, text: str) -> None:
        self.display.click(*self.find(text))


def _in_short(answer: Input) -> str:
    match answer:
        case Choice(chosen, _, text):
            return f"{chosen} {text}" if text else chosen
        case Typed(text):
            return f"typed {text}"
    assert isinstance(answer, Interrupt)
    return "interrupt"
