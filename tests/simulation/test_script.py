import math
from itertools import pairwise

import pytest

from companion.euchre import events as ev
from companion.euchre.referee import find_reneges
from companion.euchre.rules import PRESETS, Rules
from companion.euchre.seats import Seat
from companion.simulation.director import write_script
from companion.simulation.mishaps import Mishap
from companion.simulation.optics import Viewpoint
from companion.simulation.script import Setting

EVERYTHING = dict.fromkeys(Mishap, 0.4)


@pytest.mark.parametrize(
    "rules", [*PRESETS.values(), Rules(empty=(Seat.WEST,)), Rules(empty=(Seat.SOUTH, Seat.EAST))]
)
def test_every_game_ends_and_only_planted_reneges_are_in_it(rules):
    for seed in range(2):
        script = write_script(seed, ev.Start(rules), rates=EVERYTHING)
        assert script.truth.over
        assert {piece.arm for piece in script.pieces} == {None, *rules.seating.seats}
        for hand, episode in zip(script.truth.hands, script.episodes, strict=True):
            cheated = bool(hand.trump and find_reneges(hand.tricks, hand.trump))
            assert cheated == (Mishap.RENEGE in episode.mishaps) == bool(hand.guilty)
            assert all(card in episode.plays for trick in hand.tricks for _, card in trick.plays)
        for piece in script.pieces:
            assert all(earlier[0] < later[0] for earlier, later in pairwise(piece.keys))


@pytest.mark.parametrize("mishap", Mishap)
def test_each_mishap_can_be_had_alone_and_changes_what_is_seen_or_tapped(mishap):
    def outward(script):
        return [(piece.card, piece.glare, piece.keys) for piece in script.pieces], script.taps, script.scenes

    script, plain = (write_script(3, rates=rates, hands=12) for rates in ({mishap: 1}, {}))
    assert set().union(*(episode.mishaps for episode in script.episodes)) == {mishap}
    assert not any(episode.mishaps for episode in plain.episodes)
    assert outward(script) != outward(plain)
    assert outward(plain) == outward(write_script(3, rates={}, hands=12))


def test_the_upcard_is_turned_up_on_the_kitty_and_then_taken_by_the_dealer_or_left_face_down():
    fates = set()
    for seed in range(5):
        script = write_script(seed, rates={})
        for hand, episode in zip(script.truth.hands, script.episodes, strict=False):
            (_, first), (_, lying), *_, (gone, last) = episode.upcard.keys
            assert (first.roll, lying.roll) == (math.pi, 0)
            assert gone < min(piece.keys[0][0] for piece in episode.plays.values())
            assert episode.picked_up == hand.contract.ordered_up
            moved = (last.at - lying.at) / script.chairs[hand.dealer].towards
            assert moved.real > 4 if episode.picked_up else last.height == 0 and abs(moved) < 3.5
            fates.add((episode.picked_up, last.roll))
    assert fates == {(True, 0), (False, 0), (False, math.pi)}


def test_random_settings_put_the_camera_on_every_side():
    assert {Setting.random(seed).viewpoint.side for seed in range(20)} == set(Seat)
    assert Viewpoint(turn=80).side is Seat.EAST
