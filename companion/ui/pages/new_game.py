"""Who sits where, who deals first, and by what rules."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Any

from companion.euchre import events as ev
from companion.euchre.rules import PRESETS, Rules
from companion.euchre.seats import Seat
from companion.records.statistics import Statistics
from companion.ui.navigator import Navigator
from companion.ui.pages import house_rules
from companion.ui.pages.keyboard import Typing
from companion.ui.pages.page import Page
from companion.ui.pages.seats import dealers_puck
from companion.ui.paint import controls, theme
from companion.ui.paint.box import Box
from companion.ui.paint.pen import Pen

_PRESET_NAMES = {"boxed": "Boxed", "stick": "Stick the dealer", "club": "Club"}


class NewGamePage(Page):
    _title, _go = "New game", "Deal"
    _hint = "Tap a seat to name it, and D for the first dealer."

    def __init__(self, nav: Navigator) -> None:
        super().__init__(nav)
        self._start = ev.Start(nav.settings.rules, nav.settings.names)
        self._dealer: Seat | None = Seat.SOUTH
        self._known: list[str] = []
        nav.work(lambda: nav.live.store.statistics(), self._know)

    def _know(self, statistics: Statistics) -> None:
        names = (player.names[0] for player in sorted(statistics.players, key=lambda each: -each.tally.games))
        self._known = [name for name in names if name.upper() not in Seat.__members__]

    def draw(self, pen: Pen) -> None:
        body, _ = self.heading(pen, self._title)
        table, rules = body.split(0.58 if body.wide else 0.5, 14)
        self._table(pen, table)
        start, rules = rules.bottom(68, 12)
        begin = partial(self.nav.start, self._start, self._dealer) if self._dealer else self.nav.back
        controls.button(pen, start, self._go, begin, controls.MAIN, size=30)
        controls.panel(pen, rules)
        presets, rules = rules.inset(10).top(56)
        named = {PRESETS[name]: label for name, label in _PRESET_NAMES.items()}
        controls.choose(pen, presets, named, self._start.rules, self._adopt)
        change, rules = rules.bottom(50, 4)
        pen.prose(house_rules.describe(self._start.rules), rules.inset(4, 0), 19)
        each = self.opens(house_rules.HouseRulesPage, self._start.rules, self._adopt)
        controls.button(pen, change, "House rules", each)

    def _table(self, pen: Pen, box: Box) -> None:
        hint, box = box.bottom(24)
        pen.prose(self._hint, hint, 17, theme.SAGE)
        top = box.inset(box.w * 0.14, 34)
        pen.fill(top, theme.BLACK.faded(0.18), 90)
        pen.fill(top, theme.BRASS.faded(0.55), 90, line=2)
        w = box.w / 2 - 8
        places = {
            Seat.NORTH: box.top(72)[0].middle(w + 40, 72),
            Seat.EAST: box.right(w)[0].middle(w, 72),
            Seat.SOUTH: box.bottom(72)[0].middle(w + 40, 72),
            Seat.WEST: box.left(w)[0].middle(w, 72),
        }
        for (seat, place), name in zip(places.items(), self._start.names, strict=True):
            side, colour = seat.name.title(), theme.TEAMS[seat.team]
            pen.fill(place, theme.PANEL, 16)
            pen.fill(place, colour, 16, line=2)
            puck, label = place.right(62 if self._dealer else 0, 0)
            upper, lower = label.inset(12, 8).moved(2, 0).top(34, 0)
            pen.text(name or side, upper, 26, colour, align="left")
            pen.prose(side if name else "Add a name", lower, 16, theme.SAGE, "left")
            seated = [each for each in self._start.names if each and each != name]
            waiting = [each for each in self._known if each not in self._start.names]
            offers = seated + waiting if name else waiting
            pen.target(
                f"Name {side}",
                label,
                self.opens(Typing, f"Who sits {side}?", name, partial(self._name, seat), offers),
            )
            if self._dealer:
                self._puck(pen, puck, seat)

    def _puck(self, pen: Pen, box: Box, seat: Seat) -> None:
        if seat is self._dealer:
            dealers_puck(pen, box.middle(46))
        else:
            pen.disc(box.middle(42), theme.SAGE.faded(0.5), line=1.5)
            pen.text("D", box, 22, theme.SAGE.faded(0.7), theme.Font.DISPLAY)
        pen.target(f"{seat.name.title()} deals", box, partial(setattr, self, "_dealer", seat))

    def _name(self, seat: Seat, name: str) -> None:
        """A player who is already at the table changes places, as partners do between games."""
        names = dict(zip(Seat, self._start.names, strict=True))
        for other in Seat:
            if name and names[other] == name and other is not seat:
                names[other] = names[seat]
                self.nav.say(f"{name} has changed seats")
        self._change(names=tuple({**names, seat: name}.values()))

    def _adopt(self, rules: Rules) -> None:
        self._change(rules=rules)

    def _change(self, **changes: Any) -> None:
        self._start = replace(self._start, **changes)
        self.nav.change(**changes)


class ThisGamePage(NewGamePage):
    """For the game in play. It takes effect on leaving, or a target on its way down could end the game."""

    _title, _go = "Names and rules", "Done"
    _hint = "New rules count from the first hand."

    def __init__(self, nav: Navigator) -> None:
        super().__init__(nav)
        self._start, self._dealer = nav.game.start, None

    def leave(self) -> None:
        if self._start != self.game.start:
            self.nav.tap(self._start)
