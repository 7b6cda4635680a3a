"""Another game for the same friends: tonight's tally, and a change of partners."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import chain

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


def _winners(game: Game) -> tuple[Seat, ...]:
    return game.winner.seats if game.winner else ()


def _that_night(store: Store, last: Game) -> list[Sequence[Seat]]:
    """Gives the winners of these players' other games in the hours before this one, by their seats in it."""

    def who(game: Game) -> dict[Seat, Player | Seat]:
        """One with no name is known by their chair."""
        seats = game.seating.seats
        today = store.who(game.hand.players[seat] for seat in seats)
        return {seat: each if each.name else seat for seat, each in zip(seats, today, strict=True)}

    began, chairs = last.entries[0].at, {each: seat for seat, each in who(last).items()}
    found: list[Sequence[Seat]] = []
    for listing in store.games(_MOST_GAMES):
        if listing.over and not listing.imported and listing.filed > began - LONGEST:
            game = store.game(listing.id)
            if 0 < began - game.entries[0].at < LONGEST and set((seated := who(game)).values()) == set(
                chairs
            ):
                found.append([chairs[seated[seat]] for seat in _winners(game)])
    return found


class RematchSheet(Sheet):
    def __init__(self, nav: Navigator, game: Game) -> None:
        super().__init__(nav)
        self._game = game
        self._earlier: list[Sequence[Seat]] = []
        nav.work(
            partial(_that_night, nav.live.store, game), partial(setattr, self, "_earlier"), lambda _: None
        )

    def draw(self, pen: Pen) -> None:
        game, wide, choices = self._game, pen.page.wide, self._choices()
        when = "Tonight" if self.nav.live.now - game.entries[0].at < LONGEST else "Last time"
        title = f"{when}: {words.count(1 + len(self._earlier), 'game')}"
        body = self.frame(pen, title, 700, 250 if wide else 200 + 96 * len(choices))
        tally, body = body.top(104 if wide else 190, 12)
        wins = Counter(chain(_winners(game), *self._earlier))
        seats = [seat for side in game.seating.sides for seat in side.seats]
        cells = tally.columns(len(seats), 6) if wide else tally.grid(2, 2, 6)
        for cell, seat in zip(cells, seats, strict=False):
            name, won = cell.inset(6).top(34, 0)
            pen.text(game.name(seat), name, 24, theme.side(game, seat))
            pen.text(f"Won {wins[seat]}", won, 32, font=Font.DISPLAY)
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
