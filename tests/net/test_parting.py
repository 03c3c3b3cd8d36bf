"""A link that is given up on purpose first carries what was left to say."""

import secrets
from contextlib import asynccontextmanager

import trio

from durnius_p2p.crypto.signing import Signer
from durnius_p2p.net import mesh
from durnius_p2p.net.addresses import Address
from durnius_p2p.net.messages import Presence, Tally, sign_presence
from tests.support.people import WAIT_SECONDS, until


class End:
    """One end of a link: a mesh's node and its conversation, with no table behind them."""

    def __init__(self, listener, scratch):
        self.signer = Signer(secrets.token_bytes(32))
        self.address = Address(*listener.socket.getsockname())
        self.mesh = mesh.Mesh(self.signer, listener, self, scratch)
        self.known, self.dialled = set(), []
        self.outbox, self.heard = [], []
        self.linked = trio.Event()

    def presence(self, *, left):
        presence = Presence("Ona", (), 1, bytes(32), None, 0, (), None, left, Tally(), None)
        return sign_presence(presence, 1, self.signer)

    def peers(self):
        return self.known

    def addresses_of(self, machine):
        return self.dialled

    def listing(self):
        return None

    def objection(self, machine, joining):
        return None if machine in self.known else "stranger"

    def refused(self, machine, why):
        pass

    def converse(self, machine, host):
        self.linked.set()
        return self

    def hear(self, message):
        self.heard.append(message)

    def tell(self):
        outgoing, self.outbox = self.outbox, []
        return outgoing

    def beat(self):
        self.outbox.append(self.presence(left=False))


@asynccontextmanager
async def linked(scratch):
    ona, jonas = [End(await mesh.listen("127.0.0.1", 0), scratch) for _ in range(2)]
    ona.known, jonas.known, jonas.dialled = {jonas.signer.key}, {ona.signer.key}, [ona.address]
    with trio.fail_after(WAIT_SECONDS):
        async with trio.open_nursery() as nursery:
            for end in (ona, jonas):
                nursery.start_soon(end.mesh.run)
            for end in (ona, jonas):
                await end.linked.wait()
            yield ona, jonas
            nursery.cancel_scope.cancel()


async def test_a_machine_that_is_a_peer_no_longer_still_hears_the_last_word(tmp_path):
    """The beat may find it gone from the table before anything else has had the chance to send."""
    async with linked(tmp_path) as (ona, jonas):
        await trio.sleep(0.05)
        farewell = ona.presence(left=True)
        ona.outbox.append(farewell)
        ona.known = set()
        await until(jonas.mesh.lacks_a_link)
    assert farewell in jonas.heard


async def test_a_machine_that_leaves_is_heard_to_the_end(tmp_path):
    async with linked(tmp_path) as (ona, jonas):
        farewell = ona.presence(left=True)
        ona.outbox.append(farewell)
        await ona.mesh.leave()
        assert farewell in jonas.heard
