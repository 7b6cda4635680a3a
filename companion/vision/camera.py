"""Where live pictures come from: a camera, a stream or a film, kept open by a thread of its own."""

import logging
import re
import sys
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

import cv2

from companion.errors import InputError
from companion.vision.arrays import MatLike
from companion.vision.film import Film, Frame, hush

AUTO = "auto"
"""The first camera that gives a picture."""

MOST_CAMERAS = 8
SIZE = (1280, 720)
RETRY = 1.0
STALL = 3.0
"""Seconds without a frame after which the camera is lost."""
FREEZE = 15.0
"""Seconds of the very same picture after which it is frozen. A stream of a still table repeats for a few."""


class CameraState(StrEnum):
    OFF = "off"
    OPENING = "opening"
    WATCHING = "watching"
    ABSENT = "absent"
    DENIED = "denied"
    LOST = "lost"
    FROZEN = "frozen"


@dataclass(frozen=True)
class Status:
    state: CameraState
    message: str
    remedy: str = ""
    """Empty when there is nothing to mend."""

    def __str__(self) -> str:
        return f"{self.message}. {self.remedy}" if self.remedy else self.message


OFF = Status(CameraState.OFF, "The camera is off")
OPENING = Status(CameraState.OPENING, "Opening the camera")
WATCHING = Status(CameraState.WATCHING, "Watching the table")
LOST = Status(CameraState.LOST, "The camera stopped", "Check its cable or network; it comes back by itself")
FROZEN = Status(
    CameraState.FROZEN, "The picture is not changing", "Uncover the lens, or plug the camera in again"
)
_PLUG_IN = "Plug one in, allow this app to use it, and close other programs that have it"


class CameraError(OSError):
    """A source cannot be opened."""

    def __init__(self, status: Status) -> None:
        super().__init__(str(status))
        self.status = status


class Source:
    """Something that gives pictures. One thread opens, reads and closes it, again after each loss."""

    noisy = True
    """Like any real sensor, it never gives the same picture for long unless it has hung."""

    def open(self) -> None:
        """May raise CameraError."""

    def read(self) -> MatLike | None:
        """Wait for the next BGR picture, which is not changed afterwards. None if the source is lost."""
        raise NotImplementedError

    def close(self) -> None:
        """Let go of the device."""

    def begin(self) -> None:
        """A game begins. Called from any thread."""


class _Capture(Source):
    _capture: cv2.VideoCapture

    def read(self) -> MatLike | None:
        good, image = self._capture.read()
        return image if good else None

    def close(self) -> None:
        self._capture.release()


class Webcam(_Capture):
    def __init__(self, index: int | None = None) -> None:
        self._index = index

    def open(self) -> None:
        hush()
        for index in range(MOST_CAMERAS) if self._index is None else [self._index]:
            # Windows' default backend can take ten seconds to open.
            self._capture = cv2.VideoCapture(index, cv2.CAP_DSHOW if sys.platform == "win32" else cv2.CAP_ANY)
            self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, SIZE[0])
            self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, SIZE[1])
            self._capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
            if self.read() is not None:
                return
            self.close()
        which = "No camera found" if self._index is None else f"Camera {self._index} gives no picture"
        raise CameraError(Status(CameraState.ABSENT, which, _PLUG_IN))


class Stream(_Capture):
    def __init__(self, url: str) -> None:
        self._url = url

    def open(self) -> None:
        hush()
        wait = int(STALL * 1000)
        # Each further decoding thread would hold a frame back.
        settings = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, wait, cv2.CAP_PROP_READ_TIMEOUT_MSEC, wait]
        self._capture = cv2.VideoCapture(self._url, cv2.CAP_FFMPEG, [*settings, cv2.CAP_PROP_N_THREADS, 1])
        if not self._capture.isOpened():
            raise CameraError(no_video_at(self._url))


def no_video_at(url: str) -> Status:
    shown = re.sub(r"//[^/]*@", "//", url)  # without any password
    remedy = "Start the phone's camera app on this network, and use the address of its video"
    return Status(CameraState.ABSENT, f"No video at {shown}", remedy)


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


def source_of(choice: Choice) -> Source | None:
    """Opens nothing, so it never waits."""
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
    if address := re.fullmatch(r"([a-zA-Z]{2,})(://.*)", text):
        return drivers.stream(address[1].lower() + address[2])
    if re.fullmatch(r"\d+(\.\d+){3}:\d+(/.*)?", text):  # as a phone's screen gives it
        return drivers.stream(f"http://{text}")
    return Playback(Path(text))


def list_cameras() -> dict[int, str]:
    """The cameras' names, by index. It may be slow."""
    return drivers.names()


def _list_webcams() -> dict[int, str]:
    """Outside Linux it must open each, and so may omit one that is in use."""
    if sys.platform == "linux":
        # A webcam has further nodes, for metadata, whose own index is not 0.
        nodes = Path("/sys/class/video4linux").glob("video*")
        first = [node for node in nodes if (node / "index").read_text().strip() == "0"]
        return dict(sorted((int(node.name[5:]), (node / "name").read_text().strip()) for node in first))
    found = {}
    for index in range(MOST_CAMERAS):
        try:
            (webcam := Webcam(index)).open()
        except CameraError:
            continue
        webcam.close()
        found[index] = f"Camera {index}"
    return found


class Drivers(NamedTuple):
    camera: Callable[[int | None], Source]
    stream: Callable[[str], Source]
    names: Callable[[], dict[int, str]]


drivers = Drivers(Webcam, Stream, _list_webcams)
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
        """Both are called on the camera's thread, and must not wait."""
        self._source, self._clock, self._on_shot, self._on_loss = source, clock, on_shot, on_loss
        self._status = OPENING
        self._heard = self._changed = clock()
        self._sample = b""
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)

    def start(self, after: "Camera | None" = None) -> None:
        """Begin once another has let go: it may hold the same device."""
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
            try:
                self._source.open()
                try:
                    self._read()
                finally:
                    self._source.close()
            except CameraError as error:
                self._status = error.status
            except Exception as error:
                if self._status != (
                    failed := Status(CameraState.LOST, f"The camera failed: {error}", LOST.remedy)
                ):
                    logging.getLogger(__name__).exception("the camera failed")
                self._status = failed
            if not self._stop.is_set():
                self._on_loss()
            self._stop.wait(RETRY)

    def _read(self) -> None:
        opened = self._clock()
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
            else:
                self._status = FROZEN
                if now - opened > FREEZE:
                    return
        self._status = LOST
