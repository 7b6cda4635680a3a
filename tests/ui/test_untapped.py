"""A table that taps nothing: inferred trump, guessed scores, and hands that end early."""

import pytest

from companion.euchre import events as ev
from companion.euchre.cards import Card, Suit
from companion.euchre.rules import Outcome, Rules
from companion.euchre.score import Score
from companion.euchre.seats import Seat, Team
from companion.ui.paint.shapes import Icon
from tests.ui.tour import FIVE_TRICKS, deal, untapped, watched

pytestmark = pytest.mark.opengl

N, E, S, W = Seat
RENEGED = (
    "S:JH W:9H N:QH E:9C",
    "S:AS W:TS N:9S E:KS",
    "S:TH W:9D N:AH E:KH",
    "N:AC E:TC S:QC W:KC",
    "N:AD E:QD S:TD W:KD",
)


def test_an_inferred_trump_looks_different_until_the_call_is_tapped(table):
    watched(table, upcard=Card.parse("AH"), trump=Suit.HEARTS)
    assert table.reads("It looks like hearts")
    assert Icon.QUERY in table.signs
    table.tap("East calls hearts")
    assert table.reads("East called hearts")
    assert Icon.QUERY not in table.signs


def test_a_guessed_score_is_marked_and_its_buttons_stay_through_the_next_hand(table):
    untapped(table, N, E)
    assert (table.game.score, Icon.QUERY in table.signs) == (Score(1, 0), True)
    table.wait(10)
    untapped(table, N, tricks=FIVE_TRICKS[:4], stage=ev.Seen.OPEN)
    assert table.reads("Who called hearts last time?")
    assert {"North & South", "East & West", "Claim the rest", "Throw in"} <= set(table.buttons)
    table.tap("East & West")
    assert (table.game.score, table.game.guesses) == (Score(2, 0), ())
    assert not table.reads("Who called")


def test_no_win_is_announced_until_every_guess_is_confirmed_on_one_sheet(tablet):
    deal(tablet, Rules(target=3))
    for _ in range(3):
        untapped(tablet, N, E)
    assert not tablet.reads("win!")
    assert tablet.reads("North & South 3, East & West 0")
    tablet.tap("Close", "Check the score", "That's right")
    assert tablet.reads("North & South win!")


def test_a_guess_that_is_changed_on_the_sheet_may_end_the_game_sooner(tablet):
    deal(tablet, Rules(target=3))
    for _ in range(3):
        untapped(tablet, N, E)
    tablet.tap("Hand 1: East & West", "That's right")
    assert (len(tablet.game.hands), tablet.game.winner, tablet.live.state.refusal) == (2, Team.NS, None)


def test_with_no_call_tapped_the_sheet_also_asks_who_dealt_first(tablet):
    deal(tablet, Rules(target=2))
    untapped(tablet, E, N)
    assert tablet.game.hands[0].dealer is Seat.SOUTH
    tablet.tap("Who dealt hand 1?: West")
    assert tablet.game.hands[0].dealer is Seat.WEST


def test_play_goes_on_if_the_guesses_won_the_game_too_soon(tablet):
    deal(tablet, Rules(target=2))
    untapped(tablet, E, N)
    tablet.tap("Hand 1: North & South")
    assert tablet.reads("North & South 1, East & West 0")
    tablet.tap("That's right")
    assert "North calls clubs" in tablet.buttons


@pytest.mark.parametrize("answer", [["Yes"], ["No", "Spades"]])
def test_a_renege_that_rests_on_an_inferred_trump_names_nobody_until_trump_is_confirmed(tablet, answer):
    deal(tablet, Rules())
    untapped(tablet, S, tricks=RENEGED, proven=((1, E),))
    assert tablet.reads("Were hearts trump?")
    assert not tablet.reads("renege")
    tablet.tap(*answer)
    assert tablet.game.hands[0].trump.word == {"Yes": "hearts"}.get(answer[-1], answer[-1].lower())
    if answer == ["Yes"]:
        assert tablet.reads("Did East renege?")


@pytest.mark.parametrize(
    ("answers", "taps", "said"),
    [
        ((ev.Claim(Team.NS), ev.Result(Outcome.MADE)), ["Yes"], ev.Claim(Team.NS)),
        ((ev.Claim(Team.NS), ev.Result(Outcome.MADE)), ["No", "Euchred"], ev.Result(Outcome.EUCHRED)),
        ((ev.Result(Outcome.MADE), ev.Claim(Team.NS)), ["No: made it"], ev.Result(Outcome.MADE)),
    ],
)
def test_cards_that_are_laid_down_bring_one_question(table, answers, taps, said):
    table.tap("South calls hearts")
    watched(table, *FIVE_TRICKS[:2], stage=ev.Seen.OVER, laid_down=S, question=ev.Question(answers))
    assert table.reads("Did South take the rest?")
    table.tap(*taps)
    assert table.game.hands[0].said.ending == said


@pytest.mark.parametrize(
    ("taps", "said"), [(["Claim the rest", "East & West"], ev.Claim(Team.EW)), (["Throw in"], ev.ThrowIn())]
)
@pytest.mark.parametrize("call", [[], ["North calls hearts"]])
def test_a_claim_and_a_throw_in_are_on_the_table_screen(table, call, taps, said):
    table.tap(*call)
    untapped(table, N, tricks=FIVE_TRICKS[:2], stage=ev.Seen.OPEN)
    table.tap(*taps)
    assert table.game.hands[0].said.ending == said


def test_a_wrongly_tapped_dealer_is_asked_about_by_the_number_of_the_hand(table):
    table.tap("North calls hearts", "Made it", "East calls clubs")
    watched(table, hand=1, question=ev.Question((ev.Deal(E), ev.Deal(S))))
    assert table.reads("Who dealt hand 1?")
    assert table.words[table.words.index("by the cards") - 1] == "East"
    table.tap("East")
    assert [hand.dealer for hand in table.game.hands] == [E, S]
