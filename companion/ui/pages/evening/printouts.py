"""An evening on paper: the standings, the seating, a sign for each table and a tally card for each player."""

from collections.abc import Callable, Iterator, Sequence

from companion.euchre.seats import Player
from companion.evening import hosting
from companion.evening.evening import Evening, Place
from companion.evening.plan import Ranking
from companion.evening.prizes import podium, side_prizes
from companion.evening.standings import Standing, standings
from companion.records.evening_log import sides
from companion.records.people import fold
from companion.ui.pages.evening import words
from companion.ui.pages.evening.boards import PLACES
from companion.ui.paint.box import Box
from companion.ui.paint.pdf import Paper
from companion.web import qr

_LINE, _CARD_LINE = 19, 18


class _Column:
    """Hands out room down the page, and begins another sheet under the same heading when it runs out."""

    def __init__(self, paper: Paper, title: str, note: str) -> None:
        self._paper, self._title, self._note = paper, title, note
        self._room = Box(0, 0, 0, 0)

    def fits(self, height: float) -> bool:
        return height <= self._room.h

    def keep_together(self, height: float) -> None:
        if not self.fits(height):
            title, room = self._paper.sheet().top(30, 0)
            note, self._room = room.top(18, 10)
            self._paper.text(self._title, title, 22, bold=True)
            self._paper.text(self._note, note)

    def take(self, height: float) -> Box:
        self.keep_together(height)
        box, self._room = self._room.top(height, 0)
        return box

    def skip(self, height: float) -> None:
        self._room = self._room.top(height, 0)[1]


def evening_pages(evening: Evening, link: Callable[[int], str] | None = None) -> Paper:
    """What is still to be played has blanks to write in. With a `link`, each table gets its code to scan."""
    paper, title, lines = Paper(words.title(evening)), words.title(evening), standings(evening)
    day = "" if evening.started is None else words.day(evening.started)
    if any(line.card.games for line in lines):
        column = _Column(
            paper, f"{title}: standings", f"{words.dateline(evening)} · {words.verdict(evening)}"
        )
        _honors(paper, column, evening)
        _standings(paper, column, lines, evening.ranking, words.names(evening))
    _seating(paper, _Column(paper, f"{title}: seating", day), evening)
    if link and not evening.over:
        _signs(paper, max(len(each.tables) for each in evening.rounds), link)
    _tally_cards(paper, evening, " · ".join(filter(None, (title, day))))
    return paper


def season_pages(note: str, lines: Sequence[Standing], ranking: Ranking, called: words.Names) -> Paper:
    paper = Paper("Euchre season")
    _standings(paper, _Column(paper, "Euchre season: standings", note), lines, ranking, called)
    return paper


def _honors(paper: Paper, column: _Column, evening: Evening) -> None:
    called = words.names(evening)
    honors = [(PLACES[step.place], [line.player for line in step.lines]) for step in podium(evening)]
    honors += [(f"{prize.title}: {prize.times}", list(prize.players)) for prize in side_prizes(evening)]
    for title, players in honors:
        label, names = column.take(_LINE).left(120)
        paper.text(title, label, 12, bold=True)
        paper.text(words.listed((called.get(each, each.name) for each in players), 8), names, 12)
    column.skip(10 * bool(honors))


def _standings(
    paper: Paper, column: _Column, lines: Sequence[Standing], ranking: Ranking, called: words.Names
) -> None:
    titles = words.columns(ranking)

    def row(rank: str, name: str, figures: Sequence[str], *, shaded: bool, bold: bool = False) -> None:
        box = column.take(_LINE)
        if shaded:
            paper.shade(box)
        place, box = box.left(26)
        counts, who = box.right(56 * len(titles))
        paper.text(rank, place, 12, "right")
        paper.text(name, who, 12, bold=bold)
        for cell, figure in zip(counts.columns(len(titles), 0), figures, strict=True):
            paper.text(figure, cell, 12, "center", bold=bold)

    for number, line in enumerate(lines):
        if not (number and column.fits(_LINE)):
            row("", "", titles, shaded=False, bold=True)
        name = called.get(line.player, line.player.name)
        row(str(line.rank), name, words.figures(line, ranking), shaded=number % 2 == 0)
    paper.text(words.small_print(ranking, lines), column.take(2 * _LINE), 9)


def _seating(paper: Paper, column: _Column, evening: Evening) -> None:
    called = words.names(evening)
    for number, each in enumerate(evening.rounds):
        column.keep_together(_LINE * (1 + len(each.tables)))
        head = column.take(_LINE)
        paper.shade(head)
        title, out = head.inset(4, 0).left(80)
        paper.text(f"{words.unit(evening).title()} {number + 1}", title, 12, bold=True)
        if names := words.sitting_out(evening, number):
            paper.text(f"Sitting out: {words.listed(names, 6)}", out, 11, "right")
        for place in evening.places(number):
            table, row = column.take(_LINE).inset(4, 0).left(48)
            paper.text(f"Table {place.table + 1}", table, 10)
            teams, result = words.teams(called, evening.sitting(place)), evening.result(place)
            for cell, (side, team) in zip(row.columns(len(teams), 12), teams.items(), strict=True):
                points, name = cell.right(30, 4)
                paper.text(team, name, 12)
                paper.outline(points.inset(0, 1.5))
                paper.text(str(result.score[side]) if result else "", points, 12, "center", bold=True)
        column.skip(8)


def _cards(paper: Paper, height: float) -> Iterator[Box]:
    """Gives cards to cut out, two across, on as many sheets as are asked of it."""
    while True:
        for row in paper.sheet().stack(height, 0):
            yield from row.columns(2, 0)


def _signs(paper: Paper, count: int, link: Callable[[int], str]) -> None:
    for table, sign in zip(range(count), _cards(paper, 350), strict=False):
        paper.outline(sign)
        title, sign = sign.inset(12, 8).top(60, 0)
        note, sign = sign.bottom(30, 0)
        paper.text(f"Table {table + 1}", title, 40, "center", bold=True)
        paper.squares(qr.squares(link(table)), sign.fitting(1))
        paper.text("Point your phone's camera here", note, 13, "center")


def _tally_cards(paper: Paper, evening: Evening, note: str) -> None:
    called, rounds = words.names(evening), hosting.length(evening)
    players = sorted((each for each in evening.players if each.name), key=lambda each: fold(called[each]))
    pitch = min(_CARD_LINE, 640 / (rounds + 2))
    for player, card in zip(players, _cards(paper, 56 + pitch * (rounds + 2)), strict=False):
        paper.outline(card)
        name, card = card.inset(12, 8).top(24, 0)
        when, card = card.top(14, 2)
        paper.text(called[player], name, 16, bold=True)
        paper.text(note, when, 9)
        lines = [_tally(evening, number, player, called) for number in range(rounds)]
        scored = [int(line[3]) for line in lines if line[3]]
        total = ("", "", "Total", str(sum(scored)) if evening.over else "", "")
        heads = (words.unit(evening).title(), "Table", "Partner", "Points", "Loners")
        for row, line in zip(card.rows(rounds + 2, 0), [heads, *lines, total], strict=True):
            (first, row), plain = row.left(70, 0), line not in (heads, total)
            last, partner = row.right(80, 0)
            for cell, said in zip((*first.columns(2, 0), partner, *last.columns(2, 0)), line, strict=True):
                if plain or (cell.x == last.x and line is total):
                    paper.outline(cell)
                paper.text(said, cell.inset(2, 0), 11 if plain else 9, "center", bold=not plain)


def _tally(evening: Evening, number: int, player: Player, called: words.Names) -> tuple[str, ...]:
    """Gives a player's line for one round: its number, and their table, partner, points and loners."""
    seated = list(evening.places(number)) if number < len(evening.rounds) else []
    place: Place | None = next((each for each in seated if player in evening.sitting(each)), None)
    if not place:
        return (
            str(number + 1),
            "",
            "Sits out" if seated and player in evening.rounds[number].out else "",
            "",
            "",
        )
    players, result = evening.sitting(place), evening.result(place)
    side, together = next(each for each in sides(players).items() if player in each[1])
    partner = next((called.get(each, each.name) for each in together if each != player), "Three play")
    counts = (
        (str(result.score[side]), str(result.loners[players.index(player)] or "")) if result else ("", "")
    )
    return str(number + 1), str(place.table + 1), partner, *counts
