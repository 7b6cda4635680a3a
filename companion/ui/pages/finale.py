"""The end of a game."""

from __future__ import annotations

from functools import partial

from companion.device.mock import Pixels
from companion.euchre.cards import Card, Rank, Suit
from companion.euchre.seats import Team
from companion.ui import words
from companion.ui.pages import unsaved
from companion.ui.pages.page import Page
from companion.ui.pages.score_sheet import ScoreSheet
from companion.ui.paint import cards, controls, lights, race, theme
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Pen
from companion.ui.paint.theme import Font


def draw(page: Page, pen: Pen, mock: Pixels | None) -> None:
    game, winner = page.game, page.game.winner
    keys, body = pen.page.inset(14).bottom(60 if pen.page.wide else 128, 12)
    banner, body = body.top(116, 12)
    with pen.arriving("finale", down=-40):
        pen.shadow(banner, 20)
        pen.fill(banner, theme.TEAMS[winner] if winner else theme.CREAM, 20)
        pen.fill(banner.inset(6), theme.INK, 15, line=1.5)
        headline = banner.inset(20, 10)
        if pen.page.wide:
            for end, suit in ((banner.left(150)[0], Suit.HEARTS), (banner.right(150)[0], Suit.SPADES)):
                cards.fan(pen, end.inset(0, 18), [Card(Rank.JACK, suit.twin), Card(Rank.JACK, suit)], 16)
            headline = banner.inset(140, 10)
        said = f"{words.team(game, winner)} win!" if winner else "A tie!"
        pen.text(said, headline, 44, theme.INK, Font.DISPLAY, wrap=True)
    if page.nav.view.trouble:
        strip, body = body.top(32)
        unsaved.warn(page, pen, strip)
    wheels, chart = body.split(0.47, 12)
    for cell, team in zip(wheels.columns(2), Team, strict=True):
        name, face = cell.middle(cell.w, cell.w + 30).bottom(26, 4)
        lights.wheel(pen, face, lights.ring(game, team, mock), str(game.score[team]), theme.TEAMS[team])
        pen.text(words.team(game, team), name, 21, theme.TEAMS[team])
    race.race(pen, chart, game)
    rematch = partial(page.nav.start, game.start, game.hand.next_dealer)
    choices = [
        Choice("Undo", page.nav.undo if game.last_step else None, controls.QUIET),
        Choice("Score sheet", page.opens(ScoreSheet), controls.QUIET),
        Choice("Home", unsaved.leaving(page, page.nav.home), controls.QUIET),
        Choice("Rematch", unsaved.leaving(page, rematch), controls.MAIN),
    ]
    controls.buttons(pen, keys.columns(4) if pen.page.wide else keys.grid(2, 2), choices, 22)
