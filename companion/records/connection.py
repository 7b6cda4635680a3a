"""Opening a SQLite file the way that we need it opened."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from sqlite3 import Connection

from companion.records import schema
from companion.records.codec import GarbledError

PATIENCE = 2.0
"""Seconds to wait for another program's transaction."""


@contextmanager
def connect(path: Path | None, options: str = "") -> Iterator[Connection]:
    """To a file, or to memory. What is not committed by the end is rolled back."""
    where = f"{path.absolute().as_uri()}?{options}" if path and options else path or ":memory:"
    with closing(sqlite3.connect(where, timeout=PATIENCE, isolation_level=None, uri=bool(options))) as db:
        db.text_factory = _text
        yield db


@contextmanager
def transaction(path: Path, *, write: bool) -> Iterator[Connection]:
    """It is on the disk when this ends."""
    with connect(path) as db:
        db.execute("PRAGMA synchronous = EXTRA")
        db.execute("PRAGMA fullfsync = ON")
        db.execute("PRAGMA secure_delete = ON")  # a deleted game's pictures are really gone
        db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
        yield db
        db.execute("COMMIT")


def code(error: BaseException) -> int | None:
    """SQLite's primary result code."""
    extended: int | None = getattr(error, "sqlite_errorcode", None)
    return extended and extended & 0xFF


def is_whole(path: Path) -> bool:
    """Whether its pages are sound and its tables are ours. Raises sqlite3.Error if it cannot be looked at."""
    try:
        with connect(path, "mode=rw") as db, connect(None) as model:
            db.execute("BEGIN")
            if not 0 < (version := schema.version(db)) <= schema.VERSION:
                return False
            schema.upgrade(model, version)
            sound = db.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",)
            return sound and schema.layout(db) >= schema.layout(model)
    except (GarbledError, UnicodeDecodeError):
        return False
    except sqlite3.Error as error:
        if code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
            return False
        raise


def _text(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        raise GarbledError(str(error)) from error
