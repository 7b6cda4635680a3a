"""A saved hand replays exactly as it ran, however the taps fell among the steps of the search."""

import json
import random
import zipfile

import numpy as np
import pytest

import companion
from companion.errors import InputError
from companion.euchre.game import Game
from companion.records.journal import Journal
from companion.records.recording import FPS, Recording, filmed
from companion.records.summary import summarize
from companion.simulation.director import write_script
from companion.simulation.mishaps import UNRULY, Mishap
from companion.table.saved_hand import replay_hand, save_hand
from companion.table.table import Table
from tests.records.sample import SAMPLES
from tests.simulation.noisy import NoisyEye


def story_of(game):
    return [(entry.hand, entry.event) for entry in game.entries]


@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.slow)])
def test_a_slow_machines_game_replays_entry_for_entry_after_a_restart(seed, tmp_path):
    script = write_script(seed, rates=UNRULY | {Mishap.CAMERA_LOST: 1}, hands=2)
    rng, journal = random.Random(seed), Journal()

    class Restarting:
        table = Table(journal, stepwise=True)

        def __getattr__(self, name):
            return getattr(self.table, name)

    for step, at in enumerate(NoisyEye(script, seed).play(playing := Restarting())):
        if step == 60:
            playing.table = Table(journal, stepwise=True)
        if playing.behind and rng.random() < 0.3:
            playing.think()
        if at > script.length - 2:
            break
    while playing.behind:
        playing.think()
    save_hand(path := tmp_path / "a.euchrehand", playing.transcript, playing.game, 2, (), ())
    assert playing.game.hands[1].tricks
    assert story_of(replay_hand(path).game) == story_of(playing.game)
    assert (
        companion.watch(path)["hands"][1]["tricks"]
        == json.loads(json.dumps(summarize(playing.game)))["hands"][1]["tricks"]
    )


def test_the_film_is_cut_by_the_tables_clock_across_a_gap(tmp_path):
    recording = Recording(tmp_path / "evening", Game())
    for begins, level in (100, 40), (500, 160):
        for number in range(2 * FPS):
            recording.frame(begins + number / FPS, np.full((48, 64, 3), level, np.uint8))
    recording.close()
    frames = list(filmed(recording.video, recording.stretches, 101.01, 500.99))
    assert [(int(at), round(image.mean() / 40)) for at, image in frames] == [(101, 1)] * 14 + [(500, 4)] * 15


@pytest.mark.parametrize("content", [None, b"", b"PK\x03\x04 cut off", "{", '{"entries": 3}'])
def test_a_file_that_is_no_saved_hand_gets_one_message(content, tmp_path):
    path = tmp_path / "a.euchrehand"
    if isinstance(content, bytes):
        path.write_bytes(content)
    elif content:
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr("table.json", content)
    with pytest.raises(InputError, match=r"a\.euchrehand: (No such file|this is not a saved hand)"):
        replay_hand(path)


def test_a_hand_that_an_earlier_release_saved_still_replays():
    (hand,) = companion.watch(SAMPLES / "3" / "hand.euchrehand")["hands"]
    assert (hand["maker"], hand["trump"], hand["points"]) == ("N", "H", {"NS": 1, "EW": 0})
    assert hand["tricks"][4] == [["N", "9H"], ["E", "KD"], ["S", "TH"], ["W", "KS"]]
