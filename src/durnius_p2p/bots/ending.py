"""Exact play once two players are left and the stock holds no secret, so that both hands can be deduced.

The search asks a yes-or-no question, first "can this seat force a win?" and then "a draw?". It tries the
careful move first, and remembers its answers, so a search that was cut short can be taken up again.
"""

from collections.abc import Callable
from contextlib import suppress

from durnius_p2p.bots.habits import careful
from durnius_p2p.bots.position import DRAW, LOSS, WIN, Play, Position
from durnius_p2p.rules.state import State

MAX_POSITIONS = 40_000
"""Bounds the time and the memory of one move. Larger endings are left to sampling."""

_MAX_DEPTH = 200
_POLL_EVERY = 128


class TooLarge(Exception):
    """The search met one of its bounds."""


def is_open_ending(state: State) -> bool:
    return state.players - len(state.out) == 2 and state.stock <= len(state.turned)


def best_plays(
    position: Position, plays: list[Play], out_of_time: Callable[[], bool]
) -> tuple[list[Play], float | None]:
    """One of `plays` that forces a win; or else those that force a draw; or else all of them.

    With them comes the score that they force. A search that is cut short rules nothing out, and gives None.
    """
    solver = Solver(position.turn, MAX_POSITIONS, out_of_time)

    def forces(score: float, play: Play) -> bool:
        return solver.forces(score, position.then(play))

    try:
        winning = next((play for play in plays if forces(WIN, play)), None)
        if winning is None:
            draws = [play for play in plays if forces(DRAW, play)]
            return (draws, DRAW) if draws else (plays, LOSS)
    except TooLarge:
        return plays, None
    with suppress(TooLarge):  # A cheaper card that wins as well is easier for a person to follow.
        winning = next(
            play for play in sorted(plays) if play == winning or (0 < play < winning and forces(WIN, play))
        )
    return [winning], WIN


class Solver:
    """What one seat can force in the open ending of one deal."""

    def __init__(self, seat: int, positions: int, out_of_time: Callable[[], bool] = lambda: False) -> None:
        self.positions_left = positions
        self._seat = seat
        self._out_of_time = out_of_time
        self._answers: dict[tuple[float, ...], bool] = {}
        self._path: set[tuple[float, ...]] = set()
        self._repetitions = 0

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
        first = careful(position)
        if self._forces(score, position.then(first), depth) == wanted:
            return wanted
        for play in position.plays():
            if play != first and self._forces(score, position.then(play), depth) == wanted:
                return wanted
        return not wanted
