"""`import` and `export`: games to and from other programs."""

from __future__ import annotations

import argparse
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from companion.cli.files import named_files
from companion.cli.history import count, opened
from companion.cli.options import Commands, rules_of, share
from companion.cli.score import warn
from companion.errors import InputError
from companion.euchre.game import Game
from companion.euchre.rules import Rules
from companion.records.egn.match import Match, write_emn
from companion.records.egn.reader import Reading
from companion.records.egn.writer import write_egn
from companion.records.exchange import is_evening_csv, read_file, save, write_csv
from companion.records.files import within
from companion.records.summary import standing, summarize

if TYPE_CHECKING:
    from companion.records.duplicates import Stored
    from companion.records.store import Store

_FORMATS = ("egn", "emn", "csv")
_OURS = ("games.sqlite", "settings.json")


def add(commands: Commands) -> None:
    parser = commands.add_parser(
        "import",
        help="store EGN games or an EMN match",
        description="Store games in Euchre Game Notation, and matches in Euchre Match Notation. "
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
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="instead of standard output")
    parser.add_argument("--format", type=str.lower, choices=_FORMATS, help="unless FILE ends in it")
    share(parser, "--json")
    parser.set_defaults(run=_export)


def _import(args: argparse.Namespace) -> None:
    from companion.records.duplicates import Arrival

    rules = rules_of(args)
    files = [(path, _read(path, rules)) for path in named_files(args.files, (".egn", ".emn"))]
    games = [(path, read) for path, read in files if isinstance(read, Reading)]
    with opened(args) as store:
        stored = store.take_in([Arrival(each.game, each.started, each.about) for _, each in games])
        for (path, reading), each in zip(games, stored, strict=True):
            _say_stored(args, path, reading.game, each)
        for path, read in files:
            if isinstance(read, Match):
                _import_match(args, store, path, read)


def _read(path: Path, rules: Rules | None) -> Reading | Match:
    from companion.evening.exchange import read_evening

    read = read_evening(path) if is_evening_csv(path) else read_file(path, rules)
    warn(path, read.notes)
    return read


def _import_match(args: argparse.Namespace, store: Store, path: Path, match: Match) -> None:
    from companion.evening.exchange import import_evening

    with within(path):
        evening = import_evening(store, match)
    for each, stored in zip(match.games, evening.games, strict=True):
        if each.game and stored:
            _say_stored(args, path, each.game, stored, evening=evening.number)
    if not args.json:
        print(f"{path}: {'already ' * (not evening.new)}stored as evening {evening.number}.")
    elif not any(evening.games):
        print(json.dumps({"evening": evening.number, "new": evening.new}))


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
    if form == "egn" and (args.all or evening):
        raise InputError(
            f"an EGN file holds one game: name it, or export them all as {'EMN or ' * evening}CSV"
        )
    if form == "emn" and not evening:
        raise InputError("an EMN file holds an evening: add --evening")
    with opened(args) as store:
        text, notes = (_evening if evening else _games)(args, store, form)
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
