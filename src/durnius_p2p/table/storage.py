"""A match's two files together: made when a player accepts, or picked up again after a crash."""

import os
import shutil
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

import trio

from durnius_p2p import jsonlines
from durnius_p2p.protocol.audit import read_lines
from durnius_p2p.protocol.chain import Chain
from durnius_p2p.protocol.terms import Terms, table_of
from durnius_p2p.storage.files import chunks, shown
from durnius_p2p.storage.home import Home
from durnius_p2p.storage.log_file import LogFile
from durnius_p2p.problems import Misuse, Unreadable
from durnius_p2p.table.seatfile import Saved, SavedSeat, SeatFile, Whereabouts, is_in_use, read_saved
from durnius_p2p.words import say


class Storage(NamedTuple):
    seat_file: SeatFile
    log: LogFile
    chain: Chain


def create(
    home: Home, terms: Terms, seats: tuple[SavedSeat, ...], whereabouts: Whereabouts, log_path: Path | None
) -> Storage:
    name = f"{datetime.now():%Y-%m-%d-%H%M%S}-{table_of(terms).hex()[:6]}-{seats[0].number}"
    seat_path = home.make("seats") / f"{name}.json"
    log = LogFile.create(log_path or home.make("logs") / f"{name}.jsonl", [seat.number for seat in seats])
    saved = Saved(terms=terms, seats=seats, log=str(log.path), whereabouts=whereabouts)
    return Storage(SeatFile.create(seat_path, saved), log, Chain(terms, log))


def resumable(home: Home) -> list[tuple[Path, Saved]]:
    """The seats that a crash has left behind, the latest first."""
    found = []
    for path in home.newest_first("seats"):
        with suppress(Unreadable):
            if not is_in_use(path):
                found.append((path, read_saved(path)))
    return found


def find_seat(home: Home, log_path: Path | None) -> Path:
    """The seat file that goes with a log or a copy of it; without one, the latest."""
    paths = home.newest_first("seats")
    if log_path is not None:
        seats = {}
        for path in paths:
            with suppress(Unreadable):
                seats[path] = read_saved(path)
        wanted = os.path.realpath(log_path)  # Unlike Path.resolve, it takes a loop of links calmly.
        paths = [path for path, saved in seats.items() if os.path.realpath(saved.log) == wanted]
        if not paths:
            table = _table_in(log_path)
            if table is None:
                raise Unreadable(say("{path} is not a Durnius log. Check the name.", path=shown(log_path)))
            paths = [path for path, saved in seats.items() if table_of(saved.terms) == table]
    if not paths:
        raise Misuse(
            say("There is no match to resume here: it has ended, or was played on another computer.")
        )
    return next((path for path in paths if not is_in_use(path)), paths[0])


async def restore(seat_path: Path, log_path: Path | None) -> Storage:
    """Check the log again from its start, keep what holds, and go on in it. Peers will send the rest.

    If it is cancelled, both files stay as they were.
    """
    seat_file = SeatFile.open(seat_path)
    try:
        log, chain = await _rebuild(seat_file.saved, log_path or Path(seat_file.saved.log))
        seat_file.update(log=str(log.path))
    except BaseException:
        seat_file.close()
        raise
    return Storage(seat_file, log, chain)


async def _rebuild(saved: Saved, path: Path) -> tuple[LogFile, Chain]:
    sources = list(filter(os.path.exists, dict.fromkeys((path, Path(saved.log)))))
    if path in sources and _table_in(path) not in (None, table_of(saved.terms)):
        raise Unreadable(
            say("{path} is now another match's log: move it away, then resume.", path=shown(path))
        )
    with LogFile.rewrite(path, [seat.number for seat in saved.seats]) as log:
        chain = Chain(saved.terms, log)
        for source in sources:
            kept = 0
            for _, line in read_lines(partial(chunks, source)):
                kept += chain.add(line)
                await trio.lowlevel.checkpoint()
            if source == path and kept + 1 < sum(1 for _ in jsonlines.split_lines(chunks(path))):
                shutil.copyfile(path, path.with_name(path.name + ".damaged"))  # More than a torn line.
    return log, chain


async def give_up(seat_path: Path) -> None:
    """Close an interrupted match without going back to it: its log ends properly, and the secrets go."""
    seat_file, log, chain = await restore(seat_path, None)
    if not chain.whole:
        seat_file.replica(chain, lambda: seat_file.saved.whereabouts).close("left")
    log.close()
    seat_file.delete()


def _table_in(path: Path) -> bytes | None:
    return next((line.table for _, line in read_lines(lambda: chunks(path))), None)
