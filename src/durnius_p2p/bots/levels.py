"""The three bots. Each is a function of one player's view, so none can see a hidden card.

`easy` and `normal` follow a habit. `hard` starts from `normal`'s move and looks for a better one, exactly
in a two-player ending and otherwise by sampling.
"""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from durnius_p2p.bots.ending import best_plays, is_open_ending
from durnius_p2p.bots.guessing import Guesser
from durnius_p2p.bots.habits import careful, cheapest
from durnius_p2p.bots.sampling import best_on_average
from durnius_p2p.rules.moves import Move
from durnius_p2p.rules.view import View

LEVELS = ("easy", "normal", "hard")

THINKING_SECONDS = 0.8
"""When `out_of_time` should turn true, so that a move never takes over a second."""

_HORIZON = 14
"""With more cards than this in the stock, samples show mostly luck, and habit plays as well."""

_RUT_BOUTS = 8
"""After so many bouts in which the cards only went round, leads are random until something gives."""


class Decision(NamedTuple):
    move: Move
    forced_score: float | None = None
    """The score with the best play on both sides, if the ending was solved."""


class Bot:
    """A built-in player: `easy`, `normal` or `hard`.

    It counts its work and never looks at a clock, so with a seed it makes the same moves on any machine.
    """

    def __init__(self, level: str, seed: int | str | None = None) -> None:
        _check_level(level)
        self.level = level
        self._random = Random(seed)

    def choose(self, view: View) -> Move:
        """A legal move for the seat whose view this is. It must be that seat's turn."""
        return choose(self.level, view, self._random, lambda: False)


def choose(level: str, view: View, random: Random, out_of_time: Callable[[], bool]) -> Move:
    """A legal move for the seat whose view this is. It must be that seat's turn."""
    return decide(level, view, random, out_of_time).move


def decide(level: str, view: View, random: Random, out_of_time: Callable[[], bool]) -> Decision:
    """`choose`, together with what was proved on the way."""
    _check_level(level)
    if not view.legal:
        raise ValueError(f"it is not the turn of seat {view.seat}")
    if len(view.legal) == 1:
        return Decision(view.legal[0])

    guesser = Guesser(view)
    position = guesser.guess(random)
    solvable = level == "hard" and is_open_ending(view.state)
    in_a_rut = view.state.idle_bouts >= _RUT_BOUTS and not view.table
    habit = cheapest if level == "easy" else careful
    play = random.choice(position.plays()) if in_a_rut else habit(position)

    forced_score = None
    if solvable or (level == "hard" and view.stock <= _HORIZON and not in_a_rut):
        plays = [play, *(other for other in position.plays() if other != play)]
        if solvable and len(plays) > 1:
            plays, forced_score = best_plays(position, plays, out_of_time)
        play = best_on_average(guesser, plays, random, out_of_time)
    return Decision(position.as_move(play), forced_score)


def _check_level(level: str) -> None:
    if level not in LEVELS:
        raise ValueError(f"there is no bot level {level!r}: the levels are {', '.join(LEVELS)}")
