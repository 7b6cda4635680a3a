"""Who sits where in one round, and what earlier rounds say of who has met and who has sat out."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import combinations
from typing import Generic, NamedTuple, TypeVar

P = TypeVar("P", bound=Hashable)
"""A player, by whatever tells one from another."""


class Lineup(NamedTuple, Generic[P]):
    tables: tuple[tuple[P, ...], ...]
    """Each is North, East, South and West. A table of three has no West, and no partners."""
    out: tuple[P, ...] = ()

    @property
    def playing(self) -> list[P]:
        return [each for table in self.tables for each in table]


def lined_up(tables: Iterable[Iterable[P]], here: Sequence[P]) -> Lineup[P]:
    """Seats these tables. The rest of those who are here sit out."""
    seated = tuple(map(tuple, tables))
    playing = {each for table in seated for each in table}
    return Lineup(seated, tuple(each for each in here if each not in playing))


def partners(table: Sequence[P]) -> list[frozenset[P]]:
    return [frozenset(table[::2]), frozenset(table[1::2])] if len(table) == 4 else []


def partnerships(rounds: Iterable[Lineup[P]]) -> Counter[frozenset[P]]:
    """Counts how often each two have been partners."""
    return Counter(pair for each in rounds for table in each.tables for pair in partners(table))


def meetings(rounds: Iterable[Lineup[P]]) -> Counter[frozenset[P]]:
    """Counts how often each two have shared a table."""
    tables = (table for each in rounds for table in each.tables)
    return Counter(frozenset(pair) for table in tables for pair in combinations(table, 2))


def turns(here: Sequence[P], before: Sequence[Lineup[P]]) -> dict[P, tuple[int, bool]]:
    """Orders the line for sitting out, lowest first.

    It goes by how often each has sat out, and then by whether they missed the last round. Whoever arrives
    joins the back of the line.
    """
    sat: dict[P, int] = {}

    def joined(present: Sequence[P]) -> dict[P, int]:
        most = max((sat[each] for each in present if each in sat), default=0)
        return {each: sat.get(each, most) for each in present}

    for lineup in before:
        present = joined([*lineup.playing, *lineup.out])
        sat = {each: times + (each in lineup.out) for each, times in present.items()}
    playing = set(before[-1].playing if before else ())
    return {each: (times, each not in playing) for each, times in joined(here).items()}


def ways_round(table: tuple[P, ...]) -> Iterator[tuple[P, ...]]:
    """Gives every way to take the chairs that leaves partners facing each other."""
    for way in (table, table[::-1]):
        yield from (way[turn:] + way[:turn] for turn in range(len(way)))
