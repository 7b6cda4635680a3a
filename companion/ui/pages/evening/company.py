"""Who is here."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from companion.euchre.seats import Player
from companion.evening.movements import COMPANY
from companion.records.people import Person, fold
from companion.ui.navigator import Navigator
from companion.ui.pages.page import Page
from companion.ui.pages.picking import known_for, name_key, someone_new, told_apart
from companion.ui.paint import controls, theme
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Pen


class CompanyPage(Page):
    """The host checks off who is here, at the start or when someone comes or goes."""

    def __init__(
        self,
        nav: Navigator,
        done: Callable[[list[Player]], object],
        here: Sequence[Player] = (),
        last_time: Sequence[Player] = (),
    ) -> None:
        super().__init__(nav)
        self._done, self._here, self._last_time = done, list(here), list(last_time)
        self._go = "Done" if here else "Go on"
        self._people: list[Person] = []
        nav.work(nav.live.store.people, self._know, lambda _: self._know([]))

    def _know(self, people: list[Person]) -> None:
        """Lists them by the alphabet, with the regulars of the last evening first."""
        listed = {each.player for each in people}
        self._last_time = [each for each in self._last_time if each in listed]
        regulars = {*self._here, *self._last_time}
        everyone = [*people, *(Person(each, 0, None) for each in regulars - listed)]
        self._people = sorted(
            everyone, key=lambda each: (each.player not in regulars, fold(each.player.name))
        )

    def draw(self, pen: Pen) -> None:
        body, corner = self.heading(pen, "Who is here?", 120)
        keys, body = body.bottom(60)
        across, rows = 4 if body.wide else 2, body.stack(54, 6)
        cells = [cell for row in rows for cell in row.columns(across, 6)]
        called = told_apart(each.player for each in self._people)
        for cell, person in zip(
            cells, self.leaf(pen, corner, self._people, len(cells), across), strict=False
        ):
            player, here = person.player, person.player in self._here
            note = known_for(person) if called[player] != player.name else ""
            style = controls.MAIN if here else controls.QUIET
            name_key(pen, cell, called[player], partial(self._tick, player), style, note, ticked=here)
        if not self._people:
            pen.prose("Add each player once.\nNext time, you only check them off.", body, 24, theme.FAINT)
        size = len(self._here)
        note = f"{size} here" if size in COMPANY else f"{COMPANY[0]} to {COMPANY[-1]} play"
        go = partial(self._done, self._here) if size in COMPANY else None
        choices = [Choice("Add a player", partial(someone_new, self.nav, self._people, self._add))]
        if self._last_time:
            choices += [Choice("Same as last time", partial(setattr, self, "_here", self._last_time[:]))]
        choices += [Choice(self._go, go, controls.MAIN, note)]
        controls.buttons(pen, keys.columns(len(choices)), choices)

    def _tick(self, player: Player) -> None:
        self._here = [each for each in self._here if each != player] + [player] * (player not in self._here)

    def _add(self, player: Player) -> None:
        if player not in self._here:
            self._here.append(player)
        if all(each.player != player for each in self._people):
            self._people.insert(0, Person(player, 0, None))
            self._first = 0
            self.nav.work(partial(self.nav.live.store.enroll, [player]), refused=lambda _: None)
