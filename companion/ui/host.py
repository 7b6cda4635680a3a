"""The evening that the screens are about. Memory holds it whole, so that it goes on with a full disk."""

import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import Any, Protocol

from companion.errors import InputError
from companion.euchre.game import Game
from companion.evening import hosting
from companion.evening.evening import Evening, Place
from companion.evening.ledger import Ledger, plans
from companion.evening.plan import Plan
from companion.live import LiveTable
from companion.live.state import LiveState

LONGEST = 18 * 3600
"""Seconds after which an evening that nobody ended is no longer tonight's."""


class Work(Protocol):
    def __call__(
        self, job: Callable[[], Any], done: Callable[[Any], object], refused: Callable[[str], object] = ...
    ) -> None: ...


def _ids(evening: Evening) -> set[str]:
    return {entry.id for entry in evening.entries}


class Host:
    """Any thread may read the evening and `change` it. The rest is for the screen's thread."""

    def __init__(self, live: LiveTable, work: Work) -> None:
        self._live, self._work, self._lock = live, work, threading.RLock()
        self.ledger = Ledger(live.store)
        self.evening: Evening | None = None
        self.trouble: str | None = None
        """Why the evening is not saved."""
        self.listeners: list[Callable[[], object]] = []
        """Each is called when the evening has changed, on the thread that changed it."""
        self.table_link: Callable[[int], str] | None = None
        """While phones can join, it gives the address for a table, counted from 0."""

    @property
    def tonight(self) -> Evening | None:
        """The evening, if it is still going on."""
        evening = self.evening
        return evening if evening and self.goes_on(evening) else None

    def goes_on(self, plan: Plan) -> bool:
        return not plan.over and plan.started is not None and self._live.now - plan.started < LONGEST

    @property
    def seconds_left(self) -> float | None:
        """Reads the clock of a timed round that has begun. It runs on while the app is closed."""
        evening = self.tonight
        if not (evening and evening.minutes and evening.began):
            return None
        return evening.began + 60 * evening.minutes - self._live.now

    def find(self) -> tuple[Ledger, Evening | None]:
        """Reads tonight's evening, or else the latest, for `open`. It waits for the disk."""
        store = self._live.store
        with suppress(InputError):  # The list of evenings tells of one that is damaged.
            recent = plans(store, 10)
            going_on = (number for number, plan in recent.items() if plan and self.goes_on(plan))
            if chosen := next(chain(going_on, recent), None):
                return (ledger := Ledger(store, chosen)), ledger.read()
        return Ledger(store), None

    def open(self, ledger: Ledger, evening: Evening | None) -> None:
        """Turns to a stored evening. If it is open already, what has come in since it was read stays."""
        with self._lock:
            if evening and self.evening and ledger.number == self.ledger.number:
                self._hold(self.evening.joined(evening))
            else:
                self.ledger, self.trouble = ledger, None
                self._hold(evening)

    def begin(self, evening: Evening) -> None:
        with self._lock:
            self.ledger = Ledger(self._live.store)
            self._hold(evening)
            self._save()

    def change(self, evening: Evening) -> None:
        """Adds and saves the entries that are new in this copy, so a stale copy undoes nothing.

        A copy of an evening that is no longer open is passed over.
        """
        with self._lock:
            if self.evening and not _ids(evening).isdisjoint(_ids(self.evening)):
                self._hold(evening.joined(self.evening))
                self._save()

    def refresh(self) -> None:
        """Reads the store again, where a game may have been fixed, a player renamed or a backup restored."""

        def adopt(stored: Evening, ledger: Ledger = self.ledger) -> None:
            if self.ledger is ledger and not self.trouble:
                self.open(ledger, stored)

        if self.trouble:
            self._save()
        elif self.evening:
            self._work(self.ledger.read, adopt, lambda _: None)  # What is in memory will do.

    def place_of(self, game: Game, number: int | None) -> Place | None:
        """Finds where a game belongs in the evening.

        A new one is known by its players and rules, so that none is lost between the deal and the next save.
        """
        evening = self.evening
        if not (evening and game.entries):
            return None
        first, due = game.entries[0], Place(evening.current)
        for place, known in evening.games.items():
            if evening.numbers.get(place, 0) == number or (first.at and known.entries[0].at == first.at):
                return place
        free = due not in evening.games and 0 < evening.dealt <= first.at
        return due if free and game.start == evening.start(due) else None

    def follow(self, state: LiveState) -> Place | None:
        """Keeps up with the game at the table. Gives its place, if it is the evening's."""
        with self._lock:
            before, game = self.evening, state.view and state.view.game
            if not (before and game and (place := self.place_of(game, state.game_id))):
                return None
            if before.games.get(place) is not game or before.numbers.get(place) != state.game_id:
                self._hold(after := before.played(place, game, state.game_id))
                if len(after.entries) > len(before.entries) or self.trouble:
                    self._save()
                if after.rounds != before.rounds:
                    self._work(partial(hosting.rebalanced, after), self.change)
            return place

    def _hold(self, evening: Evening | None) -> None:
        self.evening = evening
        for listener in self.listeners:
            listener()

    def _save(self) -> None:
        if self.evening:
            self._work(partial(self.ledger.write, self.evening), self._note, self._note)

    def _note(self, trouble: str | None) -> None:
        self.trouble = trouble
