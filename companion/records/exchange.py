"""Games going out: as EGN for other Euchre programs, or as CSV for a spreadsheet."""

import csv
import io
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path

from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre.cards import spell
from companion.euchre.game import Game
from companion.euchre.hand import Hand
from companion.euchre.position import TRICKS
from companion.euchre.seats import Seat, Team
from companion.records.egn.writer import write_egn
from companion.records.summary import score_sheet

_HEADER = (
    "game date north east south west hand dealer upcard maker trump alone challenger result reneged "
    "ns_tricks ew_tricks ns_points ew_points ns_score ew_score trick_1 trick_2 trick_3 trick_4 trick_5"
)

_ADJUSTMENT = (*[""] * 7, "adjustment", *[""] * 3)


def export_game(game: Game, path: Path, started: float | None = None, number: int = 1) -> list[str]:
    """Write CSV if the path ends in .csv, else EGN. Returns what the format could not hold."""
    if path.suffix.lower() == ".csv":
        text, notes = write_csv([(number, started, game)]), list[str]()
    else:
        text, notes = write_egn(game, started)
    save(path, text)
    return notes


def save(path: Path, text: str) -> None:
    try:
        path.write_bytes(text.encode())
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


def write_csv(games: Iterable[tuple[int, float | None, Game]]) -> str:
    """A row for each hand and adjustment of these games, each given with its number and its start."""
    text = io.StringIO()
    text.write("\ufeff")  # without it Excel does not take the file for UTF-8
    writer = csv.writer(text)
    writer.writerow(_HEADER.split())
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    for number, started, game in games:
        date = "" if started is None else f"{datetime.fromtimestamp(started):%Y-%m-%d %H:%M}"
        for line in score_sheet(game):
            hand = line.hand
            names = [_inert((hand or game.hand).name(seat)) for seat in Seat]
            played = hand.tricks if hand else ()
            tricks = [", ".join(f"{seat} {spell(card)}" for seat, card in each.plays) for each in played]
            tricks += [""] * (TRICKS - len(tricks))
            points = line.points.ns, line.points.ew, line.score.ns, line.score.ew
            writer.writerow(
                (number, date, *names, *(_cells(hand) if hand else _ADJUSTMENT), *points, *tricks)
            )
    return text.getvalue()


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
