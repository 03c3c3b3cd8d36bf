"""The card M is one of those dealt to me, and I do not say which.

Naming the position would tell when the card was drawn, which a real table does not. This is an OR of
Chaum-Pedersen proofs: all are made up, and then the true one absorbs what the challenge lacks. The letters
are those of "Hold proof" in docs/protocol.md.
"""

from collections.abc import Callable, Sequence

from durnius_p2p.crypto import hashing
from durnius_p2p.crypto.deck import Dealt, encode_cards, public_key, secret_key
from durnius_p2p.crypto.group import ORDER, G, Point, add, decode, encode, negate, public_sum, secret_sum


def prove(context: bytes, dealt: Sequence[Dealt], M: Point, j: int, seed: bytes) -> bytes:
    """`dealt[j]` is the card."""
    k, X = len(dealt), public_key(seed)
    nonces = hashing.nonces(seed, "hold", _statement(context, X, dealt, M), 2 * k)
    c, z = nonces[:k], nonces[k:]
    d = _challenge(context, X, dealt, M, c, z, secret_sum) - sum(c)
    c[j] += d
    z[j] -= d * secret_key(seed)
    return encode(scalars=(*c, *z))


def verify(context: bytes, X: Point, dealt: Sequence[Dealt], M: Point, proof: bytes) -> bool:
    k = len(dealt)
    _, numbers = decode(proof, scalars=2 * k)
    c, z = numbers[:k], numbers[k:]
    return sum(c) % ORDER == _challenge(context, X, dealt, M, c, z, public_sum)


def _statement(context: bytes, X: Point, dealt: Sequence[Dealt], M: Point) -> tuple[bytes, ...]:
    return context, encode([X, M]), encode_cards(dealt)


def _challenge(
    context: bytes,
    X: Point,
    dealt: Sequence[Dealt],
    M: Point,
    c: Sequence[int],
    z: Sequence[int],
    multiply: Callable[..., Point],
) -> int:
    minus_M, TU = negate(M), []
    for (A, R), c_i, z_i in zip(dealt, c, z, strict=True):
        TU += [multiply((z_i, G), (c_i, X)), multiply((z_i, A), (c_i, add((R, minus_M))))]
    return hashing.scalar("hold", *_statement(context, X, dealt, M), encode(TU))
