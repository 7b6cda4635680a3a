"""Android's adapters against fakes of the Java classes and USB libraries. No test here has seen a device."""

# ruff: noqa: N802 (the names are Java's)

import configparser
import importlib
import re
import sqlite3
import sys
import threading
import tomllib
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace as Fake

import cv2
import numpy as np
import pytest

import companion
from companion.device.lights import Lights
from companion.device.link import Link, Timing
from companion.device.mock import Mock
from companion.device.status import LinkState
from companion.vision import camera as cameras
from companion.vision.camera import CameraError
from tests.live.waiting import until

ROOT = Path(__file__).parents[2]
BACK, FRONT = 0, 1


class JavaError(Exception):
    pass


class Lens:
    """android.hardware.Camera. Its picture is red, with a white top left corner."""

    def __init__(self, tablet, index):
        if tablet.lens or not tablet.may_film:
            raise JavaError("Fail to connect to camera service")
        tablet.lens, self.tablet, self.index, self.surface, self.running = self, tablet, index, None, False

    def getParameters(self):
        return Fake(
            getSupportedPreviewSizes=lambda: [Fake(width=w, height=h) for w, h in ((320, 240), (1280, 960))],
            setPreviewSize=lambda *size: setattr(self, "size", size),
            getSupportedFocusModes=lambda: Fake(contains=lambda mode: False),
        )

    def setParameters(self, settings):
        pass

    def setPreviewTexture(self, surface):
        self.surface = surface

    def startPreview(self):
        self.running = self.surface is not None

    def setOneShotPreviewCallback(self, receiver):
        if self.running:
            image = np.full((*self.size[::-1], 3), (0, 0, 255), np.uint8)
            image[:20, :20] = 255
            y, u, v = np.split(cv2.cvtColor(image, cv2.COLOR_BGR2YUV_I420).reshape(6, -1), [4, 5])
            receiver.receive(Fake(tostring=lambda: y.tobytes() + np.dstack([v, u]).tobytes()), self)

    def release(self):
        self.tablet.lens = None


class Cable:
    """usbserial4a's port, to the mock board. As in that library, an unplug is only silence."""

    def __init__(self, tablet):
        assert tablet.may_plug
        self.port, self.tablet = tablet.board.open(tablet.board.ports()[0]), tablet
        self.write, self.close = self.port.write, self.port.close

    def read(self, size):
        return self.port.read(size) if self.tablet.plugged else b""


PICO = Fake(getDeviceName=lambda: "usb/001/002", getVendorId=lambda: 0x2E8A, getProductId=lambda: 5)


@pytest.fixture
def tablet(monkeypatch):
    state = Fake(may_film=True, lens=None, screen=0, asked=[], may_plug=False, plugged=True, board=Mock())
    usb = Fake(
        get_usb_device_list=lambda: [PICO] * state.plugged,
        get_usb_device=lambda name: PICO if state.plugged else None,
        has_usb_permission=lambda device: state.may_plug,
        request_usb_permission=state.asked.append,
    )
    monkeypatch.setitem(sys.modules, "usb4a", Fake(usb=usb))
    monkeypatch.setitem(sys.modules, "usbserial4a", Fake())
    monkeypatch.setitem(
        sys.modules, "usbserial4a.cdcacmserial4a", Fake(CdcAcmSerial=lambda *_, **__: Cable(state))
    )
    activity = Fake(
        checkCurrentPermission=lambda name: state.may_film,
        getFilesDir=lambda: Fake(getAbsolutePath=lambda: state.files),
        requestPermissions=state.asked.extend,
        getWindowManager=lambda: Fake(getDefaultDisplay=lambda: Fake(getRotation=lambda: state.screen)),
    )
    classes = {
        "org.kivy.android.PythonActivity": Fake(mActivity=activity),
        "android.hardware.Camera": Fake(
            getNumberOfCameras=lambda: 2,
            getCameraInfo=lambda index, info: vars(info).update(facing=index, orientation=90 + 180 * index),
            open=lambda index: Lens(state, index),
        ),
        "android.hardware.Camera$CameraInfo": Fake,
        "android.graphics.SurfaceTexture": str,
    }
    jnius = Fake(autoclass=classes.__getitem__, JavaException=JavaError, PythonJavaClass=object)
    jnius.java_method = lambda signature, name: lambda method: method
    monkeypatch.setitem(sys.modules, "jnius", jnius)
    monkeypatch.setattr(cameras, "drivers", cameras.drivers)
    for name in ("activity", "camera", "usb", "launch"):
        setattr(state, name, importlib.reload(importlib.import_module(f"companion.android.{name}")))
    return state


def test_the_camera_asks_for_permission_once_and_opens_when_it_has_it(tablet):
    tablet.may_film, source = False, tablet.camera.TabletCamera()
    for _ in range(2):
        with pytest.raises(CameraError, match="Settings"):
            source.open()
    assert tablet.asked == ["android.permission.CAMERA"]
    tablet.may_film = True
    source.open()
    assert tablet.lens.index == FRONT
    with pytest.raises(CameraError, match="other apps"):
        tablet.camera.TabletCamera().open()
    source.close()
    assert tablet.lens is None


@pytest.mark.parametrize(
    ("index", "screen", "corner"),
    [(BACK, 0, (0, -1)), (BACK, 1, (0, 0)), (FRONT, 0, (-1, 0)), (FRONT, 1, (0, 0))],
)
def test_the_picture_is_upright_in_colour_and_not_mirrored(tablet, index, screen, corner):
    tablet.screen = screen
    (source := tablet.camera.TabletCamera(index)).open()
    image = source.read()
    assert image.shape == ((960, 1280, 3) if screen else (1280, 960, 3))
    assert image[corner].min() > 240
    assert image[400, 400].tolist() == pytest.approx([0, 0, 255], abs=5)


def test_a_camera_that_goes_quiet_is_lost(tablet, monkeypatch):
    monkeypatch.setattr(tablet.camera, "STALL", 0.01)
    (source := tablet.camera.TabletCamera()).open()
    tablet.lens.running = False
    assert source.read() is None


def test_the_lights_ask_once_then_work_and_come_back_after_an_unplug(tablet):
    timing = Timing(scan=0.01, silence=60)
    with Link(opener=tablet.usb.UsbPort, lister=tablet.usb.list_picos, timing=timing) as link:
        until(lambda: link.status.state is LinkState.DENIED)
        for points in (3, 4):
            tablet.may_plug = tablet.plugged = True
            link.show(Lights(ns=points))
            assert link.settled(30)
            assert tablet.board.lights.ns == points
            tablet.plugged = False
            until(lambda: link.status.state is LinkState.SEARCHING)
    assert tablet.asked == [PICO]


def test_the_entry_point_gives_the_app_the_tablets_own_camera(tablet, tmp_path, monkeypatch):
    def run(live, settings):
        until(lambda: live.state.watching)
        live.pause()
        until(lambda: tablet.lens is None)
        live.resume_camera()
        until(lambda: live.state.watching)
        listed.update(cameras.list_cameras())

    listed, tablet.files, tablet.plugged = {}, str(tmp_path), False
    monkeypatch.setattr(tablet.launch.app, "run", run)
    tablet.launch.main()
    assert listed == {BACK: "Back camera", FRONT: "Front camera"}
    assert (tmp_path / "data").is_dir()


@pytest.mark.parametrize("newer", ["games.sqlite", "settings.json", None])
def test_what_stops_the_launch_is_shown(tablet, tmp_path, monkeypatch, newer):
    (data := tmp_path / "data").mkdir()
    if newer == "games.sqlite":
        with closing(sqlite3.connect(data / newer)) as db:
            db.execute("PRAGMA user_version = 999")
    elif newer:
        (data / newer).write_text('{"version": 999}')
    else:
        monkeypatch.setattr(tablet.launch, "LiveTable", lambda *_, **__: 1 / 0)
    shown, tablet.files, threads = [], str(tmp_path), set(threading.enumerate())
    monkeypatch.setattr(tablet.launch.app, "refuse", shown.append)
    tablet.launch.main()
    (reason,) = shown
    assert reason.startswith("A newer release" if newer else "ZeroDivisionError")
    until(lambda: set(threading.enumerate()) <= threads)


def test_the_spec_carries_every_library_and_file_that_the_app_uses():
    (spec := configparser.ConfigParser()).read(ROOT / "buildozer.spec")
    project = (ROOT / "pyproject.toml").read_text()
    versioned = (ROOT / spec["app"]["version.filename"]).read_text()
    assert re.search(spec["app"]["version.regex"], versioned)[1] == companion.__version__
    needed = {re.match(r"[\w-]+", each)[0] for each in tomllib.loads(project)["project"]["dependencies"]}
    carried = {*spec["app"]["requirements"].split(","), "opencv-python-headless"}
    assert needed - carried == {"mpremote", "pi-heif", "tqdm"}  # a computer's
    files = [*(ROOT / "companion").rglob("*.*"), *(ROOT / "models" / "networks").glob("*.*")]
    kinds = {path.suffix[1:] for path in files} - {"pyc", "typed"}
    assert kinds <= set(spec["app"]["source.include_exts"].split(","))
