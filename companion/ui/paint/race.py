"""A chart of both teams' scores, hand by hand."""

from typing import NamedTuple

from companion.euchre.game import Game
from companion.euchre.score import Score
from companion.euchre.seats import Team
from companion.records.summary import score_sheet
from companion.ui.paint import controls, theme
from companion.ui.paint.box import Box
from companion.ui.paint.pen import Pen
from companion.ui.paint.theme import Font


class _Point(NamedTuple):
    hands: int
    score: Score
    adjusted: Score = Score()


def race(pen: Pen, box: Box, game: Game) -> None:
    """A score that was set by hand is a step straight up or down, to a ring."""
    course = _course(game)
    highest = max(game.rules.target or 4, *(each.score[team] for each in course for team in Team))
    controls.panel(pen, box)
    plot = Box(box.x + 42, box.y + 22, box.w - 66, box.h - 56)
    steps = max(course[-1].hands, 1)

    def spot(hand: int, points: int) -> tuple[float, float]:
        return plot.x + plot.w * hand / steps, plot.y + plot.h * (1 - points / highest)

    for points in range(0, highest + 1, _every(highest, plot.h)):
        y, goal = spot(0, points)[1], points == game.rules.target
        pen.fill(Box(plot.x, y - 0.5, plot.w, 1), theme.ACCENT if goal else theme.FAINT.faded(0.18), 0)
        pen.text(str(points), Box(box.x + 4, y - 10, 28, 20), 15, theme.FAINT, Font.BODY, "right")
    pen.text("Hand", Box(box.x + 8, plot.y + plot.h + 9, 42, 20), 14, theme.FAINT, Font.BODY, "left")
    every = _every(steps, plot.w)
    for hand in range(every, course[-1].hands + 1, every):
        label = Box.around(spot(hand, 0)[0], plot.y + plot.h + 19, 30, 20)
        pen.text(str(hand), label, 15, theme.FAINT, Font.BODY)
    for team in (Team.EW, Team.NS):
        spots = [spot(each.hands, each.score[team]) for each in course]
        if len(spots) > 1:
            pen.line(spots, theme.TEAMS[team], 4.5 if team is Team.EW else 3.5)
        side, corner = (12, 1) if team is Team.EW else (10, 5)  # so that colour is not all that differs
        for x, y in spots[::-every]:
            pen.fill(Box.around(x, y, side), theme.TEAMS[team], corner)
        for each, (x, y) in zip(course, spots, strict=True):
            if each.adjusted[team]:
                pen.disc(Box.around(x, y, 24), theme.TEXT, line=2)
    if any(each.adjusted != Score() for each in course):
        ring, said = Box(plot.x, box.y + 3, plot.w, 18).left(14, 5)
        pen.disc(ring.fitting(1), theme.TEXT, line=2)
        pen.text("Score adjusted", said, 14, theme.FAINT, Font.BODY, "left")


def _course(game: Game) -> list[_Point]:
    course = [_Point(0, game.starting_score)]
    for line in score_sheet(game):
        if not line.hand:
            course.append(_Point(course[-1].hands, line.score, line.points))
        elif line.hand.over and isinstance(line.number, int):
            course.append(_Point(line.number, line.score))
    return course


def _every(most: int, room: float) -> int:
    """The smallest round step whose labels do not crowd."""
    return next((step for step in (1, 2, 5, 10, 20, 50, 100, 200) if room * step / most >= 28), 500)
