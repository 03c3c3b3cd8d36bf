"""The public state of a match: everything that follows from its chain, and nothing that could be a secret.

It alone says which seats owe an entry for the next step, so there is nothing to race for and no leader to
trust. The referee makes each state from the one before.
"""

from collections.abc import Mapping

from msgspec import Struct, field

from durnius_p2p.crypto.deck import Dealt, Deck
from durnius_p2p.crypto.group import IDENTITY, Point
from durnius_p2p.crypto.hashing import Field, digest, pack
from durnius_p2p.protocol.lines import Entry, Kind
from durnius_p2p.protocol.terms import Terms
from durnius_p2p.rules.cards import Card, in_order
from durnius_p2p.rules.dealing import Question
from durnius_p2p.rules.moves import Move
from durnius_p2p.rules.options import round_from
from durnius_p2p.rules.state import State


class Deal(Struct, frozen=True):
    number: int
    dealer: int
    after_durnius: bool
    commitments: Mapping[int, bytes] = {}
    keys: Mapping[int, Point] = {}
    joint_key: Point = IDENTITY
    decks: tuple[Deck, ...] = ()
    """The starting deck, then each shuffler's output."""
    due: tuple[tuple[int | None, int], ...] = ()
    """What this shares step deals: (seat, position), where no seat means face up."""
    shares: tuple[tuple[int, Point], ...] = ()
    """Those given so far in this step, by position."""
    dealt: Mapping[int, tuple[Dealt, ...]] = {}
    """Every card that each seat was ever dealt face down, in order."""
    turned: tuple[Card, ...] = ()
    questions: tuple[Question, ...] = ()
    """What is left of the search for the first leader."""
    game: State | None = None
    """From when the trump is known."""
    moves: tuple[tuple[int, Move], ...] = ()
    seeds: Mapping[int, bytes] = {}
    """Those revealed so far."""
    released: frozenset[int] = frozenset()
    """The seats that went out and revealed while the others played on."""
    open_deck: tuple[Card, ...] | None = None

    def due_from(self, seat: int) -> list[int]:
        """The positions for which a seat owes shares: all that are due, but its own."""
        return [position for receiver, position in self.due if receiver != seat]


class Match(Struct, frozen=True):
    terms: Terms
    table: bytes
    head: bytes
    score: tuple[int, ...]
    owed: tuple[int, ...]
    """The seats that owe an entry for this step, whether it has come or not."""
    step: int = 0
    kind: Kind | None = "charter"
    """None once the charter's number of deals is played."""
    state_hash: bytes = b""
    entries: Mapping[int, Entry] = {}
    """What has come so far for this step, by seat."""
    lot_commitments: Mapping[int, bytes] = {}
    seal: str | None = None
    finished: int = 0
    """Deals whose result stands."""
    deal: Deal = field(default_factory=lambda: Deal(0, 0, False))
    """The one in progress or about to begin; number 0 before the lot."""
    previous: Deal | None = None
    """The last deal that was opened."""

    @property
    def players(self) -> int:
        return len(self.terms.seats)

    @property
    def missing(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.owed if seat not in self.entries)

    @property
    def between_deals(self) -> bool:
        return self.kind in ("commit", None)

    @property
    def released(self) -> frozenset[int]:
        """The seats that have revealed early in this deal, and owe nothing until the next commit."""
        return self.deal.released

    @property
    def opening_deck(self) -> bool:
        """This step is the reveal after the result, and not an early one."""
        return self.kind == "reveal" and self.deal.game is not None and self.deal.game.durnius is not None

    @property
    def shufflers(self) -> tuple[int, ...]:
        return round_from(self.terms.rules, self.players, self.deal.dealer)

    def shuffle_of(self, seat: int) -> tuple[Deck, Deck]:
        """A seat's input deck and its output deck."""
        place = self.shufflers.index(seat)
        return self.deal.decks[place], self.deal.decks[place + 1]

    def context(self, seat: int) -> bytes:
        """What ties a proof to one seat at one point of one match."""
        return pack(self.head, seat)

    def lot_commitment(self, seat: int, lot: bytes) -> bytes:
        return digest("lot commitment", self.table, seat, lot)

    def seed_commitment(self, seat: int, seed: bytes) -> bytes:
        return digest("seed commitment", self.table, seat, self.deal.number, seed)


def hash_state(match: Match) -> bytes:
    """What every replica's engine must agree on before a step. Each field here is part of the format."""
    game = match.deal.game
    cards: list[Field] = []
    if game is not None and game.durnius is None:
        known = ["".join(in_order(hand)) for hand in game.known]
        discard = "".join(in_order(game.discard))
        cards = [
            "".join(game.turned),
            game.stock,
            known,
            game.hidden,
            discard,
            game.table,
            game.taking,
            game.turn,
        ]
        if match.terms.version >= 2:
            cards.append(game.flashed)
    return digest("state", match.deal.number, match.deal.dealer, match.score, cards)
