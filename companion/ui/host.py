"""The evening that the screens are about. Memory holds it whole, so that it goes on with a full disk."""

from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

from companion.euchre.game import Game
from companion.evening.evening import Evening, Place, Plan
from companion.evening.ledger import Ledger
from companion.live import LiveTable
from companion.live.state import LiveState

LONGEST = 18 * 3600
"""Seconds after which an evening that nobody ended is no longer tonight's."""


class Work(Protocol):
    def __call__(
        self, job: Callable[[], Any], done: Callable[[Any], object], refused: Callable[[str], object] = ...
    ) -> None: ...


class Host:
    """Only the screen's thread changes it."""

    def __init__(self, live: LiveTable, work: Work) -> None:
        self._live, self._work = live, work
        self.ledger = Ledger(live.store)
        self.evening: Evening | None = None
        self.trouble: str | None = None
        """Why the evening is not saved."""

    @property
    def tonight(self) -> Evening | None:
        """The evening, if it is still going on."""
        return self.evening if self.evening and self.goes_on(self.evening) else None

    def goes_on(self, plan: Plan) -> bool:
        return not plan.over and plan.started is not None and self._live.now - plan.started < LONGEST

    def open(self, ledger: Ledger, evening: Evening | None) -> None:
        self.ledger, self.evening, self.trouble = ledger, evening, None

    def begin(self, evening: Evening) -> None:
        self.ledger = Ledger(self._live.store)
        self.change(evening)

    def change(self, evening: Evening) -> None:
        self.evening = evening
        self._work(partial(self.ledger.write, evening), self._note, self._note)

    def refresh(self) -> None:
        """A game may have been corrected or deleted elsewhere, or a player renamed."""

        def adopt(evening: Evening, before: Evening | None = self.evening) -> None:
            if self.evening is before and not self.trouble:
                self.evening = evening

        if self.evening and self.trouble:
            self.change(self.evening)
        elif self.evening:
            self._work(self.ledger.read, adopt, lambda _: None)  # What is in memory will do.

    def place_of(self, game: Game, number: int | None) -> Place | None:
        """Where a game belongs in the evening.

        A new one is known by its players and rules, so that none is lost between the deal and the next save.
        """
        if not (self.evening and game.entries):
            return None
        evening, first = self.evening, game.entries[0]
        for place, known in evening.games.items():
            if evening.numbers.get(place, 0) == number or (first.at and known.entries[0].at == first.at):
                return place
        due = Place(evening.current)
        free = due not in evening.games and not evening.result(due) and first.at >= evening.dealt
        return due if evening.dealt and free and game.start == evening.start(due) else None

    def follow(self, state: LiveState) -> Place | None:
        """Keeps up with the game at the table. Gives its place, if it is the evening's."""
        if not (self.evening and state.view and (place := self.place_of(state.view.game, state.game_id))):
            return None
        before, game = self.evening, state.view.game
        if before.games.get(place) is not game or before.numbers.get(place) != state.game_id:
            self.evening = after = before.played(place, game, state.game_id)
            if (after.rounds, after.numbers) != (before.rounds, before.numbers) or self.trouble:
                self.change(after)
        return place

    def _note(self, trouble: str | None) -> None:
        self.trouble = trouble
