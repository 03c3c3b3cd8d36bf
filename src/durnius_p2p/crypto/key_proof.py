"""I know the x behind my X. Otherwise the last player could pick a key that cancels everyone else's.

A Schnorr proof. The letters are those of "Key proof" in docs/protocol.md.
"""

from durnius_p2p.crypto import hashing
from durnius_p2p.crypto.deck import public_key, secret_key
from durnius_p2p.crypto.group import G, Point, decode, encode, public_sum, secret_sum


def prove(context: bytes, seed: bytes) -> bytes:
    x, X = secret_key(seed), public_key(seed)
    (w,) = hashing.nonces(seed, "key", (context, encode([X])), 1)
    c = _challenge(context, X, secret_sum((w, G)))
    return encode(scalars=(c, w - c * x))


def verify(context: bytes, X: Point, proof: bytes) -> bool:
    _, (c, z) = decode(proof, scalars=2)
    return c == _challenge(context, X, public_sum((z, G), (c, X)))


def _challenge(context: bytes, X: Point, T: Point) -> int:
    return hashing.scalar("key", context, encode([X, T]))
