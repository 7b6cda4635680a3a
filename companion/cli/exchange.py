"""`import` and `export`: games to and from other programs."""

import argparse
import json
import sys
from pathlib import Path

from companion.cli import score
from companion.cli.history import count, opened
from companion.cli.options import Commands, share
from companion.errors import InputError
from companion.records.egn.writer import write_egn
from companion.records.exchange import save, write_csv
from companion.records.summary import begun_hands, standing, summarize

_OURS = ("games.sqlite", "settings.json")


def add(commands: Commands) -> None:
    parser = commands.add_parser(
        "import",
        help="store an EGN game",
        description="Store games in Euchre Game Notation. If one file is refused, none is stored.",
    )
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    share(parser, "--rules", "--json")
    parser.set_defaults(run=_import)

    parser = commands.add_parser(
        "export", help="write a game as EGN or CSV", description="Write a stored game as EGN 1.4 or as CSV."
    )
    which = parser.add_mutually_exclusive_group()
    which.add_argument("game", nargs="?", type=count, metavar="GAME", help="its number (the last one stored)")
    which.add_argument("--all", action="store_true", help="every game, as one CSV")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="instead of standard output")
    parser.add_argument("--format", type=str.lower, choices=("egn", "csv"), help="egn, unless FILE is .csv")
    share(parser, "--json")
    parser.set_defaults(run=_export)


def _import(args: argparse.Namespace) -> None:
    readings = [(path, score.read(path, args.rules)) for path in args.files]
    for path, reading in readings:
        if not begun_hands(reading.game):
            raise InputError(f"{path}: no hand is played in it, so there is nothing to store")
    with opened(args) as store:
        for path, reading in readings:
            found = store.find(reading.game, reading.started)
            number = found or store.add(reading.game, reading.started)
            if args.json:
                print(json.dumps({"id": number, "new": not found, **summarize(reading.game)}))
            else:
                print(f"{path}: {'already ' * bool(found)}stored as game {number}. {standing(reading.game)}")


def _export(args: argparse.Namespace) -> None:
    output = None if args.output == Path("-") else args.output
    named = {".csv": "csv", ".egn": "egn"}.get(output.suffix.lower()) if output else None
    as_csv = (args.format or named or ("csv" if args.all else "egn")) == "csv"
    if args.all and not as_csv:
        raise InputError("an EGN file holds one game: name it, or export them all as CSV")
    if output and output.resolve() in {(args.data_dir / name).resolve() for name in _OURS}:
        raise InputError(f"{output}: the app keeps its own records there; choose another file")
    with opened(args) as store:
        if not (number := args.game or store.latest()):
            raise InputError(f"{args.data_dir}: no games are stored yet")
        listings = store.games(store.count())[::-1] if args.all else [store.listing(number)]
        if as_csv:
            text, notes = (
                write_csv((each.id, each.started, store.game(each.id)) for each in listings),
                list[str](),
            )
        else:
            text, notes = write_egn(store.game(number), listings[0].started)
    for note in notes:
        print(f"game {number}: {note}", file=sys.stderr)
    if not output:
        sys.stdout.buffer.write(text.encode())
        return
    save(output, text)
    print(json.dumps({"file": str(output), "notes": notes}) if args.json else f"Wrote {output}.")
