"""Rolling copies of the store, to fall back on if it is damaged."""

import os
import sqlite3
import threading
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from companion.records import schema
from companion.records.codec import GarbledError, UnreadableError
from companion.records.connection import connect, is_whole, transaction

KEPT = 3
_PAGES = 500
"""Copied at a time. A tap waits for no more than these."""


def copy(source: Path, target: Path) -> None:
    """The target appears only once it is whole and on the disk. Raises sqlite3.Error or OSError."""
    for left_by_a_kill in target.parent.glob(".copy-*"):
        left_by_a_kill.unlink()
    draft = target.with_name(f".copy-{os.getpid()}")
    try:
        with connect(source, "mode=rw") as old, connect(draft) as new:
            new.execute("PRAGMA journal_mode = OFF")
            new.execute("PRAGMA fullfsync = ON")
            old.backup(new, pages=_PAGES, progress=_unless_held, sleep=0)
        if not is_whole(draft):
            raise GarbledError("it is damaged")
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _unless_held(status: int, *_: int) -> None:
    """Python would wait for ever for a file that another program holds."""
    if status == sqlite3.SQLITE_BUSY:
        raise TimeoutError(0, "another program is holding the file")


class Copies:
    """A copy that cannot be made is gone without: the store itself is what must be written."""

    def __init__(self, store: Path) -> None:
        self._store, self._folder = store, store.with_name("copies")
        self._lock = threading.Lock()
        self._threads: list[threading.Thread] = []

    def before_upgrade(self, version: int) -> Path:
        """Where the store is kept as an earlier release left it."""
        return self._store.with_stem(f"{self._store.stem}-version-{version}")

    def newest_first(self) -> list[Path]:
        return sorted(self._folder.glob(f"games-{'[0-9]' * 6}.sqlite"), reverse=True)

    def make(self) -> None:
        with self._lock, suppress(sqlite3.Error, UnreadableError, OSError):
            self._folder.mkdir(exist_ok=True)
            earlier = self.newest_first()
            number = int(earlier[0].stem[-6:]) + 1 if earlier else 1
            copy(self._store, self._folder / f"games-{number:06}.sqlite")
            for old in earlier[KEPT - 1 :]:
                old.unlink()

    def make_soon(self) -> None:
        """A long history takes seconds to copy, and the table does not wait for that."""
        thread = threading.Thread(target=self.make, name="copier")
        thread.start()
        self._threads = [*filter(threading.Thread.is_alive, self._threads), thread]

    def wait(self) -> None:
        for thread in self._threads:
            thread.join()

    def forget(self, game: Mapping[str, object]) -> None:
        """Takes a deleted game, given as its row of `games`, out of every copy of every version."""
        with self._lock:
            for path in (*self.newest_first(), *map(self.before_upgrade, range(1, schema.VERSION))):
                if path.exists():
                    with suppress(sqlite3.Error, UnreadableError), transaction(path, write=True) as db:
                        _forget(db, game)


def _forget(db: sqlite3.Connection, game: Mapping[str, object]) -> None:
    # The first version has no uid. Its games kept their numbers, but an import may have gained a date since.
    first = "id = :id AND (started = :started OR imported AND (hands, ns, ew) = (:hands, :ns, :ew))"
    found = db.execute(
        f"SELECT id FROM games WHERE {'uid = :uid' if schema.version(db) > 1 else first}", game
    )
    for number in found.fetchall():
        for table in {table for table, column, _ in schema.layout(db) if column == "game"}:
            db.execute(f'DELETE FROM "{table}" WHERE game = ?', number)
        db.execute("DELETE FROM games WHERE id = ?", number)
