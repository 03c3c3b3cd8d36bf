"""The group secp256k1, and the only module that touches its library.

The library has no identity point and refuses a zero scalar, but a peer can send zeros or make a sum
cancel, so every function here is total. A point is held uncompressed, which saves a square root in each
call, and travels compressed.

`secret_sum` is for scalars that must not leak and `public_sum` for the rest: only the first is
constant-time in the library.
"""

from collections.abc import Iterable
from typing import NewType, TypeAlias

from btclib_secp256k1 import ecdh, keys

Point = NewType("Point", bytes)
Term: TypeAlias = tuple[int, Point]

ORDER = 0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFEBAAEDCE6AF48A03BBFD25E8CD0364141
POINT_BYTES = 33
SCALAR_BYTES = 32

IDENTITY = Point(bytes(65))
G = Point(keys.pubkey_from_prvkey(1, compressed=False))


class BadEncoding(ValueError):
    """The bytes are not the points and scalars that were expected."""


def add(points: Iterable[Point]) -> Point:
    finite = [point for point in points if point != IDENTITY]
    if len(finite) < 2:
        return finite[0] if finite else IDENTITY
    return Point(keys.pubkey_sum(finite, compressed=False) or IDENTITY)


def negate(point: Point) -> Point:
    return point if point == IDENTITY else Point(keys.pubkey_negate(point, compressed=False))


def secret_sum(*terms: Term) -> Point:
    """Σ k·P, by constant-time multiplications."""
    return add(
        Point(keys.pubkey_from_prvkey(k, False) if point is G else ecdh.shared_point(point, k, False))
        for k, point in _proper(terms)
    )


def public_sum(*terms: Term) -> Point:
    """Σ k·P, in a time that depends on the scalars."""
    scalars, points, on_base = [], [], 0
    for k, point in _proper(terms):
        if point is G:
            on_base += k
        else:
            scalars.append(k)
            points.append(point)
    total = Point(keys.pubkey_tweak_mul_sum(points, scalars, False) or IDENTITY) if points else IDENTITY
    return add((total, secret_sum((on_base, G)))) if on_base else total


def _proper(terms: Iterable[Term]) -> list[Term]:
    return [(reduced, point) for k, point in terms if (reduced := k % ORDER) and point != IDENTITY]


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
    try:
        return [
            Point(keys.reserialize(data[at : at + POINT_BYTES], False))
            for at in range(0, middle, POINT_BYTES)
        ], numbers
    except ValueError:
        raise BadEncoding("not a point") from None
