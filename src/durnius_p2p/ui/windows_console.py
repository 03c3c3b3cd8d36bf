"""What a Windows console does differently from a terminal. On other systems these do nothing."""

import ctypes
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import trio

_CLOSE_EVENT = 2
_STANDARD_INPUT = -10
_MOUSE_INPUT, _QUICK_EDIT, _EXTENDED_FLAGS = 0x10, 0x40, 0x80


@contextmanager
def on_window_closed(callback: Callable[[], object]) -> Iterator[None]:
    """Call back in the trio thread when the console's window is closed, as SIGHUP does elsewhere.

    Enter it after the signal handlers are set: Windows asks the newest handler first, and the C library's
    would report the closing as Ctrl-Break. The process is ended as soon as a handler returns, so this one
    holds on until the block is left, or until Windows loses patience after five seconds.
    """
    if sys.platform == "win32":
        token, left = trio.lowlevel.current_trio_token(), threading.Event()

        def handle(event: int) -> bool:
            if event == _CLOSE_EVENT:
                with suppress(trio.RunFinishedError):
                    token.run_sync_soon(callback)
                left.wait()
            return event == _CLOSE_EVENT

        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)(handle)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
        try:
            yield
        finally:
            left.set()
            ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, False)
    else:
        yield


def pass_clicks_on() -> None:
    """Turn QuickEdit off: with it a click selects text and stops all output. urwid restores the mode."""
    if sys.platform == "win32":
        kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        console = ctypes.c_void_p(kernel.GetStdHandle(_STANDARD_INPUT))
        if kernel.GetConsoleMode(console, ctypes.byref(mode)):
            kernel.SetConsoleMode(console, (mode.value | _MOUSE_INPUT | _EXTENDED_FLAGS) & ~_QUICK_EDIT)
