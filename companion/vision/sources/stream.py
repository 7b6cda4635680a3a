"""A camera on the network.

MJPEG, which phones' apps and most cameras serve, is read here. FFmpeg would end the stream at a bad frame,
squash each frame to the first one's shape and not say why it failed, and Android's OpenCV has none.
"""

import http.client
import socket
import ssl
import time
import urllib.error
import urllib.request
from base64 import b64encode
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import urlsplit

import cv2

from companion.vision.arrays import MatLike
from companion.vision.sources.address import Address, shown
from companion.vision.sources.film import hush
from companion.vision.sources.pictures import decode_frame
from companion.vision.sources.source import STALL, CameraError, CameraState, Source, Status

LARGEST_FRAME = 20_000_000
AFTER_REFUSAL = 60.0
"""Seconds before a refused password is tried again. Cameras lock out whoever keeps trying."""

_LINE = 65_536
_MOST_BAD_PACKETS = 100
_NETWORK_ERRORS = (OSError, ValueError, http.client.HTTPException)
_USE_VIDEO = "Use the address of the video, which often ends in /video or /stream"


class Stream(Source):
    _frames: Iterator[MatLike | None]
    """None stands for one that cannot be decoded."""

    def __init__(self, address: str) -> None:
        self._typed = address
        self._response: http.client.HTTPResponse | None = None
        self._capture: cv2.VideoCapture | None = None

    def open(self) -> None:
        if not (address := Address.parse(self._typed)):
            raise self._absent("{} is not an address", "Write it like http://192.168.1.20:8080/video")
        if address.scheme in ("http", "https"):
            response = self._get(address)
            if boundary := response.headers.get_boundary():
                self._response, self._frames = response, map(decode_frame, _parts(response, boundary))
                return
            response.close()
            if response.headers.get_content_maintype() == "image":
                raise self._absent("{} is a still picture, not a video", _USE_VIDEO)
            if response.headers.get_content_type() == "text/html":
                raise self._absent("{} is a web page, not a video", _USE_VIDEO)
        self._open_with_ffmpeg(address)

    def read(self) -> MatLike | None:
        give_up = time.monotonic() + STALL
        with suppress(*_NETWORK_ERRORS):
            for image in self._frames:
                if image is not None or time.monotonic() > give_up:
                    return image
        return None

    def close(self) -> None:
        if self._response:
            self._response.close()
        if self._capture:
            self._capture.release()
        self._response = self._capture = None

    def _get(self, address: Address) -> http.client.HTTPResponse:
        logins = urllib.request.HTTPPasswordMgrWithDefaultRealm()
        if address.user or address.password:
            logins.add_password(None, f"{address.scheme}://{address.host}", address.user, address.password)
        unchecked = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # A camera signs its own certificate.
        unchecked.check_hostname, unchecked.verify_mode = False, ssl.CERT_NONE
        opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}),
            urllib.request.HTTPSHandler(context=unchecked),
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
        except _NETWORK_ERRORS:
            raise self._no_video() from None
        return response

    def _open_with_ffmpeg(self, address: Address) -> None:
        if not cv2.videoio_registry.hasBackend(cv2.CAP_FFMPEG):
            raise self._absent("{} cannot be played on this device", "Use the camera's MJPEG address")
        hush()
        wait = int(STALL * 1000)
        # Each further decoding thread would hold a frame back.
        settings = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, wait, cv2.CAP_PROP_READ_TIMEOUT_MSEC, wait]
        capture = cv2.VideoCapture(address.whole_url, cv2.CAP_FFMPEG, [*settings, cv2.CAP_PROP_N_THREADS, 1])
        if not capture.isOpened():
            raise self._refused(address) if _rtsp_refuses(address) else self._no_video()
        self._capture, self._frames = capture, _decoded(capture)

    def _no_video(self) -> CameraError:
        return self._absent(
            "No video at {}", "Start the camera on this network, and use the address of its video"
        )

    def _absent(self, message: str, remedy: str) -> CameraError:
        return CameraError(Status(CameraState.ABSENT, message.format(shown(self._typed)), remedy))

    def _refused(self, address: Address) -> CameraError:
        if address.password or "=" in address.path:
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
        if (
            length.isdecimal() and int(length) <= LARGEST_FRAME
        ):  # Without it, a frame ends as the next begins.
            yield response.read(int(length))


def _decoded(capture: cv2.VideoCapture) -> Iterator[MatLike | None]:
    """OpenCV fails alike at a bad packet and at the end, but at the end it goes on failing."""
    failures = 0
    while failures < _MOST_BAD_PACKETS:
        good, image = capture.read()
        failures = 0 if good else failures + 1
        yield image if good else None


def _rtsp_refuses(address: Address) -> bool:
    """Whether the login is the trouble. FFmpeg knows, but OpenCV does not pass it on."""
    if address.scheme != "rtsp":
        return False
    with suppress(*_NETWORK_ERRORS):
        parts = urlsplit(address.url)
        with (
            socket.create_connection((parts.hostname, parts.port or 554), STALL) as line,
            line.makefile("rb") as heard,
        ):
            login = ""
            for number in (1, 2):
                line.sendall(f"DESCRIBE {address.url} RTSP/1.0\r\nCSeq: {number}\r\n{login}\r\n".encode())
                if heard.readline(_LINE).split()[1:2] not in ([b"401"], [b"403"]):
                    return False
                challenge = http.client.parse_headers(heard).get("WWW-Authenticate", "")
                login = f"Authorization: {_answer(challenge, address)}\r\n"
            return True
    return False


def _answer(challenge: str, address: Address) -> str:
    kind, _, terms = challenge.partition(" ")
    if kind.lower() != "digest":
        return "Basic " + b64encode(f"{address.user}:{address.password}".encode()).decode()
    logins = urllib.request.HTTPPasswordMgrWithDefaultRealm()
    logins.add_password(None, address.url, address.user, address.password)
    request = urllib.request.Request(address.url, method="DESCRIBE")
    request.selector = address.url  # RTSP signs the whole address.
    asked = urllib.request.parse_keqv_list(urllib.request.parse_http_list(terms))
    return f"Digest {urllib.request.HTTPDigestAuthHandler(logins).get_authorization(request, asked)}"
