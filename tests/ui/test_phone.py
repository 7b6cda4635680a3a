import json
import re
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
import zxingcpp

from companion.phone.camera import PhoneCamera
from companion.records.settings import Settings
from companion.vision.sighting import Advice
from companion.web import network
from tests.phone.test_server import ask, jpeg

pytestmark = pytest.mark.opengl


@pytest.fixture
def on_loopback(monkeypatch):
    """The code shows an address on a home's network, and the server listens on loopback."""
    monkeypatch.setattr(network, "interfaces", lambda: [("wlan0", "192.168.1.7"), ("eth0", "10.0.0.2")])
    advice, _, _ = PhoneCamera.__init__.__defaults__
    monkeypatch.setattr(PhoneCamera.__init__, "__defaults__", (advice, "127.0.0.1", [0]))


def scan(tablet):
    tablet.soon(lambda: "New code" in tablet.buttons)
    (code,) = zxingcpp.read_barcodes(tablet.picture(), zxingcpp.BarcodeFormat.QRCode)
    return urlsplit(code.text)


@pytest.mark.parametrize("size", [(800, 480), (480, 800)])
def test_the_code_opens_the_page_for_as_long_as_the_phone_is_chosen(on_loopback, switch_on, size):
    tablet = switch_on(size=size)
    assert tablet.live.phone.port is None
    tablet.tap("Camera", "Use a phone")
    first = scan(tablet)
    assert not any(writing.cut for writing in tablet.surface.pen.written)
    assert (first.scheme, first.hostname, ask(first.port, first.path)[0]) == ("https", "192.168.1.7", 200)
    assert Settings.load(tablet.live.data_dir).camera == "phone"
    tablet.tap("Try another network", "New code", "Make a new one")
    second = scan(tablet)
    assert second.hostname == "10.0.0.2"
    assert [ask(first.port, each.path)[0] for each in (first, second)] == [404, 200]
    tablet.tap("Play without it")
    tablet.soon(lambda: tablet.live.phone.port is None)


def test_the_phones_picture_replaces_the_code_and_the_phone_is_advised(on_loopback, tablet):
    tablet.tap("Camera", "Use a phone")
    address = scan(tablet)

    def advised():
        tablet.now += 0.2
        _, answer = ask(address.port, f"{address.path}/frame?phone=one&placing=1", jpeg(5, (360, 640)))
        return [Advice.DARK.message, Advice.DARK.remedy] in json.loads(answer).get("advice", ())

    tablet.soon(lambda: advised() and tablet.reads(Advice.DARK.message))
    assert {"Show the code", "Try it out"} <= set(tablet.buttons)


def test_the_code_fits_every_screen(on_loopback, tablet):
    from tests.ui.looking import faults

    def walk():
        tablet.tap("Camera", "Use a phone")
        scan(tablet)
        yield "code"

    assert faults(tablet, walk()) == []


def test_with_no_network_it_says_so(on_loopback, tablet, monkeypatch):
    monkeypatch.setattr(network, "interfaces", list)
    tablet.tap("Camera", "Use a phone")
    tablet.soon(lambda: tablet.reads("no network"))


def test_the_command_prints_an_address_that_answers(tmp_path):
    program = "from companion.phone.camera import PhoneCamera; from companion.cli import main;"
    program += "PhoneCamera.__init__.__defaults__ = (tuple, '127.0.0.1', [0]); main()"
    command = [sys.executable, "-c", program, "--camera", "phone"]
    command += ["--port", "none", "--data-dir", tmp_path]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as app:
        try:
            port, path = re.search(r"https://[\d.]+:(\d+)(/\S+)", app.stderr.readline()).groups()
            assert [ask(int(port), each)[0] for each in (path, f"/{'x' * 22}")] == [200, 404]
        finally:
            app.kill()
