"""The open tabs. Each gets the present scene and then the new ones, and any of them may send answers.

A tab has no state here, so closing it changes nothing and reloading comes back to the same game. It is
sent one scene at a time and says when it has drawn it, so a tab that the browser has frozen skips scenes
instead of filling the socket and holding up the exit. Only the last scene is sent without waiting, for the
tab to find later.
"""

from contextlib import suppress
from dataclasses import replace

import trio
from starlette.websockets import WebSocket, WebSocketDisconnect

from durnius_p2p.app.desk import Desk
from durnius_p2p.screens.inputs import PageInput
from durnius_p2p.screens.scene import Scene
from durnius_p2p.ui.web import wire

DRAWN = "drawn"
"""What a tab says when it is ready for another scene."""


class Tabs:
    def __init__(self, desk: Desk) -> None:
        self.visited = trio.Event()
        """Set once any tab has connected."""
        self._desk = desk
        self._answers, self._inbox = trio.open_memory_channel[PageInput](0)
        self._departures: set[trio.Event] = set()
        self._latest, self._latest_since = desk.scene, trio.current_time()

    async def serve(self, socket: WebSocket) -> None:
        """Look after one tab until it is closed, or has the last scene."""
        await socket.accept()
        departure = trio.Event()
        self._departures.add(departure)
        self.visited.set()
        drawn = trio.Semaphore(0)
        try:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._listen, socket, drawn, nursery.cancel_scope)
                nursery.start_soon(self._let_last_scene_through, drawn)
                await self._push(socket, drawn)
                nursery.cancel_scope.cancel()
        finally:
            self._departures.remove(departure)
            departure.set()

    async def relay_answers(self) -> None:
        """Answers are handed over in this task, not in the web server's, which would swallow the program's errors."""
        async for answer in self._inbox:
            if not self._desk.closed:
                self._desk.send(answer)

    async def keep_time(self) -> None:
        """Note when each scene came, even with no tab open."""
        async for scene in self._desk.scenes():
            self._as_of_now(scene)

    def _as_of_now(self, scene: Scene) -> Scene:
        """A tab that is reloaded while a clock runs must show the time that is really left."""
        if scene != self._latest:
            self._latest, self._latest_since = scene, trio.current_time()
        return replace(scene, now=self._latest.now + trio.current_time() - self._latest_since)

    async def all_gone(self) -> None:
        while self._departures:
            await next(iter(self._departures)).wait()

    def close(self) -> None:
        self._answers.close()

    async def _push(self, socket: WebSocket, drawn: trio.Semaphore) -> None:
        with suppress(WebSocketDisconnect):
            async for scene in self._desk.scenes():
                await socket.send_text(wire.write_scene(self._as_of_now(scene), last=self._desk.closed))
                await drawn.acquire()

    async def _let_last_scene_through(self, drawn: trio.Semaphore) -> None:
        await self._desk.until_closed()
        drawn.release()

    async def _listen(self, socket: WebSocket, drawn: trio.Semaphore, visit: trio.CancelScope) -> None:
        with suppress(trio.ClosedResourceError):
            while (message := await socket.receive())["type"] == "websocket.receive":
                text = message.get("text") or ""
                # What is malformed is dropped, and the tab stays connected.
                if text == DRAWN and drawn.value == 0:
                    drawn.release()
                elif answer := wire.read_input(text):
                    await self._answers.send(answer)
        visit.cancel()
