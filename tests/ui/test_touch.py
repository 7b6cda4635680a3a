"""Second taps, quick taps and swipes."""

import random

import pytest

from companion.euchre import events as ev
from companion.euchre.rules import Outcome
from companion.euchre.score import Score
from tests.ui.looking import SIZES
from tests.ui.tour import OUT_OF_BOUNDS, play

pytestmark = pytest.mark.opengl


def twice(tablet, name, pause=0.6):
    """Gives what stood after the first tap, and after a second one on the same spot."""
    second = tablet.finger(name)
    tablet.tap(name)
    tablet.wait(pause)
    after_one = tablet.live.state.view and tablet.game.entries, tablet.app.shell.front, tablet.words
    second.touch_down()
    second.touch_up()
    tablet.settle()
    return after_one, (tablet.live.state.view and tablet.game.entries, tablet.app.shell.front, tablet.words)


@pytest.mark.parametrize("size", [(800, 480), (480, 800)])
@pytest.mark.parametrize("pause", [0.15, 0.6, 0.9])
def test_a_second_tap_lands_on_nothing_that_the_first_brought_up(table, size, pause):
    table.turn(size)
    for name in ("All passed", "South calls hearts", "Menu", "Close", "Go alone", "All five", "Undo"):
        one, two = twice(table, name, pause)
        assert one == two, name


@pytest.mark.parametrize("size", SIZES)
def test_two_players_who_tap_one_thing_a_moment_apart_say_it_once(table, size):
    table.turn(size)
    table.set_score(NS=7)
    for name in (
        "All passed",
        "South calls hearts",
        "Euchred",
        "West calls clubs",
        "Euchred",
        "North calls spades",
        "Made it",
    ):
        one, two = twice(table, name, 1.5)
        assert one[0] == two[0], name
    assert table.reads("North & South win!")


def test_two_players_who_tap_one_teams_points_on_the_scorepad_give_them_once(tablet):
    tablet.tap("Scorepad", "Start")
    twice(tablet, "2 for NS", 1.5)
    assert tablet.game.score == Score(2, 0)


def test_a_loner_and_a_second_undo_need_not_wait(table):
    table.tap("South calls hearts")
    table.tap("Go alone", pause=0.7)
    assert table.game.hand.loner
    table.tap("Undo", "Undo", pause=1.1)
    assert not table.game.hand.call


def test_a_second_tap_does_not_reach_a_button_of_the_same_name_on_the_next_page(table):
    from companion.ui.pages.page import Ask, Choice  # Only once the window is open.

    nav, answered = table.app.shell, []
    second = Ask(nav, "Really?", [Choice("Yes", lambda: answered.append(True))])
    nav.open(Ask(nav, "Sure?", [Choice("Yes", lambda: nav.open(second))]))
    table.settle()
    twice(table, "Yes")
    assert (nav.front, answered) == (second, [])


def test_a_second_tap_on_a_ruling_does_not_undo_it(table):
    table.tap("South calls hearts")
    tricks = ("S:JH W:9H N:QH E:9C", "S:AS W:TS N:JD E:KS", "N:AH E:KH S:TH W:9D", "N:AC E:TC S:QC W:KC")
    for number, trick in enumerate((*tricks, "N:AD E:QD S:TD W:KD"), 1):
        play(table, number, trick)
    table.tap("See the proof")
    twice(table, "Yes, a renege")
    assert table.game.score == Score(2, 0)


def test_no_button_that_goes_away_lets_a_second_tap_through(table):
    rng, tried = random.Random(1), 0
    for _ in range(120):
        before = {(target.name.casefold(), target.box) for target in table.surface.pen.targets}
        name = rng.choice([each for each in table.buttons if each not in OUT_OF_BOUNDS])
        box = [target.box for target in table.surface.pen.targets if target.name == name][-1]
        second = table.finger(name)
        table.tap(name)
        table.wait(0.6)
        under = [target for target in table.surface.pen.targets if target.box.holds(*box.centre)]
        if under and under[-1].name.casefold() not in {known for known, _ in before}:
            tried, words = tried + 1, table.words
            second.touch_down()
            second.touch_up()
            table.settle()
            assert table.words == words, name
    assert tried > 20


def test_what_comes_up_unasked_takes_no_tap_that_was_on_its_way(table):
    table.tap("North calls hearts")
    table.wait(5)
    table.live.tap(ev.Result(Outcome.MADE))
    table.settle()
    table.tap("All passed", pause=0.4)
    assert table.game.hand.number == 2
    table.tap("All passed", pause=0.4)
    assert table.game.hand.number == 3


def test_quick_taps_on_keys_steppers_and_the_way_back_all_count(table):
    table.tap("Menu", "More", "Set the score", "NS: More")
    table.tap(*["NS: More"] * 3, *["EW: More"] * 3, "Done", pause=0.12)
    assert table.game.score == Score(4, 3)
    table.tap("Menu", "More", "Settings", "The wheels and the die", "Back")
    table.tap("Back", pause=0.3)
    table.tap("Menu", "More", "Names and rules", "Name North")
    table.tap("A", pause=1.2)
    table.tap("a", "n", "n", "Done", pause=0.12)
    assert "Aann" in table.words


def test_one_finger_that_arrives_as_a_touch_and_as_the_mouse_taps_once(table):
    table.tap("Menu", "More", "Names and rules", "Name North", "A")
    fingers = table.finger("n"), table.finger("n")
    for finger in fingers:
        finger.touch_down()
    for finger in fingers:
        finger.touch_up()
    assert "An" in table.words


@pytest.fixture
def long_list(table):
    table.tap(*["All passed"] * 12, "Menu", "Score sheet")
    return table


def hands(tablet):
    return [int(name.split()[1]) for name in tablet.buttons if name.startswith("Hand ")]


def test_a_list_follows_a_swipe_and_stops_at_its_ends(long_list):
    long_list.swipe(0, 900, (600, 200))
    showing = len(hands(long_list))
    assert hands(long_list)[0] == 1
    long_list.swipe(0, -115, (600, 300))
    assert hands(long_list) == list(range(3, 3 + showing)), "and the row under the finger was not opened"
    long_list.swipe(0, -2000, (600, 400))
    assert hands(long_list) == list(range(13 - showing, 13))


def test_a_finger_that_slips_a_little_still_taps_a_row(long_list):
    row = next(target for target in long_list.surface.pen.targets if target.name.startswith("Hand "))
    long_list.swipe(6, 10, row.box.centre)
    assert long_list.reads("tap what is wrong")


def test_a_swipe_turns_one_leaf_of_the_guide(tablet):
    tablet.tap("Rules")
    tablet.swipe(-300, 0)
    assert tablet.reads("Following suit")
    tablet.swipe(0, 200)
    assert tablet.reads("The bowers")
