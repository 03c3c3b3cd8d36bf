"""A page of text and choices, perhaps with a field to type in. Where there is room, cards lie above it."""

from functools import partial

from durnius_p2p.screens.keyboard import shortcut
from durnius_p2p.screens.scene import Menu, Prompt, Scene
from durnius_p2p.ui.terminal.buttons import action_for, button_group
from durnius_p2p.ui.terminal.cards import SIZES, draw_card
from durnius_p2p.ui.terminal.field import Field
from durnius_p2p.ui.terminal.focus import Group, Send, obvious
from durnius_p2p.ui.terminal.lettering import width, wrap, wrap_within
from durnius_p2p.ui.terminal.pane import Pane
from durnius_p2p.ui.terminal.scroll import Scroll, paragraphs
from durnius_p2p.ui.terminal.sheet import Sheet
from durnius_p2p.words import Text, say

_FIELD = "the field"
_ORNAMENT = ("6C", "TD", "JS", "QH", "KC", "AD")
_WIDEST = 100


class MenuPane(Pane):
    def __init__(self, send: Send) -> None:
        super().__init__(send)
        self._menu = Menu("")
        self._field = Field()
        self._items = Scroll()
        self._lines = Scroll()
        self._names: list[str] = []

    def show(self, scene: Scene) -> None:
        assert isinstance(scene.page, Menu)
        before, menu = self._menu, scene.page
        self._menu, self.busy = menu, menu.busy
        if menu.prompt is not None and menu.prompt != before.prompt:
            self._field = Field(menu.prompt.value, digits_only=menu.prompt.digits)
        if menu.title != before.title:
            self.focus.go(None)
            self._lines = Scroll()
        items = {f"item {item.command}": partial(self.send, item.command) for item in menu.items}
        self._names = [f"item {item.command}" for item in menu.items]
        if menu.prompt is not None and not menu.items:
            default: str | None = _FIELD
        elif menu.items:
            default = f"item {obvious(menu.items) or menu.items[0].command}"
        else:
            default = obvious(scene.actions)
        self.focus.offer(
            Group(dict(items)),
            Group({_FIELD: partial(self._answer, menu.prompt)} if menu.prompt else {}),
            button_group(scene.actions, self.send),
            default=default,
        )

    def press(self, key: str) -> bool:
        menu = self._menu
        if self.focus.at == _FIELD and self._field.press(key):
            return True
        numbered = dict(zip("123456789", menu.items, strict=False))
        item = action_for(key, menu.items) or numbered.get(shortcut(key))
        if menu.prompt is not None and key.isdigit():
            self.focus.go(_FIELD)
            return self._field.press(key)
        if item is not None:
            self.send(item.command)
            return True
        if (not menu.items or key.startswith("page")) and self._lines.press(key):
            return True
        return self.focus.press(key)

    @property
    def takes_letters(self) -> bool:
        return self.focus.at == _FIELD and self._menu.prompt is not None and not self._menu.prompt.digits

    def keys(self) -> tuple[Text, ...]:
        if self.focus.at == _FIELD:
            return (say("Enter confirm"), say("↓ buttons"))
        return (say("↑↓ choose"), say("Enter confirm")) if self._menu.items else ()

    def _answer(self, prompt: Prompt) -> None:
        if self._field.text.strip():
            self.send(f"{prompt.command} {self._field.text}")

    def draw(self, sheet: Sheet) -> None:
        menu, words = self._menu, sheet.words
        wanted = [width(words(item.label)) + 8 for item in menu.items]
        wanted += [min(width(words(text)), 70) + 2 for text in (menu.title, *menu.lines)]
        room = min(max(40, *wanted), _WIDEST, sheet.width - 4)
        title = wrap(words(menu.title), room)
        lines = paragraphs(sheet, menu.lines, room - 2)
        label = (
            wrap(words(menu.prompt.label), room) if menu.prompt and menu.prompt.label != menu.title else ()
        )
        items = [
            (index, row, text)
            for index, item in enumerate(menu.items)
            for row, text in enumerate(wrap_within(words(item.label) + " ✓" * item.chosen, room - 8, 2))
        ]
        field_rows = len(label) + 2 if menu.prompt else 0
        free = sheet.height - len(title) - 1 - field_rows - bool(lines)
        line_rows = min(len(lines), max(free - len(items), free // 3))
        item_rows = min(len(items), free - line_rows)
        spare = free - line_rows - item_rows
        size = next((size for size in SIZES[:3] if size.height + 3 <= spare * (size.height < 7 or 0.7)), None)
        y = (spare - (size.height + 2 if size else 0)) // 2
        if size is not None:
            left = (sheet.width - size.width - 5 * (len(_ORNAMENT) - 1)) // 2
            for index, card in enumerate(_ORNAMENT):
                draw_card(
                    sheet,
                    left + 5 * index,
                    y + (index in (0, 5)),
                    card,
                    size,
                    None,
                    showing=5 if index < 5 else None,
                )
            y += size.height + 2

        column = sheet.part((sheet.width - room) // 2, 0, room, sheet.height)
        for line in title:
            column.centre(y, line, "accent")
            y += 1
        if len(lines) == 1:
            column.centre(y + 1, *lines[0])
        else:
            self._lines.draw(column.part(0, y + 1, room, line_rows), lines)
        y += 1 + line_rows + bool(lines)
        self._draw_items(column.part(0, y, room, item_rows), items)
        y += item_rows + bool(items)
        if menu.prompt is not None:
            for line in label:
                column.centre(y, line, "strong")
                y += 1
            columns = 12 if menu.prompt.digits else 36
            box = column.part((room - columns) // 2, y, columns, 1)
            self._field.draw(box, focused=self.focus.at == _FIELD)
            box.spot(0, 0, columns, 1, partial(self.focus.go, _FIELD))

    def _draw_items(self, sheet: Sheet, rows: list[tuple[int, int, str]]) -> None:
        menu = self._menu
        focused = [at for at, (index, _, _) in enumerate(rows) if self._names[index] == self.focus.at]
        columns = min(sheet.width - 2, max([32, *(width(text) + 6 for _, _, text in rows)]))
        for y, at in enumerate(self._items.window(sheet, len(rows), focused[-1] if focused else None)):
            index, row, text = rows[at]
            line = sheet.part((sheet.width - columns) // 2, y, columns, 1)
            line.put(0, 0, " " * columns, "focus" if at in focused else "plain")
            if row == 0:
                key = menu.items[index].key.upper() or (
                    str(index + 1) if index < 9 and not menu.prompt else ""
                )
                line.put(0, 0, "► " * (at in focused), "focus")
                line.put(2, 0, key, "focus" if at in focused else "accent")
            line.put(5, 0, text, "focus" if at in focused else "plain")
            line.spot(0, 0, columns, 1, partial(self.focus.choose, self._names[index]))
