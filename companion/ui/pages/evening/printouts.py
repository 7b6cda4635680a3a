"""The standings and the seating, laid out for the screen, a group chat and paper."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from companion.euchre.seats import Team
from companion.evening.evening import Evening, Place
from companion.evening.standings import Standing, standings
from companion.ui.pages.evening import words
from companion.ui.paint import theme
from companion.ui.paint.box import Box
from companion.ui.paint.pen import Pen
from companion.ui.paint.theme import Colour, Font

_MOST_LINES = 32
"""Of the standings, in a picture or on a page."""
_LINE = 17
"""The height of a table's line in the printed seating."""


class Look(NamedTuple):
    ink: Colour
    faint: Colour
    accent: Colour
    stripe: Colour
    size: float


FELT = Look(theme.CREAM, theme.SAGE, theme.BRASS, theme.PANEL, 21)
PAPER = Look(theme.BLACK, Colour.of(0x444444), theme.BLACK, Colour.of(0xECECEC), 13)


def standings_table(pen: Pen, box: Box, evening: Evening, lines: Sequence[Standing], look: Look) -> None:
    titles, called = words.columns(evening.ranking), words.names(evening)
    head, box = box.top(look.size + 3, 0)
    pitch = min(look.size * 2.1, box.h / max(1, len(lines)))
    width = min(look.size * 3.6, box.w * 0.108)

    def cells(row: Box) -> tuple[Box, Box, list[Box]]:
        rank, row = row.inset(4, 0).left(look.size * 1.25, 6)
        merit, row = row.right(width * 1.2, 0)
        counts, name = row.right(width * (len(titles) - 1), 2)
        return rank, name, [*counts.columns(len(titles) - 1, 1), merit]

    for cell, title in zip(cells(head)[2], titles, strict=True):
        pen.text(title, cell, min(look.size * 0.78, width * 0.27), look.faint, Font.BODY)
    for number, line in enumerate(lines):
        row = Box(box.x, box.y + number * pitch, box.w, pitch)
        if number % 2 == 0:
            pen.fill(row, look.stripe, look.size / 3)
        rank, name, counts = cells(row)
        ink = look.accent if line.rank == 1 and line.card.games else look.ink
        pen.text(str(line.rank), rank, look.size * 0.9, look.faint, align="right")
        pen.text(called.get(line.player, line.player.name), name, look.size, ink, align="left")
        *plain, (cell, merit) = zip(counts, words.figures(line, evening.ranking), strict=True)
        for each, figure in plain:
            pen.text(figure, each, look.size * 0.95, ink, Font.BODY)
        pen.text(merit, cell, look.size, look.accent)


def poster_height(evening: Evening) -> int:
    return max(480, 250 + 36 * len(standings(evening)[:_MOST_LINES]))


def poster(evening: Evening, pen: Pen) -> None:
    pen.felt()
    pen.fill(pen.page.inset(8), theme.BRASS.faded(0.5), 18, line=1.5)
    lines = standings(evening)[:_MOST_LINES]
    title, body = pen.page.inset(22).top(26, 0)
    pen.text(evening.title or "Euchre night", title, 21, theme.SAGE, Font.DISPLAY)
    verdict, body = body.top(52, 0)
    pen.text(words.verdict(evening), verdict, 38, theme.BRASS, Font.DISPLAY)
    when, body = body.top(24, 14)
    pen.text(_dateline(evening), when, 17, theme.SAGE, Font.BODY)
    rule, body = body.bottom(36)
    pen.prose(words.small_print(evening, lines), rule, 13, theme.SAGE)
    standings_table(pen, body, evening, lines, FELT)


def pages(evening: Evening) -> Iterator[Callable[[Pen], None]]:
    """The standings once there are any, and then every round's seating, with blanks for scores to come."""
    lines = standings(evening)
    if any(line.card.games for line in lines):
        for first in range(0, len(lines), _MOST_LINES):
            yield partial(_standings_page, evening, lines[first : first + _MOST_LINES])
    numbers: list[int] = []
    for number in range(len(evening.rounds)):
        if numbers and sum(_height(evening, each) for each in (*numbers, number)) > 630:
            yield partial(_seating_page, evening, numbers)
            numbers = []
        numbers.append(number)
    yield partial(_seating_page, evening, numbers)


def _dateline(evening: Evening) -> str:
    return " · ".join([words.day(evening.started)] * (evening.started is not None) + [words.so_far(evening)])


def _paper(pen: Pen, title: str, note: str) -> Box:
    pen.fill(pen.page, theme.WHITE, 0)
    top, body = pen.page.inset(48).top(32, 2)
    pen.text(title, top, 24, PAPER.ink, Font.DISPLAY, "left")
    line, body = body.top(18, 14)
    pen.text(note, line, 12, PAPER.faint, Font.BODY, "left")
    return body


def _standings_page(evening: Evening, lines: list[Standing], pen: Pen) -> None:
    title = f"{evening.title or 'Euchre night'}: standings"
    body = _paper(pen, title, f"{_dateline(evening)} · {words.verdict(evening)}")
    table, body = body.top(min(body.h - 44, 16 + 27 * len(lines)), 10)
    standings_table(pen, table, evening, lines, PAPER)
    said = words.small_print(evening, lines)
    pen.text(said, body.top(32)[0], 10, PAPER.faint, Font.BODY, "left", wrap=True, top=True)


def _height(evening: Evening, number: int) -> float:
    return 28 + _LINE * len(evening.rounds[number].tables)


def _seating_page(evening: Evening, numbers: list[int], pen: Pen) -> None:
    day = [words.day(evening.started)] * (evening.started is not None)
    note = " · ".join([*day, "North & South on the left, East & West on the right"])
    body = _paper(pen, f"{evening.title or 'Euchre night'}: seating", note)
    for number in numbers:
        block, body = body.top(_height(evening, number), 0)
        head, block = block.top(19, 1)
        pen.fill(head, PAPER.stripe, 3)
        title, out = head.inset(4, 0).left(80)
        pen.text(f"{words.unit(evening).title()} {number + 1}", title, 12, PAPER.ink, align="left")
        if names := words.sitting_out(evening, number):
            pen.text(f"Sitting out: {names}", out, 11, PAPER.ink, Font.BODY, "right")
        for row, place in zip(block.stack(_LINE, 0), evening.places(number), strict=False):
            _seating_line(pen, row.inset(4, 0), evening, place)


def _seating_line(pen: Pen, row: Box, evening: Evening, place: Place) -> None:
    table, row = row.left(44)
    pen.text(f"Table {place.table + 1}", table, 10, PAPER.faint, Font.BODY, "left")
    result = evening.result(place)
    for half, team in zip(row.columns(2, 16), Team, strict=True):
        points, names = half.right(26, 4)
        pen.text(words.team(evening, place, team), names, 12, PAPER.ink, Font.BODY, "left")
        if result:
            pen.text(str(result.score[team]), points, 12, PAPER.ink)
        else:
            pen.fill(points.bottom(0.6)[0].moved(0, -2), PAPER.faint, 0)
