"""`score`: scores and referees an EGN game."""

import argparse
import json
import sys
from pathlib import Path

from companion.cli.options import Commands, share
from companion.euchre.rules import preset
from companion.records.egn.reader import Reading, read_egn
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
    game = read(args.file, args.rules).game
    print(json.dumps(summarize(game)) if args.json else describe(game))


def read(path: Path, rules: str | None) -> Reading:
    """Read a game, and tell the user what was amiss in it."""
    reading = read_egn(path, None if rules is None else preset(rules))
    for note in reading.notes:
        print(f"{path}: {note}", file=sys.stderr)
    return reading
