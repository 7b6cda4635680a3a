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
from companion.euchre.position import TRICKS
from companion.euchre.rules import Rules
from companion.euchre.seats import Seat, Team
from companion.records.egn import notation
from companion.records.egn.about import About
from companion.records.egn.match import Match, read_match
from companion.records.egn.reader import Reading, read_game
from companion.records.egn.writer import write_egn
from companion.records.files import read_bytes, within, write_whole
from companion.records.summary import begun_hands, score_sheet

_HEADER = (
    "game date north east south west hand dealer upcard maker trump alone challenger result reneged "
    "ns_tricks ew_tricks ns_points ew_points ns_score ew_score trick_1 trick_2 trick_3 trick_4 trick_5"
)

_ADJUSTMENT = (*[""] * 7, "adjustment", *[""] * 3)


def read_file(path: Path, rules: Rules | None = None) -> Reading | Match:
    """A game or a match with something in it to store, whatever the file is called."""
    with within(path):
        document = notation.load(read_bytes(path))
        if notation.file_type(document) == notation.MATCH:
            if (match := read_match(document, rules)).games:
                return match
        elif begun_hands((reading := read_game(document, rules)).game):
            return reading
        raise InputError("no hand is played in it, so there is nothing to store")


def is_evening_csv(path: Path) -> bool:
    """Any CSV but one of hands, which cannot be read back."""
    with within(path):
        return path.suffix.lower() == ".csv" and b"trick_1" not in read_bytes(path).partition(b"\n")[0]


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
    return csv_text(_HEADER.split(), (row for game in games for row in _rows(*game)))


def _rows(number: int, started: float | None, game: Game) -> Iterator[tuple[object, ...]]:
    date = "" if started is None else f"{datetime.fromtimestamp(started):%Y-%m-%d %H:%M}"
    latest = game.hands[0]
    for line in score_sheet(game):
        hand, latest = line.hand, line.hand or latest
        played = hand.tricks if hand else ()
        tricks = [", ".join(f"{seat} {spell(card)}" for seat, card in each.plays) for each in played]
        tricks += [""] * (TRICKS - len(tricks))
        points = line.points.ns, line.points.ew, line.score.ns, line.score.ew
        yield (
            number,
            date,
            *map(latest.name, Seat),
            *(_cells(hand) if hand else _ADJUSTMENT),
            *points,
            *tricks,
        )


def _cells(hand: Hand) -> tuple[object, ...]:
    if hand.undealt:
        result = "misdeal" if isinstance(hand.undealt, ev.Misdeal) else "pass-out"
    else:
        result = "renege" if hand.guilty else hand.outcome or ""
    return (
        hand.number,
        hand.dealer,
        spell(hand.upcard),
        hand.call.maker if hand.call else "",
        hand.trump or "",
        "yes" if hand.loner else "no",
        hand.challenger or "",
        result,
        hand.guilty or "",
        *map(hand.taken, Team),
    )


def _inert(name: str) -> str:
    """A spreadsheet runs a cell that begins like a formula, and may take a semicolon to begin a cell."""
    return ";".join(
        f"'{part}" if part.lstrip(' "').startswith(tuple("=+-@")) else part for part in name.split(";")
    )
