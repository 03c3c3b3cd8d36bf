"""Sentences that are written where a fact is known and translated where it is shown.

A `Phrase` is English text with its values still apart, so the rules can say why a move is illegal
without knowing the player's language, and a screen can change language at any time. The texts given to
`say` and `say_count` are the gettext message ids: they must be literals.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from gettext import NullTranslations
from typing import TypeAlias

_ENGLISH = NullTranslations()
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class Phrase:
    text: str
    values: tuple[tuple[str, Value], ...] = ()
    plural: str | None = None
    count: int = 0

    def render(self, translations: NullTranslations) -> str:
        if self.plural is None:
            template = translations.gettext(self.text)
        else:
            template = translations.ngettext(self.text, self.plural, self.count)
        return template.format(n=self.count, **{key: _render(v, translations) for key, v in self.values})

    def __str__(self) -> str:
        return self.render(_ENGLISH)


Text: TypeAlias = Phrase | str
"""Something to show: a phrase is translated, a string (a name, a card) is shown as it is."""

Value: TypeAlias = Text | int | tuple[Text, ...]
"""What fills a gap in a phrase. A tuple reads "a, b and c"."""


def say(text: str, /, **values: Value) -> Phrase:
    return Phrase(text, tuple(values.items()))


def say_count(one: str, many: str, count: int, /, **values: Value) -> Phrase:
    """A phrase whose grammar follows a number, which fills `{n}`."""
    return Phrase(one, tuple(values.items()), many, count)


def _render(value: Value, translations: NullTranslations) -> str:
    if isinstance(value, tuple):
        parts = [_render(part, translations) for part in value]
        if len(parts) < 2:
            return "".join(parts)
        return say("{first} and {last}", first=", ".join(parts[:-1]), last=parts[-1]).render(translations)
    return value.render(translations) if isinstance(value, Phrase) else str(value)


class Problem(Exception):
    """A failure that can be explained to a player."""

    def __init__(self, phrase: Phrase) -> None:
        super().__init__(phrase)
        self.phrase = phrase


def printable(text: str, limit: int = 60) -> str:
    """Someone else's text, made safe to show: no escapes, line breaks or changes of direction."""
    shown = _CONTROLS.sub("?", text[:limit])
    return shown + "..." if len(text) > limit else shown
