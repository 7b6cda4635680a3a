"""Replaying a recording gives the game that was played."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre.game import Game
from companion.euchre.rules import Outcome
from companion.euchre.score import Score
from companion.live import LiveTable
from companion.records.recorded_taps import recorded, so_far
from companion.records.recording import Recording
from companion.records.summary import summarize
from companion.records.taps import format_tap, parse_taps, read_taps
from companion.simulation.director import write_script
from companion.table.table import Table
from companion.table.watching import play_film
from tests.euchre.playing import CLEAN, HEARTS, RENEGE, E, N, begin, say, watched
from tests.records.released import RELEASED, assert_as_released
from tests.records.tapping import random_start, random_tap
from tests.simulation.noisy import NoisyEye


def replay(taps, **more):
    table = Table(**more)
    list(play_film((), taps, table, None))
    return table.game


def told(game):
    """All but when each thing was said."""
    said = [replace(game.said(number), begun=None, ended=None) for number in range(1, len(game.hands) + 2)]
    return game.start, game.camera_side, game.adjustments, said, summarize(game)


@pytest.mark.parametrize("seed", range(40))
def test_any_taps_replay_the_same_wherever_the_recording_begins(seed, tmp_path):
    rng = random.Random(seed)
    game, recording, begins = Game().then(random_start(rng)), None, rng.choice((0, rng.randrange(70)))
    for step in range(70):
        if step == begins:
            recording = Recording(tmp_path / "evening", game)
        if rng.random() < 0.3:  # The camera's entries are never numbered alike in a replay.
            game = game.then(ev.CameraSide(game.camera_side), tapped=False)
        event, hand = random_tap(rng, game)
        with suppress(InputError):
            before, game = game, game.tap(event, hand)
            if recording:
                recording.tap(step, recorded(game.entries[-1].event, before.entries), game.entries[-1].hand)
    recording.close()
    assert told(replay(read_taps(recording.taps).taps)) == told(game)


@pytest.mark.parametrize("seed", range(3))
def test_the_app_records_what_it_was_told(seed, tmp_path):
    rng = random.Random(seed)
    with LiveTable(tmp_path, port="none", camera=None) as live:
        live.new_game(random_start(rng), E)
        for step in range(50):
            live.record(step >= 10 * seed)
            live.settle()
            live.tap(*random_tap(rng, live.state.view.game))
        live.settle()
        game = live.state.view.game
    (taps,) = (tmp_path / "recordings").iterdir()
    assert told(replay(read_taps(taps).taps)) == told(game)


def test_what_the_camera_saw_before_the_recording_stays_and_can_be_undone():
    game = begin(ev.Call(N, HEARTS)).then(watched(RENEGE, proven=((1, E.partner),)), tapped=False)
    game = say(game.then(ev.Ruling(E.partner, 1, upheld=True), 1), ev.Deal(N), ev.Call(N, HEARTS))
    game = game.then(watched(CLEAN), tapped=False)
    for event in (ev.Undo(), ev.Undo(), ev.Redo(), ev.Redo(), ev.Call(E, HEARTS), ev.Result(Outcome.MARCH)):
        game = game.then(event)
        taps = parse_taps("\n".join(format_tap(0, *tap) for tap in so_far(game))).taps
        assert summarize(replay(taps)) == summarize(game)
    assert game.score == Score(3, 2)


@pytest.mark.parametrize("part", [0.3, 0.38, 0.45, 0.55])
def test_a_film_begun_in_mid_game_is_followed_to_the_same_end(part):
    script = write_script(5, rates={}, hands=3)
    eye, begins = NoisyEye(script, exact=True), part * script.length
    table, games = Table(unattended=True), {}
    for at in eye.play(table):
        games[at < begins] = at, table.game
    cut, game = games[True]
    lines = [format_tap(0, *tap) for tap in so_far(game)]
    lines += [format_tap(tap.at, tap.event, tap.hand) for tap in script.taps if tap.at > cut]
    script.gaps.append((-1, begins))
    list(
        NoisyEye(script, exact=True).play(again := Table(unattended=True), parse_taps("\n".join(lines)).taps)
    )
    assert summarize(again.game) == summarize(table.game) == summarize(script.truth)


@pytest.mark.parametrize(
    ("line", "cause"),
    [("undo hand 1 call 2", "hand 1 has no such 'call' tap"), ("redo hand 1 call", "nothing to redo")],
)
def test_a_tap_that_is_not_there_cannot_be_reversed(line, cause):
    with pytest.raises(InputError, match=f"line 2: .*{cause}"):
        replay(parse_taps(f"0 call N H\n1 {line}").taps)


def test_a_recording_of_the_first_release_replays_as_it_did():
    game = replay(read_taps(RELEASED / "evening.taps").taps, unattended=True)
    assert_as_released(game, "evening")
