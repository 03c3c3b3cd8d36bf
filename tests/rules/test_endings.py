"""Conceding, who went out when, and the epaulettes."""

import pytest

from durnius_p2p import IllegalMove, Rules
from durnius_p2p.rules import engine
from durnius_p2p.rules.moves import Move
from durnius_p2p.rules.state import State
from tests.rules.test_moves import sample


def ending(*hands, moves, **options):
    """The stock is empty, clubs are trump, every card is known, and seat 0 leads."""
    known = tuple(frozenset(hand.split()) for hand in hands)
    state = engine.open_bout(State(Rules(**options), 0, ("AC",), 0, known, (0,) * len(hands)), 0)
    for move in moves.split("; "):
        state = engine.lay(state, Move.parse(move))
        state = engine.settle(state)[0] if state.turn is None else state
    return state


def test_conceding_ends_the_deal_with_no_pick_up_and_no_draw():
    game = sample()
    game.play("attack 9H")
    game.play("take")
    hands = game.hands
    game.play("concede")
    state = game.view(0).state
    assert (game.durnius, game.turn, game.hands, state.stock) == ((1,), None, hands, 24)
    assert (state.conceded, engine.next_dealer(state)) == (1, 1)
    with pytest.raises(IllegalMove, match="the deal is over"):
        game.play("concede")


def test_a_player_concedes_for_their_whole_side_and_deals_next():
    state = ending(
        "6H 7H", "8H 8S", "9H", "TH", "JH", "QH", teams=True, moves="attack 6H; take; pass; concede"
    )
    assert (state.durnius, state.conceded, engine.next_dealer(state)) == ((0, 2, 4), 2, 2)


def test_those_who_go_out_in_one_bout_finish_together():
    state = ending("6H", "7H", "8H", "6S 7S", moves="attack 6H; beat 6H 7H; attack 8H; take")
    assert (state.finishers, state.durnius) == (((0, 1), (2,)), (3,))


@pytest.mark.parametrize(
    ("hands", "moves", "epaulettes"),
    [
        (("6H 6S", "7D 8D"), "attack 6H 6S; take", ("6H", "6S")),
        (("7H 6S", "6C 8D"), "attack 7H; beat 7H 6C; attack 6S; take", ("6S",)),
        (("6H", "7H 8D"), "attack 6H; beat 6H 7H", ()),
        (("6H 7S", "7D 8D"), "attack 6H; take; pass; attack 7S; take", ()),
        (("6H 7S", "7D 8D"), "attack 6H; take; pass; attack 7S; concede", ()),
    ],
)
def test_epaulettes_are_the_attacking_sixes_taken_in_the_last_bout(hands, moves, epaulettes):
    state = ending(*hands, moves=moves)
    assert (state.durnius, engine.epaulettes(state)) == ((1,), epaulettes)
