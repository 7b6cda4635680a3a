"""Setting a game up: who sits where, who deals first, and by what rules."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from companion.euchre import events as ev
from companion.euchre.rules import MOST_POINTS, Rules
from companion.euchre.seats import Player, Seat, Team
from companion.records.people import Person
from companion.ui import words
from companion.ui.navigator import Navigator
from companion.ui.pages import house_rules, seat_map
from companion.ui.pages.edges import dealers_puck
from companion.ui.pages.keyboard import Typing
from companion.ui.pages.page import Ask, Page, Sheet
from companion.ui.pages.picking import Picker, name_key, told_apart
from companion.ui.pages.points import counter
from companion.ui.paint import controls, theme
from companion.ui.paint.box import Box
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Action, Pen


def _with(start: ev.Start, players: Iterable[Player]) -> ev.Start:
    names, ids = zip(*((each.name, each.id) for each in players), strict=True)
    return replace(start, names=names, ids=ids)


def _dealer_key(pen: Pen, box: Box, name: str, action: Action, *, dealing: bool) -> None:
    if dealing:
        dealers_puck(pen, box.middle(44))
    else:
        pen.disc(box.middle(40), theme.FAINT.faded(0.5), line=1.5)
        pen.text("D", box.middle(28), 22, theme.FAINT, theme.Font.DISPLAY)
    pen.target(name, box, action)


class _SeatsPage(Page):
    """The seats as they lie around the screen, beside the rules. A tap on either changes it."""

    def __init__(self, nav: Navigator, start: ev.Start) -> None:
        super().__init__(nav)
        self._start = start
        self._people: list[Person] = []
        nav.work(nav.live.store.people, partial(setattr, self, "_people"))

    def _layout(self, pen: Pen, title: str, hint: str, keys: list[Choice]) -> dict[Seat, Box]:
        """Draws all but what is on the seats' plates, and gives those."""
        body, _ = self.heading(pen, title)
        table, rules = body.split(0.6 if body.wide else 0.52, 12)
        said, table = table.bottom(42, 4)
        pen.prose(hint, said, 17, theme.FAINT)
        for choice in reversed(keys):
            main = choice.style is controls.MAIN
            key, rules = rules.bottom(64 if main else 56)
            controls.button(pen, key, *choice, size=30 if main else 20)
        change = self.opens(house_rules.HouseRulesPage, self._start.rules, self._adopt)
        controls.key(pen, rules, "House rules", change, controls.QUIET)
        label, described = rules.inset(12, 8).top(30, 0)
        pen.text("House rules »", label, 22, theme.ACCENT)
        pen.prose(house_rules.describe(self._start.rules), described, 19)
        return seat_map.plates(pen, table, self._start.rules)

    def _plate(self, pen: Pen, box: Box, seat: Seat, note: str) -> None:
        seated = self._start.players
        player = seated[list(Seat).index(seat)]
        name = (
            told_apart([*seated, *(each.player for each in self._people)])[player]
            if player.name
            else seat.name.title()
        )
        seat_map.label(pen, box, seat, name, note, self._start.rules)
        asked = f"Who sits {words.CHAIRS[seat].lower()}?"
        pick = self.opens(Picker, asked, self._people, seated, partial(self._seat, seat), player.name)
        pen.target(f"Name {seat.name.title()}", box, pick)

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
        self._remember(rules=replace(rules, empty=()), empty=rules.empty)

    def _remember(self, **changes: object) -> None:
        self.nav.change(**changes)


class NewGamePage(_SeatsPage):
    def __init__(self, nav: Navigator) -> None:
        settings = nav.settings
        rules = replace(settings.default_rules, empty=settings.empty)
        super().__init__(nav, ev.Start(rules, settings.names, settings.ids))
        self._dealer = Seat.SOUTH
        seated = self._start.players
        nav.work(partial(nav.live.store.who, seated), partial(self._rename, seated))

    def _rename(self, seated: tuple[Player, ...], today: list[Player]) -> None:
        """Someone may have been renamed since they last sat down."""
        if self._start.players == seated:
            self._start = _with(
                self._start, (new if old.name else old for old, new in zip(seated, today, strict=True))
            )

    def draw(self, pen: Pen) -> None:
        seating = self._start.rules.seating
        dealer = seating.starting_with(self._dealer)[0]
        keys = [
            Choice(
                "Leave a seat empty",
                self._ask_empty() if len(seating.seats) > 2 else None,
                note="For three or two players",
            ),
            Choice("Deal", partial(self._deal, dealer), controls.MAIN),
        ]
        hint = "Lay the tablet down, and name each chair.\nTap D for whoever deals first."
        for seat, box in self._layout(pen, "New game", hint, keys).items():
            if seat in seating.empty:
                seat_map.label(pen, box, seat, "Empty", "Tap to fill it", self._start.rules)
                pen.target(f"Fill {seat.name.title()}", box, partial(self._toggle, seat))
                continue
            puck, box = box.right(52, 0)
            self._plate(pen, box, seat, words.CHAIRS[seat])
            deals = partial(setattr, self, "_dealer", seat)
            _dealer_key(pen, puck, f"{seat.name.title()} deals", deals, dealing=seat is dealer)

    def _ask_empty(self) -> Action:
        chairs = [
            Choice(name or seat.name.title(), partial(self._toggle, seat), note=words.CHAIRS[seat])
            for seat, name in zip(Seat, self._start.names, strict=True)
            if seat not in self._start.rules.empty
        ]
        return self.opens(Ask, "Which chair is empty?", chairs)

    def _toggle(self, seat: Seat) -> None:
        rules = self._start.rules
        self._adopt(replace(rules, empty=tuple({seat} ^ set(rules.empty))))

    def _deal(self, dealer: Seat) -> None:
        """Whoever sat in an empty chair is remembered for another night, and is no part of this game."""
        seated = zip(Seat, self._start.players, strict=True)
        present = (Player() if seat in self._start.rules.empty else player for seat, player in seated)
        self.nav.start(_with(self._start, present), dealer)


class ThisGamePage(_SeatsPage):
    """Changes the game in play, but only on leaving, or a target on its way down could end the game."""

    def __init__(self, nav: Navigator) -> None:
        super().__init__(nav, nav.game.start)

    def draw(self, pen: Pen) -> None:
        keys = [Choice("Substitute", self.opens(SubstituteSheet), note="Someone takes over a seat")] * (
            not self.game.over
        )
        keys.append(Choice("Done", self.nav.back, controls.MAIN))
        plates = self._layout(pen, "Names and rules", "A change here counts from the first hand.", keys)
        for seat in self.game.seating.seats:
            replaced = self.game.hand.players[seat] != self.game.start.players[list(Seat).index(seat)]
            self._plate(
                pen, plates[seat], seat, f"then {self.game.name(seat)}" if replaced else words.CHAIRS[seat]
            )

    def leave(self) -> None:
        if self._start != self.game.start:
            self.nav.tap(self._start)

    def _remember(self, **changes: object) -> None:
        """An evening's table says nothing of the next quick game."""
        if not self.nav.host.follow(self.nav.state):
            self.nav.change(**changes)


class NewScorepadPage(Page):
    """Names the teams and sets the target: of a new scorepad, or of the one `in_play`."""

    def __init__(self, nav: Navigator, in_play: ev.Start | None = None) -> None:
        super().__init__(nav)
        self._in_play, self._dealing = in_play, Team.NS
        rules = Rules(scorepad=True, target=nav.settings.scorepad_target)
        self._start = in_play or ev.Start(rules, teams=nav.settings.teams)

    def draw(self, pen: Pen) -> None:
        body, _ = self.heading(pen, "Scorepad")
        go, body = body.middle(620, 420).bottom(64)
        hint, body = body.top(48, 4)
        pen.prose("For six-handed, bid Euchre or any game between two teams.", hint, 19, theme.FAINT)
        goal, teams = body.bottom(64)
        cells = teams.middle(teams.w, 110).columns(2) if pen.page.wide else teams.rows(2)
        for box, team, name in zip(cells, Team, self._start.teams, strict=True):
            self._team(pen, box, team, name)
        number, label = goal.middle(360, 56).right(200, 12)
        pen.text("Game to", label, 24, align="right")
        counter(
            self,
            pen,
            number,
            "Target",
            self._start.rules.target or 1,
            range(1, MOST_POINTS + 1),
            self._aim_at,
        )
        begin = partial(self.nav.start, self._start, self._dealing.seats[0])
        controls.button(
            pen, go, *(("Done", self.nav.back) if self._in_play else ("Start", begin)), controls.MAIN, size=30
        )

    def leave(self) -> None:
        if self._in_play and self._start != self._in_play:
            self.nav.tap(self._start)

    def _team(self, pen: Pen, box: Box, team: Team, name: str) -> None:
        pen.fill(box, theme.PANEL, 16)
        pen.fill(box, theme.TEAMS[team], 16, line=2)
        if not self._in_play:
            puck, box = box.right(64, 0)
            deals = partial(setattr, self, "_dealing", team)
            _dealer_key(pen, puck, f"{team} deals", deals, dealing=team is self._dealing)
        seat_map.label(pen, box.middle(box.w, 72), team.seats[0], name, "Tap to rename")
        pen.target(f"Name {team}", box, self.opens(Typing, "The team's name", "", partial(self._name, team)))

    def _name(self, team: Team, name: str) -> None:
        first, second = self._start.teams
        if name:
            self._start = replace(self._start, teams=(name, second) if team is Team.NS else (first, name))
            self.nav.change(teams=self._start.teams)

    def _aim_at(self, target: int) -> None:
        self._start = replace(self._start, rules=replace(self._start.rules, target=target))
        self.nav.change(scorepad_target=target)


def names_and_rules(page: Page) -> Action:
    """Opens the page that changes those of the game in play."""
    game = page.game
    return page.opens(NewScorepadPage, game.start) if game.rules.scorepad else page.opens(ThisGamePage)


class SubstituteSheet(Sheet):
    """Someone takes over a seat, and is credited with the hands from this one on."""

    def __init__(self, nav: Navigator) -> None:
        super().__init__(nav)
        self._people: list[Person] = []
        nav.work(nav.live.store.people, partial(setattr, self, "_people"))

    def draw(self, pen: Pen) -> None:
        hand = self.game.hand
        note, body = self.frame(pen, "Who is leaving?", 520, 210).top(56)
        said = f"The substitute is credited from hand {hand.shown_number} on."
        pen.prose(said, note.inset(4, 0), 20, align="left")
        for cell, seat in zip(body.grid(2, 2), hand.seating.seats, strict=False):
            leaves = partial(self._ask, seat)
            name_key(pen, cell, hand.own_name(seat), leaves, controls.side(hand, seat), words.CHAIRS[seat])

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
