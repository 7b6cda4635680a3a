"""Who is here, and what kind of evening it is to be."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from companion.euchre.rules import MOST_HANDS, MOST_POINTS, Rules
from companion.euchre.seats import Player
from companion.evening.charts import full_turn
from companion.evening.evening import COMPANY, MOST_ROUNDS, Evening, Ranking
from companion.records.people import Person, fold
from companion.ui.navigator import Navigator
from companion.ui.pages import house_rules
from companion.ui.pages.page import Page
from companion.ui.pages.picking import known_for, name_key, someone_new, told_apart
from companion.ui.paint import controls, theme
from companion.ui.paint.box import Box
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Pen

_LENGTHS = {"Points": (10, MOST_POINTS), "Hands": (8, MOST_HANDS), "Minutes": (20, 120)}
"""What may end a game, each with its usual and its greatest number."""


class CompanyPage(Page):
    """Ticking who is here, at the start or when someone comes or goes."""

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
        """By the alphabet, with the regulars of the last evening first."""
        listed = {each.player for each in people}
        regulars = {*self._here, *self._last_time}
        everyone = [*people, *(Person(each, 0, None) for each in regulars - listed)]
        self._people = sorted(
            everyone, key=lambda each: (each.player not in regulars, fold(each.player.name))
        )

    def draw(self, pen: Pen) -> None:
        body, corner = self.heading(pen, "Who is here?", 124)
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
            pen.prose("Add each player once.\nNext time, you only check them off.", body, 24, theme.SAGE)
        size = len(self._here)
        note = f"{size} here" if size in COMPANY else f"{size} here, of {COMPANY[0]} to {COMPANY[-1]}"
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


class PlanPage(Page):
    def __init__(self, nav: Navigator, players: Sequence[Player], begin: Callable[[Evening], object]) -> None:
        super().__init__(nav)
        self._begin, size = begin, len(players)
        self._evening = Evening(players=tuple(players), rules=nav.settings.default_rules)
        # Everyone partners everyone, or sits out equally often. A club plays about two hours.
        self._rounds = {4: 3, 5: 5, 6: 6, 7: 7, 8: 7}.get(size, 8)
        if size >= 8 and not self._evening.rules.hands:
            self._end_by("Hands")
        self._drawing_up = False

    def draw(self, pen: Pen) -> None:
        evening = self._evening
        body, _ = self.heading(pen, f"An evening for {len(evening.players)}")
        keys, body = body.bottom(60)
        rows = {
            **({"Partners": self._partners} if len(evening.players) == 4 else {}),
            **({"Teams": self._teams} if evening.best_of else {f"{self._unit.title()}s": self._count}),
            f"A {self._unit} lasts": self._length,
            "Standings go by": self._ranking,
        }
        for row, (question, answer) in zip(body.stack(72 if body.wide else 108), rows.items(), strict=False):
            pen.fill(row, theme.PANEL)
            label, keys_of = row.inset(12, 9).left(170) if body.wide else row.inset(12, 9).top(28, 6)
            pen.text(question, label, 20, align="left")
            answer(pen, keys_of)
        change = self.opens(house_rules.HouseRulesPage, evening.rules, self._adopt)
        choices = [
            Choice("House rules", change, note=house_rules.in_brief(evening.rules)),
            Choice("Seat everyone", None if self._drawing_up else self._draw_up, controls.MAIN),
        ]
        controls.buttons(pen, keys.columns(2), choices, 22)

    @property
    def _unit(self) -> str:
        return "round" if len(self._evening.players) >= 8 else "game"

    def _partners(self, pen: Pen, box: Box) -> None:
        kinds = {0: "Rotate", **{games: f"Best of {games}" for games in (3, 5, 7)}}
        controls.choose(pen, box, kinds, self._evening.best_of or 0, self._fix_partners)

    def _fix_partners(self, games: int) -> None:
        self._set(best_of=games or None, ranking=Ranking.WINS if games else Ranking.POINTS)

    def _teams(self, pen: Pen, box: Box) -> None:
        north, *others = players = self._evening.players
        change, box = box.right(100)
        called = told_apart(players)
        for line, side, colour in zip(box.rows(2, 0), (0, 1), theme.TEAMS.values(), strict=True):
            pen.text(" & ".join(called[each] for each in players[side::2]), line, 21, colour, align="left")
        controls.button(pen, change, "Change", partial(self._set, players=(north, *others[1:], others[0])))

    def _count(self, pen: Pen, box: Box) -> None:
        number, box = box.left(176, 14)
        allowed = range(1, MOST_ROUNDS + 1)
        controls.stepper(pen, number, "Rounds", self._rounds, allowed, partial(setattr, self, "_rounds"))
        size, turn = len(self._evening.players), full_turn(len(self._evening.players))
        said = "A new partner every time." if self._rounds <= turn else f"Partners repeat after {turn}."
        if outs := self._rounds * (size % 4):
            most = -(-outs // size)
            times = {1: "once", 2: "twice"}.get(most, f"{most} times")
            said += f"\nEach sits out {times}{' at most' * bool(outs % size)}."
        pen.prose(said, box, 18, theme.SAGE, "left")

    def _length(self, pen: Pen, box: Box) -> None:
        minutes, rules = self._evening.minutes, self._evening.rules
        kind = "Minutes" if minutes else "Points" if rules.target else "Hands"
        number, box = box.left(160, 10)
        value, allowed = minutes or rules.target or rules.hands or 1, range(1, _LENGTHS[kind][1] + 1)
        controls.stepper(pen, number, "Length", value, allowed, partial(self._end_by, kind))
        controls.choose(pen, box, {each: each for each in _LENGTHS}, kind, self._end_by)

    def _end_by(self, kind: str, number: int | None = None) -> None:
        """Against the clock, nothing else ends a game."""
        number = number or _LENGTHS[kind][0]
        ends = {"Points": (number, None), "Hands": (None, number), "Minutes": (None, MOST_HANDS)}
        rules = replace(self._evening.rules, target=ends[kind][0], hands=ends[kind][1])
        self._set(rules=rules, minutes=number if kind == "Minutes" else None)

    def _ranking(self, pen: Pen, box: Box) -> None:
        kinds = {Ranking.POINTS: "Points a game", Ranking.WINS: "Games won"}
        controls.choose(pen, box, kinds, self._evening.ranking, lambda kind: self._set(ranking=kind))

    def _adopt(self, rules: Rules) -> None:
        self._set(rules=rules, minutes=self._evening.minutes if rules.hands == MOST_HANDS else None)

    def _set(self, **changes: Any) -> None:
        self._evening = replace(self._evening, **changes)

    def _draw_up(self) -> None:
        self._drawing_up = True
        evening = replace(self._evening, started=self.nav.live.now)
        self.nav.work(partial(evening.seated, self._rounds), self._begin)
