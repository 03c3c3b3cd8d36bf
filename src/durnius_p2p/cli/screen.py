"""Running an activity under a front end: choosing one, and turning signals into a proper goodbye."""

import os
import signal
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial
from importlib import import_module
from typing import TypeVar

import trio

from durnius_p2p.cli.printer import Printer
from durnius_p2p.app.desk import Desk
from durnius_p2p.storage.home import Home
from durnius_p2p.problems import Misuse
from durnius_p2p.table.stage import Back, Quit, Stage
from durnius_p2p.ui.json_lines import JsonLines
from durnius_p2p.ui.text import TextLines
from durnius_p2p.words import say

_T = TypeVar("_T")
_MODULES = {"terminal": "durnius_p2p.ui.terminal.screen", "web": "durnius_p2p.ui.web.server"}


def has_terminal() -> bool:
    return (
        all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
        and os.environ.get("TERM") != "dumb"
    )


def choose_ui(asked: str | None, home: Home) -> str:
    if asked == "terminal" and not has_terminal():
        raise Misuse(say("--ui terminal needs a terminal: use --ui text here."))
    return asked or (home.settings.ui or "terminal" if has_terminal() else "text")


def perform(
    activity: Callable[[Stage], Awaitable[_T]], ui: str, reads: bool, home: Home, out: Printer
) -> _T | None:
    """The activity's result, or None if the player quit before there was one."""
    return trio.run(partial(_perform, activity, ui, reads, home, out))


async def _perform(
    activity: Callable[[Stage], Awaitable[_T]], ui: str, reads: bool, home: Home, out: Printer
) -> _T | None:
    desk = Desk(out.language)
    stage = Stage(desk, home)
    front = _Front(desk, ui, reads)
    stage.switch_ui = front.switch
    result = None
    try:
        with trio.open_signal_receiver(*_signals()) as signals:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(front.run, nursery.cancel_scope)
                nursery.start_soon(_leave_on_signal, signals, desk)
                try:
                    result = await activity(stage)
                except* (Quit, Back):
                    pass
                desk.close()
    finally:
        out.language = stage.language
        if ui != "json":
            out.tell(*stage.farewell)
    return result


def _signals() -> list[int]:
    """Those of this system that mean "leave". Under nohup, a hang-up does not."""
    names = ["SIGINT", "SIGTERM", "SIGBREAK"]
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        names.append("SIGHUP")
    return [getattr(signal, name) for name in names if hasattr(signal, name)]


async def _leave_on_signal(signals: AsyncIterator[int], desk: Desk) -> None:
    async for _ in signals:
        desk.choose("quit now")


class _Front:
    """The front end, which the start menu can swap for another."""

    def __init__(self, desk: Desk, ui: str, reads: bool) -> None:
        self._desk, self._ui = desk, ui
        self._scope = trio.CancelScope()
        # These two are made at once, so that they hear the very first event.
        self._lines = None if ui in _MODULES else (JsonLines if ui == "json" else TextLines)(desk, reads)

    def switch(self, ui: str) -> None:
        if self._lines is None and (ui == "web" or has_terminal()):
            self._ui = ui
            self._scope.cancel()

    async def run(self, everything: trio.CancelScope) -> None:
        while not self._desk.closed:
            with trio.CancelScope() as self._scope:
                if self._lines:
                    await self._lines.run()
                else:  # It takes a while to load, and the search for tables need not wait.
                    module = await trio.to_thread.run_sync(import_module, _MODULES[self._ui])
                    await module.run(self._desk)
        everything.cancel()
