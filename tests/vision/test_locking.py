import cv2
import numpy as np
import pytest

from companion.vision.sources.camera import Camera
from companion.vision.sources.locking import Locking
from companion.vision.sources.webcam import Webcam
from tests.live.waiting import Hands, until
from tests.vision.drivers import AVFoundation, DirectShow, Video4Linux

RANDOM = np.random.default_rng(0)
CLOTH = np.full((720, 1280, 3), (60, 110, 40), np.uint8)
CARD = cv2.GaussianBlur(cv2.rectangle(CLOTH.copy(), (600, 300), (700, 440), (235, 235, 235), -1), (0, 0), 1)
ARM = cv2.rectangle(CARD.copy(), (500, 350), (760, 720), (120, 150, 200), -1)
BLURRED = cv2.GaussianBlur(CARD, (0, 0), 5)
GRAIN = RANDOM.integers(0, 12, CLOTH.shape, np.uint8)


def lit(share):
    return cv2.convertScaleAbs(CARD, alpha=share)


def locks(*scenes):
    """Each scene is a picture and its seconds. Gives when the camera was locked and unlocked."""
    told, at = [], 0.0
    locking = Locking(lambda locked: told.append((at, locked)))
    for picture, seconds in scenes:
        for _ in range(int(2 * seconds)):
            locking.see(cv2.add(picture, np.roll(GRAIN, int(14 * at), 0)), at)
            at += 0.5
    return told


def test_it_locks_once_the_exposure_has_stopped_moving():
    assert locks((lit(0.6), 1), (lit(0.8), 1), (CARD, 6)) == [(5, True)]


@pytest.mark.parametrize("picture", [CLOTH, BLURRED], ids=["bare", "blurred"])
def test_it_does_not_lock_until_it_has_seen_something_sharp(picture):
    assert locks((picture, 8)) == []


def test_arms_and_an_empty_table_leave_it_locked():
    assert locks((CARD, 10), (ARM, 6), (CLOTH, 6), (BLURRED, 2), (CARD, 3)) == [(3, True)]


def test_it_locks_anew_when_the_light_changes():
    assert locks((CARD, 10), (lit(0.6), 9)) == [(3, True), (13.5, False), (17, True)]


def test_it_lets_go_of_a_focus_that_has_become_wrong():
    assert locks((CARD, 10), (BLURRED, 9)) == [(3, True), (13.5, False)]


@pytest.mark.parametrize("lag", [0, 1.3, 2.9])
@pytest.mark.parametrize("spoiled", [lit(0.4), BLURRED], ids=["dark", "blurred"])
def test_a_camera_that_jumps_when_locked_is_left_automatic_however_late_it_obeys(lag, spoiled):
    told = []
    locking = Locking(lambda locked: told.append((at, locked)))
    for at in np.arange(0, 30, 0.5):
        obeyed = [locked for when, locked in told if when + lag < at]
        locking.see(spoiled if obeyed and obeyed[-1] else CARD, at)
    assert [locked for _, locked in told] == [True, False]


@pytest.mark.parametrize(
    ("driver", "automatic", "locked"),
    [
        (Video4Linux, {"focus", "exposure"}, set()),
        (Video4Linux, {"exposure"}, set()),
        (DirectShow, {"focus", "exposure"}, {"exposure"}),
        (DirectShow, set(), set()),
        (AVFoundation, {"focus", "exposure"}, {"focus", "exposure"}),
    ],
)
def test_a_webcam_is_locked_and_left_as_it_was_found(monkeypatch, driver, automatic, locked):
    clock, history = Hands(), []

    def picture():
        clock.now += 0.25
        history.append(set(system.automatic))
        return cv2.add(CARD, np.roll(GRAIN, int(4 * clock.now) % 700, 0))

    system = driver(monkeypatch, picture, automatic)
    camera = Camera(Webcam(0), clock, lambda _: None, lambda: None)
    camera.start()
    until(lambda: len(history) > 20)
    camera.stop()
    camera.join()
    assert (history[20], system.automatic) == (locked, automatic)
