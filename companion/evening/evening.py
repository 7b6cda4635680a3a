"""An evening: a fold over its log, as a game is."""

from __future__ import annotations

import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from companion.euchre import events as ev
from companion.euchre.game import Game
from companion.euchre.rules import Outcome
from companion.euchre.score import Score
from companion.euchre.seats import Player, Seat, Team
from companion.evening.plan import Plan
from companion.evening.rounds import Round, SeatedTable, laid_out
from companion.records import codec
from companion.records import evening_log as log
from companion.records.evening_log import EveningEntry, GameResult, Players, ScoreClaim


class Place(NamedTuple):
    """Of one game. Both count from 0, and the tablet is at table 0."""

    round: int
    table: int = 0


def result_of(game: Game) -> GameResult | None:
    """None until the game is over."""
    if not game.over:
        return None
    loners = [hand.loner for hand in game.hands if hand.outcome is Outcome.MARCH]
    beaten = [
        hand.contract.defenders for hand in game.hands if hand.contract and hand.outcome is Outcome.EUCHRED
    ]
    euchres = Score.of(
        {side: sum(not set(side.seats).isdisjoint(each) for each in beaten) for side in game.seating.sides}
    )
    return GameResult(game.score, tuple(map(loners.count, Seat)), euchres)


@dataclass(frozen=True, kw_only=True)
class Evening(Plan):
    """Begin with `Evening()` or `Evening.of(entries)`. Each change gives a new one with a longer log."""

    entries: tuple[EveningEntry, ...] = field(default=(), repr=False)
    known: Mapping[int, Game] = field(default_factory=dict, repr=False)
    """The games that the log refers to, by number. One that the disk has not taken has a negative number."""
    players: tuple[Player, ...] = ()
    """All who have been here."""
    here: tuple[Player, ...] = ()
    rounds: tuple[Round, ...] = ()

    @classmethod
    def of(cls, entries: Iterable[EveningEntry], games: Mapping[int, Game] | None = None) -> Evening:
        ordered, games = log.in_order({each.id: each for each in entries}.values()), games or {}
        rounds = _rounds(ordered, {number: result_of(game) for number, game in games.items()})
        present: dict[Player, bool] = {}
        for entry in ordered:
            if isinstance(entry.event, log.Attended):
                present.update(dict.fromkeys(entry.event.players, entry.event.here))
        for each in rounds:
            present.update({one: present.get(one, True) for one in (*each.lineup.playing, *each.out)})
        plan, last = _plan(ordered), max(0, len(rounds) - 1)
        return cls(
            **{**vars(plan), "current": last if plan.over else min(max(0, plan.current), last)},
            entries=tuple(ordered),
            known=games,
            players=tuple(present),
            here=tuple(player for player, here in present.items() if here),
            rounds=rounds,
        )

    # How it stands

    def places(self, number: int | None = None) -> Iterator[Place]:
        """Of one round, or of all."""
        for each in range(len(self.rounds)) if number is None else [number]:
            yield from (Place(each, table) for table in range(len(self.rounds[each].tables)))

    def table(self, place: Place) -> SeatedTable:
        return self.rounds[place.round].tables[place.table]

    def sitting(self, place: Place) -> Players:
        """North, East, South and any West, as the game begins."""
        return self.table(place).seats

    def claims(self, place: Place) -> tuple[ScoreClaim, ...]:
        """The differing accounts of a table's game. A game that is known hand by hand comes first."""
        return scores.claims if (scores := self.table(place).scores) else ()

    @cached_property
    def disputes(self) -> Mapping[Place, tuple[ScoreClaim, ...]]:
        """The tables whose score the host has to settle."""
        scores = ((place, self.table(place).scores) for place in self.places())
        return {place: each.claims for place, each in scores if each and each.disputed}

    @cached_property
    def games(self) -> Mapping[Place, Game]:
        """Those that are known hand by hand."""
        return {place: self.known[number] for place, number in self._linked().items()}

    @cached_property
    def numbers(self) -> Mapping[Place, int]:
        """Of the same games, in the store."""
        return {place: number for place, number in self._linked().items() if number > 0}

    def _linked(self) -> dict[Place, int]:
        return {place: one.number for place in self.places() for one in self.claims(place)[:1] if one.number}

    def result(self, place: Place) -> GameResult | None:
        """None until the game is over, and while its score is disputed."""
        scores = self.table(place).scores
        return scores.claims[0].result if scores and not scores.disputed else None

    def begun(self, number: int) -> bool:
        return any(map(self.claims, self.places(number)))

    def awaited(self, number: int) -> list[Place]:
        return [place for place in self.places(number) if not self.result(place)]

    @property
    def missing(self) -> list[Place]:
        """The tables, up to the current round, that have no settled score."""
        return [place for place in self.places() if place.round <= self.current and not self.result(place)]

    @property
    def reopened(self) -> list[Place]:
        """The tablet's games in earlier rounds that a correction has left short of their end."""
        return sorted(
            each for each in self.numbers if each.round < self.current and not self.games[each].over
        )

    @property
    def series(self) -> Score:
        """Games won, where partners are fixed."""
        winners = [result.score.leader for result in map(self.result, self.places()) if result]
        return Score(*map(winners.count, Team))

    def start(self, place: Place) -> ev.Start:
        """At a table of three, West's chair is empty."""
        players = self.sitting(place)
        empty = tuple(Seat)[len(players) :]
        names, ids = zip(
            *((each.name, each.id) for each in (*players, *[Player()] * len(empty))), strict=True
        )
        return ev.Start(replace(self.rules, empty=empty), names, ids)

    def dealer(self, place: Place) -> Seat:
        """The deal goes on round the table from the last game."""
        before = self.games.get(place._replace(round=place.round - 1))
        return self.start(place).rules.seating.starting_with(
            before.hand.next_dealer if before else Seat.SOUTH
        )[0]

    # What happens to it

    def then(self, *events: log.Event, author: str = "") -> Evening:
        added = log.stamped(self.entries, events, time.time(), author)
        return Evening.of([*self.entries, *added], self.known) if added else self

    def joined(self, other: Evening) -> Evening:
        """With all that another copy of this evening holds. Its names and games are taken as the newer."""
        return Evening.of([*self.entries, *other.entries], {**self.known, **other.known})

    def planned(self, **changes: Any) -> Evening:
        """With other values for these fields of the plan."""
        terms = {name: codec.to_data(new) for name, new in changes.items() if new != getattr(self, name)}
        return self.then(log.Planned(terms)) if terms else self

    def attended(self, here: Sequence[Player]) -> Evening:
        """With just these players here. No round is seated again."""
        came = tuple(each for each in here if each not in self.here)
        gone = tuple(each for each in self.here if each not in here)
        return self.then(*(each for each in (log.Attended(came), log.Attended(gone, False)) if each.players))

    def seated(self, round: int, tables: Iterable[Sequence[Player]], out: Sequence[Player] = ()) -> Evening:
        """With a round seated, or with no tables dropped. Scores stay with the players who made them."""
        return self.then(log.Seated(self._number(round), tuple(map(tuple, tables)), tuple(out)))

    def swapped(self, round: int, one: Player, other: Player) -> Evening:
        """Two players change places in one round, and each takes the other's score if there is one."""

        def swap(player: Player) -> Player:
            return {one: other, other: one}.get(player, player)

        before = self.rounds[round]
        scores = (entry for table in before.tables if table.scores for entry in table.scores.entries)
        moved = [
            replace(scored, players=tuple(map(swap, scored.players)), replaces=(entry.id,))
            for entry, scored in log.standing(list(scores))
            if {one, other} & set(scored.players)
        ]
        tables = tuple(tuple(map(swap, table.seats)) for table in before.tables)
        byes = tuple((swap(player), points) for player, points in before.byes)
        return self.then(log.Seated(before.number, tables, tuple(map(swap, before.out)), byes), *moved)

    def scored(self, place: Place, result: GameResult | None) -> Evening:
        """With the host's word on a score, or with it rubbed out. It replaces any score or game there."""
        return self.settled(place, ScoreClaim(self.sitting(place), result))

    def settled(self, place: Place, claim: ScoreClaim) -> Evening:
        """With this account of a table in place of all the others."""
        result = None if claim.number > 0 else claim.result
        where = self._number(place.round), place.table
        return self.then(log.Scored(*where, claim.players, result, claim.number, self._ids(place)))

    def played(self, place: Place, game: Game, number: int | None = None) -> Evening:
        """With this game as it stands. Who really sat down to it outranks who was meant to.

        A game that the disk has not taken has no number, so the log keeps its final score instead.
        """
        key, meant = number or -1 - place.round * log.MOST_ROUNDS - place.table, self.sitting(place)
        players = tuple(
            real if real.id else each for each, real in zip(meant, game.start.players, strict=False)
        )
        evening = Evening.of(self.entries, {**self.known, key: game})
        result = None if number else result_of(game)
        scores = self.table(place).scores
        ours = [
            (e, s) for e, s in log.standing(scores.entries if scores else ()) if s.game == key or s.game < 0
        ]
        if [(each.game, each.players, each.result) for _, each in ours] == [(key, players, result)]:
            return evening
        replaces = tuple(entry.id for entry, _ in ours) or self._ids(place)
        scored = log.Scored(self._number(place.round), place.table, players, result, key, replaces)
        return evening.then(scored).planned(dealt=0)

    def reported(
        self,
        round: int,
        players: Players,
        result: GameResult,
        *,
        author: str,
        id: str,
        doubtful: bool = False,
    ) -> Evening:
        """With a score from another device, which replaces only that author's own. An id counts once."""
        if any(entry.id == id for entry in self.entries):
            return self
        number = self._number(round)
        own = (
            entry.id
            for entry, scored in log.standing(self.entries)
            if (entry.author, scored.round) == (author, number) and set(players) & set(scored.players)
        )
        places = self.places(round) if round < len(self.rounds) else ()
        table = next((place.table for place in places if players[0] in self.sitting(place)), 0)
        scored = log.Scored(number, table, players, result, replaces=tuple(own), doubtful=doubtful)
        (entry,) = log.stamped(self.entries, [scored], time.time(), author)
        return Evening.of([*self.entries, replace(entry, id=id)], self.known)

    def _number(self, round: int) -> int:
        """Gives the log's number for a round, which may be one that is still to be seated."""
        if round < len(self.rounds):
            return self.rounds[round].number
        return round + (self.rounds[-1].number + 1 - len(self.rounds) if self.rounds else 0)

    def _ids(self, place: Place) -> tuple[str, ...]:
        return tuple(entry.id for entry in scores.entries) if (scores := self.table(place).scores) else ()


def _plan(entries: Sequence[EveningEntry]) -> Plan:
    """Terms that make no sense are passed over, so that no entry can make a whole evening unreadable."""
    terms: dict[str, Any] = {}
    for entry in entries:
        if isinstance(entry.event, log.Planned):
            with suppress(codec.UnknownError):
                codec.from_data(entry.event.terms, Plan)
                terms.update(entry.event.terms)
    return codec.from_data(terms, Plan)


def _rounds(entries: Sequence[EveningEntry], games: Mapping[int, GameResult | None]) -> tuple[Round, ...]:
    drawn = log.seatings(entries)
    scores: dict[int, list[log.TableScores]] = {}
    for table in log.table_scores(entries, games):
        scores.setdefault(table.round, []).append(table)
    rounds = (
        laid_out(drawn.get(number) or log.Seated(number), scores.get(number, ()))
        for number in sorted({*drawn, *scores})
    )
    return tuple(each for each in rounds if each.tables)
