"""A phone's MJPEG stream, for an OpenCV that was built without FFmpeg, as Android's is."""

import http.client
import urllib.request

import cv2
import numpy as np

from companion.vision.arrays import MatLike
from companion.vision.camera import STALL, CameraError, Source, no_video_at

_LARGEST_FRAME = 20_000_000
_MOST_HEADERS = 100


class MjpegStream(Source):
    def __init__(self, url: str) -> None:
        self._url = url

    def open(self) -> None:
        if not self._url.startswith(("http://", "https://")):
            raise CameraError(no_video_at(self._url))
        try:
            self._response = urllib.request.urlopen(self._url, timeout=STALL)
        except (OSError, ValueError, http.client.HTTPException):
            raise CameraError(no_video_at(self._url)) from None
        if self._response.headers.get_content_maintype() != "multipart":
            self.close()
            raise CameraError(no_video_at(self._url))

    def read(self) -> MatLike | None:
        try:
            length = 0
            for _ in range(_MOST_HEADERS):
                name, _colon, value = self._response.readline(1000).partition(b":")
                if name.lower() == b"content-length":
                    length = int(value)
                elif 0 < length <= _LARGEST_FRAME and not name.strip():
                    jpeg = self._response.read(length)
                    whole = len(jpeg) == length
                    return cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR) if whole else None
        except (OSError, ValueError, http.client.HTTPException):
            pass
        return None

    def close(self) -> None:
        self._response.close()
