"""Evenings as the store holds them: a document that it does not read, and the games that belong to it."""

import time
import uuid
from collections.abc import Mapping
from dataclasses import dataclass, field
from sqlite3 import Connection

from companion.records import codec


@dataclass(frozen=True)
class StoredEvening:
    started: float
    over: bool
    data: str
    games: Mapping[str, int] = field(default_factory=dict)
    """Games' numbers, by any keys. They are kept out of `data` because a restore changes them."""
    id: int | None = None
    """None until it is stored."""


def put(db: Connection, evening: StoredEvening, uid: str | None = None, changed: float | None = None) -> int:
    values = evening.started, changed or time.time(), evening.over, evening.data, evening.id
    update = (
        "UPDATE evenings SET started = ?, changed = max(?, changed + 0.001), over = ?, data = ? WHERE id = ?"
    )
    insert = "INSERT INTO evenings (started, changed, over, data, id, uid) VALUES (?, ?, ?, ?, ?, ?)"
    if evening.id and db.execute(update, values).rowcount:
        number = evening.id
    else:
        number = db.execute(insert, (*values, uid or uuid.uuid4().hex)).lastrowid or 0
    db.execute("DELETE FROM evening_games WHERE evening = ?", (number,))
    link(db, number, evening.games)
    return number


def link(db: Connection, number: int, games: Mapping[str, int]) -> None:
    """Those of these games that exist, under keys that have none yet."""
    insert = "INSERT OR IGNORE INTO evening_games SELECT ?, ?, id FROM games WHERE id = ?"
    db.executemany(insert, ((number, *each) for each in games.items()))


def read(db: Connection, where: str, *values: object) -> list[StoredEvening]:
    found = []
    statement = f"SELECT id, started, over, data FROM evenings WHERE {where}"
    for number, started, over, data in db.execute(statement, values).fetchall():
        games = dict(db.execute("SELECT key, game FROM evening_games WHERE evening = ?", (number,)))
        fields = {"started": started, "over": over, "data": data, "games": games, "id": number}
        found.append(codec.from_data(fields, StoredEvening))
    return found


def mark(db: Connection, number: int) -> tuple[str, float]:
    """Its id in every store, and when it was last changed."""
    row = db.execute("SELECT uid, changed FROM evenings WHERE id = ?", (number,)).fetchone()
    return codec.from_data(row, tuple[str, float])


def delete(db: Connection, number: int) -> None:
    db.execute("DELETE FROM evenings WHERE id = ?", (number,))
    db.execute("DELETE FROM evening_games WHERE evening = ?", (number,))
