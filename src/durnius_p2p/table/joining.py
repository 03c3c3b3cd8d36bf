"""Finding a table, giving its code, and being let in."""

import secrets
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial

import trio

from durnius_p2p.crypto.signing import Signer
from durnius_p2p.net import admission
from durnius_p2p.net.addresses import Address, read_address
from durnius_p2p.net.admission import Call, Refused
from durnius_p2p.net.channel import LINK_ERRORS
from durnius_p2p.net.finder import Finder, Found
from durnius_p2p.net.messages import Listing, OtherVersion, Plan, Tally, Why
from durnius_p2p.protocol.audit import Report
from durnius_p2p.table import keyboard, visit
from durnius_p2p.table.evening import Arrival
from durnius_p2p.problems import NoTable
from durnius_p2p.screens.scene import Action, Menu, Notice, Prompt
from durnius_p2p.table.seatfile import Whereabouts
from durnius_p2p.table.seating import tidy_name
from durnius_p2p.table.stage import BACK, LANGUAGE, QUIT, Stage
from durnius_p2p.words import Phrase, Text, say

SEARCH_SECONDS = 10.0
_SETTLE_SECONDS = 0.6
"""After the first table answers, how long a second has to show up before the first is taken for the only one."""
_CALL_SECONDS = 5.0

NOTHING_FOUND = say(
    "No table was found. Check that the host is on the same network, type the address from their screen "
    "(durnius-p2p join ADDRESS), or run durnius-p2p doctor."
)
NOT_A_CODE = say("A code has six digits.")
NOT_AN_ADDRESS = say("An address looks like 192.168.1.20 or 192.168.1.20:36361.")
_REFUSALS: dict[Why, Phrase] = {
    "code": say("That code is wrong: check the six digits on the host's screen, and try again."),
    "locked": say("Too many wrong codes were tried at that table: ask the host to make a new code."),
    "full": say("That table is full: ask the host to open a larger one, or wait for the next."),
    "removed": say("The host has taken you off the table."),
    "not-host": say("That computer is not hosting a table: use the address on the host's screen."),
    "stranger": say("That table did not let you in: ask the host, and try again."),
}


@dataclass(frozen=True, slots=True)
class Wanted:
    """Which table."""

    address: Address | None = None
    host_name: str | None = None
    code: str | None = None
    browse: bool = True
    """Let the player pick from a live list, however long it takes."""


def read_code(text: str) -> str | None:
    digits = keyboard.digits(text)
    return digits if digits and len(digits) == 6 else None


def describe(found: Found) -> Phrase:
    listing = found.listing
    players = f"{listing.players}/{listing.seats}" if listing.seats else str(listing.players)
    return say(
        "{name}'s table at {address}: players {players}, {state}",
        name=tidy_name(listing.name),
        address=str(found.address),
        players=players,
        state=say("playing") if listing.playing else say("in the lobby"),
    )


async def join(stage: Stage, guest: visit.Guest, wanted: Wanted) -> list[Report]:
    secret = secrets.token_bytes(32)
    async with await visit.listen(guest.network) as listener:
        address = wanted.address or await _find(stage, guest, wanted)
        call, plan = await _enter(stage, guest, address, Signer(secret), wanted.code)
        network, port = guest.network, visit.port_of(listener)
        mdns, addresses = network.mdns and wanted.address is None, {call.key.hex(): (address,)}
        whereabouts = Whereabouts(
            guest.name, secret, port, network.interface, mdns, plan, Tally(), dict(addresses)
        )
        return await visit.stay(
            stage, guest.manner, Arrival(whereabouts, log_path=guest.log_path), listener, call
        )


async def _find(stage: Stage, guest: visit.Guest, wanted: Wanted) -> Address:
    finder = Finder(guest.network.interface, stage.wake)
    async with trio.open_nursery() as nursery:
        nursery.start_soon(finder.run)
        try:
            return await _pick(stage, guest, wanted, finder)
        finally:
            nursery.cancel_scope.cancel()


async def _pick(stage: Stage, guest: visit.Guest, wanted: Wanted, finder: Finder) -> Address:
    began, first_seen = stage.now(), None
    while True:
        now, tables = stage.now(), _matching(finder, wanted.host_name)
        first_seen = (first_seen or now) if tables else None
        if first_seen and now - first_seen >= _SETTLE_SECONDS:
            if len(tables) == 1 and (wanted.code or wanted.host_name or not wanted.browse):
                return tables[0].address
            if not guest.manner.asks:
                names = tuple(f"{tidy_name(one.listing.name)} ({one.address})" for one in tables)
                raise NoTable(
                    say(
                        "Several tables are open: {names}. Choose one with --table or its address.",
                        names=names,
                    )
                )
        trouble = _trouble(finder, wanted) if not tables and now - began > SEARCH_SECONDS else None
        if trouble and not wanted.browse:
            raise NoTable(trouble)
        lines: tuple[Text, ...] = (
            (trouble,) if trouble else () if tables else (say("Looking for tables on this network…"),)
        )
        items = [Action(f"address {one.address}", describe(one), primary=one is tables[0]) for one in tables]
        items.append(Action("address", say("Type an address")))
        busy = wanted.browse or len(tables) < 2
        stage.show(Menu(say("Join a table"), lines, tuple(items), busy=busy), (BACK, LANGUAGE, QUIT))
        stage.heed_quit()
        if (wanted.browse or not busy) and (command := stage.poll()):
            return read_address(command[1]) or await _ask_address(stage)
        await stage.wait()


def _matching(finder: Finder, name: str | None) -> list[Found]:
    wanted = tidy_name(name).casefold() if name else None
    return [one for one in finder.tables.values() if wanted in (None, tidy_name(one.listing.name).casefold())]


def _trouble(finder: Finder, wanted: Wanted) -> Phrase:
    if finder.other_versions:
        return next(iter(finder.other_versions.values())).phrase
    if finder.tables and wanted.host_name:
        names = tuple(tidy_name(one.listing.name) for one in finder.tables.values())
        return say(
            "No table is hosted by {name}. Try --table with one of: {names}.",
            name=tidy_name(wanted.host_name),
            names=names,
        )
    return NOTHING_FOUND


async def _ask_address(stage: Stage) -> Address:
    menu = Menu(say("Join a table"), prompt=Prompt("address", say("The address on the host's screen")))
    while not (address := read_address((await stage.ask(menu, (BACK,)))[1])):
        stage.tell(Notice(NOT_AN_ADDRESS, "bad"))
    return address


async def _enter(
    stage: Stage, guest: visit.Guest, address: Address, signer: Signer, code: str | None
) -> tuple[Call, Plan]:
    """A typed code that is wrong is asked for again. Each try is a call of its own."""
    typed, calling = False, say("Calling {address}…", address=str(address))
    while True:
        outcome = await stage.busy(say("Join a table"), calling, partial(_knock, address, signer, code))
        if not isinstance(outcome, Listing):
            return outcome
        if typed:
            stage.tell(Notice(_REFUSALS["code"], "bad"))
        elif code:
            raise NoTable(_REFUSALS["code"])
        code, typed = await _ask_code(stage, guest, outcome), True


async def _knock(address: Address, signer: Signer, code: str | None) -> tuple[Call, Plan] | Listing:
    """The table's listing, if it wants a code and this is not the one."""
    call = await _call(address)
    with ExitStack() as unless_admitted:
        unless_admitted.callback(call.channel.close)
        if (listing := call.greeting.listing) is None:
            raise NoTable(_REFUSALS["not-host"])
        if code and not listing.needs_code:
            raise NoTable(
                say("That table has no code, so it may not be the one you mean. If it is, join without one.")
            )
        if listing.needs_code and not code:
            return listing
        try:
            with trio.fail_after(admission.HANDSHAKE_SECONDS):
                plan = await call.join(signer, code)
        except Refused as refused:
            if code and refused.why == "code":
                return listing
            raise NoTable(_REFUSALS[refused.why]) from None
        except LINK_ERRORS:
            raise NoTable(
                say("The connection to {address} broke: try again.", address=str(address))
            ) from None
        unless_admitted.pop_all()
    return call, plan


async def _call(address: Address) -> Call:
    """The host may be starting just now, so a refused connection is tried again for a while."""
    try:
        with trio.move_on_after(_CALL_SECONDS):
            while not (call := await admission.call([address], _CALL_SECONDS)):  # noqa: ASYNC110
                await trio.sleep(0.2)
            return call
    except OtherVersion as other:
        raise NoTable(other.phrase) from None
    raise NoTable(
        say(
            "No table answers at {address}. Check the address and the host's firewall, or run durnius-p2p doctor.",
            address=str(address),
        )
    )


async def _ask_code(stage: Stage, guest: visit.Guest, listing: Listing) -> str:
    if not guest.manner.asks:
        raise NoTable(say("That table has a code: give it with --code."))
    prompt = Prompt("code", say("The six-digit code on the host's screen"), digits=True)
    menu = Menu(say("{name}'s table", name=tidy_name(listing.name)), prompt=prompt)
    while not (code := read_code((await stage.ask(menu, (BACK,)))[1])):
        stage.tell(Notice(NOT_A_CODE, "bad"))
    return code
