"""The one writer: a thread that owns the table, and takes taps and looks from one queue.

The search runs on it too, in short steps at the back of the queue, so a tap waits for at most one step.
"""

import math
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

from companion.device.game_lights import lights_of
from companion.device.lights import Lights
from companion.device.link import Link
from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre.game import Game
from companion.live.clock import Clock
from companion.live.faults import Faults
from companion.live.state import Refusal
from companion.records.stored_journal import StoredJournal
from companion.table.lookout import Briefing, News
from companion.table.table import Table, View
from companion.table.transcript import Transcript

CATCH_UP = 5.0
"""Seconds between tries at a disk that would not take the game."""


class Published(NamedTuple):
    view: View | None = None
    game_id: int | None = None
    refusal: Refusal | None = None


class Scorer:
    """Only `close` waits. What a job did shows in `published` once the journal has it."""

    def __init__(self, link: Link, clock: Clock, faults: Faults) -> None:
        self._link, self._clock, self._faults = link, clock, faults
        self._thread = ThreadPoolExecutor(1, "scorer")
        self._journal: StoredJournal | None = None
        self._table: Table | None = None
        self._refusal: Refusal | None = None
        self._refusals = 0
        self._told = -math.inf
        self._seeing = self._thinking = False
        self._tried = -math.inf
        self._other_lights: Lights | None = None
        self.published = Published()
        self.briefing: Briefing | None = None
        self.viewing: object | None = None
        """Stands for one unbroken watch of one game. Looks made for an earlier one are dropped."""

    def do(self, job: Callable[[], object], doing: str = "keeping the score") -> Future[None]:
        return self._thread.submit(self._run, job, doing)

    def sit(self, journal: StoredJournal | None) -> None:
        """Opens a game, or with None closes it. Only a job may call this."""
        if journal is not self._journal:
            self._finish_thinking()
        self._store_again()
        report = partial(self._faults.report, "following the cards")
        self._table = Table(journal, stepwise=True, report=report) if journal else None
        self._journal, self._seeing, self._refusal = journal, False, None
        # The briefing comes first, or the watcher might number its landings as for the last game.
        self.briefing = self._table.briefing if self._table else None
        self.viewing = journal and object()
        if journal:
            times = [entry.at for entry in journal.entries]
            times += [landing.left or landing.arrived for landing in journal.landings.values()]
            self._clock.not_before(max(times, default=-math.inf))

    @property
    def game(self) -> Game | None:
        """Only a job may read this."""
        return self._table.game if self._table else None

    @property
    def transcript(self) -> Transcript | None:
        """Only a job may read this."""
        return self._table.transcript if self._table else None

    def hear(
        self, event: ev.Event, at: float, hand: int | None = None, stamp: ev.Stamp | None = None
    ) -> None:
        """Only a job may call this."""
        if not self._table:
            raise InputError("no game is open")
        self._table.tap(event, self._time(at), hand, stamp)
        self._refusal = None

    def see(self, viewing: object, at: float, news: News) -> Future[None]:
        def job() -> None:
            if self._table and viewing is self.viewing:
                self._seeing = True
                self._table.see(self._time(at), news)

        return self.do(job, "following the cards")

    def lose_sight(self) -> None:
        def job() -> None:
            if self._table and self._seeing:
                self._seeing, self.viewing = False, object()
                self._table.lose_sight(self._time(self._clock()))

        self.do(job)

    def show(self, lights: Lights | None) -> None:
        def job() -> None:
            self._other_lights = lights
            self._link.show(lights or (lights_of(self._table.game) if self._table else Lights()))

        self.do(job)

    def settle(self) -> Future[None]:
        """Gives a future that is done once the camera's account takes in every earlier tap and frame."""
        return self.do(self._finish_thinking, "following the cards")

    def close(self) -> None:
        self.settle().result()
        self.do(self._store_again)
        self._thread.shutdown()

    def _think(self) -> None:
        self._thinking = False
        if self._table and self._table.behind:
            self._table.think()

    def _finish_thinking(self) -> None:
        while self._table and self._table.behind:
            self._table.think()

    def _store_again(self) -> None:
        """Retries a write that failed. Any later write does so too, but a finished game has none."""
        if self._journal and self._journal.trouble:
            self._tried = self._clock()
            self._journal.write()

    def _time(self, at: float) -> float:
        """A frame may be read after a later tap was taken, but the table's time only goes forward."""
        self._told = max(self._told, at)
        return self._told

    def _run(self, job: Callable[[], object], doing: str) -> None:
        try:
            job()
        except InputError as error:
            self._refusals += 1
            self._refusal = Refusal(str(error), self._refusals)
        except Exception as error:
            self._faults.report(doing, error)
            if self._table:  # It may be half changed, so begin again from what was written down.
                with self._faults.caught("reopening the game"):
                    self.sit(self._journal)
        with self._faults.caught("showing the score"):
            if self._clock() - self._tried >= CATCH_UP:
                self._store_again()
            self._publish()
        if self._table and self._table.behind and not self._thinking:
            self._thinking = True
            self.do(self._think, "following the cards")

    def _publish(self) -> None:
        before, view = self.published.view, self._table.view if self._table else None
        self.briefing = self._table.briefing if self._table else None
        changed = view is not None and (before is None or view.game is not before.game)
        game_id = self._journal.id if self._journal else None
        self.published = Published(view if changed or view != before else before, game_id, self._refusal)
        if view and changed and not self._other_lights:
            self._link.show(lights_of(view.game))
