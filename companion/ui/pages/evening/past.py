"""Past evenings, and the way into a new one."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Any

from companion.euchre.seats import Player
from companion.evening import hosting
from companion.evening.evening import Evening
from companion.evening.ledger import Ledger, plans
from companion.ui import words as game_words
from companion.ui.navigator import Navigator
from companion.ui.pages import backups
from companion.ui.pages.evening import planning, rounds, words
from companion.ui.pages.evening.company import CompanyPage
from companion.ui.pages.evening.podium import PodiumPage
from companion.ui.pages.evening.season import SeasonPage
from companion.ui.pages.page import Ask, Page
from companion.ui.paint import controls, theme
from companion.ui.paint.box import Box
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Action, Pen
from companion.ui.paint.shapes import Icon

_BATCH = 40


def start(nav: Navigator) -> None:
    def begin(evening: Evening) -> None:
        nav.host.begin(evening)
        rounds.show(nav)

    def plan(here: list[Player]) -> None:
        usual = planning.usual(len(here), nav.settings.default_rules)

        def seat(changes: dict[str, Any]) -> None:
            chosen = replace(usual, started=nav.live.now, **changes)
            nav.open(Page(nav))  # Bare felt takes no second tap while the seating is drawn up.
            nav.work(partial(hosting.opened, chosen, here), begin)

        nav.open(planning.PlanPage(nav, usual, here, seat))

    last = nav.host.evening
    nav.open(CompanyPage(nav, plan, last_time=[each for each in last.players if each.name] if last else ()))


def safely(page: Page, action: Action) -> Action:
    """An evening that is not saved is only in memory, so another must not take its place unasked."""
    if not (trouble := page.nav.host.trouble):
        return action
    choices = [Choice("Stay", lambda: None, controls.MAIN), Choice("Lose it", action, controls.GRAVE)]
    return page.opens(Ask, "The evening is not saved", choices, trouble)


class EveningsPage(Page):
    """Reads the store a batch at a time, keeping ahead of what shows."""

    def __init__(self, nav: Navigator) -> None:
        super().__init__(nav)
        self._plans: dict[int, Evening | None] | None = None
        self._wanted = _BATCH

    def enter(self) -> None:
        self.nav.work(partial(plans, self.nav.live.store, self._wanted), partial(setattr, self, "_plans"))

    def draw(self, pen: Pen) -> None:
        body, corner = self.heading(pen, "Evenings", 120)
        keys, body = body.bottom(56)
        if self._plans == {}:
            pen.prose("The evenings that you play will be kept here.", body, 24, theme.FAINT)
        rows, listed = body.stack(64), list((self._plans or {}).items())
        shown = self.leaf(pen, corner, listed, len(rows))
        for row, (number, plan) in zip(rows, shown, strict=False):
            self._line(pen, row, number, plan)
        if len(listed) == self._wanted and shown[-1] in listed[-2 * len(rows) :]:
            self._wanted += _BATCH
            self.enter()
        bring = partial(backups.import_file, self.nav, self._see)
        dates = (plan.started for _, plan in listed if plan and plan.started)
        choices = [
            Choice("Import", safely(self, bring)),
            Choice("The season", self.opens(SeasonPage, next(dates, self.nav.live.now))),
            Choice("New evening", safely(self, partial(start, self.nav)), controls.MAIN),
        ]
        controls.buttons(pen, keys.columns(3, 6), choices, 22)

    def _line(self, pen: Pen, box: Box, number: int, plan: Evening | None) -> None:
        delete, box = box.right(56, 6)
        controls.key(pen, box, f"Evening {number}", safely(self, partial(self._read, number)), controls.QUIET)
        title, note = "Damaged", "Its games are still in History"
        if plan:
            title = " · ".join(filter(None, (words.day(plan.started), plan.title)))
            length = (
                f"best of {plan.best_of}"
                if plan.best_of
                else game_words.count(hosting.length(plan), words.unit(plan))
            )
            note = f"{len(plan.players)} players, {length}{'' if plan.over else ', unfinished'}"
        controls.caption(pen, box.inset(14, 4), title, note)
        sure = [
            Choice("Keep it", lambda: None, controls.MAIN),
            Choice("Delete it", partial(self._delete, number), controls.GRAVE),
        ]
        said = "Its seating and the other tables' scores go. This tablet's games stay in History."
        ask = self.opens(Ask, "Delete this evening?", sure, said)
        controls.icon_button(pen, delete, Icon.CLOSE, f"Delete evening {number}", ask, controls.QUIET)

    def _see(self, number: int) -> None:
        self.nav.back()
        self._read(number)

    def _read(self, number: int) -> None:
        ledger = Ledger(self.nav.live.store, number)
        self.nav.work(ledger.read, partial(self._open, ledger))

    def _open(self, ledger: Ledger, evening: Evening) -> None:
        if self.nav.front is self:
            self.nav.host.open(ledger, evening)
            self.nav.open(rounds.RoundPage(self.nav))
            if evening.over:
                self.nav.open(PodiumPage(self.nav))

    def _delete(self, number: int) -> None:
        if self.nav.host.ledger.number == number:
            self.nav.host.open(Ledger(self.nav.live.store), None)
        self.nav.work(partial(self.nav.live.store.delete_evening, number), lambda _: self.enter())
