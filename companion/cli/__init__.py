"""The `euchre-companion` command. Each module here adds its commands with `add` and names their `run`.

They import OpenCV, Kivy and the store only inside `run`, so that no command waits for another's libraries.
"""

import argparse
import io
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from types import FrameType
from typing import NoReturn

from companion import __version__
from companion.errors import InputError

_INTERRUPTED = 130


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see --help)\n")


def _parse(words: Sequence[str] | None) -> argparse.Namespace:
    from companion.cli import (
        app,
        backup,
        demo,
        device,
        exchange,
        history,
        recognize,
        review,
        score,
        teach,
        watch,
    )
    from companion.cli.options import DEFAULTS, Commands

    parser: argparse.ArgumentParser = _Parser(
        prog="euchre-companion",
        description="Watches a game of Euchre, keeps the score and catches reneges. "
        "With no command it opens the table app.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    app.add_to(parser)
    commands: Commands = parser.add_subparsers(metavar="COMMAND")
    for module in (demo, recognize, watch, score, review, teach, history, exchange, backup, device):
        module.add(commands)
    return parser.parse_args(words, argparse.Namespace(**DEFAULTS))


def _complain(message: str) -> None:
    print("euchre-companion:", " ".join(message.splitlines()), file=sys.stderr)


def main(words: Sequence[str] | None = None, complain: Callable[[str], object] = _complain) -> int:
    try:
        with _quiet_interrupts():
            _print_any_name()
            from companion.paths import make_private

            args = _parse(words)
            if os.path.isdir(args.data_dir):  # An earlier release left it open to every user.
                make_private(args.data_dir)
            return int(args.run(args) or 0)
    except InputError as error:
        complain(str(error))
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except KeyboardInterrupt:
        return _INTERRUPTED
    return 1


def _print_any_name() -> None:
    """Windows would write to a file or a pipe in a code page that lacks most letters."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")


@contextmanager
def _quiet_interrupts() -> Iterator[None]:
    """Ctrl-C during an import exits at once. NumPy, OpenCV and Kivy would catch it, and print a traceback."""

    def interrupt(_: int, frame: FrameType | None) -> None:
        while frame:
            if frame.f_code.co_name == "_find_and_load":
                os._exit(_INTERRUPTED)
            frame = frame.f_back
        raise KeyboardInterrupt

    usual = signal.getsignal(signal.SIGINT) is signal.default_int_handler
    if ours := usual and threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    finally:
        if ours:
            signal.signal(signal.SIGINT, signal.default_int_handler)
