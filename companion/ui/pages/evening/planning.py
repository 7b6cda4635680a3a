"""What kind of evening it is to be: a button for each question, which shows its answer."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from companion.euchre.rules import MOST_HANDS, MOST_POINTS, Rules
from companion.euchre.seats import Player
from companion.evening import hosting
from companion.evening.charts import full_turn
from companion.evening.evening import Evening
from companion.evening.movements import Movement
from companion.evening.plan import Plan, Ranking
from companion.ui import words as game_words
from companion.ui.navigator import Navigator
from companion.ui.pages import house_rules
from companion.ui.pages.evening import words
from companion.ui.pages.evening.names import choose_among
from companion.ui.pages.page import Ask, Page, Sheet
from companion.ui.pages.picking import told_apart
from companion.ui.paint import controls, theme
from companion.ui.paint.box import Box
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Action, Pen
from companion.ui.paint.theme import Font

_MOVEMENTS = {
    Movement.CHART: ("New partners", "Everyone has a new partner each time"),
    Movement.WINNERS: ("Winners move up", "Losers stay, and partners split"),
    Movement.COUPLES: ("Fixed couples", "Each couple meets the others in turn"),
}
_ENDS = {"Points": (10, MOST_POINTS), "Hands": (8, MOST_HANDS - 1)}
"""What may end a game, each with its usual and its greatest number."""
_MINUTES, _USUAL_MINUTES = range(1, 121), 20
_CLUB = 8
"""So many players make a club night, with rounds of hands so that the tables finish together."""


def usual(size: int, rules: Rules) -> Plan:
    """Gives a plan in which all partner all, or sit out equally often. A club plays about two hours."""
    if size >= _CLUB and not rules.hands:
        rules = replace(rules, target=None, hands=_ENDS["Hands"][0])
    length = {4: 3, 5: 5, 6: 6, 7: 7, 8: 7}.get(size, 8)
    return Plan(rules=replace(rules, empty=(), scorepad=False), length=length)


class PlanPage(Page):
    """Plans a new evening, or one that has begun. `done` is given the fields that changed."""

    def __init__(
        self, nav: Navigator, plan: Plan, here: Sequence[Player], done: Callable[[dict[str, Any]], object]
    ) -> None:
        super().__init__(nav)
        self.plan, self.here, self._done = plan, here, done
        self._begun, self._changes = isinstance(plan, Evening), dict[str, Any]()
        self._unit = "round" if len(here) >= _CLUB else "game"

    def change(self, **changes: Any) -> None:
        self._changes |= changes
        self.plan = replace(self.plan, **changes)

    @property
    def tables(self) -> list[int]:
        return hosting.custom(self.plan).table_sizes(len(self.here))

    def draw(self, pen: Pen) -> None:
        body, _ = self.heading(pen, f"An evening for {len(self.here)}")
        go, body = body.bottom(52 if pen.small else 60)
        questions = list(self._questions())
        across = (3 if len(questions) > 6 else 2) if body.wide else 1
        rows = -(-len(questions) // across)
        cells = body._replace(h=min(body.h, 96 * rows)).grid(across, rows, 6)
        for cell, (question, answer, ask) in zip(cells, questions, strict=False):
            controls.key(pen, cell, question, ask, controls.QUIET)
            upper, lower = cell.inset(12, 3).middle(cell.w, 68).top(min(24, cell.h * 0.36), 0)
            pen.text(question, upper, 16, theme.FAINT, Font.BODY, "left")
            pen.text(answer, lower, 22, align="left", wrap=True)
        label = "Done" if self._begun else "Seat everyone"
        controls.button(pen, go, label, partial(self._done, self._changes), controls.MAIN, size=24)

    def _questions(self) -> Iterator[tuple[str, str, Action]]:
        plan, size, unit = self.plan, len(self.here), self._unit
        if size > 4:
            yield "Partners", _MOVEMENTS[plan.movement][0], self._asks("Partners", "movement", _MOVEMENTS)
        elif not self._begun:
            yield "Partners", f"Best of {plan.best_of}" if plan.best_of else "New partners", self._series()
        if (plan.movement is Movement.COUPLES and size > 4) or (plan.best_of and not self._begun):
            yield "Couples", self._couples(), self.opens(_CouplesPage, self)
        if not plan.best_of:
            yield f"{unit.title()}s", str(plan.length), self.opens(_Dial, f"How many {unit}s?", self._length)
        ends = self.opens(_Dial, f"A {unit} ends at", self._end)
        yield f"A {unit} ends at", game_words.goal(plan.rules).capitalize(), ends
        limit = f"{plan.minutes} minutes" if plan.minutes else "None"
        yield "Time limit", limit, self.opens(_Dial, "Time limit", self._limit)
        rankings = {each: (name, "") for each, name in words.RANKINGS.items()}
        yield "Ranked by", words.RANKINGS[plan.ranking], self._asks("Ranked by", "ranking", rankings)
        if size > 5 and plan.movement is not Movement.COUPLES:
            odd = {False: ("Sit out in turn", ""), True: ("Tables of three", "Each plays for themselves")}
            yield "Extra players", odd[plan.threes][0], self._asks("Extra players", "threes", odd)
        if len(self.tables) > 1:
            kept = words.listed((each.name for each, _ in plan.kept), 2) or "Nobody"
            yield "Stays at one table", kept, self.opens(_KeptPage, self)
        rules = self.opens(house_rules.HouseRulesPage, plan.rules, self._adopt)
        yield "House rules", house_rules.in_brief(plan.rules), rules

    def _asks(self, title: str, field: str, answers: Mapping[Any, tuple[str, str]]) -> Action:
        now = getattr(self.plan, field)
        choices = [
            Choice(label, partial(self.change, **{field: value}), _lit(value == now), note)
            for value, (label, note) in answers.items()
        ]
        return self.opens(Ask, title, choices)

    def _series(self) -> Action:
        choices = [
            Choice(
                f"Best of {games}" if games else "New partners",
                partial(self.change, best_of=games, ranking=Ranking.WINS if games else Ranking.POINTS),
                _lit(games == self.plan.best_of),
                "Same partners" if games else "Each game",
            )
            for games in (None, 3, 5, 7)
        ]
        return self.opens(Ask, "Partners", choices)

    def _couples(self) -> str:
        couples = hosting.custom(self.plan).paired(self.here)
        for single in set(self.here).difference(*couples):
            return f"{single.name} has no partner"
        if len(couples) > 2:
            return f"{len(couples)}: tap to check"
        return ", ".join(f"{one.name} & {other.name}" for one, other in couples)

    # What the dials hold

    def _length(self, pen: Pen, choice: Box, number: Box) -> None:
        plan, size = self.plan, len(self.here)
        allowed = range(plan.current + 1, hosting.MOST_ROUNDS + 1)
        controls.stepper(pen, number, "Rounds", plan.length, allowed, lambda to: self.change(length=to))
        said = []
        if plan.movement is Movement.CHART:
            turn = full_turn(size)
            said += ["A new partner every time." if plan.length <= turn else f"Partners repeat after {turn}."]
        if outs := plan.length * (size - sum(self.tables)):
            most = -(-outs // size)
            times = {1: "once", 2: "twice"}.get(most, f"{most} times")
            said += [f"Each sits out {times}{' at most' * bool(outs % size)}."]
        pen.prose(" ".join(said), choice, 19, theme.FAINT)

    def _end(self, pen: Pen, choice: Box, number: Box) -> None:
        rules = self.plan.rules
        kind = "Points" if rules.target else "Time only" if rules.hands == MOST_HANDS else "Hands"
        controls.choose(pen, choice, {each: each for each in (*_ENDS, "Time only")}, kind, self._end_by)
        if kind in _ENDS:
            value, allowed = rules.target or rules.hands or 1, range(1, _ENDS[kind][1] + 1)
            controls.stepper(pen, number, "Length", value, allowed, partial(self._end_by, kind))

    def _end_by(self, kind: str, number: int | None = None) -> None:
        number = number or (_ENDS[kind][0] if kind in _ENDS else MOST_HANDS)
        target, hands = (number, None) if kind == "Points" else (None, number)
        self._adopt(replace(self.plan.rules, target=target, hands=hands))

    def _limit(self, pen: Pen, choice: Box, number: Box) -> None:
        kinds, minutes = {False: "None", True: "Minutes"}, self.plan.minutes
        controls.choose(
            pen, choice, kinds, bool(minutes), lambda on: self._time(_USUAL_MINUTES if on else None)
        )
        if minutes:
            controls.stepper(pen, number, "Minutes", minutes, _MINUTES, self._time)

    def _time(self, minutes: int | None) -> None:
        self.change(minutes=minutes)
        if not minutes and self.plan.rules.hands == MOST_HANDS:
            self._end_by("Points")

    def _adopt(self, rules: Rules) -> None:
        """A game that only the clock can end is given a time limit."""
        self.change(rules=replace(rules, empty=(), scorepad=False))
        if rules.hands == MOST_HANDS and not self.plan.minutes:
            self.change(minutes=_USUAL_MINUTES)


def _lit(chosen: bool) -> controls.Style:
    return controls.MAIN if chosen else controls.PLAIN


class _Dial(Sheet):
    """A row of choices over a number. Each tap takes effect at once."""

    def __init__(self, nav: Navigator, title: str, contents: Callable[[Pen, Box, Box], object]) -> None:
        super().__init__(nav)
        self._title, self._contents = title, contents

    def draw(self, pen: Pen) -> None:
        choice, number, done = self.frame(pen, self._title, 460, 208).rows(3, 14)
        self._contents(pen, choice, number.middle(220, number.h))
        controls.button(pen, done, "Done", self.nav.back, controls.MAIN)


class _CouplesPage(Page):
    """Two taps make a couple. The partners whom they leave make another."""

    def __init__(self, nav: Navigator, planning: PlanPage) -> None:
        super().__init__(nav)
        self._planning = planning
        self._chosen: Player | None = None

    def _couples(self) -> list[tuple[Player, Player]]:
        return hosting.custom(self._planning.plan).paired(self._planning.here)

    def draw(self, pen: Pen) -> None:
        here, called = self._planning.here, told_apart(self._planning.here)
        notes = dict.fromkeys(here, "No partner")
        for one, other in self._couples():
            notes |= {one: f"with {called[other]}", other: f"with {called[one]}"}
        title = "With whom?" if self._chosen else "Tap two partners"
        choose_among(self, pen, title, notes, self._chosen, self._pick)

    def _pick(self, player: Player) -> None:
        chosen, self._chosen = self._chosen, None if self._chosen else player
        if chosen and chosen != player:
            others = (each for each in self._couples() if chosen not in each and player not in each)
            self._planning.change(couples=((chosen, player), *others))


class _KeptPage(Page):
    def __init__(self, nav: Navigator, planning: PlanPage) -> None:
        super().__init__(nav)
        self._planning = planning

    def draw(self, pen: Pen) -> None:
        kept = dict(self._planning.plan.kept)
        notes = {each: f"Table {kept[each] + 1}" if each in kept else "Moves" for each in self._planning.here}
        choose_among(self, pen, "Who stays at one table?", notes, None, self._pick)

    def _pick(self, player: Player) -> None:
        self._keep(player, dict(self._planning.plan.kept).get(player, 0) + 1)
        self.nav.open(_Dial(self.nav, player.name, partial(self._table, player)))

    def _table(self, player: Player, pen: Pen, choice: Box, number: Box) -> None:
        table, keep = dict(self._planning.plan.kept).get(player, -1) + 1, partial(self._keep, player)
        controls.choose(pen, choice, {0: "Moves", table or 1: "Stays at table"}, table, keep)
        if table:
            controls.stepper(pen, number, "Table", table, range(1, len(self._planning.tables) + 1), keep)

    def _keep(self, player: Player, table: int) -> None:
        """The `table` counts from 1. With 0, the player moves like anyone else."""
        others = tuple(each for each in self._planning.plan.kept if each[0] != player)
        self._planning.change(kept=(*others, (player, table - 1)) if table else others)
