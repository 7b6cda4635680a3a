"""Who a question faces, redo, an early finish, the barn, brightness, and a camera that cannot see."""

import pytest

from companion.euchre import events as ev
from companion.euchre.rules import PRESETS, Outcome, Rules
from companion.euchre.score import Score
from companion.euchre.seats import Seat
from companion.tracking.sight import Sight
from companion.ui.paint.shapes import Icon
from tests.ui.house_tour import seen_as
from tests.ui.looking import faults
from tests.ui.tour import QUESTIONS, deal, play, watched

pytestmark = pytest.mark.opengl


def faces(tablet, name):
    """The seat that a button is the right way up for."""
    pen = tablet.surface.pen
    box = next(target.box for target in pen.targets if target.name == name)
    return Seat.SOUTH.clockwise()[pen.quarters[box]]


def east_reneges(table):
    tricks = ("S:JH W:9H N:QH E:9C", "S:AS W:TS N:JD E:KS", "N:AH E:KH S:TH W:9D", "N:AC E:TC S:QC W:KC")
    table.tap("South calls hearts")
    for number, trick in enumerate((*tricks, "N:AD E:QD S:TD W:KD"), 1):
        play(table, number, trick)
    table.tap("See the proof")


@pytest.mark.parametrize(
    ("kind", "other", "seat"),
    [
        ("card", "No", Seat.WEST),
        ("dealer", "Someone else", Seat.EAST),
        ("result", "Something else", Seat.NORTH),
    ],
)
def test_a_question_and_the_sheet_that_it_opens_face_the_player_concerned(table, kind, other, seat):
    table.tap("North calls hearts", "Made it")
    watched(table, hand=1, question=ev.Question(QUESTIONS[kind]))
    assert faces(table, other) is seat
    table.tap(other)
    assert faces(table, "Close") is seat
    table.tap("Close", "Menu")
    assert faces(table, "Close") is Seat.SOUTH


def test_a_ruling_faces_the_accused_and_can_be_passed_around(table):
    east_reneges(table)
    assert faces(table, "Yes, a renege") is Seat.EAST
    table.tap("Turn", "Turn")
    assert faces(table, "Yes, a renege") is Seat.WEST
    table.tap("Yes, a renege")
    assert table.game.score == Score(2, 0)


def test_on_a_stand_nothing_but_the_side_edges_is_turned(table):
    table.tap("Menu", "More", "Settings", "The tablet lies flat", "Back")
    east_reneges(table)
    assert faces(table, "Yes, a renege") is Seat.SOUTH
    table.tap("Close")
    assert faces(table, "See the proof") is Seat.SOUTH


def test_the_proof_of_an_old_renege_has_its_hands_number(table):
    table.tap("All passed")
    east_reneges(table)
    table.tap("Close", "Menu", "Misdeal", "Menu", "Misdeal", "See the proof")
    assert table.reads("Hand 2: Did East renege?")


def test_redo_brings_back_what_was_undone_until_something_else_is_said(table):
    table.tap("North calls hearts", "All five", "Undo", "Undo", "Menu", "Redo")
    assert table.reads("Redid North's call of hearts")
    table.tap("Menu", "Redo")
    assert table.game.score == Score(2, 0)
    table.tap("Undo", "Made it", "Menu")
    assert "Redo" not in table.buttons


def test_an_undo_that_leaves_the_game_over_is_redone_from_its_last_screen(table):
    table.tap("North calls hearts", "All five", "Menu", "More", "Finish now", "Finish")
    assert "Redo" not in table.buttons
    table.live.tap(ev.Result(Outcome.EUCHRED), 1)
    table.settle()
    table.tap("Undo")
    assert table.reads("North & South win!")
    table.wait(10)
    assert faults(table, ["finale"]) == []
    table.tap("Redo")
    assert table.reads("East & West win!")


@pytest.mark.parametrize(("ruling", "label"), [("Close", "East reneged?"), ("Yes, a renege", "East reneged")])
def test_the_replay_accuses_nobody_before_the_ruling(table, ruling, label):
    east_reneges(table)
    renege = table.game.hands[0].accusation
    table.tap(ruling, "Menu", "Leave the table", "History", "Game 1", "Hand 1", str(renege.trick))
    assert label in table.words


def test_a_game_is_finished_early_as_it_stands_and_that_can_be_undone(table):
    table.tap("North calls hearts", "Euchred", "North calls clubs", "Menu", "More", "Finish now")
    assert table.reads("North & South 0, East & West 2. This hand is not counted.")
    table.tap("Finish")
    assert table.reads("East & West win!")
    table.tap("Undo")
    table.wait(10)
    assert table.reads("North called clubs")


@pytest.mark.parametrize(
    ("rules", "score", "teams"),
    [
        (Rules(), Score(8, 8), 0),
        (Rules(), Score(9, 3), 1),
        (Rules(), Score(9, 9), 2),
        (Rules(win_by_two=True), Score(9, 9), 0),
        (Rules(win_by_two=True), Score(10, 11), 1),
        (PRESETS["club"], Score(9, 3), 0),
    ],
)
def test_a_team_that_one_point_would_win_for_is_in_the_barn(tablet, rules, score, teams):
    deal(tablet, rules)
    tablet.live.tap(ev.SetScore(score))
    tablet.settle()
    assert tablet.words.count("In the barn") == teams


def test_the_lights_are_dimmed_in_two_taps_and_stay_so(switch_on):
    def brightest():
        assert tablet.live.link.settled(10)
        return max(map(max, tablet.live.link.mock.levels()))

    tablet = switch_on(port="mock")
    deal(tablet, Rules())
    tablet.tap("North calls hearts")
    usual = brightest()
    tablet.tap("Lights", "Dim")
    assert 0 < (dim := brightest()) < usual / 4
    tablet = switch_on(port="mock")
    deal(tablet, Rules())
    tablet.tap("North calls hearts")
    assert brightest() == dim


@pytest.mark.parametrize(
    ("trouble", "told"),
    [
        ({"untracked": True}, ["lost this hand", "Tap its result"]),
        ({"sight": Sight(0.3, "Too dark", "Light a lamp")}, ["Too dark", "Light a lamp"]),
    ],
)
def test_a_camera_that_cannot_follow_says_why_and_the_result_is_tapped(table, trouble, told):
    table.tap("North calls hearts")
    watched(table, "W:9C N:AC E:QC S:TC", "N:9S")
    facts = {"nine of spades", "1 trick", "Your turn"}
    assert facts <= set(table.words)
    assert "Euchred" not in table.buttons
    with seen_as(table, **trouble):
        assert all(map(table.reads, told))
        assert not facts & set(table.words)
        table.tap("Euchred")
    assert table.game.score == Score(0, 2)


def test_a_result_in_doubt_is_marked_until_the_table_answers(table):
    table.tap("North calls hearts", "Made it")
    watched(table, hand=1, question=ev.Question(QUESTIONS["result"]))
    assert Icon.QUERY in table.signs
    table.tap("Menu", "Score sheet")
    assert "Made it?" in table.words
    table.tap("Back", "Made it")
    watched(table, hand=1)
    assert Icon.QUERY not in table.signs


def test_the_score_sheet_says_when_a_substitute_took_over(table):
    table.tap("East calls hearts", "Made it", "Menu", "More", "Substitute", "East")
    table.type("Walt")
    table.tap("East calls clubs", "Made it", "North calls clubs", "Made it", "Menu", "Score sheet")
    told = [said for said in table.words if " called " in said or " took over " in said]
    assert told == [
        "East called hearts",
        "Walt took over from East",
        "Walt called clubs",
        "North called clubs",
    ]
    assert faults(table, ["score-sheet"]) == []


def test_namesakes_are_told_apart_where_one_is_chosen_or_accused(tablet):
    deal(tablet, Rules(), {"North": "Ann", "East": "Mike", "South": "Cy", "West": "Mike"})
    tablet.tap("Menu", "More", "Change the dealer")
    assert tablet.buttons == ["Close", "Ann", "Mike (East)", "Cy", "Mike (West)"]
    tablet.tap("Close")
    east_reneges(tablet)
    assert tablet.reads("Did Mike (East) renege?")
    assert faults(tablet, ["ruling"]) == []
    tablet.tap("Close", "Menu", "Fix this hand", "None")
    assert "Mike (West)" in tablet.words
    assert faults(tablet, ["call"]) == []
