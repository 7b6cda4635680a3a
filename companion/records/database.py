"""The store's file: its transactions, its upgrades, and what happens when it is damaged."""

import itertools
import shutil
import sqlite3
import threading
from collections.abc import Callable
from pathlib import Path
from sqlite3 import Connection
from tempfile import TemporaryDirectory
from typing import TypeVar

from companion.errors import InputError
from companion.paths import make_private
from companion.records import evenings, old_evenings, rows, schema
from companion.records.codec import GarbledError, UnknownError, UnreadableError
from companion.records.connection import code, connect, is_whole, transaction
from companion.records.copies import Copies, copy
from companion.records.progress import Progress, unseen
from companion.records.salvage import salvage

T = TypeVar("T")

_FAILURES = (sqlite3.Error, UnreadableError, UnicodeDecodeError)
_DISK = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_PERM,
)


class StoreError(InputError):
    """The store cannot be used just now. The message has the remedy."""


class NewerStoreError(StoreError):
    """A later release wrote the store, so this one leaves it alone."""


class Database:
    """Each job gets its own connection, so any thread may bring one and a mended disk is noticed.

    The journal is SQLite's rollback kind, which keeps every game in one file that can be copied, set aside,
    or read from a read-only disk.
    """

    def __init__(self, path: Path, upgrading: Progress = unseen) -> None:
        self.path, self._upgrading = path, upgrading
        self.copies = Copies(path)
        self.notice: str | None = None
        self._lock = threading.Lock()

    def run(self, job: Callable[[Connection], T], *, write: bool = False) -> T:
        """Do the job in one transaction, which is on the disk when this returns. Raises StoreError."""
        try:
            with self._lock:
                try:
                    return self._attempt(job, write=write)
                except _FAILURES as error:
                    if not self._is_damaged(error):
                        raise
                self._start_afresh()
                return self._attempt(job, write=write)
        except InputError:
            raise
        except Exception as error:  # Even our own fault must leave a table its game, in memory.
            raise StoreError(f"{self.path}: {_explain(error)}") from error

    def _attempt(self, job: Callable[[Connection], T], *, write: bool) -> T:
        if write:
            make_private(self.path.parent)
        # A store that is not there yet reads as an empty one, and only a write makes it.
        there = self.path.exists()
        if not (write or there):
            return _on_empty(job)
        with transaction(self.path, write=write) as db:
            if not self._version(db):
                if there and self.copies.newest_first():
                    raise GarbledError("the file has been emptied")
                if not write and not schema.layout(db):
                    return _on_empty(job)
                schema.upgrade(db)
            if schema.version(db) == schema.VERSION:
                done = job(db)
                if write:
                    evenings.catch_up(db)
                return done
        try:
            self._upgrade()
        except (sqlite3.Error, OSError) as error:
            if write or not (isinstance(error, OSError) or code(error) in _DISK):
                raise
            # An old store on a disk that cannot be written can still be read.
            with connect(self.path) as old, connect(None) as db:
                old.backup(db)
                self._bring_up(db)
                return job(db)
        return self._attempt(job, write=write)

    def _version(self, db: Connection) -> int:
        if (version := schema.version(db)) > schema.VERSION:
            raise NewerStoreError(f"{self.path}: a newer release wrote these games; upgrade to open them")
        if version < 0:
            raise GarbledError("the version is negative")
        return version

    def _upgrade(self) -> None:
        """In one transaction, which also keeps other writers out while the old store is copied."""
        with transaction(self.path, write=True) as db:
            if (version := self._version(db)) < schema.VERSION:
                copy(self.path, self.copies.before_upgrade(version))
                self._bring_up(db)
        self.copies.make()

    def _bring_up(self, db: Connection) -> None:
        schema.upgrade(db)
        rows.refile(db, self._upgrading)
        old_evenings.upgrade(db)
        db.execute("UPDATE evenings SET stale = 1")
        evenings.catch_up(db)

    def _is_damaged(self, error: Exception) -> bool:
        """A statement can fail by our own fault, so it is the file that is asked."""
        return isinstance(error, GarbledError) or (code(error) not in _DISK and not is_whole(self.path))

    def _start_afresh(self) -> None:
        """The damaged file stays until its successor is whole, so a full disk or a kill only delays this."""
        with TemporaryDirectory(dir=self.path.parent) as folder:
            draft = Path(folder, self.path.name)
            saved = salvage(self.path, self.copies.newest_first(), draft)
            names = (self.path.with_stem(f"{self.path.stem}-damaged-{each}") for each in itertools.count(1))
            kept = next(name for name in names if not name.exists())
            Path(shutil.copyfile(self.path, draft.with_name("damaged"))).rename(kept)
            draft.replace(self.path)
        self.notice = f"The store of games was damaged. It is kept as {kept}. Games recovered: {saved}."


def _on_empty(job: Callable[[Connection], T]) -> T:
    with connect(None) as db:
        schema.upgrade(db)
        return job(db)


def _explain(error: Exception) -> str:
    match code(error):
        case sqlite3.SQLITE_FULL:
            return "the disk is full; free some space"
        case sqlite3.SQLITE_BUSY:
            return "another program is holding the file; close it"
        case sqlite3.SQLITE_READONLY:
            return "the file or its disk is read-only; allow writing to it"
    if isinstance(error, UnknownError):
        return f"this release does not understand something stored here ({error}); nothing was changed"
    if isinstance(error, OSError) or code(error) in _DISK:
        cause = error.strerror if isinstance(error, OSError) else error
        return f"{cause}; check that the disk has room and that the folder can be written"
    return f"a fault in this program ({error!r}); nothing was changed"
