"""The three bots. Each is a function of one player's view, so none can see a hidden card."""

from collections.abc import Callable
from random import Random

from durnius_p2p.rules.moves import Move
from durnius_p2p.rules.view import View

LEVELS = ("easy", "normal", "hard")

THINKING_SECONDS = 0.9
"""When `out_of_time` should turn true, so that a move never takes over a second."""


def choose(level: str, view: View, random: Random, out_of_time: Callable[[], bool]) -> Move:
    """A legal move for the seat whose view this is. It must be that seat's turn."""
    playing = [move for move in view.legal if len(move.played) == 1]
    return min(playing, key=lambda move: view.hand.index(move.played[0]), default=view.legal[-1])
