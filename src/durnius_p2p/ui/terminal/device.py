"""urwid's screen, made so that nothing a player does to the terminal can stop the networking.

A terminal may refuse output for any length of time: a stalled ssh link, Scroll Lock, a selection on Windows.
So a thread does the writing, and frames are skipped while it is behind.
"""

import math
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any

import trio
import urwid

from durnius_p2p.ui import windows_console


class Device(urwid.display.raw.Screen):
    def __init__(self) -> None:
        # On Windows urwid reads the console only if it is given no input.
        keyboard: Any = None if sys.platform == "win32" else sys.stdin
        super().__init__(keyboard, sys.stdout, bracketed_paste_mode=False, focus_reporting=False)
        # Ctrl-\ would kill the program with the terminal still taken over, and Ctrl-Z would stop its links.
        self.tty_signal_keys(
            quit="undefined", start="undefined", stop="undefined", susp="undefined", keep=True
        )
        self._writer = ThreadPoolExecutor(max_workers=1)
        self._unflushed: list[str] = []
        self._writes: list[Future[None]] = []
        self._flushed, self._flushes = trio.open_memory_channel[None](math.inf)
        self._stopping = False
        self._skipped_a_frame = False

    async def follow_writes(self, redraw: Callable[[], None]) -> None:
        """Raises what a write raised. Once cancelled, it waits for the terminal to take what is left."""
        try:
            async for _ in self._flushes:
                await trio.to_thread.run_sync(self._writes[0].result)
                del self._writes[0]
                if self._skipped_a_frame and not self._writes:
                    self._skipped_a_frame = False
                    redraw()
        finally:
            with trio.CancelScope(shield=True):
                await trio.to_thread.run_sync(wait, list(self._writes))

    def write(self, data: str) -> None:
        self._unflushed.append(data)

    def flush(self) -> None:
        text, self._unflushed = "".join(self._unflushed), []
        if not text:
            return
        written = self._writer.submit(_write_out, text)
        if self._stopping:  # The shell is about to get the terminal back, so this cannot be left for later.
            written.result()
        else:
            self._writes.append(written)
            self._flushed.send_nowait(None)

    def draw_screen(self, size: tuple[int, int], canvas: urwid.Canvas) -> None:
        if self._writes and not self._writes[-1].done():
            self._skipped_a_frame = True
        else:
            super().draw_screen(size, canvas)

    def get_cols_rows(self) -> tuple[int, int]:
        """A serial line, or a terminal that nobody has given a size, reports none."""
        columns, rows = super().get_cols_rows()
        return columns or 80, rows or 24

    def _start(self, *args: Any, **kwargs: Any) -> None:
        self._stopping = False
        super()._start(*args, **kwargs)
        windows_console.pass_clicks_on()

    def _stop(self) -> None:
        self._stopping = True
        super()._stop()


def _write_out(text: str) -> None:
    sys.stdout.write(text)
    sys.stdout.flush()
