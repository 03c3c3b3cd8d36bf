"""Bytes, hashes, the group and signatures: section 1 of the protocol. A point is its 33-byte encoding."""

from functools import cache
from hashlib import sha512
from itertools import count

from btclib_secp256k1.keys import pubkey_sum, pubkey_tweak_mul_sum, pubkey_verify
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

Q = 0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFEBAAEDCE6AF48A03BBFD25E8CD0364141
G = bytes.fromhex("0279be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798")
IDENTITY = bytes(33)

ED_P = 2**255 - 19
ED_ORDER_8_Y = 0x05FC536D880238B13933C6D305ACDFD5F098EFF289F4C345B027B2C28F95E826
ED_SMALL_ORDER_Y = {0, 1, ED_P - 1, ED_ORDER_8_Y, ED_P - ED_ORDER_8_Y}


class Wrong(Exception):
    """What a seat has signed is not right."""


def require(condition, what):
    if not condition:
        raise Wrong(what)


def content(field):
    match field:
        case bytes():
            return field
        case str():
            return field.encode()
        case int():
            return field.to_bytes(8, "big")
        case None:
            return b""
    return pack(*field)


def pack(*fields):
    return b"".join(len(data).to_bytes(4, "big") + data for data in map(content, fields))


def labelled(label, *fields):
    return pack("durnius-p2p/1/" + label, *fields)


def digest(label, *fields):
    return sha512(labelled(label, *fields)).digest()[:32]


def scalar(label, *fields):
    return int.from_bytes(sha512(labelled(label, *fields)).digest(), "big") % Q


@cache
def point(label, name):
    return next(filter(pubkey_verify, (b"\x02" + digest(label, name, n) for n in count())))


def add(*points):
    points = [p for p in points if p != IDENTITY]
    return (points and pubkey_sum(points)) or IDENTITY


def combine(*terms):
    """The sum of k·P over the pairs (k, P)."""
    terms = [(p, k % Q) for k, p in terms if k % Q and p != IDENTITY]
    return (terms and pubkey_tweak_mul_sum(*zip(*terms, strict=True))) or IDENTITY


def subtract(left, right):
    return left if right == IDENTITY else add(left, bytes([right[0] ^ 1]) + right[1:])


def join(*points):
    return b"".join(points)


def join_pairs(pairs):
    return b"".join(a + b for a, b in pairs)


def decode(blob, n_points, n_scalars):
    """The points, and then the scalars, that a seat has sent."""
    split = 33 * n_points
    require(len(blob) == split + 32 * n_scalars, "bad encoding: length")
    points = [blob[i : i + 33] for i in range(0, split, 33)]
    scalars = [int.from_bytes(blob[i : i + 32], "big") for i in range(split, len(blob), 32)]
    require(all(map(pubkey_verify, points)), "bad encoding: point")
    require(all(k < Q for k in scalars), "bad encoding: scalar")
    return points, scalars


def is_sound(key):
    y = int.from_bytes(key, "little") % 2**255
    return y < ED_P and y not in ED_SMALL_ORDER_Y


def is_signed(key, signature, label, *fields):
    try:
        Ed25519PublicKey.from_public_bytes(key).verify(signature, labelled(label, *fields))
    except InvalidSignature:
        return False
    return True
