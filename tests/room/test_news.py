"""What the app tells the phones, and what it does with what they send."""

import io
import json
import re

import numpy as np
import pypdf
import pytest

from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre.cards import Card, Suit
from companion.euchre.rules import Outcome
from companion.euchre.score import Score
from companion.euchre.seats import Seat
from companion.evening import hosting
from companion.evening.evening import Place
from companion.evening.ledger import Ledger
from companion.records.evening_log import GameResult
from companion.room.codes import GUEST, HOST
from companion.ui.room import scorepad
from companion.ui.room.club_night import key_of
from tests.room.asking import ask_the_app, news, post, stamped
from tests.room.hosting import FOUR, change, club_night, deal, evening, guess, open_room, table_address, tap
from tests.ui.club import NAMES

pytestmark = pytest.mark.opengl

TAKEN = {"taken": True}


def game(tablet):
    return news(open_room(tablet).address(GUEST))["game"]


def points(shown):
    return {side["name"]: side["points"] for side in shown["sides"]}


def buttons(tablet):
    groups = news(open_room(tablet).address(HOST))["buttons"]
    offered = [(group["title"], each) for group in groups for each in (*group["buttons"], *group["more"])]
    return {(title, each["label"]): each["key"] for title, each in offered}


def press(tablet, label, title=None):
    (key,) = [
        key for named, key in buttons(tablet).items() if named[1] == label and title in (None, named[0])
    ]
    return post(tablet, tablet.live.room.address(HOST), "tap", stamped(key=key))


def final(tablet, table, *points, round=None, **fields):
    round = evening(tablet).current if round is None else round
    players = [*map(key_of, evening(tablet).sitting(Place(round, table - 1)))]
    counts = {"euchres": [0] * len(points), "loners": [0] * len(players)}
    return stamped(**{"round": round, "players": players, "points": points, **counts, **fields})


def hand_in(tablet, table, score):
    return post(tablet, table_address(tablet, table), "score", score)


# The game


def test_no_card_reaches_a_guest(tablet):
    deal(tablet)
    held = tuple(map(Card.parse, ("9C", "TC", "JD", "QS", "AH")))
    tap(tablet, ev.Upcard(Card.parse("KH")), ev.Call(Seat.WEST, Suit.HEARTS))
    before = game(tablet)
    tap(
        tablet,
        ev.Show(Seat.NORTH, held),
        ev.Upcard(Card.parse("9H")),
        ev.Played(1, Seat.WEST, Card.parse("AS")),
    )
    assert game(tablet) == before
    assert (before["trump"]["letter"], before["headline"]) == ("H", "Émile called hearts")
    assert not re.search(r'"[9TJQKA][CDHS]"| of (clubs|hearts|spades|diamonds)', json.dumps(before))


def test_tricks_show_only_while_the_camera_counts_them(tablet):
    deal(tablet)
    cards = map(Card.parse, ("9S", "AS", "TS", "QS"))
    tap(tablet, ev.Call(Seat.WEST, Suit.HEARTS), *map(ev.Played, [1] * 4, Seat.WEST.clockwise(), cards))
    assert [side["tricks"] for side in game(tablet)["sides"]] == [None, None]
    tablet.live.step(np.zeros((360, 640, 3), np.uint8))
    assert [side["tricks"] for side in game(tablet)["sides"]] == [1, 0]


def test_a_guess_is_never_shown_as_a_fact_and_the_hosts_phone_settles_it(tablet):
    deal(tablet, target=1)
    tap(tablet, ev.Watched(trump=Suit.HEARTS, calls=(ev.Call(Seat.WEST, Suit.HEARTS),)))
    shown = game(tablet)
    assert (shown["trump"]["inferred"], shown["headline"]) == (True, "Probably hearts")
    guess(tablet)
    shown = game(tablet)
    assert [(side["points"], side["unsure"], side["won"]) for side in shown["sides"]] == [
        (0, True, False),
        (1, True, False),
    ]
    assert shown["headline"] == "No winner yet"
    assert press(tablet, "Rose & June") == TAKEN
    shown = game(tablet)
    assert [(side["points"], side["unsure"], side["won"]) for side in shown["sides"]] == [
        (0, False, False),
        (2, False, True),
    ]


@pytest.mark.parametrize(
    ("empty", "right"),
    [((Seat.WEST,), {"Rose": 0, "Walt": 2, "June": 2}), ((Seat.EAST, Seat.WEST), {"Rose": 0, "June": 2})],
)
def test_three_or_two_play_each_for_themselves(tablet, empty, right):
    deal(tablet, empty=empty)
    assert {title for title, label in buttons(tablet) if "calls" in label} == right.keys()
    assert [press(tablet, each) for each in ("Rose calls clubs", "Euchred")] == [TAKEN, TAKEN]
    assert points(shown := game(tablet)) == right
    assert len({side["color"] for side in shown["sides"]} - {""}) == len(right)


def test_a_scorepad_game_takes_points_and_trump_and_no_call(tablet):
    deal(tablet, ("",) * 4, ("Town", "Country"), scorepad=True, target=32)
    assert not any("calls" in label for _, label in buttons(tablet))
    assert [press(tablet, "+12", "Country"), press(tablet, "Spades")] == [TAKEN, TAKEN]
    assert (points(shown := game(tablet)), shown["trump"]["letter"]) == ({"Town": 0, "Country": 12}, "S")


def test_a_tap_acts_once_even_after_a_restart_and_a_stale_one_not_at_all(switch_on):
    deal(tablet := switch_on(), FOUR)
    tap(tablet, ev.Call(Seat.NORTH, Suit.CLUBS))
    keys = {label: key for (_, label), key in buttons(tablet).items()}
    made, undo = stamped(key=keys["Made it"]), stamped(key=keys["Undo"])
    assert post(tablet, tablet.live.room.address(HOST), "tap", made) == TAKEN
    tap(tablet, ev.Call(Seat.NORTH, Suit.CLUBS))
    number = tablet.live.state.game_id
    address = open_room(tablet := switch_on(now=tablet.now)).address(HOST)
    tablet.app.shell.resume(number)
    tablet.settle()
    entries = tablet.game.entries
    assert post(tablet, address, "tap", made) == TAKEN
    for stale in (undo, stamped(key=keys["Made it"]), stamped(key="score 10 0")):
        assert "moved on" in post(tablet, address, "tap", stale)["refused"]
    assert (tablet.game.entries, tablet.game.score) == (entries, Score(1, 0))


def test_the_hosts_phone_deals_an_evenings_game_and_ends_it_on_time(tablet):
    club_night(tablet, minutes=20)
    assert press(tablet, "Deal") == TAKEN
    tap(tablet, ev.Points(Score(2, 0)))
    assert news(tablet.live.room.address(GUEST))["evening"]["ends"] == tablet.now + 20 * 60
    tablet.wait(20 * 60)
    assert press(tablet, "Stop now") == TAKEN
    assert evening(tablet).result(Place(0)).score == Score(2, 0)


def test_a_question_can_be_answered_no_from_the_hosts_phone(tablet):
    deal(tablet)
    asked = ev.Question((ev.Trumps(Suit.HEARTS),))
    tap(tablet, ev.Watched(trump=Suit.HEARTS, question=asked))
    assert ("Were hearts trump?", "Yes") in buttons(tablet)
    assert press(tablet, "Spades") == TAKEN
    assert tablet.game.hands[0].trump is Suit.SPADES


def test_a_fault_in_serving_the_phones_does_not_stop_the_table(tablet, tmp_path, monkeypatch):
    monkeypatch.setattr("companion.ui.room.usher.scoreboard", None)
    open_room(tablet)
    deal(tablet)
    tap(tablet, ev.Call(Seat.NORTH, Suit.HEARTS), ev.Result(Outcome.MADE))
    assert (tablet.game.score, "serving the phones" in tablet.live.state.fault) == (Score(1, 0), True)
    (tmp_path / "faults.log").unlink()


# A table's score


def test_an_impossible_score_waits_for_the_host_or_for_its_own_correction(tablet):
    club_night(tablet)
    open_room(tablet)
    assert hand_in(tablet, 2, final(tablet, 2, 10, 10)) == TAKEN
    assert [*evening(tablet).disputes] == [Place(0, 1)]
    assert "ends as soon as" in news(table_address(tablet, 2))["pad"]["games"][0]["disputed"]
    assert hand_in(tablet, 2, final(tablet, 2, 10, 1)) == TAKEN
    assert (evening(tablet).disputes, evening(tablet).result(Place(0, 1)).score) == ({}, Score(10, 1))


def test_a_late_copy_of_a_score_does_not_undo_the_hosts_word(tablet):
    club_night(tablet)
    open_room(tablet)
    hand_in(tablet, 2, sent := final(tablet, 2, 10, 1))
    change(tablet, lambda each: each.scored(Place(0, 1), GameResult(Score(10, 4))))
    assert hand_in(tablet, 2, sent) == TAKEN
    assert evening(tablet).result(Place(0, 1)).score == Score(10, 4)


def test_a_table_can_enter_only_its_own_game_and_only_sense(tablet):
    club_night(tablet)
    open_room(tablet)
    before = evening(tablet).entries
    good = final(tablet, 2, 10, 1)
    wrong = [{"round": -1}, {"points": [10]}, {"points": [1000, 0]}, {"loners": [0]}, {"euchres": [-1, 0]}]
    for sent in (final(tablet, 3, 10, 1), *(good | each for each in wrong)):
        assert "refused" in hand_in(tablet, 2, sent), sent
    unreadable = [
        {"id": "x"},
        {"phone": "\n"},
        {"round": None},
        {"round": float("inf")},
        {"points": {"a": 1}},
    ]
    for sent in (b"", b"\xff", b"[" * 4000, b"3", b"null", *(good | each for each in unreadable)):
        assert hand_in(tablet, 2, sent) == 400, sent
    assert evening(tablet).entries == before


def test_a_table_cannot_fill_the_log(tablet, monkeypatch):
    monkeypatch.setattr(scorepad, "MOST_SCORES", 2)
    club_night(tablet)
    open_room(tablet)
    assert ["refused" in hand_in(tablet, 2, final(tablet, 2, 10, each)) for each in range(3)] == [
        False,
        False,
        True,
    ]


def test_a_score_stays_with_the_phone_until_its_round_has_come_and_the_disk_has_it(tablet, monkeypatch):
    club_night(tablet)
    open_room(tablet)
    sent = final(tablet, 2, 10, 1, round=1)
    assert hand_in(tablet, 2, sent) == 503
    change(tablet, hosting.advanced)

    def full(*_):
        raise InputError("the disk is full")

    with monkeypatch.context() as patched:
        patched.setattr(Ledger, "write", full)
        assert [hand_in(tablet, 2, sent), hand_in(tablet, 2, sent)] == [503, 503]
    assert hand_in(tablet, 2, sent) == TAKEN
    assert tablet.app.shell.host.ledger.read().result(Place(1, 1)).score == Score(10, 1)


def test_after_the_end_a_missing_score_is_taken_but_none_is_changed(tablet):
    club_night(tablet)
    open_room(tablet)
    hand_in(tablet, 2, final(tablet, 2, 10, 1))
    change(tablet, hosting.ended)
    assert "only the host" in hand_in(tablet, 2, final(tablet, 2, 1, 10))["refused"]
    assert hand_in(tablet, 3, final(tablet, 3, 1, 10)) == TAKEN


def test_a_table_of_three_scores_by_player(tablet):
    club_night(tablet, NAMES[:7], threes=True)
    open_room(tablet)
    (table,) = [
        place.table + 1 for place in evening(tablet).places(0) if len(evening(tablet).sitting(place)) == 3
    ]
    hands = news(table_address(tablet, table))["pad"]["games"][0]["hands"]
    first = {each["label"]: (each["points"], each["euchres"]) for each in hands if each["side"] == 0}
    assert (first["All five"], first["Was euchred"]) == (([3, 0, 0], [0, 0, 0]), ([0, 2, 2], [0, 1, 1]))
    assert hand_in(tablet, table, final(tablet, table, 4, 10, 7)) == TAKEN
    assert evening(tablet).result(Place(0, table - 1)).score.by_seat == (4, 10, 7, 0)


# Files


def test_guests_download_the_scores_as_they_stand_with_no_tables_code(tablet):
    club_night(tablet)
    address = open_room(tablet).address(GUEST)

    def fetch():
        names = [each["name"] for each in news(address)["files"]]
        return {name[-3:]: ask_the_app(tablet, address, f"file?name={name}").data for name in names}

    assert fetch() == {}
    hand_in(tablet, 3, final(tablet, 3, 10, 1))
    before = fetch()
    hand_in(tablet, 2, final(tablet, 2, 13, 1))
    after = fetch()
    assert (after["png"][:4], after["png"] != before["png"]) == (b"\x89PNG", True)
    assert (b",13," in after["csv"], b",13," in before["csv"]) == (True, False)
    text = " ".join(page.extract_text() for page in pypdf.PdfReader(io.BytesIO(after["pdf"])).pages)
    assert ("Ann" in text, "scan" in text.lower()) == (True, False)
    assert ask_the_app(tablet, address, "file?name=../games.sqlite").status == 404


def test_a_finished_games_picture_is_a_download(tablet):
    deal(tablet, target=1)
    address = open_room(tablet).address(GUEST)
    assert news(address)["files"] == []
    tap(tablet, ev.Call(Seat.NORTH, Suit.CLUBS), ev.Result(Outcome.MADE))
    (file,) = news(address)["files"]
    assert ask_the_app(tablet, address, f"file?name={file['name']}").data.startswith(b"\x89PNG")
