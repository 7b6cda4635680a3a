"""The token in the page's address, and the certificate that serves it.

Both are kept, so that a phone comes back by itself after the app restarts. Neither belongs in a backup.
"""

import hashlib
import re
import secrets
import ssl
import time
from contextlib import suppress
from pathlib import Path

from companion.web.tokens import new_token, write_secret

_DAY = 86_400
_VALID = 820 * _DAY  # Apple allows 825 days.
_RENEWED_AFTER = 800 * _DAY


def load_token(folder: Path) -> str:
    with suppress(OSError, ValueError):
        if re.fullmatch(r"[\w-]{22,}", token := (folder / "token").read_text("ascii").strip()):
            return token
    return renew_token(folder)


def renew_token(folder: Path) -> str:
    write_secret(folder / "token", token := new_token())
    return token


def load_tls(folder: Path) -> ssl.SSLContext:
    """A browser gives its camera only to a page that came over HTTPS."""
    path, context = folder / "certificate.pem", ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    with suppress(OSError):
        if time.time() - path.stat().st_mtime < _RENEWED_AFTER:
            context.load_cert_chain(path)
            return context
    write_secret(path, _self_signed())
    context.load_cert_chain(path)
    return context


def _self_signed() -> str:
    """A new key and its X.509 certificate (RFC 5280), as PEM.

    `ecdsa` is pure Python, where `cryptography` would bring Rust into the Android build. It is not proof
    against timing, and need not be: it signs this once, and OpenSSL signs each connection.
    """
    from ecdsa import NIST256p, SigningKey, der, util

    sequence, oid = der.encode_sequence, der.encode_oid

    def tagged(tag: int, body: bytes) -> bytes:
        return bytes([tag, *der.encode_length(len(body)), *body])

    def utc_time(at: float) -> bytes:
        return tagged(0x17, time.strftime("%y%m%d%H%M%SZ", time.gmtime(at)).encode())

    key, now = SigningKey.generate(NIST256p, hashfunc=hashlib.sha256), time.time()
    ecdsa_with_sha256 = sequence(oid(1, 2, 840, 10045, 4, 3, 2))
    name = sequence(tagged(0x31, sequence(oid(2, 5, 4, 3), tagged(0x0C, b"Euchre Companion"))))
    host = sequence(oid(2, 5, 29, 17), der.encode_octet_string(sequence(tagged(0x82, b"localhost"))))
    for_servers = sequence(
        oid(2, 5, 29, 37), der.encode_octet_string(sequence(oid(1, 3, 6, 1, 5, 5, 7, 3, 1)))
    )
    body = sequence(
        der.encode_constructed(0, der.encode_integer(2)),  # version 3
        der.encode_integer(1 + secrets.randbits(120)),
        ecdsa_with_sha256,
        name,
        sequence(utc_time(now - _DAY), utc_time(now + _VALID)),
        name,
        key.verifying_key.to_der(),
        der.encode_constructed(3, sequence(host, for_servers)),
    )
    signature = der.encode_bitstring(key.sign_deterministic(body, sigencode=util.sigencode_der), 0)
    certificate = ssl.DER_cert_to_PEM_cert(sequence(body, ecdsa_with_sha256, signature))
    return str(key.to_pem().decode()) + certificate
