import itertools
import typing
from dataclasses import fields, replace
from pathlib import Path

import pytest

from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre.cards import BENNY, NO_TRUMP, Suit, pack
from companion.euchre.rules import PRESETS, Benny, Defence, Outcome, Rules
from companion.euchre.score import Score
from companion.euchre.seats import Player, Seat, Team
from companion.records.tap_words import CameraOff, Reversal, UseDeck
from companion.records.taps import Tap, format_tap, parse_taps, read_taps
from tests.euchre.playing import trick
from tests.records import sample

N, E, S, W = Seat
HOUSE = replace(
    sample.RULES,
    target=None,
    lowest=7,
    benny=Benny.TWO_OF_SPADES,
    no_trump=True,
    lone_march=5,
    lone_euchred=3,
    loner_needs_all=True,
    win_by_two=True,
    partners_best=True,
    go_under=True,
    empty=(E, W),
    cutthroat_march=4,
    stops_at_zero=True,
)
TAPPED = [
    ev.Start(HOUSE, ("Mary Ann", 'O\'Brien "Ace" #1', "Zoë=\\", ""), ("a-1", "", "z 2", "")),
    *map(ev.Start, PRESETS.values()),
    ev.Start(Rules(scorepad=True), teams=("Us", "The Others")),
    ev.Start(Rules(scorepad=True)),
    ev.Watched(challenger=E, laid_down=N, takes_rest=True),
    ev.Points(Score(-4, 3)),
    ev.Points(Score()),
    ev.Trumps(NO_TRUMP),
    ev.Trumps(None),
    ev.Makers(Team.EW),
    ev.Start(Rules(empty=(W,))),
    ev.Points(Score.to((E, S), 2)),
    ev.Points(Score.to((N, S), 2)),
    ev.SetScore(Score.of({N: 3, E: -1})),
    ev.Claim(S),
    ev.Watched(calls=(ev.Call(N, Suit.HEARTS, alone=True), ev.Call(E, NO_TRUMP))),
    ev.Start(),
    ev.CameraSide(W),
    ev.SetScore(Score(3, 9)),
    ev.Deal(E),
    ev.Upcard(pack()[1]),
    ev.Upcard(BENNY),
    ev.Call(N, NO_TRUMP, alone=True),
    ev.Adjust(Score(-2, 1)),
    ev.Exchange(N),
    ev.Finish(),
    ev.Redo(),
    ev.Substitute(W, Player("Eve #2", "e")),
    ev.Upcard(None),
    ev.Call(S, Suit.SPADES),
    ev.Call(N, Suit.HEARTS, alone=True),
    ev.Challenge(E),
    ev.Challenge(None),
    ev.Show(N),
    ev.Show(N, pack()[:5]),
    ev.Show(N, pack()[:5], doubtful=pack()[1:3]),
    ev.Played(2, W, pack()[7]),
    ev.Played(5, W, None),
    ev.PassOut(),
    ev.Misdeal(),
    ev.Claim(Team.EW),
    ev.ThrowIn(),
    *map(ev.Result, Outcome),
    ev.Reopen(),
    ev.Ruling(W, 3, upheld=True),
    ev.Ruling(W, 3, upheld=False),
    ev.Spotted(S),
    ev.Undo(),
    ev.Undo(7),
    Reversal(hand=2, verb="call"),
    Reversal(hand=2, verb="throw-in", back=3, redo=True),
    ev.Watched(),
    ev.Watched(BENNY, (trick("E AC, S ??")._replace(taker=E), trick("W 9D")), ev.Seen.OVER, ((2, W),)),
    CameraOff(),
]


def test_every_tap_reads_back_as_it_was_written():
    assert set(map(type, TAPPED)) >= set(typing.get_args(ev.Event))
    assert {rule.name for rule in fields(Rules) if getattr(HOUSE, rule.name) == rule.default} == {"scorepad"}
    said = itertools.product(TAPPED, (None, 3))
    taps = tuple(Tap(line / 8, event, hand, line) for line, (event, hand) in enumerate(said, 1))
    assert parse_taps("\n".join(format_tap(tap.at, tap.event, tap.hand) for tap in taps)).taps == taps


def test_a_call_keeps_the_tables_word_that_the_partner_plays():
    (tap,) = parse_taps(format_tap(0, ev.Call(S, Suit.HEARTS, insisted=True))).taps
    assert tap.event.insisted


def test_another_name_in_a_seat_is_another_player():
    read = parse_taps("0 names N=Ann N-id=a E=Bo E-id=b\n0 names N=Eve E=Bo")
    assert read.taps[-1].event.players[:2] == (Player("Eve"), Player("Bo", "b"))


def test_a_name_may_be_in_curly_quotation_marks():
    assert parse_taps("0 names N=“Mary Lou” E=“Bo”").taps[0].event.names[:2] == ("Mary Lou", "Bo")


def test_the_examples_in_the_docs_are_read():
    page = (Path(__file__).parents[2] / "docs" / "taps.md").read_text(encoding="utf-8")
    assert [len(parse_taps(example).taps) for example in page.split("```")[1::2]] == [7, 1]


def test_decks_are_listed_apart():
    read = parse_taps(format_tap(0, UseDeck("Red Backs")) + "\n0 deck Blue\n0 dealer N")
    assert read.decks == ("Red Backs", "Blue")
    assert [tap.event for tap in read.taps] == [ev.Deal(N)]


def test_rules_and_names_add_up():
    read = parse_taps("0 names north=Ann\n0 rules club hands=12\n0 names W=Di\n0 rules lone-renege=2")
    rules = Rules(stick_the_dealer=True, challenge=Defence.OFF, target=None, hands=12)
    assert read.taps[-1].event == ev.Start(rules, ("Ann", "", "", "Di"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_in_any_usual_encoding(tmp_path, encoding):
    (path := tmp_path / "names.taps").write_text("0.0 names N=Zoë\n0.0 dealer S", encoding=encoding)
    assert read_taps(path).taps[0].event.names[0] == "Zoë"


def test_a_file_as_people_type_it(tmp_path):
    path = tmp_path / "typed.taps"
    typed = "\ufeff# Friday\r\n\r\n 0\tDealer north \r\n9.5  CALL West hearts Alone # at last\r\n12 Pass out"
    path.write_bytes(typed.encode())
    assert read_taps(path).taps == (
        Tap(0, ev.Deal(N), None, 3),
        Tap(9.5, ev.Call(W, Suit.HEARTS, alone=True), None, 4),
        Tap(12, ev.PassOut(), None, 5),
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"1 call N H", "in order, but 1 s comes after 5 s"),
        (b"6 cal N H", "'cal N H' is not a tap"),
        (b"6 call N", "expected 'call SEAT SUIT"),
        (b"6 call N H aloen", "expected 'call SEAT SUIT"),
        (b"6 call N X", "not a suit"),
        (b"call N H", "time in seconds"),
        (b"nan call N H", "time in seconds"),
        (b"6,5 call N H", "time in seconds"),
        (b"6", "is not a tap"),
        (b"6 played 6 N AH", "tricks 1 to 5, not 6"),
        (b"6 show N 9H 9H TH JH QH", "9H is there twice"),
        (b"6 show N 9H TH JH QH KH AH", "five cards, not 6"),
        (b"6 upcard 2H", "in no Euchre pack"),
        (b"6 rules joker=yes", "not a seat or a rule"),
        (b"6 rules target=0", "target must be from 1"),
        (b'6 names N="Ann', "not closed"),
        (b"6 points NS", "expected 'points SIDE"),
        (b"6 points NS 2 EW", "each side and its points"),
        (b"6 points NS 2 N 1", "NS is there twice"),
        (b"6 score 1 2 3", "a number for each of NS, EW, not 3"),
        (b"6 rules empty=N,E,S", "at least two players"),
        pytest.param(b"6 " + b"x" * 5000, "longer than", id="long"),
    ],
)
def test_a_bad_line_is_named_with_its_cause(tmp_path, line, cause):
    path = tmp_path / "bad.taps"
    path.write_bytes(b"5 dealer N\n" + line)
    with pytest.raises(InputError, match=rf"bad\.taps: line 2: .*{cause}"):
        read_taps(path)


@pytest.mark.parametrize(
    ("line", "times", "cause"),
    [
        ("", 0, "has no taps"),
        ("0 undo\n", 10_001, "at most 10,000 taps"),
        ("#", 4_000_001, "larger than 4 MB"),
    ],
)
def test_empty_and_huge_files_are_refused(tmp_path, line, times, cause):
    path = tmp_path / "odd.taps"
    path.write_text(line * times)
    with pytest.raises(InputError, match=cause):
        read_taps(path)
