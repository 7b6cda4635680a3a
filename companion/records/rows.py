"""One game as rows of the store's tables. Each function works inside its caller's transaction.

`entries` is the truth. `seats` and the standing in `games` repeat what follows from it.
"""

import json
import uuid
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from sqlite3 import Connection
from typing import Any

from companion.euchre.events import Entry
from companion.euchre.game import Game
from companion.euchre.seats import Seat
from companion.records import codec, people
from companion.records.journal import Slot
from companion.records.schema import BEGUN
from companion.records.summary import begun_hands
from companion.records.tally import Tally, tallies
from companion.tracking.landing import Landing

_SEATS = ("game", "lineup", "seat", "player", "on_left", "partner", "on_right", *Tally._fields)
LATEST = 32_503_680_000
"""The year 3000, after which not every system has a calendar."""


def new_uid() -> str:
    return uuid.uuid4().hex


@dataclass(frozen=True)
class Heading:
    """What is known of a game apart from its log."""

    started: float
    """Seconds since 1970. For a game with no date of play, when it was stored."""
    imported: bool = False
    dated: bool = True
    details: Mapping[str, Any] = field(default_factory=dict)
    """An imported game's title, description and so on."""
    uid: str = field(default_factory=new_uid)
    """Unlike its number, this is the same in every store."""

    def __post_init__(self) -> None:
        if not 0 <= self.started < LATEST:
            raise ValueError(f"{self.started} is not a date")


def create(db: Connection, heading: Heading, game: int | None = None) -> int:
    statement = "INSERT INTO games (id, started, imported, dated, details, uid) VALUES (?, ?, ?, ?, ?, ?)"
    details = json.dumps(dict(heading.details))
    values = game, heading.started, heading.imported, heading.dated, details, heading.uid
    return db.execute(statement, values).lastrowid or 0


def heading(db: Connection, game: int) -> Heading:
    """Of any version's store."""
    found = db.execute("SELECT * FROM games WHERE id = ?", (game,))
    if not (row := found.fetchone()):
        raise codec.GarbledError(f"game {game} is missing")
    columns = {
        name: value for (name, *_), value in zip(found.description, row, strict=True) if value is not None
    }
    try:
        columns["details"] = codec.loads(columns.get("details", "{}"), dict[str, Any])
        return codec.from_data(columns, Heading)
    except codec.UnknownError as error:  # No release writes a heading that is not one.
        raise codec.GarbledError(f"game {game}: {error}") from error


def by_uid(db: Connection, uid: str) -> int | None:
    row = db.execute("SELECT id FROM games WHERE uid = ?", (uid,)).fetchone()
    return row[0] if row else None


def is_begun(db: Connection, game: int) -> bool:
    return bool(db.execute(f"SELECT 1 FROM games WHERE id = ? AND {BEGUN}", (game,)).fetchone())


def empty(db: Connection, game: int) -> None:
    for table in ("seats", "entries", "landings", "pictures"):
        db.execute(f"DELETE FROM {table} WHERE game = ?", (game,))


def delete(db: Connection, game: int) -> None:
    empty(db, game)
    db.execute("DELETE FROM evening_games WHERE game = ?", (game,))
    db.execute("DELETE FROM games WHERE id = ?", (game,))


def put(db: Connection, game: int, table: str, records: Iterable[Entry] | Iterable[Landing]) -> None:
    rows = ((game, record.id, codec.dumps(record)) for record in records)
    db.executemany(f"INSERT OR REPLACE INTO {table} VALUES (?, ?, ?)", rows)


def put_pictures(db: Connection, game: int, pictures: Iterable[tuple[Slot, bytes]]) -> None:
    rows = ((game, *slot, jpeg) for slot, jpeg in pictures)
    db.executemany("INSERT OR REPLACE INTO pictures VALUES (?, ?, ?, ?, ?)", rows)


def put_log(db: Connection, game: int, log: Iterable[Entry]) -> Game:
    """A whole log, with all that follows from it."""
    log = people.identified(db, log)
    put(db, game, "entries", log)
    index(db, game, folded := Game.of(log))
    return folded


def calls(game: Game) -> str:
    """Each hand's dealer and call, by which another copy of the game is looked for."""
    return "".join(
        f"{hand.dealer}{hand.call.maker}{hand.call.trump} " for hand in begun_hands(game) if hand.call
    )


def index(db: Connection, number: int, game: Game) -> None:
    """Note what history needs of a game, so that it need not be folded again."""
    standing = (len(begun_hands(game)), game.score.ns, game.score.ew, game.over, calls(game), number)
    db.execute("UPDATE games SET hands = ?, ns = ?, ew = ?, over = ?, calls = ? WHERE id = ?", standing)
    db.execute("DELETE FROM seats WHERE game = ?", (number,))
    insert = f"INSERT INTO seats ({', '.join(_SEATS)}) VALUES ({', '.join('?' * len(_SEATS))})"
    for place, (lineup, counts) in enumerate(tallies(game).items()):
        who = dict(zip(Seat, people.numbers(db, list(map(people.called, Seat, lineup))), strict=True))
        for seat, tally in counts.items():
            db.execute(insert, (number, place, seat, *map(who.get, seat.clockwise()), *tally))


def refile(db: Connection) -> None:
    """After an upgrade: give everybody an id, and work out again all that follows from the logs."""
    for (game,) in db.execute("SELECT id FROM games ORDER BY id").fetchall():
        stored: list[Entry] = []
        with suppress(codec.UnknownError):  # The rest stays as it is, for a release that can read it.
            stored.extend(entries(db, game))
        # The first release kept "di" apart from "Di", and a merge cannot be undone.
        log = people.identified(db, stored, any_case=False)
        put(db, game, "entries", (new for old, new in zip(stored, log, strict=True) if new is not old))
        index(db, game, Game.of(log))


def entries(db: Connection, game: int) -> Iterator[Entry]:
    """As they were stored."""
    rows = db.execute("SELECT id, data FROM entries WHERE game = ? ORDER BY id", (game,))
    for number, (id, data) in enumerate(rows, 1):
        if id != number or (each := codec.loads(data, Entry)).id != number:
            raise codec.GarbledError(f"entry {number} of game {game} is missing")
        yield each


def log(db: Connection, game: int) -> list[Entry]:
    """With today's names."""
    return people.current(db, entries(db, game))


def last_entry(db: Connection, game: int) -> Entry | None:
    row = db.execute("SELECT data FROM entries WHERE game = ? ORDER BY id DESC LIMIT 1", (game,)).fetchone()
    return codec.loads(row[0], Entry) if row else None


def landings(db: Connection, game: int) -> Iterator[Landing]:
    for (data,) in db.execute("SELECT data FROM landings WHERE game = ? ORDER BY id", (game,)):
        yield codec.loads(data, Landing)


def pictures(db: Connection, game: int) -> Iterator[tuple[Slot, bytes]]:
    for *slot, jpeg in db.execute("SELECT hand, trick, seat, jpeg FROM pictures WHERE game = ?", (game,)):
        yield codec.from_data(slot, tuple[int, int, Seat]), jpeg
