import queue
import time
from pathlib import Path

import cv2
import numpy as np
import pytest

from companion.vision.sources import camera as cameras
from companion.vision.sources.camera import Camera, Playback, list_cameras, source_of
from companion.vision.sources.source import STALL, CameraError, CameraState, Source
from companion.vision.sources.stream import Stream
from companion.vision.sources.webcam import Webcam
from tests.live.waiting import Hands, until
from tests.vision.drivers import DirectShow
from tests.vision.test_film import write_film


@pytest.fixture
def watch(monkeypatch):
    monkeypatch.setattr(cameras, "RETRY", 0.01)
    running = []

    def start(source, clock=time.monotonic):
        shots, losses = [], []
        running.append(camera := Camera(source, clock, shots.append, lambda: losses.append(clock())))
        camera.start()
        return camera, shots, losses

    yield start
    for camera in running:
        camera.stop()
        camera.join(5)


class Fed(Source):
    """Gives what it is fed: a brightness, None for an unplug, or an error."""

    def __init__(self, *feed):
        self.feed, self.opened, self.closed = queue.Queue(), 0, 0
        for each in feed:
            self.feed.put(each)

    def open(self):
        self.opened += 1

    def read(self):
        if isinstance(each := self.feed.get(), Exception):
            raise each
        return None if each is None else np.full((8, 8, 3), each, np.uint8)

    def close(self):
        self.closed += 1


@pytest.mark.parametrize(
    ("choice", "kind"),
    [
        (0, Webcam),
        (" 2 ", Webcam),
        ("Auto", Webcam),
        ("RTSP://localhost/live", Stream),
        ("127.0.0.1:8080/video", Stream),
        ("me:secret@camera/video", Stream),
        ("camera.local/video?pwd=secret", Stream),
        ("game.mp4", Playback),
        ("films/friday@home.mp4", Playback),
        ("game at 19:30.mp4", Playback),
        (r"C:\\films\\friday@home.mp4", Playback),
        ("C://films/game.mp4", Playback),
        (Path("none"), Playback),
        ("None", type(None)),
        (None, type(None)),
    ],
)
def test_what_a_choice_means(choice, kind):
    assert type(source_of(choice)) is kind


@pytest.mark.parametrize("loss", [None, RuntimeError("driver fell over")])
def test_a_lost_camera_is_reported_and_opened_again(watch, loss):
    camera, shots, losses = watch(source := Fed(1, loss))
    until(lambda: source.opened == 2)
    assert (camera.status.state, len(losses), source.closed) == (CameraState.LOST, 1, 1)
    assert camera.status.remedy
    source.feed.put(2)
    until(lambda: len(shots) == 2)
    assert camera.status.state is CameraState.WATCHING
    camera.stop()
    source.feed.put(None)


def test_a_read_that_hangs_shows_as_lost(watch):
    camera, shots, losses = watch(source := Fed(1), clock := Hands())
    until(lambda: shots)
    clock.now += STALL + 1
    assert camera.status.state is CameraState.LOST
    source.feed.put(2)
    until(lambda: len(shots) == 2)
    assert (camera.status.state, len(losses)) == (CameraState.WATCHING, 1)
    camera.stop()
    source.feed.put(None)


def test_a_frozen_picture_is_withheld_until_it_moves(watch):
    camera, shots, losses = watch(source := Fed(1), clock := Hands())
    until(lambda: shots)
    clock.now += cameras.FREEZE + 1
    source.feed.put(1)
    until(lambda: source.opened == 2)
    assert (camera.status.state, len(shots), bool(losses)) == (CameraState.FROZEN, 1, True)
    source.feed.put(1)
    source.feed.put(2)
    until(lambda: len(shots) == 2)
    assert (camera.status.state, shots[1].image.max()) == (CameraState.WATCHING, 2)
    camera.stop()
    source.feed.put(None)


def test_a_film_waits_for_the_game_then_keeps_its_own_pace(watch, tmp_path):
    _, shots, _ = watch(film := Playback(write_film(tmp_path / "a.mp4", count=8)))
    until(lambda: len(shots) >= 2)
    assert all(shot.image.mean() < 25 for shot in shots)
    began = time.monotonic()
    film.begin()
    until(lambda: shots[-1].image.mean() > 85)
    assert next(shot.at for shot in shots if shot.image.mean() > 85) - began >= 7 / 20


def test_a_missing_film_is_named(watch, tmp_path):
    camera, _, _ = watch(Playback(tmp_path / "gone.mp4"))
    until(lambda: camera.status.state is CameraState.ABSENT)
    assert "gone.mp4" in camera.status.message


def test_listing_the_cameras_on_windows_leaves_the_live_one_alone(monkeypatch):
    DirectShow(monkeypatch, lambda: np.zeros((4, 4, 3), np.uint8))
    (live := Webcam(0)).open()
    assert list_cameras() == {0: "Integrated Camera", 1: "USB Camera"}
    assert live.read() is not None


def test_the_first_camera_that_gives_a_picture_is_found(monkeypatch):
    class Capture:
        def __init__(self, index, backend):
            self.index = index

        def set(self, *_):
            pass

        def read(self):
            return self.index in working, np.full((4, 4, 3), self.index)

        def release(self):
            pass

    monkeypatch.setattr(cv2, "VideoCapture", Capture)
    working = (2, 4)
    (webcam := Webcam()).open()
    assert webcam.read().max() == 2
    with pytest.raises(CameraError, match="Camera 1 gives no picture"):
        Webcam(1).open()
