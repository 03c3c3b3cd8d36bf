"""What everyone at the table knows about a deal.

No field can hold a secret: a hand is the cards that all have seen go into it, and a count of the others.
"""

from typing import TypeAlias

from msgspec import Struct

from durnius_p2p.rules.cards import Card
from durnius_p2p.rules.options import Rules, round_after, round_from
from durnius_p2p.rules.sides import partners

Pair: TypeAlias = tuple[Card, Card | None]
"""An attacking card, and the card that beat it."""


class State(Struct, frozen=True):
    """A deal passes through three kinds of state: somebody is to move (`turn`); the bout is over but
    still lies on the table (`turn` is None, and the engine's `settle` comes next); it has ended (`durnius`).
    """

    rules: Rules
    dealer: int
    turned: tuple[Card, ...]
    """The cards turned up under the stock, from the bottom upwards. The last sets the trump suit.
    It is the dealer's last card if the stock is too small to hold it."""
    stock: int
    """Cards left to draw, those turned up included."""
    known: tuple[frozenset[Card], ...]
    hidden: tuple[int, ...]
    discard: frozenset[Card] = frozenset()
    out: frozenset[int] = frozenset()
    idle_bouts: int = 0
    """Bouts in a row in which nothing was discarded or drawn."""
    durnius: tuple[int, ...] | None = None

    table: tuple[Pair, ...] = ()
    leader: int = 0
    defender: int = 0
    target: int = 0
    """The seat under attack. It differs from `defender` when a partner covers for a player who is out."""
    limit: int = 0
    taking: bool = False
    turn: int | None = None
    flashed: bool = False
    """A trump has been flashed in this bout."""

    conceded: int | None = None
    """The seat that gave up the deal. The cards of that bout stay on the table."""
    finishers: tuple[tuple[int, ...], ...] = ()
    """Who went out, in order. Those who went out in one bout stand together."""
    last_taken: tuple[Card, ...] = ()
    """The attacking cards of the bout before, if it was taken."""

    @property
    def players(self) -> int:
        return len(self.hidden)

    @property
    def trump(self) -> Card:
        return self.turned[-1]

    @property
    def trump_suit(self) -> str:
        return self.turned[-1][1]

    @property
    def unbeaten(self) -> tuple[Card, ...]:
        return tuple(attack for attack, defence in self.table if defence is None)

    @property
    def on_table(self) -> tuple[Card, ...]:
        return tuple(card for pair in self.table for card in pair if card is not None)

    @property
    def seen(self) -> frozenset[Card]:
        """Every card whose place is public. A hidden card is none of these."""
        return self.discard.union(self.on_table, self.turned, *self.known)

    def count(self, seat: int) -> int:
        return len(self.known[seat]) + self.hidden[seat]

    def round_from(self, seat: int) -> tuple[int, ...]:
        return round_from(self.rules, self.players, seat)

    def round_after(self, seat: int) -> tuple[int, ...]:
        return round_after(self.rules, self.players, seat)

    def next_in(self, seat: int) -> int:
        """The next player after `seat` who is still in the deal."""
        return next(other for other in self.round_after(seat) if other not in self.out)

    def partners(self, seat: int) -> tuple[int, ...]:
        return partners(self.rules, self.players, seat)

    def player_of(self, seat: int) -> int:
        """Who plays a seat: its own player or, if they are out, their next partner who is still in."""
        if seat not in self.out:
            return seat
        return next(partner for partner in self.partners(seat) if partner not in self.out)

    def seat_attacked_from(self, seat: int) -> int:
        """Teams attack the next seat, whoever plays it. Others attack the next player who is still in."""
        return self.round_after(seat)[0] if self.rules.teams else self.next_in(seat)

    @property
    def next_defender(self) -> int:
        """Who would defend if the attack were passed on."""
        return self.player_of(self.seat_attacked_from(self.target))
