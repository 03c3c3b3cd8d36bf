"""What is said over one link: everyone's presences, and the lines of the matches that both ends are in."""

from collections.abc import Callable, Collection

from durnius_p2p.net.messages import Message, Presence, SignedPresence
from durnius_p2p.protocol.gossip import Gossip
from durnius_p2p.table.roster import Roster
from durnius_p2p.table.sitting import Sitting


class Conversation:
    def __init__(
        self,
        machine: bytes,
        roster: Roster,
        sittings: Callable[[], Collection[Sitting]],
        peers: Callable[[], Collection[bytes]],
        on_news: Callable[[], None],
    ) -> None:
        self._machine, self._roster, self._sittings, self._peers = machine, roster, sittings, peers
        self._on_news = on_news
        self._counts: dict[bytes, int] = {}
        """The newest presence of each machine that the peer has."""
        self._gossip: dict[bytes, Gossip] = {}

    def _shared(self) -> dict[bytes, Gossip]:
        """Only a match's own machines get its entries."""
        self._gossip = {
            sitting.match.table: self._gossip.get(sitting.match.table) or Gossip(sitting.replica)
            for sitting in self._sittings()
            if self._machine in sitting.machines
        }
        return self._gossip

    def hear(self, message: Message) -> None:
        if isinstance(message, SignedPresence):
            self._roster.hear(message, self._peers())
            if message.machine in self._roster.heard:
                self._counts[message.machine] = max(message.count, self._counts.get(message.machine, 0))
        elif gossip := self._shared().get(message.table):
            gossip.hear(message)
        self._on_news()

    def tell(self) -> list[Message]:
        """Lines go before presences: a peer has the end of a match before it hears that we are done."""
        messages: list[Message] = [sync for gossip in self._shared().values() if (sync := gossip.tell())]
        for machine, heard in self._roster.heard.items():
            if heard.signed.count > self._counts.get(machine, 0) and self._may_see(heard.presence):
                self._counts[machine] = heard.signed.count
                messages.append(heard.signed)
        return messages

    def _may_see(self, presence: Presence) -> bool:
        """A plan holds the table code, which is changed so that those who were removed do not know it."""
        return presence.plan is None or self._machine not in presence.plan.removed

    def beat(self) -> None:
        self._counts = {machine: n for machine, n in self._counts.items() if machine in self._roster.heard}
        for gossip in self._shared().values():
            gossip.beat()
