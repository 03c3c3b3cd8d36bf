"""The data folder: remembered settings, the list of past matches, and where logs and seat files go."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Literal, TypeVar

import msgspec
import platformdirs

from durnius_p2p.rules.options import Rules
from durnius_p2p.table.files import saving, write_atomically
from durnius_p2p.table.problems import CannotSave

LANGUAGES = {"en": "English", "lt": "Lietuvių", "ru": "Русский"}

_T = TypeVar("_T")


class Settings(msgspec.Struct, frozen=True):
    version: int = 1
    name: str | None = None
    language: Literal["en", "lt", "ru"] | None = None
    ui: Literal["terminal", "web"] | None = None
    auto_pass: bool = True
    rules: Rules = msgspec.field(default_factory=Rules)


class PastMatch(msgspec.Struct, frozen=True):
    """A note of where a log is. It proves nothing: the log does."""

    date: str
    players: tuple[str, ...]
    score: tuple[int, ...]
    deals: int
    verdict: Literal["fair", "violation", "damaged", "unfinished"]
    log: str

    def __post_init__(self) -> None:
        if "\0" in self.log:
            raise ValueError("no file has such a name")


class Home:
    def __init__(self) -> None:
        folder = os.environ.get("DURNIUS_HOME") or platformdirs.user_data_dir("durnius-p2p", appauthor=False)
        self.folder = Path(os.path.expanduser(folder)).absolute()  # noqa: PTH111 (Path's can raise)
        self._settings_path = self.folder / "settings.json"
        self.settings = _read(self._settings_path, Settings) or Settings()

    def make(self, name: Literal["logs", "seats", "matches"]) -> Path:
        with saving(self.folder / name):
            (self.folder / name).mkdir(mode=0o700, parents=True, exist_ok=True)
        return self.folder / name

    def remember(self, **changes: object) -> None:
        """Settings are a convenience, so failing to save them stops nothing."""
        self.settings = msgspec.structs.replace(self.settings, **changes)
        with suppress(CannotSave, OSError, UnicodeError):
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            saved = _read(self._settings_path, Settings)
            if saved is None and self._settings_path.exists():
                self._settings_path.replace(self._settings_path.with_suffix(".unreadable"))
            settings = msgspec.structs.replace(saved or self.settings, **changes)
            write_atomically(
                self._settings_path, msgspec.json.format(msgspec.json.encode(settings)), durable=False
            )

    def note_match(self, name: str, match: PastMatch) -> None:
        with suppress(CannotSave):
            write_atomically(self.make("matches") / f"{name}.json", msgspec.json.encode(match), durable=False)

    def history(self) -> list[PastMatch]:
        """The latest first."""
        notes = (_read(path, PastMatch) for path in self.newest_first("matches"))
        return [note for note in notes if note]

    def newest_first(self, name: Literal["seats", "matches"]) -> list[Path]:
        dated = []
        with suppress(OSError):
            for path in (self.folder / name).glob("*.json"):
                with suppress(OSError):  # Another player on this computer may just have removed it.
                    dated.append((path.stat().st_mtime_ns, path))
        return [path for _, path in sorted(dated, reverse=True)]


def _read(path: Path, kind: type[_T]) -> _T | None:
    try:
        data = path.read_bytes()
        text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
        return msgspec.json.decode(text, type=kind)
    except (OSError, ValueError, RecursionError, msgspec.MsgspecError):
        return None
