"""A table over a whole evening: its people, and one match after another.

This is the machine's state, without a screen or a socket. The mesh calls in as to a `Node`, the player's
commands come through `controls`, and `advance` does whatever has become due.
"""

import secrets
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

import trio

from durnius_p2p.crypto.signing import Signer
from durnius_p2p.jsonlines import Malformed
from durnius_p2p.net.addresses import Address, own_addresses
from durnius_p2p.net.discovery import instance_name
from durnius_p2p.net.mesh import BEAT_SECONDS
from durnius_p2p.net.messages import MAX_REMEMBERED, Listing, Plan, Presence, Tally, Why
from durnius_p2p.protocol.audit import Report
from durnius_p2p.protocol.terms import Terms, check_terms, table_of
from durnius_p2p.table import storage
from durnius_p2p.table.conversation import Conversation
from durnius_p2p.table.hosting import Hosting, Opening
from durnius_p2p.problems import NoTable
from durnius_p2p.table.roster import LEAST_PATIENCE_SECONDS, Roster
from durnius_p2p.screens.scene import Notice
from durnius_p2p.table.seatfile import SavedSeat, Whereabouts
from durnius_p2p.table.seating import is_who, who_is
from durnius_p2p.table.sitting import Sitting
from durnius_p2p.table.stage import Manner, Stage
from durnius_p2p.words import Phrase, say

_FAREWELL_SECONDS = 3.0
"""How long a player who quits waits for the others to acknowledge the end."""


@dataclass(slots=True)
class Arrival:
    """How this machine comes to a table."""

    whereabouts: Whereabouts
    opening: Opening = field(default_factory=Opening)
    log_path: Path | None = None
    resumed: storage.Storage | None = None


class Evening:
    def __init__(self, stage: Stage, manner: Manner, nursery: trio.Nursery, arrival: Arrival) -> None:
        self.stage, self.manner, self._nursery = stage, manner, nursery
        self._start = start = arrival.whereabouts
        self._log_path = arrival.log_path
        self.signer = Signer(start.machine_secret)
        known = {bytes.fromhex(machine): addresses for machine, addresses in start.addresses.items()}
        self.roster = Roster(self.signer, start.plan, known)
        self.roster.now = stage.now()
        self.hosting = Hosting(self.roster, arrival.opening)
        self.tally = start.tally
        self.port, self.listed = start.port, start.mdns
        self.addresses: tuple[str, ...] = ()
        self.announced: dict[str, list[Address]] = {}
        self.sitting: Sitting | None = None
        """The match that we have accepted and are not done with."""
        self.finished: list[tuple[Sitting, Report]] = []
        """Matches that have just ended, for whoever tells the player."""
        self.leaving = False
        self.declined: bytes | None = None
        self._lingering: dict[Sitting, float] = {}
        """Ended matches that we still serve to peers, and until when at most."""
        self._done: tuple[bytes, ...] = ()
        self._sat_out = True
        self._has_played = self._turned_away = False
        self._addresses_due = 0.0
        self._draw_key()
        if arrival.resumed:
            self._sit(arrival.resumed)
        self._resumed_at_end = self.sitting is not None and self.sitting.is_done
        self._publish()

    @property
    def lasting(self) -> bool:
        """The table outlives its match."""
        return self.manner.asks and self.roster.plan.deals is None

    @property
    def is_over(self) -> bool:
        return self.leaving and not self._sittings()

    def _sittings(self) -> list[Sitting]:
        return [*self._lingering, *([self.sitting] if self.sitting else [])]

    def advance(self) -> bool:
        """True if more may be due at once."""
        self.roster.now = self.stage.now()
        self.roster.follow_host(may_take_over=self.lasting and not self.leaving)
        self.roster.forget_all_but(self.peers())
        if self.roster.hosting:
            self._host()
        busy = self._play(self.sitting) if self.sitting else self._wait_in_lobby()
        for sitting, until in list(self._lingering.items()):
            if report := sitting.revise():
                self.finished.append((sitting, report))
            if sitting.is_acknowledged() or self.roster.now > until:
                del self._lingering[sitting]
                sitting.release(ended=True)
        self._publish()
        return busy

    def _host(self) -> None:
        self.hosting.tidy()
        if self.manner.asks and (decliner := self.hosting.decliner()):
            self.hosting.withdraw()
            self.stage.tell(
                Notice(say("{name} would like something changed.", name=self.roster.name(decliner)))
            )
        if not (self.sitting or self.leaving) and self.hosting.is_due():
            self.hosting.propose()
            if len(self.roster.plan.members) == 1:
                self.accept()

    def _wait_in_lobby(self) -> bool:
        roster, plan = self.roster, self.roster.plan
        if self.leaving:
            return False
        if why := self._why_no_table():
            if not self._has_played:
                raise NoTable(why)
            self.stage.farewell.append(why)  # No host gets to replace the verdicts with another exit status.
            self.leave()
            return False
        if self._sat_out:  # Then others know the evening's score better.
            tallies = [heard.presence.tally for heard in roster.heard.values()]
            best = max([self.tally, *tallies], key=lambda tally: tally.matches)
            # Long, made-up rows would take our own presence past its limit, and so cut all our links.
            self.tally = Tally(best.matches, tuple(row for row in best.losses if is_who(row[0])))
        if plan.proposal and all(holder.machine != roster.me for holder in plan.proposal.seats):
            self._sat_out = True
        if not self.manner.asks:
            self.accept()
        return self.sitting is not None

    def _why_no_table(self) -> Phrase | None:
        roster, plan = self.roster, self.roster.plan
        if roster.me in plan.removed or roster.me not in plan.members or self._turned_away:
            return say("The host has taken you off the table.")
        if not (self.lasting or roster.hosting) and (
            roster.has_left(plan.host)
            or roster.silence_seconds(plan.host) > max(self.manner.patience_seconds, LEAST_PATIENCE_SECONDS)
        ):
            return say("The host has gone, and the table is closed. Ask for a new one, and join again.")
        return None

    def _play(self, sitting: Sitting) -> bool:
        if not sitting.begun and self.roster.plan.proposal != sitting.match.terms:
            sitting.replica.close("stopped")
        if sitting.begun:
            self.hosting.opening.starts_itself = False
        busy = sitting.advance()
        if sitting.is_done:
            self._finish(sitting)
        return busy

    def _finish(self, sitting: Sitting) -> None:
        hurry = self.leaving or self._resumed_at_end
        self.sitting, self._resumed_at_end = None, False
        self._lingering[sitting] = self.roster.now + max(
            _FAREWELL_SECONDS, 0 if hurry else self.manner.patience_seconds
        )
        self._done = (*self._done, sitting.match.table)[-MAX_REMEMBERED // 4 :]
        if report := sitting.finish():
            self.tally, self._sat_out, self._has_played = self._tally_with(sitting), False, True
            self.finished.append((sitting, report))
            self.leaving = self.leaving or sitting.last_deal or not self.lasting
            if not self.leaving:
                self.hosting.opening = Opening()

    def _tally_with(self, sitting: Sitting) -> Tally:
        losses = dict(self.tally.losses)
        for holder, lost in zip(sitting.match.terms.seats, sitting.match.score, strict=True):
            losses[who_is(holder)] = min(losses.pop(who_is(holder), 0) + lost, 2**52)
        return Tally(min(self.tally.matches + 1, 2**52), tuple(losses.items())[-MAX_REMEMBERED:])

    def leave(self) -> None:
        self.leaving = True
        if self.sitting:
            self.sitting.leave()
        until = self.stage.now() + _FAREWELL_SECONDS
        self._lingering = {sitting: min(until, limit) for sitting, limit in self._lingering.items()}

    def abandon(self) -> None:
        """After a failure: close the files, and keep what `resume` needs."""
        for sitting in self._sittings():
            sitting.release(ended=sitting is not self.sitting)

    # Accepting.

    def _draw_key(self) -> None:
        """A seat key signs one charter and no other, so no host can have the same terms signed twice."""
        self._next_secret = secrets.token_bytes(32)
        self._next_key = Signer(self._next_secret).key

    def offer(self) -> Terms | None:
        """The proposal, if it is ours to accept: sound, and asking of this machine only what it has offered."""
        terms = self.roster.plan.proposal
        if terms is None or self.sitting or self.leaving:
            return None
        ours = {(holder.key, holder.bot) for holder in terms.seats if holder.machine == self.roster.me}
        bots = self.hosting.bots if self.roster.hosting else {}
        if ours != {(self._next_key, False), *((key, True) for key in bots)}:
            return None
        try:
            check_terms(terms)
        except Malformed:
            return None
        return terms

    def accept(self) -> None:
        if terms := self.offer():
            secrets_by_key = {self._next_key: (self._next_secret, None), **self.hosting.bots}
            numbers = {holder.key: number for number, holder in enumerate(terms.seats)}
            seats = tuple(
                SavedSeat(numbers[key], *held) for key, held in secrets_by_key.items() if key in numbers
            )
            self._draw_key()
            self.hosting.bots = {}
            self._sit(storage.create(self.stage.home, terms, seats, self._whereabouts(), self._log_path))
            if self.roster.hosting and self.manner.asks:
                self.stage.home.remember(rules=terms.rules)

    def decline(self) -> None:
        if terms := self.offer():
            self.declined = table_of(terms)

    def _sit(self, files: storage.Storage) -> None:
        self.sitting = Sitting(self.stage, self.manner, self._nursery, self.roster, files, self._whereabouts)

    def _whereabouts(self) -> Whereabouts:
        start, roster = self._start, self.roster
        addresses = {machine.hex(): roster.addresses.get(machine, ()) for machine in self.peers()}
        return Whereabouts(
            start.name,
            start.machine_secret,
            self.port,
            start.interface,
            start.mdns,
            roster.plan,
            self.tally,
            addresses,
        )

    def _publish(self) -> None:
        if self.port is not None and self.roster.now >= self._addresses_due:
            self.addresses, self._addresses_due = (
                own_addresses(self._start.interface),
                self.roster.now + BEAT_SECONDS,
            )
        match = self.sitting.match if self.sitting else None
        self.roster.publish(
            Presence(
                name=self._start.name,
                addresses=self.addresses,
                port=self.port or 0,
                next_key=self._next_key,
                table=match.table if match else None,
                step=match.step if match else 0,
                done=self._done,
                declined=self.declined,
                left=self.leaving and not match,
                tally=self.tally,
                plan=self.roster.plan if self.roster.hosting else None,
            )
        )

    # For the mesh.

    def peers(self) -> Collection[bytes]:
        return set(self.roster.plan.members).union(*(s.machines for s in self._sittings())) - {self.roster.me}

    def addresses_of(self, machine: bytes) -> list[Address]:
        return [*self.roster.addresses.get(machine, ()), *self.announced.get(instance_name(machine), ())]

    def converse(self, machine: bytes, host: str) -> Conversation:
        self.roster.seen_at(machine, host)
        return Conversation(machine, self.roster, self._sittings, self.peers, self.stage.wake)

    def refused(self, machine: bytes, why: Why) -> None:
        if machine == self.roster.plan.host and not self.sitting and why in ("removed", "stranger"):
            self._turned_away = True

    def listing(self) -> Listing | None:
        return self.hosting.listing() if self.roster.hosting and not self.leaving else None

    def code(self) -> str | None:
        return self.roster.plan.code

    def objection(self, machine: bytes, joining: bool) -> Why | None:
        if machine in self.peers() and not joining:
            return None
        if machine in self.roster.plan.removed:
            return "removed"
        if not joining:
            return "stranger"
        if not self.listing():
            return "not-host"
        return "full" if self.hosting.is_full(self.lasting) else None

    def admit(self, machine: bytes) -> Plan:
        self.hosting.admit(machine)
        self._publish()
        self.stage.wake()
        return self.roster.plan

    def locked_out(self) -> None:
        self.stage.tell(
            Notice(say("Too many wrong codes were tried. Make a new code to let anyone in."), "bad")
        )
