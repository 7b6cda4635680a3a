"""An evening as CSV: a row for each game that is over."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import datetime

from companion.errors import InputError
from companion.euchre.rules import MOST_POINTS
from companion.euchre.score import Score
from companion.euchre.seats import Player, Seat
from companion.evening.evening import Evening
from companion.evening.remarks import RANKINGS, remarks
from companion.records.egn.match import MOST_GAMES, MOST_PLAYERS, Match, MatchGame
from companion.records.evening_log import Result
from companion.records.exchange import csv_text
from companion.records.files import quoted, within
from companion.records.people import fold, tidy

_SEATS = [seat.name.lower() for seat in Seat]
_SCORES, _EUCHRES = ["ns_score", "ew_score"], ["ns_euchres", "ew_euchres"]
_LONERS, _IDS = ([f"{seat}_{what}" for seat in _SEATS] for what in ("loners", "id"))
_HEADER = ["date", "round", "table", *_SEATS, *_SCORES, *_LONERS, *_EUCHRES, "ranked_by", *_IDS]
_NEEDED = ["round", *_SEATS, *_SCORES]

Row = Mapping[str, str]


def write(evening: Evening) -> str:
    """Only namesakes have ids, so that a name that is fixed in the spreadsheet is read as it stands."""
    date = "" if evening.started is None else f"{datetime.fromtimestamp(evening.started):%Y-%m-%d %H:%M}"
    everyone = {player for place in evening.places() for player in evening.sitting(place)}
    namesakes, rows = Counter(fold(each.name) for each in everyone), []
    for place in evening.places():
        if result := evening.result(place):
            seated, score, euchres = evening.sitting(place), result.score, result.euchres
            ids = (each.id if namesakes[fold(each.name)] > 1 else "" for each in seated)
            counts = score.ns, score.ew, *result.loners, euchres.ns, euchres.ew
            where = date, place.round + 1, place.table + 1
            rows.append((*where, *(each.name for each in seated), *counts, evening.ranking, *ids))
    if not rows:
        raise InputError("no game of that evening is over yet")
    return csv_text(_HEADER, rows)


def read(data: bytes) -> Match:
    players: dict[tuple[str, str], Player] = {}
    games: list[MatchGame] = []
    seated: set[tuple[int, Player]] = set()
    first: Row = {}
    for line, row in _rows(data):
        with within(f"line {line}"):
            games.append(game := _game(row, players))
            for player in game.players:
                if (game.round, player) in seated:
                    raise InputError(f"{quoted(player.name)} has two seats in round {game.round}")
                seated.add((game.round, player))
        first = first or row
        if len(games) > MOST_GAMES or len(players) > MOST_PLAYERS:
            raise InputError(f"an evening may have {MOST_GAMES} games and {MOST_PLAYERS} players")
    if not games:
        raise InputError("it has no games")
    ranking = (said for each, said in RANKINGS.items() if each == first.get("ranked_by", "").lower())
    match = Match(tuple(players.values()), tuple(games), plan=next(ranking, ""))
    try:
        return replace(
            match, started=datetime.fromisoformat(date).timestamp() if (date := first.get("date")) else None
        )
    except (ValueError, OverflowError, OSError):
        return replace(match, notes=(f"the date {quoted(date)} is left out: write it like 2027-01-08",))


def _rows(data: bytes) -> Iterator[tuple[int, Row]]:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError('it is not UTF-8 text; save it as "CSV UTF-8"') from None
    # Where the comma is the decimal point, spreadsheets write semicolons.
    delimiter = max(",;\t", key=text.lstrip().partition("\n")[0].count)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        filled = ([cell.strip() for cell in cells] for cells in reader if any(map(str.strip, cells)))
        header = ["_".join(cell.lower().split()) for cell in next(filled, ())]
        if missing := [each for each in _NEEDED if each not in header]:
            raise InputError(f"it is not an evening: its first line does not name {', '.join(missing)}")
        for cells in filled:
            if any(cells[len(header) :]):
                raise InputError(
                    f"line {reader.line_num} has more cells than the first; put a name with a comma in quotes"
                )
            yield reader.line_num, dict(zip(header, cells, strict=False))
    except csv.Error as error:
        raise InputError(f"line {reader.line_num}: {error}") from None


def _game(row: Row, players: dict[tuple[str, str], Player]) -> MatchGame:
    seated = []
    for seat, id in zip(_SEATS, _IDS, strict=True):
        # The apostrophe that keeps a name from being run as a formula is no part of it.
        if not (name := tidy(re.sub(r"""(^|;)'(?=[ "]*[=+@-])""", r"\1", row.get(seat, "")))):
            raise InputError(f"{seat} is empty")
        player = Player(name, row.get(id, ""))
        seated.append(players.setdefault((fold(name), player.id), player))
    score = Score(*(_number(row, each) for each in _SCORES))
    loners = tuple(_number(row, each, 0) for each in _LONERS)
    about = remarks(Result(score, loners, Score(*(_number(row, each, 0) for each in _EUCHRES))))
    return MatchGame(tuple(seated), score, None, _number(row, "round"), _number(row, "table", 1), about=about)


def _number(row: Row, column: str, default: int | None = None) -> int:
    text = row.get(column, "")
    if not text and default is not None:
        return default
    if not (whole := re.fullmatch(r"([0-9]{1,3})(\.0*)?", text)):
        raise InputError(f"{column} must be a whole number from 0 to {MOST_POINTS}, not {quoted(text)}")
    return int(whole[1])
