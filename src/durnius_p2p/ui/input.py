"""Reading plain lines, on any console."""

import sys
import time
from collections import deque
from collections.abc import Callable

import trio

_MAX_LINE_BYTES = 1024
_MAX_LINES_AHEAD = 256


class Input:
    """Lines from standard input, read ahead on a thread, since trio cannot wait on a Windows console."""

    def __init__(self) -> None:
        self.lines: deque[str] = deque()
        self.ended = False
        self._taken = trio.Event()

    def take(self) -> str:
        self._taken.set()
        return self.lines.popleft()

    async def run(self, on_news: Callable[[], None]) -> None:
        rest = b""
        while not self.ended:
            data = await trio.to_thread.run_sync(_read, abandon_on_cancel=True)
            *lines, rest = (rest + (data or b"\n")).split(b"\n")
            rest = rest[:_MAX_LINE_BYTES]
            self.lines.extend(
                line[:_MAX_LINE_BYTES].decode(errors="replace").strip("\ufeff\r \t") for line in lines
            )
            if not data and not self.lines[-1]:
                self.lines.pop()
            self.ended = not data
            on_news()
            while len(self.lines) > _MAX_LINES_AHEAD:
                self._taken = trio.Event()
                await self._taken.wait()


def _read() -> bytes:
    if sys.stdin is None:  # It was closed, and its descriptor now belongs to something else.
        return b""
    # Unbuffered, because a thread that is left waiting inside a buffered read would abort Python's exit.
    try:
        with open(0, "rb", buffering=0, closefd=False) as stdin:
            while (data := stdin.read(4096)) is None:  # A parent has left it non-blocking: that is no end.
                time.sleep(0.01)
            return data
    except OSError:
        return b""
