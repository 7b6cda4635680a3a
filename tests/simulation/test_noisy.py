import numpy as np
import pytest

from companion.euchre.cards import pack
from companion.simulation.director import write_script
from companion.simulation.mishaps import USUAL, Mishap
from companion.simulation.script import Setting
from tests.benchmarks import hands
from tests.simulation.noisy import NoisyEye, load_readings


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
