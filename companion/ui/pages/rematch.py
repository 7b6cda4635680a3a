"""Another game for the same friends: tonight's tally, and a change of partners."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from companion.euchre.game import Game
from companion.euchre.seats import Player, Seat
from companion.records.store import Store
from companion.ui import words
from companion.ui.host import LONGEST
from companion.ui.navigator import Navigator
from companion.ui.pages.page import Page, Sheet
from companion.ui.paint import controls, theme
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Action, Pen
from companion.ui.paint.theme import Font

_MOST_GAMES = 60


def choice(page: Page, game: Game) -> Choice:
    """Gives the button. With no names to keep a tally of, it deals at once."""
    named = not game.rules.scorepad and any(each.name for each in game.hand.players.values())
    return Choice("Rematch", page.opens(RematchSheet, game) if named else deal(page.nav, game), controls.MAIN)


def deal(nav: Navigator, game: Game, *swapped: Seat) -> Action:
    """Seats those who finished the game, with two chairs swapped or none. The deal moves on."""
    moved, seated = dict(zip(swapped, reversed(swapped), strict=True)), game.hand.players
    players = [seated.get(moved.get(seat, seat), Player()) for seat in Seat]
    start = replace(
        game.start, names=tuple(each.name for each in players), ids=tuple(each.id for each in players)
    )
    return partial(nav.start, replace(start, teams=("", "")) if swapped else start, game.hand.next_dealer)


def _who(game: Game) -> dict[Seat, str]:
    """Tells the players apart from game to game. One with no name is known by their chair."""
    return {seat: (each := game.hand.players[seat]).id or each.name or seat for seat in game.seating.seats}


def _that_night(store: Store, last: Game) -> list[Game]:
    """Gives the finished games of these players in the hours up to this one, which may not be stored."""
    began = last.entries[0].at
    near = (each for each in store.games(_MOST_GAMES) if each.over and began - LONGEST < each.filed)
    games = (store.game(each.id) for each in near if not each.imported and each.kind is last.rules.kind)
    theirs = (each for each in games if {*_who(each).values()} == {*_who(last).values()})
    return [last, *(each for each in theirs if each.entries[0].at != began)]


class RematchSheet(Sheet):
    def __init__(self, nav: Navigator, game: Game) -> None:
        super().__init__(nav)
        self._game = game
        self._games: Sequence[Game] = [game]
        nav.work(partial(_that_night, nav.live.store, game), partial(setattr, self, "_games"), lambda _: None)

    def draw(self, pen: Pen) -> None:
        game, wide, choices = self._game, pen.page.wide, self._choices()
        when = "Tonight" if self.nav.live.now - game.entries[0].at < LONGEST else "Last time"
        title = f"{when}: {words.count(len(self._games), 'game')}"
        body = self.frame(pen, title, 700, 250 if wide else 200 + 96 * len(choices))
        tally, body = body.top(104 if wide else 190, 12)
        wins = Counter(
            _who(each)[seat] for each in self._games for seat in (each.winner and each.winner.seats) or ()
        )
        seats = [seat for side in game.seating.sides for seat in side.seats]
        cells = tally.columns(len(seats), 6) if wide else tally.grid(2, 2, 6)
        for cell, seat in zip(cells, seats, strict=False):
            pen.fill(cell, theme.RAISED)
            name, won = cell.inset(6).top(34, 0)
            pen.text(game.name(seat), name, 24, theme.side(game, seat))
            pen.text(f"Won {wins[_who(game)[seat]]}", won, 32, font=Font.DISPLAY)
        controls.buttons(
            pen, (body.columns if wide else body.rows)(len(choices), 6), self.closing(choices), 22
        )

    def _choices(self) -> list[Choice]:
        game, name = self._game, self._game.name
        if not game.seating.partnered:
            return [Choice("Deal", deal(self.nav, game), controls.MAIN)]
        changes = [
            Choice(
                f"{name(Seat.NORTH)} & {name(seat)}",
                deal(self.nav, game, seat, Seat.SOUTH),
                note=f"{name(seat)} and {name(Seat.SOUTH)} change chairs",
            )
            for seat in (Seat.EAST, Seat.WEST)
        ]
        return [Choice("Same partners", deal(self.nav, game), controls.MAIN), *changes]
