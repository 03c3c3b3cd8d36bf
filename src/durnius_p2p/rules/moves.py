"""Moves, and their notation. Whether a move is legal is the engine's business."""

import re
from dataclasses import dataclass
from typing import Literal, Self

from durnius_p2p.rules.cards import Card, in_order, read_cards
from durnius_p2p.words import Problem, printable, say

Kind = Literal["attack", "beat", "take", "pass", "transfer"]

_CARD_COUNTS: dict[Kind, range] = {
    "attack": range(1, 7),
    "beat": range(2, 3),
    "take": range(1),
    "pass": range(1),
    "transfer": range(1, 2),
}


class UnreadableMove(Problem, ValueError):
    """The text is no move at all."""


@dataclass(frozen=True, slots=True)
class Move:
    """`str(move)` is its notation. The cards of a `beat` are the attacking card, then the one laid on it."""

    kind: Kind
    cards: tuple[Card, ...] = ()

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read a move in any letter case, spacing or order of led cards, with `10` or suit symbols."""
        for kind, counts in _CARD_COUNTS.items():
            if word := re.match(rf"\s*{kind}", text, re.IGNORECASE):
                cards = read_cards(text[word.end() :])
                if cards is not None and len(cards) in counts:
                    return cls(kind, in_order(cards) if kind == "attack" else cards)
        raise UnreadableMove(
            say(
                "“{text}” is not a move: write one like attack 6S, beat 6S 7S, transfer 6D, take or pass.",
                text=printable(text.strip()),
            )
        )

    @property
    def played(self) -> tuple[Card, ...]:
        """The cards that leave the player's hand."""
        return self.cards[1:] if self.kind == "beat" else self.cards

    def __str__(self) -> str:
        return " ".join((self.kind, *self.cards))


TAKE = Move("take")
PASS = Move("pass")
