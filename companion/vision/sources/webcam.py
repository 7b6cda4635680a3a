"""A computer's own cameras, through OpenCV."""

import sys
from pathlib import Path

import cv2

from companion.vision.arrays import MatLike
from companion.vision.sources.film import hush
from companion.vision.sources.source import SIZE, CameraError, CameraState, Source, Status

MOST_CAMERAS = 8
_PLUG_IN = "Plug one in, allow this app to use it, and close other programs that have it"

# Each control's value when automatic, and when held. Video4Linux has its own numbers for exposure.
_CONTROLS = {
    cv2.CAP_PROP_AUTOFOCUS: (1, 0),
    cv2.CAP_PROP_AUTO_EXPOSURE: (3, 1) if sys.platform == "linux" else (1, 0),
}


class Webcam(Source):
    lockable = True

    def __init__(self, index: int | None = None) -> None:
        self._index = index
        self._held: list[int] = []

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

    def read(self) -> MatLike | None:
        good, image = self._capture.read()
        return image if good else None

    def lock(self, locked: bool) -> None:
        while self._held:
            control = self._held.pop()
            self._capture.set(control, _CONTROLS[control][0])
        for control, (_, held) in _CONTROLS.items() if locked else ():
            # What its owner has set by hand is left alone.
            if self._capture.get(control) != held and self._capture.set(control, held):
                self._held.append(control)

    def close(self) -> None:
        self.lock(False)  # or the camera would stay locked for the next program
        self._capture.release()


def list_webcams() -> dict[int, str]:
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
