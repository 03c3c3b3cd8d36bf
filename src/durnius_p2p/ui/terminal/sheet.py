"""A grid of cells to draw on, and the places on it that answer a click.

Cards overlap, so pages are painted back to front instead of being built of widgets. A `part` of a sheet
shares its cells and has coordinates of its own; whatever falls outside it is cut off. The last thing
painted is also the first to be clicked.
"""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Literal, TypeAlias

from durnius_p2p.ui.terminal.lettering import Lettering, cells, width
from durnius_p2p.ui.terminal.palette import Ground, Style, attribute

Handler: TypeAlias = Callable[[], None]
Border: TypeAlias = Literal["╭─╮│╰╯", "╔═╗║╚╝"]
THIN: Border = "╭─╮│╰╯"
DOUBLE: Border = "╔═╗║╚╝"

# A console without Unicode gets one plain character for each that is drawn, so the layout is the same.
_ASCII = str.maketrans("╭─╮│╰╯╔═╗║╚╝▒░█▌▲▼►◄●✓…·━›≡♣♦♥♠★", "+-+|++#=#####:##^v><*+~|=>=CDHSX")


class Sheet:
    def __init__(self, columns: int, rows: int, words: Lettering) -> None:
        self.width, self.height, self.words = columns, rows, words
        self._ground: Ground = "felt"
        self._left = self._top = 0
        self._letters = [[" "] * columns for _ in range(rows)]
        self._attributes = [[attribute("plain", "felt")] * columns for _ in range(rows)]
        self._targets: list[tuple[range, range, Handler | None]] = []
        self._carets: list[tuple[int, int]] = []

    def part(self, x: int, y: int, columns: int, rows: int, ground: Ground | None = None) -> Sheet:
        """With a ground, the part is wiped, and hides what was there from the mouse too."""
        x, y = max(x, 0), max(y, 0)
        part = copy.copy(self)
        part._narrow(x, y, min(columns, self.width - x), min(rows, self.height - y), ground)  # noqa: SLF001
        return part

    def _narrow(self, x: int, y: int, columns: int, rows: int, ground: Ground | None) -> None:
        self._left += x
        self._top += y
        self.width, self.height = max(columns, 0), max(rows, 0)
        if ground is not None:
            self._ground = ground
            for row in range(rows):
                self.put(0, row, " " * columns)
            self.on_click(0, 0, columns, rows, None)

    def put(self, x: int, y: int, text: str, style: Style = "plain") -> int:
        """Returns the column after the text."""
        columns = cells(text)
        end = x + len(columns)
        start, stop = max(x, 0), min(end, self.width)
        if not (0 <= y < self.height and start < stop):
            return end
        row, left, right = self._letters[self._top + y], self._left + start, self._left + stop
        # Half of a wide letter cannot be shown: neither of one that is covered, nor of one that is cut off.
        if not row[left]:
            row[left - 1] = " "
        if right < len(row) and not row[right]:
            row[right] = " "
        row[left:right] = columns[start - x : stop - x]
        if not row[left]:
            row[left] = " "
        if stop < end and not columns[stop - x]:
            row[right - 1] = " "
        self._attributes[self._top + y][left:right] = [attribute(style, self._ground)] * (stop - start)
        return end

    def paste(self, source: Sheet, rows: range) -> None:
        """Copies these rows of a whole sheet that is no wider than this one."""
        across = slice(self._left, self._left + source.width)
        for y, row in enumerate(rows[: self.height], self._top):
            self._letters[y][across] = source._letters[row]
            self._attributes[y][across] = source._attributes[row]

    def centre(self, y: int, text: str, style: Style = "plain") -> None:
        self.put((self.width - width(text)) // 2, y, text, style)

    def box(self, x: int, y: int, columns: int, rows: int, style: Style, border: Border = THIN) -> None:
        top_left, level, top_right, side, bottom_left, bottom_right = tuple(border)
        self.put(x, y, top_left + level * (columns - 2) + top_right, style)
        for row in range(y + 1, y + rows - 1):
            self.put(x, row, side + " " * (columns - 2) + side, style)
        self.put(x, y + rows - 1, bottom_left + level * (columns - 2) + bottom_right, style)

    def on_click(self, x: int, y: int, columns: int, rows: int, handler: Handler | None) -> None:
        across = range(self._left + max(x, 0), self._left + min(x + columns, self.width))
        down = range(self._top + max(y, 0), self._top + min(y + rows, self.height))
        self._targets.append((across, down, handler))

    def place_caret(self, x: int, y: int) -> None:
        if 0 <= x < self.width and 0 <= y < self.height:
            self._carets.append((self._left + x, self._top + y))

    def cover(self) -> None:
        """What has been drawn so far stays in sight, but takes no clicks or typing."""
        self._targets.clear()
        self._carets.clear()

    @property
    def caret(self) -> tuple[int, int] | None:
        return self._carets[-1] if self._carets else None

    def handler_at(self, x: int, y: int) -> Handler | None:
        under = (handler for across, down, handler in reversed(self._targets) if x in across and y in down)
        return next(under, None)

    def runs(self) -> Iterator[list[tuple[str, str]]]:
        """Each row of the whole sheet, as stretches of text with their palette entries."""
        unicode = self.words.unicode
        for letters, attributes in zip(self._letters, self._attributes, strict=True):
            row, start = [], 0
            for name, same in groupby(attributes):
                stop = start + len(list(same))
                text = "".join(letters[start:stop])
                row.append((name, text if unicode else text.translate(_ASCII)))
                start = stop
            yield row
