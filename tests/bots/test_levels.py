"""What each level does, and what its caller can count on."""

from itertools import count
from random import Random

import pytest
from msgspec.structs import replace

from durnius_p2p.bots.guessing import Guesser
from durnius_p2p.bots.levels import LEVELS, choose, decide
from durnius_p2p.bots.masks import to_mask
from durnius_p2p.bots.position import LOSS
from durnius_p2p.bots.sampling import best_on_average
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


def two_eights_against_four_trumps(stock: int) -> State:
    """The attacker can throw in on the lowest trump, but not on the queen or the ace."""
    return arranged("8C 8D JS 7D", "7S 9S QS AS QH 6H 8H", moves=("attack 8C 8D",), stock=stock)


@pytest.mark.parametrize("level", LEVELS)
def test_while_the_stock_lasts_two_eights_draw_no_high_trump_where_low_ones_would_do(level: str) -> None:
    assert move_of(level, two_eights_against_four_trumps(stock=16))[-2:] not in ("QS", "AS")


def test_in_a_lost_ending_two_eights_draw_no_high_trump_from_hard() -> None:
    move, forced_score = decide("hard", view_of(two_eights_against_four_trumps(stock=0)), Random(0), never)
    assert forced_score == LOSS
    assert move.played in ((), ("7S",))


def test_in_a_lost_ending_hard_never_beats_with_a_higher_trump_than_it_needs() -> None:
    random, chances = Random(13), 0
    for _ in range(150):
        cards = random.sample(Rules().cards, 8)
        view = view_of(arranged(" ".join(cards[:3]), " ".join(cards[3:]), moves=(f"attack {cards[0]}",)))
        trumps = [move for move in view.legal if move.played and move.played[0][1] == "S"]
        if len(trumps) > 1:
            move, forced_score = decide("hard", view, random, never)
            assert forced_score != LOSS or move not in trumps[1:]
            chances += forced_score == LOSS
    assert chances >= 5


def test_hard_keeps_its_trump_when_a_cheaper_card_does_as_well() -> None:
    guesser = Guesser(view_of(arranged("7C 6D", "8C AS 9D TD JD QD", "7D", moves=("attack 7C",))))
    ace, eight = (to_mask([card], "S") for card in ("AS", "8C"))
    assert best_on_average(guesser, [ace, eight], Random(0), never) == eight


def test_in_a_won_ending_hard_wins_with_the_cheaper_card() -> None:
    assert move_of("hard", arranged("7C AS", "8D 9D 6H")) == "attack 7C"
