"""Who sits where, who deals first, and by what rules."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from companion.euchre import events as ev
from companion.euchre.game import Game
from companion.euchre.rules import Rules
from companion.euchre.seats import Player, Seat
from companion.records.people import Person
from companion.ui.navigator import Navigator
from companion.ui.pages import house_rules, seat_map
from companion.ui.pages.page import Ask, Page, Sheet
from companion.ui.pages.picking import Picker, name_key, told_apart
from companion.ui.pages.seats import dealers_puck
from companion.ui.paint import controls, theme
from companion.ui.paint.box import Box
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Action, Pen

_MOST_SHOWN = 3
"""Of the presets. With more, the last button leads to the rest."""


def rematch(nav: Navigator, game: Game) -> Action:
    """For those who finished the game."""
    return partial(nav.start, _with(game.start, game.hand.players.values()), game.hand.next_dealer)


def _with(start: ev.Start, players: Iterable[Player]) -> ev.Start:
    names, ids = zip(*((each.name, each.id) for each in players), strict=True)
    return replace(start, names=names, ids=ids)


class NewGamePage(Page):
    _title, _go = "New game", "Deal"
    _hint = "Tap a seat to fill it, and D for the first dealer."

    def __init__(self, nav: Navigator, start: ev.Start | None = None) -> None:
        super().__init__(nav)
        self._start = start or ev.Start(nav.settings.default_rules, nav.settings.names, nav.settings.ids)
        self._dealer: Seat | None = Seat.SOUTH
        self._people: list[Person] = []
        store, seated = nav.live.store, self._start.players
        nav.work(lambda: (store.people(), store.who(seated)), partial(self._know, seated))

    def _know(self, seated: tuple[Player, ...], found: tuple[list[Person], list[Player]]) -> None:
        """Someone may have been renamed since they last sat down."""
        self._people, today = found
        if self._dealer and self._start.players == seated:
            self._start = _with(
                self._start, (new if old.name else old for old, new in zip(seated, today, strict=True))
            )

    def draw(self, pen: Pen) -> None:
        body, corner = self.heading(pen, self._title, 0 if self._dealer else 130)
        if not self._dealer and not self.game.over:
            controls.button(pen, corner, "Substitute", self.opens(SubstituteSheet))
        table, rules = body.split(0.58 if body.wide else 0.5, 14)
        self._table(pen, table)
        start, rules = rules.bottom(68, 12)
        begin = partial(self.nav.start, self._start, self._dealer) if self._dealer else self.nav.back
        controls.button(pen, start, self._go, begin, controls.MAIN, size=30)
        controls.panel(pen, rules)
        presets, rules = rules.inset(10).top(56)
        self._presets(pen, presets)
        change, rules = rules.bottom(50, 4)
        pen.prose(house_rules.describe(self._start.rules), rules.inset(4, 0), 19)
        each = self.opens(house_rules.HouseRulesPage, self._start.rules, self._adopt)
        controls.button(pen, change, "House rules", each)

    def _presets(self, pen: Pen, box: Box) -> None:
        presets = house_rules.presets(self.nav.settings)
        chosen = next((name for name, rules in presets.items() if rules == self._start.rules), None)
        choices = [
            Choice(name, partial(self._adopt, rules), controls.MAIN if name == chosen else controls.PLAIN)
            for name, rules in presets.items()
        ]
        if len(choices) > _MOST_SHOWN:
            choices[_MOST_SHOWN - 1 :] = [Choice("Others", self.opens(Ask, "Which rules?", choices[:]))]
        controls.buttons(pen, box.columns(len(choices), 6), choices, 18)

    def _table(self, pen: Pen, box: Box) -> None:
        hint, box = box.bottom(24 if self._dealer else 44)
        pen.prose(self._hint, hint, 17, theme.FAINT)
        seated = self._start.players
        called = told_apart([*seated, *(each.player for each in self._people)])
        for (seat, place), player in zip(seat_map.plates(pen, box).items(), seated, strict=True):
            side = seat.name.title()
            puck, label = place.right(62 if self._dealer else 0, 0)
            seat_map.label(
                pen, label, seat, called[player] if player.name else side, self._note(seat, player)
            )
            pick = partial(self._seat, seat)
            pen.target(
                f"Name {side}",
                label,
                self.opens(Picker, f"Who sits {side}?", self._people, seated, pick, player.name),
            )
            if self._dealer:
                self._puck(pen, puck, seat)

    def _note(self, seat: Seat, player: Player) -> str:
        return seat.name.title() if player.name else "Add a name"

    def _puck(self, pen: Pen, box: Box, seat: Seat) -> None:
        if seat is self._dealer:
            dealers_puck(pen, box.middle(46))
        else:
            pen.disc(box.middle(42), theme.FAINT.faded(0.5), line=1.5)
            pen.text("D", box, 22, theme.FAINT, theme.Font.DISPLAY)
        pen.target(f"{seat.name.title()} deals", box, partial(setattr, self, "_dealer", seat))

    def _seat(self, seat: Seat, player: Player) -> None:
        """A player who is already at the table changes places, as partners do between games."""
        seated = dict(zip(Seat, self._start.players, strict=True))
        for other in Seat:
            if player.name and seated[other] == player and other is not seat:
                seated[other] = seated[seat]
                self.nav.say(f"{player.name} has changed seats")
        self._start = _with(self._start, {**seated, seat: player}.values())
        self._remember(names=self._start.names, ids=self._start.ids)

    def _adopt(self, rules: Rules) -> None:
        self._start = replace(self._start, rules=rules)
        self._remember(rules=rules)

    def _remember(self, **changes: object) -> None:
        """An evening's table says nothing of the next quick game."""
        if self._dealer or not self.nav.host.follow(self.nav.state):
            self.nav.change(**changes)


class ThisGamePage(NewGamePage):
    """For the game in play. It takes effect on leaving, or a target on its way down could end the game."""

    _title, _go = "Names and rules", "Done"
    _hint = "A change here counts from the first hand.\nFor someone who takes over, use Substitute."

    def __init__(self, nav: Navigator) -> None:
        super().__init__(nav, nav.game.start)
        self._dealer = None

    def leave(self) -> None:
        if self._start != self.game.start:
            self.nav.tap(self._start)

    def _note(self, seat: Seat, player: Player) -> str:
        replaced = self.game.hand.players[seat] != self.game.start.players[list(Seat).index(seat)]
        return f"then {self.game.name(seat)}" if replaced else super()._note(seat, player)


class SubstituteSheet(Sheet):
    """Someone takes over a seat, and is credited with the hands from this one on."""

    def __init__(self, nav: Navigator) -> None:
        super().__init__(nav)
        self._people: list[Person] = []
        nav.work(nav.live.store.people, partial(setattr, self, "_people"))

    def draw(self, pen: Pen) -> None:
        body = self.frame(pen, "Who is leaving?", 520, 200)
        note, body = body.top(48)
        said = f"The substitute is credited from hand {self.game.hand.shown_number} on."
        pen.prose(said, note.inset(4, 0), 20, align="left")
        for cell, seat in zip(body.grid(2, 2), Seat, strict=True):
            name, side = self.game.hand.own_name(seat), seat.name.title()
            name_key(
                pen, cell, name, partial(self._ask, seat), controls.TEAMS[seat.team], side * (name != side)
            )

    def _ask(self, seat: Seat) -> None:
        seated = list(self.game.hand.players.values())
        self.nav.back()
        self.nav.open(Picker(self.nav, "Who takes the seat?", self._people, seated, partial(self._sit, seat)))

    def _sit(self, seat: Seat, player: Player) -> None:
        if player in self.game.hand.players.values() and player.name:
            self.nav.say(f"{player.name} is already at the table")
        elif player != self.game.hand.players[seat]:
            self.nav.say(f"{player.name or 'A guest'} takes over from {self.game.name(seat)}")
            self.nav.tap(ev.Substitute(seat, player))
