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
from companion.euchre.score import Score
from companion.euchre.seats import Player, Seat
from companion.records import codec, merging, people
from companion.records.journal import Slot
from companion.records.people import Chair
from companion.records.progress import Progress, counted, unseen
from companion.records.schema import BEGUN
from companion.records.summary import begun_hands
from companion.records.tally import Tally, tallies
from companion.tracking.landing import Landing

_SEATS = ("game", "lineup", "seat", "player", "on_left", "partner", "on_right", "result", *Tally._fields)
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


@dataclass(frozen=True)
class GameOutline:
    """What the history shows of a game, besides its players."""

    score: Score = field(default_factory=Score)
    empty: tuple[Seat, ...] = ()
    teams: tuple[str, str] = ("", "")


def outline(db: Connection, game: int) -> GameOutline:
    return codec.loads(
        db.execute("SELECT outline FROM games WHERE id = ?", (game,)).fetchone()[0], GameOutline
    )


def create(db: Connection, heading: Heading, game: int | None = None) -> int:
    statement = "INSERT INTO games (id, started, imported, dated, details, uid) VALUES (?, ?, ?, ?, ?, ?)"
    details = json.dumps(dict(heading.details))
    values = game, heading.started, heading.imported, heading.dated, details, heading.uid
    return db.execute(statement, values).lastrowid or 0


def columns(db: Connection, game: int) -> dict[str, Any]:
    """Gives a game's row of `games`, in any version's store."""
    found = db.execute("SELECT * FROM games WHERE id = ?", (game,))
    if not (row := found.fetchone()):
        raise codec.GarbledError(f"game {game} is missing")
    return {
        name: value for (name, *_), value in zip(found.description, row, strict=True) if value is not None
    }


def heading(db: Connection, game: int) -> Heading:
    row = columns(db, game)
    try:
        row["details"] = codec.loads(row.get("details", "{}"), dict[str, Any])
        return codec.from_data(row, Heading)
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
    linked = "SELECT evening FROM evening_games WHERE game = ?"
    db.execute(f"UPDATE evenings SET stale = 1 WHERE id IN ({linked})", (game,))
    db.execute("DELETE FROM evening_games WHERE game = ?", (game,))
    db.execute("DELETE FROM games WHERE id = ?", (game,))


def put(db: Connection, game: int, table: str, records: Iterable[Entry] | Iterable[Landing]) -> None:
    rows = ((game, record.id, codec.dumps(record)) for record in records)
    db.executemany(f"INSERT OR REPLACE INTO {table} VALUES (?, ?, ?)", rows)


def put_pictures(db: Connection, game: int, pictures: Iterable[tuple[Slot, bytes]]) -> None:
    rows = ((game, *slot, jpeg) for slot, jpeg in pictures)
    db.executemany("INSERT OR REPLACE INTO pictures VALUES (?, ?, ?, ?, ?)", rows)


def put_log(db: Connection, game: int, log: Iterable[Entry], folded: Game | None = None) -> list[Entry]:
    """Stores a whole log, with all that follows from it, and gives it as stored.

    Folding takes longest, so a caller that has done it passes the game, whatever its players are called.
    """
    log = people.identified(db, log)
    put(db, game, "entries", log)
    folded = folded or Game.of(log)
    stored = dict(zip(people.seated(folded.entries), people.seated(log), strict=True))
    index(db, game, folded, stored)
    return log


def calls(game: Game) -> str:
    """Each hand's dealer and call, by which another copy of the game is looked for."""
    return "".join(
        f"{hand.dealer}{hand.call.maker}{hand.call.trump} " for hand in begun_hands(game) if hand.call
    )


def index(db: Connection, number: int, game: Game, stored: Mapping[Chair, Chair] | None = None) -> None:
    """Notes what history needs of a game, so that it need not be folded again."""
    seating, score = game.seating, game.score
    shown = codec.dumps(GameOutline(score, seating.empty, game.start.teams))
    db.execute(
        "UPDATE games SET hands = ?, ns = ?, ew = ?, over = ?, calls = ?, kind = ?, outline = ? WHERE id = ?",
        (len(begun_hands(game)), score.ns, score.ew, game.over, calls(game), game.rules.kind, shown, number),
    )
    db.execute("DELETE FROM seats WHERE game = ?", (number,))
    insert = f"INSERT INTO seats ({', '.join(_SEATS)}) VALUES ({', '.join('?' * len(_SEATS))})"
    tables = []
    for place, (lineup, counts) in enumerate(tallies(game).items()):
        # A team that has a name of its own, and no players' names, adds nobody to the records.
        chairs = ((stored or {}).get(each, each) for each in zip(seating.seats, lineup, strict=True))
        who = {
            seat: _row(db, seat, each)
            for seat, each in chairs
            if each.name or not game.start.teams[seat in "EW"]
        }
        tables.append(who.values())
        for seat, player in who.items():
            # Where fewer than four play, 0 stands for the partner or opponent that they lack.
            left, *rest = (who.get(each, 0) for each in seating.starting_with(seat)[1:])
            partner, right = (0, 0, *rest)[-2:]
            result = (
                1
                if counts[seat].wins
                else 0
                if score[seat] == max(map(score.__getitem__, seating.seats))
                else -1
            )
            db.execute(insert, (number, place, seat, player, left, partner, right, result, *counts[seat]))
    merging.keep_apart(db, tables)


def _row(db: Connection, seat: Seat, player: Player) -> int:
    called = people.called(seat, player)
    return people.row(db, called) if called.id else people.numbers(db, [called])[0]


def refile(db: Connection, progress: Progress = unseen) -> None:
    """After an upgrade: give everybody an id, and work out again all that follows from the logs."""
    for (game,) in counted(db.execute("SELECT id FROM games ORDER BY id").fetchall(), progress):
        stored: list[Entry] = []
        with suppress(codec.UnknownError):  # The rest stays as it is, for a release that can read it.
            stored.extend(entries(db, game))
        # The first release kept "di" apart from "Di", and a merge cannot be undone.
        log = people.identified(db, stored, any_case=False)
        put(db, game, "entries", (new for old, new in zip(stored, log, strict=True) if new != old))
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
