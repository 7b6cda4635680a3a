"""A round: who sits where, each table's score, and the way on."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from companion.euchre.seats import Player, Seat, Team
from companion.evening.evening import COMPANY, MOST_ROUNDS, Evening, Place
from companion.ui.navigator import Navigator
from companion.ui.pages import seat_map
from companion.ui.pages.evening import words
from companion.ui.pages.evening.base import EveningPage
from companion.ui.pages.evening.scores import ScoreEntry
from companion.ui.pages.evening.setting_up import CompanyPage
from companion.ui.pages.evening.standings import StandingsPage
from companion.ui.pages.evening.swapping import SwapPage
from companion.ui.pages.page import Ask
from companion.ui.paint import controls, theme
from companion.ui.paint.box import Box
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Action, Pen
from companion.ui.paint.shapes import Icon
from companion.ui.paint.theme import Font

_STAY = Choice("Not yet", lambda: None, controls.MAIN)


def show(nav: Navigator, number: int | None = None) -> None:
    """The host's evening, straight over the first screen. One that is over opens on its standings."""
    nav.home()
    nav.open(RoundPage(nav, number))
    if number is None and nav.host.evening and nav.host.evening.over:
        nav.open(StandingsPage(nav))


def after_game(nav: Navigator, place: Place) -> Choice:
    """The way on from the end of one of the evening's games."""
    evening = nav.host.evening
    if not evening or evening.over or place.round != evening.current:
        return Choice("The evening", partial(show, nav, place.round), controls.MAIN)
    if len(evening.rounds[place.round].tables) > 1:
        return Choice("Other tables", partial(show, nav), controls.MAIN)

    def go_on() -> None:
        nav.host.change(evening.advanced())
        show(nav)

    return Choice("Next game" if evening.goes_on else "Standings", go_on, controls.MAIN)


class RoundPage(EveningPage):
    def __init__(self, nav: Navigator, number: int | None = None) -> None:
        super().__init__(nav)
        self._turned_to = number
        self._redrawing = False

    @property
    def _number(self) -> int:
        wanted = self.evening.current if self._turned_to is None else self._turned_to
        return min(wanted, len(self.evening.rounds) - 1)

    def draw(self, pen: Pen) -> None:
        evening, number = self.evening, self._number
        body, corner = self.heading(pen, words.which(evening, number), 116)
        for cell, icon, name, to in zip(
            corner.columns(2),
            (Icon.UP, Icon.DOWN),
            ("Earlier", "Later"),
            (number - 1, number + 1),
            strict=True,
        ):
            turn = partial(setattr, self, "_turned_to", to) if 0 <= to < len(evening.rounds) else None
            controls.icon_button(pen, cell, icon, name, turn)
        keys, body = self.warned(pen, body).bottom(60)
        out = words.sitting_out(evening, number)
        if said := f"Sitting out: {out}" if out else words.verdict(evening) if evening.best_of else "":
            line, body = body.bottom(28)
            pen.text(said, line, 22, theme.BRASS)
        places = list(evening.places(number))
        if len(places) == 1:
            self._only_table(pen, body.middle(720, 420), places[0])
        else:
            short = math.ceil(len(places) / max(3, math.sqrt(len(places))))
            long = math.ceil(len(places) / short)
            across, down = (long, short) if pen.page.wide else (short, long)
            for cell, place in zip(
                body.middle(body.w, 230 * down).grid(across, down, 6), places, strict=False
            ):
                self._table(pen, cell, place)
        main, keys = keys.right(keys.w * 0.44)
        choices = [Choice("Standings", self.opens(StandingsPage)), Choice("More", self._more)]
        controls.buttons(pen, keys.columns(2), choices)
        controls.button(pen, main, *self._way_on(), size=24)

    def _only_table(self, pen: Pen, box: Box, place: Place) -> None:
        plates, result = seat_map.plates(pen, box), self.evening.result(place)
        substitutes = words.substitutes(self.evening, place)
        for (seat, plate), name in zip(plates.items(), words.seated(self.evening, place), strict=True):
            points, plate = plate.right(60 if result else 0, 0)
            note = f"then {substitutes[seat]}" if seat in substitutes else seat.name.title()
            seat_map.label(pen, plate, seat, name, note)
            if result:
                self._points(pen, points.inset(8, 14), place, seat.team)
        if action := self._looks_at(place):
            pen.target("Table 1", box, action)

    def _table(self, pen: Pen, box: Box, place: Place) -> None:
        evening, title = self.evening, f"Table {place.table + 1}"
        if action := self._looks_at(place):
            controls.key(pen, box, title, action, controls.QUIET)
        else:
            pen.fill(box, theme.PANEL)
        top, box = box.inset(10, 4).top(min(32, box.h / 6), 0)
        pen.text(title, top, 20, theme.BRASS, Font.DISPLAY, "left")
        due = action and not evening.result(place) and place not in evening.games
        note = "Tap to score" if due and place.table else "" if place.table else "This tablet"
        pen.text(note, top, 15, theme.SAGE, Font.BODY, "right")
        names = dict(zip(Seat, words.seated(evening, place), strict=True))
        for half, team in zip(box.rows(2, 2), Team, strict=True):
            points, half = half.right(48 if evening.result(place) else 0, 2)
            if evening.result(place):
                self._points(pen, points.middle(48, 42), place, team)
            for line, seat in zip(half.middle(half.w, 68).rows(2, 0), team.seats, strict=True):
                letter, line = line.left(20, 4)
                pen.text(seat, letter, 15, theme.SAGE, Font.BODY)
                pen.text(names[seat], line, min(26, line.h * 0.82), theme.TEAMS[team], align="left")

    def _points(self, pen: Pen, box: Box, place: Place, team: Team) -> None:
        if result := self.evening.result(place):
            won, colour = result.score.leader is team, theme.TEAMS[team]
            if won:
                pen.fill(box, colour, 8)
            pen.text(str(result.score[team]), box, 26, theme.INK if won else colour, Font.DISPLAY)

    def _looks_at(self, place: Place) -> Action | None:
        """A game is corrected hand by hand, and a score by entering it again."""
        evening = self.evening
        if place.round > evening.current or self._redrawing:
            return None
        enter = self.opens(ScoreEntry, evening, place)
        if number := evening.numbers.get(place):
            label = "Fix the game" if evening.result(place) else "Resume the game"
            choices = [
                Choice(label, partial(self.nav.resume, number), controls.MAIN, "hand by hand"),
                Choice("Enter a score", enter, note="in place of the game"),
            ]
            return self.opens(Ask, f"Table {place.table + 1}", choices)
        return enter

    def _way_on(self) -> Choice:
        evening, unit = self.evening, words.unit(self.evening)
        ours = Place(evening.current)
        if self._redrawing:
            return Choice("Seating…", None)
        if evening.over:
            return Choice("Home", self.nav.home, controls.MAIN)
        if self._number != evening.current:
            return Choice(
                f"To {unit} {ours.round + 1}", partial(setattr, self, "_turned_to", None), controls.MAIN
            )
        if evening.result(ours) or (evening.best_of and not evening.goes_on):
            return Choice(f"Next {unit}" if evening.goes_on else "Finish", self._go_on, controls.MAIN)
        if number := evening.numbers.get(ours):
            return Choice("Resume", partial(self.nav.resume, number), controls.MAIN)
        dealer = dict(zip(Seat, words.seated(evening, ours), strict=True))[evening.dealer(ours)]
        return Choice("Deal", self._deal, controls.MAIN, f"{dealer} deals")

    def _deal(self) -> None:
        evening, ours = self.evening.scored(Place(self.evening.current), None), Place(self.evening.current)
        self.nav.host.change(replace(evening, dealt=self.nav.live.now))
        self.nav.start(evening.start(ours), evening.dealer(ours))

    def _go_on(self) -> None:
        evening = self.evening
        awaited = [str(place.table + 1) for place in evening.awaited(evening.current) if place.table]
        advance = partial(self._change, Evening.advanced)
        if awaited:
            said = f"No score for table {', '.join(awaited)}. You can enter it later, from this round."
            self.nav.open(Ask(self.nav, "A score is missing", [_STAY, Choice("Go on anyway", advance)], said))
        else:
            advance()

    def _more(self) -> None:
        evening, unit = self.evening, words.unit(self.evening)
        open_to_all = not (evening.over or evening.best_of)
        here = [evening.players[each] for each in evening.here]
        more = len(evening.rounds) < MOST_ROUNDS and len(here) in COMPANY
        more = more and (not evening.best_of or (evening.over and evening.goes_on))
        swap = self.opens(SwapPage, self._number, self._change)
        said = "The standings are then final. A game that is not over does not count."
        sure = [_STAY, Choice("End it", partial(self._change, Evening.ended), controls.GRAVE)]
        choices = [
            Choice(
                "Who is here",
                self.opens(CompanyPage, self._attend, here) if open_to_all else None,
                note="came late, or left",
            ),
            Choice("Swap two players", swap),
            Choice(f"Add a {unit}", partial(self._change, Evening.extended) if more else None),
            Choice(
                "End the evening", None if evening.over else self.opens(Ask, "End the evening?", sure, said)
            ),
        ]
        self.nav.open(Ask(self.nav, "The evening", choices))

    def _attend(self, here: list[Player]) -> None:
        self.nav.back()
        evening = self.evening
        first = evening.current + evening.begun(evening.current)
        if first < len(evening.rounds) and set(here) != {evening.players[each] for each in evening.here}:
            self.nav.say(f"The seating is new from {words.unit(evening)} {first + 1}")
        self._change(lambda evening: evening.attended(here))

    def _change(self, change: Callable[[Evening], Evening]) -> None:
        """Off the screen's thread, since it may draw up the seating again."""

        def changed(evening: Evening) -> None:
            self._redrawing, self._turned_to = False, None
            if not self.spent:
                self.nav.host.change(evening)
                if evening.over and self.nav.front is self:
                    self.nav.open(StandingsPage(self.nav))

        def refused(why: str) -> None:
            self._redrawing = False
            self.nav.say(why)

        if not self._redrawing:
            self._redrawing = True
            self.nav.work(partial(change, self.evening), changed, refused)
