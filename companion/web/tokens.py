"""The secret part of a page's address."""

import base64
import hmac
import os
import secrets
from pathlib import Path

_PLAIN = str.maketrans("ABCDEFGHIJKLMNOPQRSTUVWXYZ", "abcdefghijk8mn9pqrstuvwxyz")


def new_token() -> str:
    return _spelled(secrets.token_bytes(16))


def derived_token(secret: str, purpose: str) -> str:
    """Gives a token that says nothing of the secret, or of its tokens for other purposes."""
    return _spelled(hmac.digest(secret.encode(), purpose.encode(), "sha256")[:16])


def same_token(one: str, other: str) -> bool:
    return hmac.compare_digest(one.encode(), other.encode())


def write_secret(path: Path, text: str) -> None:
    """Only its owner can read the file, and a power cut leaves either the old one or the new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".new")
    with open(draft, "w", encoding="ascii", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def _spelled(bits: bytes) -> str:
    """A laptop cannot scan a code, so the letters are ones that can be typed without mistaking them."""
    return base64.b32encode(bits).decode().rstrip("=").translate(_PLAIN)
