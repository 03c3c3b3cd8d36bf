"""The group secp256k1.

A peer can send zeros or make a sum cancel, so every function here is total. A point is held uncompressed,
which saves a square root in each call, and travels compressed.

`secret_sum` is for scalars that must not leak and `public_sum` for the rest: only the first is
constant-time in the libraries (see `backend`).
"""

from collections.abc import Iterable

from durnius_p2p.crypto.backend import library
from durnius_p2p.crypto.curve import (
    IDENTITY,
    ORDER,
    POINT_BYTES,
    PRIME,
    SCALAR_BYTES,
    BadEncoding,
    G,
    Point,
    Term,
)

__all__ = [
    "IDENTITY", "ORDER", "POINT_BYTES", "SCALAR_BYTES", "BadEncoding", "G", "Point",
    "add", "decode", "encode", "negate", "public_sum", "secret_sum",
]  # fmt: skip


def add(points: Iterable[Point]) -> Point:
    return library.add(points)


def negate(point: Point) -> Point:
    return Point(point[:33] + (-int.from_bytes(point[33:]) % PRIME).to_bytes(32))


def secret_sum(*terms: Term, plus: Point = IDENTITY) -> Point:
    """plus + Σ k·P, by constant-time multiplications."""
    return library.secret_sum(terms, plus)


def public_sum(*terms: Term, plus: Point = IDENTITY) -> Point:
    """plus + Σ k·P, in a time that depends on the scalars."""
    return library.public_sum(terms, plus)


def encode(points: Iterable[Point] = (), scalars: Iterable[int] = ()) -> bytes:
    """Points, then scalars. The identity, which is hashed but never sent, is 33 zero bytes."""
    return b"".join(
        [bytes(POINT_BYTES) if p == IDENTITY else (b"\3" if p[64] & 1 else b"\2") + p[1:33] for p in points]
        + [(k % ORDER).to_bytes(SCALAR_BYTES) for k in scalars]
    )


def decode(data: bytes, points: int = 0, scalars: int = 0) -> tuple[list[Point], list[int]]:
    """Exactly so many points, none the identity, then so many scalars below the order."""
    middle = points * POINT_BYTES
    if len(data) != middle + scalars * SCALAR_BYTES:
        raise BadEncoding("wrong length")
    numbers = [int.from_bytes(data[at : at + SCALAR_BYTES]) for at in range(middle, len(data), SCALAR_BYTES)]
    if any(number >= ORDER for number in numbers):
        raise BadEncoding("a scalar is out of range")
    return library.decompress(data[:middle]), numbers
