"""A chart of both teams' scores, hand by hand."""

from companion.euchre.game import Game
from companion.euchre.seats import Team
from companion.ui.paint import controls, theme
from companion.ui.paint.box import Box
from companion.ui.paint.pen import Pen
from companion.ui.paint.theme import Font


def race(pen: Pen, box: Box, game: Game) -> None:
    scores = [game.starting_score]
    scores += [score for hand, score in zip(game.hands, game.scores, strict=True) if hand.over]
    highest = max(game.rules.target or 4, *(score[team] for score in scores for team in Team))
    controls.panel(pen, box)
    plot = Box(box.x + 42, box.y + 22, box.w - 66, box.h - 56)
    steps = max(len(scores) - 1, 1)

    def spot(hand: int, points: int) -> tuple[float, float]:
        return plot.x + plot.w * hand / steps, plot.y + plot.h * (1 - points / highest)

    for points in range(0, highest + 1, _every(highest, plot.h)):
        y, goal = spot(0, points)[1], points == game.rules.target
        pen.fill(Box(plot.x, y - 0.5, plot.w, 1), theme.BRASS if goal else theme.SAGE.faded(0.18), 0)
        pen.text(str(points), Box(box.x + 4, y - 10, 28, 20), 15, theme.SAGE, Font.BODY, "right")
    pen.text("Hand", Box(box.x + 8, plot.y + plot.h + 9, 42, 20), 14, theme.SAGE, Font.BODY, "left")
    every = _every(steps, plot.w)
    for hand in range(every, len(scores), every):
        label = Box.around(spot(hand, 0)[0], plot.y + plot.h + 19, 30, 20)
        pen.text(str(hand), label, 15, theme.SAGE, Font.BODY)
    for team in (Team.EW, Team.NS):
        spots = [spot(hand, score[team]) for hand, score in enumerate(scores)]
        if len(spots) > 1:
            pen.line(spots, theme.TEAMS[team], 4.5 if team is Team.EW else 3.5)
        for x, y in spots[::-every]:  # Squares and rounds, so that colour is not all that tells them apart.
            pen.fill(
                Box.around(x, y, 12 if team is Team.EW else 10),
                theme.TEAMS[team],
                1 if team is Team.EW else 5,
            )


def _every(most: int, room: float) -> int:
    """The smallest round step whose labels do not crowd."""
    return next((step for step in (1, 2, 5, 10, 20, 50, 100, 200) if room * step / most >= 28), 500)
