"""The terms of a match: what every player reads and signs before a card is dealt."""

import re
from dataclasses import astuple
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from durnius_p2p.crypto.hashing import VERSION, Field, digest
from durnius_p2p.crypto.signing import is_sound
from durnius_p2p.jsonlines import Malformed
from durnius_p2p.rules.options import MAX_PLAYERS, ImpossibleRules, Rules, check_players
from durnius_p2p.words import printable, say

MAX_NAME_CHARACTERS = 32
MAX_DEALS = 1_000_000

Bytes32: TypeAlias = Annotated[bytes, Meta(min_length=32, max_length=32)]
Signature: TypeAlias = Annotated[bytes, Meta(min_length=64, max_length=64)]
Number: TypeAlias = Annotated[int, Meta(ge=0, lt=2**53)]
SeatNumber: TypeAlias = Annotated[int, Meta(ge=0, lt=MAX_PLAYERS)]
DealCount: TypeAlias = Annotated[int, Meta(ge=1, le=MAX_DEALS)]

_DATE = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", re.ASCII)


class Holder(Struct, frozen=True):
    """Who has a seat."""

    name: Annotated[str, Meta(max_length=MAX_NAME_CHARACTERS)]
    key: Bytes32
    """Signs this seat's lines, in this match only."""
    machine: Bytes32
    """The key of the program that runs the seat. A bot shares it with the player who knows its cards."""
    bot: bool


class Terms(Struct, frozen=True):
    """Every field is bounded, so that even a cheat's charter fits a message and a log line as evidence."""

    version: Number
    id: Bytes32
    date: Annotated[str, Meta(max_length=20)]
    rules: Rules
    deals: DealCount | None
    seats: Annotated[tuple[Holder, ...], Meta(max_length=MAX_PLAYERS)]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(holder.name for holder in self.seats)


def terms_fields(terms: Terms) -> list[Field]:
    seats = [(holder.name, holder.key, holder.machine, holder.bot) for holder in terms.seats]
    return [terms.version, terms.id, terms.date, astuple(terms.rules), terms.deals, seats]


def table_of(terms: Terms) -> bytes:
    """The hash that names a match, and is its first head."""
    return digest("table", *terms_fields(terms))


def is_name(name: str) -> bool:
    return bool(name) and printable(name, MAX_NAME_CHARACTERS) == name and len(name) <= MAX_NAME_CHARACTERS


def check_terms(terms: Terms) -> None:
    """Raises Malformed for terms that no honest player would sign."""
    try:
        check_players(terms.rules, len(terms.seats))
    except ImpossibleRules as error:
        raise Malformed(error.phrase) from None
    keys = {holder.key for holder in terms.seats if is_sound(holder.key)}
    names = {name for name in terms.names if is_name(name)}
    if len(keys) < len(terms.seats) or len(names) < len(terms.seats):
        raise Malformed(say("a player's name or key is repeated or not allowed"))
    if terms.version != VERSION or not _DATE.fullmatch(terms.date):
        raise Malformed(say("its fields are not those of the format"))
