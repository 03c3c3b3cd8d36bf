"""Random options and random moves."""

import itertools
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from durnius_p2p import Game, IllegalMove, Move, Rules
from durnius_p2p.rules.game import lay_from_hand
from durnius_p2p.rules.options import CHOICES, most_players

MOST_MOVES = 20_000


@st.composite
def games(draw):
    options = {option: draw(st.sampled_from(values)) for option, values in CHOICES.items()}
    assume(not options["teams"] or (not options["transfer"] and options["deck"] > 24))
    rules = Rules(**options)
    players = 4 if rules.teams else draw(st.integers(2, most_players(rules)))
    random = Random(draw(st.integers(0, 2**32)))
    return Game.shuffled(random, rules=rules, players=players, dealer=random.randrange(players)), random


def turns(game, random):
    for _ in range(MOST_MOVES):
        if game.turn is None:
            return
        view = game.view(game.turn)
        yield view
        game.play(random.choice(view.legal))
    pytest.fail("the deal does not end")


@settings(max_examples=60)
@given(games())
def test_no_card_is_lost_or_doubled_and_one_seat_is_to_move_until_the_deal_ends(case):
    game, random = case
    for view in turns(game, random):
        hands, state = game.hands, view.state
        placed = [*itertools.chain(*hands), *state.on_table, *state.discard]
        assert len(set(placed)) == len(placed) == len(view.rules.cards) - view.stock
        assert view.counts == tuple(map(len, hands))
        assert all(known <= set(hand) for known, hand in zip(view.known, hands, strict=True))
        assert [seat for seat in range(len(hands)) if game.view(seat).legal] == [view.seat]
        assert game.durnius is None
    holders = {seat for seat, hand in enumerate(game.hands) if hand}
    assert game.durnius == () or (holders and holders <= set(game.durnius))


def conceivable(view, random):
    cards = [*random.sample(view.hand, min(len(view.hand), 7)), random.choice(view.rules.cards)]
    yield from (Move("take"), Move("pass"))
    yield from (Move("transfer", (card,)) for card in cards)
    yield from (
        Move("beat", (attack, card)) for attack in (*view.state.on_table, cards[-1]) for card in cards
    )
    for size in (1, 2, 3):
        for led in itertools.combinations_with_replacement(cards, size):
            yield Move.parse("attack " + " ".join(led))


@settings(max_examples=25)
@given(games())
def test_a_move_is_accepted_exactly_when_it_is_listed(case):
    game, random = case
    for view in turns(game, random):
        for move in (*view.legal, *conceivable(view, random)) if random.random() < 0.1 else ():
            try:
                accepted = bool(lay_from_hand(view.state, view.hand, move))
            except IllegalMove:
                accepted = False
            assert accepted == (move in view.legal), move
