"""Long work in plain Python, on a thread that gives way to every other.

Python runs one thread at a time, and a busy one keeps the others waiting 5 ms each time that they come back
from OpenCV, SQLite or OpenGL, which they do hundreds of times for one frame. Android cannot start another
process. So this thread stops after each short slice, and stays stopped while the others are working.
"""

import threading
import time
from collections.abc import Callable, Iterator
from typing import Generic, TypeVar

T = TypeVar("T")

_SLICE = 0.002
_GLANCE = 0.0002
"""Seconds of each stop: enough for a thread that was waiting to wake."""
_REST, _MOST_RESTS = 0.004, 8
"""While the others are working. After so many, it takes its slice anyway."""


class _StoppedError(Exception):
    pass


class Thinker(Generic[T]):
    """Runs a job, which calls the `pause` that it is given about every millisecond and yields its results."""

    def __init__(
        self, job: Callable[[Callable[[], None]], Iterator[T]], failed: Callable[[Exception], object]
    ) -> None:
        self.latest: T | None = None
        self.done = False
        self._stopped, self._since, self._others = False, 0.0, 0.0
        threading.Thread(target=self._run, args=(job, failed), name="review", daemon=True).start()

    def stop(self) -> None:
        self._stopped = True

    def _run(
        self, job: Callable[[Callable[[], None]], Iterator[T]], failed: Callable[[Exception], object]
    ) -> None:
        try:
            for result in job(self._pause):
                self.latest = result
        except _StoppedError:
            pass
        except Exception as error:
            failed(error)
        self.done = True

    def _pause(self) -> None:
        if self._stopped:
            raise _StoppedError
        if time.perf_counter() - self._since < _SLICE:
            return
        time.sleep(_GLANCE)
        for _ in range(_MOST_RESTS):
            before, self._others = self._others, time.process_time() - time.thread_time()
            if self._others - before < _GLANCE:
                break
            time.sleep(_REST)
        self._since = time.perf_counter()
