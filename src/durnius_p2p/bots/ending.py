"""Exact play once two players are left and the stock holds no secret, so that both hands can be deduced.

The search asks a yes-or-no question, first "can this seat force a win?" and then "a draw?". It tries the
careful move first, and remembers its answers, so a search that was cut short can be taken up again.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress

from durnius_p2p.bots.habits import Habit, careful, hoarding, without_dear_trumps
from durnius_p2p.bots.position import DRAW, LOSS, WIN, Play, Position
from durnius_p2p.rules.state import State

MAX_POSITIONS = 30_000
"""Bounds the time and the memory of one move. Larger endings are left to sampling."""

_MAX_HOPEFUL_POSITIONS = 10_000
_MAX_DEPTH = 200
_POLL_EVERY = 128


class TooLarge(Exception):
    """The search met one of its bounds."""


def is_open_ending(state: State) -> bool:
    return state.players - len(state.out) == 2 and state.stock <= len(state.turned)


def best_plays(
    position: Position, plays: list[Play], out_of_time: Callable[[], bool]
) -> tuple[list[Play], float | None]:
    """One of `plays` that forces a win; or else those that force a draw; or else those that keep a chance.

    With them comes the score that they force. A search that is cut short rules nothing out, and gives None.
    """
    solver = Solver(position.turn, MAX_POSITIONS, out_of_time)
    try:
        if (winning := next(solver.plays_that_force(WIN, position, plays), None)) is None:
            if draws := list(solver.plays_that_force(DRAW, position, plays)):
                return draws, DRAW
            return _last_chances(position, plays, out_of_time), LOSS
    except TooLarge:
        return plays, None
    if position.transfers and position.idle_bouts:
        return [winning], WIN  # Always choosing the cheapest card could go round without ever winning.
    with suppress(TooLarge):  # A cheaper card that wins as well is easier for a person to follow.
        cheaper = sorted(play for play in plays if 0 < play < winning)
        winning = next(solver.plays_that_force(WIN, position, cheaper), winning)
    return [winning], WIN


def _last_chances(position: Position, plays: list[Play], out_of_time: Callable[[], bool]) -> list[Play]:
    """In a lost ending: the plays that do best against a simple opponent, without a show of high trumps."""
    if position.turn == position.roles.defender:
        modest = without_dear_trumps(sum(play for play in plays if play > 0))
        plays = [play for play in plays if play <= 0 or play & modest]
    solver = Solver(position.turn, _MAX_HOPEFUL_POSITIONS, out_of_time, opponent=hoarding)
    with suppress(TooLarge):
        for score in (WIN, DRAW):
            if hopeful := list(solver.plays_that_force(score, position, plays)):
                return hopeful
    return plays


class Solver:
    """What one seat can force in the open ending of one deal, against any play or against one habit."""

    def __init__(
        self,
        seat: int,
        positions: int,
        out_of_time: Callable[[], bool] = lambda: False,
        opponent: Habit | None = None,
    ) -> None:
        self.positions_left = positions
        self._seat = seat
        self._out_of_time = out_of_time
        self._opponent = opponent
        self._answers: dict[tuple[float, ...], bool] = {}
        self._path: set[tuple[float, ...]] = set()
        self._repetitions = 0

    def plays_that_force(self, score: float, position: Position, plays: list[Play]) -> Iterator[Play]:
        return (play for play in plays if self.forces(score, position.then(play)))

    def forces(self, score: float, position: Position) -> bool:
        """Whether the seat can make sure of at least that score. Raises TooLarge."""
        self._path.clear()
        return self._forces(score, position, 0)

    def _forces(self, score: float, position: Position, depth: int) -> bool:
        if position.durnius is not None:
            return position.score(self._seat) >= score
        key = (score, *position.key())
        if key in self._answers:
            return self._answers[key]
        if key in self._path:
            # Transfers can go round for ever, which is a draw. What follows from that depends on the way
            # here, so it is not remembered.
            self._repetitions += 1
            return score <= DRAW
        self.positions_left -= 1
        late = self.positions_left % _POLL_EVERY == 0 and self._out_of_time()
        if late or self.positions_left < 0 or depth > _MAX_DEPTH:
            raise TooLarge
        repetitions = self._repetitions
        self._path.add(key)
        answer = self._try_plays(score, position, depth + 1)
        self._path.remove(key)
        if repetitions == self._repetitions:
            self._answers[key] = answer
        return answer

    def _try_plays(self, score: float, position: Position, depth: int) -> bool:
        wanted = position.turn == self._seat
        if self._opponent and not wanted:
            return self._forces(score, position.then(self._opponent(position)), depth)
        first = careful(position)
        if self._forces(score, position.then(first), depth) == wanted:
            return wanted
        for play in position.plays():
            if play != first and self._forces(score, position.then(play), depth) == wanted:
                return wanted
        return not wanted
