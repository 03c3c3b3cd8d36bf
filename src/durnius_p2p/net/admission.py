"""The handshake, from both ends: who is there, and may they come in?

The caller signs the listener's fresh challenge and key, so a knock cannot be replayed or passed on. A
newcomer also runs SPAKE2 on the table code, bound to both keys: a listener learns nothing of the code by
eavesdropping, and an impostor at either end gets one guess for each attempt.
"""

import hmac
import secrets
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol, TypeVar

import trio

from durnius_p2p.crypto.hashing import VERSION, digest
from durnius_p2p.crypto.signing import Signer, is_signed, is_sound
from durnius_p2p.jsonlines import Malformed
from durnius_p2p.net import messages
from durnius_p2p.net.addresses import Address
from durnius_p2p.net.channel import LINK_ERRORS, Channel
from durnius_p2p.net.messages import (
    Answer,
    Greeting,
    Knock,
    Listing,
    OtherVersion,
    Plan,
    Refusal,
    Riddle,
    Welcome,
    Why,
)
from durnius_p2p.words import say

HANDSHAKE_SECONDS = 10
MAX_GUESSES = 100
"""For one code, so a guesser's odds are 1 in 10,000 at most."""
MAX_GUESSES_PER_ADDRESS = 10
"""So that one machine cannot lock the others out."""

_H = TypeVar("_H", bound=messages.Handshake)


class Refused(Exception):
    def __init__(self, why: Why) -> None:
        super().__init__(why)
        self.why = why


class Doorkeeper(Protocol):
    """What the listening side asks its table."""

    def listing(self) -> Listing | None:
        """None unless this machine is the host."""

    def code(self) -> str | None: ...

    def objection(self, machine: bytes, joining: bool) -> Why | None: ...

    def admit(self, machine: bytes) -> Plan: ...

    def locked_out(self) -> None:
        """The code has been guessed at too often, and admits nobody any more."""


class Door:
    """The listening side."""

    def __init__(self, key: bytes, keeper: Doorkeeper) -> None:
        self._key = key
        self._keeper = keeper
        self._guessed_code: str | None = None
        self._guesses: Counter[str] = Counter()

    async def answer(self, channel: Channel, source: str) -> bytes | None:
        """The caller's key, if they are let in."""
        challenge = secrets.token_bytes(32)
        await channel.send(Greeting(VERSION, challenge, self._keeper.listing()))
        knock = await _expect(channel, Knock)
        try:
            if not (
                is_sound(knock.machine)
                and is_signed(knock.machine, knock.signature, "knock", challenge, self._key)
            ):
                raise Refused("stranger")
            self._check(knock)
            confirmation = await self._check_code(channel, knock, source) if knock.joining else None
            self._check(knock)  # The last seat may have gone meanwhile.
        except Refused as refused:
            await channel.send(Refusal(refused.why))
            return None
        await channel.send(
            Welcome(confirmation, self._keeper.admit(knock.machine) if knock.joining else None)
        )
        return knock.machine

    def _check(self, knock: Knock) -> None:
        if why := self._keeper.objection(knock.machine, knock.joining):
            raise Refused(why)

    async def _check_code(self, channel: Channel, knock: Knock, source: str) -> bytes | None:
        code = self._keeper.code()
        if code is None:
            return None
        if knock.pake is None:
            raise Refused("code")
        if code != self._guessed_code:
            self._guessed_code, self._guesses = code, Counter()
        guesses = self._guesses
        if guesses.total() >= MAX_GUESSES or guesses[source] >= MAX_GUESSES_PER_ADDRESS:
            raise Refused("locked")
        guesses[source] += 1  # Now, so that hanging up or guessing side by side gains nothing.
        if guesses.total() == MAX_GUESSES:
            self._keeper.locked_out()
        pake = _Pake("B", code, knock.machine, self._key)
        await channel.send(Riddle(pake.message))
        theirs, ours = pake.confirmations(knock.pake)
        answer = await _expect(channel, Answer)
        if not hmac.compare_digest(answer.confirmation, theirs) or code != self._keeper.code():
            raise Refused("code")
        guesses[source] -= 1
        return ours


class Call(NamedTuple):
    """The calling side of a connection that has been greeted."""

    channel: Channel
    address: Address
    key: bytes
    greeting: Greeting

    async def enter(self, signer: Signer) -> None:
        """As a machine that the listener knows. Raises Refused."""
        await self._knock(signer, joining=False, pake=None)
        await _expect(self.channel, Welcome)

    async def join(self, signer: Signer, code: str | None) -> Plan:
        """As a newcomer. With a code, the listener must show that it knows it too. Raises Refused."""
        pake = _Pake("A", code, signer.key, self.key) if code else None
        await self._knock(signer, joining=True, pake=pake.message if pake else None)
        theirs = b""
        if pake:
            ours, theirs = pake.confirmations((await _expect(self.channel, Riddle)).pake)
            await self.channel.send(Answer(ours))
        welcome = await _expect(self.channel, Welcome)
        if not hmac.compare_digest(welcome.confirmation or b"", theirs):
            raise Refused("code")
        if welcome.plan is None or welcome.plan.host != self.key:
            raise Refused("not-host")
        return welcome.plan

    async def _knock(self, signer: Signer, joining: bool, pake: bytes | None) -> None:
        signature = signer.sign("knock", self.greeting.challenge, self.key)
        await self.channel.send(Knock(signer.key, signature, joining, pake))


async def call(addresses: Sequence[Address], seconds: float, key: bytes | None = None) -> Call | None:
    """Try the addresses side by side, and keep the first that greets us (with that key, if one is given).

    Raises OtherVersion if only another version of the program answers.
    """
    winner: list[Call] = []
    others: list[OtherVersion] = []

    async def attempt(address: Address) -> None:
        channel = None
        try:
            channel = await Channel.dial(address)
            greeting = await _expect(channel, Greeting)
            listener = channel.listener_key()
            if not winner and key in (None, listener):
                winner.append(Call(channel, address, listener, greeting))
                channel = None
                nursery.cancel_scope.cancel()
        except OtherVersion as other:
            others.append(other)
        except (*LINK_ERRORS, Refused, UnicodeError):
            pass
        finally:
            if channel:
                channel.close()

    with trio.move_on_after(seconds):
        async with trio.open_nursery() as nursery:
            for address in dict.fromkeys(addresses):
                nursery.start_soon(attempt, address)
    if others and not winner:
        raise others[0]
    return winner[0] if winner else None


async def _expect(channel: Channel, kind: type[_H]) -> _H:
    message = messages.read_handshake(await channel.receive(messages.MAX_HANDSHAKE_BYTES))
    if isinstance(message, kind):
        return message
    if isinstance(message, Refusal):
        raise Refused(message.why)
    raise Malformed(say("its fields are not those of the format"))


class _Pake:
    """One side of SPAKE2. A is the newcomer and B the host."""

    def __init__(self, side: str, code: str, newcomer: bytes, host: bytes) -> None:
        import spake2  # It takes a while to set up its group, and only admission needs it.

        self._exchange: Any = getattr(spake2, f"SPAKE2_{side}")(code.encode(), idA=newcomer, idB=host)
        self.message: bytes = self._exchange.start()

    def confirmations(self, theirs: bytes) -> tuple[bytes, bytes]:
        """The newcomer's and the host's. Both sides get the same two only with the same code and keys."""
        try:
            key = self._exchange.finish(theirs)
        except Exception:  # The library refuses a bad point with several unrelated classes.
            raise Refused("code") from None
        return digest("newcomer confirms", key), digest("host confirms", key)
