"""A new store from a damaged one: all that can be read of it, and the rest from the newest good copy."""

import re
import shutil
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from sqlite3 import Connection

from companion.euchre.events import Entry
from companion.records import codec, duplicates, evening_log, evenings, old_evenings, roster, rows, schema
from companion.records.connection import connect, is_whole, transaction

_DAMAGE = (sqlite3.DatabaseError, codec.UnreadableError, UnicodeDecodeError)
_HEADER = 100


def salvage(damaged: Path, copies: Sequence[Path], draft: Path) -> int:
    """Make the new store at `draft`, and count its games. Games and evenings keep their numbers."""
    with ExitStack() as stack:
        sources = [stack.enter_context(_legible(damaged, draft.with_name("legible")))]
        if good := next(filter(is_whole, copies), None):
            sources.append(stack.enter_context(connect(good, "immutable=1")))
        new = stack.enter_context(transaction(draft, write=True))
        schema.upgrade(new)
        numbers: set[int] = set()
        for old in sources:
            _players(old, new)
            numbers |= _column(old, "id", "games") | _column(old, "game", "entries")
        saved = sum(_game(sources, new, number) for number in sorted(numbers))
        for old in sources:
            _evenings(old, new)
        evenings.catch_up(new)
    return saved


@contextmanager
def _legible(damaged: Path, scratch: Path) -> Iterator[Connection]:
    """SQLite reads nothing of a file whose beginning is spoilt, so a copy of it is given a sound one.

    First its header, and if that is not enough its whole first page, which says where the tables are. The
    games' tables were the first to be made, so they are in the same place in every store.
    """
    with transaction(model := scratch.with_name("model"), write=True) as db:
        schema.upgrade(db, 1)
        for statement in re.findall("ALTER TABLE games [^;]*", ";".join(schema.STEPS)):
            db.execute(statement)
        (page,) = db.execute("PRAGMA page_size").fetchone()
    sound = bytearray(model.read_bytes()[:page])
    sound[28:40] = bytes(12)  # no count of pages, and no free ones
    shutil.copyfile(damaged, scratch)
    for length in (_HEADER, page):
        with scratch.open("r+b") as file:
            file.write(sound[:length])
        with connect(scratch, "immutable=1") as old:
            with suppress(*_DAMAGE):
                old.execute("PRAGMA writable_schema = ON")  # or SQLite reads nothing of a file cut short
            if length == page or any(_log(old, game) for game in _column(old, "game", "entries")):
                yield old
                return


def _column(old: Connection, column: str, table: str) -> set[int]:
    """From each end, up to the damage."""
    found = set()
    for order in ("ASC", "DESC"):
        with suppress(*_DAMAGE):
            for (number,) in old.execute(f"SELECT {column} FROM {table} ORDER BY {column} {order}"):
                found.add(number)
    return {each for each in found if isinstance(each, int) and each > 0}


def _players(old: Connection, new: Connection) -> None:
    """Any who are lost come back from the logs, by the names that they had then."""
    with suppress(*_DAMAGE):
        roster.adopt(new, roster.read(old))


def _game(sources: Sequence[Connection], new: Connection, number: int) -> bool:
    found = [(old, _heading(old, number)) for old in sources]
    heading = next((heading for _, heading in found if heading), None)
    # A copy may be of an earlier store, which had another game of this number.
    ours = [old for old, theirs in found if not (heading and theirs) or theirs.uid == heading.uid]
    if not (log := max((_log(old, number) for old in ours), key=len)):
        return False
    dated = 0 < log[0].at < rows.LATEST
    heading = heading or rows.Heading(log[0].at if dated else time.time(), dated=dated)
    rows.create(
        new, replace(heading, uid=rows.new_uid()) if rows.by_uid(new, heading.uid) else heading, number
    )
    rows.put_log(new, number, log)
    for old in reversed(ours):
        with suppress(*_DAMAGE):
            for (turn,) in old.execute("SELECT CAST(turn AS INTEGER) FROM games WHERE id = ?", (number,)):
                new.execute("UPDATE games SET turn = ? WHERE id = ?", (turn, number))
        with suppress(*_DAMAGE):
            rows.put(new, number, "landings", rows.landings(old, number))
        with suppress(*_DAMAGE):
            rows.put_pictures(new, number, rows.pictures(old, number))
    return True


def _heading(old: Connection, number: int) -> rows.Heading | None:
    with suppress(*_DAMAGE):
        return rows.heading(old, number)
    return None


def _log(old: Connection, number: int) -> list[Entry]:
    """As far as it can be read."""
    log: list[Entry] = []
    with suppress(*_DAMAGE):
        log.extend(rows.entries(old, number))
    return log


def _evenings(old: Connection, new: Connection) -> None:
    for number in sorted(_column(old, "id", "evenings") | _column(old, "evening", "evening_entries")):
        entries: list[evening_log.EveningEntry] = []
        with suppress(*_DAMAGE):
            entries += old_evenings.stored(old, number).entries()
        with suppress(*_DAMAGE):
            entries.extend(evenings.entries(old, number))
        if entries:
            ours = duplicates.holding(new, entries) or [evenings.create(new, number)]
            evenings.add(new, evenings.join(new, ours), entries)
