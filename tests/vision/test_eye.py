"""The eye and the tracker together, on rendered pixels."""

import functools

import cv2
import numpy as np
import pytest

from companion.euchre.cards import Card
from companion.euchre.rules import Rules
from companion.simulation.conditions import Conditions
from companion.simulation.director import write_script
from companion.simulation.faces import draw_deck
from companion.simulation.mishaps import Mishap
from companion.simulation.optics import Viewpoint
from companion.simulation.render import Renderer
from companion.simulation.script import Setting
from companion.table.lookout import Briefing, Lookout
from companion.table.table import Table
from companion.table.watching import play_film
from companion.vision.reading.recognizer import Recognizer

FPS = 15
faces = functools.cache(lambda: draw_deck(0, 150))


class Counting(Recognizer):
    searches = 0

    def sightings(self, image, *given, **named):
        self.searches += 1
        return super().sightings(image, *given, **named)


def table_with(*cards, cloth=(60, 110, 40), light=1.0):
    """Each card is (name, x, y)."""
    picture = np.full((480, 720, 3), cloth, np.uint8)
    for name, x, y in cards:
        face = faces()[Card.parse(name)]
        np.copyto(picture[y:, x:][: len(face), : face.shape[1]], face[..., :3], where=face[..., 3:] > 127)
    return cv2.convertScaleAbs(picture, alpha=light)


class Watcher:
    def __init__(self):
        self.recognizer, self.time = Counting(), 0.0
        self.lookout, self.landings = Lookout(self.recognizer), {}

    def see(self, frame, frames=12):
        for _ in range(frames):
            self.time += 1 / FPS
            news = self.lookout.see(frame, self.time, Briefing(Rules().reads))
            self.landings |= {each.id: each for each in news.landings}

    @property
    def cards(self):
        return {str(each.odds[0][0]) for each in self.landings.values() if each.left is None}


@pytest.mark.parametrize("cloth", [(60, 110, 40), (225, 235, 238), (20, 20, 25)])
def test_cards_are_seen_as_they_come_and_go(cloth):
    watcher, lying = Watcher(), []
    for card in (("KH", 100, 60), ("9S", 300, 60), ("TC", 500, 60), ("AD", 300, 280)):
        lying.append(card)
        watcher.see(table_with(*lying, cloth=cloth))
        assert watcher.cards == {name for name, _, _ in lying}
    watcher.see(table_with(*lying[:1], cloth=cloth))
    assert watcher.cards == {"KH"}


def test_a_still_table_is_not_read_again_for_noise_or_a_drifting_exposure():
    watcher, rng = Watcher(), np.random.default_rng(0)
    watcher.see(table_with(("KH", 100, 60)), frames=100)
    searches = watcher.recognizer.searches
    still = table_with(("KH", 100, 60))
    for step in range(30):
        frame = still * np.float32(1 - step / 200) + rng.integers(-5, 6, still.shape, np.int8)
        watcher.see(frame.clip(0, 255).astype(np.uint8), frames=1)
    assert (watcher.recognizer.searches, watcher.cards) == (searches, {"KH"})


def test_a_nudged_card_stays_one_card_and_so_does_one_that_cannot_be_read():
    for spoil in (lambda picture: picture, lambda picture: cv2.blur(picture, (15, 15))):
        watcher = Watcher()
        watcher.see(spoil(table_with()))
        for x, y in ((300, 160), (312, 168), (330, 160)):
            watcher.see(spoil(table_with(("QS", x, y))), frames=20)
        assert [each.left for each in watcher.landings.values()] == [None]


def test_a_mirror_is_forgotten_with_its_camera():
    watcher, plain = Watcher(), table_with(("KH", 100, 60), ("JS", 300, 60), ("QD", 500, 260))
    watcher.see(cv2.flip(plain, 1))
    assert np.array_equal(watcher.lookout.eye.frame, plain)
    watcher.lookout.forget()
    watcher.see(plain, frames=1)
    assert np.array_equal(watcher.lookout.eye.frame, plain)


def test_a_change_of_camera_that_nobody_mentions_turns_the_picture_back():
    watcher = Watcher()
    watcher.see(cv2.flip(table_with(("KH", 100, 60), ("JS", 300, 60), ("QD", 500, 260)), 1))
    watcher.see(table_with(), frames=90)
    for names in (("QH", "KS", "JD"), ("JC", "QC", "KD")):
        watcher.see(table_with())
        watcher.see(plain := table_with(*zip(names, (80, 320, 520), (260, 90, 200), strict=True)))
    assert np.array_equal(watcher.lookout.eye.frame, plain)


def test_a_light_switched_on_and_a_new_frame_size_lose_nothing():
    watcher = Watcher()
    watcher.see(table_with(("KH", 100, 60), light=0.4))
    watcher.see(bright := table_with(("KH", 100, 60), ("9S", 400, 200)))
    assert watcher.cards == {"KH", "9S"}
    watcher.see(np.ascontiguousarray(np.rot90(bright)))
    assert watcher.cards == {"KH", "9S"}


def test_a_snapshot_shows_its_card_and_not_the_table():
    watcher = Watcher()
    watcher.see(table_with(("KH", 60, 60), ("9S", 500, 280)))
    jpeg = watcher.lookout.eye.snapshot(
        min(watcher.lookout.eye.faces, key=lambda f: f.outline.middle.real).outline
    )
    picture = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
    assert [str(each.card) for each in Recognizer().cards(picture)] == ["KH"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("mishaps", "conditions"),
    [
        ((Mishap.BUMP, Mishap.TAKEN_BACK, Mishap.LATE_CALL), Conditions()),
        ((Mishap.LIGHT, Mishap.EARLY_LEAD, Mishap.SCORE_CARDS), Conditions(mirror=1)),
        ((Mishap.SHOWN, Mishap.RENEGE), Conditions()),
        ((Mishap.SLID, Mishap.FINGERED), Conditions(shake=0.6, swings=0.6, fans=1, forearms=0.6, mugs=0.5)),
    ],
    ids=["bumped", "mirrored", "shown", "unruly"],
)
def test_a_filmed_hand_is_followed_through_its_mishaps(mishaps, conditions):
    setting = Setting(viewpoint=Viewpoint(elevation=55, turn=15, scale=150), pace=1.0)
    script = write_script(5, rates=dict.fromkeys(mishaps, 1), setting=setting, hands=1)
    table = Table(unattended=True)
    for _ in play_film(Renderer(script, conditions).frames(10), script.taps, table, Lookout(Recognizer())):
        pass
    told, truth = table.game.hands[0], script.truth.hands[0]
    assert [trick.plays for trick in told.tricks] == [trick.plays for trick in truth.tricks]
    assert (told.upcard, told.points, told.guilty) == (truth.upcard, truth.points, truth.guilty)
    assert not table.questions
