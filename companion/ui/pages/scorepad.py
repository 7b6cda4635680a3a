"""The scorepad, for any game between two teams: a team and its points, and nothing else to say."""

from companion.euchre import events as ev
from companion.euchre.seats import Team
from companion.ui import words
from companion.ui.pages import menu, side_panel, unsaved
from companion.ui.pages.corrections import TrumpSheet
from companion.ui.pages.edges import dealers_puck
from companion.ui.pages.page import Page
from companion.ui.pages.points import PointsSheet, ScoreSetter, usual_points
from companion.ui.paint import controls, lights, theme
from companion.ui.paint.box import Box
from companion.ui.paint.pen import Pen
from companion.ui.paint.theme import Font


def draw(page: Page, pen: Pen) -> None:
    hand = page.game.hand
    bar, body = pen.page.inset(8).top(40, 4)
    pen.place_messages(bar)
    if page.nav.view.trouble:
        unsaved.warn(page, pen, bar)
    else:
        pen.text(side_panel.progress(page), bar, 24, theme.ACCENT, Font.DISPLAY)
    foot, body = body.bottom(56 if pen.small else 64)
    menu.tools(page, pen, foot.columns(4))
    if body.wide:
        first, middle = body.left((body.w - 150) / 2)
        second, middle = middle.right(first.w)
        other, die = middle.bottom(64)
    else:
        first, middle = body.top((body.h - 120) / 2)
        second, middle = middle.bottom(first.h)
        die, other = middle.columns(2)
    for box, team in zip((first, second), Team, strict=True):
        _team(page, pen, box, team)
    lights.die(pen, die := die.fitting(1), hand)
    pen.target("Trump", die, page.opens(TrumpSheet, hand.number))
    controls.button(
        pen, other.middle(other.w, 64), "Other points", page.opens(PointsSheet, hand.number, True)
    )


def _team(page: Page, pen: Pen, box: Box, team: Team) -> None:
    game = page.game
    controls.panel(pen, box)
    name, box = box.inset(8).top(34, 4)
    if game.hand.dealer in team:
        dealers_puck(pen, name.left(name.h)[0])
    pen.text(words.side(game, team), name.inset(name.h + 4, 0), 28, theme.side(game, team), Font.DISPLAY)
    keys, face = box.right(box.w * 0.46) if box.w > 1.4 * box.h else box.bottom(64)
    pen.target(f"Score of {team}", lights.wheel(pen, face, game, team), page.opens(ScoreSetter))
    usual_points(page, pen, keys, team, lambda points: page.nav.tap(ev.Points(points), game.hand.number))
