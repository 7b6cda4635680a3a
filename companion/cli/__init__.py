"""The `euchre-companion` command. Each module here adds its commands with `add` and names their `run`."""

import argparse
import os
import sys
from collections.abc import Sequence

from companion.errors import InputError


def _parser() -> argparse.ArgumentParser:
    import importlib
    import pkgutil

    parser = argparse.ArgumentParser(prog="euchre-companion")
    importlib.import_module(f"{__name__}.app").add_to(parser)
    commands = parser.add_subparsers(metavar="COMMAND")
    for found in pkgutil.iter_modules(__path__):
        if hasattr(module := importlib.import_module(f"{__name__}.{found.name}"), "add"):
            module.add(commands)
    return parser


def main(words: Sequence[str] | None = None) -> int:
    from companion.cli.options import DEFAULTS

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
