"""A camera on the network.

MJPEG, which phones' apps and most cameras serve, is read here. FFmpeg would end the stream at a bad frame,
squash each frame to the first one's shape and not say why it failed, and Android's OpenCV has none.
"""

import http.client
import ssl
import time
import urllib.error
import urllib.request
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from urllib.parse import urlsplit

import cv2

from companion.vision.arrays import MatLike
from companion.vision.sources.address import Address, shown
from companion.vision.sources.certificates import Certificates, ChangedCertificateError, CheckingHandler
from companion.vision.sources.film import hush
from companion.vision.sources.pictures import decode_frame
from companion.vision.sources.source import STALL, CameraError, CameraState, Source, Status

LARGEST_FRAME = 20_000_000
AFTER_REFUSAL = 60.0
"""Seconds before a refused password is tried again. Cameras lock out whoever keeps trying."""
AFTER_SILENCE = 15.0
"""The same, when FFmpeg failed and the password is only one of the possible causes."""

_HTTP = ("http", "https")
_RTSPS_PORT = 322
_LINE = 65_536
_MOST_BAD_PACKETS = 100
_NETWORK_ERRORS = (OSError, ValueError, http.client.HTTPException)
_START_IT = "Start the camera on this network, and check its address and any password in it"
_USE_MJPEG = "Use the camera's MJPEG address"
_USE_VIDEO = "Use the address of the video, which often ends in /video or /stream"


class Stream(Source):
    _frames: Iterator[MatLike | None]
    """None stands for one that cannot be decoded."""

    def __init__(self, address: str, certificates: Certificates) -> None:
        self._typed, self._certificates = address, certificates
        self._response: http.client.HTTPResponse | None = None
        self._capture: cv2.VideoCapture | None = None

    def open(self) -> None:
        if not (address := Address.parse(self._typed)):
            raise self._absent("{} is not an address", "Write it like http://192.168.1.20:8080/video")
        try:
            self._frames = self._over_http(address) if address.scheme in _HTTP else self._by_ffmpeg(address)
        except CameraError:
            self.close()
            raise

    def read(self) -> MatLike | None:
        give_up = time.monotonic() + STALL
        with suppress(*_NETWORK_ERRORS):
            for image in self._frames:
                if image is not None or time.monotonic() > give_up:
                    return image
        return None

    def close(self) -> None:
        if self._capture:
            self._capture.release()
        if self._response:
            self._response.close()
        self._response = self._capture = None

    def _over_http(self, address: Address) -> Iterator[MatLike | None]:
        response = self._response = self._get(address)
        if boundary := response.headers.get_boundary():
            return map(decode_frame, _parts(response, boundary))
        if response.headers.get_content_maintype() == "image":
            raise self._absent("{} is a still picture, not a video", _USE_VIDEO)
        if response.headers.get_content_type() == "text/html":
            raise self._absent("{} is a web page, not a video", _USE_VIDEO)
        if address.scheme == "https" and address.has_secret:  # FFmpeg would send it to any certificate.
            raise self._absent("{} cannot be played without risking its password", _USE_MJPEG)
        response.close()
        return self._by_ffmpeg(address)

    def _get(self, address: Address) -> http.client.HTTPResponse:
        logins = urllib.request.HTTPPasswordMgrWithDefaultRealm()
        if address.user or address.password:
            logins.add_password(None, f"{address.scheme}://{address.host}", address.user, address.password)
        opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}),
            CheckingHandler(self._certificates),
            urllib.request.HTTPBasicAuthHandler(logins),
            urllib.request.HTTPDigestAuthHandler(logins),
        )
        try:
            response: http.client.HTTPResponse = opener.open(address.url, timeout=STALL)
        except urllib.error.HTTPError as error:
            error.close()
            if error.code in (401, 403):
                raise self._refused(address) from None
            raise self._absent("No video at {}", _USE_VIDEO) from None
        except ChangedCertificateError as error:
            raise self._changed(error) from None
        except _NETWORK_ERRORS:
            raise self._absent("No video at {}", _START_IT) from None
        return response

    def _by_ffmpeg(self, address: Address) -> Iterator[MatLike | None]:
        if not cv2.videoio_registry.hasBackend(cv2.CAP_FFMPEG):
            raise self._absent("{} cannot be played on this device", _USE_MJPEG)
        if address.scheme == "rtsps":
            self._check_certificate(address)
        hush()
        wait = int(STALL * 1000)
        settings = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, wait, cv2.CAP_PROP_READ_TIMEOUT_MSEC, wait]
        settings += [cv2.CAP_PROP_N_THREADS, 1]  # Each further thread would hold a frame back.
        self._capture = cv2.VideoCapture(address.whole_url, cv2.CAP_FFMPEG, settings)
        if not self._capture.isOpened():  # OpenCV does not say why, so it may have been the password.
            raise self._absent("No video at {}", _START_IT, AFTER_SILENCE if address.has_secret else None)
        return _decoded(self._capture)

    def _check_certificate(self, address: Address) -> None:
        """FFmpeg takes any certificate, so it is looked at first, on a connection of our own."""
        where = urlsplit(address.url)
        try:
            host, port = where.hostname or "", where.port or _RTSPS_PORT
            pem = ssl.get_server_certificate((host, port), timeout=STALL)
            self._certificates.check(f"{host}:{port}", ssl.PEM_cert_to_DER_cert(pem))
        except ChangedCertificateError as error:
            raise self._changed(error) from None
        except _NETWORK_ERRORS:
            raise self._absent("No video at {}", _START_IT) from None

    def _absent(self, message: str, remedy: str, wait: float | None = None) -> CameraError:
        return CameraError(Status(CameraState.ABSENT, message.format(shown(self._typed)), remedy), wait)

    def _changed(self, error: ChangedCertificateError) -> CameraError:
        message = f"{error.host} may not be the camera that you used before"
        remedy = "Its certificate has changed. Trust it only if you have reset or replaced it"
        trust = partial(self._certificates.trust, error.host, error.fingerprint)
        return CameraError(Status(CameraState.DENIED, message, remedy, trust))

    def _refused(self, address: Address) -> CameraError:
        if address.has_secret:
            message, remedy = "refused the password", "Check the user name and password in its address"
        else:
            message, remedy = "needs a password", f"Write its address as {address.scheme}://NAME:PASSWORD@..."
        return CameraError(
            Status(CameraState.DENIED, f"{shown(self._typed)} {message}", remedy), AFTER_REFUSAL
        )


def _parts(response: http.client.HTTPResponse, boundary: str) -> Iterator[bytes]:
    """The body of each part of an endless multipart answer. What is left over between two comes as a part."""
    mark, body = boundary.strip("-").encode(), bytearray()
    while line := response.readline(_LINE):
        if line.strip().strip(b"-") != mark:
            body += line
            if len(body) > LARGEST_FRAME:
                return
            continue
        yield bytes(body)
        body.clear()
        length = http.client.parse_headers(response).get("Content-Length", "").strip()
        # Without a length, a frame ends as the next begins.
        if length.isdecimal() and int(length) <= LARGEST_FRAME:
            yield response.read(int(length))


def _decoded(capture: cv2.VideoCapture) -> Iterator[MatLike | None]:
    """OpenCV fails alike at a bad packet and at the end, but at the end it goes on failing."""
    failures = 0
    while failures < _MOST_BAD_PACKETS:
        good, image = capture.read()
        failures = 0 if good else failures + 1
        yield image if good else None
