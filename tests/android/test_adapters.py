"""Android's adapters against fakes of the Java classes and USB libraries. No test here has seen a device."""

# ruff: noqa: N802 (the names are Java's)

import configparser
import importlib
import os
import re
import sqlite3
import sys
import tempfile
import threading
import tomllib
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace as Fake
from unittest.mock import Mock as Spy

import cv2
import numpy as np
import pytest

import companion
from companion.device.finder import Timing
from companion.device.lights import Lights
from companion.device.link import Link
from companion.device.mock import Mock
from companion.device.status import LinkState
from companion.ui import app, sharing, system_keyboard, voice
from companion.vision.sources import camera as cameras
from companion.vision.sources.source import CameraError
from companion.web import network
from tests.live.waiting import until

ROOT = Path(__file__).parents[2]
BACK, FRONT = 0, 1
COMPUTERS_ONLY = {"cv2-enumerate-cameras", "ifaddr", "mpremote", "pillow-heif", "tqdm", "uharfbuzz"}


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
            getSupportedFocusModes=lambda: Fake(contains=lambda mode: True),
            setFocusMode=lambda mode: setattr(self, "focus", mode),
            getFocusMode=lambda: self.focus,
            isAutoExposureLockSupported=lambda: True,
            isAutoWhiteBalanceLockSupported=lambda: False,
            setAutoExposureLock=lambda locked: setattr(self, "exposure_locked", locked),
        )

    def setParameters(self, settings):
        pass

    def autoFocus(self, callback):
        self.focus_locked = True

    def cancelAutoFocus(self):
        self.focus_locked = False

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
    """android.hardware.usb.UsbDeviceConnection, to the mock board. An unplug looks like silence."""

    def __init__(self, tablet):
        assert tablet.may_plug
        self.port, self.tablet = tablet.board.open(tablet.board.ports()[0]), tablet
        self.close, self.claimed, self.ready, self.unread = self.port.close, [], False, b""

    def claimInterface(self, interface, force):
        self.claimed.append(interface.getId())
        return True

    def controlTransfer(self, *request):
        self.ready = request[:4] == (0x21, 0x22, 3, 0) and self.claimed == [0, 1]

    def bulkTransfer(self, end, buffer, length, timeout):
        if not (self.tablet.plugged and self.ready):
            return -1
        if not end.getDirection():
            self.port.write(buffer)
            return length
        self.unread = self.unread or self.port.read(self.port.in_waiting or 1)
        packet, self.unread = self.unread[:length], self.unread[length:]
        buffer[: len(packet)] = packet
        return len(packet) or -1


def java(**getters):
    return Fake(**{f"get{name}": lambda value=value: value for name, value in getters.items()})


DATA = java(Id=1, InterfaceClass=10, EndpointCount=2)
DATA.getEndpoint = [java(Direction=way, MaxPacketSize=64) for way in (0, 0x80)].__getitem__
PICO = java(DeviceName="usb/001/002", VendorId=0x2E8A, ProductId=5, InterfaceCount=2)
PICO.getInterface = [java(Id=0, InterfaceClass=2), DATA].__getitem__

HOSTS = [java(Address=java(HostAddress=host)) for host in ("fe80::1%wlan0", "192.168.1.7")]
WIFI = java(Name="wlan0", InterfaceAddresses=HOSTS)


class Intent:
    ACTION_SEND, ACTION_CREATE_DOCUMENT, ACTION_OPEN_DOCUMENT = "send", "create", "open"
    EXTRA_STREAM, EXTRA_TITLE, CATEGORY_OPENABLE, FLAG_GRANT_READ_URI_PERMISSION = (
        "stream",
        "title",
        "openable",
        "read",
    )

    def __init__(self, action):
        self.words, self.extras = [action], {}
        self.setType = self.addFlags = self.addCategory = self.words.append
        self.putExtra = self.extras.__setitem__

    @staticmethod
    def createChooser(intent, title):
        return intent


class Engine:
    """android.speech.tts.TextToSpeech, which drops what it is given until it is awake."""

    SUCCESS, ERROR, QUEUE_FLUSH = 0, -1, 0

    def __init__(self, _, listener):
        Engine.made, self.listener, self.said, self.awake = self, listener, [], False

    def wake(self, status):
        self.awake = status == self.SUCCESS
        self.listener.wake(status)

    def setLanguage(self, locale):
        self.language = locale

    def speak(self, text, *_):
        self.said += [text] * self.awake


def documents(state):
    """The activity's part in sharing. A document's address is a path here; people choose `state.chosen`."""

    def ask(intent, request):
        state.started.append(intent)
        state.on_activity_result(request, -1 if state.chosen else 0, state.chosen and java(Data=state.chosen))

    def descriptor(path, mode):
        """As since Android 10, where only a "t" truncates, on storage that does not take "wt"."""
        flags = {"r": os.O_RDONLY, "w": os.O_WRONLY | os.O_CREAT, "rwt": os.O_RDWR | os.O_CREAT | os.O_TRUNC}
        return Fake(detachFd=lambda: os.open(path, flags[mode]))

    def query(path, *_):
        return Fake(moveToFirst=lambda: True, getString=lambda _: f"../{path.name}", close=lambda: None)

    return {
        "getCacheDir": lambda: java(AbsolutePath=state.files),
        "getPackageName": lambda: "app",
        "startActivity": state.started.append,
        "startActivityForResult": ask,
        "getContentResolver": lambda: Fake(openFileDescriptor=descriptor, query=query),
    }


@pytest.fixture
def tablet(monkeypatch, tmp_path):
    state = Fake(may_film=True, lens=None, screen=0, asked=[], may_plug=False, plugged=True, board=Mock())
    usb = Fake(
        get_usb_device_list=lambda: [PICO] * state.plugged,
        get_usb_device=lambda name: PICO if state.plugged else None,
        has_usb_permission=lambda device: state.may_plug,
        request_usb_permission=state.asked.append,
        get_usb_manager=lambda: Fake(openDevice=lambda device: Cable(state)),
    )
    monkeypatch.setitem(sys.modules, "usb4a", Fake(usb=usb))
    monkeypatch.setitem(sys.modules, "android", Fake(activity=Fake(bind=vars(state).update)))
    monkeypatch.setitem(sys.modules, "android.runnable", Fake(run_on_ui_thread=lambda method: method))
    state.started, state.files, state.builder, state.field = [], str(tmp_path), Spy(), Spy()
    activity = Fake(
        **documents(state),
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
        "android.content.Intent": Intent,
        "androidx.core.content.FileProvider": Fake(
            getUriForFile=lambda _, authority, file: (authority, file)
        ),
        "android.app.AlertDialog$Builder": lambda _: state.builder,
        "android.speech.tts.TextToSpeech": Engine,
        "android.text.InputFilter$LengthFilter": int,
        "android.text.InputType": Fake(
            TYPE_CLASS_TEXT=1, TYPE_TEXT_FLAG_CAP_WORDS=0x2000, TYPE_TEXT_VARIATION_URI=0x10
        ),
        "android.view.WindowManager$LayoutParams": Fake(SOFT_INPUT_STATE_ALWAYS_VISIBLE=5),
        "android.widget.EditText": lambda _: state.field,
        "java.util.Locale": Fake(US="en_US"),
        "java.io.File": Path,
        "java.lang.String": lambda text: ("String", text),
        "java.net.NetworkInterface": java(NetworkInterfaces=[WIFI]),
        "java.util.Collections": Fake(list=list),
    }
    jnius = Fake(autoclass=classes.__getitem__, JavaException=JavaError, PythonJavaClass=object)
    jnius.java_method = lambda signature, name: lambda method: method
    jnius.cast = lambda _, thing: thing
    monkeypatch.setitem(sys.modules, "jnius", jnius)
    monkeypatch.setattr(cameras, "drivers", cameras.drivers)
    monkeypatch.setattr(sharing, "system", sharing.system)
    monkeypatch.setattr(system_keyboard, "ask", system_keyboard.ask)
    monkeypatch.setattr(voice, "speaker", voice.speaker)
    monkeypatch.setattr(network, "interfaces", network.interfaces)
    monkeypatch.setattr(tempfile, "tempdir", tempfile.tempdir)
    for name in ("activity", "camera", "usb", "documents", "keyboard", "speech", "network", "launch"):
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


def test_the_camera_locks_what_it_can(tablet):
    (source := tablet.camera.TabletCamera()).open()
    for locked in (True, False):
        source.lock(locked)
        assert tablet.lens.focus_locked is tablet.lens.exposure_locked is locked


def test_a_file_is_shared_from_the_folder_that_the_manifest_offers(tablet, tmp_path):
    (file := tmp_path / "game.pdf").write_text("score")
    tablet.documents.SYSTEM.outlets["Send it to an app"](file, tmp_path)
    file.unlink()
    (intent,) = tablet.started
    assert intent.words == ["send", "application/pdf", "read"]
    assert intent.extras == {"stream": ("app.files", tmp_path / "shared" / "game.pdf")}
    assert intent.extras["stream"][1].read_text() == "score"


def test_a_file_is_saved_and_picked_again_unless_people_back_out(tablet, tmp_path):
    (file := tmp_path / "game.egn").write_text("score")
    save, pick = tablet.documents.SYSTEM.outlets["Save it in a folder"], tablet.documents.SYSTEM.picker
    tablet.chosen = None
    assert (save(file, tmp_path), pick()) == (None, None)
    tablet.chosen = tmp_path / "Friday.egn"
    save(file, tmp_path)
    assert tablet.started[-1].extras == {"title": ("String", "game.egn")}
    assert ((copy := pick()), copy.read_text()) == (tmp_path / "picked" / "Friday.egn", "score")


def test_a_file_saved_over_a_longer_one_is_whole(tablet, tmp_path):
    (file := tmp_path / "games.euchre").write_text("new")
    tablet.chosen = tmp_path / "last week.euchre"
    tablet.chosen.write_text("older and longer")
    tablet.documents.SYSTEM.outlets["Save it in a folder"](file, tmp_path)
    assert tablet.chosen.read_text() == "new"


def test_the_voice_says_the_newest_line_once_it_is_awake(tablet):
    voice.speaker = tablet.speech.speaker
    voice.say("Two all")
    voice.say("Hearts are trump")
    Engine.made.wake(Engine.SUCCESS)
    voice.say("Four to two")
    assert Engine.made.said == [("String", "Hearts are trump"), ("String", "Four to two")]


def test_a_tablet_with_no_voice_says_so(tablet):
    voice.speaker = tablet.speech.speaker
    assert voice.available()
    Engine.made.wake(Engine.ERROR)
    assert not voice.available()


def test_the_text_box_answers_once_on_the_screens_thread_and_with_none_if_it_is_closed(tablet, monkeypatch):
    due, answers = [], []
    monkeypatch.setitem(sys.modules, "kivy.clock", Fake(Clock=Fake(schedule_once=due.append)))
    tablet.field.getText().toString.return_value = "Zoë"
    for accepted in (True, False):
        for _ in range(2):  # a double tap
            tablet.keyboard.ask("Name", "Zo", 64, True, answers.append)
        if accepted:
            tablet.builder.setPositiveButton.call_args.args[1].accept(None, -1)
        tablet.builder.setOnDismissListener.call_args.args[0].close(None)
    assert (answers, tablet.builder.create().show.call_count) == ([], 2)
    for call in due:
        call(0)
    assert answers == ["Zoë", None]
    tablet.field.setFilters.assert_called_with([64])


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
    assert network.hosts() == ["192.168.1.7"]
    assert (system_keyboard.ask, voice.speaker) == (tablet.keyboard.ask, tablet.speech.speaker)
    assert sharing.system is tablet.documents.SYSTEM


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


@pytest.mark.parametrize(("android", "providers"), [(True, []), (False, ["mouse"])])
def test_a_finger_is_not_also_a_mouse_where_kivy_feeds_fingers_in_itself(monkeypatch, android, providers):
    app.configure_kivy()
    from kivy.config import Config

    with monkeypatch.context() as patch:
        if android:
            patch.setenv("ANDROID_ARGUMENT", "/data/app")
        app.configure_kivy()
        found = Config.options("input")
    app.configure_kivy()
    assert found == providers


def test_the_spec_carries_every_library_and_file_that_the_app_uses():
    (spec := configparser.ConfigParser()).read(ROOT / "buildozer.spec")
    project = (ROOT / "pyproject.toml").read_text()
    versioned = (ROOT / spec["app"]["version.filename"]).read_text()
    assert re.search(spec["app"]["version.regex"], versioned)[1] == companion.__version__
    needed = {re.match(r"[\w-]+", each)[0] for each in tomllib.loads(project)["project"]["dependencies"]}
    carried = {*re.split(",|==", spec["app"]["requirements"].replace("_", "-")), "opencv-python-headless"}
    assert needed - carried == COMPUTERS_ONLY
    files = [*(ROOT / "companion").rglob("*.*"), *(ROOT / "models" / "networks").glob("*.*")]
    kinds = {path.suffix[1:] for path in files} - {"pyc", "typed"}
    assert kinds <= set(spec["app"]["source.include_exts"].split(","))
