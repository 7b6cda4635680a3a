"""The `euchre-companion` command. Each module here adds its commands with `add` and names their `run`.

They import OpenCV, Kivy and the store only inside `run`, so that no command waits for another's libraries.
"""

import argparse
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from companion import __version__
from companion.cli import app, demo, device, exchange, history, recognize, score, teach, watch
from companion.cli.options import DEFAULTS, Commands
from companion.errors import InputError


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see --help)\n")


def _parser() -> argparse.ArgumentParser:
    parser: argparse.ArgumentParser = _Parser(
        prog="euchre-companion",
        description="Watches a game of Euchre, keeps the score and catches reneges. "
        "With no command it opens the table app.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    app.add_to(parser)
    commands: Commands = parser.add_subparsers(metavar="COMMAND")
    for module in (demo, recognize, watch, score, teach, history, exchange, device):
        module.add(commands)
    return parser


def main(words: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(words, argparse.Namespace(**DEFAULTS))
    try:
        return int(args.run(args) or 0)
    except InputError as error:
        return _fail(str(error))
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except KeyboardInterrupt:
        return 130


def _fail(message: str) -> int:
    print("euchre-companion:", " ".join(message.splitlines()), file=sys.stderr)
    return 1
