"""Exit statuses. Scripts rely on the numbers."""

from collections.abc import Iterable
from enum import IntEnum


class Status(IntEnum):
    DONE = 0
    VIOLATION = 1
    USAGE = 2
    DAMAGED = 3
    UNFINISHED = 4
    NO_TABLE = 5


_VERDICTS = {
    "violation": Status.VIOLATION,
    "damaged": Status.DAMAGED,
    "unfinished": Status.UNFINISHED,
}


def status_of(verdicts: Iterable[str]) -> Status:
    """The gravest verdict's."""
    found = set(verdicts)
    return next((status for verdict, status in _VERDICTS.items() if verdict in found), Status.DONE)
