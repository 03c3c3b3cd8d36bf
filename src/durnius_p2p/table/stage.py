"""The program's side of the desk: what is common to every page, and the queue of the player's commands.

One activity at a time (a menu, the search for a table, a table, a replay) holds the stage. It loops: take the
commands, show a page, wait.
"""

from collections import deque
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from typing import TypeVar

import trio

from durnius_p2p.net.messages import Level
from durnius_p2p.app.desk import Desk
from durnius_p2p.storage.home import LANGUAGES, Home
from durnius_p2p.screens.scene import Action, Dialog, Menu, Notice, Page, Scene
from durnius_p2p.words import Text, printable, say

CLOSE = Action("close", say("Close"), primary=True)
LANGUAGE = Action("languages", say("Language"), "g")
QUIT = Action("quit", say("Quit"), "q")
BACK = Action("back", say("Back"), "b")

_T = TypeVar("_T")
_NOTICE_SECONDS = 7
_TICK_SECONDS = 0.1
_MAX_COMMANDS = 64
_MAX_COMMAND_CHARACTERS = 300


@dataclass(frozen=True, slots=True)
class Manner:
    """How this player takes part."""

    asks: bool = True
    """A person is there to accept, start, and say whether to go on."""
    paced: bool = True
    """Pauses are added, so that a person can follow."""
    autoplay: Level | None = None
    patience_seconds: float = 120


class Quit(Exception):
    """The player wants the program to end."""


class Back(Exception):
    """The player wants the previous page."""


class Stage:
    def __init__(self, desk: Desk, home: Home) -> None:
        self.desk = desk
        self.home = home
        self.language = desk.scene.language
        self.dialog: Dialog | None = None
        self.farewell: list[Text] = []
        """What to leave on the console when a full-screen front end has gone."""
        self.switch_ui: Callable[[str], None] = lambda name: None
        self._notice: Notice | None = None
        self._notice_until = 0.0
        self._commands: deque[str] = deque(maxlen=_MAX_COMMANDS)
        self._news = trio.Event()
        self._awake_seconds = 0.0
        self._last_look = trio.current_time()
        desk.on_command = self._queue

    def now(self) -> float:
        """Seconds spent awake: a gap between two looks counts as one at most, so sleep uses up no patience."""
        look = trio.current_time()
        self._awake_seconds += min(look - self._last_look, 1.0)
        self._last_look = look
        return self._awake_seconds

    def wake(self) -> None:
        self._news.set()

    async def wait(self) -> None:
        """Until something happens, or for a tick."""
        with trio.move_on_after(_TICK_SECONDS):
            await self._news.wait()
        self._news = trio.Event()

    def _queue(self, command: str) -> None:
        self._commands.append(
            " ".join(printable(command.replace("\t", " "), _MAX_COMMAND_CHARACTERS).split())
        )
        self.wake()

    def commands(self) -> Iterator[tuple[str, str]]:
        """What the player has sent, as a first word and the rest, less what the stage does itself."""
        while self._commands:
            word, _, rest = self._commands.popleft().partition(" ")
            word, self.dialog, self._notice = word.lower(), None, None
            if word == "languages":
                self.dialog = Dialog(LANGUAGE.label, (), (*self.language_choices(), CLOSE))
            elif word == "language" and rest in LANGUAGES:
                self.language = rest
                self.home.remember(language=rest)
            elif word not in ("close", ""):
                yield word, rest

    def language_choices(self) -> tuple[Action, ...]:
        return tuple(
            Action(f"language {code}", name, code[0], chosen=code == self.language)
            for code, name in LANGUAGES.items()
        )

    def tell(self, notice: Notice) -> None:
        self.flash(notice)
        self.desk.emit(notice)

    def flash(self, notice: Notice) -> None:
        """On the screen only, for news that goes out as another kind of event."""
        self._notice, self._notice_until = notice, self.now() + _NOTICE_SECONDS

    def puzzled(self, word: str) -> None:
        self.tell(Notice(say("“{text}” does nothing here.", text=printable(word)), "bad"))

    def show(
        self, page: Page, actions: tuple[Action, ...], alert: bool = False, dialog: Dialog | None = None
    ) -> None:
        notice = self._notice if self.now() < self._notice_until else None
        self.desk.show(Scene(page, actions, self.dialog or dialog, notice, alert, self.language))

    def heed_quit(self) -> None:
        """Raises Quit after Ctrl-C. What was typed ahead, and the end of input, are left to the next page."""
        if "quit now" in self._commands:
            raise Quit

    async def busy(self, title: Text, line: Text, work: Callable[[], Awaitable[_T]]) -> _T:
        """Show a page while the work is done. Raises Quit."""
        self.show(Menu(title, (line,), busy=True), ())

        async def watch() -> None:
            while True:
                self.heed_quit()
                await self.wait()

        async with trio.open_nursery() as nursery:
            nursery.start_soon(watch)
            result = await work()
            nursery.cancel_scope.cancel()
        return result

    def poll(self) -> tuple[str, str] | None:
        """The next command, on a page where leaving needs no thought. Raises Quit and Back."""
        command = next(self.commands(), None)
        if command and command[0] == "quit":
            raise Quit
        if command and command[0] == "back":
            raise Back
        return command

    async def ask(self, page: Page, actions: tuple[Action, ...]) -> tuple[str, str]:
        """Show a page until there is a command. Raises Quit and Back."""
        while not (command := self.poll()):
            self.show(page, actions)
            await self.wait()
        return command
