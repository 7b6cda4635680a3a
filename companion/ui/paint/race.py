"""A chart of each side's score, hand by hand."""

from typing import NamedTuple

from companion.euchre.game import Game
from companion.euchre.score import Score
from companion.euchre.seats import Side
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
    """Draws the chart. A score that was set by hand is a step straight up or down, to a ring."""
    course = _course(game)
    sides = game.seating.sides
    scores = [each.score[side] for each in course for side in sides]
    lowest, highest = min(0, *scores), max(game.rules.target or 4, *scores)
    controls.panel(pen, box)
    plot = Box(box.x + 42, box.y + 22, box.w - 66, box.h - 56)
    steps = max(course[-1].hands, 1)

    def spot(hand: int, points: int) -> tuple[float, float]:
        return plot.x + plot.w * hand / steps, plot.y + plot.h * (highest - points) / (highest - lowest)

    step = _every(highest - lowest, plot.h)
    for points in range(-(-lowest // step) * step, highest + 1, step):
        y, goal = spot(0, points)[1], points == game.rules.target
        pen.fill(Box(plot.x, y - 0.5, plot.w, 1), theme.ACCENT if goal else theme.FAINT.faded(0.18), 0)
        pen.text(str(points), Box(box.x + 2, y - 10, 32, 20), 15, theme.FAINT, Font.BODY, "right")
    pen.text("Hand", Box(box.x + 6, plot.y + plot.h + 11, 42, 18), 14, theme.FAINT, Font.BODY, "left")
    every = _every(steps, plot.w)
    for hand in range(every, course[-1].hands + 1, every):
        label = Box.around(spot(hand, 0)[0], plot.y + plot.h + 19, 30, 20)
        pen.text(str(hand), label, 15, theme.FAINT, Font.BODY)
    for side in reversed(sides):
        spots = [spot(each.hands, each.score[side]) for each in course]
        if len(spots) > 1:
            pen.line(spots, theme.side(game, side), 3.5)
        for each in spots[::-every]:
            marker(pen, each, game, side)
        for point, (x, y) in zip(course, spots, strict=True):
            if point.adjusted[side]:
                pen.disc(Box.around(x, y, 24), theme.TEXT, line=2)
    if any(each.adjusted != Score() for each in course):
        ring, said = Box(plot.x, box.y + 3, plot.w, 18).left(14, 5)
        pen.disc(ring.fitting(1), theme.TEXT, line=2)
        pen.text("Score adjusted", said, 14, theme.FAINT, Font.BODY, "left")


def marker(pen: Pen, spot: tuple[float, float], game: Game, side: Side) -> None:
    """Draws a side's dot, square or diamond, so that color is not all that tells the lines apart."""
    place = game.seating.sides.index(side)
    with pen.tilted(45 * (place == 2), *spot):
        pen.fill(Box.around(*spot, 12 if place else 11), theme.side(game, side), 1 if place else 6)


def _course(game: Game) -> list[_Point]:
    course = [_Point(0, game.starting_score)]
    for line in score_sheet(game):
        if not line.hand:
            course.append(_Point(course[-1].hands, line.score, line.points))
        elif line.hand.over and isinstance(line.number, int):
            course.append(_Point(line.number, line.score))
    return course


def _every(most: int, room: float) -> int:
    """Gives the smallest round step whose labels do not crowd."""
    return next((step for step in (1, 2, 5, 10, 20, 50, 100, 200) if room * step / most >= 28), 500)
