"""The tournament's yardstick and arithmetic, and a short run of it."""

import pytest

from benchmarks.tournament import Contest, Result, greedy, play_deal, wilson_interval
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


@pytest.mark.parametrize("pairs", [False, True])
def test_normal_beats_easy(pairs: bool) -> None:
    result = Result()
    for deck in range(40):
        for side in (0, 1):
            play_deal(Contest("normal", "easy", 40, pairs), f"test {deck}", side, result)
    assert result.deals["won"] > result.deals["lost"]
