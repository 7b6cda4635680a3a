"""An evening as a value: its players, its rounds, and the games and scores that have come in."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, NamedTuple

from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre.game import Game
from companion.euchre.rules import Outcome, Rules
from companion.euchre.score import Score
from companion.euchre.seats import Player, Seat, Team
from companion.evening.charts import Four
from companion.evening.schedule import Seating, schedule

COMPANY = range(4, 25)
"""How many may be here at once."""
MOST_ROUNDS = 25


class Ranking(StrEnum):
    POINTS = "points"
    WINS = "wins"


class Place(NamedTuple):
    """Of one game. Both count from 0, and the tablet is at table 0."""

    round: int
    table: int = 0


@dataclass(frozen=True)
class Result:
    """What a tally card says of a game."""

    score: Score
    loners: tuple[int, ...] = (0, 0, 0, 0)
    """Lone hands that took all five, for North, East, South and West."""
    euchres: Score = field(default_factory=Score)
    """How often each team euchred the other."""

    @classmethod
    def of(cls, game: Game) -> Result:
        loners = [hand.loner for hand in game.hands if hand.outcome is Outcome.MARCH]
        beaten = [
            hand.call.maker.team for hand in game.hands if hand.call and hand.outcome is Outcome.EUCHRED
        ]
        return cls(game.score, tuple(map(loners.count, Seat)), Score(*(beaten.count(t.other) for t in Team)))


@dataclass(frozen=True)
class Table:
    seats: Four
    """Positions in the evening's `players`, as every player's number is."""
    result: Result | None = None
    """Entered by hand."""


@dataclass(frozen=True)
class Round:
    tables: tuple[Table, ...]
    out: tuple[int, ...] = ()

    @property
    def seating(self) -> Seating:
        return Seating(tuple(table.seats for table in self.tables), self.out)

    def swapped(self, swap: Mapping[int, int]) -> Round:
        tables = (replace(table, seats=_swapped(table.seats, swap)) for table in self.tables)
        return Round(tuple(tables), _swapped(self.out, swap))


@dataclass(frozen=True, kw_only=True)
class Plan:
    """The part of an evening that is stored as a document. No name or default in it may ever change."""

    players: tuple[Player, ...]
    """All who have been here."""
    here: tuple[int, ...] = ()
    started: float | None = None
    """Seconds since 1970. An imported evening may have no date."""
    rules: Rules = field(default_factory=Rules)
    best_of: int | None = None
    """For fixed partners, whose rounds are added one at a time."""
    minutes: int | None = None
    """For rounds against the clock."""
    ranking: Ranking = Ranking.POINTS
    rounds: tuple[Round, ...] = ()
    current: int = 0
    dealt: float = 0
    """When the tablet was asked for the current round's game, until that game is known."""
    over: bool = False
    title: str = ""
    about: Mapping[str, Any] = field(default_factory=dict)
    """The rest of what an imported file said of it."""


@dataclass(frozen=True, kw_only=True)
class Evening(Plan):
    """Begin with `Evening(players=...).seated(rounds)`. No evening is ever changed."""

    games: Mapping[Place, Game] = field(default_factory=dict)
    """Those that are known hand by hand."""
    numbers: Mapping[Place, int] = field(default_factory=dict)
    """Of the same games, in the store."""

    # How it stands

    def places(self, number: int | None = None) -> Iterator[Place]:
        """Of one round, or of all."""
        for each in range(len(self.rounds)) if number is None else [number]:
            yield from (Place(each, table) for table in range(len(self.rounds[each].tables)))

    def table(self, place: Place) -> Table:
        return self.rounds[place.round].tables[place.table]

    def sitting(self, place: Place) -> tuple[Player, ...]:
        """North, East, South and West, as the game begins."""
        if game := self.games.get(place):
            return game.start.players
        return tuple(self.players[each] for each in self.table(place).seats)

    def result(self, place: Place) -> Result | None:
        """None until the game is over."""
        if game := self.games.get(place):
            return Result.of(game) if game.over else None
        return self.table(place).result

    def begun(self, number: int) -> bool:
        return any(place in self.games or self.table(place).result for place in self.places(number))

    def awaited(self, number: int) -> list[Place]:
        return [place for place in self.places(number) if not self.result(place)]

    @property
    def reopened(self) -> list[Place]:
        """The tablet's games in earlier rounds that a correction has left short of their end."""
        return sorted(each for each in self.numbers if each.round < self.current and not self.result(each))

    @property
    def series(self) -> Score:
        """Games won, where partners are fixed."""
        winners = [result.score.leader for result in map(self.result, self.places()) if result]
        return Score(*map(winners.count, Team))

    @property
    def goes_on(self) -> bool:
        """There is a round to play after the current one. In a series, a tie is played again."""
        if self.best_of:
            return 2 * max(self.series.ns, self.series.ew) <= self.best_of
        return self.current + 1 < len(self.rounds)

    def start(self, place: Place) -> ev.Start:
        return ev.Start(
            self.rules, *zip(*((each.name, each.id) for each in self.sitting(place)), strict=True)
        )

    def dealer(self, place: Place) -> Seat:
        """The deal goes on round the table from the last game."""
        before = self.games.get(place._replace(round=place.round - 1))
        return before.hand.next_dealer if before else Seat.SOUTH

    # What happens to it

    def seated(self, rounds: int) -> Evening:
        """With everyone here, and so many rounds drawn up."""
        everyone = replace(self, here=tuple(range(len(self.players))))
        if self.best_of:
            return replace(everyone, rounds=(Round((Table(everyone.here),)),))
        return everyone._redrawn(0, rounds)

    def attended(self, here: Sequence[Player]) -> Evening:
        """Someone has come or gone. The rounds that have not begun are drawn up again."""
        players = (*self.players, *(each for each in here if each not in self.players))
        present = tuple(sorted(map(players.index, here)))
        if present == self.here:
            return self
        return replace(self, players=players, here=present)._redrawn(self._unbegun, len(self.rounds))

    def extended(self) -> Evening:
        """With one more round, even after the end."""
        if self.best_of:
            again = Round((Table(self.rounds[-1].tables[0].seats),))
            longer = replace(self, rounds=(*self.rounds, again))
        else:
            longer = self._redrawn(len(self.rounds), len(self.rounds) + 1)
        return replace(longer, over=False, current=self._unbegun if self.over else self.current)

    def swapped(self, number: int, one: int, other: int) -> Evening:
        """Two players change places in a round. Those after it are made fair again."""
        swap, rounds = {one: other, other: one}, list(self.rounds)
        # Before any game is behind them, the two can simply take each other's place all evening.
        throughout = number == self.current and (self.best_of or number == 0)
        for each in range(number, len(rounds) if throughout else number + 1):
            rounds[each] = rounds[each].swapped(swap)
        if throughout:
            return replace(self, rounds=tuple(rounds), here=tuple(sorted(_swapped(self.here, swap))))
        changed = replace(self, rounds=tuple(rounds))
        return changed._redrawn(max(number + 1, self._unbegun), len(rounds))

    def played(self, place: Place, game: Game, number: int | None = None) -> Evening:
        """With this game as it stands. Who really sat down to it outranks who was meant to."""
        evening = self.scored(place, None)
        for seat, player in enumerate(game.start.players):
            meant = evening.table(place).seats[seat]
            if player.id and player.id != evening.players[meant].id:
                ids = [each.id for each in evening.players]
                if player.id not in ids:
                    evening = replace(evening, players=(*evening.players, player))
                evening = evening.swapped(place.round, meant, [*ids, player.id].index(player.id))
        numbers = {**evening.numbers, place: number} if number else evening.numbers
        return replace(evening, games={**evening.games, place: game}, numbers=numbers, dealt=0)

    def scored(self, place: Place, result: Result | None) -> Evening:
        """With a score entered by hand, or rubbed out. It takes the place of any game there."""
        rounds, tables = list(self.rounds), list(self.rounds[place.round].tables)
        tables[place.table] = replace(tables[place.table], result=result)
        rounds[place.round] = replace(rounds[place.round], tables=tuple(tables))
        games = {each: game for each, game in self.games.items() if each != place}
        numbers = {each: number for each, number in self.numbers.items() if each != place}
        return replace(self, rounds=tuple(rounds), games=games, numbers=numbers)

    def advanced(self) -> Evening:
        """At the next round, or over if there is none."""
        if not self.goes_on:
            return self.ended()
        longer = self.extended() if self.current + 1 == len(self.rounds) else self
        return replace(longer, current=self.current + 1, dealt=0)

    def ended(self) -> Evening:
        rounds = self.rounds[: max(1, self._unbegun)]
        return replace(self, rounds=rounds, current=len(rounds) - 1, over=True)

    @property
    def _unbegun(self) -> int:
        return self.current + self.begun(self.current)

    def _redrawn(self, first: int, rounds: int) -> Evening:
        if first >= rounds:
            return self
        if len(self.here) not in COMPANY:
            raise InputError(f"an evening is for {COMPANY[0]} to {COMPANY[-1]} players, not {len(self.here)}")
        kept = self.rounds[:first]
        drawn = schedule(self.here, rounds - first, [each.seating for each in kept], int(self.started or 0))
        return replace(self, rounds=(*kept, *(Round(tuple(map(Table, fours)), out) for fours, out in drawn)))


def _swapped(players: Sequence[int], swap: Mapping[int, int]) -> tuple[int, ...]:
    return tuple(swap.get(each, each) for each in players)
