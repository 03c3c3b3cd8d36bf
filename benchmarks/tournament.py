"""The bots' tournament: `python benchmarks/tournament.py` plays all of it and prints a Markdown table.

Deals run on the engine alone, and a player gets only its seat's view. Every deal has a deck of its own, and
the bot moves on by one seat each time. No bot is given a deadline, so `hard` stops at its own limits on work
and a seed gives the same deals on any machine. The times show whether a deadline would have mattered.
"""

import argparse
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import sqrt
from random import Random
from typing import Literal, NamedTuple

from durnius_p2p import Bot, Game, Move, Rules, View
from durnius_p2p.rules.moves import PASS, TAKE
from durnius_p2p.rules.sides import whole_side

Z_95 = 1.96


class Contest(NamedTuple):
    """`bot` has one seat, or one team's, and `opponent` has all the others."""

    bot: str
    opponent: str
    players: int
    deals: int
    teams: bool = False

    @property
    def table(self) -> str:
        return f"{self.players // 2}v{self.players // 2}" if self.teams else str(self.players)

    @property
    def name(self) -> str:
        return f"{self.bot}-{self.opponent}-{self.table}"


CONTESTS = (
    Contest("easy", "greedy", 2, 1000),
    Contest("normal", "greedy", 2, 1000),
    Contest("hard", "greedy", 2, 720),
    Contest("normal", "greedy", 3, 1000),
    Contest("hard", "greedy", 3, 24),
    Contest("easy", "greedy", 4, 1000),
    Contest("normal", "greedy", 4, 6000),
    Contest("hard", "greedy", 4, 240),
    Contest("normal", "greedy", 5, 1000),
    Contest("hard", "greedy", 5, 24),
    Contest("normal", "greedy", 6, 1000),
    Contest("hard", "greedy", 6, 52),
    Contest("normal", "greedy", 4, 500, teams=True),
    Contest("hard", "greedy", 4, 24, teams=True),
    Contest("normal", "greedy", 6, 500, teams=True),
    Contest("hard", "greedy", 6, 24, teams=True),
    Contest("normal", "easy", 2, 1000),
    Contest("hard", "normal", 2, 24),
)


class Result(NamedTuple):
    """Of one deal, for the contest's `bot`."""

    outcome: Literal["won", "lost", "drawn"]
    longest_move_seconds: float


def greedy(view: View) -> Move:
    """The yardstick: always the cheapest single card, but never a trump thrown in."""
    defending = view.seat == view.defender
    moves = [move for move in view.legal if len(move.played) == 1]
    if view.table and not defending:
        moves = [move for move in moves if move.cards[0][1] != view.state.trump_suit]
    return min(moves, key=lambda move: view.hand.index(move.played[0]), default=TAKE if defending else PASS)


def play_deal(contest: Contest, seed: str, number: int) -> Result:
    rules = Rules(teams=contest.teams)
    game = Game.shuffled(Random(f"{seed} deck {number}"), rules=rules, players=contest.players)
    ours = whole_side(rules, contest.players, number % contest.players)
    levels = [contest.bot if seat in ours else contest.opponent for seat in range(contest.players)]
    choosers = [
        greedy if level == "greedy" else Bot(level, f"{seed} deal {number} seat {seat}").choose
        for seat, level in enumerate(levels)
    ]
    longest = 0.0
    while (seat := game.turn) is not None:
        view = game.view(seat)
        started = time.process_time()
        move = choosers[seat](view)
        if seat in ours:
            longest = max(longest, time.process_time() - started)
        game.play(move)
    return Result("drawn" if not game.durnius else "lost" if game.durnius == ours else "won", longest)


def wilson_interval(count: int, total: int) -> tuple[float, float]:
    """The 95% confidence interval of a share."""
    centre = count + Z_95**2 / 2
    spread = Z_95 * sqrt(count * (total - count) / total + Z_95**2 / 4)
    return max(centre - spread, 0) / (total + Z_95**2), (centre + spread) / (total + Z_95**2)


def table_row(contest: Contest, results: list[Result]) -> str:
    deals = Counter(result.outcome for result in results)
    share = interval = "none decided"
    if decided := deals["won"] + deals["lost"]:
        share = f"{deals['lost'] / decided:.1%}"
        interval = "{:.1%} to {:.1%}".format(*wilson_interval(deals["lost"], decided))
    counts = (f"{count:,}" for count in (len(results), deals["drawn"], deals["lost"]))
    longest = f"{1000 * max(result.longest_move_seconds for result in results):.0f} ms"
    cells = (contest.table, contest.bot, contest.opponent, *counts, share, interval, longest)
    return "| " + " | ".join(cells) + " |"


def main() -> None:
    parser = argparse.ArgumentParser(description="Play the bots against each other and a greedy yardstick.")
    parser.add_argument("--seed", default="tournament", help="any text; it fixes every deck and choice")
    parser.add_argument("--deals", type=int, help="deals in each contest, for a shorter or longer run")
    parser.add_argument("--only", nargs="+", choices=[contest.name for contest in CONTESTS])
    arguments = parser.parse_args()
    if arguments.deals is not None and arguments.deals < 1:
        parser.error("--deals must be at least 1")

    print(
        "| Players | Bot | Against | Deals | Drawn | Lost | Lost, of decided | 95% interval | Longest move |"
    )
    print("|---|---|---|--:|--:|--:|--:|--:|--:|")
    with ProcessPoolExecutor() as pool:
        for contest in CONTESTS:
            if not arguments.only or contest.name in arguments.only:
                numbers = range(arguments.deals or contest.deals)
                results = pool.map(partial(play_deal, contest, arguments.seed), numbers, chunksize=10)
                print(table_row(contest, list(results)), flush=True)


if __name__ == "__main__":
    main()
