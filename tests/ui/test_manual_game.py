"""Games played by touch alone, with no camera."""

import random
import time

import pytest

from companion.euchre import events as ev
from companion.euchre.cards import Card, Suit
from companion.euchre.rules import Outcome, Rules
from companion.euchre.score import Score
from companion.euchre.seats import Seat
from tests.ui.tour import NINE_TO_NONE, play, throw_in, wander

pytestmark = pytest.mark.opengl


def test_a_whole_game_by_touch_alone(tablet):
    tablet.tap("New game", "Name North", "A", "n", "n", "Done", "West deals", "Deal")
    assert tablet.reads("West deals")
    tablet.tap("North calls hearts", "Made it")
    tablet.tap("All passed")
    tablet.tap("East calls spades", "Go alone", "All five")
    tablet.tap("South calls clubs", "Euchred")
    assert tablet.reads("Us 1  Them 6")
    assert tablet.reads("Us 6  Them 1")
    tablet.tap("West calls diamonds", "Go alone", "Challenge", "Euchred")
    tablet.tap("North calls spades", "Menu", "Call a renege", "East")
    tablet.tap("North calls clubs", "All five")
    tablet.tap("South calls hearts", "All five")
    assert tablet.game.score == Score(11, 6)
    assert tablet.reads("Ann & South win!")

    tablet.tap("Undo")
    assert tablet.reads("Undid the result of hand 8")
    tablet.tap("Made it", "Rematch", "Same partners")
    assert tablet.game.score == Score()
    assert tablet.game.name(Seat.NORTH) == "Ann"


@pytest.mark.parametrize(
    ("taps", "event"),
    [
        (["Menu", "Misdeal"], ev.Misdeal()),
        (["Go alone", "Challenge"], ev.Challenge(Seat.WEST)),
        (["Menu", "Call a renege", "West"], ev.Spotted(Seat.WEST)),
        (["Menu", "More", "Change the dealer", "East"], ev.Deal(Seat.EAST)),
        (["Score of EW", "EW: More", "Done"], ev.Adjust(Score(0, 1))),
        (["Change the call", "West calls clubs"], ev.Call(Seat.WEST, Suit.CLUBS)),
    ],
)
def test_what_a_table_says_is_within_four_taps(table, taps, event):
    table.tap("North calls hearts", *taps)
    assert table.game.entries[-1].event == event


def test_a_past_hand_is_corrected_and_all_after_it_recomputed(table):
    table.tap("North calls hearts", "All five", "East calls clubs", "Made it")
    table.tap("Menu", "Score sheet", "Hand 1", "North, hearts", "Alone", "Close", "Back", "Back")
    assert table.reads("Us 4  Them 1")


def test_a_correction_that_ends_the_game_closes_the_hand_that_no_longer_is(table):
    table.tap(
        *NINE_TO_NONE,
        "North calls hearts",
        "Euchred",
        "East calls clubs",
    )
    table.tap("Menu", "Fix this hand")
    table.live.tap(ev.Call(Seat.EAST, Suit.HEARTS), 1)
    table.settle()
    assert table.reads("North & South win!")


def test_the_end_of_a_hand_goes_away_by_itself(table):
    table.tap("North calls hearts", "Euchred")
    assert "+2" in table.words
    assert "East calls clubs" in table.buttons
    table.wait(5)
    assert "+2" not in table.words
    assert table.reads("Last hand: Euchred, +2 for East & West.")


def test_a_question_leaves_the_table_free_to_play_on(table):
    table.tap("North calls hearts")
    throw_in(table)
    assert table.reads("How did North & South do?")
    table.tap("East calls clubs", "Made it")
    assert table.game.score == Score(1, 0)
    assert table.reads("East called clubs")


def test_a_game_of_eight_hands_may_be_tied(tablet):
    tablet.tap(
        "New game",
        "House rules",
        "Club",
        "Done",
        "Deal",
        *["North calls hearts", "Made it", "East calls clubs", "Made it"] * 4,
    )
    assert tablet.reads("A tie!")
    assert "Rematch" in tablet.buttons


def test_names_and_rules_are_put_right_in_mid_game(table):
    table.tap("North calls hearts", "All five", "Menu", "More", "Names and rules", "Name East")
    table.type("Walt")
    table.tap(
        "House rules",
        *["Length: Less"] * 8,
        "Length: More",
        "If everyone passes twice: Stick the dealer",
        "Back",
        "Done",
    )
    assert table.game.rules == Rules(target=3, stick_the_dealer=True)
    assert table.game.start.names == ("", "Walt", "", "")
    assert table.reads("Us 2  Them 0")
    table.tap("East calls clubs", "Euchred")
    assert table.reads("Walt & West")


def test_a_game_that_is_won_goes_on_to_a_higher_target(table):
    table.tap(
        *NINE_TO_NONE,
        "North calls hearts",
        "Made it",
        "Score sheet",
    )
    table.tap("Names and rules", "House rules", "Length: More", "Back", "Back", "Back")
    assert table.reads("game to 11")
    assert table.reads("Us 10  Them 0")


def test_a_reopening_can_be_undone(table):
    table.tap("North calls hearts", "All five", "The last hand", "All five", "Not over yet", "Back")
    assert table.game.score == Score()
    table.tap("Undo")
    assert table.reads("Undid the reopening of hand 1")
    assert table.game.score == Score(2, 0)


def test_a_hand_that_is_scored_while_the_score_is_being_set_still_counts(table):
    table.tap("North calls hearts", "Score of EW", "EW: More")
    table.live.tap(ev.Result(Outcome.MARCH))
    table.settle()
    table.tap("Done")
    assert table.game.score == Score(2, 1)


def test_a_refused_tap_says_why(table):
    table.tap("North calls hearts", "Menu", "Fix this hand", "West in trick 1", "ace of spades")
    table.tap("North in trick 1", "ace of spades")
    assert table.reads("West played the ace of spades in trick 1")
    table.tap("Back")
    assert not table.reads("West played")


def test_a_tap_means_what_was_under_the_finger_when_it_came_down(table):
    table.tap("North calls hearts")
    table.wait(2)
    finger = table.finger("Euchred")
    finger.touch_down()
    table.live.tap(ev.Misdeal())
    table.settle()
    finger.touch_up()
    table.settle()
    assert [hand.said.ending for hand in table.game.hands] == [ev.Result("euchred"), None]


def test_a_finger_that_slides_away_taps_nothing(table):
    table.wait(2)
    finger = table.finger("All passed")
    finger.touch_down()
    finger.touch_move(10, 10)
    finger.touch_up()
    table.settle()
    assert table.game.hand.number == 1


def test_the_screen_gives_no_card_away(table):
    held = tuple(map(Card.parse, ("AS", "KS", "9D", "TD", "QC")))
    table.tap("North calls hearts")
    table.live.tap(ev.Show(Seat.EAST, held))
    play(table, 1, "W:9C N:AC E:QC S:TC")
    play(table, 2, "N:9S E:9D")
    assert table.reads("East must follow spades")
    assert not any(table.reads(card) for card in ("ace of spades", "king of spades", "ace of clubs"))
    table.tap("Menu", "Fix this hand")
    assert table.reads("ace of clubs")
    assert not table.reads("ace of spades")


def test_tapping_at_random_breaks_nothing(table):
    wander(table, random.Random(0), 300)
    assert len(table.live.store.games()) > 0
    assert table.live.state.fault is None


def test_a_game_that_was_cut_off_opens_by_itself(switch_on):
    tablet = switch_on(now=time.time())
    tablet.tap("New game", "Deal", "North calls hearts", "Made it", "East calls clubs")
    tablet = switch_on()
    assert tablet.reads("East called clubs")
    assert tablet.reads("Us 1  Them 0")


def test_an_older_unfinished_game_is_one_tap_away(switch_on):
    tablet = switch_on(now=time.time() - 86400)
    tablet.tap("New game", "Deal", "North calls hearts", "Made it")
    tablet = switch_on()
    assert tablet.reads("North & South 1, East & West 0")
    tablet.tap("Resume")
    assert tablet.reads("Us 1  Them 0")
