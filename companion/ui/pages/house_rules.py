"""Each house rule, in plain words."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from companion.euchre.rules import MOST_HANDS, MOST_POINTS, Accuse, Defence, Rules
from companion.ui import words
from companion.ui.navigator import Navigator
from companion.ui.pages.page import Page
from companion.ui.paint import controls, theme
from companion.ui.paint.box import Box
from companion.ui.paint.pen import Pen


class _Rule(NamedTuple):
    field: str
    question: str
    answers: Mapping[Any, str]


_RULES = (
    _Rule(
        "stick_the_dealer",
        "If everyone passes twice",
        {False: "The deal moves on", True: "The dealer must call"},
    ),
    _Rule(
        "challenge",
        "Challenging a loner, for 4 points",
        {
            Defence.OFF: "Not allowed",
            Defence.ALONE: "Defend alone",
            Defence.WITH_PARTNER: "Partner plays too",
        },
    ),
    _Rule(
        "lead_left_of_loner",
        "Who leads in a lone hand",
        {False: "Left of the dealer", True: "Left of the loner"},
    ),
    _Rule(
        "canadian_loner", "The dealer's partner orders it up", {False: "May go alone", True: "Must go alone"}
    ),
    _Rule(
        "redeal_moves_on", "After a misdeal or a farmer's hand", {False: "Same dealer", True: "Next dealer"}
    ),
    _Rule("lone_renege", "A renege in a lone hand costs", {2: "2 points", 4: "4 points"}),
    _Rule(
        "renege_deducts",
        "The points for a renege",
        {False: "Go to the other team", True: "Come off the guilty team"},
    ),
    _Rule(
        "referee",
        "The camera points out a renege",
        {Accuse.AT_END: "After the hand", Accuse.AT_ONCE: "At once", Accuse.NEVER: "Never"},
    ),
)


def describe(rules: Rules) -> str:
    said = [
        words.goal(rules).capitalize(),
        "The dealer must call if all pass" if rules.stick_the_dealer else "If all pass, the deal moves on",
        "No challenging a loner" if rules.challenge is Defence.OFF else "A loner may be challenged",
    ]
    others = [rule for rule in _RULES[2:] if getattr(rules, rule.field) != getattr(Rules(), rule.field)]
    if others == [rule for rule in _RULES if rule.field == "lone_renege"]:
        said.append("A lone hand's renege costs 4")
    elif others:
        said.append(f"And {words.count(len(others), 'more house rule')}")
    return ".\n".join(said) + "."


class HouseRulesPage(Page):
    def __init__(self, nav: Navigator, rules: Rules, changed: Callable[[Rules], object]) -> None:
        super().__init__(nav)
        self._rules, self._changed = rules, changed

    def draw(self, pen: Pen) -> None:
        body, corner = self.heading(pen, "House rules", 120)
        rows = body.stack(70 if body.wide else 104)
        for row, rule in zip(rows, self.leaf(pen, corner, (None, *_RULES), len(rows)), strict=False):
            pen.fill(row, theme.PANEL)
            question, answers = (
                row.inset(12, 8).left(row.w * 0.36) if body.wide else row.inset(12, 8).top(28, 4)
            )
            pen.text(
                rule.question if rule else "The game is played to", question, 19, align="left", wrap=True
            )
            if rule:
                chosen = getattr(self._rules, rule.field)
                controls.choose(pen, answers, rule.answers, chosen, partial(self._set, rule.field))
            else:
                self._length(pen, answers)

    def _length(self, pen: Pen, box: Box) -> None:
        rules = self._rules
        number, kinds = box.left(176, 14)
        field, most = ("target", MOST_POINTS) if rules.target else ("hands", MOST_HANDS)
        controls.stepper(
            pen, number, "Length", getattr(rules, field), range(1, most + 1), partial(self._set, field)
        )
        usual = {
            "target": replace(rules, target=10, hands=None),
            "hands": replace(rules, target=None, hands=8),
        }
        usual[field] = rules
        labels = {"target": "Points", "hands": "Hands"}
        controls.choose(pen, kinds, labels, field, lambda kind: self._adopt(usual[kind]))

    def _set(self, field: str, value: Any) -> None:
        self._adopt(replace(self._rules, **{field: value}))

    def _adopt(self, rules: Rules) -> None:
        self._rules = rules
        self._changed(rules)
