"""The group secp256k1, and the only module that touches its library.

The library has no identity point and refuses a zero scalar, but a peer can send zeros or make a sum
cancel, so every function here is total. A point is held uncompressed, which saves a square root in each
call, and travels compressed.

`secret_sum` is for scalars that must not leak and `public_sum` for the rest: only the first is
constant-time in the library.
"""

from collections.abc import Callable, Iterable
from typing import NewType, TypeAlias

from btclib_secp256k1 import CData, ecdh, ffi, keys, lib
from btclib_secp256k1.context import ctx

Point = NewType("Point", bytes)
Term: TypeAlias = tuple[int, Point]

ORDER = 0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFEBAAEDCE6AF48A03BBFD25E8CD0364141
POINT_BYTES = 33
SCALAR_BYTES = 32

IDENTITY = Point(bytes(65))
G = Point(keys.pubkey_from_prvkey(1, compressed=False))
_ONE_POINT, _STORED, _LENGTH = map(ffi.typeof, ("secp256k1_pubkey *", "char[65]", "size_t *"))


class BadEncoding(ValueError):
    """The bytes are not the points and scalars that were expected."""


def add(points: Iterable[Point]) -> Point:
    return _total([_load(point) for point in points if point != IDENTITY])


def negate(point: Point) -> Point:
    return point if point == IDENTITY else Point(keys.pubkey_negate(point, compressed=False))


def secret_sum(*terms: Term, plus: Point = IDENTITY) -> Point:
    """plus + Σ k·P, by constant-time multiplications."""
    return _sum(terms, plus, _times_secret)


def public_sum(*terms: Term, plus: Point = IDENTITY) -> Point:
    """plus + Σ k·P, in a time that depends on the scalars."""
    return _sum(terms, plus, _times_public)


def _sum(terms: Iterable[Term], plus: Point, times: Callable[[bytes, Point], CData]) -> Point:
    parts, on_base = [] if plus == IDENTITY else [_load(plus)], 0
    for k, point in terms:
        if point is G:
            on_base += k
        elif (k := k % ORDER) and point != IDENTITY:
            parts.append(times(k.to_bytes(32), point))
    if on_base := on_base % ORDER:
        parts.append(_times_base(on_base.to_bytes(32)))
    return _total(parts)


# The library's own functions, without its Python wrappers, which would parse and serialise every product.
# Scalars are in range and points valid by now, so a refusal would be a fault in this module.


def _times_base(k: bytes) -> CData:
    """Constant-time, and the fastest of the three."""
    product = ffi.new(_ONE_POINT)
    _require(lib.secp256k1_ec_pubkey_create(ctx, product, k))
    return product


def _times_secret(k: bytes, point: Point) -> CData:
    return _load(ecdh.shared_point(point, k, compressed=False))


def _times_public(k: bytes, point: Point) -> CData:
    product = _load(point)
    _require(lib.secp256k1_ec_pubkey_tweak_mul(ctx, product, k))
    return product


def _load(data: bytes) -> CData:
    loaded = ffi.new(_ONE_POINT)
    if not lib.secp256k1_ec_pubkey_parse(ctx, loaded, data, len(data)):
        raise BadEncoding("not a point")
    return loaded


def _total(parts: list[CData]) -> Point:
    if len(parts) == 1:
        return _store(parts[0])
    total = ffi.new(_ONE_POINT)
    finite = parts and lib.secp256k1_ec_pubkey_combine(ctx, total, parts, len(parts))
    return _store(total) if finite else IDENTITY


def _store(loaded: CData) -> Point:
    data = ffi.new(_STORED)
    lib.secp256k1_ec_pubkey_serialize(ctx, data, ffi.new(_LENGTH, len(IDENTITY)), loaded, keys.UNCOMPRESSED)
    return Point(ffi.buffer(data)[:])


def _require(succeeded: int) -> None:
    if not succeeded:
        raise ArithmeticError("libsecp256k1 refused a scalar")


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
    loaded = (_load(data[at : at + POINT_BYTES]) for at in range(0, middle, POINT_BYTES))
    return [_store(point) for point in loaded], numbers
