"""Reading and writing users' files, and saying where in one a fault lies."""

import itertools
import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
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
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise InputError(error.strerror) from None
    if len(data) > LARGEST_FILE:
        raise InputError(f"the file is larger than {LARGEST_FILE // 1_000_000} MB")
    return data


def quoted(value: object) -> str:
    """Users' text in a message: on one line, and not at any length."""
    text = repr(value)
    return text if len(text) <= 40 else f"{text[:37]}..."


def set_aside(path: Path) -> Path:
    """Move a damaged file to a name that nothing has."""
    names = (path.with_stem(f"{path.stem}-damaged-{number}") for number in itertools.count(1))
    return path.rename(next(name for name in names if not name.exists()))


def write_whole(path: Path, data: bytes) -> None:
    """Leave the old file or the new one, never a part, whenever the power goes."""
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex}")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise InputError(f"{path}: {error.strerror}") from None
