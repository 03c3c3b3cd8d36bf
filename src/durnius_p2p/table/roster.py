"""Who is at the table, as far as this machine can tell: the newest presence of each, and who is the host.

The host is only a meeting point. When it goes, the first member who is still here carries on from the same
plan, and the others follow the plan with the highest term.
"""

import time
from collections.abc import Collection
from dataclasses import dataclass

from msgspec.structs import replace

from durnius_p2p.crypto.signing import Signer
from durnius_p2p.net.addresses import Address, is_ip
from durnius_p2p.net.mesh import BEAT_SECONDS
from durnius_p2p.net.messages import Plan, Presence, SignedPresence, open_presence, sign_presence
from durnius_p2p.protocol.terms import MAX_NAME_CHARACTERS
from durnius_p2p.words import printable

UNREACHABLE_SECONDS = 4.0
LEAST_PATIENCE_SECONDS = UNREACHABLE_SECONDS + 1
"""Longer than any pause of an honest peer."""
GONE_SECONDS = 10.0
"""After this long unheard, a host is replaced."""
_MAX_HELD = 48


@dataclass(frozen=True, slots=True)
class Heard:
    signed: SignedPresence
    presence: Presence
    at: float


class Roster:
    def __init__(self, signer: Signer, plan: Plan, addresses: dict[bytes, tuple[Address, ...]]) -> None:
        self.me = signer.key
        self.plan = plan
        self.heard: dict[bytes, Heard] = {}
        self.addresses = addresses
        """Where each machine last said that it was, or was seen."""
        self.now = 0.0
        self._signer = signer
        self._sources: dict[bytes, str] = {}
        self._first_missed: dict[bytes, float] = {}
        self._count = time.time_ns() // 1_000_000  # So that it goes on rising across a restart.

    @property
    def hosting(self) -> bool:
        return self.plan.host == self.me

    def presence(self, machine: bytes) -> Presence | None:
        heard = self.heard.get(machine)
        return heard.presence if heard else None

    def name(self, machine: bytes) -> str:
        presence = self.presence(machine)
        return printable(presence.name, MAX_NAME_CHARACTERS) if presence else "..."

    def silence_seconds(self, machine: bytes) -> float:
        if machine == self.me:
            return 0
        heard = self.heard.get(machine)
        return self.now - (heard.at if heard else self._first_missed.setdefault(machine, self.now))

    def unreachable(self, machine: bytes) -> bool:
        return self.silence_seconds(machine) > UNREACHABLE_SECONDS

    def has_left(self, machine: bytes) -> bool:
        presence = self.presence(machine)
        return presence is not None and presence.left

    def is_gone(self, machine: bytes) -> bool:
        return self.has_left(machine) or self.silence_seconds(machine) > GONE_SECONDS

    def publish(self, presence: Presence) -> None:
        """Sign our presence anew if it has changed, or a beat has passed. The step alone can wait for a beat."""
        last = self.heard.get(self.me)
        if (
            last
            and self.now - last.at < BEAT_SECONDS
            and replace(last.presence, step=presence.step) == presence
        ):
            return
        self._count += 1
        self.heard[self.me] = Heard(sign_presence(presence, self._count, self._signer), presence, self.now)

    def hear(self, signed: SignedPresence, peers: Collection[bytes]) -> None:
        """Raises Malformed if it is forged."""
        machine, last = signed.machine, self.heard.get(signed.machine)
        if (machine != self.me and machine not in peers) or (last and signed.count <= last.signed.count):
            return
        presence = open_presence(signed)
        if machine == self.me:  # From before a restart, and the clock has gone back since.
            self._count = max(self._count, signed.count)
            return
        self.heard[machine] = Heard(signed, presence, self.now)
        hosts = [self._sources.get(machine, ""), *presence.addresses]
        self.addresses[machine] = tuple(
            Address(host, presence.port) for host in dict.fromkeys(hosts) if is_ip(host)
        )

    def forget_all_but(self, peers: Collection[bytes]) -> None:
        """Members may come and go without end. The last few stay known, so that their leaving is passed on."""
        for known in (self.heard, self.addresses, self._sources, self._first_missed):
            if len(known) > _MAX_HELD:
                for stale in known.keys() - {self.me, *peers}:
                    del known[stale]

    def seen_at(self, machine: bytes, host: str) -> None:
        self._sources[machine] = host

    def follow_host(self, may_take_over: bool) -> None:
        members = self.plan.members
        plans = [self.plan] if self.hosting else []
        for machine in members:
            presence = self.presence(machine) if machine != self.me and not self.is_gone(machine) else None
            plan = presence.plan if presence else None
            if plan and plan.host == machine and machine in plan.members and plan.term >= self.plan.term:
                plans.append(plan)
        if plans:
            self.plan = max(plans, key=lambda plan: (plan.term, -members.index(plan.host)))
        elif may_take_over and self.is_gone(self.plan.host):
            present = [machine for machine in members if not self.is_gone(machine)]
            if present[:1] == [self.me]:
                self._take_over(alone=len(present) == 1)

    def _take_over(self, alone: bool) -> None:
        plan = self.plan
        if alone and not self.has_left(plan.host):
            # It may be we who are cut off. Keeping the term and the order lets the real host win on our return.
            self.plan = replace(plan, host=self.me)
        else:
            members = (self.me, *(machine for machine in plan.members if machine != self.me))
            self.plan = replace(plan, term=min(plan.term + 1, 2**53 - 1), host=self.me, members=members)
