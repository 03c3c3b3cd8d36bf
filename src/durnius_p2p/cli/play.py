"""The commands that take a seat: host, join, play, resume, and the menu. Flags are checked before anything starts."""

import getpass
import os
from argparse import Namespace
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import TypeAlias

from durnius_p2p.cli import screen
from durnius_p2p.cli.printer import Printer
from durnius_p2p.cli.status import Status, status_of
from durnius_p2p.net.addresses import read_address
from durnius_p2p.protocol.audit import Report
from durnius_p2p.rules.options import CHOICES, Rules, check_players, most_players
from durnius_p2p.table import joining, start, storage, visit
from durnius_p2p.storage.files import shown
from durnius_p2p.storage.home import Home
from durnius_p2p.table.hosting import new_code
from durnius_p2p.problems import CannotSave, Misuse
from durnius_p2p.table.seating import MAX_TYPED_NAME_CHARACTERS, tidy_name
from durnius_p2p.table.stage import Manner, Stage
from durnius_p2p.ui.language import can_show
from durnius_p2p.words import printable, say

_Activity: TypeAlias = Callable[[Stage], Awaitable[list[Report]]]


def run(options: Namespace, out: Printer) -> Status:
    home = Home()
    ui = screen.choose_ui(options.ui, home)
    unattended = ui == "json" or (ui == "text" and options.autoplay is not None)
    manner = Manner(
        not unattended, not unattended and options.pace == "normal", options.autoplay, options.patience
    )
    network = visit.Network(options.interface, options.port, not options.no_mdns)
    guest = visit.Guest(_name(options.name, home), manner, network, options.log)
    for path in filter(None, (home.folder, options.log)):
        if not can_show(str(path), "utf-8"):  # The seat file names the log in JSON.
            raise Misuse(say("“{text}” cannot be used as a file name.", text=shown(path)))
    activity = _activity(options, guest, home, ui)
    try:
        home.make("seats")
    except CannotSave as error:
        raise Misuse(
            say("{problem} Set DURNIUS_HOME to a folder that can be written.", problem=error.phrase)
        ) from None
    choices = {"name": options.name and guest.name, "language": not unattended and options.lang}
    choices["ui"] = options.ui in ("terminal", "web") and options.ui
    if chosen := {key: value for key, value in choices.items() if value}:
        home.remember(**chosen)
    if options.command in ("host", "join", "play") and manner.asks:
        activity = partial(_unless_resumed, activity, guest, screen.has_terminal() or ui == "web", out)
    reports = screen.perform(activity, ui, reads=options.autoplay is None, home=home, out=out)
    if not reports and options.command == "resume":
        return Status.UNFINISHED
    if reports is None and options.command == "join":
        return Status.NO_TABLE
    verdicts = [report.verdict for report in reports or ()]
    return Status.VIOLATION if "violation" in verdicts else status_of(verdicts[-1:])


def _activity(options: Namespace, guest: visit.Guest, home: Home, ui: str) -> _Activity:
    if options.command == "resume":
        return partial(visit.resume, guest=guest, seat_path=storage.find_seat(home, options.log))
    if options.command is None:
        if ui == "json":
            raise Misuse(say("--ui json needs a command: host, join, play or resume."))
        return partial(start.start_menu, guest=guest, ui=ui)
    if options.log:
        _check_log(options.log)
    code = joining.read_code(options.code or "")
    if options.code is not None and code is None:
        raise Misuse(joining.NOT_A_CODE)
    if options.command == "join":
        address = read_address(options.address) if options.address is not None else None
        if options.address is not None and address is None:
            raise Misuse(joining.NOT_AN_ADDRESS)
        wanted = joining.Wanted(address, options.table, code, browse=ui in ("terminal", "web"))
        return partial(joining.join, guest=guest, wanted=wanted)
    if code and options.open:
        raise Misuse(say("{flag} cannot be used with {other}.", flag="--open", other="--code"))
    setup = _setup(
        options, home, guest.manner, None if options.open or options.command == "play" else code or new_code()
    )
    return partial(visit.host if options.command == "host" else visit.practise, guest=guest, setup=setup)


def _setup(options: Namespace, home: Home, manner: Manner, code: str | None) -> visit.Setup:
    changes = {option: value for option in CHOICES if (value := getattr(options, option)) is not None}
    if "deck" in changes:
        changes["deck"] = int(changes["deck"])
    seats, bots = options.players, options.bots
    rules = Rules.preset(options.rules or "lithuanian", **changes)
    if options.command == "play":
        if seats is None:
            seats = bots + 1 if bots is not None else 4 if rules.teams else 2
        if bots not in (None, seats - 1):
            raise Misuse(
                say("In practice bots fill every seat but yours, so give --players or --bots alone.")
            )
        bots = seats - 1
    elif seats is None and manner.asks and not (changes or options.rules):
        rules = home.settings.rules  # The host sees them in the lobby. A script gets the defaults.
    if seats is not None:
        check_players(rules, seats)
    if bots and bots >= (seats or most_players(rules)):
        raise Misuse(say("--bots {bots} leaves no seat for you at this table: ask for fewer.", bots=bots))
    return visit.Setup(rules, options.deals, seats, bots or 0, options.level, code)


def _name(given: str | None, home: Home) -> str:
    if given is None:
        try:
            return tidy_name(home.settings.name or getpass.getuser()) or "Durnius"
        except (OSError, KeyError, ImportError):  # Each system fails in its own way.
            return "Durnius"
    if not 0 < len(given.strip()) <= MAX_TYPED_NAME_CHARACTERS:
        raise Misuse(
            say(
                "A name has 1 to {most} characters: “{name}” does not.",
                most=MAX_TYPED_NAME_CHARACTERS,
                name=printable(given),
            )
        )
    return tidy_name(given)


def _check_log(path: Path) -> None:
    if os.path.lexists(path):
        raise Misuse(
            say("{path} already exists, and a log never overwrites: choose another --log.", path=shown(path))
        )
    if not (os.path.isdir(path.parent) and os.access(path.parent, os.W_OK)):  # noqa: PTH112
        raise Misuse(
            say("{path} is no folder that can be written: choose another --log.", path=shown(path.parent))
        )


async def _unless_resumed(
    activity: _Activity, guest: visit.Guest, can_ask: bool, out: Printer, stage: Stage
) -> list[Report]:
    """After a crash, the interrupted match is offered first."""
    if can_ask and (seat_path := await start.offer_to_resume(stage)):
        return await visit.resume(stage, visit.Guest(guest.name, guest.manner, guest.network), seat_path)
    if not can_ask and storage.resumable(stage.home):
        out.warn(say("A match was interrupted: durnius-p2p resume takes your seat again."))
    return await activity(stage)
