import http.client
import json
import os
import socket
import ssl
import time
from contextlib import ExitStack, closing
from types import SimpleNamespace as Fake

import cv2
import numpy as np
import pytest

from companion.phone import camera as phones
from companion.phone.camera import PhoneCamera
from companion.vision.sources.source import CameraError
from companion.web import network, rate, server
from tests.live.waiting import Hands

UNCHECKED = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
UNCHECKED.check_hostname, UNCHECKED.verify_mode = False, ssl.CERT_NONE


def jpeg(shade, size=(48, 64)):
    return cv2.imencode(".jpg", np.full((*size, 3), shade, np.uint8))[1].tobytes()


def connect(port, tls=UNCHECKED):
    return http.client.HTTPSConnection("127.0.0.1", port, context=tls, timeout=30)


def ask(port, path, body=None, headers=None):
    with closing(connect(port)) as line:
        line.request("GET" if body is None else "POST", path, body, headers or {})
        return (answer := line.getresponse()).status, answer.read()


def post(phone, frame, name="one"):
    return ask(phone.port, f"/{phone.token}/frame?phone={name}", frame)[0]


@pytest.fixture
def listen(tmp_path):
    with ExitStack() as stack:

        def listen(*ports):
            stack.callback((phone := PhoneCamera(tmp_path, host="127.0.0.1", ports=ports or [0])).retire)
            with pytest.raises(CameraError, match="Waiting for the phone"):
                phone.open()
            return phone

        yield listen


@pytest.fixture
def phone(listen):
    return listen()


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(phones, "time", Fake(monotonic=(clock := Hands())))
    monkeypatch.setattr(rate, "time", phones.time)
    return clock


def test_without_the_token_nothing_is_served_and_no_frame_is_taken(phone):
    for path in ("", "page.js", "frame", phone.token[:-1], f"{phone.token}x", f"{phone.token}/keys.py"):
        assert ask(phone.port, f"/{path}") == (404, b"Not Found")
        assert ask(phone.port, f"/{path}/frame?phone=one", jpeg(9))[0] == 404
    with pytest.raises(CameraError, match="Waiting"):
        phone.open()
    status, page = ask(phone.port, f"/{phone.token}")
    assert (status, b"<video" in page) == (200, True)


def test_only_the_newest_frame_is_kept_and_a_bad_one_loses_only_itself(phone):
    assert [post(phone, frame) for frame in (jpeg(10), jpeg(20), b"junk")] == [200, 200, 400]
    phone.open()
    assert phone.read().max() == 20


def test_a_frame_past_the_limits_is_refused(phone):
    assert post(phone, jpeg(9, (8, phones.LONGEST_SIDE + 1))) == 413
    claim = {"Content-Length": str(phone.largest_body + 1)}
    assert ask(phone.port, f"/{phone.token}/frame", b"", claim)[0] == 413
    assert ask(phone.port, f"/{phone.token}/frame", iter([bytes(phone.largest_body), b"x"]))[0] == 413


def test_frames_past_the_rate_are_refused_until_the_next_second(phone, clock):
    assert [post(phone, jpeg(9)) for _ in range(phones.MOST_FRAMES + 1)] == [200] * phones.MOST_FRAMES + [429]
    clock.now += 1
    assert post(phone, jpeg(9)) == 200


def test_a_second_phone_waits_until_the_first_is_silent(phone, clock):
    assert [post(phone, jpeg(10), "one"), post(phone, jpeg(20), "two")] == [200, 409]
    assert phone.read().max() == 10
    clock.now += phones.STALL
    assert [post(phone, jpeg(20), "two"), post(phone, jpeg(10), "one")] == [200, 409]


def test_silent_connections_neither_pile_up_nor_push_the_phone_out(phone):
    with ExitStack() as stack:
        line = stack.enter_context(closing(connect(phone.port)))

        def post_on_line():
            line.request("POST", f"/{phone.token}/frame?phone=one", jpeg(9))
            return json.loads(line.getresponse().read())

        assert post_on_line() == {"advice": []}
        idle = [
            stack.enter_context(socket.create_connection(("127.0.0.1", phone.port), server.PATIENCE / 2))
            for _ in range(2 * phone.most_connections)
        ]
        assert ask(phone.port, f"/{phone.token}")[0] == 200
        assert [each.recv(1) for each in idle[: phone.most_connections]] == [b""] * phone.most_connections
        assert post_on_line()


def test_a_request_that_trickles_is_dropped(phone, monkeypatch, capfd):
    monkeypatch.setattr(server, "PATIENCE", 0.5)
    with closing(connect(phone.port)) as line, pytest.raises(OSError):  # noqa: PT011, PT012
        line.request("POST", f"/{phone.token}/frame", b"", {"Content-Length": "100000"})
        for _ in range(600):
            line.send(b"x")
            time.sleep(0.05)
    assert capfd.readouterr().err == ""


def test_the_address_outlasts_a_restart_until_it_is_renewed(listen):
    first = listen()
    port, token, addresses = first.port, first.token, first.addresses()
    certificate = ssl.get_server_certificate(("127.0.0.1", port))
    first.retire()
    assert first.addresses() == []
    with pytest.raises(ConnectionRefusedError):
        ask(port, f"/{token}")
    second = listen(port, 0)
    assert (second.addresses(), ssl.get_server_certificate(("127.0.0.1", port))) == (addresses, certificate)
    second.renew()
    assert [ask(port, f"/{each}")[0] for each in (token, second.token)] == [404, 200]
    assert listen().token == second.token


def test_a_port_in_use_is_passed_over(listen):
    taken = listen().port
    assert listen(taken, 0).port != taken


def test_the_certificate_is_sound_and_damaged_keys_are_made_anew(listen, tmp_path):
    for name in ("token", "certificate.pem"):
        (tmp_path / name).write_bytes(b"\xff")
    phone = listen()
    tls = ssl.create_default_context(cadata=ssl.get_server_certificate(("127.0.0.1", phone.port)))
    with socket.create_connection(("127.0.0.1", phone.port)) as plain:
        tls.wrap_socket(plain, server_hostname="localhost").close()
    assert len(phone.token) == 26


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such modes")
def test_only_their_owner_can_read_the_keys(phone, tmp_path):
    assert {path.stat().st_mode & 0o777 for path in tmp_path.iterdir()} == {0o600}


def test_the_homes_network_is_offered_before_tunnels_and_virtual_machines(monkeypatch):
    found = [
        ("lo", "127.0.0.1"),
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
        ("docker0", "172.17.0.1"),
        ("eth0", "169.254.3.3"),
        ("wlan0", ("fe80::1", 0, 3)),
        ("wlan0", "10.0.0.7"),
    ]
    adapters = [Fake(nice_name=name, ips=[Fake(ip=ip)]) for name, ip in found]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    assert network.hosts() == ["10.0.0.7", "192.168.56.1", "172.17.0.1"]
    del adapters[1:]
    assert network.hosts() == ["127.0.0.1"]
