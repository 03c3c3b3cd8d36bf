"""Links from this machine to every other at its table, kept up by themselves.

Both ends dial, so a one-way firewall does no harm. A link that is silent for three beats is dropped and
dialled again, which covers outages, sleep and new addresses alike. The mesh does not look inside messages:
each link has a `Conversation` that hears them and says what to send.
"""

from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

import trio

from durnius_p2p.crypto.signing import Signer
from durnius_p2p.net import admission, messages
from durnius_p2p.net.addresses import DEFAULT_PORT, Address
from durnius_p2p.net.admission import Call, Door, Doorkeeper, Refused
from durnius_p2p.net.channel import LINK_ERRORS, Channel, listening_context
from durnius_p2p.net.messages import Message, Why

BEAT_SECONDS = 1.0
SILENCE_SECONDS = 3.0
MAX_STRANGERS = 64
"""Connections that have not finished their handshake."""
_DIAL_SECONDS = 2.0
_REDIAL_SECONDS = 0.4
_PORTS_TRIED = 20


class Conversation(Protocol):
    def hear(self, message: Message) -> None:
        """May raise Malformed, which ends the link."""

    def tell(self) -> list[Message]:
        """What to send now. It is asked again until there is nothing."""

    def beat(self) -> None: ...


class Node(Doorkeeper, Protocol):
    """What the mesh asks its table."""

    def peers(self) -> Collection[bytes]: ...

    def addresses_of(self, machine: bytes) -> list[Address]: ...

    def converse(self, machine: bytes, host: str) -> Conversation:
        """A link has come up to that machine, at that IP address."""

    def refused(self, machine: bytes, why: Why) -> None: ...


async def listen(
    interface: str | None, port: int | None, preferred: int = DEFAULT_PORT
) -> trio.SocketListener:
    """On that port; without one, on the preferred port or the next free one. Raises OSError."""
    host = interface or "0.0.0.0"
    if port is None:
        for candidate in range(preferred, min(preferred + _PORTS_TRIED, 65536)):
            with suppress(OSError):
                return (await trio.open_tcp_listeners(candidate, host=host))[0]
    return (await trio.open_tcp_listeners(port or 0, host=host))[0]


@dataclass(eq=False)
class _Link:
    conversation: Conversation
    preferred: bool
    """Dialled by the smaller key. When both ends dial at once, both keep that link."""
    scope: trio.CancelScope = field(default_factory=trio.CancelScope)
    news: trio.Event = field(default_factory=trio.Event)
    parting: bool = False

    def part(self) -> None:
        """Send what is left to send, and wait for the peer to hang up, which shows that it has read it all.

        Just cutting the link could lose our word that we are done, for which the peer would go on waiting.
        """
        if not self.parting:
            self.parting, self.scope.deadline = True, trio.current_time() + SILENCE_SECONDS
            self.news.set()


class Mesh:
    def __init__(self, signer: Signer, listener: trio.SocketListener, node: Node, scratch: Path) -> None:
        self._signer = signer
        self._listener = listener
        self._node = node
        self._door = Door(signer.key, node)
        self._context = listening_context(signer, scratch)
        self._links: dict[bytes, _Link] = {}
        self._dialling: set[bytes] = set()
        self._strangers: dict[trio.CancelScope, str] = {}
        self._leaving = False

    def lacks_a_link(self) -> bool:
        return any(machine not in self._links for machine in self._node.peers())

    def flush(self) -> None:
        """There may be something to send."""
        for link in self._links.values():
            link.news.set()

    async def run(self, first: Call | None = None) -> None:
        """`first` is the connection by which this machine was admitted."""
        async with self._listener, trio.open_nursery() as nursery:
            if first:
                self._dialling.add(first.key)
                nursery.start_soon(self._keep_dialling, first.key, first)
            nursery.start_soon(self._accept, nursery)
            nursery.start_soon(self._beat)
            while True:
                for machine in set(self._node.peers()) - self._dialling:
                    self._dialling.add(machine)
                    nursery.start_soon(self._keep_dialling, machine, None)
                await trio.sleep(_REDIAL_SECONDS / 2)

    async def leave(self) -> None:
        """Part from everyone, also from those who link to us meanwhile."""
        self._leaving = True
        with trio.move_on_after(SILENCE_SECONDS):
            while self._links:
                for link in self._links.values():
                    link.part()
                await trio.sleep(0.01)

    async def _beat(self) -> None:
        while True:
            await trio.sleep(BEAT_SECONDS)
            for machine, link in self._links.items():
                if machine in self._node.peers():
                    link.conversation.beat()
                else:  # It hears why when it dials again.
                    link.part()
            self.flush()

    async def _accept(self, nursery: trio.Nursery) -> None:
        while True:
            try:
                tcp = await self._listener.accept()
            except OSError:  # Out of descriptors or buffers, for now.
                await trio.sleep(0.1)
            else:
                nursery.start_soon(self._answer, tcp)

    async def _answer(self, tcp: trio.SocketStream) -> None:
        with tcp.socket, suppress(*LINK_ERRORS, Refused):
            source, machine = tcp.socket.getpeername()[0], None
            channel = Channel(tcp, self._context, server_side=True)
            with trio.move_on_after(admission.HANDSHAKE_SECONDS) as scope:
                self._make_room()
                self._strangers[scope] = source
                try:
                    machine = await self._door.answer(channel, source)
                finally:
                    self._strangers.pop(scope, None)
            if machine:
                await self._serve(channel, machine, source, preferred=machine < self._signer.key)

    def _make_room(self) -> None:
        """Drop the oldest connection of the address that holds the most, so that idlers keep nobody out."""
        if len(self._strangers) >= MAX_STRANGERS:
            ((greediest, _),) = Counter(self._strangers.values()).most_common(1)
            oldest = next(scope for scope, source in self._strangers.items() if source == greediest)
            del self._strangers[oldest]
            oldest.cancel()

    async def _keep_dialling(self, machine: bytes, admitted: Call | None) -> None:
        while machine in self._node.peers() and not self._leaving:
            if admitted or machine not in self._links:
                with suppress(*LINK_ERRORS):
                    await self._dial(machine, admitted)
                admitted = None
            await trio.sleep(_REDIAL_SECONDS)
        self._dialling.discard(machine)

    async def _dial(self, machine: bytes, admitted: Call | None) -> None:
        call = admitted or await admission.call(self._node.addresses_of(machine), _DIAL_SECONDS, machine)
        if call is None:
            return
        try:
            if not admitted:
                with trio.fail_after(SILENCE_SECONDS):
                    await call.enter(self._signer)
            await self._serve(call.channel, machine, call.address.host, preferred=self._signer.key < machine)
        except Refused as refused:
            self._node.refused(machine, refused.why)
        finally:
            call.channel.close()

    async def _serve(self, channel: Channel, machine: bytes, host: str, preferred: bool) -> None:
        if old := self._links.get(machine):
            if old.preferred and not preferred:
                return
            old.scope.cancel()
        link = self._links[machine] = _Link(self._node.converse(machine, host), preferred)
        try:
            with link.scope:
                async with trio.open_nursery() as nursery:
                    nursery.start_soon(self._write, channel, link)
                    await self._read(channel, link)
                    link.scope.cancel()
        finally:
            if self._links.get(machine) is link:
                del self._links[machine]

    async def _read(self, channel: Channel, link: _Link) -> None:
        with suppress(*LINK_ERRORS):
            while True:
                with trio.fail_after(SILENCE_SECONDS):
                    data = await channel.receive(messages.MAX_MESSAGE_BYTES)
                link.conversation.hear(messages.read_message(data))

    async def _write(self, channel: Channel, link: _Link) -> None:
        with suppress(*LINK_ERRORS):  # The reader then meets the same fate.
            while True:
                link.news = trio.Event()
                while outgoing := link.conversation.tell():
                    await channel.send(*outgoing)
                if link.parting:
                    await channel.finish()
                    return
                await link.news.wait()
