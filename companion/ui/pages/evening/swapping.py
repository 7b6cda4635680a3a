"""Where each player sits in a round. Tapping two makes them change places."""

from __future__ import annotations

from functools import partial

from companion.euchre.seats import Player
from companion.evening import hosting
from companion.ui.navigator import Navigator
from companion.ui.pages.evening.base import Change, EveningPage
from companion.ui.pages.evening.names import choose_among
from companion.ui.paint.pen import Pen


class SwapPage(EveningPage):
    def __init__(self, nav: Navigator, number: int, change: Change) -> None:
        super().__init__(nav)
        self._number, self._change = number, change
        self._chosen: Player | None = None

    def draw(self, pen: Pen) -> None:
        lineup = self.evening.rounds[self._number].lineup
        notes = {each: f"Table {number}" for number, table in enumerate(lineup.tables, 1) for each in table}
        notes |= dict.fromkeys(lineup.out, "Sitting out")
        title = "Swap with whom?" if self._chosen else "Tap two to swap"
        choose_among(self, pen, title, notes, self._chosen, self._pick)

    def _pick(self, player: Player) -> None:
        evening, chosen = self.evening, self._chosen
        if any(
            player in evening.sitting(each) for each in evening.places(self._number) if each in evening.games
        ):
            self.nav.say("That game has been dealt. Change its players at the table, from Menu.")
        elif chosen in (None, player):
            self._chosen = None if chosen else player
        elif chosen:
            self.nav.back()
            self._change(partial(hosting.swapped, number=self._number, one=chosen, other=player))
