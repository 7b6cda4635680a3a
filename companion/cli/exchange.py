"""`import` and `export`: games to and from other programs."""

from __future__ import annotations

import argparse
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from companion.cli.files import named_files
from companion.cli.history import count, opened, season_of
from companion.cli.options import Commands, rules_of, share
from companion.cli.progress import bar
from companion.cli.score import warn
from companion.errors import InputError
from companion.euchre.game import Game
from companion.records.egn.match import write_emn
from companion.records.egn.writer import write_egn
from companion.records.exchange import save, write_csv
from companion.records.progress import Progress, part
from companion.records.summary import standing, summarize

if TYPE_CHECKING:
    from companion.evening.importing import File, Imported
    from companion.records.intake import Stored
    from companion.records.store import Store

_FORMATS = ("egn", "emn", "csv")
_OURS = ("games.sqlite", "settings.json")


def add(commands: Commands) -> None:
    parser = commands.add_parser(
        "import",
        help="store games, matches or a club's spreadsheet",
        description="Store games in Euchre Game Notation, matches in Euchre Match Notation, and evenings "
        "in CSV, TSV or .xlsx. "
        "If one file is refused, none is stored.",
    )
    parser.add_argument("files", nargs="+", metavar="FILE", help="or a folder, or a pattern such as *.egn")
    share(parser, "--rules", "--json")
    parser.set_defaults(run=_import)

    parser = commands.add_parser(
        "export",
        help="write a game or an evening as a file",
        description="Write a stored game as EGN, an evening as EMN, or either as CSV.",
    )
    which = parser.add_mutually_exclusive_group()
    which.add_argument("game", nargs="?", type=count, metavar="GAME", help="its number (the last one stored)")
    which.add_argument("--all", action="store_true", help="every game, as one CSV")
    which.add_argument(
        "--evening", nargs="?", const=0, type=count, metavar="N", help="an evening (the latest)"
    )
    which.add_argument(
        "--season", nargs=2, metavar=("FROM", "TO"), help="the standings between two dates, as CSV"
    )
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="instead of standard output")
    parser.add_argument("--format", type=str.lower, choices=_FORMATS, help="unless FILE ends in it")
    share(parser, "--json")
    parser.set_defaults(run=_export)


def _import(args: argparse.Namespace) -> None:
    from companion.evening import importing

    with bar("Reading") as progress:
        files = _read(args, progress)
    with opened(args) as store, bar("Storing") as progress:
        imported = importing.take_in(store, files, progress)
    for each in imported:
        warn(each.path, each.notes)
        evening = {"evening": each.number} if each.number else {}
        for stored, game in each.games:
            _say_stored(args, each.path, game, stored, **evening)
        if evening:
            _say_evening(args, each)


def _read(args: argparse.Namespace, progress: Progress) -> list[File]:
    """A folder may hold other spreadsheets and notes, which are passed over."""
    from companion.evening import importing
    from companion.evening.headers import NoEveningError

    rules, paths, files = rules_of(args), named_files(args.files, (".egn", *importing.SUFFIXES)), []
    asked, passed = set(map(Path, args.files)), []
    for done, path in enumerate(paths):
        try:
            files.append(
                importing.read(path, rules, part(progress, done / len(paths), (done + 1) / len(paths)))
            )
        except NoEveningError as error:
            passed.append(error)
            if path in asked or len(passed) == len(paths):
                raise
    for cause in passed:
        print(f"Passed over {cause}", file=sys.stderr)
    return files


def _say_evening(args: argparse.Namespace, evening: Imported) -> None:
    if not args.json:
        print(f"{evening.path}: {'already ' * (not evening.new)}stored as evening {evening.number}.")
        print(*(f"  {line}\n" for line in evening.changes), sep="", end="")
    elif evening.games:
        warn(evening.path, evening.changes)
    else:
        changes = {"changes": evening.changes} if evening.changes else {}
        print(json.dumps({"evening": evening.number, "new": evening.new, **changes}))


def _say_stored(args: argparse.Namespace, path: Path, game: Game, stored: Stored, **more: int) -> None:
    if args.json:
        print(json.dumps({"id": stored.id, "new": stored.new, **more, **summarize(game)}))
    else:
        print(f"{path}: {'already ' * (not stored.new)}stored as game {stored.id}. {standing(game)}")


def _export(args: argparse.Namespace) -> None:
    output = None if args.output == Path("-") else args.output
    named = output.suffix.lower()[1:] if output else ""
    form = args.format or (named if named in _FORMATS else None)
    if output and output.resolve() in {(args.data_dir / name).resolve() for name in _OURS}:
        raise InputError(f"{output}: the app keeps its own records there; choose another file")
    evening = args.evening is not None
    if args.season and form not in (None, "csv"):
        raise InputError("a season's standings are written only as CSV")
    if form == "egn" and (args.all or evening):
        raise InputError(
            f"an EGN file holds one game: name it, or export them all as {'EMN or ' * evening}CSV"
        )
    if form == "emn" and not evening:
        raise InputError("an EMN file holds an evening: add --evening")
    with opened(args) as store:
        text, notes = (_season if args.season else _evening if evening else _games)(args, store, form)
    if not output:
        sys.stdout.buffer.write(text.encode())
        return
    replaced = save(output, text)
    said = f"Wrote {output}{', in place of the file that was there' * replaced}."
    print(json.dumps({"file": str(output), "notes": notes, "replaced": replaced}) if args.json else said)


def _games(args: argparse.Namespace, store: Store, form: str | None) -> tuple[str, list[str]]:
    if not (number := args.game or store.latest()):
        raise InputError(f"{args.data_dir}: no games are stored yet")
    listings = store.games(store.count())[::-1] if args.all else [store.listing(number)]
    if args.all or form == "csv":
        return write_csv((each.id, each.started, store.game(each.id)) for each in listings), []
    text, notes = write_egn(store.game(number), listings[0].started, store.details(number))
    warn(f"game {number}", notes)
    return text, notes


def _evening(args: argparse.Namespace, store: Store, form: str | None) -> tuple[str, list[str]]:
    from companion.evening.exchange import to_csv, to_match

    if form == "csv":
        return to_csv(store, args.evening or None), []
    text, notes = write_emn(to_match(store, args.evening or None))
    warn("the evening", notes)
    return text, notes


def _season(args: argparse.Namespace, store: Store, form: str | None) -> tuple[str, list[str]]:
    from companion.evening.season import season, to_csv

    return to_csv(season(store, season_of(*args.season))), []
