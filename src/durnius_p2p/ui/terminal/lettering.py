"""Text as cells. Whatever is measured or drawn has first been translated and spelled for this console."""

import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from durnius_p2p.ui.language import fit, translate
from durnius_p2p.words import Text, printable

_ARROWS = str.maketrans("←→↑↓", "<>^v")


@dataclass(frozen=True, slots=True)
class Lettering:
    language: str
    encoding: str

    def __call__(self, text: Text) -> str:
        return _spell(text, self.language, self.encoding)

    @property
    def unicode(self) -> bool:
        return self.encoding == "utf-8"

    def join(self, *parts: Text) -> str:
        """Those of the parts that are not empty, on one line."""
        return " · ".join(self(part) for part in parts if part)


@lru_cache(maxsize=2048)
def _spell(text: Text, language: str, encoding: str) -> str:
    plain = unicodedata.normalize("NFC", translate(text, language)).replace("\n", " ")
    # Terminals disagree on the width of marks and joiners, and one wrong cell would shift a whole row.
    letters = (c for c in printable(plain, len(plain)) if unicodedata.category(c) not in ("Mn", "Me", "Cf"))
    plain = "".join(letters)
    return fit(plain if encoding == "utf-8" else plain.translate(_ARROWS), encoding)


@lru_cache(maxsize=4096)
def cells(text: str) -> tuple[str, ...]:
    """One string a column. A wide letter is followed by an empty one."""
    return tuple(
        cell
        for letter in text
        for cell in ((letter, "") if unicodedata.east_asian_width(letter) in "WF" else (letter,))
    )


def width(text: str) -> int:
    return len(cells(text))


def clip(text: str, room: int) -> str:
    if width(text) <= room:
        return text
    return _head(text, room - 1).rstrip() + "…" if room > 0 else ""


def first_that_fits(room: int, *texts: str) -> str:
    """The fullest wording that there is room for, or else the last one cut short."""
    return next((text for text in texts if width(text) <= room), clip(texts[-1], room))


@lru_cache(maxsize=512)
def wrap(text: str, room: int) -> tuple[str, ...]:
    """At least one line. A word longer than a line, such as a path, is broken."""
    room = max(room, 2)
    lines = []
    while width(text) > room:
        line = _head(text, room + 1).rpartition(" ")[0].rstrip() or _head(text, room)
        lines.append(line)
        text = text[len(line) :].lstrip()
    return (*lines, text)


def wrap_within(text: str, room: int, rows: int) -> tuple[str, ...]:
    lines = wrap(text, room)
    if len(lines) <= rows:
        return lines
    return (*lines[: rows - 1], clip(" ".join(lines[rows - 1 :]), room))


def _head(text: str, room: int) -> str:
    columns = cells(text)
    splits_a_letter = room < len(columns) and not columns[room]
    return "".join(columns[: room - splits_a_letter])
