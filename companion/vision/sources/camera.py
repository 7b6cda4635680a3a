"""Where live pictures come from: a camera, a stream or a film, kept open by a thread of its own."""

import logging
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from companion.errors import InputError
from companion.vision.arrays import MatLike
from companion.vision.sources.address import is_address, scrubbed
from companion.vision.sources.certificates import Certificates
from companion.vision.sources.film import Film, Frame, hush
from companion.vision.sources.locking import Locking
from companion.vision.sources.source import (
    FROZEN,
    LOST,
    OPENING,
    STALL,
    WATCHING,
    CameraError,
    CameraState,
    Source,
    Status,
)
from companion.vision.sources.stream import Stream
from companion.vision.sources.webcam import Webcam, list_webcams

AUTO = "auto"
"""The first camera that gives a picture."""

RETRY = 1.0
FREEZE = 15.0
"""Seconds of the very same picture after which it is frozen. A stream of a still table repeats for a few."""


class Playback(Source):
    """A film at its own pace. It shows its first picture until a game begins, and its last ever after."""

    noisy = False

    def __init__(self, path: Path) -> None:
        self._path = path
        self._began: float | None = None
        self._playing: float | None = None
        self._frames: Iterator[Frame] | None = None

    def open(self) -> None:
        if self._frames is None:
            try:
                self._film = Film(self._path)
            except InputError as error:
                raise CameraError(Status(CameraState.ABSENT, str(error), "Choose another camera")) from None
            self._rewind()

    def begin(self) -> None:
        self._began = time.monotonic()

    def read(self) -> MatLike:
        if self._playing != self._began:
            self._playing = self._began
            self._rewind()
        if self._playing is not None and self._frames and (frame := next(self._frames, None)):
            at, self._image = frame
            time.sleep(max(0, self._playing + at - time.monotonic()))
        else:
            time.sleep(0.1)
        return self._image

    def _rewind(self) -> None:
        self._frames = self._film.frames()
        _, self._image = next(self._frames)


Choice = Source | int | str | Path | None
"""A source, a camera's index, a stream's URL, a film's path, "auto", or "none" or None for no camera."""


def source_of(choice: Choice, data_dir: Path | None = None) -> Source | None:
    """Opens nothing, so it never waits. `data_dir` remembers the certificates of https cameras."""
    if choice is None or isinstance(choice, Source):
        return choice
    if isinstance(choice, Path):
        return Playback(choice)
    text = str(choice).strip()
    if text.lower() == "none":
        return None
    if text.lower() in ("", AUTO):
        return drivers.camera(None)
    if text.isdecimal() and len(text) < 4:
        return drivers.camera(int(text))
    if is_address(text):
        return Stream(text, Certificates(data_dir and data_dir / "cameras"))
    return Playback(Path(text))


def list_cameras() -> dict[int, str]:
    """The cameras' names, by index. It may be slow."""
    return drivers.names()


class Drivers(NamedTuple):
    camera: Callable[[int | None], Source]
    names: Callable[[], dict[int, str]]


drivers = Drivers(Webcam, list_webcams)
"""OpenCV's. Android's entry point puts its own here."""


class Shot(NamedTuple):
    at: float
    image: MatLike


class Camera:
    """Reads a source without pause, so that no stale picture queues up in it, and reopens it when lost."""

    def __init__(
        self,
        source: Source,
        clock: Callable[[], float],
        on_shot: Callable[[Shot], object],
        on_loss: Callable[[], object],
    ) -> None:
        """`on_shot` and `on_loss` are called on the camera's thread, and must not wait."""
        self._source, self._clock, self._on_shot, self._on_loss = source, clock, on_shot, on_loss
        self._status = OPENING
        self._heard = self._changed = clock()
        self._sample = b""
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)

    def start(self, after: "Camera | None" = None) -> None:
        """Begin to read once the camera `after` has stopped, since it may hold the same device."""
        hush()  # FFmpeg takes its level once, and a recording may be the first to use it.
        self._after = after
        self._thread.start()

    @property
    def status(self) -> Status:
        stalled = self._status is WATCHING and self._clock() - self._heard > STALL
        return LOST if stalled else self._status

    def stop(self) -> None:
        self._stop.set()

    def join(self, timeout: float | None = None) -> None:
        self._thread.join(timeout)

    def _run(self) -> None:
        if self._after:
            self._after.join(2 * STALL)
            self._after = None
        while not self._stop.is_set():
            wait = RETRY
            try:
                self._source.open()
                try:
                    self._read()
                finally:
                    self._source.close()
            except CameraError as error:
                self._status, wait = error.status, RETRY if error.wait is None else error.wait
            except Exception as error:
                failed = Status(CameraState.LOST, f"The camera failed: {scrubbed(str(error))}", LOST.remedy)
                if self._status != failed:
                    logging.getLogger(__name__).error(
                        "the camera failed\n%s", scrubbed(traceback.format_exc())
                    )
                self._status = failed
            if not self._stop.is_set():
                self._on_loss()
            self._stop.wait(wait)
        self._source.retire()

    def _read(self) -> None:
        opened, locking = self._clock(), Locking(self._source.lock)
        while (image := self._source.read()) is not None and not self._stop.is_set():
            if self.status is LOST and self._status is WATCHING:  # This read hung for a while.
                self._on_loss()
            self._heard = now = self._clock()
            sample = image[::7, ::7].tobytes() if self._source.noisy else b""
            if sample != self._sample or not sample:
                self._sample, self._changed = sample, now
            if now - self._changed < FREEZE:
                self._status = WATCHING
                self._on_shot(Shot(now, image))
                if self._source.lockable:
                    locking.see(image, now)
            else:
                self._status = FROZEN
                if now - opened > FREEZE:
                    return
        self._status = LOST
