"""A deal with every card in view, made to be copied and played out quickly.

It follows the engine, and tests hold it to that, but it checks nothing and leaves out what cannot matter
to the result. Nobody is asked who has nothing to throw in. The dearest unbeaten card is always beaten
first. Without transfers cards are led singly, since the leader is the first to be asked for more.
"""

from itertools import combinations
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from durnius_p2p.bots.masks import BEATERS, SAME_RANK, Mask, singles, to_cards, to_mask
from durnius_p2p.rules import engine
from durnius_p2p.rules.cards import in_order
from durnius_p2p.rules.moves import PASS, TAKE, Move
from durnius_p2p.rules.options import HAND_SIZE
from durnius_p2p.rules.state import State

Play: TypeAlias = int
"""A move: the mask of the cards laid, negated for a transfer, or DECLINE."""

DECLINE: Play = 0
"""The defender takes; anyone else passes."""

WIN, DRAW, LOSS = 1.0, 0.5, 0.0
"""The scores of a finished deal."""


class Roles(NamedTuple):
    """Who does what in one bout."""

    leader: int
    defender: int
    throwers: tuple[int, ...]
    drawers: tuple[int, ...]
    opener_if_beaten: int
    opener_if_taken: int


def _roles(state: State) -> Roles:
    drawers = state.round_from(state.leader)
    if state.rules.refill == "defender-last":
        drawers = (*(seat for seat in drawers if seat != state.defender), state.defender)
    after_target = state.round_after(state.target)[0]
    return Roles(state.leader, state.defender, engine.throwers(state), drawers, state.target, after_target)


class Seating(dict[tuple[int, int], Roles | tuple[int, ...]]):
    """What comes next, given the seat to open and a bit for each seat that is out: a bout, or the losers.

    The engine works out each bout's roles, once.
    """

    def __init__(self, state: State) -> None:
        self._state = state
        self.rules = state.rules

    def __missing__(self, key: tuple[int, int]) -> Roles | tuple[int, ...]:
        opener, bits = key
        seats = range(self._state.players)
        out = frozenset(seat for seat in seats if bits >> seat & 1)
        sides = [(0, 2), (1, 3)] if self.rules.teams else [(seat,) for seat in seats]
        still_in = [side for side in sides if not out.issuperset(side)]
        if len(still_in) < 2:
            self[key] = still_in[0] if still_in else ()
        else:
            self[key] = _roles(engine.open_bout(replace(self._state, out=out), opener))
        return self[key]


class Position:
    """A public state, with the given hands and stock. The stock is listed from the bottom upwards."""

    def __init__(self, state: State, hands: list[Mask], pile: list[Mask]) -> None:
        assert state.turn is not None
        suit = self.trump_suit = state.trump_suit
        self.seating = Seating(state)
        self.transfers = state.rules.transfer
        self.hands = hands
        self.pile = pile
        self.stock = state.stock
        self.shown = to_mask(state.seen, suit)
        """Cards that everyone has seen, and so can place."""
        self.out = sum(1 << seat for seat in state.out)
        self.idle_bouts = state.idle_bouts
        self.most = HAND_SIZE - (state.rules.first_bout_five and not state.discard)
        self.durnius: tuple[int, ...] | None = None

        self.roles = _roles(state)
        self.turn = state.turn
        self.taking = state.taking
        self.table = to_mask(state.on_table, suit)
        self.unbeaten = to_mask(state.unbeaten, suit)
        self.room = state.limit - len(state.table)
        self.fitting = 0
        """Every card of a rank that is on the table."""
        for card in singles(self.table):
            self.fitting |= SAME_RANK[card.bit_length()]

    def copy(self) -> "Position":
        twin = object.__new__(Position)
        twin.__dict__ = self.__dict__.copy()
        twin.hands = self.hands.copy()
        return twin

    def score(self, seat: int) -> float:
        """Of a finished deal."""
        if not self.durnius:
            return DRAW
        return LOSS if seat in self.durnius else WIN

    def plays(self) -> list[Play]:
        """What the seat to move can do."""
        hand = self.hands[self.turn]
        if self.turn == self.roles.defender:
            transfers = [-card for card in singles(self.transferable())]
            return [*transfers, *singles(hand & BEATERS[self.unbeaten.bit_length()]), DECLINE]
        if self.table:
            return [*singles(hand & self.fitting), DECLINE]
        leads = singles(hand)
        if self.transfers:
            for rank in sorted({hand & SAME_RANK[card.bit_length()] for card in leads}):
                for size in range(2, min(rank.bit_count(), self.room) + 1):
                    leads += map(sum, combinations(singles(rank), size))
        return leads

    def transferable(self) -> Mask:
        """The cards with which the defender may pass the attack on."""
        if not self.transfers or self.table != self.unbeaten:
            return 0
        cards = self.hands[self.turn] & self.fitting
        return cards if cards and self._after_transfer()[1] > 0 else 0

    def as_move(self, play: Play) -> Move:
        """The same move for the engine."""
        cards = in_order(to_cards(abs(play), self.trump_suit))
        if self.turn != self.roles.defender:
            return Move("attack", cards) if play else PASS
        if play > 0:
            return Move("beat", (to_cards(self.unbeaten, self.trump_suit)[-1], *cards))
        return Move("transfer", cards) if play else TAKE

    def play(self, play: Play) -> None:
        seat = self.turn
        roles = self.roles
        asked = roles.throwers
        if play > 0:
            self.hands[seat] ^= play
            self.table |= play
            self.fitting |= SAME_RANK[play.bit_length()]
            if seat == roles.defender:
                self.unbeaten ^= 1 << self.unbeaten.bit_length() - 1
                if self.unbeaten:
                    return
            else:
                self.room -= play.bit_count()
                self.unbeaten |= play
                if not self.taking:
                    self.turn = roles.defender
                    return
                asked = asked[asked.index(seat) :]
        elif play:
            self._transfer(-play)
            return
        elif seat == roles.defender:
            self.taking = True
        else:
            asked = asked[asked.index(seat) + 1 :]
        if self.room:
            for seat in asked:
                if self.hands[seat] & self.fitting:
                    self.turn = seat
                    return
        self._settle()

    def _after_transfer(self) -> tuple[Roles, int]:
        """The roles if the defender transferred, and the room left for the card that does it."""
        roles = self.seating[self.turn, self.out]
        assert isinstance(roles, Roles)
        return roles, min(self.most, self.hands[roles.defender].bit_count()) - self.table.bit_count()

    def _transfer(self, card: Mask) -> None:
        self.roles, room = self._after_transfer()
        self.room = room - 1
        self.hands[self.turn] ^= card
        self.table = self.unbeaten = self.table | card
        self.turn = self.roles.defender

    def _settle(self) -> None:
        hands, roles, stock = self.hands, self.roles, self.stock
        if self.taking:
            hands[roles.defender] |= self.table
            self.shown |= self.table
            opener = roles.opener_if_taken
            self.idle_bouts += 1
        else:
            opener = roles.opener_if_beaten
            self.most = HAND_SIZE
            self.idle_bouts = 0
        if stock:
            for seat in roles.drawers:
                while stock and hands[seat].bit_count() < HAND_SIZE:
                    stock -= 1
                    hands[seat] |= self.pile[stock]
                    self.idle_bouts = 0
            self.stock = stock
        if 0 in hands:
            self.out = sum(1 << seat for seat, hand in enumerate(hands) if not hand)
        self.table = self.unbeaten = self.fitting = 0
        self.taking = False
        coming = self.seating[opener, self.out]
        if not isinstance(coming, Roles):
            self.durnius = coming
        elif self.idle_bouts >= engine.MAX_IDLE_BOUTS:
            self.durnius = ()
        else:
            self.roles = coming
            self.turn = coming.leader
            self.room = min(self.most, hands[coming.defender].bit_count())
