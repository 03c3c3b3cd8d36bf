"""The JSON between the program and its page.

Down goes the scene, field for field, with every phrase already translated, so the page needs no
catalogue and no knowledge of the game. Up come two messages, and nothing else is understood.
"""

from dataclasses import fields, is_dataclass
from functools import cache
from typing import Annotated

import msgspec

from durnius_p2p.screens.keyboard import shortcut
from durnius_p2p.screens.scene import Scene
from durnius_p2p.ui.language import translate
from durnius_p2p.ui.web.vocabulary import CARD_NAMES, WORDS
from durnius_p2p.words import Phrase

COMMAND_LETTERS = 500

# The letters of other layouts (Latin Extended and Cyrillic) that stand for a Latin key.
_LAYOUTS = {
    letter: shortcut(letter) for letter in map(chr, range(0x80, 0x500)) if shortcut(letter) != letter.lower()
}


class Choose(msgspec.Struct, tag="choose", forbid_unknown_fields=True):
    command: Annotated[str, msgspec.Meta(max_length=COMMAND_LETTERS, pattern=r"\A[^\x00-\x1f]+\Z")]


class Drawn(msgspec.Struct, tag="drawn", forbid_unknown_fields=True):
    """The page is ready for another scene."""


_MESSAGES: msgspec.json.Decoder[Choose | Drawn] = msgspec.json.Decoder(Choose | Drawn)


def read_message(text: str) -> Choose | Drawn | None:
    try:
        return _MESSAGES.decode(text)
    except (msgspec.DecodeError, RecursionError):
        return None


def write_scene(scene: Scene, *, last: bool) -> str:
    message = {
        "scene": _plain(scene, scene.language),
        "kind": type(scene.page).__name__.lower(),
        "last": last,
        "words": _words(scene.language),
        "layouts": _LAYOUTS,
    }
    return msgspec.json.encode(message).decode()


@cache
def _words(language: str) -> object:
    return {key: _plain(phrase, language) for key, phrase in (WORDS | CARD_NAMES).items()}


def _plain(value: object, language: str) -> object:
    if isinstance(value, Phrase | str):
        # A file name that is not valid Unicode holds surrogates, which JSON in UTF-8 cannot.
        return translate(value, language).encode(errors="replace").decode()
    if isinstance(value, tuple):
        return [_plain(item, language) for item in value]
    if is_dataclass(value):
        return {field.name: _plain(getattr(value, field.name), language) for field in fields(value)}
    return value
