"""What each level does, and what its caller can count on."""

from itertools import count
from random import Random

import pytest
from msgspec.structs import replace

from durnius_p2p.bots.levels import LEVELS, choose
from durnius_p2p.rules.game import Game
from durnius_p2p.rules.moves import TAKE
from durnius_p2p.rules.options import Rules
from durnius_p2p.rules.state import State
from tests.bots.deals import arranged, never, random_deal, view_of, views


def move_of(level: str, state: State, seed: int = 0) -> str:
    return str(choose(level, view_of(state), Random(seed), never))


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_bots_alone_finish_deals_under_any_options_without_going_round(level: str) -> None:
    random = Random(7)
    for _ in range(30):
        game, _ = random_deal(random)
        assert max(view.state.idle_bouts for view in views(game, level, random)) < 30
        assert game.durnius is not None


@pytest.mark.parametrize("polls", [0, 12])
def test_hard_moves_legally_under_any_options_however_soon_time_runs_out(polls: int) -> None:
    random = Random(8)
    for _ in range(8):
        for view in views(random_deal(random)[0], "easy", random):
            asked = count()
            assert choose("hard", view, random, lambda asked=asked: next(asked) >= polls) in view.legal
            assert next(asked) <= polls + 2


def test_hard_without_time_plays_as_normal_does() -> None:
    for view in views(Game.shuffled(Random(9), players=3), "easy", Random(9)):
        if not view.state.out:
            assert choose("hard", view, Random(0), lambda: True) == choose("normal", view, Random(0), never)


def test_a_forced_move_takes_no_thought() -> None:
    view = view_of(arranged("AS 7C", "6H 8D", moves=("attack AS",)))
    assert choose("hard", view, Random(0), lambda: pytest.fail("it looked at the clock")) == TAKE


def test_a_seed_fixes_hards_choice() -> None:
    view = Game.shuffled(Random(10), rules=Rules(deck=24)).view(1)
    first, second = Random(1), Random(1)
    assert choose("hard", view, first, never) == choose("hard", view, second, never)
    assert first.getstate() == second.getstate()


def test_an_unknown_level_or_a_seat_out_of_turn_is_refused() -> None:
    game = Game.shuffled(Random(11))
    with pytest.raises(ValueError, match="no bot level"):
        choose("expert", game.view(1), Random(0), never)
    with pytest.raises(ValueError, match="not the turn"):
        choose("easy", game.view(0), Random(0), never)


def test_easy_plays_its_cheapest_card() -> None:
    assert move_of("easy", arranged("7S KH 9C", "8D TD")) == "attack 9C"
    assert move_of("easy", arranged("9C 6D", "7S KC TC", moves=("attack 9C",))) == "beat 9C TC"


def test_early_in_a_deal_normal_takes_where_easy_spends_the_ace_of_trumps() -> None:
    state = arranged("KC 6D", "AS 7H", moves=("attack KC",), stock=20)
    assert (move_of("easy", state), move_of("normal", state)) == ("beat KC AS", "take")


def test_normal_avoids_beating_with_a_rank_that_the_attacker_is_known_to_hold() -> None:
    assert move_of("normal", arranged("7C 8D", "8C 9C", moves=("attack 7C",), stock=10)) == "beat 7C 9C"
    assert move_of("normal", arranged("7C QD", "QC KC", moves=("attack 7C",), stock=10)) == "beat 7C KC"
    assert move_of("normal", arranged("7C TD", "QC KC", moves=("attack 7C",), stock=10)) == "beat 7C QC"


def test_normal_prefers_to_beat_with_a_rank_whose_other_cards_are_all_gone() -> None:
    state = arranged("7C TD", "8C 9C", moves=("attack 7C",), stock=10)
    assert state.discard >= {"9D", "9H", "9S"}
    assert move_of("normal", state) == "beat 7C 9C"


def test_normal_takes_at_once_when_it_cannot_beat_every_card() -> None:
    assert move_of("normal", arranged("7C 7D 9H", "8D 6H", moves=("attack 7C 7D",), stock=10)) == "take"


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_bots_transfer_with_a_cheap_card(level: str) -> None:
    state = arranged("7C 9H TH", "7D AC", moves=("attack 7C",), stock=10, transfer=True)
    assert move_of(level, state) == "transfer 7D"


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_bots_flash_a_trump_rather_than_give_it_up(level: str) -> None:
    state = arranged("7C 9H TH", "7S AC", moves=("attack 7C",), stock=10, transfer=True, flash=True)
    assert move_of(level, state) == "flash 7S"


@pytest.mark.parametrize("level", LEVELS)
def test_bots_vary_their_lead_when_the_cards_only_go_round(level: str) -> None:
    state = replace(arranged("7C 9H KD", "8D 6H", "TC JC"), idle_bouts=20)
    assert len({move_of(level, state, seed) for seed in range(10)}) > 1


def test_in_pairs_hard_leads_the_card_that_its_partner_can_follow() -> None:
    assert move_of("hard", arranged("7C 9D", "8C TD AS", "9H", "KS", teams=True)) == "attack 9D"
