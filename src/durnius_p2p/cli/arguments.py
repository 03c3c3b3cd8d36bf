"""The commands and their flags. docs/commands.md is their contract."""

import argparse
import math
import re
from collections.abc import Callable, Sequence
from ipaddress import IPv4Address
from itertools import pairwise
from pathlib import Path
from typing import Any, NoReturn

from durnius_p2p.cli.printer import Printer, system_language
from durnius_p2p.rules.options import CHOICES, PRESETS
from durnius_p2p.storage.home import LANGUAGES, Home
from durnius_p2p.problems import Misuse
from durnius_p2p.words import Phrase, printable, say

_LEVELS = ("easy", "normal", "hard")
_COMMANDS = {
    "host": say("open a table on this network, and show its code"),
    "join": say("find a table and sit down"),
    "play": say("practise against bots, with no network"),
    "resume": say("take your seat again after a crash"),
    "tables": say("list the tables that are open now"),
    "audit": say("check a log, or several against each other"),
    "replay": say("go through a log or game records with all hands open"),
    "history": say("list past matches"),
    "doctor": say("find out why players cannot see each other"),
}
_RULE_FLAGS = {
    "teams": say("two against two"),
    "deck": say("how many cards"),
    "jokers": say("add two jokers"),
    "direction": say("the direction of play"),
    "first": say("who leads the first bout"),
    "refill": say("the order of drawing"),
    "throw_in": say("who may throw in"),
    "first_bout_five": say("at most five attacking cards until the first discard"),
    "transfer": say("the defender may pass the attack on"),
}
_MISTAKES = (
    (
        r"unrecognized arguments: (?P<word>.*)",
        lambda word: say("“{word}” is not understood here.", word=word),
    ),
    (r"argument (?P<flag>\S+): expected one argument", lambda flag: say("{flag} needs a value.", flag=flag)),
    (
        r"argument (?P<flag>\S+): invalid choice: (?P<word>.*) \(choose from (?P<choices>.*)\)",
        lambda flag, word, choices: say(
            "{flag} cannot be {word}: choose from {choices}.", flag=flag, word=word, choices=choices
        ),
    ),
    (
        r"argument (?P<flag>\S+): not allowed with argument (?P<other>\S+)",
        lambda flag, other: say("{flag} cannot be used with {other}.", flag=flag, other=other),
    ),
)
"""argparse's messages, which it does not translate."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        mistake: Phrase | str = printable(message, 300)
        for pattern, phrase in _MISTAKES:
            if found := re.fullmatch(pattern, str(mistake)):
                mistake = phrase(**found.groupdict())
                break
        raise Misuse(say("{mistake} See {command} --help.", mistake=mistake, command=self.prog))

    def print_help(self, file: object = None) -> None:
        Printer("en").tell(self.format_help().rstrip())


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import version

        Printer("en").tell(f"durnius-p2p {version('durnius-p2p')}")
        parser.exit()


def output_for(words: Sequence[str]) -> Printer:
    """The language is needed before the arguments are read, to say what is wrong with them."""
    pairs = set(pairwise(words)) | {tuple(word.split("=", 1)) for word in words}
    asked = next((language for language in LANGUAGES if ("--lang", language) in pairs), None)
    return Printer(asked or Home().settings.language or system_language(), ("--ui", "json") in pairs)


def parse(words: Sequence[str], out: Printer) -> argparse.Namespace:
    about = say("Durnius (Durak) for friends on one network. With no command, it shows a menu.")
    main = _Parser(prog="durnius-p2p", description=out.words(about), add_help=False, allow_abbrev=False)
    main.add_argument("--version", action=_Version, nargs=0, help=out.words(say("show the version")))
    chooser = main.add_subparsers(dest="command", metavar="COMMAND", title=out.words(say("commands")))
    parsers = {"": main}
    for name, purpose in _COMMANDS.items():
        summary = out.words(purpose)
        parsers[name] = chooser.add_parser(
            name, help=summary, description=summary, add_help=False, allow_abbrev=False
        )
    defaults: dict[str, Any] = {}

    def add(commands: str, name: str, purpose: Phrase, default: Any = None, **details: Any) -> None:
        """To each named command; `menu` is the program with none. A flag may stand before its command too."""
        for command in commands.split():
            parser = parsers["" if command == "menu" else command]
            quiet = argparse.SUPPRESS if name.startswith("-") else default
            action = parser.add_argument(*name.split(), help=out.words(purpose), default=quiet, **details)
            defaults[action.dest] = default

    _define(add)
    return argparse.Namespace(**defaults | vars(main.parse_args(words)))


def _define(add: Callable[..., None]) -> None:
    every, seated = "menu " + " ".join(_COMMANDS), "menu host join play resume"
    add(every, "-h --help", say("show this help"), action="help")
    add(
        "join",
        "address",
        say("the host's address; without it, tables are looked for"),
        nargs="?",
        metavar="HOST[:PORT]",
    )
    add(
        "resume",
        "log",
        say("its log (default: the latest unfinished match)"),
        nargs="?",
        type=_path,
        metavar="LOG",
    )
    add("audit", "logs", say("default: the latest"), [], nargs="*", type=_path, metavar="LOG")
    add("replay", "file", say("default: the latest"), nargs="?", type=_path, metavar="FILE")
    add("menu host join play", "--name", say("your name (default: the last one used)"))
    add(
        "host play",
        "--players",
        say("seats, bots included; play starts when they are full"),
        type=_whole("--players", 0, 99),
        metavar="N",
    )
    add(
        "host play",
        "--bots",
        say("seats that this computer's bots fill"),
        type=_whole("--bots", 0, 5),
        metavar="K",
    )
    add("host play", "--level", say("how well the bots play"), "normal", choices=_LEVELS)
    add(
        "host play",
        "--deals",
        say("end the match after this many deals"),
        type=_whole("--deals", 1, 1_000_000),
        metavar="N",
    )
    add("host play", "--rules", say("a preset, which the other rule flags then change"), choices=PRESETS)
    for option, purpose in _RULE_FLAGS.items():
        values = CHOICES[option]
        details = (
            {"action": argparse.BooleanOptionalAction}
            if values[0] is False
            else {"choices": [str(v) for v in values]}
        )
        add("host play", "--" + option.replace("_", "-"), purpose, **details)
    add("host join", "--code", say("the table's six-digit code"), metavar="DIGITS")
    add("host", "--open", say("let anyone in, with no code"), False, action="store_true")
    add("join", "--table", say("which host's table, when there are several"), metavar="NAME")
    add(
        "host join resume doctor",
        "--port",
        say("the port to listen on; 0 is any"),
        type=_whole("--port", 0, 65535),
        metavar="N",
    )
    add(
        "menu host join resume tables doctor",
        "--interface",
        say("listen and announce at this address only"),
        type=_ip,
        metavar="IP",
    )
    add(
        "host resume",
        "--no-mdns",
        say("do not announce the table: players type its address"),
        False,
        action="store_true",
    )
    add(
        "host join play",
        "--log",
        say("where to write the log; it never overwrites"),
        type=_path,
        metavar="PATH",
    )
    add(seated, "--ui", say("how to show the game"), choices=("terminal", "web", "text", "json"))
    add("audit replay", "--ui", say("how to show the game"), choices=("terminal", "web", "text"))
    add("host join play resume", "--autoplay", say("let a bot play your seat"), choices=_LEVELS)
    add(
        seated,
        "--pace",
        say("fast leaves out the pauses that help people follow"),
        "normal",
        choices=("normal", "fast"),
    )
    add(
        "host join resume",
        "--patience",
        say("how long to wait for a silent player (default: 120)"),
        120.0,
        type=_seconds,
        metavar="SECONDS",
    )
    add("replay", "--deal", say("start at this deal"), type=_whole("--deal", 1, 1_000_000), metavar="N")
    add("replay", "--move", say("start after this move"), type=_whole("--move", 0, 1_000_000), metavar="N")
    add("tables audit replay history", "--json", say("print JSON"), False, action="store_true")
    add(every, "--lang", say("the language (default: the system's)"), choices=LANGUAGES)


def _whole(flag: str, least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.isdecimal() and len(text) < 10 and least <= int(text) <= most):
            raise Misuse(
                say("{flag} takes a whole number from {least} to {most}.", flag=flag, least=least, most=most)
            )
        return int(text)

    return read


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not seconds >= 0:
        raise Misuse(say("--patience takes a number of seconds."))
    return seconds


def _ip(text: str) -> str | None:
    try:
        return None if IPv4Address(text).is_unspecified else text
    except ValueError:
        raise Misuse(
            say("--interface takes one of this computer's IPv4 addresses: durnius-p2p doctor lists them.")
        ) from None


def _path(text: str) -> Path:
    try:
        return Path(text).expanduser().absolute()
    except (OSError, RuntimeError):
        raise Misuse(say("“{text}” cannot be used as a file name.", text=printable(text))) from None
