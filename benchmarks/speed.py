"""The figures of docs/performance.md: `python -m benchmarks.speed [PART ...]`, on Linux, on an idle machine."""

import argparse
import os
import tempfile
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks import curve, live, long_match, steps
from durnius_p2p.rules.options import Rules
from tests.support.lan import Lan
from tests.support.memory import fair_log

TABLES = [(2, Rules()), (3, Rules()), (4, Rules()), (5, Rules()), (6, Rules(deck=52, jokers=True))]


def in_units(timings: live.Timings) -> str:
    seconds, units = median(seconds for seconds, _ in timings), median(seconds / u for seconds, u in timings)
    return f"{seconds * 1000:.{1 if seconds < 0.05 else 0}f} ms, {units:,.0f} u"


def work(folder: Path) -> None:
    print("| Players, cards | Dealing, all players' CPU | Audit of a deal | Between deals, a machine each |")
    for players, rules in TABLES:
        cells = [
            f"{spent * 1000:.0f} ms, {narrow:.2f} ({wide:.2f})"
            for spent, narrow, wide in (
                curve.against_floor(partial(steps.dealing, players, rules), 15),
                curve.against_floor(steps.auditing(players, rules), 15),
            )
        ]
        path = [steps.critical_path(players, rules, seed, folder) for seed in range(5)]
        print(f"| {players}, {len(rules.cards)} | {' | '.join(cells)} | {in_units(path)} |", flush=True)


def processes(folder: Path) -> None:
    print("| Players, cards | Between deals, all on this machine | A move |")
    for players, rules in TABLES:
        flags = ["--deck", str(rules.deck), "--jokers" if rules.jokers else "--no-jokers"]
        between, move = live.play(players, flags, deals=8)
        print(f"| {players}, {len(rules.cards)} | {in_units(between)} | {in_units(move)} |", flush=True)


def start(folder: Path) -> None:
    print(f"--help: {median(live.help_seconds() for _ in range(9)):.2f} s")
    with Lan(folder) as lan:
        print(f"join started to table listed: {live.join_seconds(lan, 5):.2f} s", flush=True)


def idle(folder: Path) -> None:
    with Lan(folder) as lan:
        for who, percent in long_match.idle_percent(lan).items():
            print(f"idle, {who}: {percent:.2f}% of a core", flush=True)


def hundred(folder: Path) -> None:
    megabytes, seconds = long_match.hundred_deals()
    for deal, size in megabytes.items():
        print(f"memory after deal {deal}: {size:.1f} MB")
    print(f"resuming after 100 deals: {seconds:.2f} s", flush=True)


def pauses(folder: Path) -> None:
    for pace in ("relaxed", "normal", "brisk"):
        mean, most = long_match.pauses(pace)
        print(f"a deal's pauses at {pace}: {mean:.0f} s on average, {most:.0f} s at most", flush=True)


def streaming(folder: Path) -> None:
    for deals in (20, 200):
        log = folder / f"{deals}.jsonl"
        log.write_bytes(fair_log(deals))
        seconds, megabytes = live.cost("audit", log)
        print(f"audit of {deals} deals: {seconds:.1f} s, {megabytes:.1f} MB", flush=True)


PARTS = {part.__name__: part for part in (work, processes, start, idle, hundred, pauses, streaming)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    names = parser.parse_args().parts or PARTS
    if unknown := set(names) - PARTS.keys():
        parser.error(f"no such part: {', '.join(unknown)}")
    print(f"u = {median(curve.unit() for _ in range(50)) * 1e6:.1f} µs, {os.cpu_count()} cores")
    for name in names:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["DURNIUS_HOME"] = folder
            PARTS[name](Path(folder))


if __name__ == "__main__":
    main()
