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
from companion.records.egn.match import Match
from companion.records.egn.reader import Reading
from companion.records.egn.writer import write_egn
from companion.records.exchange import read_file, save, write_csv
from companion.records.summary import standing, summarize

if TYPE_CHECKING:
    from companion.records.store import Store

_FORMATS = ("egn", "csv")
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
        "export", help="write a game as EGN or CSV", description="Write a stored game as EGN or as CSV."
    )
    which = parser.add_mutually_exclusive_group()
    which.add_argument("game", nargs="?", type=count, metavar="GAME", help="its number (the last one stored)")
    which.add_argument("--all", action="store_true", help="every game, as one CSV")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="instead of standard output")
    parser.add_argument("--format", type=str.lower, choices=_FORMATS, help="egn, unless FILE is .csv")
    share(parser, "--json")
    parser.set_defaults(run=_export)


def _import(args: argparse.Namespace) -> None:
    from companion.records.duplicates import Arrival

    rules, arrivals = rules_of(args), []
    for path in named_files(args.files, (".egn", ".emn")):
        read: Reading | Match = read_file(path, rules)
        warn(path, read.notes)
        games = read.games if isinstance(read, Match) else [read]
        arrivals += [(path, Arrival(each.game, each.started, each.about)) for each in games if each.game]
    with opened(args) as store:
        stored = store.take_in([arrival for _, arrival in arrivals])
    for (path, arrival), (number, new) in zip(arrivals, stored, strict=True):
        if args.json:
            print(json.dumps({"id": number, "new": new, **summarize(arrival.game)}))
        else:
            print(f"{path}: {'already ' * (not new)}stored as game {number}. {standing(arrival.game)}")


def _export(args: argparse.Namespace) -> None:
    output = None if args.output == Path("-") else args.output
    named = output.suffix.lower()[1:] if output else ""
    form = args.format or (named if named in _FORMATS else None)
    if output and output.resolve() in {(args.data_dir / name).resolve() for name in _OURS}:
        raise InputError(f"{output}: the app keeps its own records there; choose another file")
    if args.all and form not in (None, "csv"):
        raise InputError("an EGN file holds one game: name it, or export them all as CSV")
    with opened(args) as store:
        text, notes = _games(args, store, form)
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
