"""`backup` and `restore`: all that is stored, in one file."""

import argparse
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from companion.cli.history import opened
from companion.cli.options import Commands, share
from companion.cli.progress import bar

if TYPE_CHECKING:
    from companion.records.backup import Contents


def add(commands: Commands) -> None:
    for name, run, brief, more in (
        ("backup", _back_up, "write all that is stored to one file", "It holds no camera's password."),
        ("restore", _restore, "add a backup to what is stored", "Nothing is removed, or added twice."),
    ):
        parser = commands.add_parser(name, help=brief, description=f"{brief.capitalize()}. {more}")
        parser.add_argument("file", type=Path, metavar="FILE", help="such as games.euchre")
        share(parser, "--json")
        parser.set_defaults(run=run)


def _back_up(args: argparse.Namespace) -> None:
    from companion.records.backup import back_up

    with opened(args) as store, bar("Backing up") as progress:
        contents = back_up(store, args.file, progress)
    _report(args, contents, f"Wrote {args.file}, with {contents}.")


def _restore(args: argparse.Namespace) -> None:
    from companion.records.restore import restore

    with opened(args) as store, bar("Restoring") as progress:
        added = restore(store, args.file, progress)
    _report(args, added, "\n".join([f"Added {added} from {args.file}.", *added.changes]))


def _report(args: argparse.Namespace, contents: "Contents", text: str) -> None:
    for note in contents.notes:
        print(note, file=sys.stderr)
    print(json.dumps({"file": str(args.file), **vars(contents)}) if args.json else text)
