"""Everyone on the list, and renaming, merging or removing one of them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from companion.euchre.seats import Player
from companion.records.people import Person, fold
from companion.ui import words
from companion.ui.navigator import Navigator
from companion.ui.pages.evening.names import choose_among
from companion.ui.pages.keyboard import Typing
from companion.ui.pages.page import Ask, Page
from companion.ui.pages.picking import known_for
from companion.ui.paint import controls
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Pen


class PeoplePage(Page):
    """It has those who have not played yet too."""

    def __init__(self, nav: Navigator) -> None:
        super().__init__(nav)
        self._people: list[Person] = []

    def enter(self) -> None:
        self.nav.work(self.nav.live.store.people, partial(setattr, self, "_people"))

    def draw(self, pen: Pen) -> None:
        notes = {each.player: known_for(each) for each in self._people}
        choose_among(self, pen, "Edit whom?", notes, None, Editor(self, self._people, self.enter).ask)


class _MergePage(Page):
    def __init__(self, nav: Navigator, people: Sequence[Person], picked: Callable[[Player], object]) -> None:
        super().__init__(nav)
        self._notes, self._picked = {each.player: known_for(each) for each in people}, picked

    def draw(self, pen: Pen) -> None:
        choose_among(self, pen, "Merge with", self._notes, None, self._pick)

    def _pick(self, player: Player) -> None:
        self.nav.back()
        self._picked(player)


class Editor:
    """Asks the questions that a change to one of the `people` needs, and then calls `changed`."""

    def __init__(self, page: Page, people: Sequence[Person], changed: Callable[[], object]) -> None:
        self._page, self._people, self._changed = page, people, changed
        self._nav, self._store = page.nav, page.nav.live.store

    def ask(self, player: Player) -> None:
        others, opens = [each for each in self._people if each.player != player], self._page.opens
        sure = [
            Choice("Keep them", lambda: None, controls.MAIN),
            Choice("Remove them", partial(self._remove, player), controls.GRAVE),
        ]
        said = "They leave the lists of players until they play again. Their games stay in History."
        choices = [
            Choice("Rename", opens(Typing, "A new name", player.name, partial(self._rename, player))),
            Choice(
                "Merge", opens(_MergePage, others, partial(self._merge, player)), note="with another player"
            ),
            Choice("Remove", opens(Ask, f"Remove {self._label(player)}?", sure, said)),
        ]
        opens(Ask, self._label(player), choices)()

    def _label(self, player: Player) -> str:
        return next((each.label for each in self._people if each.player == player), player.name)

    def _rename(self, player: Player, name: str) -> None:
        rename = partial(self._change, player, partial(self._store.rename, player.id, name, namesake=True))
        alike = [
            each for each in self._people if each.player != player and fold(each.player.name) == fold(name)
        ]
        if name == player.name:
            return
        if not alike:
            rename()
            return
        merge, opens = partial(self._merge, player), self._page.opens
        one = partial(merge, alike[0].player) if len(alike) == 1 else opens(_MergePage, alike, merge)
        choices = [Choice("Two people", rename, controls.MAIN), Choice("One person", one)]
        opens(Ask, "Are they one person?", choices, f"There is already a player called {name}.")()

    def _merge(self, player: Player, into: Player) -> None:
        merge = partial(self._change, player, partial(self._store.merge, player.id, into.id))
        choices = [Choice("Keep both", lambda: None, controls.MAIN), Choice("Merge", merge, controls.GRAVE)]
        warning = f"All of {self._label(player)}'s games become {self._label(into)}'s. This cannot be undone."
        self._page.opens(Ask, "Merge them?", choices, warning)()

    def _change(self, old: Player, change: Callable[[], int]) -> None:
        def done(result: tuple[int, Player]) -> None:
            games, new = result
            self._reseat(old, new, f"{new.name} it is{', in ' + words.count(games, 'game') if games else ''}")

        self._nav.work(lambda: (change(), self._store.player(old.id)), done)

    def _remove(self, player: Player) -> None:
        said = f"{player.name} is off the list"
        self._nav.work(partial(self._store.remove, player.id), lambda _: self._reseat(player, Player(), said))

    def _reseat(self, old: Player, new: Player, said: str) -> None:
        self._nav.change(**self._nav.settings.reseating(old, new))
        self._nav.say(said)
        self._changed()
