"""Coming to a table (hosting, practising, resuming) and staying until the evening is over."""

import errno
import secrets
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import trio
from msgspec.structs import replace

from durnius_p2p.crypto.signing import Signer
from durnius_p2p.net import mesh
from durnius_p2p.net.addresses import DEFAULT_PORT
from durnius_p2p.net.admission import Call
from durnius_p2p.net.discovery import Discovery
from durnius_p2p.net.messages import Level, Place, Plan, Tally
from durnius_p2p.protocol.audit import Report
from durnius_p2p.rules.options import Rules
from durnius_p2p.table import events, storage
from durnius_p2p.table.controls import Controls
from durnius_p2p.table.evening import Arrival, Evening
from durnius_p2p.storage.files import saving
from durnius_p2p.table.hosting import Opening
from durnius_p2p.problems import Misuse, cause
from durnius_p2p.table.seatfile import Whereabouts
from durnius_p2p.table.stage import Manner, Stage
from durnius_p2p.words import say


@dataclass(frozen=True, slots=True)
class Network:
    interface: str | None = None
    port: int | None = None
    mdns: bool = True


@dataclass(frozen=True, slots=True)
class Guest:
    """Who is coming, and how."""

    name: str
    manner: Manner
    network: Network
    log_path: Path | None = None


@dataclass(frozen=True, slots=True)
class Setup:
    """A new table."""

    rules: Rules
    deals: int | None = None
    seats: int | None = None
    bots: int = 0
    level: Level = "normal"
    code: str | None = None


async def listen(network: Network, preferred: int = DEFAULT_PORT) -> trio.SocketListener:
    try:
        return await mesh.listen(network.interface, network.port, preferred)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            why = say(
                "Port {port} is taken: choose another with --port, or leave --port out.",
                port=network.port or 0,
            )
        elif error.errno == errno.EADDRNOTAVAIL:
            why = say(
                "{ip} is not an address of this computer: durnius-p2p doctor lists them.",
                ip=network.interface or "",
            )
        else:
            why = say("Cannot listen for players: {cause}. Try another --port.", cause=cause(error))
        raise Misuse(why) from None


def port_of(listener: trio.SocketListener) -> int:
    return int(listener.socket.getsockname()[1])


async def host(stage: Stage, guest: Guest, setup: Setup) -> list[Report]:
    listener = await listen(guest.network)
    stage.desk.emit(events.Hosting(setup.code, port_of(listener)))
    return await _open_table(stage, guest, setup, listener)


async def practise(stage: Stage, guest: Guest, setup: Setup) -> list[Report]:
    """The same table and the same protocol, with nobody else at it."""
    return await _open_table(stage, guest, setup, None)


async def _open_table(
    stage: Stage, guest: Guest, setup: Setup, listener: trio.SocketListener | None
) -> list[Report]:
    secret = secrets.token_bytes(32)
    me = Signer(secret).key
    places = (Place(me.hex()), *(Place(f"Bot {number + 1}", setup.level) for number in range(setup.bots)))
    plan = Plan(0, me, (me,), (), setup.code, setup.rules, setup.deals, places, None)
    port, network = port_of(listener) if listener else None, guest.network
    whereabouts = Whereabouts(guest.name, secret, port, network.interface, network.mdns, plan, Tally(), {})
    opening = Opening(setup.seats, starts_itself=setup.seats is not None or not guest.manner.asks)
    return await stay(stage, guest.manner, Arrival(whereabouts, opening, guest.log_path), listener)


async def resume(stage: Stage, guest: Guest, seat_path: Path) -> list[Report]:
    restore = partial(storage.restore, seat_path, guest.log_path)
    files = await stage.busy("Durnius", say("Checking the log…"), restore)
    was, listener = files.seat_file.saved.whereabouts, None
    if was.port is not None:
        network = Network(
            guest.network.interface or was.interface, guest.network.port, was.mdns and guest.network.mdns
        )
        try:
            listener = await listen(network, preferred=was.port)
        except BaseException:
            files.log.close()
            files.seat_file.close()
            raise
        was = replace(was, port=port_of(listener), interface=network.interface, mdns=network.mdns)
    # If the charter falls through, a host with nobody to press Start must propose again by itself.
    opening = Opening() if guest.manner.asks else Opening(files.chain.match.players, starts_itself=True)
    return await stay(stage, guest.manner, Arrival(was, opening, resumed=files), listener)


async def stay(
    stage: Stage,
    manner: Manner,
    arrival: Arrival,
    listener: trio.SocketListener | None,
    admitted: Call | None = None,
) -> list[Report]:
    """Run the table until this machine leaves it. Gives the verdict on each match that it played."""
    async with trio.open_nursery() as nursery:
        evening = Evening(stage, manner, nursery, arrival)
        controls, start, links = Controls(evening), arrival.whereabouts, None
        try:
            if listener:
                with saving(scratch := stage.home.make("seats")):
                    links = mesh.Mesh(evening.signer, listener, evening, scratch)
                nursery.start_soon(links.run, admitted)
                if start.mdns:
                    discovery = Discovery(start.interface)
                    evening.announced = discovery.found
                    nursery.start_soon(
                        discovery.run, evening.signer.key, port_of(listener), links.lacks_a_link
                    )
            while True:
                for word, rest in stage.commands():
                    controls.handle(word, rest)
                if evening.advance():
                    stage.wake()
                if links:
                    links.flush()
                controls.show()
                if evening.is_over and stage.now() >= controls.hold_until:
                    break
                await stage.wait()
            if links:
                await links.leave()
        finally:
            nursery.cancel_scope.cancel()
            evening.abandon()
    return list(controls.reports.values())
