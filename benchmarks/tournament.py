"""The bots' tournament: `python benchmarks/tournament.py` plays all of it and prints a Markdown table.

Deals run on the engine alone, and a player gets only its seat's view. Each deck is played twice, with the
sides changing seats. No bot is given a deadline, so `hard` stops at its own limits on work and a seed
gives the same deals on any machine. The times show whether a deadline would have mattered.
"""

import argparse
import time
from collections import Counter
from dataclasses import dataclass, field
from math import sqrt
from random import Random
from statistics import median

from durnius_p2p.bots.levels import choose
from durnius_p2p.rules.game import Game
from durnius_p2p.rules.moves import PASS, TAKE, Move
from durnius_p2p.rules.options import Rules
from durnius_p2p.rules.view import View

Z_95 = 1.96


@dataclass(frozen=True)
class Contest:
    """`player` has the even seats and `opponent` the odd ones, and then the other way round."""

    player: str
    opponent: str
    decks: int
    pairs: bool = False

    @property
    def name(self) -> str:
        return f"{self.player}-{self.opponent}" + "-pairs" * self.pairs


CONTESTS = (
    Contest("easy", "greedy", 1000),
    Contest("normal", "greedy", 1000),
    Contest("hard", "greedy", 500),
    Contest("normal", "easy", 1000),
    Contest("hard", "normal", 100),
    Contest("normal", "easy", 1000, pairs=True),
    Contest("hard", "normal", 100, pairs=True),
)


@dataclass
class Result:
    """From the side of the contest's `player`."""

    deals: Counter[str] = field(default_factory=Counter)
    thinking_seconds: list[float] = field(default_factory=list)


def greedy(view: View) -> Move:
    """The yardstick: always the cheapest single card, but never a trump thrown in."""
    defending = view.seat == view.defender
    moves = [move for move in view.legal if len(move.played) == 1]
    if view.table and not defending:
        moves = [move for move in moves if move.cards[0][1] != view.state.trump_suit]
    return min(moves, key=lambda move: view.hand.index(move.played[0]), default=TAKE if defending else PASS)


def play_deal(contest: Contest, seed: str, side: int, result: Result) -> None:
    game = Game.shuffled(Random(seed), rules=Rules(teams=contest.pairs), players=4 if contest.pairs else 2)
    random = Random(f"{seed} side {side}")
    while (seat := game.turn) is not None:
        view = game.view(seat)
        level = contest.player if seat % 2 == side else contest.opponent
        started = time.process_time()
        move = greedy(view) if level == "greedy" else choose(level, view, random, lambda: False)
        if seat % 2 == side and len(view.legal) > 1:
            result.thinking_seconds.append(time.process_time() - started)
        game.play(move)
    result.deals["drawn" if not game.durnius else "lost" if side in game.durnius else "won"] += 1


def wilson_interval(won: int, decided: int) -> tuple[float, float]:
    """The 95% confidence interval of a share."""
    centre = won + Z_95**2 / 2
    spread = Z_95 * sqrt(won * (decided - won) / decided + Z_95**2 / 4)
    return (centre - spread) / (decided + Z_95**2), (centre + spread) / (decided + Z_95**2)


def table_row(contest: Contest, result: Result) -> str:
    won, lost, drawn = (result.deals[outcome] for outcome in ("won", "lost", "drawn"))
    share = "none decided"
    if decided := won + lost:
        low, high = wilson_interval(won, decided)
        share = f"{won / decided:.1%} ({low * 100:.1f}-{high * 100:.1f})"
    times = (f"{1000 * pick(result.thinking_seconds):.1f}" for pick in (median, max))
    form = "pairs" if contest.pairs else "two players"
    cells = (contest.player, contest.opponent, form, won, lost, drawn, share, *times)
    return "| " + " | ".join(map(str, cells)) + " |"


def main() -> None:
    parser = argparse.ArgumentParser(description="Play the bots against each other and a greedy yardstick.")
    parser.add_argument("--seed", default="tournament", help="any text; it fixes every deck and choice")
    parser.add_argument("--decks", type=int, help="decks in each contest, for a shorter or longer run")
    parser.add_argument("--only", nargs="+", choices=[contest.name for contest in CONTESTS])
    arguments = parser.parse_args()
    if arguments.decks is not None and arguments.decks < 1:
        parser.error("--decks must be at least 1")

    print("| Bot | Against | Form | Won | Lost | Drawn | Won of decided (95% CI) | Median ms | Longest ms |")
    print("|---|---|---|--:|--:|--:|--:|--:|--:|")
    for contest in CONTESTS:
        if arguments.only and contest.name not in arguments.only:
            continue
        result = Result()
        for deck in range(arguments.decks or contest.decks):
            for side in (0, 1):
                play_deal(contest, f"{arguments.seed} deck {deck}", side, result)
        print(table_row(contest, result), flush=True)


if __name__ == "__main__":
    main()
