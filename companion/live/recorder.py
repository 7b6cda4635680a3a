"""The thread that writes a recording, so that neither the camera nor a tap waits for the encoder."""

import itertools
import math
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre.game import Game
from companion.live.faults import Faults
from companion.records.recording import Recording, filmed
from companion.records.tap_words import UseDeck
from companion.vision.sources.camera import Shot
from companion.vision.sources.film import Frame

MOST_WAITING = 8
"""So many frames may wait for a slow disk. Any more are dropped."""


class Recorder:
    def __init__(self, folder: Path, faults: Faults) -> None:
        self._folder, self._faults = folder, faults
        self._thread = ThreadPoolExecutor(1, "recorder")
        self._room = threading.Semaphore(MOST_WAITING)
        self._recording: Recording | None = None

    @property
    def running(self) -> bool:
        return self._recording is not None

    def has_filmed(self, until: float) -> bool:
        """Whether the present recording had begun by this time on the table's clock."""
        recording = self._recording
        return bool(recording and recording.stretches and recording.stretches[0].clock < until < math.inf)

    def frames(self, since: float, until: float) -> Iterable[Frame]:
        """Gives the present recording's frames in this span, read from the disk by the caller."""
        self.settle()
        if not ((recording := self._recording) and recording.video):
            return ()
        return filmed(recording.video, tuple(recording.stretches), since, until)

    def start(self, game: Game, decks: Sequence[str]) -> None:
        def job() -> None:
            self._stop()
            name = time.strftime("%Y-%m-%d-%H%M")
            stems = (self._folder / f"{name}-{number}" for number in itertools.count(1))
            stem = next(stem for stem in stems if not stem.with_suffix(".taps").exists())
            self._recording = Recording(stem, game, decks)

        self._thread.submit(self._run, job)

    def frame(self, shot: Shot) -> None:
        if self._recording and self._room.acquire(blocking=False):
            self._tell(lambda recording: recording.frame(*shot)).add_done_callback(
                lambda _: self._room.release()
            )

    def tap(self, at: float, event: ev.Event | UseDeck, hand: int | None = None) -> None:
        self._tell(lambda recording: recording.tap(at, event, hand))

    def lose_sight(self) -> None:
        self._tell(Recording.lose_sight)

    def stop(self) -> None:
        self._thread.submit(self._run, self._stop)

    def settle(self) -> None:
        self._thread.submit(lambda: None).result()

    def close(self) -> None:
        self.stop()
        self._thread.shutdown()

    def _tell(self, job: Callable[[Recording], object]) -> Future[None]:
        return self._thread.submit(self._run, lambda: self._recording and job(self._recording))

    def _run(self, job: Callable[[], object]) -> None:
        try:
            job()
        except Exception as error:
            with self._faults.caught("recording"):
                self._stop()
            if isinstance(error, OSError):
                error = InputError(f"The recording stopped: {self._folder}: {error.strerror}")
            self._faults.report("recording", error)

    def _stop(self) -> None:
        recording, self._recording = self._recording, None
        if recording:
            recording.close()
