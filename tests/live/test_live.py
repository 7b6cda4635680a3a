import threading
from dataclasses import replace

import numpy as np
import pytest

from companion.device.lights import Lights, Pattern
from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre.cards import Suit, pack
from companion.euchre.rules import Outcome
from companion.euchre.score import Score
from companion.euchre.seats import Seat
from companion.live import LiveTable, faults, scorer
from companion.records.database import Database, StoreError
from companion.records.store import Store
from companion.simulation.director import write_script
from companion.simulation.optics import Viewpoint
from companion.simulation.render import Renderer
from companion.simulation.script import Setting
from companion.table.table import Table
from companion.vision.following.eye import Eye
from companion.vision.sources.source import OFF
from tests.live.waiting import Hands, until
from tests.vision.test_camera import Fed

CALL, MARCH = ev.Call(Seat.EAST, Suit.HEARTS), ev.Result(Outcome.MARCH)
BARE = np.full((120, 160, 3), 90, np.uint8)


@pytest.fixture
def clock():
    return Hands()


@pytest.fixture
def live(tmp_path, clock):
    with LiveTable(tmp_path, port="mock", camera=None, clock=clock) as live:
        live.new_game(ev.Start(), Seat.NORTH)
        live.settle()
        yield live


def score(live, *events):
    for event in events:
        live.tap(event)
    live.settle()
    return live.state.view.game.score


def test_what_is_shown_is_already_stored_and_reaches_the_lights(live):
    live.tap(CALL)
    live.tap(MARCH)
    until(lambda: live.state.view.game.score == Score(0, 2))
    assert Store(live.data_dir).game(live.state.game_id).score == Score(0, 2)
    until(lambda: live.link.mock.lights and live.link.mock.lights.ew == 2)


def test_the_view_stays_the_same_object_until_it_changes(live):
    view = live.state.view
    live.step(BARE)
    assert live.state.view is view


def test_a_refused_tap_says_why_until_one_is_taken(live):
    score(live, MARCH)
    first = live.state.refusal
    score(live, MARCH)
    assert "no call" in first.message
    assert live.state.refusal.number == first.number + 1
    score(live, CALL)
    assert live.state.refusal is None


def test_a_game_is_resumed_and_its_time_goes_on_though_the_clock_was_set_back(live, clock):
    score(live, CALL)
    game = live.state.game_id
    live.close()
    clock.now -= 86_400
    with LiveTable(live.data_dir, port="none", camera=None, clock=clock) as again:
        again.resume(game)
        again.settle()
        assert again.state.view.game.hand.call == CALL
        clock.now += 5
        assert score(again, MARCH) == Score(0, 2)
        *_, called, ended = again.state.view.game.entries
        assert 0 <= ended.at - called.at <= 5


def test_closing_stores_every_tap(live):
    game = live.state.game_id
    for event in (CALL, MARCH) * 3:
        live.tap(event)
    live.close()
    assert Store(live.data_dir).game(game).score == Score(0, 6)


@pytest.mark.parametrize("then", ["a frame", "closing"])
def test_a_game_that_the_disk_refused_is_stored_later_with_no_further_tap(live, clock, monkeypatch, then):
    def refuse(*_, **__):
        raise StoreError("the disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(Database, "run", refuse)
        assert score(live, CALL, MARCH) == Score(0, 2)
        assert "disk is full" in live.state.view.trouble
    if then == "closing":
        live.close()
    else:
        clock.now += scorer.CATCH_UP
        live.step(BARE)
    assert live.state.view.trouble is None
    assert Store(live.data_dir).game(live.state.game_id).score == Score(0, 2)


def test_a_second_copy_is_refused(live):
    with pytest.raises(InputError, match="another copy"):
        LiveTable(live.data_dir, port="none", camera=None)


def test_taps_do_not_wait_for_a_slow_eye_and_it_gets_only_the_newest_frame(live, monkeypatch):
    seen, free = [], threading.Event()

    def look(self, frame, at, held_up):
        seen.append(frame.max())
        free.wait(30)

    monkeypatch.setattr(Eye, "look", look)
    live.use_camera(source := Fed(1))
    until(lambda: seen)
    for shade in range(2, 10):
        source.feed.put(shade)
    until(lambda: live.latest_frame().max() == 9)
    assert score(live, CALL, MARCH) == Score(0, 2)
    free.set()
    until(lambda: len(seen) == 2)
    assert seen == [1, 9]
    source.feed.put(None)


@pytest.mark.parametrize(("owner", "method"), [(Eye, "look"), (Table, "see")])
def test_a_fault_is_shown_and_logged_once_and_the_score_goes_on(live, clock, monkeypatch, owner, method):
    score(live, CALL)
    monkeypatch.setattr(owner, method, lambda *_, **__: 1 / 0)
    for _ in range(3):
        live.step(BARE)
    assert "faults.log" in live.state.fault
    assert (live.data_dir / "faults.log").read_text().count("ZeroDivisionError") == 1
    assert score(live, MARCH) == Score(0, 2)
    clock.now += faults.SHOWN_FOR
    assert live.state.fault is None


def test_a_missing_deck_is_named_and_ordinary_cards_are_still_read(live):
    live.use_decks(["Grandma's"])
    assert live.picture is None
    live.step(BARE)
    assert "Grandma's" in live.state.fault
    until(lambda: live.picture or live.step(BARE))


def test_there_is_no_preview_of_a_hand_that_is_shown_or_still_being_lowered(live, clock):
    def picture_after(seconds):
        clock.now += seconds
        _ = live.picture
        live.step(BARE)
        return live.picture

    score(live, CALL)
    until(lambda: picture_after(0.1))
    score(live, ev.Show(Seat.NORTH))
    assert picture_after(0.1) is None
    score(live, ev.Show(Seat.NORTH, pack()[:5]))
    assert picture_after(1) is None
    until(lambda: picture_after(1))


def test_slow_jobs_see_earlier_taps_and_report_their_errors(live):
    results = []
    for event in (CALL, MARCH):
        live.tap(event)
    live.work(lambda: live.store.games()[0].score, results.append)
    live.work(lambda: live.store.game(99), results.append, lambda error: results.append(str(error)))
    live.work(lambda: live.store.game(98))
    live.settle()
    assert results == [Score(0, 2), "there is no game 99"]
    assert live.state.fault == "there is no game 98"


def test_other_lights_are_shown_until_they_are_taken_away(live):
    live.show_lights(Lights(pattern=Pattern.RED))
    score(live, CALL, MARCH)
    assert live.link.settled(10)
    assert live.link.mock.lights.pattern is Pattern.RED
    live.show_lights(None)
    until(lambda: (live.link.mock.lights.ew, live.link.mock.lights.pattern) == (2, None))


def test_pausing_lets_go_of_the_camera_and_tells_the_table(live, monkeypatch):
    told = []
    monkeypatch.setattr(Table, "see", lambda *_: told.append("see"))
    monkeypatch.setattr(Table, "lose_sight", lambda *_: told.append("lost"))
    live.use_camera(source := Fed(1))
    until(lambda: told)
    live.pause()
    source.feed.put(2)
    until(lambda: source.closed)
    assert (live.state.camera, live.latest_frame()) == (OFF, None)
    live.resume_camera()
    source.feed.put(3)
    until(lambda: len(told) == 3)
    assert told == ["see", "lost", "see"]
    assert live.state.watching
    source.feed.put(None)


def test_the_preview_is_small_and_marks_the_cards_where_they_lie(live, clock):
    setting = replace(Setting(), viewpoint=Viewpoint(scale=150, size=(960, 600)))
    script = write_script(2, rates={}, hands=1, setting=setting)
    card, piece = next(iter(script.episodes[0].plays.items()))
    frame = Renderer(script).frame(piece.keys[1][0] + 0.3)
    assert live.preview is None

    def marked():
        clock.now += 0.1
        live.step(frame)
        return (preview := live.picture) and preview.sightings

    until(marked)
    preview = live.picture
    assert preview.image.shape == (400, 640, 3)
    middle = piece.keys[1][1].seen(setting.viewpoint) * 640 / 960
    assert any(each.card == card and abs(complex(*each.at) - middle) < 55 for each in preview.sightings)
