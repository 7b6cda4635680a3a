"""Three at the table, or two, and the scorepad: played by touch, with the mock lights."""

import random

import pytest

from companion.device.mock import Mock
from companion.euchre import events as ev
from companion.euchre.cards import Suit
from companion.euchre.rules import GameKind, Rules
from companion.euchre.score import Score
from companion.euchre.seats import Seat, Team
from companion.records.settings import Settings
from tests.device.support import link_to
from tests.ui.tour import NAMES, deal, name_seats, play, wander

pytestmark = pytest.mark.opengl

N, E, S, W = Seat


def lights(tablet, board=None):
    assert tablet.live.link.settled(10)
    return (board or tablet.live.link.mock).lights


def sit_three(tablet):
    tablet.tap("New game")
    name_seats(tablet, NAMES)
    tablet.tap("Leave a seat empty", "Émile", "Deal")


def test_a_three_handed_game(switch_on):
    sit_three(tablet := switch_on(port=link_to(board := Mock(wheels=3), speed=1)))
    assert tablet.game.start.names == ("Rose", "Walt", "June", "")
    assert not [name for name in tablet.buttons if "West" in name]
    tablet.tap("North calls hearts")
    assert lights(tablet, board).trump is Suit.HEARTS
    assert "Go alone" not in tablet.buttons
    tablet.tap("All five")
    assert tablet.reads("Rose deals"), "the deal passes over the empty chair"
    tablet.tap("North calls clubs", "Euchred")
    assert tablet.reads("Euchred, +2 for Walt and June")
    tablet.tap("South calls spades", "Made it", "Add points", "Walt")
    shown = lights(tablet, board)
    assert (shown.ns, shown.ew, shown.third) == (5, 2, 5)
    tablet.tap("South calls clubs", "Menu", "Call a renege")
    assert tablet.buttons == ["Close", "Rose", "Walt", "June"]
    tablet.tap("Walt")
    assert tablet.game.score == Score.of({N: 5, E: 2, S: 7})
    tablet.tap("South calls hearts", "All five")
    assert tablet.reads("June wins!")
    tablet.tap("Score sheet", "Hand 6", "June, hearts", "East calls hearts", "Done", "Back", "Back")
    assert tablet.game.score == Score.of({N: 5, E: 5, S: 7})
    assert tablet.live.store.games()[0].kind is GameKind.THREE


def test_a_board_with_two_wheels_is_explained_on_the_table_screen(switch_on):
    sit_three(tablet := switch_on(port="mock"))
    tablet.soon(lambda: tablet.reads("June has no wheel: that score shows on the die between hands."))


def test_a_renege_among_three_is_proved_and_costs_two_to_each_of_the_others(tablet):
    sit_three(tablet)
    tablet.tap("East calls hearts")
    tricks = ("N:QH E:9C S:JH", "S:AS N:JD E:KS", "N:AH E:KH S:TH", "N:AC E:TC S:QC", "N:AD E:QD S:TD")
    for number, trick in enumerate(tricks, 1):
        play(tablet, number, trick)
    tablet.tap("See the proof", "Yes, a renege")
    assert tablet.game.score == Score.of({N: 2, S: 2})


def test_two_play_in_any_two_chairs_and_the_chairs_are_remembered(switch_on):
    tablet = switch_on()
    tablet.tap("New game", "Leave a seat empty", "South", "Leave a seat empty", "North")
    assert "Leave a seat empty" not in tablet.buttons
    tablet.tap("Deal", "East calls hearts", "All five")
    assert tablet.reads("Me 2  You 0")
    assert tablet.reads("Me 0  You 2")
    tablet = switch_on()
    assert tablet.app.shell.settings.default_rules == Rules(), "an evening starts from these"
    tablet.tap("New game", "Fill South", "House rules", "Club", "Done", "Deal")
    assert (tablet.game.seating.seats, tablet.game.rules.hands) == ((E, S, W), 8)


def test_a_scorepad_game(switch_on, tmp_path):
    tablet = switch_on(port="mock")
    tablet.tap("Scorepad", "Name NS")
    tablet.type("Reds")
    tablet.tap("EW deals", "Target: Type", "1", "5", "Done", "Start")
    assert tablet.game.hand.dealer in Team.EW
    tablet.tap("Trump", "Clubs")
    assert (lights(tablet).trump, lights(tablet).inferred) == (Suit.CLUBS, False)
    tablet.tap("4 for NS")
    assert (lights(tablet).ns, lights(tablet).target, lights(tablet).trump) == (4, 15, None)
    assert tablet.game.hand.dealer in Team.NS
    tablet.tap("Other points", "NS: More", "NS: More", "EW: Type", "Minus", "5", "Done", "Done")
    assert (tablet.game.score, tablet.game.hand.number) == (Score(6, -5), 3)
    tablet.tap("3 for EW", "Undo", "Score sheet")
    assert tablet.reads("+2 for Reds, \u22125 for Them")
    tablet.tap("Hand 1", "NS: Type", "1", "2", "Done", "Done", "Back", "1 for NS")
    assert tablet.reads("A win for Reds!")
    assert tablet.live.store.games()[0].kind is GameKind.SCOREPAD
    tablet.tap("Rematch")
    assert (tablet.game.score, tablet.game.start.teams) == (Score(), ("Reds", "Them"))
    assert Settings.load(tmp_path).scorepad_target == 15


def test_an_ordinary_hand_is_scored_by_its_points_alone_in_two_taps(table):
    table.tap("Add points", "2 for EW")
    assert table.game.entries[-1].event == ev.Points(Score(0, 2))
    assert table.reads("West deals")
    assert table.reads("Last hand: +2 for East & West.")


@pytest.mark.slow
@pytest.mark.parametrize("rules", [Rules(empty=(W,)), Rules(empty=(N, E)), Rules(scorepad=True, target=50)])
def test_tapping_at_random_breaks_nothing(tablet, rules):
    deal(tablet, rules)
    wander(tablet, random.Random(0), 150, stay=True)
    assert len(tablet.game.entries) > 10
    assert tablet.live.state.fault is None
