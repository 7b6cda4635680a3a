"""Faults in the background threads: written down, shown, and survived."""

import contextlib
import logging
import time
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path

from companion.errors import InputError
from companion.vision.sources.address import scrubbed

SHOWN_FOR = 60.0
LARGEST_LOG = 1_000_000


class Faults:
    def __init__(self, log: Path, clock: Callable[[], float]) -> None:
        self._log, self._clock = log, clock
        self._latest: tuple[str, float] | None = None

    @property
    def message(self) -> str | None:
        latest = self._latest
        return latest[0] if latest and self._clock() - latest[1] < SHOWN_FOR else None

    @contextlib.contextmanager
    def caught(self, doing: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self.report(doing, error)

    def report(self, doing: str, error: Exception) -> None:
        if isinstance(error, InputError):
            message = scrubbed(str(error))
        else:
            message = f"A fault while {doing} ({type(error).__name__}). The details are in {self._log}"
            if message != self.message:  # One that comes with every frame is written once.
                details = scrubbed("".join(traceback.format_exception(error)))
                logging.getLogger(__name__).error("a fault while %s\n%s", doing, details)
                self._write(f"{time.ctime()}, while {doing}:\n{details}\n")
        self._latest = message, self._clock()

    def _write(self, text: str) -> None:
        with contextlib.suppress(OSError):  # The disk may be the very trouble.
            self._log.parent.mkdir(parents=True, exist_ok=True)
            with self._log.open("a", encoding="utf-8") as file:
                if file.tell() > LARGEST_LOG:
                    file.truncate(0)
                file.write(text)
