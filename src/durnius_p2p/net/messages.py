"""Everything that travels between machines: the handshake, then presences and syncs.

Every list and string has a bound, and whatever is not exactly one of these is Malformed.
"""

from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta, Struct

from durnius_p2p import jsonlines
from durnius_p2p.crypto.hashing import VERSION
from durnius_p2p.crypto.signing import Signer, is_signed
from durnius_p2p.jsonlines import Malformed
from durnius_p2p.protocol.gossip import Sync
from durnius_p2p.protocol.terms import MAX_NAME_CHARACTERS, Bytes32, DealCount, Number, Signature, Terms
from durnius_p2p.rules.options import MAX_PLAYERS, Rules
from durnius_p2p.words import say

MAX_HANDSHAKE_BYTES = 8192
MAX_MESSAGE_BYTES = 524_288
MAX_MEMBERS = 12
MAX_ADDRESSES = 8
MAX_REMEMBERED = 32
"""Of removed players, finished matches, and rows of the evening's score."""

Name: TypeAlias = Annotated[str, Meta(min_length=1, max_length=MAX_NAME_CHARACTERS)]
Code: TypeAlias = Annotated[str, Meta(pattern=r"\A[0-9]{6}\Z")]
Who: TypeAlias = Annotated[str, Meta(min_length=1, max_length=64)]
"""A person's machine key in hex, or a bot's name."""
Level: TypeAlias = Literal["easy", "normal", "hard"]
Keys: TypeAlias = Annotated[tuple[Bytes32, ...], Meta(max_length=MAX_REMEMBERED)]
Pake: TypeAlias = Annotated[bytes, Meta(min_length=33, max_length=33)]
Why: TypeAlias = Literal["stranger", "code", "locked", "full", "removed", "not-host"]


class Place(Struct, frozen=True):
    who: Who
    level: Level | None = None
    """For a bot, which the host runs."""


class Plan(Struct, frozen=True):
    """The lobby as its host has arranged it. It binds nobody: players sign only terms that they have seen."""

    term: Number
    """Grows when the hosting passes on."""
    host: Bytes32
    members: Annotated[tuple[Bytes32, ...], Meta(max_length=MAX_MEMBERS)]
    """Everyone admitted, in the order in which they would take over as host."""
    removed: Keys
    code: Code | None
    rules: Rules
    deals: DealCount | None
    places: Annotated[tuple[Place, ...], Meta(max_length=MAX_PLAYERS)]
    proposal: Terms | None


class Tally(Struct, frozen=True):
    """The evening's score."""

    matches: Number = 0
    losses: Annotated[tuple[tuple[Who, Number], ...], Meta(max_length=MAX_REMEMBERED)] = ()


class Presence(Struct, frozen=True):
    """What a machine says of itself, once a second and whenever it changes."""

    name: Name
    addresses: Annotated[tuple[Annotated[str, Meta(max_length=15)], ...], Meta(max_length=MAX_ADDRESSES)]
    port: Annotated[int, Meta(ge=0, le=65535)]
    next_key: Bytes32
    """A seat key that has signed nothing yet."""
    table: Bytes32 | None
    """The match that it has accepted, and is not done with."""
    step: Number
    done: Keys
    """Matches of which it needs no more."""
    declined: Bytes32 | None
    left: bool
    tally: Tally
    plan: Plan | None
    """If it is the host."""


class SignedPresence(Struct, frozen=True, tag="presence"):
    """Passed on by everyone, so that one connected path is enough. The highest count is the newest."""

    machine: Bytes32
    count: Number
    presence: Annotated[bytes, Meta(max_length=16_384)]
    signature: Signature


def sign_presence(presence: Presence, count: int, signer: Signer) -> SignedPresence:
    data = jsonlines.encode(presence)
    return SignedPresence(signer.key, count, data, signer.sign("presence", count, data))


def open_presence(signed: SignedPresence) -> Presence:
    if not is_signed(signed.machine, signed.signature, "presence", signed.count, signed.presence):
        raise Malformed(say("its signature does not match"))
    return jsonlines.convert(_parse(signed.presence, MAX_MESSAGE_BYTES), Presence)


Message: TypeAlias = SignedPresence | Sync


class Listing(Struct, frozen=True):
    """What a host tells anyone who asks."""

    name: Name
    players: Number
    seats: Number | None
    playing: bool
    needs_code: bool


class Greeting(Struct, frozen=True, tag="greeting"):
    version: Number
    challenge: Bytes32
    listing: Listing | None


class Knock(Struct, frozen=True, tag="knock"):
    machine: Bytes32
    signature: Signature
    joining: bool
    pake: Pake | None


class Riddle(Struct, frozen=True, tag="riddle"):
    pake: Pake


class Answer(Struct, frozen=True, tag="answer"):
    confirmation: Bytes32


class Welcome(Struct, frozen=True, tag="welcome"):
    confirmation: Bytes32 | None
    plan: Plan | None


class Refusal(Struct, frozen=True, tag="refusal"):
    why: Why


Handshake: TypeAlias = Greeting | Knock | Riddle | Answer | Welcome | Refusal


class OtherVersion(Malformed):
    """Every version opens with an object whose `version` is a number, so that this can be told."""

    def __init__(self, version: int) -> None:
        if version > VERSION:
            super().__init__(say("That table runs a newer durnius-p2p: upgrade yours, then join again."))
        else:
            super().__init__(say("That table runs an older durnius-p2p: its host must upgrade."))
        self.version = version


def read_handshake(data: bytes) -> Handshake:
    value = _parse(data, MAX_HANDSHAKE_BYTES)
    version = value.get("version", VERSION)
    if type(version) is int and version != VERSION:
        raise OtherVersion(version)
    return _one_of(value, Greeting, Knock, Riddle, Answer, Welcome, Refusal)  # type: ignore[no-any-return]


def read_message(data: bytes) -> Message:
    return _one_of(_parse(data, MAX_MESSAGE_BYTES), SignedPresence, Sync)  # type: ignore[no-any-return]


def _parse(data: bytes, limit: int) -> dict[str, Any]:
    return jsonlines.parse(data.decode(errors="replace"), limit)


def _one_of(value: dict[str, Any], *kinds: type[Struct]) -> Any:
    kind = next((kind for kind in kinds if kind.__struct_config__.tag == value.get("type")), kinds[0])
    return jsonlines.convert(value, kind)
