"""All that a store knows of its players, and how one store takes in another's."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from sqlite3 import Connection

from companion.euchre.seats import Player
from companion.records import codec, merging, people

# Backups hold these, so a field's name and default never change.


@dataclass(frozen=True)
class Identity:
    """One row of `players`, and under a person's own row those of their past."""

    player: Player
    former: tuple[Player, ...] = ()
    enrolled: bool = False
    named: float = 0
    """When the name, or `removed`, was last changed."""
    removed: bool = False

    @property
    def rows(self) -> tuple[Player, ...]:
        return self.player, *self.former


@dataclass(frozen=True)
class Merge:
    one: str
    other: str
    at: float = 0
    undone: bool = False


@dataclass(frozen=True)
class Roster:
    players: tuple[Identity, ...]
    """Those on the list come first."""
    merges: tuple[Merge, ...] | None = None
    """None from 0.2.0, which kept only each person's past."""
    past: tuple[Identity, ...] = ()
    """The former rows that have something of their own to come back to, if a merge is undone."""


def read(db: Connection) -> Roster:
    """Reads any version's store that has players."""
    found = db.execute("SELECT * FROM players ORDER BY number")
    rows = [dict(zip((name for name, *_ in found.description), row, strict=True)) for row in found]
    own = {row["number"]: codec.from_data({**row, "player": row}, Identity) for row in rows}
    former: dict[int, list[Player]] = {}
    for row in rows:
        former.setdefault(row["now"], []).append(own[row["number"]].player)
    persons = {
        row["number"]: replace(own[row["number"]], former=tuple(former.get(row["number"], ())))
        for row in rows
        if not row["now"]
    }
    if not (rows and "named" in rows[0]):
        return Roster(tuple(persons.values()))
    listed = {number for (number,) in db.execute(f"SELECT number FROM players WHERE {people.PRESENT}")}
    merges = db.execute("SELECT one, other, at, undone FROM merges").fetchall()
    return Roster(
        tuple(persons[number] for number in sorted(persons, key=lambda number: number not in listed)),
        tuple(Merge(*codec.from_data(merge, tuple[str, str, float, bool])) for merge in merges),
        tuple(
            each for number, each in own.items() if number not in persons and each != Identity(each.player)
        ),
    )


def adopt(db: Connection, roster: Roster) -> None:
    """Takes in every row and every merge. Of two names for one id, the one that was given later stands."""
    if roster.merges is None:
        roster = Roster(
            tuple(replace(each, named=1) if each.former else each for each in roster.players),
            tuple(Merge(was.id, each.player.id) for each in roster.players for was in each.former),
        )
    namesakes = list(_namesakes(db, roster.players))
    for each in (*roster.players, *roster.past):
        name, number = people.tidy(each.player.name), people.row(db, each.player)
        db.execute(
            "UPDATE players SET enrolled = 1 WHERE number = ? AND ? > enrolled", (number, each.enrolled)
        )
        db.execute(
            "UPDATE players SET name = ?1, folded = ?2, named = ?3, removed = ?4 "
            "WHERE number = ?5 AND (named, name) < (?3, ?1)",
            (name, people.fold(name), each.named, each.removed, number),
        )
        for was in each.former:
            people.row(db, was)
    for merge in (*(roster.merges or ()), *namesakes):
        merging.note(db, merge.one, merge.other, merge.at, undone=merge.undone)
    merging.regroup(db)


def _namesakes(db: Connection, theirs: Sequence[Identity]) -> Iterator[Merge]:
    """Pairs the people whom only one of the two stores knows: by their names today, and then by any name."""
    known = {was.id for each in theirs for was in each.rows}
    listed = {id for (id,) in db.execute(f"SELECT id FROM players WHERE {people.PRESENT}")}
    here = read(db).players
    ours = [
        each for each in here if each.player.id in listed and known.isdisjoint(was.id for was in each.rows)
    ]
    known = {was.id for each in here for was in each.rows}
    strangers = [each for each in theirs if known.isdisjoint(was.id for was in each.rows)]
    unused = {each.player.id: _names(each) for each in (*ours, *strangers)}
    called: dict[str, list[Player]] = {}
    for each in ours:
        for name in unused[each.player.id]:
            called.setdefault(name, []).append(each.player)
    for today_only, stranger in product((True, False), (each.player for each in strangers)):
        for name in [people.fold(stranger.name)] if today_only else sorted(unused[stranger.id]):
            for one in called.get(name, ()):
                shared = unused[stranger.id] & unused[one.id]
                if name in shared and not (today_only and people.fold(one.name) != name):
                    unused[stranger.id] -= shared
                    unused[one.id] -= shared
                    yield Merge(stranger.id, one.id)


def _names(person: Identity) -> set[str]:
    """A seat's name that someone once had says nothing of who they are."""
    names = (person.player.name, *(was.name for was in person.former if was.name not in people.SEAT_NAMES))
    return {people.fold(name) for name in names if name}


def changes(before: Roster, after: Roster, listed: Mapping[str, str]) -> Iterator[str]:
    """Says what became of the people who were on the list, who are given by id with their labels."""
    now = {was.id: each for each in after.players for was in each.rows}
    for then in (each for each in before.players if each.player.id in listed):
        person, label = now[then.player.id], listed[then.player.id]
        if person.removed:
            yield f"{label} is removed from the list."
        elif people.fold(person.player.name) != people.fold(then.player.name):
            yield f"{label} is now {person.player.name}."
        for other in dict.fromkeys(now[was.id].player for was in then.former if now[was.id] is not person):
            yield f"{other.name} and {person.player.name} played at once, so they are two again."
