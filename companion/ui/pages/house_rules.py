"""Each house rule in plain words, and the sets of them that a table has saved."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from companion.errors import InputError
from companion.euchre.rules import MOST_HANDS, MOST_POINTS, PRESETS, Accuse, Benny, Defence, GameKind, Rules
from companion.records.people import fold
from companion.ui import words
from companion.ui.navigator import Navigator
from companion.ui.pages.keyboard import Typing
from companion.ui.pages.page import Ask, Page
from companion.ui.pages.points import counter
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
        """Gives the answers, with any unusual number of points that a file has brought."""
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
    _Rule("renege_deducts", "A renege's points", _either("Go to the others", "Come off the guilty")),
    _Rule("stops_at_zero", "A renege that takes points off", _either("May go below zero", "Stops at zero")),
    _Rule("cutthroat_march", "With three players, all five", _points(2, 3, 4)),
    _Rule("referee", "The camera points out a renege", _REFEREE),
)
_OF_PARTNERS = {
    "challenge",
    "canadian_loner",
    "partners_best",
    "lead_left_of_loner",
    "loner_needs_all",
    "lone_march",
    "lone_euchred",
    "lone_renege",
}
"""The rules that mean nothing where each plays for themselves."""
_PLAYERS = {GameKind.THREE: "Three-handed: whoever calls plays the other two", GameKind.TWO: "Two-handed"}


def describe(rules: Rules) -> str:
    said = [
        words.goal(rules).capitalize(),
        "The dealer must call if all pass" if rules.stick_the_dealer else "If all pass, the deal moves on",
        _PLAYERS.get(rules.kind)
        or ("No challenging a loner" if rules.challenge is Defence.OFF else "A loner may be challenged"),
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
    """Gives each rule that is not the standard one, and how it is played."""
    unusual = _unusual(rules, (*_COMMON, *_RARER))
    return [(rule.question, rule.offered(rules)[getattr(rules, rule.field)]) for rule in unusual]


def _unusual(rules: Rules, among: Sequence[_Rule]) -> list[_Rule]:
    return [rule for rule in among if getattr(rules, rule.field) != getattr(Rules(), rule.field)]


class HouseRulesPage(Page):
    """Every rule in one list, with the common ones first. `changed` hears of each change at once."""

    def __init__(self, nav: Navigator, rules: Rules, changed: Callable[[Rules], object]) -> None:
        super().__init__(nav)
        self._rules, self._changed = rules, changed

    def draw(self, pen: Pen) -> None:
        body, corner = self.heading(pen, "House rules", 120)
        keys, body = body.bottom(52, 6)
        partnered = self._rules.seating.partnered
        lines: list[tuple[str, Callable[[Pen, Box], None]]] = [
            ("Start from", self._built_in),
            ("The game is played to", self._length),
            *(
                (rule.question, partial(self._answers, rule))
                for rule in (*_COMMON, *_RARER)
                if partnered or rule.field not in _OF_PARTNERS
            ),
        ]
        rows = body.rows(len(body.stack(54 if pen.page.wide else 88, 4)), 4)
        for row, (question, answers) in zip(rows, self.leaf(pen, corner, lines, len(rows)), strict=False):
            pen.fill(row, theme.PANEL)
            asked, room = row.inset(8, 3).left(row.w * 0.36) if pen.page.wide else row.inset(6, 4).top(28, 2)
            pen.text(question, asked, 19, align="left", wrap=pen.page.wide)
            answers(pen, room)
        settings = self.nav.settings
        name = self.opens(Typing, "Save these rules as", settings.preset or "Our rules", self._save)
        saved = settings.presets.get(settings.preset or "") == self._for_any_table
        choices = [
            *[Choice("Saved rules", self.opens(_SavedPage, self._take))] * bool(settings.presets),
            Choice("Saved", name, controls.QUIET, settings.preset or "")
            if saved
            else Choice("Save as ours", name),
            Choice("Done", self.nav.back, controls.MAIN),
        ]
        controls.buttons(pen, keys.columns(len(choices), 6), choices)

    @property
    def _for_any_table(self) -> Rules:
        return replace(self._rules, empty=())

    def _built_in(self, pen: Pen, box: Box) -> None:
        labels = {PRESETS[name]: label for name, label in _BUILT_IN.items()}
        controls.choose(pen, box, labels, self._for_any_table, self._take)

    def _answers(self, rule: _Rule, pen: Pen, box: Box) -> None:
        chosen, pick = getattr(self._rules, rule.field), partial(self._set, rule.field)
        controls.choose(pen, box, rule.offered(self._rules), chosen, pick, about=rule.question)

    def _set(self, field: str, value: Any) -> None:
        self._take(replace(self._rules, **{field: value}))

    def _take(self, rules: Rules) -> None:
        """Takes up these rules, for as many players as before."""
        self._rules = replace(rules, empty=self._rules.empty)
        self._changed(self._rules)

    def _length(self, pen: Pen, box: Box) -> None:
        rules = self._rules
        number, kinds = box.left(170, 10)
        field, most = ("target", MOST_POINTS) if rules.target else ("hands", MOST_HANDS)
        pick = partial(self._set, field)
        counter(self, pen, number, "Length", getattr(rules, field), range(1, most + 1), pick)
        usual = {
            "target": replace(rules, target=10, hands=None),
            "hands": replace(rules, target=None, hands=8),
        }
        usual[field] = rules
        labels = {"target": "Points", "hands": "Hands"}
        controls.choose(pen, kinds, labels, field, lambda kind: self._take(usual[kind]))

    def _save(self, name: str) -> None:
        if fold(name) in map(fold, (*_BUILT_IN, *_BUILT_IN.values())):
            self.nav.say(f"{name} is built in. Choose another name.")
            return
        try:
            self.nav.change(**self.nav.settings.saving(name, self._for_any_table))
        except InputError as error:
            self.nav.say(str(error))


class _SavedPage(Page):
    def __init__(self, nav: Navigator, chosen: Callable[[Rules], object]) -> None:
        super().__init__(nav)
        self._chosen = chosen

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
        self._chosen(self.nav.settings.presets[name])
        self.nav.change(preset=name)
        self.nav.back()

    def _forget(self, name: str) -> None:
        self.nav.change(**self.nav.settings.forgetting(name))
