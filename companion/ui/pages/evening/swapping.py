"""Two players change places."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from companion.euchre.seats import Seat
from companion.evening.evening import Evening
from companion.ui.navigator import Navigator
from companion.ui.pages.evening import words
from companion.ui.pages.evening.base import EveningPage
from companion.ui.pages.picking import name_key
from companion.ui.paint import controls
from companion.ui.paint.pen import Pen


class SwapPage(EveningPage):
    """A game that has begun is left out: there, it is a substitute or a fix to the names."""

    def __init__(
        self, nav: Navigator, number: int, change: Callable[[Callable[[Evening], Evening]], object]
    ) -> None:
        super().__init__(nav)
        self._number, self._change = number, change
        self._chosen: int | None = None

    def draw(self, pen: Pen) -> None:
        evening, called = self.evening, words.names(self.evening)
        body, corner = self.heading(pen, "Swap whom?" if self._chosen is None else "With whom?", 124)
        seats = [
            (player, f"Table {place.table + 1}, {seat.name.title()}")
            for place in evening.places(self._number)
            if place not in evening.games
            for seat, player in zip(Seat, evening.table(place).seats, strict=True)
        ]
        seats += [(player, "Sitting out") for player in evening.rounds[self._number].out]
        across = 4 if body.wide else 2
        cells = [cell for row in body.stack(58, 6) for cell in row.columns(across, 6)]
        for cell, (player, where) in zip(
            cells, self.leaf(pen, corner, seats, len(cells), across), strict=False
        ):
            style = controls.MAIN if player == self._chosen else controls.QUIET
            name_key(pen, cell, called[evening.players[player]], partial(self._pick, player), style, where)
        if not seats:
            pen.prose("This game has been dealt. Change its players at the table, from Menu.", body, 24)

    def _pick(self, player: int) -> None:
        if (chosen := self._chosen) is None or chosen == player:
            self._chosen = player if chosen is None else None
        else:
            self.nav.back()
            self._change(lambda evening: evening.swapped(self._number, chosen, player))
