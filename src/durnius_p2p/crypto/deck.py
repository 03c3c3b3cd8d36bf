"""Face-down cards: ElGamal under a key that all players share, so that only all together can open one.

A player's key, permutation and masks all follow from one seed. Revealing it after the deal lets everyone
redo that player's shuffle. See "Cards and keys" in docs/protocol.md.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple, TypeAlias

from durnius_p2p.crypto import hashing
from durnius_p2p.crypto.group import BadEncoding, G, Point, add, decode, encode, public_sum, secret_sum


class Masked(NamedTuple):
    """The card M under the joint key Y: (t·G, M + t·Y)."""

    A: Point
    B: Point


class Dealt(NamedTuple):
    """A card from which everyone but its holder has taken their mask: R = M + x·A."""

    A: Point
    R: Point


Deck: TypeAlias = tuple[Masked, ...]


def card_point(card: str) -> Point:
    return hashing.point("card", card)


@cache
def cards_by_point(cards: tuple[str, ...]) -> dict[Point, str]:
    return {card_point(card): card for card in cards}


def starting_deck(cards: Sequence[str], Y: Point) -> Deck:
    return tuple(Masked(G, add((card_point(card), Y))) for card in cards)


def secret_key(seed: bytes) -> int:
    return hashing.scalar("deal key", seed)


def public_key(seed: bytes) -> Point:
    return secret_sum((secret_key(seed), G))


def permutation(seed: bytes, size: int) -> list[int]:
    """Output position i takes input position π[i]. Sorting by a hash makes every order equally likely."""
    return sorted(range(size), key=hashing.scalars("permutation", seed, size).__getitem__)


def masks(seed: bytes, size: int) -> list[int]:
    return hashing.scalars("mask", seed, size)


def blanks(Y: Point, seed: bytes, size: int) -> Deck:
    """Each (ρ·G, ρ·Y): nearly all the work of a shuffle, and none of it needs the deck."""
    return tuple(Masked(secret_sum((rho, G)), secret_sum((rho, Y))) for rho in masks(seed, size))


def shuffle(deck: Deck, Y: Point, seed: bytes, prepared: Deck = ()) -> Deck:
    """`prepared` is this seed's `blanks`, if they were made ahead."""
    pairs = zip(permutation(seed, len(deck)), prepared or blanks(Y, seed, len(deck)), strict=True)
    return tuple(Masked(add((deck[j].A, blank.A)), add((deck[j].B, blank.B))) for j, blank in pairs)


def redo_shuffle(deck: Deck, Y: Point, revealed_seed: bytes) -> Deck:
    """The same with a seed that is no secret any more, which is faster."""
    pairs = zip(permutation(revealed_seed, len(deck)), masks(revealed_seed, len(deck)), strict=True)
    return tuple(
        Masked(public_sum((rho, G), plus=deck[j].A), public_sum((rho, Y), plus=deck[j].B)) for j, rho in pairs
    )


def unmask(card: Dealt, seed: bytes) -> Point:
    """The holder's own last step: M = R - x·A."""
    return secret_sum((-secret_key(seed), card.A), plus=card.R)


def encode_cards(cards: Iterable[Masked | Dealt]) -> bytes:
    return encode(point for card in cards for point in card)


def decode_deck(data: bytes, size: int) -> Deck:
    """Two cards with one A would share their masks, so that dealing one would open the other."""
    points, _ = decode(data, points=2 * size)
    if len(set(points[::2])) < size:
        raise BadEncoding("an A repeats")
    return tuple(map(Masked, points[::2], points[1::2]))
