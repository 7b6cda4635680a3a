"""Android's adapters against fakes of the Java classes and USB libraries. No test here has seen a device."""

import configparser
import re
import sqlite3
import sys
import threading
import tomllib
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace as Fake

import pytest

import companion
from companion.device.finder import Timing
from companion.device.lights import Lights
from companion.device.link import Link
from companion.device.status import LinkState
from companion.ui import app, sharing, system_keyboard, voice
from companion.vision.sources import camera as cameras
from companion.vision.sources.source import CameraError
from companion.web import network
from tests.android.fakes import (
    BACK,
    FRONT,
    PICO,
    Engine,
)
from tests.live.waiting import until

ROOT = Path(__file__).parents[2]
COMPUTERS_ONLY = {"cv2-enumerate-cameras", "ifaddr", "mpremote", "pillow-heif", "tqdm", "uharfbuzz"}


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
