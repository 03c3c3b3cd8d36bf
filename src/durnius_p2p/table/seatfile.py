"""The seat file: all that a machine needs to take its seats again after a crash.

It holds secrets, so only its owner can read it, and it is deleted when the match has ended. It also holds the
last line that each seat signed, which is on the disk before anyone else sees it. A lock keeps two processes
off one seat.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated, Self, TypeAlias

import filelock
import msgspec

from durnius_p2p import jsonlines
from durnius_p2p.crypto.signing import Signer
from durnius_p2p.net.addresses import Address
from durnius_p2p.net.messages import Level, Name, Plan, Tally
from durnius_p2p.protocol.chain import Chain
from durnius_p2p.protocol.lines import Line, is_signed
from durnius_p2p.protocol.replica import Replica
from durnius_p2p.protocol.seat import Seat
from durnius_p2p.protocol.terms import Bytes32, SeatNumber, Terms, table_of
from durnius_p2p.storage.files import chunks, insist, saving, shown, write_atomically
from durnius_p2p.problems import Misuse, Unreadable
from durnius_p2p.words import say

_VERSION = 1
_Port: TypeAlias = Annotated[int, msgspec.Meta(ge=0, le=65535)]
_KeyInHex: TypeAlias = Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]{64}\Z")]


class SavedSeat(msgspec.Struct, frozen=True):
    number: SeatNumber
    secret: Bytes32
    level: Level | None
    """For a bot."""


class Whereabouts(msgspec.Struct, frozen=True):
    """How to get back to the table."""

    name: Name
    machine_secret: Bytes32
    port: _Port | None
    """None in practice, which has no network."""
    interface: str | None
    mdns: bool
    plan: Plan
    tally: Tally
    addresses: dict[_KeyInHex, tuple[Address, ...]]
    """By machine key, in hex."""


class Saved(msgspec.Struct, frozen=True, kw_only=True):
    version: int = _VERSION
    terms: Terms
    seats: tuple[SavedSeat, ...]
    """The player's own first."""
    last: tuple[Line, ...] = ()
    log: str
    whereabouts: Whereabouts


def read_saved(path: Path) -> Saved:
    try:
        saved = msgspec.json.decode(b"".join(chunks(path)), type=Saved)
    except (msgspec.MsgspecError, ValueError, RecursionError):
        saved = None
    if saved is None or saved.version != _VERSION or not _is_whole(saved):
        raise Unreadable(
            say(
                "The seat file {path} is damaged or from a newer version, so it cannot be used.",
                path=shown(path),
            )
        )
    return saved


def _is_whole(saved: Saved) -> bool:
    """Its keys and lines fit its terms. A seat that went on from an altered last line could sign twice."""
    holders = {(number, holder.key, holder.machine) for number, holder in enumerate(saved.terms.seats)}
    machine, table = Signer(saved.whereabouts.machine_secret).key, table_of(saved.terms)
    return (
        bool(saved.seats and saved.last and Path(saved.log).name)
        and "\0" not in saved.log
        and all((seat.number, Signer(seat.secret).key, machine) in holders for seat in saved.seats)
        and all(line.table == table and is_signed(line, saved.terms) for line in saved.last)
    )


def _lock_for(path: Path) -> filelock.BaseFileLock:
    lock = filelock.FileLock(path.with_suffix(".lock"))
    with saving(path):
        try:
            lock.acquire(timeout=0)
        except filelock.Timeout:
            raise Misuse(
                say("That seat is in use by another durnius-p2p: go on there, or stop it first.")
            ) from None
    return lock


def is_in_use(path: Path) -> bool:
    try:
        _lock_for(path).release()
    except Misuse:
        return True
    return False


class SeatFile:
    def __init__(self, path: Path, saved: Saved, lock: filelock.BaseFileLock) -> None:
        self.path = path
        self.saved = saved
        self._lock = lock

    @classmethod
    def create(cls, path: Path, saved: Saved) -> Self:
        """It reaches the disk with the first line."""
        return cls(path, saved, _lock_for(path))

    @classmethod
    def open(cls, path: Path) -> Self:
        lock = _lock_for(path)  # Before reading, or the last line could be out of date.
        try:
            return cls(path, read_saved(path), lock)
        except Unreadable:
            lock.release()
            raise

    def replica(self, chain: Chain, whereabouts: Callable[[], Whereabouts]) -> Replica:
        """These seats at work on a chain. Each line that they sign is saved here first."""

        def remember(line: Line) -> None:
            last = (*(other for other in self.saved.last if other.seat != line.seat), line)
            self.update(last=last, whereabouts=whereabouts())

        seats = [Seat(seat.number, seat.secret) for seat in self.saved.seats]
        return Replica(chain, seats, remember, self.saved.last)

    def update(self, **changes: object) -> None:
        saved = msgspec.structs.replace(self.saved, **changes)
        write_atomically(self.path, jsonlines.encode(saved), durable=True)
        self.saved = saved

    def close(self) -> None:
        self._lock.release()

    def delete(self) -> None:
        with saving(self.path):
            for path in (*self.path.parent.glob(f"{self.path.name}.*.draft"), self.path):
                insist(partial(path.unlink, missing_ok=True))
        self.close()
        with suppress(OSError):
            self.path.with_suffix(".lock").unlink()
