"""The standings and the podium, as they are drawn on the screen and in a picture."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.evening.evening import Evening
from companion.evening.plan import Ranking
from companion.evening.prizes import PodiumStep, Prize, podium, side_prizes
from companion.evening.standings import Standing
from companion.ui.pages.evening import words
from companion.ui.pages.page import Ask, Page
from companion.ui.paint import controls, paper, theme
from companion.ui.paint.box import Box
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Pen
from companion.ui.paint.shapes import Icon
from companion.ui.paint.theme import Font

_HEAD, _LINE, _COLUMN, _NAME = 24, 31, 64, 140
_PODIUM = 400
_NAMED = 3
"""How many of those who share a prize there is room to name."""
_MOST_LINES = 100
"""A picture with more would be taller than some tablets can draw."""
PLACES = {1: "1st", 2: "2nd", 3: "3rd"}


def lines_in(pen: Pen, box: Box) -> int:
    return max(1, int((box.h - _HEAD) // (_LINE * pen.appearance.growth)))


def standings(pen: Pen, box: Box, lines: Sequence[Standing], ranking: Ranking, called: words.Names) -> None:
    """Draws a table of standings. A narrow box leaves out the columns that matter least."""
    width = min(_COLUMN * 1.25, max(_COLUMN, box.w / 10)) * pen.appearance.growth**0.5
    titles = words.columns(ranking)[-int((box.w - _NAME) // width) :]
    head, box = box.top(_HEAD, 0)
    pitch = min(46, box.h / max(1, len(lines)))

    def cells(row: Box) -> tuple[Box, Box, list[Box]]:
        rank, row = row.inset(4, 0).left(30, 8)
        counts, name = row.right(width * len(titles), 2)
        return rank, name, counts.columns(len(titles), 1)

    for cell, title in zip(cells(head)[2], titles, strict=True):
        pen.text(title, cell, 16, theme.FAINT, Font.BODY)
    for number, line in enumerate(lines):
        row = Box(box.x, box.y + number * pitch, box.w, pitch)
        if number % 2 == 0:
            pen.fill(row, theme.PANEL, 7)
        rank, name, counts = cells(row)
        ink = theme.ACCENT if line.rank == 1 and line.card.games else theme.TEXT
        pen.text(str(line.rank), rank, 19, theme.FAINT, align="right")
        pen.text(called.get(line.player, line.player.name), name, 21, ink, align="left")
        *plain, (cell, merit) = zip(counts, words.figures(line, ranking)[-len(titles) :], strict=True)
        for each, figure in plain:
            pen.text(figure, each, 20, ink, Font.BODY)
        pen.text(merit, cell, 21, theme.ACCENT)


def ask_ranking(
    page: Page, ranking: Ranking, lines: Sequence[Standing], pick: Callable[[Ranking], object]
) -> Choice:
    """Gives the button that says how players are ranked, and changes it."""
    choices = [
        Choice(name, partial(pick, each), controls.MAIN if each is ranking else controls.PLAIN)
        for each, name in words.RANKINGS.items()
    ]
    ask = page.opens(Ask, "Ranked by", choices, words.small_print(ranking, lines))
    return Choice("Ranked by", ask, note=words.RANKINGS[ranking])


def honors(pen: Pen, box: Box, evening: Evening, tell: Callable[[Prize], object] | None = None) -> None:
    """Draws the podium and the side prizes. A tap on a prize may `tell` all who share it."""
    called, prizes = words.names(evening), side_prizes(evening)
    if prizes:
        beside = box.w > 1.5 * box.h
        side, box = box.right(box.w * 0.36, 14) if beside else box.bottom(78 * -(-len(prizes) // 2), 12)
        side = side.middle(side.w, 92 * len(prizes))
        cells = (
            side.rows(len(prizes), 6) if beside else side.grid(min(2, len(prizes)), -(-len(prizes) // 2), 6)
        )
        for cell, prize in zip(cells, prizes, strict=False):
            _prize(pen, cell, prize, called)
            if tell and len(prize.players) > _NAMED:
                pen.target(prize.title, cell, partial(tell, prize))
    steps = podium(evening)
    order = [*steps[1:2], *steps[:1], *steps[2:]]
    for cell, step in zip(box.middle(200 * len(steps), 380).columns(len(steps), 4), order, strict=True):
        _step(pen, cell, step, evening.ranking, called)


def _step(pen: Pen, box: Box, step: PodiumStep, ranking: Ranking, called: words.Names) -> None:
    block, over = box.bottom(max(76, box.h * (0.62 - 0.11 * step.place)), 4)
    first = step.place == 1
    pen.fill(block, theme.ACCENT if first else theme.RAISED, 10)
    pen.fill(block, theme.ACCENT, 10, line=1.5)
    ink, face = theme.REVERSE if first else theme.TEXT, block.inset(5, 4)
    if first and face.h > 110:
        cup, face = face.middle(face.w, 124).top(48, 0)
        pen.sign(Icon.TROPHY, cup.inset(4), ink)
    merit, place = face.middle(face.w, 72).bottom(24, 0)
    pen.text(PLACES[step.place], place, 36, ink, Font.DISPLAY)
    pen.text(words.merit(step.lines[0], ranking), merit, 18, ink)
    names, most = [called.get(line.player, line.player.name) for line in step.lines], int(over.h // 26)
    if len(names) > most:
        names[most - 1 :] = [f"and {len(names) - most + 1} more"]
    rows = over.bottom(min(over.h, 44 * len(names)))[0].rows(len(names), 0)
    for row, name in zip(rows, names, strict=True):
        pen.text(name, row, min(36 if first else 28, row.h * 0.85), theme.TEXT, Font.DISPLAY)


def _prize(pen: Pen, box: Box, prize: Prize, called: words.Names) -> None:
    pen.fill(box, theme.PANEL)
    title, names = box.inset(10, 2).middle(box.w, 68).top(min(24, box.h * 0.4), 0)
    pen.text(f"{prize.title}: {prize.times}", title, 17, theme.ACCENT, align="left")
    who = words.listed((called.get(each, each.name) for each in prize.players), _NAMED)
    pen.text(who, names, 22, align="left", wrap=True)


def poster(
    title: str,
    verdict: str,
    dateline: str,
    lines: Sequence[Standing],
    ranking: Ranking,
    called: words.Names,
    evening: Evening | None = None,
) -> paper.Drawing:
    """Draws standings for a group chat, under the podium of an `evening` that has one."""
    lines, crowned = lines[:_MOST_LINES], evening if evening and podium(evening) else None
    top = 250 + _PODIUM * bool(crowned)

    def draw(pen: Pen) -> None:
        pen.felt()
        pen.fill(pen.page.inset(8), theme.ACCENT.faded(0.5), 18, line=1.5)
        line, body = pen.page.inset(22).top(26, 0)
        pen.text(title, line, 21, theme.FAINT, Font.DISPLAY)
        line, body = body.top(52, 0)
        pen.text(verdict, line, 38, theme.ACCENT, Font.DISPLAY)
        line, body = body.top(24, 14)
        pen.text(dateline, line, 17, theme.FAINT, Font.BODY)
        if crowned:
            stage, body = body.top(_PODIUM - 14, 14)
            honors(pen, stage, crowned)
        line, body = body.bottom(36)
        pen.prose(words.small_print(ranking, lines), line, 13, theme.FAINT)
        standings(pen, body, lines, ranking, called)

    return paper.picture(draw, max(480, top + min(36 * len(lines), 2040 - top)))
