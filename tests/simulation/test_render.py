"""The rendered table looks as its script and its conditions say."""

import math
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from companion.euchre import events as ev
from companion.euchre.cards import Card
from companion.euchre.game import Game
from companion.euchre.rules import Rules
from companion.euchre.seats import Seat
from companion.simulation.conditions import TROUBLES, Conditions
from companion.simulation.director import write_script
from companion.simulation.gestures import FLIGHT, Gestures, Way
from companion.simulation.mishaps import Mishap
from companion.simulation.optics import Viewpoint
from companion.simulation.players import Players
from companion.simulation.render import Renderer
from companion.simulation.script import Scene, Script, Setting

VIEW = Viewpoint(60, 40, 60, size=(640, 360), distance=8, barrel=0.2)
SMALL = Setting(viewpoint=VIEW, pile=True)


def test_a_frame_is_the_same_whatever_was_drawn_before_it():
    script = write_script(1, rates={Mishap.SCORE_CARDS: 1, Mishap.BUMP: 1}, setting=SMALL, hands=1)
    renderer = Renderer(script, Conditions(fans=1, forearms=1, mugs=1, shadows=1, heads=1))
    kept = {at: renderer.frame(at) for at in np.arange(0, script.length, 1.3)}
    for at in list(kept)[::-7]:
        renderer.frame(script.length - at)
        assert np.array_equal(renderer.frame(at), kept[at])
    assert len({frame.tobytes() for frame in kept.values()}) == len(kept)


def test_each_trouble_alone_changes_the_film():
    script = write_script(1, rates={}, setting=SMALL, hands=1)
    times = [piece.keys[1][0] - 0.05 for piece in script.episodes[0].plays.values()]
    plain = list(map(Renderer(script).frame, times))
    for trouble in set(TROUBLES) - {"stalls"}:
        troubled = map(Renderer(script, Conditions(**{trouble: 1})).frame, times)
        assert not all(map(np.array_equal, plain, troubled)), trouble


@pytest.mark.parametrize("view", [VIEW, Viewpoint(30, -130, 170), Viewpoint(size=(720, 1280), shift=40j)])
def test_the_cloth_and_the_cards_are_seen_through_one_lens(view):
    places = np.array([0, 2 + 1j, -3 - 2j])
    assert view.on_table(np.array([view.project(place) for place in places])) == pytest.approx(places)


def test_a_turned_card_shows_its_back_and_then_its_face():
    view = Viewpoint(scale=40, size=(640, 640))
    script = Script(Setting(viewpoint=view), Game(), scenes=[Scene(0, view, 1)])
    gestures = Gestures(script, Random(0))
    piece = gestures.lay(Card.parse("AH"), Seat.SOUTH, gestures.near(Seat.SOUTH, 0), 0, Way.TURNED)
    piece.keys.append((9, piece.keys[-1][1]))
    script.pieces = [piece]

    def paleness(at):
        spot = piece.pose(at).seen(view, 0.25j)
        return Renderer(script).frame(at)[int(spot.imag) - 3 :, int(spot.real) - 3 :][:6, :6].mean()

    assert abs(piece.pose(0.1).roll) > math.pi / 2
    assert paleness(0.1) < 190 < paleness(FLIGHT + 1)


def test_a_fan_holds_what_its_player_has_left_and_an_empty_chair_has_none():
    rules = Rules(empty=(Seat.WEST,))
    script = write_script(2, ev.Start(rules), rates={}, setting=replace(SMALL, askew=1), hands=1)
    players, episode = Players(script, Conditions(fans=1)), script.episodes[0]
    for number, trick in enumerate(tricks := script.truth.hands[0].tricks):
        before_lead = episode.plays[trick.plays[0].card].keys[0][0] - 0.01
        assert {fan.seat: set(fan.cards) for fan in players.fans(before_lead)} == {
            seat: {later.card_of(seat) for later in tricks[number:]} for seat in rules.seating.seats
        }
