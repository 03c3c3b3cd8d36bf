"""Cards as pictures, in several sizes.

A card can be read from its top left corner alone, as in a real hand. What colour says is also said by
shape: a trump has a star in its top edge, and the card in question has a double border.
"""

from dataclasses import dataclass

from durnius_p2p.rules.cards import Card, is_joker, is_red, label
from durnius_p2p.ui.terminal.palette import Face
from durnius_p2p.ui.terminal.sheet import DOUBLE, THIN, Sheet

TRUMP_MARK = "*"


@dataclass(frozen=True, slots=True)
class Size:
    width: int
    height: int


SIZES = (Size(11, 9), Size(9, 7), Size(7, 5), Size(5, 4), Size(5, 3))
"""From the largest down."""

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


def chip(card: Card, trump: Card | None) -> str:
    return label(card) + TRUMP_MARK * is_trump(card, trump)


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
    name = label(card)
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
    if size.height > 3:
        sheet.put(x + size.width - 1 - len(name), y + size.height - 2, name, style)
    if size.height >= 9:
        for row, pips in enumerate(_PIPS[card[0]]):
            sheet.put(x + 3, y + 2 + row, pips.replace("o", suit), style)
    elif size.height >= 5:
        sheet.put(x + size.width // 2, y + size.height // 2, suit, style)


def draw_back(sheet: Sheet, x: int, y: int, size: Size) -> None:
    sheet.box(x, y, size.width, size.height, "back")
    for row in range(1, size.height - 1):
        sheet.put(x + 1, y + row, "░" * (size.width - 2), "back")


def draw_chips(sheet: Sheet, cards: tuple[Card, ...], unknown: int, trump: Card | None) -> None:
    """An open hand where there is no room for pictures. What does not fit, or is unknown, is counted."""
    x = y = 0
    for index, card in enumerate(cards):
        text = chip(card, trump).ljust(3)
        if x + len(text) > sheet.width and y + 1 < sheet.height:
            x, y = 0, y + 1
        more_follow = index + 1 < len(cards) or unknown > 0
        if y + 1 == sheet.height and x + len(text) + 4 * more_follow > sheet.width:
            unknown += len(cards) - index
            break
        x = sheet.put(x, y, text, (face_of(card, trump), is_red(card))) + 1
    if unknown > 0:
        sheet.put(x, y, f"+{unknown}", "dim")
