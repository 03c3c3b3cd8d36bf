"""Exact play once two players are left and the stock holds no secret, so that both hands can be deduced.

The search asks a yes-or-no question, first "can this seat force a win?" and then "a draw?". It tries the
careful move first, and remembers its answer for the start of each bout.
"""

from collections.abc import Callable

from durnius_p2p.bots.habits import careful
from durnius_p2p.bots.position import DRAW, LOSS, WIN, Play, Position
from durnius_p2p.rules.state import State

MAX_POSITIONS = 40_000
"""Bounds the time and the memory of one move. Larger endings are left to sampling."""

_MAX_DEPTH = 200
_POLL_EVERY = 128


class _TooLarge(Exception):
    """The search met one of its bounds."""


def is_open_ending(state: State) -> bool:
    return state.players - len(state.out) == 2 and state.stock <= len(state.turned)


def best_plays(
    position: Position, plays: list[Play], out_of_time: Callable[[], bool]
) -> tuple[list[Play], float | None]:
    """The first of `plays` that forces a win; or else those that force a draw; or else all of them.

    With them comes the score that they force. A search that is cut short rules nothing out, and gives None.
    """
    winning = _Proof(position.turn, WIN, MAX_POSITIONS, out_of_time)
    try:
        for play in plays:
            if winning.holds_after(position, play):
                return [play], WIN
        drawing = _Proof(position.turn, DRAW, winning.positions_left, out_of_time)
        draws = [play for play in plays if drawing.holds_after(position, play)]
    except _TooLarge:
        return plays, None
    return (draws, DRAW) if draws else (plays, LOSS)


class _Proof:
    """Whether `seat` can force a score of at least `goal`."""

    def __init__(self, seat: int, goal: float, positions: int, out_of_time: Callable[[], bool]) -> None:
        self.positions_left = positions
        self._seat = seat
        self._goal = goal
        self._out_of_time = out_of_time
        self._answers: dict[tuple[int, ...], bool] = {}
        self._path: set[tuple[int, ...]] = set()
        self._repetitions = 0

    def holds_after(self, before: Position, play: Play, depth: int = 0) -> bool:
        position = before.copy()
        position.play(play)
        if position.durnius is not None:
            return position.score(self._seat) >= self._goal
        self.positions_left -= 1
        late = self.positions_left % _POLL_EVERY == 0 and self._out_of_time()
        if late or self.positions_left < 0 or depth > _MAX_DEPTH:
            raise _TooLarge
        if position.table:
            return self._holds(position, depth)

        key = (position.turn, *position.hands)
        if key in self._answers:
            return self._answers[key]
        if key in self._path:
            # Transfers can go round for ever, which is a draw. What follows from that depends on the way
            # here, so it is not remembered.
            self._repetitions += 1
            return self._goal <= DRAW
        repetitions = self._repetitions
        self._path.add(key)
        answer = self._holds(position, depth)
        self._path.remove(key)
        if repetitions == self._repetitions:
            self._answers[key] = answer
        return answer

    def _holds(self, position: Position, depth: int) -> bool:
        wanted = position.turn == self._seat
        first = careful(position)
        if self.holds_after(position, first, depth + 1) == wanted:
            return wanted
        for play in position.plays():
            if play != first and self.holds_after(position, play, depth + 1) == wanted:
                return wanted
        return not wanted
