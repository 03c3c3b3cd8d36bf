"""A member of a real table on loopback who is no running program, and says whatever a test wants."""

import secrets
from contextlib import suppress

import trio
from msgspec.structs import replace

from durnius_p2p.crypto.signing import Signer
from durnius_p2p.net import admission, messages
from durnius_p2p.net.channel import LINK_ERRORS
from durnius_p2p.net.messages import Presence, SignedPresence, Tally
from durnius_p2p.protocol.chain import Chain
from durnius_p2p.protocol.gossip import Gossip, Sync
from durnius_p2p.protocol.replica import Replica
from durnius_p2p.protocol.seat import Seat
from tests.support.memory import MemoryLog
from tests.support.people import CODE, WAIT_SECONDS, until


class Member:
    """It links to the host alone, accepts any terms, and does its duties until its first shuffle."""

    def __init__(self):
        self.signer, self._secret = Signer(secrets.token_bytes(32)), secrets.token_bytes(32)
        self.presence = Presence(
            "Petras", (), 0, Signer(self._secret).key, None, 0, (), None, False, Tally(), None
        )
        self.heard = {}
        """The newest presence of each machine."""
        self.plans = []
        self.seat = self.replica = self._gossip = None
        self.cut_off = False
        self._outbox = []

    async def join(self, nursery, address):
        call = await admission.call([address], WAIT_SECONDS)
        self.host = call.key
        self.plans.append(await call.join(self.signer, CODE))
        nursery.start_soon(self._listen, call.channel)
        nursery.start_soon(self._talk, call.channel)
        await until(lambda: self.host in self.heard)
        return self

    @property
    def match(self):
        return self.replica.chain.match

    def say(self, **changes):
        self.presence = replace(self.presence, **changes)

    def send(self, *lines):
        self._outbox.append(Sync(self.match.table, self.match.step, self.match.head, (), False, lines))

    def usurp(self, **changes):
        """Claim to be the host."""
        plan = self.plans[-1]
        self.say(plan=replace(plan, term=plan.term + 1, host=self.signer.key, **changes))

    async def until_my_shuffle(self):
        await until(lambda: self.replica and self.match.kind == "shuffle" and self.replica.duties())

    async def _listen(self, channel):
        try:
            with suppress(*LINK_ERRORS):
                while True:
                    self._hear(messages.read_message(await channel.receive(messages.MAX_MESSAGE_BYTES)))
        finally:
            self.cut_off = True
            channel.close()

    def _hear(self, message):
        if isinstance(message, SignedPresence):
            self.heard[message.machine] = presence = messages.open_presence(message)
            if presence.plan:
                self.plans.append(presence.plan)
                terms = presence.plan.proposal
                if terms and self.presence.name in terms.names and not self.replica:
                    self._sit(terms)
        elif self._gossip:
            self._gossip.hear(message)

    def _sit(self, terms):
        self.seat = Seat(terms.names.index(self.presence.name), self._secret)
        self.replica = Replica(Chain(terms, MemoryLog()), [self.seat], lambda line: None)
        self._gossip = Gossip(self.replica)
        self.say(table=self.match.table)

    async def _talk(self, channel):
        with suppress(*LINK_ERRORS):
            for count in range(1, 10**9):
                while self.replica and self.match.kind != "shuffle" and self.replica.duties():
                    self.replica.sign(self.seat.number)
                syncs = list(iter(self._gossip.tell, None)) if self._gossip else []
                outbox, self._outbox = self._outbox, []
                await channel.send(*syncs, *outbox, messages.sign_presence(self.presence, count, self.signer))
                await trio.sleep(0.05)
