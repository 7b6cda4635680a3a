"""`score`: scores and referees an EGN game."""

import argparse
import json
import sys
from collections.abc import Iterable
from pathlib import Path

from companion.cli.options import Commands, rules_of, share
from companion.records.egn.reader import read_egn
from companion.records.summary import describe, summarize


def add(commands: Commands) -> None:
    parser = commands.add_parser(
        "score",
        help="score and referee an EGN game",
        description="Score and referee a game in Euchre Game Notation. Each hand's first renege is upheld.",
    )
    parser.add_argument("file", type=Path, metavar="FILE")
    share(parser, "--rules", "--json")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    reading = read_egn(args.file, rules_of(args))
    warn(args.file, reading.notes)
    print(json.dumps(summarize(reading.game)) if args.json else describe(reading.game))


def warn(place: object, notes: Iterable[str]) -> None:
    for note in notes:
        print(f"{place}: {note}", file=sys.stderr)
