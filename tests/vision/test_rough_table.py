"""From frames to landings, through each fault of a cheap camera and among the players' own cards."""

import cmath
import math
from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.simulation.conditions import Conditions
from companion.simulation.optics import TOWARDS
from companion.vision.sighting import Advice, PlayArea
from companion.vision.steady import Steadier
from tests.vision.trick import VIEW, Trick, recognizer

FELT, WOOD, CHECKS = 0, 1, 2


@pytest.mark.parametrize(
    ("conditions", "cloth"),
    [
        (Conditions(shake=1), CHECKS),
        (Conditions(shake=0.7, forearms=1), FELT),
        (Conditions(bands=1), CHECKS),
        (Conditions(hunting=0.6, swings=1), WOOD),
        (Conditions(mirror=1, overexposure=0.5), WOOD),
        (Conditions(fans=1, forearms=1, mugs=1), WOOD),
    ],
    ids=str,
)
def test_each_card_lands_once_and_from_its_own_seat(conditions, cloth):
    trick = Trick(conditions, cloth).follow()
    upcard, *plays = trick.read
    assert upcard.odds[0][0] == trick.script.truth.hands[0].upcard
    assert [each.odds[0][0] for each in plays] == [card for _, card in trick.plays]
    for landing, (seat, _) in zip(plays, trick.plays, strict=True):
        assert abs(cmath.phase(complex(*landing.came) / TOWARDS[seat])) < math.pi / 4
        assert not landing.aside
    assert not trick.tabletop.sight.poor


def test_the_plane_and_the_play_area_are_learnt_from_the_cards():
    trick = Trick(Conditions()).follow()
    area, plane = trick.tabletop.play_area, trick.tabletop.layout.plane
    assert math.degrees(math.asin(plane.squash)) == pytest.approx(VIEW.elevation, abs=9)
    assert all(
        area.reach(VIEW.project(way)) < 1 < area.reach(VIEW.project(3.2 * way)) for way in TOWARDS.values()
    )


@pytest.mark.parametrize(
    ("conditions", "elevation", "visible"),
    [(Conditions(fans=1), 60, 4), (Conditions(124, fans=1), 36, 3), (Conditions(98, fans=1), 36, 3)],
    ids=["beside the play", "over the play", "over another card"],
)
def test_a_held_card_is_no_play_and_can_be_read_neither_in_the_preview_nor_in_a_proof(
    conditions, elevation, visible
):
    trick = Trick(conditions, viewpoint=replace(VIEW, elevation=elevation)).follow()
    frame, played = trick.eye.picture.crop()[0], {card for _, card in trick.plays}
    assert [each.odds[0][0] for each in trick.read[1:]] == [card for _, card in trick.plays[:visible]]

    def cards_in(picture):
        return {each.card for each in recognizer().cards(picture)}

    assert cards_in(frame) - played
    assert {trick.plays[1].card} <= cards_in(trick.eye.veil(frame, trick.tabletop.played)) <= played
    for corners in trick.tabletop.played:
        proof = cv2.imdecode(np.frombuffer(trick.eye.snapshot(corners), np.uint8), cv2.IMREAD_COLOR)
        assert cards_in(proof) <= played
        assert visible < 4 or corners[0].card in cards_in(proof)


@pytest.mark.parametrize(
    ("spoil", "advice"),
    [
        (lambda frame: cv2.blur(frame, (27, 27)), Advice.BLURRED),
        (lambda frame: cv2.dilate(cv2.convertScaleAbs(frame, alpha=2), np.ones((13, 13))), Advice.GLARE),
    ],
    ids=["blur", "glare"],
)
def test_cards_that_cannot_be_read_are_counted_and_the_cause_is_named_within_a_trick(spoil, advice):
    trick = Trick(Conditions(), FELT).follow(spoil)
    sight = trick.tabletop.sight
    assert (sight.poor, sight.cause, sight.remedy) == (True, advice.message, advice.remedy)
    *_, last = unread = [each for each in trick.landings.values() if each.unread]
    assert len(unread) >= 3
    assert (last.odds, last.sight < 0.7) == ((), True)


def test_a_play_area_marked_in_the_wrong_place_is_pointed_out():
    trick = Trick(Conditions())
    trick.tabletop.layout.marked = PlayArea(100 + 100j, 80, 80j)
    assert trick.follow().tabletop.sight.cause == Advice.OUTSIDE.message


def test_a_shaken_banded_picture_is_made_still():
    calm, rough = (
        Trick(each, CHECKS).renderer for each in (Conditions(), Conditions(shake=1, bands=1, swings=1))
    )
    times = [number / 15 for number in range(-60, 0)]  # The table is bare.
    steadier, smalls = Steadier(rough.frame(times[0])), []
    for at in times:
        steadier.take(rough.frame(at), at)
        smalls.append(steadier.small[3:-3, 3:-3])
    raw = [cv2.resize(rough.frame(at), (160, 100), interpolation=cv2.INTER_AREA) for at in times[-20:]]
    assert np.std(smalls[-20:], axis=0).mean() < 0.15 * np.std(raw, axis=0).mean()
    assert Steadier(frame := calm.frame(0)).crop()[0].base is frame
