"""The end of a game."""

from __future__ import annotations

import time
from collections.abc import Callable
from functools import partial

from companion.euchre.cards import Card, Rank, Suit
from companion.euchre.game import Game
from companion.ui import words
from companion.ui.navigator import Navigator
from companion.ui.pages import rematch, review, unsaved
from companion.ui.pages.evening import rounds
from companion.ui.pages.evening.words import day
from companion.ui.pages.files import Write
from companion.ui.pages.files import share as share_file
from companion.ui.pages.page import Page
from companion.ui.pages.score_sheet import ScoreSheet
from companion.ui.paint import cards, controls, lights, paper, race, theme
from companion.ui.paint.box import Box
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Pen
from companion.ui.paint.theme import Font


def draw(page: Page, pen: Pen) -> None:
    nav, game = page.nav, page.game
    keys, body = pen.page.inset(8 if pen.small else 14).bottom(56 if pen.page.wide else 184)
    banner, body = body.top(80 if pen.small else 116, 10)
    with pen.arriving("finale", down=-40):
        _banner(pen, banner, game)
    if nav.view.trouble:
        strip, body = body.top(32)
        unsaved.warn(page, pen, strip)
    wheels, chart = body.left(body.w * 0.47, 12) if pen.page.wide else body.top(body.h * 0.47, 12)
    _score(pen, wheels, chart, game)
    pen.place_messages(chart.middle(chart.w - 24, 80))
    place = nav.host.place_of(game, nav.state.game_id)
    on = rounds.after_game(nav, place) if place else rematch.choice(page, game)
    choices = [
        Choice("Undo", nav.undo if game.last_step else None, controls.QUIET),
        *[Choice("Redo", nav.redo, controls.QUIET)] * bool(game.last_undone),
        Choice("Score sheet", page.opens(ScoreSheet), controls.QUIET),
        *review.of_game(page),
        Choice("Share", partial(share, nav, game, game.entries[0].at), controls.QUIET),
        Choice("Home", unsaved.leaving(page, nav.home), controls.QUIET),
        on._replace(action=on.action and unsaved.leaving(page, on.action)),
    ]
    rows = [choices] if pen.page.wide else [choices[:-4], choices[-4:-2], choices[-2:]]
    for row, some in zip(keys.rows(len(rows)), rows, strict=True):
        controls.buttons(pen, row.columns(len(some), 6), some, 22)


def share(nav: Navigator, game: Game, started: float | None) -> None:
    """Gives people a picture of a game that is over, for a group chat."""
    share_file(nav, _file_name(started), _poster(game, started), for_guests=True)


def files(game: Game) -> dict[str, Callable[[], Write]]:
    """Gives a finished game's picture by its file name, to be drawn when someone asks for it."""
    started = game.entries[0].at
    return {_file_name(started): partial(_poster, game, started)}


def _file_name(started: float | None) -> str:
    return time.strftime("euchre-%Y-%m-%d.png", time.localtime(started)) if started else "euchre.png"


def _poster(game: Game, started: float | None) -> Write:
    def poster(pen: Pen) -> None:
        pen.felt()
        banner, body = pen.page.inset(16).top(116, 14)
        _banner(pen, banner, game)
        foot, body = body.bottom(22, 10)
        dated = [day(started)] if started else []
        pen.text(" · ".join(["Euchre", *dated]), foot, 18, theme.FAINT, Font.DISPLAY)
        wheels, chart = body.top(210, 14)
        _score(pen, wheels.middle(420, 210), chart, game)

    return paper.picture(poster, 640).save


def _banner(pen: Pen, box: Box, game: Game) -> None:
    winner, headline = game.winner, box.inset(20, 10)
    pen.shadow(box, 20)
    pen.fill(box, theme.side(game, winner) if winner else theme.TEXT, 20)
    pen.fill(box.inset(6), theme.REVERSE, 15, line=1.5)
    if pen.page.wide:
        for end, suit in ((box.left(150)[0], Suit.HEARTS), (box.right(150)[0], Suit.SPADES)):
            cards.fan(
                pen, end.inset(0, box.h * 0.15), [Card(Rank.JACK, suit.twin), Card(Rank.JACK, suit)], 16
            )
        headline = box.inset(140, 10)
    pen.text(words.victory(game), headline, 44, theme.REVERSE, Font.DISPLAY, wrap=True)


def _score(pen: Pen, wheels: Box, chart: Box, game: Game) -> None:
    sides = game.seating.sides
    for cell, side in zip(wheels.columns(len(sides)), sides, strict=True):
        name, face = cell.middle(cell.w, cell.w + 30).bottom(26, 4)
        written = pen.text(words.side(game, side), name.inset(9, 0).moved(9, 0), 21, theme.side(game, side))
        race.marker(pen, (written.x - 12, written.centre[1]), game, side)
        lights.wheel(pen, face, game, side)
    race.race(pen, chart, game)
