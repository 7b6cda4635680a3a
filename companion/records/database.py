"""The SQLite file: its tables, its version, its transactions, and what happens when it is damaged."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from companion.errors import InputError
from companion.records.codec import UnreadableError
from companion.records.files import set_aside

T = TypeVar("T")

VERSION = 1
PATIENCE = 2.0
"""Seconds to wait for another program's transaction."""

# `entries` is the truth. `games` and `seats` repeat what follows from it, so that history folds no game.
_SCHEMA = """
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT, started REAL NOT NULL, imported INTEGER NOT NULL,
    hands INTEGER NOT NULL DEFAULT 0, ns INTEGER NOT NULL DEFAULT 0, ew INTEGER NOT NULL DEFAULT 0,
    over INTEGER NOT NULL DEFAULT 0, turn INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX games_by_start ON games (started) WHERE hands OR ns OR ew;
CREATE INDEX games_by_turn ON games (turn);
CREATE TABLE seats (
    game INTEGER, seat TEXT, name TEXT NOT NULL, partner TEXT NOT NULL,
    games INTEGER, wins INTEGER, calls INTEGER, made INTEGER, euchred INTEGER, marches INTEGER,
    loners INTEGER, lone_marches INTEGER, reneges INTEGER,
    PRIMARY KEY (game, seat)
) WITHOUT ROWID;
CREATE TABLE entries (game INTEGER, id INTEGER, data TEXT NOT NULL, PRIMARY KEY (game, id)) WITHOUT ROWID;
CREATE TABLE landings (game INTEGER, id INTEGER, data TEXT NOT NULL, PRIMARY KEY (game, id)) WITHOUT ROWID;
CREATE TABLE pictures (
    game INTEGER, hand INTEGER, trick INTEGER, seat TEXT, jpeg BLOB NOT NULL,
    PRIMARY KEY (game, hand, trick, seat)
)
"""

Connection = sqlite3.Connection


class StoreError(InputError):
    """The store cannot be used just now. The message has the remedy."""


class NewerStoreError(StoreError):
    """A later release wrote the store, so this one leaves it alone."""


class Database:
    """Each job gets its own connection, so any thread may bring one and a mended disk is noticed.

    The journal is SQLite's rollback kind, which keeps every game in one file that can be copied, set aside,
    or read from a read-only disk.
    """

    def __init__(self, path: Path, salvage: Callable[[Connection, Connection], int]) -> None:
        """`salvage` copies what games it can from a damaged store to a new one, and counts them."""
        self.path = path
        self.notice: str | None = None
        self._salvage = salvage
        self._lock = threading.Lock()

    def run(self, job: Callable[[Connection], T], *, write: bool = False) -> T:
        """Do the job in one transaction, which is on the disk when this returns. Raises StoreError."""
        try:
            with self._lock:
                try:
                    with _transaction(self.path, write=write) as db:
                        return job(db)
                except (sqlite3.Error, UnreadableError, UnicodeDecodeError) as error:
                    if not _is_damage(error):
                        raise
                self._start_afresh()
                with _transaction(self.path, write=write) as db:
                    return job(db)
        except (sqlite3.Error, UnreadableError, OSError) as error:
            raise StoreError(f"{self.path}: {_explain(error)}") from error

    def _start_afresh(self) -> None:
        """The damaged file stays in place until its successor is whole, so a full disk only delays this."""
        with TemporaryDirectory(dir=self.path.parent) as folder:
            draft = Path(folder, self.path.name)
            with closing(_connect(f"{self.path.absolute().as_uri()}?immutable=1", uri=True)) as old:
                with suppress(sqlite3.Error):
                    old.execute("PRAGMA writable_schema = ON")  # or SQLite reads nothing of a file cut short
                with _transaction(draft, write=True) as new:
                    saved = self._salvage(old, new)
            kept = set_aside(self.path)
            draft.rename(self.path)
        self.notice = (
            f"The store of games was damaged. It is kept as {kept}. Games recovered from it: {saved}."
        )


@contextmanager
def _transaction(path: Path, *, write: bool) -> Iterator[Connection]:
    if write:
        path.parent.mkdir(parents=True, exist_ok=True)
    # A store that is not there yet reads as an empty one, and only a write makes it.
    empty = not write and not (path.exists() and path.stat().st_size)
    with closing(_connect(":memory:" if empty else path)) as db:
        db.execute("PRAGMA synchronous = EXTRA")
        db.execute("PRAGMA fullfsync = ON")
        db.execute("PRAGMA secure_delete = ON")  # a deleted game's pictures are really gone
        db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise NewerStoreError(f"{path}: a newer release wrote these games; upgrade to open them")
        if not version:
            for statement in (*_SCHEMA.split(";"), f"PRAGMA user_version = {VERSION}"):
                db.execute(statement)
        yield db
        db.execute("COMMIT")


def _connect(where: Path | str, *, uri: bool = False) -> Connection:
    return sqlite3.connect(where, timeout=PATIENCE, isolation_level=None, uri=uri)


def _code(error: Exception) -> int | None:
    code: int | None = getattr(error, "sqlite_errorcode", None)
    return code and code & 0xFF


def _is_damage(error: Exception) -> bool:
    """Our statements are fixed, so one that fails for its own sake has met tables that are not ours."""
    damage = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT)
    return _code(error) in (*damage, None) and not isinstance(error, sqlite3.ProgrammingError)


def _explain(error: Exception) -> str:
    match _code(error):
        case sqlite3.SQLITE_FULL:
            return "the disk is full; free some space"
        case sqlite3.SQLITE_BUSY:
            return "another program is holding the file; close it"
        case sqlite3.SQLITE_READONLY:
            return "the file or its disk is read-only; allow writing to it"
    cause = error.strerror if isinstance(error, OSError) else error
    return f"{cause}; check that the disk has room and that the folder can be written"
