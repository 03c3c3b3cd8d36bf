"""Limits on connections that have not shown who they are: how many there may be, and for how long."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

import trio

MAX_STRANGERS = 64
HANDSHAKE_SECONDS = 10


class Strangers:
    def __init__(self) -> None:
        self._sources: dict[trio.CancelScope, str] = {}

    @contextmanager
    def visit(self, source: str) -> Iterator[trio.CancelScope]:
        """The block is cut short when its time is up, or when its room is needed."""
        self._make_room()
        with trio.move_on_after(HANDSHAKE_SECONDS) as scope:
            self._sources[scope] = source
            try:
                yield scope
            finally:
                self._sources.pop(scope, None)

    def _make_room(self) -> None:
        """Drop the oldest connection of the address that holds the most, so that idlers keep nobody out."""
        if len(self._sources) >= MAX_STRANGERS:
            ((greediest, _),) = Counter(self._sources.values()).most_common(1)
            oldest = next(scope for scope, source in self._sources.items() if source == greediest)
            del self._sources[oldest]
            oldest.cancel()
