"""The host's part: admitting players, arranging the plan, and proposing terms that everyone then signs."""

import secrets
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from itertools import count
from typing import Any, cast

from msgspec.structs import replace

from durnius_p2p.bots.levels import LEVELS
from durnius_p2p.crypto.hashing import VERSION
from durnius_p2p.crypto.signing import Signer
from durnius_p2p.net.messages import MAX_MEMBERS, MAX_REMEMBERED, Level, Listing, Place, Plan
from durnius_p2p.protocol.terms import Holder, Terms, table_of
from durnius_p2p.rules.options import CHOICES, MAX_PLAYERS, ImpossibleRules, Rules, check_players, partner_of
from durnius_p2p.table import seating
from durnius_p2p.problems import Misuse
from durnius_p2p.table.roster import Roster
from durnius_p2p.words import Phrase, say


def new_code() -> str:
    return f"{secrets.randbelow(10**6):06d}"


@dataclass(slots=True)
class Opening:
    """What the command line asked of the first match."""

    seats: int | None = None
    starts_itself: bool = False


class Hosting:
    """Every machine has one, since any may become the host. It acts only while `roster.hosting`."""

    def __init__(self, roster: Roster, opening: Opening) -> None:
        self.roster = roster
        self.opening = opening
        self.bots: dict[bytes, tuple[bytes, Level]] = {}
        """The secret and level behind each bot's key in our proposal."""

    @property
    def plan(self) -> Plan:
        return self.roster.plan

    def _edit(self, **changes: Any) -> None:
        """Any change withdraws the proposal."""
        self.roster.plan = replace(self.plan, **{"proposal": None, **changes})

    # The door.

    def listing(self) -> Listing:
        plan, name = self.plan, self.roster.name(self.roster.me)
        return Listing(
            name, len(plan.places), self.opening.seats, plan.proposal is not None, plan.code is not None
        )

    def is_full(self, lasting: bool) -> bool:
        """A table that outlives its match lets latecomers wait, unless its seats were counted out."""
        if self.opening.seats is not None and len(self.plan.places) >= self.opening.seats:
            return True
        return len(self.plan.members) >= MAX_MEMBERS or not (lasting or self._has_room())

    def _has_room(self) -> bool:
        return self.plan.proposal is None and len(self.plan.places) < (
            4 if self.plan.rules.teams else MAX_PLAYERS
        )

    def admit(self, machine: bytes) -> None:
        if machine not in self.plan.members:
            self.roster.plan = replace(self.plan, members=(*self.plan.members, machine))
            if self._has_room():
                self._seat(Place(machine.hex()))

    def _seat(self, place: Place) -> None:
        """After the other people, and before the bots that follow them."""
        places = list(self.plan.places)
        after = max((at + 1 for at, other in enumerate(places) if not other.level), default=0)
        places.insert(min(after, MAX_PLAYERS - 1), place)
        self._edit(places=tuple(places[:MAX_PLAYERS]))

    # Upkeep.

    def tidy(self) -> None:
        """Let go of those who have left, and of a proposal that can no longer be signed or is played out."""
        roster, plan = self.roster, self.plan
        if plan.proposal and self._is_spent(plan.proposal):
            self._edit()
        counting = self.opening.starts_itself and not self.plan.proposal
        for machine in plan.members:
            if machine != roster.me and (roster.has_left(machine) or (counting and roster.is_gone(machine))):
                self._drop(machine)
        if not self.plan.proposal and Place(roster.me.hex()) not in self.plan.places:
            self._seat(Place(roster.me.hex()))

    def _is_spent(self, terms: Terms) -> bool:
        table = table_of(terms)
        for holder in terms.seats:
            presence = self.roster.presence(holder.machine)
            if holder.bot or presence is None:
                continue
            if table in presence.done or presence.left:
                return True
            if presence.table != table and (
                presence.next_key != holder.key or self.roster.is_gone(holder.machine)
            ):
                return True
        return False

    def decliner(self) -> bytes | None:
        """Who has said no to the proposal."""
        terms = self.plan.proposal
        for holder in terms.seats if terms else ():
            presence = self.roster.presence(holder.machine)
            if terms and presence and presence.declined and presence.declined == table_of(terms):
                return holder.machine
        return None

    def _drop(self, machine: bytes) -> None:
        members = tuple(other for other in self.plan.members if other != machine)
        places = tuple(place for place in self.plan.places if place != Place(machine.hex()))
        self.roster.plan = replace(self.plan, members=members, places=places)

    # Starting.

    def obstacle(self) -> Phrase | None:
        """Why no match can be proposed now."""
        plan, roster = self.plan, self.roster
        if len(plan.places) < 2:
            return say("Waiting for players to join.")
        try:
            check_players(plan.rules, len(plan.places))
        except ImpossibleRules as error:
            return error.phrase
        for place in plan.places:
            machine = seating.machine_at(plan, place)
            presence = roster.presence(machine) if machine else None
            if not place.level and (
                not machine or not presence or presence.table or roster.unreachable(machine)
            ):
                return say("Waiting for {name}.", name=seating.names(roster)[place])
        return None

    def is_due(self) -> bool:
        """The table starts by itself: when its seats are full, or else with its first guest."""
        seats, plan = self.opening.seats, self.plan
        enough = len(plan.members) > 1 if seats is None else len(plan.places) == seats
        return self.opening.starts_itself and plan.proposal is None and enough and self.obstacle() is None

    def propose(self) -> None:
        if obstacle := self.obstacle():
            raise Misuse(obstacle)
        plan, names, holders = self.plan, seating.names(self.roster), []
        self.bots = {}
        for place in plan.places:
            machine = seating.machine_at(plan, place) or self.roster.me
            key = self.roster.heard[machine].presence.next_key
            if place.level:
                secret = secrets.token_bytes(32)
                key = Signer(secret).key
                self.bots[key] = secret, place.level
            holders.append(Holder(names[place], key, machine, bot=place.level is not None))
        date = f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}"
        self._edit(
            proposal=Terms(VERSION, secrets.token_bytes(32), date, plan.rules, plan.deals, tuple(holders))
        )

    def withdraw(self) -> None:
        self.opening.starts_itself = False
        self._edit()

    # The host's commands.

    def handle(self, word: str, rest: str) -> bool:
        """False if it is none of them. Raises Misuse or ImpossibleRules if it cannot be done."""
        everyone = [*self.plan.places, *seating.bench(self.plan)]
        place = everyone[int(rest) - 1] if rest.isdecimal() and 0 < int(rest) <= len(everyone) else None
        other = place if place != Place(self.roster.me.hex()) else None
        match word:
            case "withdraw":
                self.withdraw()
            case "preset":
                rules = Rules.preset(rest)
                self._edit(rules=Rules.preset(rest, teams=self.plan.rules.teams and not rules.transfer))
            case "rule":
                return self._set_rule(*rest.partition(" ")[::2])
            case "bot" if rest in LEVELS:
                self.add_bot(cast(Level, rest))
            case "new-code" if self.plan.code:
                self.roster.plan = replace(self.plan, code=new_code())
            case "up" if place in self.plan.places:
                self._swap(self.plan.places.index(place), self.plan.places.index(place) - 1)
            case "seat" if other and other not in self.plan.places:
                self._require_room()
                self._seat(other)
            case "bench" if other:
                self._edit(places=tuple(seated for seated in self.plan.places if seated != other))
            case "remove" if other:
                self._remove(other)
            case "partner" if len(self.plan.places) == 4 and (rest == "draw" or other in self.plan.places):
                self._pair(other)
            case _:
                return False
        return True

    def _set_rule(self, option: str, text: str) -> bool:
        for value in CHOICES.get(option, ()):
            if str(value).lower() == text:
                self._edit(rules=Rules.preset("lithuanian", **asdict(self.plan.rules) | {option: value}))
                return True
        return False

    def _require_room(self) -> None:
        if len(self.plan.places) >= MAX_PLAYERS:
            raise Misuse(say("All six seats are taken."))

    def add_bot(self, level: Level) -> None:
        self._require_room()
        taken = {place.who for place in self.plan.places}
        name = next(name for number in count(1) if (name := f"Bot {number}") not in taken)
        self._edit(places=(*self.plan.places, Place(name, level)))

    def _swap(self, one: int, other: int) -> None:
        places = list(self.plan.places)
        places[one], places[other] = places[other], places[one]
        self._edit(places=tuple(places))

    def _remove(self, place: Place) -> None:
        """A removed player knows the code, so the table gets a new one."""
        if machine := seating.machine_at(self.plan, place):
            self._drop(machine)
            self._edit(
                removed=(*self.plan.removed, machine)[-MAX_REMEMBERED:], code=self.plan.code and new_code()
            )
        self._edit(places=tuple(seated for seated in self.plan.places if seated != place))

    def _pair(self, partner: Place | None) -> None:
        if (me := Place(self.roster.me.hex())) not in self.plan.places:
            return  # We took over from the bench, and get a seat when the match has ended.
        self._set_rule("teams", "true")
        mine = self.plan.places.index(me)
        drawn = (mine + 1 + secrets.randbelow(3)) % 4
        self._swap(partner_of(mine), self.plan.places.index(partner) if partner else drawn)
