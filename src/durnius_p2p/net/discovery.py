"""mDNS, through zeroconf: announcing this machine and hearing of others.

Every machine at a table announces itself, so that it can be found again at a new address. An announcement
says only "a program listens here". Who that is, and whether it is still alive, is learnt by calling it.
zeroconf runs its own thread, so its blocking calls go to workers and its callbacks come home by token.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import trio
import zeroconf
from zeroconf import InterfaceChoice, IPVersion, ServiceBrowser, ServiceInfo, ServiceStateChange, Zeroconf

from durnius_p2p.crypto.hashing import VERSION
from durnius_p2p.net.addresses import Address, is_ip, own_addresses
from durnius_p2p.net.messages import MAX_ADDRESSES

SERVICE = "_durnius._tcp.local."
MAX_ANNOUNCEMENTS = 128
_RESOLVE_MILLISECONDS = 2000


def instance_name(machine: bytes) -> str:
    return f"durnius-{machine[:8].hex()}"


class Discovery:
    def __init__(self, interface: str | None) -> None:
        self.found: dict[str, list[Address]] = {}
        """By instance name. Untrusted, and possibly long dead."""
        self.on_found: Callable[[], None] = lambda: None
        self._interface = interface
        self._resolving: set[str] = set()

    async def run(
        self, machine: bytes | None = None, port: int = 0, lonely: Callable[[], bool] = bool
    ) -> None:
        """Listen, and announce `machine` if given: again and again while `lonely`.

        It starts afresh whenever this machine's addresses change.
        """
        while True:
            addresses = own_addresses(self._interface)
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._serve, addresses, machine, port, lonely)
                while own_addresses(self._interface) == addresses:  # noqa: ASYNC110
                    await trio.sleep(0.5)
                nursery.cancel_scope.cancel()

    async def _serve(
        self, addresses: tuple[str, ...], machine: bytes | None, port: int, lonely: Callable[[], bool]
    ) -> None:
        interfaces = [self._interface] if self._interface else InterfaceChoice.All
        try:
            # A worker has no asyncio loop for zeroconf to join, so it starts its own.
            mdns = await trio.to_thread.run_sync(partial(Zeroconf, interfaces, ip_version=IPVersion.V4Only))
        except (OSError, RuntimeError):  # No usable interface, until the addresses change.
            return
        try:
            async with trio.open_nursery() as nursery:
                token = trio.lowlevel.current_trio_token()

                def changed(name: str, state_change: ServiceStateChange, **_: object) -> None:
                    with suppress(trio.RunFinishedError):
                        token.run_sync_soon(self._changed, nursery, mdns, name, state_change)

                # Multicast answers, since a unicast one reaches only one of the programs on a machine.
                ask = zeroconf.DNSQuestionType.QM
                with ServiceBrowser(mdns, SERVICE, [changed], question_type=ask):
                    if machine:
                        await _announce(mdns, _service(machine, addresses, port), lonely)
                    await trio.sleep_forever()
        finally:
            with trio.CancelScope(shield=True):
                await trio.to_thread.run_sync(mdns.close)

    def _changed(self, nursery: trio.Nursery, mdns: Zeroconf, name: str, change: ServiceStateChange) -> None:
        if change is ServiceStateChange.Removed:
            self.found.pop(name.partition(".")[0], None)
        elif name not in self._resolving and len(self._resolving) < MAX_ANNOUNCEMENTS:
            with suppress(RuntimeError):  # The nursery has closed since.
                nursery.start_soon(self._resolve, mdns, name)
                self._resolving.add(name)

    async def _resolve(self, mdns: Zeroconf, name: str) -> None:
        try:
            ask = partial(mdns.get_service_info, SERVICE, name, _RESOLVE_MILLISECONDS)
            info = await trio.to_thread.run_sync(partial(_quietly, ask), abandon_on_cancel=True)
        finally:
            self._resolving.discard(name)
        if isinstance(info, ServiceInfo) and info.port:
            hosts = [host for host in info.parsed_addresses(IPVersion.V4Only) if is_ip(host)]
            self.found[name.partition(".")[0]] = [Address(host, info.port) for host in hosts[:MAX_ADDRESSES]]
            if len(self.found) > MAX_ANNOUNCEMENTS:
                del self.found[next(iter(self.found))]
            self.on_found()


def _service(machine: bytes, addresses: tuple[str, ...], port: int) -> ServiceInfo:
    name = instance_name(machine)
    return ServiceInfo(
        SERVICE,
        f"{name}.{SERVICE}",
        port,
        properties={"version": str(VERSION)},
        server=f"{name}.local.",
        parsed_addresses=list(addresses),
    )


async def _announce(mdns: Zeroconf, info: ServiceInfo, lonely: Callable[[], bool]) -> None:
    # The name is random, so there is no need to spend a second asking whether it is taken.
    register = partial(mdns.register_service, info, cooperating_responders=True)
    await trio.to_thread.run_sync(_quietly, register)
    while True:
        await trio.sleep(1.5)
        if lonely():
            await trio.to_thread.run_sync(_quietly, partial(mdns.update_service, info))


def _quietly(call: Callable[[], object]) -> object:
    """Discovery is a convenience: a bad record or a vanished interface must not end a match."""
    with suppress(zeroconf.Error, OSError, RuntimeError):
        return call()
    return None
