"""Games coming in as EGN or EMN, and going out as EGN for other programs or as CSV for a spreadsheet."""

import csv
import errno
import io
import os
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from pathlib import Path

from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre.cards import spell
from companion.euchre.game import Game
from companion.euchre.hand import Hand
from companion.euchre.rules import Rules
from companion.euchre.seats import Seat, Side, Team
from companion.records.egn import notation
from companion.records.egn.about import About
from companion.records.egn.match import Match, read_match
from companion.records.egn.reader import EgnGame, read_game
from companion.records.egn.writer import write_egn
from companion.records.files import read_bytes, within, write_whole
from companion.records.progress import Progress, unseen
from companion.records.summary import begun_hands, score_sheet

_HEADER = (
    "game date north east south west hand dealer upcard maker trump alone challenger result reneged "
    "ns_tricks ew_tricks ns_points ew_points ns_score ew_score trick_1 trick_2 trick_3 trick_4 trick_5"
)

_SEATS = {seat: seat.name.lower() for seat in Seat}
_SIDES: dict[Side, str] = {**{team: team.lower() for team in Team}, **dict(_SEATS.items())}
_RARER = (
    ("ns_team", "ew_team"),
    tuple(f"{seat}_{count}" for count in ("tricks", "points", "score") for seat in _SEATS.values()),
)
"""These groups of columns are written only where some game needs them."""


def read_file(path: Path, rules: Rules | None = None, progress: Progress = unseen) -> EgnGame | Match:
    """A game or a match with something in it to store, whatever the file is called."""
    with within(path):
        document = notation.load(read_bytes(path))
        if notation.file_type(document) == notation.MATCH:
            if (match := read_match(document, rules, progress)).games:
                return match
        elif begun_hands((reading := read_game(document, rules)).game):
            return reading
        raise InputError("no hand is played in it, so there is nothing to store")


def export_game(
    game: Game, path: Path, started: float | None = None, number: int = 1, about: About | None = None
) -> list[str]:
    """Write CSV if the path ends in .csv, else EGN. Returns what the format could not hold."""
    if path.suffix.lower() == ".csv":
        text, notes = write_csv([(number, started, game)]), list[str]()
    else:
        text, notes = write_egn(game, started, about)
    save(path, text)
    return notes


def save(path: Path, text: str) -> bool:
    """Says whether it replaced a file, which stays as it was until the new one is whole."""
    replaced = path.is_file()
    if replaced and not os.access(path, os.W_OK):
        raise InputError(f"{path}: {os.strerror(errno.EACCES)}")
    if replaced or not path.exists():
        write_whole(path.resolve() if path.is_symlink() else path, text.encode())
        return replaced
    try:
        path.write_bytes(text.encode())  # A pipe or a device is written to, never replaced.
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    return False


def csv_text(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Text stays text in a spreadsheet, and numbers stay numbers."""
    text = io.StringIO()
    text.write("\ufeff")  # without it Excel does not take the file for UTF-8
    csv.writer(text).writerow(header)
    inert = ([_inert(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(inert)
    return text.getvalue()


def write_csv(games: Iterable[tuple[int, float | None, Game]]) -> str:
    """A row for each hand and adjustment of these games, each given with its number and its start."""
    rows = [row for game in games for row in _rows(*game)]
    filled = {column for row in rows for column in row}
    header = [*_HEADER.split(), *(each for group in _RARER if filled.intersection(group) for each in group)]
    return csv_text(header, ([row.get(column, "") for column in header] for row in rows))


def _rows(number: int, started: float | None, game: Game) -> Iterator[dict[str, object]]:
    date = "" if started is None else f"{datetime.fromtimestamp(started):%Y-%m-%d %H:%M}"
    teams = {column: name for column, name in zip(_RARER[0], game.start.teams, strict=True) if name}
    latest = game.hands[0]
    for line in score_sheet(game):
        latest = line.hand or latest
        row: dict[str, object] = {"game": number, "date": date, **teams}
        row |= {_SEATS[seat]: latest.name(seat) for seat in game.seating.seats}
        for side in game.seating.sides:
            row |= {f"{_SIDES[side]}_points": line.points[side], f"{_SIDES[side]}_score": line.score[side]}
        yield row | (_cells(line.hand) if line.hand else {"result": "adjustment"})


def _cells(hand: Hand) -> dict[str, object]:
    """A maker who was only guessed is left out."""
    if hand.undealt:
        result = "misdeal" if isinstance(hand.undealt, ev.Misdeal) else "pass-out"
    else:
        result = (
            "renege" if hand.guilty else hand.outcome or "points" * isinstance(hand.said.ending, ev.Points)
        )
    tricks = (", ".join(f"{seat} {spell(card)}" for seat, card in each.plays) for each in hand.tricks)
    return {
        "hand": hand.number,
        "dealer": hand.dealer,
        "upcard": spell(hand.upcard),
        "maker": hand.call.maker if hand.call else "",
        "trump": hand.trump or "",
        "alone": "yes" if hand.loner else "no",
        "challenger": hand.challenger or "",
        "result": result,
        "reneged": hand.guilty or "",
        **{f"{_SIDES[side]}_tricks": hand.taken(side) for side in hand.seating.sides},
        **{f"trick_{number}": trick for number, trick in enumerate(tricks, 1)},
    }


def _inert(name: str) -> str:
    """A spreadsheet runs a cell that begins like a formula, and may take a semicolon to begin a cell."""
    return ";".join(
        f"'{part}" if part.lstrip(' "').startswith(tuple("=+-@")) else part for part in name.split(";")
    )
