"""An evening in the store. Only the plan and the scores entered by hand are its own: the rest is games."""

import sys
import time
from dataclasses import fields, replace

from companion.errors import InputError
from companion.evening.evening import Evening, Place, Plan, Result
from companion.records import codec
from companion.records.evenings import StoredEvening
from companion.records.store import Store


class Ledger:
    """It waits for the disk, and raises InputError."""

    def __init__(self, store: Store, number: int | None = None) -> None:
        self._store = store
        self.number = number
        """None until a new evening is first written."""

    def read(self) -> Evening:
        """With its games as they stand now, and its players as they are known now."""
        stored = self._store.evening(self.number or 0)
        if not (plan := _plan(stored)):
            raise InputError(f"evening {stored.id} is damaged and cannot be read; its games are still stored")
        evening = Evening(**{**vars(plan), "players": tuple(self._store.who(plan.players))})
        numbers = {
            place: stored.games[_key(place)] for place in evening.places() if _key(place) in stored.games
        }
        games = {place: self._store.game(number) for place, number in numbers.items()}
        return replace(evening, games=games, numbers=numbers)

    def write(self, evening: Evening) -> None:
        for place, game in evening.games.items():
            if game.over and place not in evening.numbers:  # The disk never took it, so keep its score.
                evening = evening.scored(place, Result.of(game))
        plan = Plan(**{each.name: getattr(evening, each.name) for each in fields(Plan)})
        games = {_key(place): number for place, number in evening.numbers.items()}
        started = time.time() if evening.started is None else evening.started
        stored = StoredEvening(started, evening.over, codec.dumps(plan), games, self.number)
        self.number = self._store.save_evening(stored)


def plans(store: Store, limit: int = sys.maxsize) -> dict[int, Plan | None]:
    """Of the stored evenings by their numbers, newest first. None for one that is damaged."""
    return {each.id or 0: _plan(each) for each in store.evenings(limit)}


def _plan(stored: StoredEvening) -> Plan | None:
    try:
        plan = codec.loads(stored.data, Plan)
    except codec.UnreadableError:
        return None
    return plan if _holds_together(plan) else None


def _holds_together(plan: Plan) -> bool:
    tables = [table for each in plan.rounds for table in each.tables]
    named = set(plan.here).union(*(each.out for each in plan.rounds), *(table.seats for table in tables))
    return (
        0 <= plan.current < len(plan.rounds)
        and all(each.tables for each in plan.rounds)
        and all(
            len(table.seats) == 4 == len(table.result.loners if table.result else "NESW") for table in tables
        )
        and named <= set(range(len(plan.players)))
    )


def _key(place: Place) -> str:
    return f"round {place.round + 1} table {place.table + 1}"
