import hashlib
import http.client
import http.server
import re
import socketserver
import threading
import traceback
from base64 import b64encode
from contextlib import contextmanager

import cv2
import numpy as np
import pytest

from companion.live.faults import Faults
from companion.phone.keys import load_tls
from companion.vision.sources.address import masked
from companion.vision.sources.camera import source_of
from companion.vision.sources.source import CameraError, CameraState
from companion.vision.sources.stream import AFTER_REFUSAL, AFTER_SILENCE

PASSWORDS = ["hunter2", "hun/ter2", "hun@ter2", "hun?ter2", "hun#ter2", "hun:ter2", "12/hunter2", "hun@te/r2"]


def jpeg(shade, size=(48, 64)):
    return cv2.imencode(".jpg", np.full((*size, 3), shade, np.uint8))[1].tobytes()


def lets_in(login, method, password):
    if login.startswith("Basic "):
        return login == "Basic " + b64encode(f"me:{password}".encode()).decode()
    said = dict(re.findall(r'(\w+)="([^"]*)"', login))

    def md5(text):
        return hashlib.md5(text.encode()).hexdigest()

    secret, request = md5(f"me:cam:{password}"), md5(f"{method}:{said.get('uri')}")
    return said.get("response") == md5(f"{secret}:n0nce:{request}")


CHALLENGES = {"basic": 'Basic realm="cam"', "digest": 'Digest realm="cam", nonce="n0nce"'}


class Server(socketserver.ThreadingTCPServer):
    tls = None

    def get_request(self):
        line, peer = super().get_request()
        return self.tls.wrap_socket(line, server_side=True) if self.tls else line, peer

    def handle_error(self, *_):
        """The app hangs up on a certificate that it does not know."""


@contextmanager
def serving(handler):
    with Server(("127.0.0.1", 0), handler) as server:
        server.asked = []
        server.daemon_threads, server.password, server.lengths = True, "right", True
        server.frames = [jpeg(4 * shade) for shade in range(20)]
        server.host = f"127.0.0.1:{server.server_address[1]}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield server
        finally:
            server.shutdown()


class WebCamera(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        page = self.path[1:].partition("?")[0]
        self.server.asked.append(self.path)
        if page in CHALLENGES and not lets_in(
            self.headers.get("Authorization", ""), "GET", self.server.password
        ):
            self.answer(401, "WWW-Authenticate", CHALLENGES[page])
        elif page in ("video", *CHALLENGES):
            self.answer(200, "Content-Type", "multipart/x-mixed-replace; boundary=--frame")
            for frame in self.server.frames:
                length = f"Content-Length: {len(frame)}\r\n" * self.server.lengths
                self.wfile.write(
                    f"--frame\r\nContent-Type: image/jpeg\r\n{length}\r\n".encode() + frame + b"\r\n"
                )
            self.wfile.write(b"--frame--\r\n")
        elif page in (
            kinds := {"shot.jpg": "image/jpeg", "": "text/html; charset=utf-8", "ts": "video/mp2t"}
        ):
            self.answer(200, "Content-Type", kinds[page])
            self.wfile.write(b"".join(self.server.frames))
        else:
            self.answer(404, "Content-Type", "text/html")

    def answer(self, code, *header):
        self.send_response(code)
        self.send_header(*header)
        self.end_headers()

    def log_message(self, *_):
        pass


class RtspCamera(socketserver.StreamRequestHandler):
    """It has a login, and no video behind it."""

    def handle(self):
        while request := self.rfile.readline().decode():
            method, url, _ = request.split()
            said = http.client.parse_headers(self.rfile)
            known = lets_in(said.get("Authorization", ""), method, self.server.password)
            status = (
                "404 Not Found" if known else f"401 No\r\nWWW-Authenticate: {CHALLENGES[url.split('/')[3]]}"
            )
            self.wfile.write(f"RTSP/1.0 {status}\r\nCSeq: {said['CSeq']}\r\n\r\n".encode())


@pytest.fixture
def camera():
    with serving(WebCamera) as server:
        yield server


def frames(address, data_dir=None):
    (stream := source_of(address, data_dir)).open()
    images = []
    while (image := stream.read()) is not None:
        images.append(image)
    stream.close()
    return images


def trouble(address, data_dir=None):
    with pytest.raises(CameraError) as raised:
        source_of(address, data_dir).open()
    return raised.value


@pytest.mark.parametrize("lengths", [True, False])
def test_a_bad_frame_is_dropped_and_each_other_keeps_its_own_shape(camera, lengths):
    camera.lengths = lengths
    camera.frames = [jpeg(10), b"junk\n" * 99, jpeg(20), jpeg(0)[:200], b"", jpeg(30, (64, 48))]
    seen = [(image.max(), image.shape[:2]) for image in frames(f"{camera.host}/video")]
    assert seen == [(10, (48, 64)), (20, (48, 64)), (30, (64, 48))]


@pytest.mark.parametrize("kind", CHALLENGES)
@pytest.mark.parametrize("password", PASSWORDS)
def test_a_password_works_as_it_is_typed(camera, kind, password):
    camera.password = password
    assert len(frames(f"me:{password}@{camera.host}/{kind}")) == 20


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("me:wrong@{}/basic", "{}/basic refused the password"),
        ("http://me:wrong@{}/digest", "http://{}/digest refused the password"),
        ("{}/basic?pwd=wrong", "{}/basic refused the password"),
        ("{}/basic", "{}/basic needs a password"),
        ("{}/shot.jpg", "{}/shot.jpg is a still picture, not a video"),
        ("{}", "{} is a web page, not a video"),
        ("HTTP://me:wrong@{}/gone", "No video at HTTP://{}/gone"),
        ("http://", "http:// is not an address"),
    ],
)
def test_the_true_cause_is_named(camera, address, cause):
    error = trouble(address.format(camera.host))
    assert error.status.message == cause.format(camera.host)
    assert error.wait == (AFTER_REFUSAL if "password" in cause else None)


@pytest.mark.parametrize("kind", CHALLENGES)
def test_a_password_that_rtsp_may_have_refused_is_named_and_not_hammered(kind, capfd):
    with serving(RtspCamera) as camera:
        error = trouble(f"rtsp://me:wrong@{camera.host}/{kind}")
    assert ("password" in error.status.remedy, error.wait) == (True, AFTER_SILENCE)
    assert not re.search("wrong", capfd.readouterr().err)


def film(path, size):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), 25, size)
    for shade in range(40):
        writer.write(np.full((*size[::-1], 3), 5 * shade, np.uint8))
    writer.release()
    return path.read_bytes()


def test_other_video_is_left_to_ffmpeg(camera, tmp_path):
    camera.frames = [film(tmp_path / "wide.ts", (64, 48))]
    assert [image.shape for image in frames(f"{camera.host}/ts")] == [(48, 64, 3)] * 40


@pytest.mark.parametrize("form", ["https://me:right@{}/basic", "https://{}/video?pwd=right"])
def test_nothing_is_sent_to_another_certificate_until_it_is_trusted(camera, tmp_path, form):
    address, (first, second) = form.format(camera.host), (load_tls(tmp_path / name) for name in "ab")
    camera.tls = first
    assert len(frames(address, tmp_path)) == 20
    camera.tls, camera.asked = second, []
    status = trouble(address, tmp_path).status
    assert (status.state, camera.asked) == (CameraState.DENIED, [])
    status.trust()
    assert len(frames(address, tmp_path)) == 20
    camera.tls = first
    assert trouble(address, tmp_path).status.trust


def test_an_rtsps_camera_with_another_certificate_is_asked_about(tmp_path):
    with serving(RtspCamera) as camera:
        address, camera.tls = f"rtsps://me:right@{camera.host}/basic", load_tls(tmp_path / "a")
        assert trouble(address, tmp_path).status.state is CameraState.ABSENT
        camera.tls = load_tls(tmp_path / "b")
        trouble(address, tmp_path).status.trust()
        assert trouble(address, tmp_path).status.state is CameraState.ABSENT


def test_a_damaged_fingerprint_is_asked_about(camera, tmp_path):
    camera.tls, address = load_tls(tmp_path), f"https://{camera.host}/video"
    frames(address, tmp_path)
    (stored,) = (tmp_path / "cameras").iterdir()
    stored.write_bytes(b"")
    assert trouble(address, tmp_path).status.trust


def test_ffmpeg_never_takes_a_password_to_an_https_camera_by_itself(camera, tmp_path):
    camera.tls, camera.frames = load_tls(tmp_path), [film(tmp_path / "wide.ts", (64, 48))]
    assert "MJPEG" in trouble(f"https://{camera.host}/ts?pwd=right").status.remedy
    assert len(camera.asked) == 1


FORMS = [
    "http://me:{1}@{0}/gone",
    "me:{1}@{0}/gone",
    "{0}/gone?user=me&pwd={1}",
    "http://{0}/user=me_password={1}",
]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("password", PASSWORDS)
def test_a_password_is_in_no_message_and_no_log(camera, tmp_path, caplog, form, password):
    address = form.format(camera.host, password)
    faults = Faults(log := tmp_path / "faults.log", lambda: 0)
    faults.report("testing", ValueError(f"cannot use {address!r} at all"))
    said = "".join(traceback.format_exception(trouble(address)))
    for text in (said.splitlines()[-1], log.read_text(), caplog.text, masked(address)):
        assert not re.search("hun|r2", text)


def test_a_password_is_masked_while_it_is_typed():
    address = "http://me:hunter@192.168.1.20:8080/video?size=big&pwd=hunter"
    assert masked(address) == address.replace("hunter", "••••••")
    assert all(masked(address[:end]) == masked(address)[:end] for end in range(len(address)))
    assert masked(plain := "http://192.168.1.20:8080/?action=stream") == plain
