"""The people who play. A log names them by id, and is read with the names that they have today.

A row of `players` whose `now` is set is somebody's past: a player who was merged, or a name that was given
up. It leads to the row that stands for them now, in one step. Logs and counts keep the row that they were
written with, so that a merge can be undone.
"""

import time
import unicodedata
import uuid
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from sqlite3 import Connection

from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre.seats import Player, Seat
from companion.records import codec
from companion.records.schema import BEGUN

SEAT_NAMES = tuple(seat.name.title() for seat in Seat)
"""A seat that nobody named is counted as a player called by it, who can be renamed later."""

Chair = tuple[Seat, Player]


def rows_of(person: object) -> str:
    """Gives SQL for the numbers of all of one person's rows."""
    return f"(SELECT kin.number FROM players kin WHERE kin.number = {person} OR kin.now = {person})"


_THEIRS = rows_of("players.number")
PRESENT = f"""now IS NULL AND NOT removed AND (
    EXISTS (SELECT 1 FROM players own WHERE own.number IN {_THEIRS} AND own.enrolled)
    OR EXISTS (SELECT 1 FROM seats WHERE player IN {_THEIRS})
    OR EXISTS (SELECT 1 FROM evening_chairs WHERE player IN {_THEIRS}))"""
"""The rows of `players` who are on the list."""


@dataclass(frozen=True)
class Person:
    """A player, with what tells two of one name apart."""

    player: Player
    games: int
    last: float | None
    """When they last played, in seconds since 1970."""
    label: str = ""
    """Such as "Mike (2)"."""


def tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def fold(name: str) -> str:
    return tidy(tidy(name).casefold())


def new_player(name: str) -> Player:
    """Somebody new, even if the name is known. The first game that they sit down to stores them."""
    return Player(tidy(name), uuid.uuid4().hex)


def insert(db: Connection, player: Player) -> int:
    statement = "INSERT INTO players (id, name, folded) VALUES (?, ?, ?)"
    return db.execute(statement, (player.id, tidy(player.name), fold(player.name))).lastrowid or 0


def row(db: Connection, player: Player) -> int:
    """Gives the row with this very id, whoever it now leads to. A new id is stored."""
    found = db.execute("SELECT number FROM players WHERE id = ?", (player.id,)).fetchone()
    return found[0] if found else insert(db, player)


def persons(db: Connection) -> dict[int, int]:
    """Gives the row that each row leads to."""
    return dict(db.execute("SELECT number, coalesce(now, number) FROM players"))


def enroll(db: Connection, players: Sequence[Player]) -> None:
    for number in numbers(db, players):
        db.execute("UPDATE players SET enrolled = 1 WHERE number = ?", (number,))
    bring_back(db, players)


def bring_back(db: Connection, players: Iterable[Player]) -> None:
    """Puts those of these who had been removed on the list again."""
    for number in {by_id(db, each.id) for each in players}:
        if (
            number
            and db.execute("UPDATE players SET removed = 0 WHERE number = ? AND removed", (number,)).rowcount
        ):
            note_change(db, number)


def note_change(db: Connection, number: int) -> float:
    """Dates a change to a player, so that it outlasts what any older backup says of them."""
    (latest,) = db.execute("SELECT max(named) FROM players").fetchone()
    at: float = max(time.time(), latest + 0.001)
    db.execute("UPDATE players SET named = ? WHERE number = ?", (at, number))
    return at


def by_id(db: Connection, id: str) -> int | None:
    found = db.execute("SELECT coalesce(now, number) FROM players WHERE id = ?", (id,)).fetchone()
    return found[0] if found else None


def by_name(db: Connection, name: str, *, any_case: bool = True) -> list[int]:
    """Everyone who is called so, the likeliest first."""
    found = db.execute(
        "SELECT number FROM players WHERE folded = ?1 AND now IS NULL AND (name = ?2 OR ?3) "
        f"ORDER BY ({PRESENT}) DESC, name = ?2 DESC, number",
        (fold(name), tidy(name), any_case),
    )
    return [number for (number,) in found]


def by_former_name(db: Connection, name: str) -> list[int]:
    """Everyone who once had this name, or into whom someone of this name was merged."""
    found = db.execute("SELECT now FROM players WHERE folded = ? AND now ORDER BY number DESC", (fold(name),))
    return [] if tidy(name) in SEAT_NAMES else [number for (number,) in found]


def player(db: Connection, number: int) -> Player:
    if not (found := db.execute("SELECT name, id FROM players WHERE number = ?", (number,)).fetchone()):
        raise codec.GarbledError(f"player {number} is missing")
    return codec.from_data({"name": found[0], "id": found[1]}, Player)


def today(db: Connection, then: Player) -> Player:
    return player(db, number) if (number := by_id(db, then.id)) else then


def look_up(db: Connection, players: Sequence[Player], *, any_case: bool = True) -> list[int | None]:
    """Each by their id, or else by their name. These sit together, so a name finds nobody twice."""
    found = [by_id(db, each.id) for each in players]
    for place, each in enumerate(players):
        if not each.id:
            namesakes = by_name(db, each.name, any_case=any_case)
            found[place] = next((number for number in namesakes if number not in found), None)
    return found


def numbers(db: Connection, players: Sequence[Player], *, any_case: bool = True) -> list[int]:
    """As `look_up`, and whoever is new is stored."""
    return [
        number or by_id(db, each.id) or insert(db, each if each.id else new_player(each.name))
        for each, number in zip(players, look_up(db, players, any_case=any_case), strict=True)
    ]


def everyone(db: Connection) -> list[Person]:
    """Those who played last come first."""
    played = f"""SELECT count(*), max(started * nullif(dated, 0)) FROM (
        SELECT started, dated FROM games
            WHERE {BEGUN} AND id IN (SELECT game FROM seats WHERE player IN {rows_of("?1")})
        UNION ALL SELECT started, dated FROM evening_seats JOIN evenings ON id = evening
            WHERE player IN {rows_of("?1")})"""
    listed = db.execute(f"SELECT number FROM players WHERE {PRESENT} ORDER BY folded").fetchall()
    known = [
        Person(player(db, number), games, last, label(db, number))
        for (number,) in listed
        for games, last in db.execute(played, (number,))
    ]
    named = (each for each in known if each.player.name not in ("", *SEAT_NAMES))
    return sorted(named, key=lambda each: -(each.last or 0))


def names(db: Connection, number: int) -> set[str]:
    """All that the person of this row has been called, folded."""
    person = "(SELECT coalesce(now, number) FROM players WHERE number = ?1)"
    return {
        name
        for (name,) in db.execute(f"SELECT folded FROM players WHERE number IN {rows_of(person)}", (number,))
    }


# In a log


def called(seat: Seat, player: Player) -> Player:
    return player if tidy(player.name) else replace(player, name=seat.name.title())


def recast(
    entries: Iterable[ev.Entry], change: Callable[[dict[Seat, Player], list[Player]], Iterable[Player]]
) -> list[ev.Entry]:
    """The log with other players. `change` is given those who sit down, and those who were already there."""
    log: list[ev.Entry] = []
    table: dict[Seat, Player] = {}
    for entry in entries:
        match event := entry.event:
            case ev.Start():
                everyone = dict(zip(Seat, event.players, strict=True))
                sitting = {seat: everyone[seat] for seat in event.rules.seating.seats}
                table = dict(zip(sitting, change(sitting, []), strict=True))
                names, ids = zip(*((each.name, each.id) for each in (everyone | table).values()), strict=True)
                entry = replace(entry, event=replace(event, names=names, ids=ids))
            case ev.Substitute(seat, player):
                (table[seat],) = change({seat: player}, [table[each] for each in table if each is not seat])
                entry = replace(entry, event=replace(event, player=table[seat]))
        log.append(entry)
    return log


def seated(entries: Iterable[ev.Entry]) -> list[Chair]:
    """Gives everyone who sits down in a log, in order."""
    chairs: list[Chair] = []

    def note(sitting: dict[Seat, Player], _: list[Player]) -> Iterable[Player]:
        chairs.extend(sitting.items())
        return sitting.values()

    recast(entries, note)
    return chairs


def identified(db: Connection, entries: Iterable[ev.Entry], *, any_case: bool = True) -> list[ev.Entry]:
    """The log as it is stored, in which everybody has an id.

    A restore by 0.2.0 could give two players at one table the same id. They are told apart again by name.
    """

    def change(sitting: dict[Seat, Player], others: list[Player]) -> Iterable[Player]:
        ids = [each.id for each in sitting.values()]
        sitting = {
            seat: each if ids.count(each.id) == 1 else Player(each.name) for seat, each in sitting.items()
        }
        found = numbers(db, [*map(called, sitting, sitting.values()), *others], any_case=any_case)
        for each, number in zip(sitting.values(), found, strict=False):
            yield each if each.id else replace(each, id=player(db, number).id)

    return recast(entries, change)


def current(db: Connection, entries: Iterable[ev.Entry]) -> list[ev.Entry]:
    """The log as it is read, in which everybody is who they are today."""

    def change(sitting: dict[Seat, Player], _: list[Player]) -> Iterable[Player]:
        for seat, then in sitting.items():
            now = today(db, then)
            yield Player() if not then.name and now.name == seat.name.title() else now

    return recast(entries, change)


def with_our_ids(db: Connection, logs: Sequence[Sequence[ev.Entry]]) -> list[list[ev.Entry]]:
    """Another program's players go by name. Its ids only tell apart two of one name, in all these logs."""
    everyone = dict.fromkeys(player for log in logs for _, player in seated(log))
    met = {each: each if by_id(db, each.id) else Player(each.name) for each in everyone}
    marked = [each for each in met if each.id and each.name]
    for each, number in zip(marked, numbers(db, [met[each] for each in marked]), strict=True):
        met[each] = replace(each, id=player(db, number).id)
    return [recast(log, lambda sitting, _: [met[each] for each in sitting.values()]) for log in logs]


# On the list


def label(db: Connection, number: int) -> str:
    """The name, with a number after it if it is shared."""
    name = player(db, number).name
    found = db.execute(
        f"SELECT number FROM players WHERE folded = ? AND name = ? AND {PRESENT} ORDER BY number",
        (fold(name), name),
    )
    namesakes = [each for (each,) in found]
    return f"{name} ({namesakes.index(number) + 1})" if number in namesakes and namesakes[1:] else name


def named(db: Connection, who: str) -> int:
    """The one player whom an id, a name or a label stands for."""
    if number := who.isprintable() and by_id(db, who):
        return number
    present = db.execute(f"SELECT number, name FROM players WHERE {PRESENT} ORDER BY number").fetchall()
    found: list[int] = (
        [number for number, name in present if name == tidy(who)]
        or [number for number, name in present if fold(name) == fold(who)]
        or [number for number, _ in present if fold(label(db, number)) == fold(who)]
    )
    if not found:
        raise InputError(f"no game has a player called {who!r}")
    if len(found) > 1:
        labels = " or ".join(repr(label(db, number)) for number in found)
        raise InputError(f"{len(found)} players are called {who!r}; say {labels}")
    return found[0]


def remove(db: Connection, who: str) -> None:
    """Takes a player off the lists. Their games stay, since those are other people's records too."""
    db.execute("UPDATE players SET removed = 1 WHERE number = ?", (number := named(db, who),))
    note_change(db, number)
