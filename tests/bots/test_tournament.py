"""The tournament's yardstick and arithmetic, and a short run of it."""

import pytest

from benchmarks.tournament import Contest, Result, greedy, play_deal, table_row, wilson_interval
from tests.bots.deals import arranged, view_of


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ((), "attack 8C"),
        (("attack 8C",), "beat 8C 9C"),
        (("attack 8D",), "beat 8D 7S"),
        (("attack 9S",), "take"),
        (("attack 8C", "beat 8C 9C"), "attack 8D"),
        (("attack KH", "take"), "pass"),
        (("attack 9S", "take"), "pass"),
    ],
)
def test_the_yardstick_plays_its_cheapest_card_and_throws_in_no_trump(
    moves: tuple[str, ...], expected: str
) -> None:
    assert str(greedy(view_of(arranged("8C 8D KH 9S KS", "9C AC 7S", moves=moves)))) == expected


def test_the_interval_is_wilsons() -> None:
    assert wilson_interval(90, 100) == pytest.approx((0.8256, 0.9448), abs=1e-4)


@pytest.mark.parametrize("teams", [False, True])
def test_normal_beats_easy(teams: bool) -> None:
    contest = Contest("normal", "easy", 4 if teams else 2, 100, teams)
    outcomes = [play_deal(contest, "test", number).outcome for number in range(contest.deals)]
    assert outcomes.count("won") > outcomes.count("lost")


def test_a_row_gives_the_share_of_decided_deals_that_were_lost() -> None:
    results = [*[Result("won", 0.1)] * 90, *[Result("lost", 0.25)] * 10, Result("drawn", 0.0)]
    row = table_row(Contest("hard", "greedy", 6, 101, teams=True), results)
    assert row == "| 3v3 | hard | greedy | 101 | 1 | 10 | 10.0% | 5.5% to 17.4% | 250 ms |"
