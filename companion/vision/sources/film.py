"""Video files, frame by frame."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import cv2

from companion.errors import InputError
from companion.vision.arrays import MatLike

Frame = tuple[float, MatLike]
"""Seconds into a film, and the picture."""
Wanted = Callable[[float], bool]
"""Whether the picture at a time will be looked at. Any other need not be made."""

MOST_PIXELS = 8192 * 4320
USUAL_FPS = 30.0
"""Assumed of a file that does not say."""

BREAK = 1.0
"""Seconds without a picture, in which a card may have been played and swept."""
LOG: Any = getattr(cv2.utils, "logging", cv2)  # It moved after OpenCV 4.12.

_RETRIES = 30  # damaged frames in a row that are passed over
_TEXT = cv2.VideoWriter.fourcc(*"ansi")  # FFmpeg will play a text file as a scrolling terminal.


def hush() -> None:
    """Keep FFmpeg and OpenCV off standard error: we say what went wrong ourselves."""
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    LOG.setLogLevel(0)


class Film:
    """A video file. Raises InputError if it is not one."""

    def __init__(self, path: Path | str) -> None:
        self.path = Path(path)
        self.damage: str | None = None
        """What was wrong with it, for people, once its frames have been read."""
        self.stopped_short = False
        try:
            with self.path.open("rb") as file:
                if not file.read(1):
                    raise InputError(f"{path}: the file is empty")
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}") from None
        capture = self._open()
        try:
            fps = capture.get(cv2.CAP_PROP_FPS)
            self.fps = fps if 0 < fps <= 1000 else USUAL_FPS
            self.count = max(0, int(capture.get(cv2.CAP_PROP_FRAME_COUNT)))
            """What the file says, which may be 0 or a little out."""
            if capture.get(cv2.CAP_PROP_FRAME_WIDTH) * capture.get(cv2.CAP_PROP_FRAME_HEIGHT) > MOST_PIXELS:
                raise InputError(f"{path}: its pictures are larger than 8K")
            if capture.get(cv2.CAP_PROP_FOURCC) == _TEXT or not capture.grab():
                raise InputError(f"{path}: not a video, or one that was cut off")
            if not capture.grab():
                raise InputError(f"{path}: a single picture, not a video")
        finally:
            capture.release()

    def frames(self, wanted: Wanted = lambda _: True) -> Iterator[Frame]:
        """From the start, each at the file's own time for it: a phone's frame rate varies.

        A few damaged frames are passed over. At a longer stretch it stops, since what follows is garbled.
        """
        capture, last, read, failures = self._open(), -1 / self.fps, 0, 0
        try:
            while failures <= _RETRIES:
                if not capture.grab():
                    failures += 1
                    continue
                at = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
                if failures and not self.damage:
                    self.damage = f"{self.path}: some pictures are damaged, the first at {_clock(last)}"
                elif read and at - last > BREAK + 1 / self.fps and not self.damage:
                    self.damage = f"{self.path}: it has no pictures from {_clock(last)} to {_clock(at)}"
                last, read, failures = at if at > last else last + 1 / self.fps, read + 1, 0
                if wanted(last) and (picture := capture.retrieve()[1]) is not None:
                    yield last, picture
        finally:
            capture.release()
        length = self.count / self.fps
        if min(length - last, (self.count - read) / self.fps) > BREAK + 1 / self.fps:
            self.stopped_short = True
            self.damage = (
                f"{self.path}: cut off or damaged, and followed only to {_clock(last)} of {_clock(length)}"
            )

    def _open(self) -> cv2.VideoCapture:
        hush()
        # An absolute path, so that FFmpeg takes no part of the name for a protocol.
        return cv2.VideoCapture(str(self.path.absolute()), cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1])


def _clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), 60))
