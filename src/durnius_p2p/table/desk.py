"""The one interface between the program and whichever front end is showing it.

Scenes and events go out, commands come in. Both sides are plain calls made from the trio thread.
"""

from collections.abc import AsyncIterator, Callable

import trio

from durnius_p2p.table.events import Event
from durnius_p2p.table.scene import Menu, Scene


class Desk:
    def __init__(self, language: str = "en") -> None:
        self.scene = Scene(Menu("Durnius", busy=True), language=language)
        self.closed = False
        self.wants_scenes = True
        """A front end that reads only events clears this, and saves the work of drawing."""
        self.on_command: Callable[[str], None] = lambda command: None
        self.listeners: list[Callable[[Event], None]] = []
        self._changed = trio.Event()

    # For front ends.

    async def scenes(self) -> AsyncIterator[Scene]:
        """The present scene and then each new one, until the desk closes. A slow reader skips some."""
        while True:
            changed, last = self._changed, self.closed
            yield self.scene
            if last:
                return
            await changed.wait()

    async def until_closed(self) -> None:
        while not self.closed:
            await self._changed.wait()

    def choose(self, command: str) -> None:
        """Do what the player chose. Any text is safe to send: what makes no sense earns a notice."""
        self.on_command(command)

    # For the program.

    def show(self, scene: Scene) -> None:
        if scene != self.scene:
            self.scene = scene
            self._wake()

    def emit(self, event: Event) -> None:
        for listener in self.listeners:
            listener(event)

    def close(self) -> None:
        self.closed = True
        self._wake()

    def _wake(self) -> None:
        self._changed.set()
        self._changed = trio.Event()
