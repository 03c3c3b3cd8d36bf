"""Everything on the screen, and what each key and click does, with no terminal in sight.

From the top: the title bar, the page, a line for the notice or the keys, and the scene's actions. A key
goes to the first of these that wants it: a dialog, the line being typed, the page, the shortcuts.

Nobody can answer what they have not seen. So for a moment after a scene changes what Enter or a click
would do, those count as meant for the scene before, and are dropped.
"""

from collections.abc import Callable, Hashable
from dataclasses import replace

from durnius_p2p.screens.keyboard import digits
from durnius_p2p.screens.scene import Board, Lobby, Menu, Replay, Scene
from durnius_p2p.ui.terminal.board import BoardPane
from durnius_p2p.ui.terminal.buttons import action_for, draw_buttons, lay_out, rows_of
from durnius_p2p.ui.terminal.dialog import DialogBox
from durnius_p2p.ui.terminal.field import Field
from durnius_p2p.ui.terminal.focus import Send
from durnius_p2p.ui.terminal.lettering import Lettering, clip, first_that_fits, width, wrap, wrap_within
from durnius_p2p.ui.terminal.lobby import LobbyPane
from durnius_p2p.ui.terminal.menu import MenuPane
from durnius_p2p.ui.terminal.palette import Ink
from durnius_p2p.ui.terminal.pane import DISMISS, Pane
from durnius_p2p.ui.terminal.replay import ReplayPane
from durnius_p2p.ui.terminal.sheet import Sheet
from durnius_p2p.words import say

SMALLEST = (60, 20)
REACTION_SECONDS = 0.3
_REPEAT_SECONDS = 0.1

_PANES: dict[type, Callable[[Send], Pane]] = {
    Menu: MenuPane,
    Lobby: LobbyPane,
    Board: BoardPane,
    Replay: ReplayPane,
}
_TONES: dict[str, tuple[str, Ink]] = {"info": ("", "strong"), "good": ("✓ ", "good"), "bad": ("! ", "bad")}
_BACK = "back"


class View:
    def __init__(self, send: Send, encoding: str, clock: Callable[[], float]) -> None:
        self._send, self._encoding, self._clock = send, encoding, clock
        self._scene = Scene(Menu(""))
        self._pane: Pane = MenuPane(send)
        self._box: DialogBox | None = None
        self._typed: Field | None = None
        self._stakes: Hashable = (None, None)
        self._stale_until = float("-inf")
        self._sheet = Sheet(0, 0, self._words)
        self._cramped = False

    @property
    def busy(self) -> bool:
        """Something is turning, and wants to be drawn again soon."""
        return self._pane.busy

    @property
    def window_title(self) -> str:
        return self._words(say("Your turn! - Durnius") if self._scene.alert else "Durnius")

    @property
    def _words(self) -> Lettering:
        return Lettering(self._scene.language, self._encoding)

    def show(self, scene: Scene) -> None:
        if type(scene.page) is not type(self._scene.page):
            self._pane, self._typed = _PANES[type(scene.page)](self._send), None
        self._scene = scene
        self._pane.show(scene)
        self._follow_dialog()
        stakes = (self._pane.stakes, scene.dialog and tuple(a.command for a in scene.dialog.actions))
        if stakes != self._stakes and any(stakes):
            self._stale_until = self._clock() + REACTION_SECONDS
        self._stakes = stakes

    def press(self, key: str) -> None:
        if key == "ctrl c":
            self._send("quit now")
        elif self._cramped:
            return
        elif self._typed is not None and self._box is None:
            self._type(self._typed, key)
        elif key in ("enter", " ") and self._is_stale():
            # A key that is held down stays stale for as long as it repeats.
            self._stale_until = max(self._stale_until, self._clock() + _REPEAT_SECONDS)
        elif self._box is not None:
            self._box.press(key)
        elif not self._pane.press(key):
            self._press_shortcut(key)
        self._follow_dialog()

    def click(self, x: int, y: int) -> None:
        deed = self._sheet.deed_at(x, y)
        if deed is not None and not self._is_stale():
            deed()
            self._follow_dialog()

    def wheel(self, *, down: bool) -> None:
        sideways = self._box is None and isinstance(self._scene.page, Board | Replay)
        self.press(("right" if down else "left") if sideways else ("down" if down else "up"))

    def _is_stale(self) -> bool:
        return self._clock() < self._stale_until

    def _press_shortcut(self, key: str) -> None:
        actions = self._scene.actions
        if action := action_for(key, actions):
            self._send(action.command)
        elif key in (":", "/"):
            self._typed = Field()
        elif isinstance(self._scene.page, Replay) and (number := digits(key)):
            self._typed = Field(f"move {number}")
        elif key == "esc" and any(action.command == _BACK for action in actions):
            self._send(_BACK)

    def _type(self, field: Field, key: str) -> None:
        if key in ("enter", "esc") or (key == "backspace" and not field.text):
            self._typed = None
            if key == "enter" and field.text.strip():
                self._send(field.text)
        else:
            field.press(key)

    def _follow_dialog(self) -> None:
        dialog = self._scene.dialog or self._pane.popup
        if dialog is None:
            self._box = None
        elif self._box is not None and self._box.dialog.title == dialog.title:
            self._box.show(dialog)
        else:
            self._box = DialogBox(dialog, self._answer)

    def _answer(self, command: str) -> None:
        if self._scene.dialog is None:
            self._pane.close_popup()
        if command != DISMISS:
            self._send(command)

    def draw(self, columns: int, rows: int) -> Sheet:
        sheet = self._sheet = Sheet(columns, rows, self._words)
        self._cramped = columns < SMALLEST[0] or rows < SMALLEST[1]
        if self._cramped:
            _ask_for_room(sheet)
            return sheet
        actions = self._scene.actions
        if self._pane.takes_letters:
            actions = tuple(replace(a, key="esc" if a.command == _BACK else "") for a in actions)
        buttons = lay_out(sheet, actions, columns - 2)
        # The table keeps its shape as "take" and "pass" come and go.
        reserved = max(rows_of(buttons), 2 if rows >= 24 and isinstance(self._scene.page, Board) else 1)
        bottom = rows - rows_of(buttons)
        self._draw_title(sheet.part(0, 0, columns, 1, "panel"))
        self._pane.draw(sheet.part(0, 1, columns, rows - reserved - 2))
        bar = sheet.part(0, bottom, columns, rows, "panel")
        if self._box is None:
            draw_buttons(bar.part(1, 0, columns, rows), buttons, self._pane.focus, self._send)
            self._draw_remark(sheet, bottom)
        else:
            sheet.part(0, bottom - 1, columns, 1, "panel")
            self._box.draw(sheet, self._scene.page.trump if isinstance(self._scene.page, Board) else None)
            self._draw_remark(sheet, rows)
        return sheet

    def _draw_title(self, bar: Sheet) -> None:
        spinner = "♠♥♣♦" if bar.words.unicode else "-\\|/"
        x = bar.put(1, 0, f"{spinner[int(self._clock() * 4) % 4 * self.busy]} Durnius", "accent") + 2
        corner = clip(bar.words(self._pane.corner), bar.width - x - 12)
        bar.put(x, 0, clip(bar.words(self._pane.title), bar.width - x - width(corner) - 2), "strong")
        bar.put(bar.width - width(corner) - 1, 0, corner, "dim")

    def _draw_remark(self, sheet: Sheet, bottom: int) -> None:
        """The line being typed, or else the notice, or else the keys. A long notice grows upwards."""
        words, notice, room = sheet.words, self._scene.notice, sheet.width - 2
        if self._typed is not None and self._box is None:
            line = sheet.part(0, bottom - 1, sheet.width, 1, "panel")
            keys = words.join(say("Enter confirm"), say("Esc back"))
            line.put(1, 0, ":", "accent")
            self._typed.draw(line.part(3, 0, room - width(keys) - 4, 1))
            line.put(room + 1 - width(keys), 0, keys, "dim")
            return
        if notice is not None:
            mark, ink = _TONES[notice.tone]
            lines = wrap_within(mark + words(notice.text), room, 3)
        else:
            hints = (self._box or self._pane).keys()
            shorter = (words.join(*hints[:count]) for count in range(len(hints), -1, -1))
            lines, ink = (first_that_fits(room, *shorter),), "dim"
        strip = sheet.part(0, bottom - len(lines), sheet.width, len(lines), "panel")
        for y, text in enumerate(lines):
            strip.put(1, y, text, ink)


def _ask_for_room(sheet: Sheet) -> None:
    plea = say(
        "Please make this window larger: the table needs {columns} columns and {rows} rows.",
        columns=SMALLEST[0],
        rows=SMALLEST[1],
    )
    lines = wrap(sheet.words(plea), sheet.width - 2)
    for y, line in enumerate(lines, max(0, (sheet.height - len(lines)) // 2)):
        sheet.centre(y, line, "strong")
