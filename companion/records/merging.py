"""Which rows of `players` are one person.

Every merge is kept, in this store and in its backups, and people are worked out from them all. A merge of two
who turn out to have had a seat at the same time is undone for good, so nobody ever has two seats.
"""

from collections.abc import Collection, Iterable
from sqlite3 import Connection

from companion.errors import InputError
from companion.euchre.seats import Player
from companion.records import people


def rename(db: Connection, who: str, name: str, *, namesake: bool) -> int:
    """Returns how many games they have. The old name stays as a row, so that older files are still theirs."""
    number, name = people.named(db, who), Player(people.tidy(name)).name
    if not name:
        raise InputError("the new name is empty")
    if name == (old := people.player(db, number)).name:
        return 0
    taken = f"SELECT 1 FROM players WHERE folded = ? AND number != ? AND {people.PRESENT}"
    if not namesake and db.execute(taken, (people.fold(name), number)).fetchone():
        raise InputError(f"there is already a player called {name!r}; merge the two if they are one person")
    past = people.insert(db, former := people.new_player(old.name))
    db.execute("UPDATE players SET now = ? WHERE number = ?", (number, past))
    note(db, former.id, old.id)
    db.execute("UPDATE players SET name = ?, folded = ? WHERE number = ?", (name, people.fold(name), number))
    people.note_change(db, number)
    return _games(db, number)


def merge(db: Connection, who: str, into: str) -> int:
    """Returns how many games changed hands."""
    old, new = people.named(db, who), people.named(db, into)
    if old == new:
        return 0
    one, other = people.player(db, old), people.player(db, new)
    if where := _met(db, old, new):
        raise InputError(f"{one.name!r} and {other.name!r} are two people: both played in {where}")
    games = _games(db, old)
    note(db, one.id, other.id, people.note_change(db, new))
    regroup(db)
    return games


def note(db: Connection, one: str, other: str, at: float = 0, *, undone: bool = False) -> None:
    """Notes that the first id is the second. One with no time follows from their names."""
    db.execute(
        "INSERT INTO merges VALUES (?, ?, ?, ?) "
        "ON CONFLICT (one, other, at) DO UPDATE SET undone = 1 WHERE excluded.undone AND NOT undone",
        (one, other, at, undone),
    )


def keep_apart(db: Connection, meetings: Iterable[Collection[int]]) -> None:
    """Undoes any merge that these groups of rows, who have just been stored as meeting, show to be wrong."""
    person = dict(db.execute("SELECT number, now FROM players WHERE now"))
    if any(len({person.get(each, each) for each in rows}) < len(set(rows)) for rows in meetings):
        regroup(db)


def regroup(db: Connection) -> None:
    """Goes through the merges in order. A person has the name that was given last."""
    merges = db.execute(
        "SELECT a.number, b.number, one, other, at FROM merges JOIN players a ON a.id = one "
        "JOIN players b ON b.id = other WHERE NOT undone ORDER BY at, one, other"
    ).fetchall()
    groups = {number: [number] for merge in merges for number in merge[:2]}
    met = _meetings(db, groups)
    for first, second, *merge in merges:
        leaving, staying = groups[first], groups[second]
        if leaving is staying:
            continue
        if any(met[each].intersection(staying) for each in leaving):
            note(db, *merge, undone=True)
        else:
            staying += leaving
            groups.update(dict.fromkeys(leaving, staying))
    rows = db.execute("SELECT number, now, named FROM players").fetchall()
    named = {number: at for number, _, at in rows}
    for number, before, _ in rows:
        person = max(groups.get(number, [number]), key=named.__getitem__)
        if (now := None if person == number else person) != before:
            db.execute("UPDATE players SET now = ? WHERE number = ?", (now, number))
            theirs = "SELECT evening FROM evening_chairs WHERE player = ?"
            db.execute(f"UPDATE evenings SET stale = 1 WHERE id IN ({theirs})", (number,))


def _meetings(db: Connection, rows: Collection[int]) -> dict[int, set[int]]:
    """Gives the rows that each of these has met."""
    at_tables = "SELECT DISTINCT partner, on_left, on_right FROM seats WHERE player = ?"
    in_rounds = (
        "SELECT DISTINCT b.player FROM evening_chairs a JOIN evening_chairs b USING (evening, meeting) "
        "WHERE a.player = ?"
    )
    return {
        row: {
            other
            for query in (at_tables, in_rounds)
            for found in db.execute(query, (row,))
            for other in found
        }
        for row in rows
    }


def _met(db: Connection, one: int, other: int) -> str | None:
    """Names a game, or a round of an evening, in which both had a seat."""
    ours, theirs = people.rows_of(one), people.rows_of(other)
    beside = " OR ".join(f"{chair} IN {theirs}" for chair in ("partner", "on_left", "on_right"))
    if game := db.execute(f"SELECT min(game) FROM seats WHERE player IN {ours} AND ({beside})").fetchone()[0]:
        return f"game {game}"
    (evening,) = db.execute(
        "SELECT min(evening) FROM evening_chairs a JOIN evening_chairs b USING (evening, meeting) "
        f"WHERE a.player IN {ours} AND b.player IN {theirs}"
    ).fetchone()
    return f"one round of evening {evening}" if evening else None


def _games(db: Connection, number: int) -> int:
    theirs = f"WHERE player IN {people.rows_of(number)}"
    counts = (
        f"(SELECT count(DISTINCT game) FROM seats {theirs}) + (SELECT count(*) FROM evening_seats {theirs})"
    )
    return int(db.execute(f"SELECT {counts}").fetchone()[0])
