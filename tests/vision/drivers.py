"""Stand-ins for OpenCV's camera backends, each with the ways that its source code gives it."""

import sys
from types import SimpleNamespace as Fake

import cv2

from companion.vision.sources import webcam

CONTROLS = {cv2.CAP_PROP_AUTOFOCUS: "focus", cv2.CAP_PROP_AUTO_EXPOSURE: "exposure"}


class Driver:
    """A system with two cameras. `automatic` names the controls that the camera steers by itself."""

    def __init__(self, monkeypatch, picture, automatic=()):
        self.picture, self.automatic, self.running = picture, set(automatic), set()
        cameras = [Fake(index=0, name="Integrated Camera"), Fake(index=1, name="USB Camera")]
        monkeypatch.setitem(sys.modules, "cv2_enumerate_cameras", Fake(enumerate_cameras=lambda _: cameras))
        monkeypatch.setattr(webcam, "sys", Fake(platform=self.platform))
        monkeypatch.setattr(cv2, "VideoCapture", self.capture)

    def capture(self, index, backend):
        """Captures of one camera share it, as DirectShow's do, so releasing any of them stops it."""
        self.running |= {index} & {0, 1}
        return Fake(
            get=lambda control: self.get(CONTROLS[control]),
            set=lambda control, value: control in CONTROLS and self.set(CONTROLS[control], value),
            read=lambda: (True, self.picture()) if index in self.running else (False, None),
            release=lambda: self.running.discard(index),
        )

    def steer(self, control, automatic):
        (self.automatic.add if automatic else self.automatic.discard)(control)
        return True


class Video4Linux(Driver):
    platform = "linux"

    def get(self, control):
        return {"focus": (0, 1), "exposure": (1, 3)}[control][control in self.automatic]

    def set(self, control, value):
        return self.steer(control, value == {"focus": 1, "exposure": 3}[control])


class DirectShow(Driver):
    platform = "win32"

    def get(self, control):
        return -1 if control == "exposure" else 1 if control in self.automatic else 2

    def set(self, control, value):
        return self.steer(control, value == 1)


class AVFoundation(Driver):
    platform = "darwin"

    def get(self, control):
        return 0

    def set(self, control, value):
        return False
