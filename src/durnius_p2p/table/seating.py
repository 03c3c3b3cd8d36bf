"""Places at the table: whose they are, and names that tell people apart."""

import re
from collections.abc import Iterable
from itertools import count

from durnius_p2p.net.messages import Place, Plan
from durnius_p2p.protocol.terms import MAX_NAME_CHARACTERS, Holder, is_name
from durnius_p2p.table.roster import Roster
from durnius_p2p.words import printable

MAX_TYPED_NAME_CHARACTERS = MAX_NAME_CHARACTERS - len(" (2)")


def tidy_name(text: str) -> str:
    """A name as it may be shown and signed. It can come out empty."""
    return printable(" ".join(text.split())[:MAX_TYPED_NAME_CHARACTERS].strip())


def distinct(names: Iterable[str]) -> list[str]:
    """The second Ona becomes "Ona (2)"."""
    taken: dict[str, str] = {}
    for name in names:
        base = tidy_name(name) or "?"
        candidates = (base if number == 1 else f"{base} ({number})" for number in count(1))
        free = next(candidate for candidate in candidates if candidate.casefold() not in taken)
        taken[free.casefold()] = free[:MAX_NAME_CHARACTERS]
    return list(taken.values())


def machine_at(plan: Plan, place: Place) -> bytes | None:
    """None for a bot."""
    return next((machine for machine in plan.members if not place.level and machine.hex() == place.who), None)


def bench(plan: Plan) -> list[Place]:
    """The members who have no seat."""
    return [place for machine in plan.members if (place := Place(machine.hex())) not in plan.places]


def names(roster: Roster) -> dict[Place, str]:
    """Of everyone, seated or not. Whoever came first keeps the plain name, wherever they sit."""
    plan = roster.plan
    people = {Place(machine.hex()): roster.name(machine) for machine in plan.members}
    bots = {place: place.who for place in plan.places if place not in people}
    return dict(zip(people | bots, distinct((people | bots).values()), strict=True))


def is_who(text: str) -> bool:
    return is_name(text) or re.fullmatch("[0-9a-f]{64}", text) is not None


def who_is(holder: Holder) -> str:
    """The same over a whole evening, as `Place.who` is."""
    return holder.name if holder.bot else holder.machine.hex()
