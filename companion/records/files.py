"""Reading a user's file, and saying where in it a fault lies."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from companion.errors import InputError

LARGEST_FILE = 4_000_000
"""Bytes. A long game with commentary is a hundredth of this."""


@contextmanager
def within(place: object) -> Iterator[None]:
    """Put the place in front of the message of an InputError raised inside."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def read_bytes(path: Path) -> bytes:
    with path.open("rb") as file:
        data = file.read(LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        raise InputError(f"the file is larger than {LARGEST_FILE // 1_000_000} MB")
    return data


def quoted(value: object) -> str:
    """Users' text in a message: on one line, and not at any length."""
    text = repr(value)
    return text if len(text) <= 40 else f"{text[:37]}..."
