"""Games and evenings coming in from files."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from companion.errors import InputError
from companion.euchre.game import Game
from companion.euchre.rules import Rules
from companion.evening import sheet_reader
from companion.evening.plan import Plan, Ranking
from companion.evening.remarks import RANKINGS, result_of
from companion.records import cells, codec, intake
from companion.records.duplicates import Arrival, EveningFinder
from companion.records.egn.match import Match
from companion.records.evening_log import Scored
from companion.records.exchange import read_file
from companion.records.files import read_bytes, within
from companion.records.intake import EveningSheet, Stored
from companion.records.progress import Progress, part, unseen
from companion.records.store import Store

SUFFIXES = (".emn", *cells.SUFFIXES)
"""Of the files that hold evenings."""
_OTHER_SPREADSHEETS = (".xls", ".ods", ".numbers")


class File(NamedTuple):
    """What was read from one file: a game, or some evenings."""

    path: Path
    game: Arrival | None = None
    evenings: Sequence[EveningSheet] = ()
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class Imported:
    """What became of one evening, or of one game that came alone."""

    path: Path
    number: int | None
    """The evening's."""
    new: bool
    games: Sequence[tuple[Stored, Game]]
    changes: Sequence[str] = ()
    """A sentence for each thing that was added, changed or left in an evening that was here already."""
    notes: Sequence[str] = ()
    """What was amiss in the file."""


def read(path: Path, rules: Rules | None = None, progress: Progress = unseen) -> File:
    """A game or a match may be called anything, but a spreadsheet is known by the end of its name."""
    with within(path):
        if path.suffix.lower() in _OTHER_SPREADSHEETS:
            raise InputError("save this spreadsheet as .xlsx or CSV, and import that")
        if path.suffix.lower() in cells.SUFFIXES and b"{" not in (data := read_bytes(path))[:8]:
            return File(path, None, *sheet_reader.read(data))
    if isinstance(read := read_file(path, rules, progress), Match):
        return File(path, None, [_sheet(read)], read.notes)
    return File(path, Arrival(read.game, read.started, read.about), (), read.notes)


def import_file(store: Store, path: Path, progress: Progress = unseen) -> list[Imported]:
    """Stores the evenings in a file. Raises InputError, having changed nothing."""
    if (file := read(path, None, part(progress, 0, 0.5))).game:
        raise InputError(f"{path}: this is one game, and not an evening")
    return take_in(store, [file], part(progress, 0.5, 1))


def take_in(store: Store, files: Sequence[File], progress: Progress = unseen) -> list[Imported]:
    """Stores all that is in these files, or none of it."""
    alone = [(file, file.game) for file in files if file.game]
    whole = len(alone) + sum(1 + len(sheet.games) for file in files for sheet in file.evenings)

    def job(db: Connection) -> list[Imported]:
        done, finder = len(alone), EveningFinder(db)
        games = intake.take_in(db, [game for _, game in alone], part(progress, 0, done / whole))
        imported = [
            Imported(file.path, None, stored.new, [(stored, game.game)], notes=file.notes)
            for (file, game), stored in zip(alone, games, strict=True)
        ]
        for file in files:
            numbers: set[int] = set()  # The nights of one file are never taken for each other.
            for sheet in file.evenings:
                step = part(progress, done / whole, (done := done + 1 + len(sheet.games)) / whole)
                with within(file.path):
                    taken = intake.take_in_evening(db, sheet, finder, numbers, step)
                played = [(stored, sheet.games[place].game) for place, stored in taken.games.items()]
                notes = () if numbers else file.notes
                imported.append(Imported(file.path, taken.number, taken.new, played, taken.changes, notes))
                numbers.add(taken.number)
                step(1)
        return imported

    imported = store.database.run(job, write=True)
    if any(each.new or each.changes for each in imported):
        store.database.copies.make()
    return imported


def _sheet(match: Match) -> EveningSheet:
    games = sorted(match.games, key=lambda each: (each.round, each.table))
    scores = tuple(
        Scored(each.round - 1, each.table - 1, each.players, None if each.game else result_of(each))
        for each in games
    )
    sides = {frozenset((frozenset(each.players[::2]), frozenset(each.players[1::2]))) for each in games}
    series, rounds = match.format == "BEST_OF_N", intake.seating_of(scores, match.players)
    said = (each for each, words in RANKINGS.items() if words == match.plan)
    plan = Plan(
        started=match.started,
        best_of=match.target if series and len(sides) == 1 else None,
        ranking=next(said, Ranking.WINS if series else Ranking.POINTS),
        over=True,
        title=match.title,
        about=match.about,
    )
    arrivals = {
        place: Arrival(each.game, each.started, each.about) for place, each in enumerate(games) if each.game
    }
    return EveningSheet(match.players, codec.to_data(plan), rounds, scores, arrivals)
