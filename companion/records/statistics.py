"""How players and partnerships have done: sums over the store's counts, which fold no game."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from sqlite3 import Connection
from typing import NamedTuple

from companion.euchre.rules import GameKind
from companion.euchre.seats import Player
from companion.records import people
from companion.records.schema import BEGUN
from companion.records.tally import SHARED, Tally

_TYPED = {"games": "1", "wins": "result > 0", "points": "points"}
"""What a score that was typed in or imported adds to a tally."""


@dataclass(frozen=True)
class Span:
    """Which games count. One with no date is in no year and no season."""

    year: int | None = None
    """By the local calendar."""
    evening: int | None = None
    since: date | None = None
    until: date | None = None
    """A season's first and last days."""
    kind: GameKind = GameKind.FOUR
    """Records are of one kind of game. Lists of games and evenings have every kind."""

    @property
    def games(self) -> str:
        """As a condition on the store's `games`."""
        linked = (
            f"games.id IN (SELECT game FROM evening_games WHERE stands AND evening = {self.evening or 0:d})"
        )
        return " AND ".join([BEGUN, *self._dates(), *[linked] * bool(self.evening)])

    @property
    def evenings(self) -> str:
        """As a condition on the store's `evenings`."""
        return " AND ".join([*self._dates(), f"evenings.id = {self.evening:d}" if self.evening else "1"])

    def _dates(self) -> list[str]:
        tests = []
        if self.year:
            tests.append(
                f"dated AND started >= {_new_year(self.year)} AND started < {_new_year(self.year + 1)}"
            )
        if self.since:
            tests.append(f"dated AND started >= {_midnight(self.since)}")
        if self.until:
            tests.append(f"dated AND started < {_midnight(self.until + timedelta(1))}")
        return tests


EVER = Span()


@dataclass(frozen=True)
class NamedTally:
    players: tuple[Player, ...]
    """One, or two partners."""
    tally: Tally
    label: str
    """Their names, in a way that tells namesakes apart."""

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)


@dataclass(frozen=True)
class Statistics:
    """Each list has the most wins first."""

    players: tuple[NamedTally, ...] = ()
    partnerships: tuple[NamedTally, ...] = ()


class Streaks(NamedTuple):
    """Finished games in a row. A tie ends any streak, and a game with no date is in none."""

    current: int = 0
    """Negative for losses."""
    wins: int = 0
    losses: int = 0

    @property
    def said(self) -> dict[str, str]:
        now = f"{'Won' if self.current > 0 else 'Lost'} {abs(self.current)}" if self.current else "-"
        return {"Streak now": now, "Best streak": f"Won {self.wins}", "Worst streak": f"Lost {self.losses}"}


class Period(NamedTuple):
    """A column of the chart."""

    label: str
    """The year is on a line of its own."""
    games: int
    wins: int


@dataclass(frozen=True)
class Record:
    """One player's. Each standing has this player's own counts, with or against the one that it names."""

    player: Player
    label: str
    tally: Tally
    partners: tuple[NamedTally, ...]
    opponents: tuple[NamedTally, ...]
    streaks: Streaks
    periods: tuple[Period, ...]
    """The days, months or years with a finished game, whichever is the finest that fits a chart."""


MOST_PERIODS = 12


def statistics(db: Connection, span: Span) -> Statistics:
    """Those who were removed are left out."""
    removed = {number for (number,) in db.execute("SELECT number FROM players WHERE removed")}
    pairs = [(pair, tally) for pair, tally in _sums(db, span, "player, partner") if pair[0] not in removed]
    players = _standings(db, (((player,), tally) for (player, _), tally in pairs))
    # What partners share is taken from one of them.
    none = dict.fromkeys(SHARED, 0)
    halves = (
        (sorted(pair), tally._replace(**none) if pair[0] > pair[1] else tally)
        for pair, tally in pairs
        if pair[1] not in removed
    )
    return Statistics(players, _standings(db, halves))


def record(db: Connection, number: int, span: Span) -> Record:
    tables = _sums(db, span, "partner, on_left, on_right", number)
    finished = f"SELECT at, result FROM {_lines(span, number)} WHERE games AND dated ORDER BY at, place"
    results = db.execute(finished).fetchall()
    return Record(
        people.player(db, number),
        people.label(db, number),
        _total(tally for _, tally in tables),
        _standings(db, ((others[:1], tally) for others, tally in tables)),
        _standings(db, (((each,), tally) for others, tally in tables for each in others[1:])),
        _streaks([result for _, result in results]),
        _periods(results),
    )


def years(db: Connection) -> list[int]:
    """Those with a game or an evening, the latest first."""
    found: list[int] = []
    latest = f"""SELECT max(started) FROM (
        SELECT max(started) AS started FROM games WHERE {BEGUN} AND dated AND started < ?1
        UNION SELECT max(started) FROM evenings WHERE dated AND started < ?1)"""
    while started := db.execute(latest, (_new_year(found[-1] if found else 3000),)).fetchone()[0]:
        found.append(datetime.fromtimestamp(started).year)
    return found


def kinds(db: Connection) -> list[GameKind]:
    """Those of which a game is stored."""
    found = db.execute(
        f"SELECT kind FROM games WHERE {BEGUN} UNION SELECT kind FROM evening_seats"
    ).fetchall()
    return [kind for kind in GameKind if (kind,) in found]


def _new_year(year: int) -> float:
    return _midnight(date(min(year, 3000), 1, 1))


def _midnight(day: date) -> float:
    return datetime.combine(day, time()).timestamp() if day.year > 1970 else 0


def _lines(span: Span, player: int | None) -> str:
    """Gives SQL for a line for each player of each game, whether it was scored here or only typed in."""
    wanted = f"kind = '{span.kind}'" + (f" AND player IN {people.rows_of(f'{player:d}')}" if player else "")
    common = "dated, player, partner, on_left, on_right, result"
    counts = " * (game NOT IN (SELECT game FROM evening_games WHERE overruled))"
    scored = ", ".join(f"seats.{count}{counts * (count in _TYPED)} AS {count}" for count in Tally._fields)
    typed = ", ".join(_TYPED.get(count, "0") for count in Tally._fields)
    return f"""(
        SELECT started AS at, game AS place, {common}, {scored}
            FROM games JOIN seats ON game = games.id WHERE {span.games} AND {wanted}
        UNION ALL SELECT at, round, {common}, {typed}
            FROM evenings JOIN evening_seats ON evening = evenings.id WHERE {span.evenings} AND {wanted})"""


def _sums(db: Connection, span: Span, by: str, player: int | None = None) -> list[tuple[list[int], Tally]]:
    """Each group is given as the people whom its rows now lead to, with 0 for a chair that nobody had."""
    sums, person = ", ".join(f"sum({count})" for count in Tally._fields), people.persons(db)
    found = db.execute(f"SELECT {by}, {sums} FROM {_lines(span, player)} GROUP BY {by}")
    keys = by.count(",") + 1
    return [
        ([person.get(each, each) for each in row[:keys]], Tally(*(int(count or 0) for count in row[keys:])))
        for row in found
    ]


def _total(tallies: Iterable[Tally]) -> Tally:
    return Tally(*map(sum, zip(*tallies, strict=True)))


def _standings(db: Connection, parts: Iterable[tuple[Sequence[int], Tally]]) -> tuple[NamedTally, ...]:
    gathered: dict[tuple[int, ...], list[Tally]] = {}
    for who, tally in parts:
        if all(who):
            gathered.setdefault(tuple(who), []).append(tally)
    known = {
        each: (people.label(db, each), people.player(db, each)) for each in set(itertools.chain(*gathered))
    }
    standings = []
    for who, tallies in gathered.items():
        labels, players = zip(*sorted((known[each] for each in who), key=lambda each: each[0]), strict=True)
        standings.append(NamedTally(players, _total(tallies), " & ".join(labels)))
    return tuple(sorted(standings, key=lambda each: (-each.tally.wins, each.tally.games, each.label)))


def _streaks(results: Sequence[int]) -> Streaks:
    runs = [sum(run) for _, run in itertools.groupby(results)] or [0]
    return Streaks(runs[-1], max(0, *runs), -min(0, *runs))


def _periods(results: Sequence[tuple[float, int]]) -> tuple[Period, ...]:
    days: dict[date, list[bool]] = {}
    for started, result in results:
        days.setdefault(date.fromtimestamp(started), []).append(result > 0)
    for label in ("{0:%b} {0.day}\n{0.year}", "{0:%b}\n{0.year}", "{0.year}"):
        periods: dict[str, list[bool]] = {}
        for day, won in days.items():
            periods.setdefault(label.format(day), []).extend(won)
        if len(periods) <= MOST_PERIODS:
            break
    return tuple(Period(name, len(won), sum(won)) for name, won in periods.items())[-MOST_PERIODS:]
