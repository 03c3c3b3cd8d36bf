"""The end of a deal: who is the durnius, and every card that was left in a hand."""

from dataclasses import replace

from durnius_p2p.screens.scene import Board
from durnius_p2p.ui.terminal.cards import MEDIUM, chip_rows, draw_open_hand
from durnius_p2p.ui.terminal.lettering import Lettering, clip_name, width, wrap
from durnius_p2p.ui.terminal.scroll import Line
from durnius_p2p.ui.terminal.seats import name_ink
from durnius_p2p.ui.terminal.sheet import DOUBLE, Sheet

_WIDEST = 100
_LONGEST_NAME = 12
_FRAME = 2


def draw_ending(sheet: Sheet, board: Board) -> None:
    """The hands get the rows that they need first, and the result has the rest."""
    words = sheet.words
    holders = [
        replace(player, open_hand=board.hand or player.open_hand) if seat == board.me else player
        for seat, player in enumerate(board.players)
    ]
    holders = [player for player in holders if player.open_hand]
    names = [clip_name(words(player.name), _LONGEST_NAME) for player in holders]
    indent = max(map(width, names), default=0) + 1
    most = max((player.cards for player in holders), default=0)
    columns = min(sheet.width - 2, _WIDEST, indent + most * (MEDIUM.width + 1))
    needed = [len(chip_rows(words, each.open_hand or (), board.trump, columns - indent)) for each in holders]
    result_rows = len(_result_lines(words, board, sheet.width)) + _FRAME
    spare = max(0, sheet.height - result_rows - sum(needed)) // max(len(holders), 1)
    heights = [max(rows, min(rows + spare, MEDIUM.height)) for rows in needed]
    y = max(1, sheet.height - sum(heights))
    draw_result(sheet.part(0, 0, sheet.width, y), board)
    for player, name, rows in zip(holders, names, heights, strict=True):
        place = sheet.part((sheet.width - columns) // 2, y, columns, rows)
        place.put(0, 0, name, name_ink(player.team))
        cards = player.open_hand or ()
        draw_open_hand(
            place.part(indent, 0, columns, rows), cards, max(player.cards, len(cards)), board.trump
        )
        y += rows


def draw_result(sheet: Sheet, board: Board) -> None:
    """In a frame, if there is room for one."""
    lines = _result_lines(sheet.words, board, sheet.width)
    if not lines:
        return
    frame = _FRAME if len(lines) + _FRAME <= sheet.height else 0
    columns, rows = max(width(line) for line, _ in lines) + 6, len(lines) + frame
    box = sheet.part((sheet.width - columns) // 2, (sheet.height - rows) // 2, columns, rows, "panel")
    if frame:
        box.box(0, 0, columns, rows, "accent", DOUBLE)
    for y, line in enumerate(lines, frame // 2):
        box.centre(y, *line)


def _result_lines(words: Lettering, board: Board, columns: int) -> list[Line]:
    texts: list[Line] = [
        (words(board.result), "accent"),
        (f"✓ {words(board.verified)}" if board.verified else "", "good"),
        *((words(line), "plain") for line in board.result_lines),
    ]
    return [(line, style) for text, style in texts if text for line in wrap(text, min(columns, _WIDEST) - 6)]
