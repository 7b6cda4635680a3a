from itertools import pairwise

import numpy as np
import pytest

from companion.euchre import events as ev
from companion.euchre.cards import pack
from companion.euchre.referee import find_reneges
from companion.euchre.rules import PRESETS
from companion.simulation.director import write_script
from companion.simulation.mishaps import USUAL, Mishap
from companion.simulation.render import Renderer
from companion.simulation.script import Setting
from tests.benchmarks import hands
from tests.simulation.noisy import NoisyEye, load_readings

EVERYTHING = dict.fromkeys(Mishap, 0.4)


@pytest.mark.parametrize("preset", PRESETS)
def test_every_game_ends_and_only_planted_reneges_are_in_it(preset):
    for seed in range(4):
        script = write_script(seed, ev.Start(PRESETS[preset]), rates=EVERYTHING)
        assert script.truth.over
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


def test_a_frame_is_the_same_whatever_was_drawn_before_it():
    script = write_script(
        1, rates={Mishap.SCORE_CARDS: 1, Mishap.BUMP: 1}, setting=Setting(pile=True), hands=1
    )
    renderer = Renderer(script)
    kept = {at: renderer.frame(at) for at in np.arange(0, script.length, 1.3)}
    for at in list(kept)[::-5]:
        renderer.frame(script.length - at)
        assert np.array_equal(renderer.frame(at), kept[at])
    assert len({frame.tobytes() for frame in kept.values()}) > len(kept) / 2


def test_noisy_sightings_err_about_as_the_recognizer_did():
    def share_right(readings):
        readings = list(readings)
        return sum(max(odds, key=odds.get) == card for card, odds in readings) / len(readings)

    corners = ((card, mark) for card in pack() for sample in load_readings()[card] for mark in sample[:2])
    measured = share_right((card, odds) for card, mark in corners for odds in mark.looks if odds)
    readings = []
    for seed in range(6):
        script = write_script(seed, rates={}, setting=Setting(), hands=5)
        noisy, exact = NoisyEye(script, seed), NoisyEye(script, seed, exact=True)
        for at, _ in noisy.frames():
            for look, truth in zip(noisy.look(None, at), exact.look(None, at), strict=True):
                for true in truth.sightings:
                    near = [each for each in look.sightings if np.hypot(*np.subtract(each.at, true.at)) < 6]
                    readings += [(true.card, each.odds) for each in near]
    assert share_right(readings) == pytest.approx(measured, abs=0.02)
    assert share_right(readings) < 1


def test_a_card_under_glare_is_never_sighted():
    script = write_script(0, rates={Mishap.UNSEEN: 0.3}, setting=Setting(), hands=3)
    eye = NoisyEye(script, exact=True)
    for at, _ in eye.frames():
        eye.look(None, at)
    plays = [piece for episode in script.episodes for piece in episode.plays.values()]
    assert {piece.glare for piece in plays} == {True, False}
    assert all((piece in eye.seen) != piece.glare for piece in plays)


def test_a_short_run_of_the_benchmark_accuses_no_honest_player():
    verdicts = [verdict for *_, verdict in hands.run(0, USUAL, exact=False, deals=3)]
    assert sum(verdict["legal"] for verdict in verdicts) == 3
    assert not any(verdict["accused"] or verdict["crashed"] for verdict in verdicts)


@pytest.mark.parametrize("seed", [8197, 8657])
def test_a_wrong_dealer_that_a_far_fetched_story_would_excuse_does_not_turn_the_seats(seed):
    (*_, mishaps, first), (*_, second) = hands.run(seed, USUAL, exact=False, deals=2)
    assert Mishap.WRONG_DEALER in mishaps
    assert (first["asked"], first["right"], second["right"]) == (True, True, True)


def test_a_trick_that_no_story_can_gather_does_not_stop_the_tracker():
    verdicts = [verdict for *_, verdict in hands.run(9885, USUAL, exact=False)]
    assert (len(verdicts), sum(verdict["crashed"] for verdict in verdicts)) == (10, 0)
