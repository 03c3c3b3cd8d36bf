"""Choosing a move by trying each in many guessed deals, and playing those to the end.

The moves race: all are tried in the same guesses, and one that falls far behind is dropped. The first
has a head start, so that luck alone seldom overturns habit. A bot cannot know whom it faces, so the
opponents play the cheapest card in most guesses and carefully in the rest. A partner is always careful.
The work is counted in moves imagined, not in seconds: given time, a seed fixes the choice on any machine.
"""

from collections.abc import Callable
from math import sqrt
from random import Random

from durnius_p2p.bots.guessing import Guesser
from durnius_p2p.bots.habits import Habit, careful, cheapest
from durnius_p2p.bots.position import Play, Position
from durnius_p2p.rules.options import partner_of

MAX_GUESSES = 240
MAX_IMAGINED_MOVES = 50_000

_OPPONENTS = (cheapest, careful, cheapest)
_GUESSES_PER_LAP = 9
_HEAD_START = 0.5
_HOPELESS_GAP = 1.1
"""This and the head start are in wins per square root of the guesses made, which is how luck grows."""
_SLIP_CHANCE = 0.08
_STALLED_BOUTS = 12


def best_on_average(
    guesser: Guesser, plays: list[Play], random: Random, out_of_time: Callable[[], bool]
) -> Play:
    """The play that wins most often. `plays[0]` stands unless another does clearly better."""
    wins = dict.fromkeys(plays, 0.0)
    guesses = imagined = 0

    def standing(play: Play) -> float:
        return wins[play] + _HEAD_START * sqrt(guesses) * (play == plays[0])

    while len(wins) > 1 and guesses < MAX_GUESSES:
        position = guesser.guess(random)
        habits = _habits(position, _OPPONENTS[guesses % len(_OPPONENTS)])
        totals = {}
        for play in wins:
            if imagined >= MAX_IMAGINED_MOVES or out_of_time():
                return max(wins, key=standing)
            score, moves = _play_out(position, play, habits, random)
            totals[play] = wins[play] + score
            imagined += moves
        wins = totals
        guesses += 1
        if guesses % _GUESSES_PER_LAP == 0:
            cut = max(map(standing, wins)) - _HOPELESS_GAP * sqrt(guesses)
            wins = {play: total for play, total in wins.items() if standing(play) >= cut}
            if guesses >= 4 * _GUESSES_PER_LAP and len(set(wins.values())) == 1:
                break
    return max(wins, key=standing)


def _habits(position: Position, opponent: Habit) -> list[Habit]:
    """How each seat is imagined to play."""
    ours = (position.turn, partner_of(position.turn)) if position.seating.rules.teams else (position.turn,)
    return [careful if seat in ours else opponent for seat in range(len(position.hands))]


def _play_out(start: Position, play: Play, habits: list[Habit], random: Random) -> tuple[float, int]:
    """The score of the seat that makes `play`, and how many moves it took to find out.

    Without a stock the guesses are few or all alike, so there the players slip now and then. That tells
    apart moves which lose against the best play: some leave the opponent more ways to go wrong.
    """
    seat = start.turn
    safe = 0 if start.seating.rules.teams else 1 << seat
    slips = start.stock <= 1
    stalled = start.idle_bouts + _STALLED_BOUTS
    position = start.copy()
    position.play(play)
    moves = 1
    while position.durnius is None:
        if position.out & safe:
            return 1.0, moves
        if position.idle_bouts > stalled:
            return 0.5, moves
        if slips and random.random() < _SLIP_CHANCE:
            position.play(random.choice(position.plays()))
        else:
            position.play(habits[position.turn](position))
        moves += 1
    return position.score(seat), moves
