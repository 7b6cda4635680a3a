"""Reading and writing users' files, and saying where in one a fault lies."""

import itertools
import os
import re
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from companion.errors import InputError

LARGEST_FILE = 4_000_000
"""Bytes. A long game with commentary is a hundredth of this."""

_OTHER_KINDS = {
    rb"[\x00\x01]\n": "binary EGN (.egnb); turn it into .egn with EGN's own egn-convert",
    rb"\x02\n": "binary EMN (.emnb); turn it into .emn with EGN's own emn-match-convert",
    rb'"?\w+"?([,;\t]"?\w+"?){3}': "a CSV; a game is read only from .egn, so export it as that",
    rb"(#.*\s++)*+[0-9.]+[ \t]+[A-Za-z]+\b": "a taps file; give it to 'watch VIDEO --taps FILE'",
    rb"SQLite format 3": "a store of games; name its folder with --data-dir, and 'export' them",
    rb"PK\x03\x04": "a zip archive; unpack it, or 'import' it as .xlsx if it is a workbook",
    rb"\{\\rtf": "rich text; save it as plain text",
    rb"(?i)<!doctype html|<html": "a web page; download the file itself",
    rb"%PDF": "a PDF, which is only for printing",
    rb"\xff\xd8\xff|\x89PNG": "a picture; 'recognize' reads the cards in one",
    rb"(?s)....ftyp|RIFF|\x1aE\xdf\xa3": "a film or a picture; give it to 'watch' or 'recognize'",
}
"""By how each begins."""


@contextmanager
def within(place: object) -> Iterator[None]:
    """Put the place in front of the message of an InputError raised inside."""
    try:
        yield
    except InputError as error:
        error.args = (f"{place}: {error}",)
        raise


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise InputError(error.strerror) from None
    if len(data) > LARGEST_FILE:
        raise InputError(f"the file is larger than {LARGEST_FILE // 1_000_000} MB")
    return data


def as_text(data: bytes) -> str:
    """Decodes UTF-8, UTF-16, Windows-1252 or Mac Roman, and drops a byte-order mark."""
    import ftfy  # It is slow to import, and most commands read no text.

    try:
        return ftfy.guess_bytes(data)[0].removeprefix("\ufeff")
    except UnicodeError:
        raise InputError("its text is damaged or cut short") from None


def read_text(path: Path) -> str:
    return as_text(read_bytes(path))


def other_kind(data: bytes) -> str | None:
    """What a file is that could not be read, and what to do with it."""
    start = data[:1000].removeprefix(b"\xef\xbb\xbf").lstrip(b" \t\r\n")
    return next((f"this is {kind}" for sign, kind in _OTHER_KINDS.items() if re.match(sign, start)), None)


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
    draft = path.with_name(f".{path.name[:50]}.{uuid.uuid4().hex}")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # A private file stays private, where the disk keeps such things.
            shutil.copymode(path, draft)
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise InputError(f"{path}: {error.strerror}") from None
