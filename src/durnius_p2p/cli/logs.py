"""Which log a command means, and reading it with a progress bar."""

import sys
import time
from collections.abc import Iterator
from pathlib import Path

from durnius_p2p.protocol.audit import Source
from durnius_p2p.storage.files import chunks
from durnius_p2p.storage.home import Home
from durnius_p2p.problems import Unreadable
from durnius_p2p.words import say

_BAR_WIDTH = 30
_QUIET_SECONDS = 0.4


def latest_log() -> Path:
    history = Home().history()
    if not history:
        raise Unreadable(say("No match has been played here yet: name a log file."))
    return Path(history[0].log)


def with_progress(path: Path) -> Source:
    """On a terminal, a long read draws a bar on standard error."""

    def read() -> Iterator[bytes]:
        began, done, drawn = time.monotonic(), 0, None
        try:
            for chunk in chunks(path):
                yield chunk
                done += len(chunk)
                if sys.stderr and sys.stderr.isatty() and time.monotonic() - began > _QUIET_SECONDS:
                    percent = 100 * done // max(path.stat().st_size, done)
                    if percent != drawn:
                        drawn, bar = percent, "#" * (percent * _BAR_WIDTH // 100)
                        print(f"\r[{bar:.<{_BAR_WIDTH}}] {percent:3}%", end="", file=sys.stderr, flush=True)
        finally:
            if drawn is not None:
                print("\r" + " " * (_BAR_WIDTH + 7) + "\r", end="", file=sys.stderr, flush=True)

    return read
