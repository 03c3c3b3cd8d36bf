"""Cards as pictures, in several sizes.

A card can be read from its top left corner alone, as in a real hand. What colour says is also said by
shape: a trump has a star in its top edge, and the card in question has a double border.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from durnius_p2p.rules.cards import Card, is_joker, is_red, label
from durnius_p2p.ui.terminal.lettering import Lettering
from durnius_p2p.ui.terminal.palette import Face
from durnius_p2p.ui.terminal.sheet import DOUBLE, THIN, Sheet

TRUMP_MARK = "*"


@dataclass(frozen=True, slots=True)
class Size:
    width: int
    height: int


HUGE, LARGE, MEDIUM, SMALL, TINY = SIZES = (Size(11, 9), Size(9, 7), Size(7, 5), Size(5, 4), Size(5, 3))

# The middle of the largest cards, row by row.
_PIPS = {
    "2": ("  o  ", "     ", "     ", "     ", "  o  "),
    "3": ("  o  ", "     ", "  o  ", "     ", "  o  "),
    "4": ("o   o", "     ", "     ", "     ", "o   o"),
    "5": ("o   o", "     ", "  o  ", "     ", "o   o"),
    "6": ("o   o", "     ", "o   o", "     ", "o   o"),
    "7": ("o   o", "  o  ", "o   o", "     ", "o   o"),
    "8": ("o   o", "  o  ", "o   o", "  o  ", "o   o"),
    "9": ("o   o", "o   o", "  o  ", "o   o", "o   o"),
    "T": ("o   o", "o o o", "     ", "o o o", "o   o"),
    "J": ("  __/", " /__\\", " (..)", " /oo\\", "     "),
    "Q": (" .o. ", " \\_/ ", "((.))", " /o\\ ", "/___\\"),
    "K": (" \\|/ ", " |_| ", ' (") ', "/|o|\\", "|___|"),
    "A": ("     ", "╭───╮", "│ o │", "╰───╯", "     "),
    "X": ("o o o", " \\|/ ", ' (") ', " /o\\ ", "     "),
}


def is_trump(card: Card, trump: Card | None) -> bool:
    return trump is not None and card[1] == trump[1]


def face_of(card: Card, trump: Card | None, *, idle: bool = False, lit: bool = False) -> Face:
    return "lit" if lit else "idle" if idle else "trump" if is_trump(card, trump) else "card"


def chip(words: Lettering, card: Card, trump: Card | None) -> str:
    """A card as a few letters, where there is no room for a picture."""
    return words(label(card)) + (TRUMP_MARK if is_trump(card, trump) else "")


def draw_card(
    sheet: Sheet,
    x: int,
    y: int,
    card: Card,
    size: Size,
    trump: Card | None,
    *,
    idle: bool = False,
    lit: bool = False,
    showing: int | None = None,
) -> None:
    """A card that will be covered but for `showing` columns has only its corner drawn."""
    face = face_of(card, trump, idle=idle, lit=lit)
    style = (face, is_red(card))
    name = sheet.words(label(card))
    suit = name[0] if is_joker(card) else name[-1]
    sheet.box(x, y, size.width, size.height, (face, False), DOUBLE if lit else THIN)
    if is_trump(card, trump):
        sheet.put(x + 1, y, TRUMP_MARK, style)
    if showing is not None and showing <= len("│10"):
        sheet.put(x + 1, y + 1, name[:-1], style)
        sheet.put(x + 1, y + 2, name[-1] + " ", style)
        return
    sheet.put(x + 1, y + 1, name, style)
    if showing is not None and showing < size.width:
        return
    if size != TINY:
        sheet.put(x + size.width - 1 - len(name), y + size.height - 2, name, style)
    if size == HUGE:
        for row, pips in enumerate(_PIPS[card[0]]):
            sheet.put(x + 3, y + 2 + row, pips.replace("o", suit), style)
    elif size in (LARGE, MEDIUM):
        sheet.put(x + size.width // 2, y + size.height // 2, suit, style)


def draw_back(sheet: Sheet, x: int, y: int, size: Size) -> None:
    sheet.box(x, y, size.width, size.height, "back")
    for row in range(1, size.height - 1):
        sheet.put(x + 1, y + row, "░" * (size.width - 2), "back")


def chip_rows(words: Lettering, cards: Sequence[Card], trump: Card | None, room: int) -> list[list[Card]]:
    rows: list[list[Card]] = [[]]
    x = 0
    for card in cards:
        length = len(chip(words, card, trump))
        if rows[-1] and x + length > room:
            rows.append([])
            x = 0
        rows[-1].append(card)
        x += length + 1
    return rows


def draw_chips(sheet: Sheet, cards: Sequence[Card], count: int, trump: Card | None) -> None:
    """An open hand of `count` cards. Those that do not fit, or are not known, are counted at the end."""
    rows = chip_rows(sheet.words, cards, trump, sheet.width)[: max(sheet.height, 1)]
    if sum(map(len, rows)) < count:
        rows[-1] = chip_rows(sheet.words, rows[-1], trump, sheet.width - len(f" +{count}"))[0]
    x = 0
    for y, row in enumerate(rows):
        x = 0
        for card in row:
            x = sheet.put(x, y, chip(sheet.words, card, trump), (face_of(card, trump), is_red(card))) + 1
    if unseen := count - sum(map(len, rows)):
        sheet.put(x, len(rows) - 1, f"+{unseen}", "dim")


def draw_open_hand(sheet: Sheet, cards: Sequence[Card], count: int, trump: Card | None) -> None:
    """As pictures if all its cards are known and there is room, and otherwise as chips."""
    size = next((size for size in (MEDIUM, SMALL, TINY) if size.height <= sheet.height), None)
    if size is None or len(cards) < count or len("│10♦") * (count - 1) + size.width > sheet.width:
        draw_chips(sheet, cards, count, trump)
        return
    step = min(size.width + 1, (sheet.width - size.width) // max(count - 1, 1))
    for index, card in enumerate(cards):
        draw_card(sheet, index * step, 0, card, size, trump, showing=None if card == cards[-1] else step)
