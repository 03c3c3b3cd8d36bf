"""What the browser tests stand on: the front end on a bare desk, and headless Chromium.

Playwright's plain interface wants the main thread, so the server's trio loop gets a thread of its own.
"""

import io
import queue
import re
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr

import trio
from playwright.sync_api import Browser, Playwright

from durnius_p2p.app.desk import Desk
from durnius_p2p.screens.inputs import Choice, Input
from durnius_p2p.screens.scene import Scene
from durnius_p2p.ui.web import server

PATIENCE_SECONDS = 30
ADDRESS = re.compile(r"http://127\.0\.0\.1:\d+/[\w-]+/")
WIDE = {"width": 1280, "height": 720}
NARROW = {"width": 360, "height": 640}

_OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
]


def launch(playwright: Playwright, executable: str) -> Browser:
    return playwright.chromium.launch(executable_path=executable, args=_OFFLINE)


class _Lines(io.StringIO):
    def __init__(self) -> None:
        super().__init__()
        self.flushed: queue.Queue[str] = queue.Queue()

    def flush(self) -> None:
        self.flushed.put(self.getvalue())


class Served:
    """`server.run` on a desk that the test plays the program for."""

    def __init__(self) -> None:
        self._answers: queue.Queue[Input] = queue.Queue()
        self._desk = Desk()
        self._desk.on_input = self._answers.put
        self._thread = threading.Thread(target=trio.run, args=(self._run,), daemon=True)
        with redirect_stderr(_Lines()) as printed:
            self._thread.start()
            self.announcement = printed.flushed.get(timeout=PATIENCE_SECONDS)
        (self.address,) = ADDRESS.findall(self.announcement)

    async def _run(self) -> None:
        self._token = trio.lowlevel.current_trio_token()
        with trio.CancelScope() as self._scope:
            await server.run(self._desk)

    def show(self, scene: Scene) -> None:
        trio.from_thread.run_sync(self._desk.show, scene, trio_token=self._token)

    def next_answer(self) -> Input:
        return self._answers.get(timeout=PATIENCE_SECONDS)

    def next_choice(self) -> str:
        answer = self.next_answer()
        assert isinstance(answer, Choice), answer
        return answer.id

    def close(self) -> bool:
        """Close the desk. True if the server then returned."""
        return self._end(self._desk.close)

    def cancel(self) -> bool:
        return self._end(self._scope.cancel)

    def _end(self, how: Callable[[], None]) -> bool:
        if self._thread.is_alive():
            self._token.run_sync_soon(how)
        self._thread.join(PATIENCE_SECONDS)
        return not self._thread.is_alive()


@contextmanager
def serving() -> Iterator[Served]:
    served = Served()
    try:
        yield served
    finally:
        served.close()
