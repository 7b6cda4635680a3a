import json

import pytest

from companion.cli import main
from companion.euchre import events as ev
from companion.euchre.game import Game
from companion.euchre.rules import Rules
from companion.records.summary import summarize
from companion.simulation.demo import PATIENCE, Performance, demo_script
from companion.simulation.mishaps import Mishap
from companion.simulation.render import Renderer
from tests.live.waiting import Hands


@pytest.mark.slow
def test_the_headless_demo_reads_a_whole_game_from_pixels_and_stores_nothing(tmp_path, capsys):
    assert main(["demo", "--headless", "--json", "--data-dir", str(tmp_path)]) == 0
    told = json.loads(capsys.readouterr().out)
    assert told == summarize(demo_script(Rules()).truth)
    assert told["winner"]
    assert sum(len(hand["reneges"]) for hand in told["hands"]) == 1
    assert not any(tmp_path.iterdir())


def test_json_without_headless_is_refused(capsys):
    assert main(["demo", "--json"]) == 1
    assert "--headless" in capsys.readouterr().err


def test_the_players_tap_their_calls_and_wait_a_while_for_the_viewers_ruling(monkeypatch):
    def sleep(seconds):
        clock.now += seconds

    monkeypatch.setattr(Renderer, "frame", lambda self, at: at)
    script, clock, taps, game = demo_script(Rules()), Hands(), [], Game()
    performance = Performance(script, lambda: game, lambda *tap: taps.append(tap), clock, sleep)
    while performance.read() < script.episodes[2].begins:
        pass
    assert [event for event, _ in taps[1:]] == [hand.call for hand in script.truth.hands[:2]]

    entries = script.truth.entries
    ruling = next(entry for entry in entries if isinstance(entry.event, ev.Ruling))
    game, stopped, since = Game.of(entries[: ruling.id - 1]), performance.at, clock.now
    while len(taps) == 3:
        assert performance.read() == stopped
    assert taps[3] == (ruling.event, 2)
    assert clock.now - since == pytest.approx(PATIENCE, abs=0.2)
    game = game.after(ruling)
    assert performance.read() > stopped


def test_an_unruly_demo_has_bad_manners_and_a_troubled_camera(monkeypatch):
    shown = []
    monkeypatch.setattr("companion.cli.demo._show", lambda *given: shown.append(given))
    assert main(["demo", "--unruly"]) == main(["demo"]) == 0
    (unruly, rough, _), (tidy, calm, _) = shown
    assert any(Mishap.SLID in episode.mishaps for episode in unruly.episodes)
    assert not any(Mishap.SLID in episode.mishaps for episode in tidy.episodes)
    assert (Renderer(tidy, rough).frame(10) != Renderer(tidy, calm).frame(10)).mean() > 0.5
