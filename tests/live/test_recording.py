import json
import shutil
from types import SimpleNamespace

import numpy as np
import pytest

import companion
from companion.cli import main
from companion.euchre import events as ev
from companion.euchre.cards import Suit
from companion.euchre.game import Game
from companion.euchre.rules import PRESETS, Outcome
from companion.euchre.score import Score
from companion.euchre.seats import Seat
from companion.live import LiveTable
from companion.records.recording import FPS, Recording
from companion.records.summary import summarize
from companion.records.tap_words import CameraOff
from companion.records.taps import read_taps
from companion.simulation.director import write_script
from companion.simulation.optics import Viewpoint
from companion.simulation.render import Renderer
from companion.simulation.script import Setting
from companion.table.saved_hand import replay_hand
from companion.vision.sources.film import Film
from tests.live.filming import play_in_step
from tests.live.waiting import Hands

CALL = ev.Call(Seat.EAST, Suit.HEARTS)


def shade(level, shape=(48, 64, 3)):
    return np.full(shape, level, np.uint8)


def shades(recording):
    return [round(image[24, 32, 1] / 40) * 40 for _, image in Film(recording.video).frames()]


@pytest.mark.slow
def test_a_live_game_is_followed_and_its_recording_and_saved_hand_replay_to_the_same(tmp_path, capsys):
    setting = Setting(viewpoint=Viewpoint(scale=150, size=(720, 540)), pace=1)
    script = write_script(
        4, ev.Start(PRESETS["stick"], ("Zoë", "", "", "")), rates={}, hands=1, setting=setting
    )
    with LiveTable(tmp_path, port="none", camera=None, clock=(clock := Hands()), recording=True) as live:
        play_in_step(live, clock, script, Renderer(script).frames(12))
        state = live.state
        assert [live.can_save_hand(number) for number in (1, 2)] == [True, False]
        live.save_hand(1, saved := tmp_path / "one.euchrehand")
    assert (state.recording, state.fault) == (True, None)
    assert summarize(state.view.game) == summarize(script.truth)
    video, taps = sorted((tmp_path / "recordings").iterdir())
    assert main(["watch", str(video), "--taps", str(taps), "--json", "--data-dir", str(tmp_path)]) == 0
    assert json.loads(capsys.readouterr().out) == summarize(state.view.game)
    assert [each.event for each in replay_hand(saved).game.entries] == [
        each.event for each in state.view.game.entries
    ]
    shutil.unpack_archive(saved, tmp_path / "unpacked", "zip")
    again = companion.watch(
        tmp_path / "unpacked" / video.with_stem("hand").name, taps=tmp_path / "unpacked" / "hand.taps"
    )
    assert again == summarize(state.view.game)


def test_frames_stand_at_their_true_times_however_they_came(tmp_path):
    recording = Recording(tmp_path / "evening", Game())
    for frames, level in ((0, 40), (0.2, 80), (1, 120), (4, 160)):
        recording.frame(100 + frames / FPS, shade(level))
    recording.frame(100 + 5 / FPS, shade(200, (60, 70, 3)))
    recording.tap(101, CALL)
    recording.close()
    assert shades(recording) == [40, 120, 120, 120, 160, 200]
    assert read_taps(recording.taps).taps[-1].at == 1


def test_an_hour_without_the_camera_is_cut_out_but_its_taps_are_kept(tmp_path):
    recording = Recording(tmp_path / "evening", Game())
    recording.frame(0, shade(40))
    recording.lose_sight()
    recording.tap(1800, CALL)
    recording.frame(3600, shade(80))
    recording.close()
    assert shades(recording) == [40, 80]
    *_, lost, called = read_taps(recording.taps).taps
    assert (lost.event, called.event) == (CameraOff(), CALL)
    assert 0 < lost.at == called.at < 1 / FPS


def test_a_game_under_way_is_recorded_with_its_score_and_dealer(tmp_path):
    game = Game().then(CALL).then(ev.Result(Outcome.MARCH)).then(CALL)
    recording = Recording(tmp_path / "evening", game, ["Blue"])
    recording.tap(5, ev.Result(Outcome.MADE), hand=2)
    recording.close()
    replayed, taps = Game(), read_taps(recording.taps)
    for tap in taps.taps:
        replayed = replayed.then(tap.event, tap.hand)
    assert (replayed.score, replayed.hand.dealer, taps.decks) == (Score(0, 3), Seat.SOUTH, ("Blue",))


@pytest.mark.parametrize("wanted", [False, True])
def test_nothing_is_recorded_unasked_and_a_full_disk_stops_only_the_recording(tmp_path, monkeypatch, wanted):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1000))
    with LiveTable(tmp_path, port="none", camera=None) as live:
        live.new_game(ev.Start(), Seat.NORTH)
        live.record(wanted)
        live.step(shade(40))
        live.tap(CALL)
        live.settle()
        assert (tmp_path / "recordings").exists() == wanted == ("nearly full" in (live.state.fault or ""))
        assert (live.state.recording, live.state.view.game.hand.call) == (False, CALL)
