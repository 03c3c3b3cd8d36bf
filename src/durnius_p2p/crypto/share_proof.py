"""These shares D = x·A are made with my key, so they take exactly my mask off these cards.

One Chaum-Pedersen proof covers a batch, weighted by hashes of it. The letters are those of "Share proof" in
docs/protocol.md.
"""

from collections.abc import Sequence

from durnius_p2p.crypto import hashing
from durnius_p2p.crypto.deck import Deck, encode_cards, public_key, secret_key
from durnius_p2p.crypto.group import G, Point, decode, encode, public_sum, secret_sum


def prove(context: bytes, deck: Deck, positions: Sequence[int], seed: bytes) -> tuple[list[Point], bytes]:
    """The shares for these positions, and their proof. For no positions, both are empty."""
    if not positions:
        return [], b""
    x = secret_key(seed)
    D = [secret_sum((x, deck[position].A)) for position in positions]
    s, _, A_star = _batch(context, public_key(seed), deck, positions, D)
    (w,) = hashing.nonces(seed, "shares", s, 1)
    c = _challenge(s, secret_sum((w, G)), secret_sum((w, A_star)))
    return D, encode(scalars=(c, w - c * x))


def verify(
    context: bytes, X: Point, deck: Deck, positions: Sequence[int], D: Sequence[Point], proof: bytes
) -> bool:
    if not positions:
        return not proof
    _, (c, z) = decode(proof, scalars=2)
    s, e, A_star = _batch(context, X, deck, positions, D)
    D_star = public_sum(*zip(e, D, strict=True))
    return c == _challenge(s, public_sum((z, G), (c, X)), public_sum((z, A_star), (c, D_star)))


def _batch(
    context: bytes, X: Point, deck: Deck, positions: Sequence[int], D: Sequence[Point]
) -> tuple[bytes, list[int], Point]:
    cards = [deck[position] for position in positions]
    s = hashing.digest("shares", context, encode([X]), positions, encode_cards(cards), encode(D))
    e = hashing.scalars("share weight", s, len(cards))
    return s, e, public_sum(*zip(e, (card.A for card in cards), strict=True))


def _challenge(s: bytes, T: Point, U: Point) -> int:
    return hashing.scalar("share challenge", s, encode([T, U]))
