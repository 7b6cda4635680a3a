"""Picking a person from those who have played, or naming someone new."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from companion.euchre.seats import Player
from companion.records.people import Person, fold, new_player
from companion.ui import system_keyboard, words
from companion.ui.navigator import Navigator
from companion.ui.pages.keyboard import Typing
from companion.ui.pages.page import Ask
from companion.ui.paint import controls, theme
from companion.ui.paint.box import Box
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Action, Pen
from companion.ui.paint.shapes import Icon


def told_apart(players: Iterable[Player]) -> dict[Player, str]:
    """Gives what to call each player. Namesakes get a number, which stays the same."""
    ordered = sorted(set(players), key=lambda each: (each.id, each.name))
    namesakes, seen, called = Counter(fold(each.name) for each in ordered), Counter[str](), {}
    for player in ordered:
        seen[key := fold(player.name)] += 1
        called[player] = f"{player.name} ({seen[key]})" if namesakes[key] > 1 else player.name
    return called


def known_for(person: Person) -> str:
    last = time.strftime(", %b %d", time.localtime(person.last)).replace(" 0", " ") if person.last else ""
    return words.count(person.games, "game") + last if person.games else "No games yet"


def name_key(
    pen: Pen,
    box: Box,
    name: str,
    action: Action | None,
    style: controls.Style = controls.PLAIN,
    note: str = "",
    *,
    ticked: bool = False,
) -> None:
    """Draws a button with a name on it, which is never broken into lines."""
    ink, inner = controls.key(pen, box, name, action, style), box.inset(8, 3)
    if ticked:
        tick, inner = inner.left(20, 4)
        pen.sign(Icon.TICK, tick, ink)
    if note:
        lower, inner = inner.bottom(20, 0)
        pen.text(note, lower, 15, ink, theme.Font.BODY)
    pen.text(name, inner, 22, ink)


def someone_new(nav: Navigator, people: Sequence[Person], picked: Callable[[Player], object]) -> None:
    """Asks for a new player's name. If it is taken, it asks whether this is the same person."""

    def named(name: str) -> None:
        namesakes = [each for each in people if fold(each.player.name) == fold(name)]
        called = told_apart(each.player for each in namesakes)
        choices = [
            Choice(f"That {called[each.player]}", partial(picked, each.player), note=known_for(each))
            for each in namesakes[:5]
        ]
        another = Choice(
            f"Another {name}", partial(picked, new_player(name)) if name else None, controls.MAIN
        )
        if namesakes:
            nav.open(Ask(nav, "That name is on the list", [*choices, another]))
        elif another.action:
            another.action()

    nav.open(Typing(nav, "The new player's name", "", named))


class Picker(Typing):
    """The list of people. Typing goes over to the keys, as does a list with nobody on it but those seated."""

    def __init__(
        self,
        nav: Navigator,
        title: str,
        people: Sequence[Person],
        seated: Sequence[Player],
        picked: Callable[[Player], object],
        text: str = "",
    ) -> None:
        known = {each.player for each in people}
        unknown = [Person(each, 0, None) for each in seated if each.name and each not in known]
        self._people = sorted([*people, *unknown], key=lambda each: each.player in seated)
        self._seated, self._picked = seated, picked
        # The system's text box offers no names, so with it the list is the way to change places.
        self._listing = any(each.player not in seated for each in people) or bool(
            text and system_keyboard.ask
        )
        offers = [each.player.name for each in self._people if text or each.player not in seated]
        super().__init__(nav, title, "" if self._listing else text, self._typed, offers)

    def enter(self) -> None:
        if not self._listing:
            super().enter()

    def write(self, text: str) -> None:
        self._listing = False
        super().write(text)

    def press(self, key: int, modifiers: Sequence[str]) -> None:
        if not self._listing:
            super().press(key, modifiers)

    def draw(self, pen: Pen) -> None:
        if not self._listing:
            super().draw(pen)
            return
        body = self.frame(pen, self._title, 720, 380 if pen.page.wide else 600)
        bar, body = body.bottom(52)
        across, rows = 4 if pen.page.wide else 2, body.stack(54, 6)
        cells = [cell for row in rows for cell in row.columns(across, 6)]
        called = told_apart(each.player for each in self._people)
        for cell, person in zip(cells, self.leaf(pen, bar, self._people, len(cells), across), strict=False):
            player, seated = person.player, person.player in self._seated
            note = "At the table" if seated else known_for(person) if called[player] != player.name else ""
            style = controls.QUIET if seated else controls.PLAIN
            name_key(pen, cell, called[player], self._closes(partial(self._picked, player)), style, note)
        new = partial(someone_new, self.nav, self._people, self._picked)
        choices = [
            Choice("Someone new", self._closes(new), controls.MAIN),
            Choice("No name", self._closes(partial(self._picked, Player())), controls.QUIET),
        ]
        controls.buttons(pen, bar.left(min(bar.w - 128, 400))[0].columns(2), choices)

    def _closes(self, action: Action) -> Action:
        return partial(self._close_and, action)

    def _typed(self, name: str) -> None:
        known = (each.player for each in self._people if fold(each.player.name) == fold(name))
        self._picked(next(known, new_player(name)) if name else Player())
