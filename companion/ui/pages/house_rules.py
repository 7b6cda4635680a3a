"""Each house rule in plain words, and the sets of them that a table has saved."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from companion.errors import InputError
from companion.euchre.rules import MOST_HANDS, MOST_POINTS, PRESETS, Accuse, Benny, Defence, Rules
from companion.records.people import fold
from companion.records.settings import Settings
from companion.ui import words
from companion.ui.navigator import Navigator
from companion.ui.pages.keyboard import Typing
from companion.ui.pages.page import Ask, Page
from companion.ui.paint import controls, theme
from companion.ui.paint.box import Box
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Pen

_BUILT_IN = {"boxed": "Standard", "stick": "Stick the dealer", "club": "Club"}


class _Rule(NamedTuple):
    field: str
    question: str
    answers: Mapping[Any, str]

    def offered(self, rules: Rules) -> dict[Any, str]:
        """A file may bring a number of points that is not among the usual ones."""
        value = getattr(rules, self.field)
        return dict(self.answers) if value in self.answers else {**self.answers, **_points(value)}


def _either(off: str, on: str) -> dict[bool, str]:
    return {False: off, True: on}


def _points(*each: int) -> dict[int, str]:
    return {points: words.count(points, "point") for points in each}


_ALLOWED = _either("Not allowed", "Allowed")
_BENNY = {Benny.OFF: "No Benny", Benny.JOKER: "A joker", Benny.TWO_OF_SPADES: "The 2 of spades"}
_DEFENCE = {
    Defence.OFF: "Not allowed",
    Defence.ALONE: "Defend alone",
    Defence.WITH_PARTNER: "Partner plays too",
}
_REFEREE = {Accuse.AT_END: "After the hand", Accuse.AT_ONCE: "At once", Accuse.NEVER: "Never"}

_COMMON = (
    _Rule("stick_the_dealer", "If everyone passes twice", _either("The deal moves on", "Stick the dealer")),
    _Rule("lowest", "The deck", {9: "24 cards", 8: "28 cards", 7: "32 cards"}),
    _Rule("benny", "The Benny, as highest trump", _BENNY),
    _Rule("challenge", "Challenging a loner", _DEFENCE),
)
_RARER = (
    _Rule("no_trump", "Calling no trump", _ALLOWED),
    _Rule("canadian_loner", "Dealer's partner orders it up", _either("May go alone", "Must go alone")),
    _Rule("go_under", "Going under (farmer's hand)", _ALLOWED),
    _Rule("partners_best", "A loner takes partner's best", _ALLOWED),
    _Rule("win_by_two", "To win the game", _either("Reach the score", "Win by two")),
    _Rule("lone_march", "A loner takes all five", _points(3, 4, 5)),
    _Rule("loner_needs_all", "A loner takes three or four", _either("Scores 1", "Is euchred")),
    _Rule("lone_euchred", "A loner is euchred (set)", _points(2, 3, 4)),
    _Rule(
        "lead_left_of_loner", "Who leads in a lone hand", _either("Left of the dealer", "Left of the loner")
    ),
    _Rule("redeal_moves_on", "After a misdeal", _either("Same dealer", "Next dealer")),
    _Rule("lone_renege", "A renege in a lone hand costs", _points(2, 4)),
    _Rule("renege_deducts", "A renege's points", _either("Go to the other team", "Come off the guilty team")),
    _Rule("referee", "The camera points out a renege", _REFEREE),
)


def presets(settings: Settings) -> dict[str, Rules]:
    """By the name on the screen: the table's default, its other sets, then the built-in ones."""
    own = sorted(settings.presets.items(), key=lambda each: each[0] != settings.preset)
    return {**dict(own), **{label: PRESETS[name] for name, label in _BUILT_IN.items()}}


def describe(rules: Rules) -> str:
    said = [
        words.goal(rules).capitalize(),
        "The dealer must call if all pass" if rules.stick_the_dealer else "If all pass, the deal moves on",
        "No challenging a loner" if rules.challenge is Defence.OFF else "A loner may be challenged",
    ]
    if rules.pack != Rules().pack:
        said[0] += f", with {words.deck(rules)}"
    others = _unusual(rules, _RARER)
    if [rule.field for rule in others] == ["lone_renege"]:
        said.append("A lone hand's renege costs 4")
    elif others:
        said.append(f"And {words.count(len(others), 'more house rule')}")
    return ".\n".join(said) + "."


def in_brief(rules: Rules) -> str:
    unusual = _unusual(rules, (*_COMMON, *_RARER))
    return f"{words.count(len(unusual), 'change')} from standard" if unusual else "Standard"


def departures(rules: Rules) -> list[tuple[str, str]]:
    """Each rule that is not the standard one, and how it is played."""
    unusual = _unusual(rules, (*_COMMON, *_RARER))
    return [(rule.question, rule.offered(rules)[getattr(rules, rule.field)]) for rule in unusual]


def _unusual(rules: Rules, among: Sequence[_Rule]) -> list[_Rule]:
    return [rule for rule in among if getattr(rules, rule.field) != getattr(Rules(), rule.field)]


class _RulesPage(Page):
    def __init__(self, nav: Navigator, rules: Rules, changed: Callable[[Rules], object]) -> None:
        super().__init__(nav)
        self._rules, self._changed = rules, changed

    def _row(self, pen: Pen, box: Box, question: str) -> Box:
        """Gives the room for the answers."""
        pen.fill(box, theme.PANEL)
        inner = box.inset(10, 5)
        asked, answers = inner.left(box.w * 0.36) if pen.page.wide else inner.top(28, 2)
        pen.text(question, asked, 19, align="left", wrap=pen.page.wide)
        return answers

    def _rule(self, pen: Pen, box: Box, rule: _Rule) -> None:
        answers, chosen = self._row(pen, box, rule.question), getattr(self._rules, rule.field)
        offered, pick = rule.offered(self._rules), partial(self._set, rule.field)
        controls.choose(pen, answers, offered, chosen, pick, about=rule.question)

    def _set(self, field: str, value: Any) -> None:
        self._adopt(replace(self._rules, **{field: value}))

    def _adopt(self, rules: Rules) -> None:
        self._rules = rules
        self._changed(rules)


class HouseRulesPage(_RulesPage):
    """The common choices. `changed` hears of each at once."""

    def draw(self, pen: Pen) -> None:
        body, corner = self.heading(pen, "House rules", 130)
        if self.nav.settings.presets:
            controls.button(
                pen, corner, "Saved rules", self.opens(_SavedPage, self._rules, self._adopt), size=19
            )
        keys, body = body.bottom(56, 6)
        length, *rows = body.rows(1 + len(_COMMON), 6)
        self._length(pen, self._row(pen, length, "The game is played to"))
        for row, rule in zip(rows, _COMMON, strict=True):
            self._rule(pen, row, rule)
        rarer, settings = len(_unusual(self._rules, _RARER)), self.nav.settings
        more = self.opens(_MorePage, self._rules, self._adopt)
        name = self.opens(Typing, "Save these rules as", settings.preset or "Our rules", self._save)
        saved = settings.presets.get(settings.preset or "") == self._rules
        choices = [
            Choice("More rules", more, note=f"{rarer} changed" if rarer else "No trump, loners, reneges"),
            Choice("Saved", name, controls.QUIET, settings.preset or "")
            if saved
            else Choice("Save as ours", name, controls.MAIN, "New games start with them"),
        ]
        controls.buttons(pen, keys.columns(2), choices)

    def _length(self, pen: Pen, box: Box) -> None:
        rules = self._rules
        number, kinds = box.left(176, 14)
        field, most = ("target", MOST_POINTS) if rules.target else ("hands", MOST_HANDS)
        pick = partial(self._set, field)
        controls.stepper(pen, number, "Length", getattr(rules, field), range(1, most + 1), pick)
        usual = {
            "target": replace(rules, target=10, hands=None),
            "hands": replace(rules, target=None, hands=8),
        }
        usual[field] = rules
        labels = {"target": "Points", "hands": "Hands"}
        controls.choose(pen, kinds, labels, field, lambda kind: self._adopt(usual[kind]))

    def _save(self, name: str) -> None:
        if fold(name) in map(fold, (*_BUILT_IN, *_BUILT_IN.values())):
            self.nav.say(f"{name} is built in. Choose another name.")
            return
        try:
            self.nav.change(**self.nav.settings.saving(name, self._rules))
        except InputError as error:
            self.nav.say(str(error))


class _MorePage(_RulesPage):
    def draw(self, pen: Pen) -> None:
        body, corner = self.heading(pen, "More rules", 120)
        rows = body.stack(59 if body.wide else 98, 6)
        for row, rule in zip(rows, self.leaf(pen, corner, _RARER, len(rows)), strict=False):
            self._rule(pen, row, rule)


class _SavedPage(_RulesPage):
    @property
    def spent(self) -> bool:
        return not self.nav.settings.presets

    def draw(self, pen: Pen) -> None:
        body, corner = self.heading(pen, "Saved rules", 120)
        rows, settings = body.stack(72), self.nav.settings
        for row, name in zip(rows, self.leaf(pen, corner, list(settings.presets), len(rows)), strict=False):
            delete, row = row.right(96)
            controls.key(pen, row, f"Use {name}", partial(self._use, name), controls.QUIET)
            default = name == settings.preset
            note = "New games start with these" if default else "Tap to play by these"
            controls.caption(pen, row.inset(14, 4), name, note, theme.ACCENT if default else theme.TEXT)
            sure = [
                Choice("Keep them", lambda: None, controls.MAIN),
                Choice("Delete them", partial(self._forget, name), controls.GRAVE),
            ]
            ask = self.opens(Ask, f"Delete {name}?", sure, "Games played by them are kept as they are.")
            pen.text("Delete", delete, 19, controls.key(pen, delete, f"Delete {name}", ask))

    def _use(self, name: str) -> None:
        self._adopt(self.nav.settings.presets[name])
        self.nav.change(preset=name)
        self.nav.back()

    def _forget(self, name: str) -> None:
        self.nav.change(**self.nav.settings.forgetting(name))
