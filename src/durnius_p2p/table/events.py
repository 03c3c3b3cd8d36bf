"""What happens at a table, in order, for front ends that print lines instead of drawing scenes."""

from dataclasses import dataclass
from typing import TypeAlias

from durnius_p2p.rules.moves import Move
from durnius_p2p.rules.view import View
from durnius_p2p.table.scene import Notice
from durnius_p2p.words import Phrase


@dataclass(frozen=True, slots=True)
class Hosting:
    code: str | None
    port: int


@dataclass(frozen=True, slots=True)
class Seated:
    seat: int
    players: tuple[str, ...]
    seal: str


@dataclass(frozen=True, slots=True)
class Dealt:
    deal: int
    view: View


@dataclass(frozen=True, slots=True)
class Turn:
    deal: int
    view: View


@dataclass(frozen=True, slots=True)
class Rejected:
    reason: Phrase


@dataclass(frozen=True, slots=True)
class Moved:
    seat: int
    move: Move


@dataclass(frozen=True, slots=True)
class DealEnded:
    deal: int
    durnius: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Verified:
    deal: int


@dataclass(frozen=True, slots=True)
class Ended:
    log: str
    verdict: str
    reason: Phrase | None


Event: TypeAlias = Hosting | Seated | Dealt | Turn | Rejected | Moved | DealEnded | Verified | Ended | Notice
