"""Ed25519 signatures, always over a label and length-prefixed fields."""

from durnius_p2p.crypto.backend import library
from durnius_p2p.crypto.hashing import Field, digest, labelled

_PRIME = 2**255 - 19
_D = -121665 * pow(121666, -1, _PRIME) % _PRIME


class Signer:
    """The signing key that follows from a 32-byte secret."""

    def __init__(self, secret: bytes) -> None:
        self.private, self.key = library.signing_key(digest("signing key", secret))

    def sign(self, label: str, *fields: Field) -> bytes:
        return self.private.sign(labelled(label, *fields))


def is_signed(key: bytes, signature: bytes, label: str, *fields: Field) -> bool:
    return library.verify(key, signature, labelled(label, *fields))


def is_sound(key: bytes) -> bool:
    """False for a second spelling of a key, and for one of small order, under which anyone can sign.

    The points of order 1, 2 and 4 have y = 1, -1 and 0. Those of order 8 double to y = 0, so x² = -y²,
    and the curve's equation becomes d·y⁴ + 2y² - 1 = 0.
    """
    y = int.from_bytes(key, "little") % 2**255
    return y < _PRIME and y not in (0, 1, _PRIME - 1) and (_D * y**4 + 2 * y**2 - 1) % _PRIME != 0


def link_key(identity: bytes, handshake_hash: bytes) -> bytes | None:
    """The key of a link's listener, if the signature that follows it in `identity` is of this very handshake."""
    key, signature = identity[:32], identity[32:]
    return key if is_sound(key) and is_signed(key, signature, "link", handshake_hash) else None
