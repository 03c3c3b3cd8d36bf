"""Choosing a move by trying each in many guessed deals, and playing those to the end.

The moves race: all are tried in the same guesses, and one that falls far behind is dropped. The first
has a head start, so that luck alone seldom overturns habit. A bot cannot know whom it faces, so the
opponents play the cheapest card in most guesses and carefully in the rest. A partner is always careful.
The work is counted in moves imagined, not in seconds: given time, a seed fixes the choice on any machine.
"""

from collections.abc import Callable
from math import fsum, sqrt
from random import Random

from durnius_p2p.bots.guessing import Guesser
from durnius_p2p.bots.habits import Habit, careful, hoarding
from durnius_p2p.bots.masks import PLAIN
from durnius_p2p.bots.position import WIN, Play, Position
from durnius_p2p.rules.sides import whole_side

MAX_GUESSES = 200
MAX_IMAGINED_MOVES = 50_000

_OPPONENTS = (hoarding, careful, hoarding, hoarding)
_GUESSES_PER_LAP = 12
_HEAD_START = 0.35
_HOPELESS_GAP = 1.0
"""This and the head start are in wins per square root of the guesses made, which is how luck grows."""
_CLEAR_GAIN = 1.5
"""By how many standard errors a trump must do better than a cheaper card."""
_SLIP_CHANCE = 0.08
_STALLED_BOUTS = 12

_DRAWN = 0.8
"""Only the durnius loses, so a draw is nearly as good as a win."""
_STALLED = 0.5
_NARROW_LOSS = 0.4
"""For losing with one card left, and less with more: better play than habit often saves such a deal."""


def best_on_average(
    guesser: Guesser, plays: list[Play], random: Random, out_of_time: Callable[[], bool]
) -> Play:
    """The play that does best. `plays[0]` stands unless another does clearly better."""
    merits: dict[Play, list[float]] = {play: [] for play in plays}
    guesses = imagined = 0

    def standing(play: Play) -> float:
        return fsum(merits[play][:guesses]) + _HEAD_START * sqrt(guesses) * (play == plays[0])

    while len(merits) > 1 and guesses < MAX_GUESSES:
        position = guesser.guess(random)
        habits = imagined_habits(position, _OPPONENTS[guesses % len(_OPPONENTS)])
        for play in merits:
            if imagined >= MAX_IMAGINED_MOVES or out_of_time():
                return _thriftiest(max(merits, key=standing), merits)
            end = position.then(play)
            imagined += play_out(end, position.turn, habits, random)
            merits[play].append(_merit(end, position.turn))
        guesses += 1
        if guesses % _GUESSES_PER_LAP == 0:
            cut = max(map(standing, merits)) - _HOPELESS_GAP * sqrt(guesses)
            merits = {play: results for play, results in merits.items() if standing(play) >= cut}
            if guesses >= 3 * _GUESSES_PER_LAP and len(set(map(fsum, merits.values()))) == 1:
                break
    return _thriftiest(max(merits, key=standing), merits)


def _thriftiest(best: Play, merits: dict[Play, list[float]]) -> Play:
    """A trump gives way to the cheapest card that did as well, as far as the guesses can tell."""
    if best > PLAIN:
        for play in sorted(play for play in merits if 0 < play < best):
            gains = [one - other for one, other in zip(merits[best], merits[play], strict=False)]
            if gains and fsum(gains) <= _CLEAR_GAIN * sqrt(fsum(gain * gain for gain in gains)):
                return play
    return best


def imagined_habits(position: Position, opponent: Habit) -> list[Habit]:
    """How each seat plays as the seat to move imagines it: carefully on its own side."""
    players = len(position.hands)
    ours = whole_side(position.seating.rules, players, position.turn)
    return [careful if seat in ours else opponent for seat in range(players)]


def play_out(position: Position, seat: int, habits: list[Habit], random: Random) -> int:
    """Play on until the result for that seat is known, or the cards only go round. Gives the moves it took.

    In an open ending the guesses are all alike, so there the opponent slips now and then. That tells
    apart moves which lose against the best play: some leave more ways to go wrong.
    """
    safe = 0 if position.seating.rules.teams else 1 << seat
    slips = position.roles.duel and position.stock <= 1
    stalled = position.idle_bouts + _STALLED_BOUTS
    moves = 1
    while position.durnius is None and not position.out & safe and position.idle_bouts <= stalled:
        if slips and position.turn != seat and random.random() < _SLIP_CHANCE:
            position.play(random.choice(position.plays()))
        else:
            position.play(habits[position.turn](position))
        moves += 1
    return moves


def _merit(end: Position, seat: int) -> float:
    """What a deal that was played out is worth to that seat, from 0 to 1."""
    if end.durnius:
        if seat not in end.durnius:
            return WIN
        return _NARROW_LOSS / sum(hand.bit_count() for hand in end.hands)
    if end.durnius is not None:
        return _DRAWN
    return WIN if not end.hands[seat] and not end.seating.rules.teams else _STALLED
