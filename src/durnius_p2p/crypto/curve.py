"""The constants of secp256k1, which `group` and both of its back ends share."""

from typing import NewType, TypeAlias

Point = NewType("Point", bytes)
Term: TypeAlias = tuple[int, Point]

PRIME = 2**256 - 2**32 - 977
ORDER = 0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFEBAAEDCE6AF48A03BBFD25E8CD0364141
POINT_BYTES = 33
SCALAR_BYTES = 32

IDENTITY = Point(bytes(65))
G = Point(
    bytes.fromhex(
        "04"
        "79be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798"
        "483ada7726a3c4655da4fbfc0e1108a8fd17b448a68554199c47d08ffb10d4b8"
    )
)


class BadEncoding(ValueError):
    """The bytes are not the points and scalars that were expected."""
