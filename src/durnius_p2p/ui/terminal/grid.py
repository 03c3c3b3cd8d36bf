"""A small table of text as lines. Where it is too wide, the widest columns wrap."""

from collections.abc import Sequence
from itertools import zip_longest

from durnius_p2p.screens.scene import Grid
from durnius_p2p.ui.terminal.lettering import Lettering, pad, width, wrap
from durnius_p2p.ui.terminal.palette import Style
from durnius_p2p.ui.terminal.scroll import Line

_GAP = "  "


def grid_lines(words: Lettering, grid: Grid, room: int) -> list[Line]:
    rows = [[words(cell) for cell in row] for row in (grid.head, *grid.rows)]
    widths = _column_widths(list(zip_longest(*rows, fillvalue="")), room)
    lines: list[Line] = [(line, "accent") for line in wrap(words(grid.title), room) if line]
    for number, row in enumerate(rows):
        style: Style = "plain" if number else "dim"
        for pieces in zip_longest(*map(wrap, row, widths), fillvalue=""):
            lines.append((_GAP.join(map(pad, pieces, widths)).rstrip(), style))
    return lines


def _column_widths(columns: Sequence[Sequence[str]], room: int) -> list[int]:
    """A word is broken only once no column can be made narrower between words."""
    widths = [max(map(width, column)) for column in columns]
    longest_words = [max(map(width, " ".join(column).split()), default=0) for column in columns]
    for _ in range(sum(widths) + len(_GAP) * (len(widths) - 1) - room):
        widest = max(range(len(widths)), key=lambda at: (widths[at] > longest_words[at], widths[at]))
        widths[widest] -= 1
    return widths
