"""A question or a page of text, lying over the table until one of its actions is chosen.

Text scrolls under a row of buttons. With nothing but actions, it is a numbered list.
"""

from dataclasses import replace
from functools import partial

from durnius_p2p.rules.cards import Card
from durnius_p2p.screens.scene import Action, Dialog
from durnius_p2p.ui.terminal.buttons import action_for, button_group, draw_buttons, lay_out, rows_of
from durnius_p2p.ui.terminal.cards import SIZES
from durnius_p2p.ui.terminal.felt import draw_pairs, pair_size
from durnius_p2p.ui.terminal.focus import Focus, Send, obvious
from durnius_p2p.ui.terminal.lettering import clip, width
from durnius_p2p.ui.terminal.scroll import Scroll, paragraphs
from durnius_p2p.ui.terminal.sheet import DOUBLE, Sheet
from durnius_p2p.words import Text, say

_WIDEST_TEXT = 84


class DialogBox:
    def __init__(self, dialog: Dialog, send: Send) -> None:
        self._send = send
        self._focus = Focus()
        self._scroll = Scroll()
        self.show(dialog)

    def show(self, dialog: Dialog) -> None:
        self.dialog = dialog
        self._actions = _with_keys(dialog.actions)
        self._listed = not dialog.lines and not dialog.table
        chosen = [action.command for action in dialog.actions if action.chosen]
        last = dialog.actions[-1].command if dialog.actions else None
        default = chosen[0] if chosen and self._listed else obvious(dialog.actions) or last
        self._focus.offer(button_group(dialog.actions, self._send), default=default)

    def press(self, key: str) -> None:
        if action := action_for(key, self._actions):
            self._send(action.command)
        elif key == "esc" and self._actions:
            self._send(self._actions[-1].command)
        elif self._listed or not self._scroll.press(key):
            self._focus.press(key)

    def keys(self) -> tuple[Text, ...]:
        if self._listed:
            return (say("↑↓ choose"), say("Enter confirm"), say("Esc back"))
        scrolling = (say("↑↓ scroll"),) if self._scroll.overflows else ()
        return (*scrolling, say("←→ choose"), say("Enter confirm"))

    def draw(self, sheet: Sheet, trump: Card | None) -> None:
        sheet.cover()
        if self._listed:
            self._draw_list(sheet)
            return
        dialog = self.dialog
        actions = self._actions
        buttons = lay_out(sheet, actions, _WIDEST_TEXT)
        wanted = [width(sheet.words(text)) + 2 for text in (dialog.title, *dialog.lines)]
        wanted += [button.x + button.width for button in buttons]
        room = min(max(30, *wanted, 10 * len(dialog.table)), _WIDEST_TEXT, sheet.width - 9)
        buttons = lay_out(sheet, actions, room)
        long = sum(width(sheet.words(text)) > room for text in dialog.lines) > 1
        lines = paragraphs(sheet, dialog.lines, room, spaced=long)
        size = SIZES[2] if room >= 10 * len(dialog.table) and sheet.height >= 20 else SIZES[-1]
        cards = pair_size(size).height + 1 if dialog.table else 0
        inside = self._frame(sheet, room + 2, cards + len(lines) + 1 + rows_of(buttons))
        draw_pairs(inside.part(0, 0, room, cards), dialog.table, size, trump)
        top = inside.height - rows_of(buttons)
        self._scroll.draw(inside.part(0, cards, room + 2, top - 1 - cards), lines)
        draw_buttons(inside.part(0, top, room, inside.height), buttons, self._focus, self._send)

    def _draw_list(self, sheet: Sheet) -> None:
        actions = self._actions
        labels = [f"{a.key.capitalize():3} {sheet.words(a.label)}" + " ✓" * a.chosen for a in actions]
        room = min(max(24, *map(width, (sheet.words(self.dialog.title), *labels))) + 5, sheet.width - 6)
        inside = self._frame(sheet, room, len(actions))
        at = next((i for i, action in enumerate(actions) if action.command == self._focus.at), None)
        for y, index in enumerate(self._scroll.window(inside, len(actions), at)):
            row = inside.part(0, y, room - 1, 1)
            row.put(0, 0, " " * room, "focus" if index == at else "plain")
            text = clip(("► " if index == at else "  ") + labels[index], row.width)
            row.put(0, 0, text, "focus" if index == at else "plain")
            row.spot(0, 0, room, 1, partial(self._send, actions[index].command))

    def _frame(self, sheet: Sheet, columns: int, rows: int) -> Sheet:
        """Draws the box, as tall as the window allows, and returns its inside."""
        columns, rows = columns + 5, min(rows + 4, sheet.height - 2)
        box = sheet.part((sheet.width - columns) // 2, (sheet.height - rows) // 2, columns, rows, "panel")
        box.box(0, 0, columns, rows, "bad" if self.dialog.alarm else "accent", DOUBLE)
        title = "! " * self.dialog.alarm + sheet.words(self.dialog.title)
        box.put(2, 0, f" {clip(title, columns - 6)} ", "alarm" if self.dialog.alarm else "strong")
        return box.part(3, 2, columns - 5, rows - 4)


def _with_keys(actions: tuple[Action, ...]) -> list[Action]:
    """Actions that come without a key get their number, and the last one Escape."""
    spare = [*(str(number) if number < 10 else "" for number in range(1, len(actions))), "esc"]
    return [replace(action, key=action.key or key) for action, key in zip(actions, spare, strict=False)]
