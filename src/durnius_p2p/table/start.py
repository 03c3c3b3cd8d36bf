"""The start menu, for a player who gave no command: host, join, practise, resume, history."""

from dataclasses import replace
from pathlib import Path

from durnius_p2p.protocol.audit import Report
from durnius_p2p.table import joining, replay, storage, visit
from durnius_p2p.table.hosting import new_code
from durnius_p2p.problems import Misuse, NoTable, Unreadable, first_problem
from durnius_p2p.table.report import describe_match, local_date
from durnius_p2p.screens.scene import Action, Dialog, Menu, Prompt
from durnius_p2p.table.seatfile import Saved
from durnius_p2p.table.seating import tidy_name
from durnius_p2p.table.stage import BACK, CLOSE, LANGUAGE, QUIT, Back, Stage
from durnius_p2p.words import Phrase, say

_MAX_LISTED_MATCHES = 50
_GIVE_UP = Action("give-up", say("Give that match up"), "u")


def _describe_seat(saved: Saved) -> Phrase:
    return say(
        "Resume the match of {date} ({names})", date=local_date(saved.terms.date), names=saved.terms.names
    )


async def offer_to_resume(stage: Stage) -> Path | None:
    """After a crash: the seat that the player wants back, if any."""
    seats = storage.resumable(stage.home)
    if not seats:
        return None
    items = (
        Action("resume", _describe_seat(seats[0][1]), "r", primary=True),
        Action("skip", say("Not now"), "n"),
        _GIVE_UP,
    )
    word, _ = await stage.ask(Menu(say("A match was interrupted"), items=items), (LANGUAGE, QUIT))
    if word == "give-up":
        await storage.give_up(seats[0][0])
    return seats[0][0] if word == "resume" else None


async def start_menu(stage: Stage, guest: visit.Guest, ui: str) -> list[Report]:
    """Runs until the player has been at a table and left it. Raises Quit."""
    while True:
        seats = storage.resumable(stage.home)
        other_ui = Action("ui terminal", say("Play in the terminal"), "w")
        if ui != "web":
            other_ui = Action("ui web", say("Play in the browser"), "w")
        items = (
            *(Action("resume", _describe_seat(saved), "r", primary=True) for _, saved in seats[:1]),
            *([_GIVE_UP] if seats else []),
            Action("host", say("Host a table"), "h", primary=not seats),
            Action("join", say("Join a table"), "j"),
            Action("practise", say("Practise against bots"), "p"),
            Action("history", say("Past matches"), "m"),
            Action("name", say("Change my name ({name})", name=guest.name), "n"),
            other_ui,
        )
        menu = Menu(
            "Durnius", (say("Durak for friends on one network. No server, and nobody to trust."),), items
        )
        try:
            word, rest = await stage.ask(menu, (LANGUAGE, QUIT))
            rules = stage.home.settings.rules
            match word:
                case "resume" if seats:
                    return await visit.resume(stage, guest, seats[0][0])
                case "give-up" if seats:
                    await storage.give_up(seats[0][0])
                case "host":
                    return await visit.host(stage, guest, visit.Setup(rules, code=new_code()))
                case "join":
                    return await joining.join(stage, guest, joining.Wanted())
                case "practise":
                    return await visit.practise(
                        stage, guest, visit.Setup(rules, bots=3 if rules.teams else 1)
                    )
                case "history":
                    await _history(stage)
                case "name":
                    guest = replace(guest, name=await _ask_name(stage, guest.name))
                case "ui" if rest in ("web", "terminal"):
                    ui = rest
                    stage.home.remember(ui=ui)
                    stage.switch_ui(ui)
                case _:
                    stage.puzzled(word)
        except* Back:
            pass
        except* (NoTable, Misuse, Unreadable) as group:
            stage.dialog = Dialog(
                say("That did not work"), (first_problem(group).phrase,), (CLOSE,), alarm=True
            )


async def _ask_name(stage: Stage, old: str) -> str:
    _, typed = await stage.ask(Menu(say("Your name"), prompt=Prompt("name", say("Your name"), old)), (BACK,))
    name = tidy_name(typed) or old
    stage.home.remember(name=name)
    return name


async def _history(stage: Stage) -> None:
    matches = stage.home.history()[:_MAX_LISTED_MATCHES]
    items = tuple(Action(f"replay {number}", describe_match(past)) for number, past in enumerate(matches, 1))
    hint = (
        say("Choose a match to check it and replay it.") if matches else say("No match has been played yet.")
    )
    while True:
        word, rest = await stage.ask(Menu(say("Past matches"), (hint,), items), (BACK, QUIT))
        chosen = [past for item, past in zip(items, matches, strict=True) if item.command == f"{word} {rest}"]
        if not chosen:
            stage.puzzled(word)
            continue
        try:
            await replay.browse(stage, await replay.open_viewer(stage, Path(chosen[0].log)), from_menu=True)
        except Back:
            continue
