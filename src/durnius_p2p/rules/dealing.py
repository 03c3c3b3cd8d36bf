"""The start of a deal: who gets which cards, and who leads."""

from typing import NamedTuple

from durnius_p2p.rules.cards import Card, height, is_joker
from durnius_p2p.rules.engine import open_bout
from durnius_p2p.rules.options import HAND_SIZE, Rules, round_after
from durnius_p2p.rules.state import State


class Question(NamedTuple):
    """Does this seat hold one of these cards? The first seat that does shows it, and leads."""

    seat: int
    cards: tuple[Card, ...]


def first_draws(rules: Rules, players: int, dealer: int) -> tuple[tuple[int, int], ...]:
    """Who is dealt which position of the deck: three cards each, and three again."""
    seats = [seat for seat in round_after(rules, players, dealer) for _ in range(3)] * 2
    return tuple((seat, position) for position, seat in enumerate(seats))


def dealt(rules: Rules, players: int, dealer: int, turned: tuple[Card, ...]) -> State:
    """The state once hands are dealt and the trump is up. Nobody has the lead yet."""
    stock = len(rules.cards) - players * HAND_SIZE
    return State(rules, dealer, turned, stock, (frozenset(),) * players, (HAND_SIZE,) * players)


def questions(state: State, after_durnius: bool) -> tuple[Question, ...]:
    """The search for the first leader, lowest rank first and round the table within each rank."""
    if state.rules.first == "dealer-left" or (state.rules.first == "lowest-trump" and after_durnius):
        return ()
    ranks: dict[int, list[Card]] = {}
    for card in state.rules.cards:
        counts = state.rules.first == "lowest-card" or card[1] == state.trump_suit
        if counts and not is_joker(card) and card != state.trump:
            ranks.setdefault(height(card), []).append(card)
    order = state.round_after(state.dealer)
    return tuple(Question(seat, tuple(cards)) for cards in ranks.values() for seat in order)


def open_by_default(state: State) -> State:
    """Without a card shown, the seat after the dealer leads."""
    return open_bout(state, state.round_after(state.dealer)[0])
