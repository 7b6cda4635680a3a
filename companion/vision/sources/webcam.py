"""A computer's own cameras, through OpenCV."""

import sys
from pathlib import Path
from typing import NamedTuple

import cv2

from companion.vision.arrays import MatLike
from companion.vision.sources.film import hush
from companion.vision.sources.source import SIZE, CameraError, CameraState, Source, Status

MOST_CAMERAS = 8
_PLUG_IN = "Plug one in, allow this app to use it, and close other programs that have it"


class _Control(NamedTuple):
    automatic: tuple[int, ...]
    """What it reads as while the camera steers it. Setting the first gives it back to the camera."""
    held: int


# Only a control that says it is automatic is locked, so that whatever was set by hand is left alone.
# DirectShow reads focus as flags (1 automatic, 2 manual) and cannot read the exposure's mode, whose numbers
# here are Video4Linux's. AVFoundation has neither control.
_CONTROLS = {cv2.CAP_PROP_AUTOFOCUS: _Control((1, 3), 0), cv2.CAP_PROP_AUTO_EXPOSURE: _Control((3,), 1)}


class Webcam(Source):
    lockable = True

    def __init__(self, index: int | None = None) -> None:
        self._index = index
        self._held: list[int] = []

    def open(self) -> None:
        hush()
        for index in range(MOST_CAMERAS) if self._index is None else [self._index]:
            self._capture = cv2.VideoCapture(index, _backend())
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
            self._capture.set(control, _CONTROLS[control].automatic[0])
        for control, (automatic, held) in _CONTROLS.items() if locked else ():
            if self._capture.get(control) in automatic and self._capture.set(control, held):
                self._held.append(control)

    def close(self) -> None:
        self.lock(False)  # or the camera would stay locked for the next program
        self._capture.release()


def list_webcams() -> dict[int, str]:
    """Asks the system, and opens none: with DirectShow, releasing a camera also ends the live picture."""
    if sys.platform == "linux":
        # A webcam has further nodes, for metadata, whose own index is not 0.
        nodes = Path("/sys/class/video4linux").glob("video*")
        first = [node for node in nodes if (node / "index").read_text().strip() == "0"]
        return dict(sorted((int(node.name[5:]), (node / "name").read_text().strip()) for node in first))
    from cv2_enumerate_cameras import enumerate_cameras

    return {camera.index: camera.name for camera in enumerate_cameras(_backend())}


def _backend() -> int:
    """Windows' default one can take ten seconds to open a camera."""
    return {"win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}.get(sys.platform, cv2.CAP_ANY)
