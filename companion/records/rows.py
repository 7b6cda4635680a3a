"""One game as rows of the store's tables. Each function works inside its caller's transaction."""

import sqlite3
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress

from companion.euchre.events import Entry
from companion.euchre.game import Game
from companion.euchre.seats import Seat
from companion.records import codec
from companion.records.database import Connection
from companion.records.journal import Slot
from companion.records.statistics import tally
from companion.records.summary import begun_hands
from companion.tracking.landing import Landing

_DAMAGE = (sqlite3.DatabaseError, codec.UnreadableError, UnicodeDecodeError)


def create(db: Connection, started: float, *, imported: bool = False, game: int | None = None) -> int:
    statement = "INSERT INTO games (id, started, imported) VALUES (?, ?, ?)"
    return db.execute(statement, (game, started, imported)).lastrowid or 0


def delete(db: Connection, game: int) -> None:
    db.execute("DELETE FROM games WHERE id = ?", (game,))
    for table in ("seats", "entries", "landings", "pictures"):
        db.execute(f"DELETE FROM {table} WHERE game = ?", (game,))


def put(db: Connection, game: int, table: str, records: Iterable[Entry] | Iterable[Landing]) -> None:
    rows = ((game, record.id, codec.dumps(record)) for record in records)
    db.executemany(f"INSERT OR REPLACE INTO {table} VALUES (?, ?, ?)", rows)


def put_pictures(db: Connection, game: int, pictures: Iterable[tuple[Slot, bytes]]) -> None:
    rows = ((game, *slot, jpeg) for slot, jpeg in pictures)
    db.executemany("INSERT OR REPLACE INTO pictures VALUES (?, ?, ?, ?, ?)", rows)


def index(db: Connection, number: int, game: Game) -> None:
    """Note what history needs of a game, so that it need not be folded again."""
    standing = (len(begun_hands(game)), game.score.ns, game.score.ew, game.over, number)
    db.execute("UPDATE games SET hands = ?, ns = ?, ew = ?, over = ? WHERE id = ?", standing)
    seats = [(number, seat, game.name(seat), game.name(seat.partner), *tally(game, seat)) for seat in Seat]
    db.executemany(f"INSERT OR REPLACE INTO seats VALUES ({', '.join('?' * len(seats[0]))})", seats)


def entries(db: Connection, game: int) -> Iterator[Entry]:
    rows = db.execute("SELECT data FROM entries WHERE game = ? ORDER BY id", (game,))
    for number, (data,) in enumerate(rows, 1):
        if (each := codec.loads(data, Entry)).id != number:
            raise codec.UnreadableError(f"entry {number} of game {game} is missing")
        yield each


def entry(db: Connection, game: int, up_to: int = sys.maxsize) -> Entry | None:
    """The game's last entry, or its last up to an id."""
    statement = "SELECT data FROM entries WHERE game = ? AND id <= ? ORDER BY id DESC LIMIT 1"
    row = db.execute(statement, (game, up_to)).fetchone()
    return codec.loads(row[0], Entry) if row else None


def landings(db: Connection, game: int) -> Iterator[Landing]:
    for (data,) in db.execute("SELECT data FROM landings WHERE game = ? ORDER BY id", (game,)):
        yield codec.loads(data, Landing)


def pictures(db: Connection, game: int) -> Iterator[tuple[Slot, bytes]]:
    for *slot, jpeg in db.execute("SELECT hand, trick, seat, jpeg FROM pictures WHERE game = ?", (game,)):
        hand, trick, seat = slot
        yield (hand, trick, codec.from_data(seat, Seat)), jpeg


def salvage(old: Connection, new: Connection) -> int:
    """Copy each game of a damaged store as far as it can be read, and count them."""
    known, numbers = {}, set()
    with suppress(*_DAMAGE):
        for number, *row in old.execute("SELECT id, started, imported, turn FROM games"):
            known[number] = codec.from_data(row, tuple[float, bool, int])
    for order in ("ASC", "DESC"):  # from each end, up to the damage
        with suppress(*_DAMAGE):
            for (number,) in old.execute(f"SELECT game FROM entries ORDER BY game {order}"):
                numbers.add(number)
    saved = 0
    for number in sorted(each for each in {*known, *numbers} if isinstance(each, int)):
        log: list[Entry] = []
        with suppress(*_DAMAGE):
            log.extend(entries(old, number))
        if not log:
            continue
        started, imported, turn = known.get(number, (log[0].at, False, 0))
        create(new, started, imported=imported, game=number)
        new.execute("UPDATE games SET turn = ? WHERE id = ?", (turn, number))
        put(new, number, "entries", log)
        index(new, number, Game.of(log))
        with suppress(*_DAMAGE):
            put(new, number, "landings", landings(old, number))
        with suppress(*_DAMAGE):
            put_pictures(new, number, pictures(old, number))
        saved += 1
    return saved
