"""Video files, frame by frame."""

import os
from collections.abc import Iterator
from pathlib import Path

import cv2

from companion.errors import InputError
from companion.vision.arrays import MatLike

Frame = tuple[float, MatLike]
"""Seconds into a film, and the picture."""

MOST_PIXELS = 8192 * 4320
USUAL_FPS = 30.0
"""Assumed of a file that does not say."""

_TEXT = cv2.VideoWriter.fourcc(*"ansi")  # FFmpeg will play a text file as a scrolling terminal.


def hush() -> None:
    """Keep FFmpeg and OpenCV off standard error: we say what went wrong ourselves."""
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)


class Film:
    """A video file. Raises InputError if it is not one."""

    def __init__(self, path: Path | str) -> None:
        self.path = Path(path)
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

    def frames(self) -> Iterator[Frame]:
        """From the start, each at the file's own time for it: a phone's frame rate varies."""
        capture, last = self._open(), None
        try:
            while (read := capture.read())[0]:
                at = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
                last = at if last is None or at > last else last + 1 / self.fps
                yield last, read[1]
        finally:
            capture.release()

    def _open(self) -> cv2.VideoCapture:
        hush()
        # An absolute path, so that FFmpeg takes no part of the name for a protocol.
        return cv2.VideoCapture(str(self.path.absolute()), cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1])
