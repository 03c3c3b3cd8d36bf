"""HTTPS for the page, on the same port as HTTP. Some iPhones run a page at full speed only over HTTPS.

The certificate is self-signed and proves nothing: the link inside has its own encryption either way. It follows
from the machine key alone, so a browser's exception for it still holds when the program is started again.
"""

import ssl
from datetime import UTC, datetime
from pathlib import Path
from socket import MSG_PEEK

import trio
from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256

from durnius_p2p.crypto.hashing import digest
from durnius_p2p.crypto.signing import Signer
from durnius_p2p.net.channel import server_context

_TLS_HANDSHAKE = b"\x16"


def page_context(signer: Signer, scratch: Path) -> ssl.SSLContext:
    """Browsers take no Ed25519 certificates, so a signature that is never sent seeds a P-256 key."""
    secret = digest("page key", signer.sign("page key"))[:31]
    key = ec.derive_private_key(1 + int.from_bytes(secret), ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "durnius-p2p")])
    serial = 1 + int.from_bytes(
        signer.key[:16]
    )  # Firefox refuses a serial number that it has met with another key.
    valid = datetime(2020, 1, 1, tzinfo=UTC), datetime(2120, 1, 1, tzinfo=UTC)
    builder = x509.CertificateBuilder(name, name, key.public_key(), serial, *valid)
    return server_context(key, builder.sign(key, SHA256(), ecdsa_deterministic=True), scratch)


async def starts_with_tls(tcp: trio.SocketStream) -> bool:
    return await tcp.socket.recv(1, MSG_PEEK) == _TLS_HANDSHAKE
