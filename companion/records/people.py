"""The people who play. A log names them by id, and is read with the names that they have today.

A row of `players` whose `now` is set is somebody's past: a player who was merged, or a name that was given
up. It leads to the row that stands for them now, in one step.
"""

import unicodedata
import uuid
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from sqlite3 import Connection

from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre.seats import Player, Seat
from companion.records import codec
from companion.records.schema import BEGUN

SEAT_NAMES = tuple(seat.name.title() for seat in Seat)
"""A seat that nobody named is counted as a player called by it, who can be renamed later."""

_SEATED = "EXISTS (SELECT 1 FROM seats WHERE player = players.number)"
_PRESENT = f"now IS NULL AND (enrolled OR {_SEATED})"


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


def insert(db: Connection, player: Player, now: int | None = None) -> int:
    statement = "INSERT INTO players (id, name, folded, now) VALUES (?, ?, ?, ?)"
    return db.execute(statement, (player.id, tidy(player.name), fold(player.name), now)).lastrowid or 0


def enroll(db: Connection, players: Sequence[Player]) -> None:
    for number in numbers(db, players):
        db.execute("UPDATE players SET enrolled = 1 WHERE number = ?", (number,))


def by_id(db: Connection, id: str) -> int | None:
    row = db.execute("SELECT coalesce(now, number) FROM players WHERE id = ?", (id,)).fetchone()
    return row[0] if row else None


def by_name(db: Connection, name: str, *, any_case: bool = True) -> list[int]:
    """Everyone who is called so, the likeliest first."""
    found = db.execute(
        "SELECT number FROM players WHERE folded = ?1 AND now IS NULL AND (name = ?2 OR ?3) "
        f"ORDER BY ({_PRESENT}) DESC, name = ?2 DESC, number",
        (fold(name), tidy(name), any_case),
    )
    return [number for (number,) in found]


def player(db: Connection, number: int) -> Player:
    if not (row := db.execute("SELECT name, id FROM players WHERE number = ?", (number,)).fetchone()):
        raise codec.GarbledError(f"player {number} is missing")
    return codec.from_data({"name": row[0], "id": row[1]}, Player)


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
    found = db.execute(
        "SELECT number, count(DISTINCT games.id), max(started * nullif(dated, 0)) AS last FROM players "
        f"LEFT JOIN seats ON player = number LEFT JOIN games ON games.id = game AND {BEGUN} "
        f"WHERE {_PRESENT} GROUP BY number ORDER BY last DESC, folded"
    )
    known = [
        Person(player(db, number), games, last, label(db, number)) for number, games, last in found.fetchall()
    ]
    return [each for each in known if each.player.name not in SEAT_NAMES]


def names(db: Connection, number: int) -> set[str]:
    """All that a player has been called, folded."""
    return {name for (name,) in db.execute("SELECT folded FROM players WHERE ? IN (number, now)", (number,))}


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
                table = dict(zip(Seat, change(dict(zip(Seat, event.players, strict=True)), []), strict=True))
                names, ids = zip(*((each.name, each.id) for each in table.values()), strict=True)
                entry = replace(entry, event=replace(event, names=names, ids=ids))
            case ev.Substitute(seat, player):
                (table[seat],) = change({seat: player}, [table[each] for each in table if each is not seat])
                entry = replace(entry, event=replace(event, player=table[seat]))
        log.append(entry)
    return log


def identified(db: Connection, entries: Iterable[ev.Entry], *, any_case: bool = True) -> list[ev.Entry]:
    """The log as it is stored, in which everybody has an id."""

    def change(sitting: dict[Seat, Player], others: list[Player]) -> Iterable[Player]:
        found = numbers(db, [*map(called, sitting, sitting.values()), *others], any_case=any_case)
        for each, number in zip(sitting.values(), found, strict=False):
            yield replace(each, id=player(db, number).id)

    return recast(entries, change)


def current(db: Connection, entries: Iterable[ev.Entry]) -> list[ev.Entry]:
    """The log as it is read, in which everybody is who they are today."""

    def change(sitting: dict[Seat, Player], _: list[Player]) -> Iterable[Player]:
        for seat, then in sitting.items():
            today = player(db, number) if (number := by_id(db, then.id)) else then
            yield Player() if not then.name and today.name == seat.name.title() else today

    return recast(entries, change)


# From elsewhere


@dataclass(frozen=True)
class Identity:
    """All that the store knows of one person."""

    player: Player
    former: tuple[Player, ...] = ()
    """The ids and names that they have had."""
    enrolled: bool = False


def identities(db: Connection) -> Iterator[Identity]:
    """Those on the list come first."""
    former: dict[int, list[Player]] = {}
    for number, now in db.execute("SELECT number, now FROM players WHERE now").fetchall():
        former.setdefault(now, []).append(player(db, number))
    today = f"SELECT number, enrolled FROM players WHERE now IS NULL ORDER BY ({_PRESENT}) DESC, number"
    for number, enrolled in db.execute(today).fetchall():
        yield Identity(player(db, number), tuple(former.get(number, ())), bool(enrolled))


def adopt(db: Connection, identities: Sequence[Identity]) -> None:
    """Make another store's ids good in this one. A stranger is taken for our player of the same name."""
    known = [
        next(filter(None, (by_id(db, was.id) for was in (each.player, *each.former))), None)
        for each in identities
    ]
    free = {number for (number,) in db.execute(f"SELECT number FROM players WHERE {_PRESENT}")} - set(known)
    for each, number in zip(identities, known, strict=True):
        namesakes = (other for other in by_name(db, each.player.name) if other in free) if free else iter(())
        number = number or next(namesakes, None) or by_id(db, each.player.id) or insert(db, each.player)
        free.discard(number)
        for was in (each.player, *each.former):
            if not by_id(db, was.id):
                insert(db, was, now=number)
        db.execute("UPDATE players SET enrolled = max(enrolled, ?) WHERE number = ?", (each.enrolled, number))


def with_our_ids(db: Connection, logs: Sequence[Sequence[ev.Entry]]) -> list[list[ev.Entry]]:
    """Another program's players go by name. Its ids only tell apart two of one name, in all these logs."""
    met: dict[Player, Player] = {}

    def note(sitting: dict[Seat, Player], _: list[Player]) -> Iterable[Player]:
        met.update((each, each if by_id(db, each.id) else Player(each.name)) for each in sitting.values())
        return sitting.values()

    for log in logs:
        recast(log, note)
    marked = [each for each in met if each.id and each.name]
    for each, number in zip(marked, numbers(db, [met[each] for each in marked]), strict=True):
        met[each] = replace(each, id=player(db, number).id)
    return [recast(log, lambda sitting, _: [met[each] for each in sitting.values()]) for log in logs]


# Renaming and merging


def label(db: Connection, number: int) -> str:
    """The name, with a number after it if it is shared."""
    name = player(db, number).name
    found = db.execute(
        f"SELECT number FROM players WHERE folded = ? AND name = ? AND {_PRESENT} ORDER BY number",
        (fold(name), name),
    )
    namesakes = [each for (each,) in found]
    return f"{name} ({namesakes.index(number) + 1})" if number in namesakes and namesakes[1:] else name


def named(db: Connection, who: str) -> int:
    """The one player whom an id, a name or a label stands for."""
    if number := who.isprintable() and by_id(db, who):
        return number
    present = db.execute(f"SELECT number, name FROM players WHERE {_PRESENT} ORDER BY number").fetchall()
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


def rename(db: Connection, who: str, name: str, *, namesake: bool) -> int:
    number, name = named(db, who), Player(tidy(name)).name
    if not name:
        raise InputError("the new name is empty")
    if name == (old := player(db, number).name):
        return 0
    taken = f"SELECT 1 FROM players WHERE folded = ? AND number != ? AND {_PRESENT}"
    if not namesake and db.execute(taken, (fold(name), number)).fetchone():
        raise InputError(f"there is already a player called {name!r}; merge the two if they are one person")
    insert(db, new_player(old), now=number)
    db.execute("UPDATE players SET name = ?, folded = ? WHERE number = ?", (name, fold(name), number))
    return len(_games(db, number))


def merge(db: Connection, who: str, into: str) -> int:
    old, new = named(db, who), named(db, into)
    if old == new:
        return 0
    met = "SELECT min(game) FROM seats WHERE player = ? AND ? IN (partner, on_left, on_right)"
    if game := db.execute(met, (old, new)).fetchone()[0]:
        one, other = player(db, old).name, player(db, new).name
        raise InputError(f"{one!r} and {other!r} are two people: both played in game {game}")
    games = _games(db, old)
    for column in ("player", "partner", "on_left", "on_right"):
        db.execute(f"UPDATE seats SET {column} = ? WHERE {column} = ?", (new, old))
    db.execute("UPDATE players SET now = ? WHERE ? IN (number, now)", (new, old))
    return len(games)


def _games(db: Connection, number: int) -> set[int]:
    return {game for (game,) in db.execute("SELECT game FROM seats WHERE player = ?", (number,))}
