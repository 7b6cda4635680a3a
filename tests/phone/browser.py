"""Chromium as the phone, with a film for its camera."""

import json
import os
import select
import signal
import subprocess
import time
from contextlib import contextmanager, suppress

import cv2
import numpy as np

from companion.phone.camera import PhoneCamera
from companion.vision.sources.camera import Camera
from tests.live.waiting import until

FPS = 30
"""Chromium plays an MJPEG file at this rate, over and over."""

_BITS, _STRIP = 16, 16
_FLAGS = """
    --headless --disable-gpu --no-first-run --remote-debugging-pipe --ignore-certificate-errors
    --disable-background-networking --disable-component-update --disable-sync --disable-quic --no-proxy-server
    --use-fake-ui-for-media-stream --use-fake-device-for-media-stream
""".split()  # noqa: SIM905


def write_film(path, picture_at, seconds, each=1):
    """Every picture is held for `each` frames, and has its number in a strip along the bottom."""
    with path.open("wb") as file:
        for number in range(0, int(seconds * FPS), each):
            picture = picture_at(number / FPS).copy()
            for bit, cell in enumerate(np.array_split(picture[-_STRIP:], _BITS, axis=1)):
                cell[:] = 255 * (number >> bit & 1)
            file.write(cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 90])[1].tobytes() * each)
    return path


class TimedPhone(PhoneCamera):
    """On loopback. It takes the strip off each frame, and tells `on_frame` the film's time."""

    def __init__(self, folder, on_frame, port=0, **options):
        super().__init__(folder, host="127.0.0.1", ports=[port], **options)
        self._on_frame = on_frame

    def read(self):
        if (image := super().read()) is None:
            return None
        cells = np.array_split(image[-_STRIP // 2], _BITS)
        self._on_frame(sum(int(cell.mean() > 128) << bit for bit, cell in enumerate(cells)) / FPS)
        return image[:-_STRIP]


@contextmanager
def watching(phone, on_shot=lambda _: None, on_loss=lambda: None):
    (camera := Camera(phone, time.monotonic, on_shot, on_loss)).start()
    try:
        until(lambda: phone.port)
        yield camera
    finally:
        camera.stop()
        camera.join()


class Browser:
    """Driven through the DevTools protocol, on a pair of pipes."""

    def __init__(self, folder, film):
        (theirs, self._to), (self._from, ours) = os.pipe(), os.pipe()
        flags = [*_FLAGS, f"--user-data-dir={folder}", f"--use-file-for-fake-video-capture={film}"]
        flags += ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
        flags += ["--no-sandbox"] * (os.geteuid() == 0)
        self._process = subprocess.Popen(
            ["sh", "-c", 'exec chromium "$@" 3<&0 4>&1 >/dev/null 2>&1', "sh", *flags, "about:blank"],
            stdin=theirs,
            stdout=ours,
            start_new_session=True,
        )
        os.close(theirs)
        os.close(ours)
        self._heard, self._asked, self._session = b"", 0, {}

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with suppress(ProcessLookupError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        os.close(self._to)
        os.close(self._from)

    def open(self, url, first=""):
        """In a new tab, the size of a phone. `first` is a script to run before the page's own."""
        self._session = {}
        tab = self.ask("Target.createTarget", url="about:blank")
        self._session = self.ask("Target.attachToTarget", **tab, flatten=True)
        self.resize(390, 760)
        self.ask("Page.enable")
        self.ask("Page.addScriptToEvaluateOnNewDocument", source=first)
        self.ask("Page.navigate", url=url)

    def resize(self, width, height):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": True}
        self.ask("Emulation.setDeviceMetricsOverride", **size)

    def run(self, script):
        answer = self.ask("Runtime.evaluate", expression=script, returnByValue=True, awaitPromise=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def wait_for(self, words):
        deadline = time.monotonic() + 60
        while words not in (shown := self.run("document.body?.innerText ?? ''")):
            assert time.monotonic() < deadline, shown
            time.sleep(0.1)

    def ask(self, method, **params):
        self._asked += 1
        message = {"id": self._asked, "method": method, "params": params, **self._session}
        os.write(self._to, json.dumps(message).encode() + b"\0")
        while True:
            while b"\0" not in self._heard:
                assert select.select([self._from], [], [], 120)[0], "Chromium does not answer"
                self._heard += (more := os.read(self._from, 1 << 16))
                assert more, "Chromium has gone"
            line, _, self._heard = self._heard.partition(b"\0")
            if (answer := json.loads(line)).get("id") == self._asked:
                assert "result" in answer, answer
                return answer["result"]
