"""Every hash of the protocol: SHA-512 over a label and length-prefixed fields.

No two uses share a label, and no two lists of fields of one shape share an encoding, so a hash made for
one purpose is worthless for another.
"""

import hashlib
from collections.abc import Sequence
from functools import cache
from itertools import count
from typing import TypeAlias

from durnius_p2p.crypto.group import ORDER, BadEncoding, Point, decode

_LABEL_PREFIX = "durnius-p2p/1/"
"""The same in every version of the protocol: a match's version is in its terms, and so in every head."""

Field: TypeAlias = "bytes | str | int | Sequence[Field] | None"


def pack(*fields: Field) -> bytes:
    """Each field as a 4-byte length and its content. A list's content is its packed items."""
    packed = bytearray()
    for field in fields:
        if isinstance(field, bytes):
            content = field
        elif isinstance(field, str):
            content = field.encode()
        elif isinstance(field, int):
            content = field.to_bytes(8)
        else:
            content = pack(*field) if field else b""
        packed += len(content).to_bytes(4)
        packed += content
    return bytes(packed)


def labelled(label: str, *fields: Field) -> bytes:
    return pack(_LABEL_PREFIX + label, *fields)


def digest(label: str, *fields: Field) -> bytes:
    """32 bytes."""
    return hashlib.sha512(labelled(label, *fields)).digest()[:32]


def scalar(label: str, *fields: Field) -> int:
    """Reduced from 512 bits, so the bias is below 2^-256."""
    return int.from_bytes(hashlib.sha512(labelled(label, *fields)).digest()) % ORDER


def scalars(label: str, source: bytes, number: int) -> list[int]:
    """`scalar(label, source, i)` for i = 0, 1, ..."""
    start = labelled(label, source, 0)[:-8]
    return [int.from_bytes(hashlib.sha512(start + i.to_bytes(8)).digest()) % ORDER for i in range(number)]


def nonces(seed: bytes, label: str, statement: Field, number: int) -> list[int]:
    """A proof's secret nonces.

    They follow from the seed and the whole statement, context included: a proof made again after a crash
    has the same bytes, and two statements never share a nonce, which would give the key away.
    """
    return scalars("nonce", digest("nonces", seed, label, statement), number)


@cache
def point(label: str, name: str | int) -> Point:
    """A point whose logarithm to any other nobody knows. Whoever knew one could prove a false shuffle."""
    attempts = count()
    while True:
        try:
            return decode(b"\2" + digest(label, name, next(attempts)), points=1)[0][0]
        except BadEncoding:
            continue
