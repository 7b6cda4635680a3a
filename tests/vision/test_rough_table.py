"""From frames to landings, through each fault of a cheap camera and among the players' own cards."""

import cmath
import math
from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.simulation.conditions import Conditions
from companion.simulation.optics import TOWARDS
from companion.vision.sighting import Advice
from tests.vision.trick import VIEW, Trick, recognizer

FELT, WOOD, PATTERNED = 0, 1, 2


def cards_in(picture):
    return {each.card for each in recognizer().cards(picture)}


@pytest.mark.parametrize(
    ("conditions", "cloth"),
    [
        (Conditions(shake=1), PATTERNED),
        (Conditions(shake=0.7, forearms=1), FELT),
        (Conditions(bands=1), PATTERNED),
        (Conditions(hunting=0.6, swings=1), WOOD),
        (Conditions(mirror=1, overexposure=0.5), WOOD),
        (Conditions(fans=1, forearms=1, mugs=1), WOOD),
        (Conditions(shadows=1, heads=1, wear=1), PATTERNED),
    ],
    ids=str,
)
def test_each_card_lands_once_and_from_its_own_seat(conditions, cloth):
    trick = Trick(conditions, cloth).follow()
    assert [each.odds[0][0] for each in trick.read] == [card for _, card in trick.plays]
    for landing, (seat, _) in zip(trick.read, trick.plays, strict=True):
        assert abs(cmath.phase(complex(*landing.came) / TOWARDS[seat])) < math.pi / 4
    assert not trick.lookout.tabletop.sight.poor


def test_the_plane_is_learned_from_the_cards():
    plane = Trick(Conditions()).follow().lookout.tabletop.plane
    assert math.degrees(math.asin(plane.squash)) == pytest.approx(VIEW.elevation, abs=9)
    for way in TOWARDS.values():
        assert abs(plane.place(VIEW.project(way)) - plane.place(VIEW.project(-way))) == pytest.approx(
            2, rel=0.3
        )


def test_an_upcard_that_is_seen_carried_off_was_picked_up():
    """A hand can hide the card all the way, so only some are seen."""
    chances = {True: [], False: []}
    for seed in (1, 2, 3, 4, 5, 6, 15, 24):
        trick = Trick(Conditions(), seed=seed).follow()
        upcard = next(
            each for each in trick.landings.values() if each.odds[0][0] == trick.episode.upcard.card
        )
        chances[trick.episode.picked_up].append(upcard.picked_up)
    assert max(chances[False]) < 0.5
    assert sum(chance > 0.95 for chance in chances[True]) >= len(chances[True]) / 2


@pytest.mark.parametrize(
    ("conditions", "elevation"),
    [(Conditions(fans=1), 60), (Conditions(124, fans=1), 42)],
    ids=["high", "low"],
)
def test_a_held_card_is_no_play_and_can_be_read_neither_in_the_preview_nor_in_a_proof(conditions, elevation):
    trick = Trick(conditions, viewpoint=replace(VIEW, elevation=elevation)).follow()
    eye, played = trick.lookout.eye, {card for _, card in trick.plays}
    assert cards_in(eye.frame) - played, "the film no longer shows a held card"
    assert [each.odds[0][0] for each in trick.read] == [card for _, card in trick.plays]
    assert (
        {trick.plays[1].card}
        <= cards_in(eye.veil(eye.frame, trick.lookout.tabletop.played.values()))
        <= played
    )
    for landing in trick.read:
        proof = cv2.imdecode(np.frombuffer(trick.pictures[landing.id], np.uint8), cv2.IMREAD_COLOR)
        assert {landing.odds[0][0]} <= cards_in(proof) <= played


@pytest.mark.parametrize(
    ("spoil", "advice"),
    [
        (lambda frame: cv2.blur(frame, (19, 19)), Advice.BLURRED),
        (lambda frame: cv2.dilate(cv2.convertScaleAbs(frame, alpha=2), np.ones((7, 7))), Advice.GLARE),
    ],
    ids=["blur", "glare"],
)
def test_cards_that_cannot_be_read_are_counted_and_the_cause_is_named_within_a_trick(spoil, advice):
    trick = Trick(Conditions(), FELT).follow(spoil)
    sight = trick.lookout.tabletop.sight
    assert (sight.poor, sight.cause, sight.remedy) == (True, advice.message, advice.remedy)
    *_, last = unread = [each for each in trick.landings.values() if each.unread]
    assert len(unread) >= 3
    assert (last.odds, last.sight < 0.7) == ((), True)


def test_a_fan_is_seen_to_reach_a_hand_or_the_pictures_edge():
    trick, gripped = Trick(Conditions(fans=1)), []
    lying = {trick.episode.upcard.card, *(card for _, card in trick.plays)}

    def note(frame):
        read = (face for face in trick.lookout.eye.faces if face.indices)
        gripped.extend(face.touched or face.cut_off for face in read if face.indices[0].card not in lying)
        return frame

    trick.follow(note)
    assert len(gripped) > 20, "the film no longer shows a held card"
    assert sum(gripped) > 0.9 * len(gripped)
    assert [each.held for each in trick.read[:-1]] == [0, 0, 0]
