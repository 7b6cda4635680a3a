"""The page in a real browser, on loopback."""

import queue
import threading
import time

import cv2
import numpy as np
import pytest

from companion.euchre import events as ev
from companion.euchre.rules import Rules
from companion.live import LiveTable
from companion.simulation.director import write_script
from companion.simulation.optics import Viewpoint
from companion.simulation.render import Renderer
from companion.simulation.script import Setting
from companion.vision.sighting import Advice
from companion.vision.sources.locking import SETTLING
from tests.live.waiting import Hands, until
from tests.phone.chromium import Browser, Phone, WiFi
from tests.phone.filming import TimedPhone, watching, write_film

pytestmark = pytest.mark.chromium


LEAD_IN, PAUSE = 6, 14


def plays(game):
    return [f"{seat}:{card}" for hand in game.hands for trick in hand.tricks for seat, card in trick.plays]


@pytest.mark.slow
def test_a_game_is_scored_right_though_the_wifi_goes_in_its_second_hand(tmp_path):
    setting = Setting(viewpoint=Viewpoint(elevation=70, turn=5, scale=150), pace=1.5, tossing=0)
    script = write_script(3, ev.Start(Rules(target=None, hands=2)), rates={}, setting=setting)
    # The Wi-Fi goes before the second card of the third trick. It is played unseen; then the players wait.
    before, unseen = sorted(piece.keys[1][0] for piece in script.episodes[1].plays.values())[8:10]
    cut, waits = before + 0.7, unseen + 0.7
    renderer, end = Renderer(script), script.length - 4

    def script_time(at):
        return max(0, min(at - LEAD_IN, max(waits, at - LEAD_IN - PAUSE), end))

    film = write_film(
        tmp_path / "film.mjpeg", lambda at: renderer.frame(script_time(at)), LEAD_IN + PAUSE + end + 4, each=5
    )
    times, backlog, was_cut, last = [], queue.Queue(), threading.Event(), LEAD_IN + PAUSE + end

    def on_shot(shot):
        # Frames wait their turn, so that a slow machine only ends later.
        if times[-1] not in times[-2:-1] and times[-1] == max(times):
            backlog.put((times[-1], shot.image))
        if script_time(times[-1]) >= cut and not was_cut.is_set():
            wifi.down = True
            was_cut.set()

    def on_loss():
        if was_cut.is_set():
            wifi.down = False
            backlog.put((None, None))

    phone, clock, taps, losses = TimedPhone(tmp_path / "phone", times.append), Hands(0), script.taps[2:], 0
    with (
        LiveTable(tmp_path, port="none", camera=None, clock=clock) as live,
        watching(phone, on_shot, on_loss),
        WiFi(phone.port) as wifi,
        Browser(tmp_path / "profile", film) as browser,
    ):
        live.new_game(script.truth.start, script.truth.hands[0].dealer)
        Phone(browser).open(f"https://127.0.0.1:{wifi.port}/{phone.token}")
        while clock.now < last:
            at, image = backlog.get(timeout=60)
            if at is None:
                live.pause()
                losses += 1
                continue
            clock.now = at
            while taps and taps[0].at <= script_time(at):
                live.tap(taps.pop(0).event)
            live.step(image)
        live.settle()
        game = live.state.view.game
    film.unlink()
    assert losses
    assert (game.over, game.score) == (True, script.truth.score)
    assert plays(game) == plays(script.truth)


# A desktop's browser has no lock button and cannot be turned. This gives it both, and the manual modes
# of Chromium on Android, which spoil the picture.
PHONE = """
let hidden = false;
Object.defineProperty(document, "hidden", { get: () => hidden });
window.lockScreen = (locked) => { hidden = locked; document.dispatchEvent(new Event("visibilitychange")); };
window.wakeLocks = [];
navigator.wakeLock.request = async (kind) => (wakeLocks.push(kind), { get released() { return true; } });
const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
navigator.mediaDevices.getUserMedia = (wanted) => open((window.asked = wanted));
const modes = ["continuous", "manual"];
const apply = MediaStreamTrack.prototype.applyConstraints;
const lens = () => document.querySelector("video").srcObject.getTracks()[0];
window.turn = () => apply.call(lens(), { width: 404, height: 720 });
MediaStreamTrack.prototype.getCapabilities = () => ({ focusMode: modes, exposureMode: modes });
MediaStreamTrack.prototype.applyConstraints = async () => (window.spoiled = true);
"""

# Safari gives a wake lock only after a tap, asks again for a camera that was let go, and makes a click of a
# tap only on an element that listens.
IPHONE = """
Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." });
const listening = new Set(), listen = Element.prototype.addEventListener;
Element.prototype.addEventListener = function (kind, ...rest) {
  if (kind === "click") listening.add(this);
  listen.call(this, kind, ...rest);
};
window.tap = (element) => [...listening].some((each) => each.contains(element)) && element.click();
const film = navigator.mediaDevices.getUserMedia;
navigator.mediaDevices.getUserMedia = async (wanted) => {
  if (window.asked) await new Promise((done) => (window.allow = done));
  return film(wanted);
};
"""
NO_WAKE_LOCK = "navigator.wakeLock.request = async () => { wakeLocks.push(null); throw new DOMException() };"


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    folder = tmp_path_factory.mktemp("browser")
    picture = cv2.circle(np.full((720, 1280, 3), 40, np.uint8), (640, 360), 100, (255, 255, 255), -1)
    with Browser(folder / "profile", write_film(folder / "a.mjpeg", lambda _: picture, 1)) as browser:
        yield browser


@pytest.fixture
def disc(browser):
    """A phone whose camera sees a white disc."""
    with Phone(browser) as phone:
        yield phone


def test_the_page_advises_leaves_its_lens_alone_and_is_not_stretched_when_turned(tmp_path, disc):
    shots, advice = [None], [Advice.DARK]
    phone = TimedPhone(tmp_path, lambda _: None, advice=lambda: advice)
    with watching(phone, lambda shot: shots.__setitem__(0, shot.image)):
        disc.open(f"https://127.0.0.1:{phone.port}/{phone.token}", PHONE)
        disc.wait_for(Advice.DARK.remedy)
        disc.wait_for("own certificate")
        assert disc.run("asked.video.facingMode") == "environment"
        advice.clear()
        disc.wait_for("Watching the table")
        time.sleep(SETTLING + 1)  # by when any other camera is locked
        assert not disc.run("window.spoiled")
        assert shots[0].shape[1] == 1280
        disc.run("turn()")
        until(lambda: shots[0].shape[1] == 404, 60)
    _, _, width, height = cv2.boundingRect((shots[0][..., 1] > 150).astype(np.uint8))
    assert width == pytest.approx(height, abs=2)


def test_an_iphone_is_not_warned_of_sleep_hears_a_tap_and_is_told_when_it_is_asked_again(tmp_path, disc):
    with watching(phone := TimedPhone(tmp_path, lambda _: None)):
        disc.open(address := f"https://127.0.0.1:{phone.port}/{phone.token}", PHONE + IPHONE + NO_WAKE_LOCK)
        disc.wait_for("Watching the table")
        assert "sleep" not in disc.run("document.body.innerText")
        assert disc.run("tap(document.getElementById('remedy')), wakeLocks.length") == 2
        disc.run("lockScreen(true), lockScreen(false)")
        until(lambda: disc.run("Boolean(window.allow)"), 60)
        assert disc.run("document.getElementById('message').innerText") == "Opening the camera"
        disc.run("allow()")
        disc.wait_for("Watching the table")
        disc.open(address, PHONE + NO_WAKE_LOCK)
        disc.wait_for("This phone may go to sleep")


def test_the_page_comes_back_after_a_lock_and_a_restart_but_not_after_a_new_token(tmp_path, disc):
    frames = []
    with watching(phone := TimedPhone(tmp_path, frames.append)) as camera:
        disc.open(f"https://127.0.0.1:{(port := phone.port)}/{phone.token}", PHONE)
        until(lambda: frames, 60)
        disc.run("lockScreen(true)")
        until(lambda: "stopped sending" in camera.status.message, 60)
        frames.clear()
        disc.run("lockScreen(false)")
        until(lambda: frames, 60)
        assert disc.run("wakeLocks") == ["screen", "screen"]
    disc.wait_for("Looking for the table")
    frames.clear()
    with watching(phone := TimedPhone(tmp_path, frames.append, port)) as camera:
        until(lambda: frames, 60)
        phone.renew()
        disc.wait_for("Scan the code on the tablet again")
        until(lambda: camera.status.message == "Waiting for the phone", 60)
