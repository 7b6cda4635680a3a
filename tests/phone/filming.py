"""Films for Chromium's camera, and the table's end of them."""

import time
from contextlib import contextmanager

import cv2
import numpy as np

from companion.phone.camera import PhoneCamera
from companion.vision.sources.camera import Camera
from tests.live.waiting import until

FPS = 30
"""Chromium plays an MJPEG file at this rate, over and over."""

_BITS, _STRIP = 16, 16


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
