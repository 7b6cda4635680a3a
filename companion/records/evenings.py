"""Evenings as rows of the store's tables. Each function works inside its caller's transaction.

`evening_entries` is the truth. A game's number differs from store to store, so an entry's game is kept apart,
in `evening_games`. The rest repeats what follows from the log, and `catch_up` works it out again.
"""

import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from sqlite3 import Connection

from companion.euchre.rules import GameKind
from companion.euchre.seats import Player
from companion.records import codec, merging, people, rows
from companion.records import evening_log as log
from companion.records.evening_log import EveningEntry, GameResult, Scored, TableScores

_TABLES = ("evening_entries", "evening_games", "evening_chairs", "evening_seats")
_DAY = 24 * 3600


@dataclass(frozen=True)
class StoredEvening:
    """One line of the list of evenings."""

    id: int
    started: float
    """For an evening with no date, when it was stored."""
    dated: bool
    over: bool
    games: tuple[int, ...]
    """The numbers of those that are stored hand by hand."""
    scores: int
    """How many more are known only by their score."""


def listed(db: Connection, where: str, *values: object) -> list[StoredEvening]:
    found = []
    linked = "SELECT DISTINCT game FROM evening_games WHERE evening = ? AND stands ORDER BY game"
    typed = "SELECT round(total(1.0 / (3 + (partner > 0)))) FROM evening_seats WHERE evening = ?"
    for row in db.execute(f"SELECT id, started, dated, over FROM evenings WHERE {where}", values).fetchall():
        games, (scores,) = (
            [game for (game,) in db.execute(linked, row[:1])],
            db.execute(typed, row[:1]).fetchone(),
        )
        fields = dict(
            zip(("id", "started", "dated", "over", "games", "scores"), (*row, games, scores), strict=True)
        )
        found.append(codec.from_data(fields, StoredEvening))
    return found


def create(db: Connection, number: int | None = None, filed: float | None = None) -> int:
    """Makes an evening with an empty log. It takes this number if that is free."""
    taken = db.execute("SELECT 1 FROM evenings WHERE id = ?", (number,)).fetchone()
    statement = "INSERT INTO evenings (id, uid, started, changed, over, data) VALUES (?, ?, ?3, ?3, 0, '')"
    return (
        db.execute(statement, (None if taken else number, rows.new_uid(), filed or time.time())).lastrowid
        or 0
    )


def join(db: Connection, numbers: Sequence[int]) -> int:
    """Makes one evening of several that have turned out to be the same. It keeps the first one's number."""
    for other in numbers[1:]:
        add(db, numbers[0], list(entries(db, other)))
        delete(db, other)
    return numbers[0]


def length(db: Connection, number: int) -> int:
    return int(db.execute("SELECT count(*) FROM evening_entries WHERE evening = ?", (number,)).fetchone()[0])


def add(db: Connection, number: int, entries: Iterable[EveningEntry]) -> int:
    """Adds those that are new, and counts them. An entry whose game had been deleted takes it back."""
    known = {id for (id,) in db.execute("SELECT id FROM evening_entries WHERE evening = ?", (number,))}
    link = "INSERT OR IGNORE INTO evening_games (evening, key, game) SELECT ?, ?, id FROM games WHERE id = ?"
    before, changes = len(known), db.total_changes

    @cache
    def stored(player: Player) -> Player:
        found = people.numbers(db, [player])[0]
        return player if player.id else people.player(db, found)

    for entry in entries:
        if isinstance(entry.event, Scored) and entry.event.game:
            db.execute(link, (number, entry.id, entry.event.game))
        if entry.id not in known:
            known.add(entry.id)
            data = codec.dumps(log.recast(linked(entry, 0), stored))
            db.execute("INSERT INTO evening_entries VALUES (?, ?, ?)", (number, entry.id, data))
    if db.total_changes > changes:
        db.execute("UPDATE evenings SET stale = 1, changed = ? WHERE id = ?", (time.time(), number))
    return len(known) - before


def linked(entry: EveningEntry, game: int) -> EveningEntry:
    """Gives the entry with another game, if it is a score."""
    if isinstance(entry.event, Scored) and entry.event.game != game:
        return replace(entry, event=replace(entry.event, game=game))
    return entry


def entries(db: Connection, number: int) -> Iterator[EveningEntry]:
    games = dict(db.execute("SELECT key, game FROM evening_games WHERE evening = ?", (number,)))
    for (data,) in db.execute("SELECT data FROM evening_entries WHERE evening = ?", (number,)):
        entry = codec.loads(data, EveningEntry)
        yield linked(entry, games.get(entry.id, 0))


def read(db: Connection, number: int) -> list[EveningEntry]:
    """Gives the log in order, with its players as they were stored."""
    return log.in_order(entries(db, number))


def current(db: Connection, entries: Iterable[EveningEntry]) -> list[EveningEntry]:
    """Gives the log with everybody as they are today."""
    today = cache(partial(people.today, db))
    return [log.recast(entry, today) for entry in entries]


def started(entries: Sequence[EveningEntry]) -> float | None:
    at = log.terms(entries).get("started")
    return at if isinstance(at, int | float) and 0 <= at < rows.LATEST else None


def results(db: Connection, entries: Iterable[EveningEntry]) -> dict[int, GameResult | None]:
    """Gives the final score of each game in a log, or None for one that is not over."""
    numbers = {entry.event.game for entry in entries if isinstance(entry.event, Scored)} - {0}
    return {
        number: GameResult(rows.outline(db, number).score) if over else None
        for number in numbers
        for (over,) in db.execute("SELECT over FROM games WHERE id = ?", (number,)).fetchall()
    }


def tables(db: Connection, number: int) -> list[TableScores]:
    today = current(db, read(db, number))
    return log.table_scores(today, results(db, today))


def delete(db: Connection, number: int) -> None:
    db.execute("DELETE FROM evenings WHERE id = ?", (number,))
    for table in _TABLES:
        db.execute(f"DELETE FROM {table} WHERE evening = ?", (number,))


def catch_up(db: Connection) -> None:
    """Works out again all that follows from each log that has grown, or whose games or players changed."""
    while stale := db.execute("SELECT id FROM evenings WHERE stale").fetchone():
        db.execute("UPDATE evenings SET stale = 0 WHERE id = ?", stale)
        with suppress(codec.UnknownError):  # It stays as it is, for a release that can read it.
            _index(db, stale[0], read(db, stale[0]))


def _index(db: Connection, number: int, entries: Sequence[EveningEntry]) -> None:
    row = cache(partial(people.row, db))
    db.execute("DELETE FROM evening_chairs WHERE evening = ?", (number,))
    db.execute("DELETE FROM evening_seats WHERE evening = ?", (number,))
    meetings = list(dict.fromkeys(frozenset(map(row, each)) for each in log.meetings(entries)))
    chairs = ((number, meeting, player) for meeting, players in enumerate(meetings) for player in players)
    db.executemany("INSERT INTO evening_chairs VALUES (?, ?, ?)", chairs)
    merging.keep_apart(db, meetings)
    began = started(entries)
    db.execute(
        "UPDATE evenings SET started = coalesce(?1, started), dated = ?1 NOT NULL, over = ?2 WHERE id = ?3",
        (began, bool(log.terms(entries).get("over")), number),
    )
    today = current(db, entries)
    tables = log.table_scores(today, results(db, today))
    typed = [table for table in tables if not (table.disputed or table.claims[0].number)]
    for table in typed:
        lines = _lines(table, began or 0, {each: row(each) for each in table.players})
        db.executemany(f"INSERT OR IGNORE INTO evening_seats VALUES ({number}{', ?' * 9})", lines)
    # Where a score was typed in place of a game, the records take that score, and only the game's hands.
    standing = {entry.id for entry, _ in log.standing(entries)}
    seats = {(table.round, player) for table in typed for player in table.players}
    for entry in today:
        if isinstance(scored := entry.event, Scored) and scored.game:
            overruled = seats.issuperset((scored.round, player) for player in scored.players)
            db.execute(
                "UPDATE evening_games SET stands = ?, overruled = ? WHERE evening = ? AND key = ?",
                (entry.id in standing, overruled, number, entry.id),
            )


def _lines(table: TableScores, began: float, row: Mapping[Player, int]) -> Iterator[tuple[object, ...]]:
    """Gives what a score with no game adds to each player's record."""
    claim, players = table.claims[0], table.players
    assert claim.result
    at = claim.at if claim.author != log.FILE and 0 <= claim.at - began < _DAY else began
    for side, together in log.sides(players).items():
        points, against = claim.result.score[side], log.against(players, claim.result.score, side)
        for player in together:
            left, *rest = (
                row[each] for each in (players * 2)[players.index(player) + 1 :][: len(players) - 1]
            )
            partner, right = (0, *rest)[-2:]
            result, kind = (
                (points > against) - (points < against),
                GameKind.FOUR if partner else GameKind.THREE,
            )
            yield table.round, row[player], partner, left, right, kind, at, result, points
