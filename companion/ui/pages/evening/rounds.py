"""A round: who sits where, each table's score, and the way on."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from companion.euchre.seats import Seat
from companion.evening import hosting
from companion.evening.evening import Evening, Place
from companion.evening.movements import Movement
from companion.ui.navigator import Navigator
from companion.ui.pages.evening import more, tables, words
from companion.ui.pages.evening.base import EveningPage
from companion.ui.pages.evening.podium import PodiumPage
from companion.ui.pages.evening.round_clock import RoundClock
from companion.ui.pages.evening.scores import enter_score
from companion.ui.pages.evening.standings import StandingsPage
from companion.ui.pages.page import Ask
from companion.ui.paint import controls, theme
from companion.ui.paint.box import Box
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Action, Pen
from companion.ui.paint.shapes import Icon


def show(nav: Navigator, number: int | None = None) -> None:
    """Opens the host's evening straight over the first screen. One that is over opens on its podium."""
    nav.home()
    nav.open(RoundPage(nav, number))
    if number is None and nav.host.evening and nav.host.evening.over:
        nav.open(PodiumPage(nav))


def deal(nav: Navigator) -> None:
    """Begins the current round's game at the tablet, and the round's clock unless that is running."""
    if evening := nav.host.evening:
        ours, now = Place(evening.current), nav.live.now
        nav.host.change(evening.planned(dealt=now, began=evening.began or now))
        nav.start(evening.start(ours), evening.dealer(ours))


def after_game(nav: Navigator, place: Place) -> Choice:
    """Gives the way on from the end of one of the evening's games."""
    evening = nav.host.evening
    if not evening or evening.over or place.round != evening.current or not evening.result(place):
        return Choice("The evening", partial(show, nav, place.round), controls.MAIN)
    if len(evening.rounds[place.round].tables) > 1:
        return Choice("Other tables", partial(show, nav), controls.MAIN)

    def go_on() -> None:
        nav.host.change(hosting.advanced(evening))
        show(nav)

    return Choice("Next game" if hosting.goes_on(evening) else "Who won?", go_on, controls.MAIN)


class RoundPage(EveningPage):
    def __init__(self, nav: Navigator, number: int | None = None) -> None:
        super().__init__(nav)
        self._turned_to, self._clock = number, RoundClock(self)
        self._redrawing = False

    @property
    def _number(self) -> int:
        wanted = self.evening.current if self._turned_to is None else self._turned_to
        return min(wanted, len(self.evening.rounds) - 1)

    def watch(self) -> object:
        return super().watch(), self._clock.ring(), self.nav.host.table_link

    def draw(self, pen: Pen) -> None:
        body, corner = self.heading(pen, words.which(self.evening, self._number), 108)
        earlier, later = corner.columns(2, 6)
        with pen.tilted(180, *earlier.centre):
            controls.icon_button(pen, earlier, Icon.NEXT, "Earlier", self._turn(self._number - 1))
        controls.icon_button(pen, later, Icon.NEXT, "Later", self._turn(self._number + 1))
        keys, body = self.warned(pen, body).bottom(52 if pen.small else 60, 6)
        self._tables(pen, body)
        main, keys = keys.right(keys.w * 0.42, 6)
        menu = partial(more.ask, self, self._number, self._change)
        choices = [Choice("Standings", self.opens(StandingsPage)), Choice("More", menu)]
        controls.buttons(pen, keys.columns(2, 6), choices)
        controls.button(pen, main, *self._way_on(), size=24)

    def _turn(self, number: int) -> Action | None:
        return (
            partial(setattr, self, "_turned_to", number) if 0 <= number < len(self.evening.rounds) else None
        )

    def _tables(self, pen: Pen, box: Box) -> None:
        evening, link = self.evening, None if self.evening.over else self.nav.host.table_link
        places, news = list(evening.places(self._number)), self._news()
        strip, room = box.bottom(28 if pen.page.wide else 44, 4) if news else (box, box)
        across, down = tables.room_for(pen, room, codes=bool(link))
        if len(places) > across * down:
            strip, room = box.bottom(48, 6)
            across, down = tables.room_for(pen, room, codes=bool(link))
            places = list(self.leaf(pen, strip, places, across * down, across))
            strip = strip.right(120)[1]
        elif len(places) > 1:
            down = min(down, len(places)) if not pen.page.wide else -(-len(places) // across)
            across = -(-len(places) // down)
            down = -(-len(places) // across)
        pen.text(news, strip, 21, theme.ACCENT, wrap=True)
        if len(evening.rounds[self._number].tables) == 1 and room.h > 160:
            tables.alone(pen, room.middle(720, 420), evening, places[0], self._looks_at(places[0]))
            return
        cells = room.middle(room.w, 210 * down).grid(across, down, tables.GAP)
        for cell, place in zip(cells, places, strict=False):
            tables.card(pen, cell, evening, place, self._looks_at(place), link(place.table) if link else None)

    def _news(self) -> str:
        evening, out = self.evening, words.sitting_out(self.evening, self._number)
        clock = self._clock.ring().capitalize() if self._number == evening.current else ""
        series = words.verdict(evening) if evening.best_of else ""
        return " · ".join(filter(None, (clock, series, f"Sitting out: {words.listed(out)}" if out else "")))

    def _looks_at(self, place: Place) -> Action | None:
        """A game is corrected hand by hand, and a score by entering it again."""
        evening, enter = self.evening, enter_score(self.nav, place)
        if place.round > evening.current or self._redrawing:
            return None
        if (number := evening.numbers.get(place)) and place not in evening.disputes:
            label = "Fix the game" if evening.result(place) else "Resume the game"
            choices = [
                Choice(label, partial(self.nav.resume, number), controls.MAIN, "hand by hand"),
                Choice("Enter a score", enter, note="in place of the game"),
            ]
            return self.opens(Ask, words.where(evening, place), choices)
        return enter

    def _way_on(self) -> Choice:
        evening, unit, ours = self.evening, words.unit(self.evening), Place(self.evening.current)
        goes_on = hosting.goes_on(evening)
        if self._redrawing:
            return Choice("Seating…", None)
        if evening.over:
            return Choice("Who won?", self.opens(PodiumPage), controls.MAIN)
        if self._number != evening.current:
            back = partial(setattr, self, "_turned_to", None)
            return Choice(f"To {unit} {ours.round + 1}", back, controls.MAIN)
        if evening.result(ours) or ours in evening.disputes or (evening.best_of and not goes_on):
            return Choice(f"Next {unit}" if goes_on else "Finish", self._go_on, controls.MAIN)
        if number := evening.numbers.get(ours):
            return Choice("Resume", partial(self.nav.resume, number), controls.MAIN)
        dealer = dict(zip(Seat, evening.sitting(ours), strict=False))[evening.dealer(ours)]
        return Choice("Deal", partial(deal, self.nav), controls.MAIN, f"{words.names(evening)[dealer]} deals")

    def _go_on(self) -> None:
        evening, advance = self.evening, partial(self._change, hosting.advanced)
        if not (awaited := [str(place.table + 1) for place in evening.awaited(evening.current)]):
            advance()
            return
        said = f"Table {words.listed(awaited, 8)}: no score yet. You can enter it later."
        if evening.movement is Movement.WINNERS and hosting.goes_on(evening):
            said += " Who moves up from there is then drawn by lot."
        choices = [Choice("Not yet", lambda: None, controls.MAIN), Choice("Go on anyway", advance)]
        self.nav.open(Ask(self.nav, "A score is missing", choices, said))

    def _change(self, change: Callable[[Evening], Evening]) -> None:
        """Makes it off the screen's thread, since it may draw up the seating again."""

        def changed(evening: Evening) -> None:
            self._redrawing, self._turned_to, self._first = False, None, 0
            self.nav.host.change(evening)
            if evening.over and not before.over and self.nav.front is self:
                self.nav.open(PodiumPage(self.nav))

        def refused(why: str) -> None:
            self._redrawing = False
            self.nav.say(why)

        if not self._redrawing:
            self._redrawing, before = True, self.evening
            self.nav.work(partial(change, before), changed, refused)
