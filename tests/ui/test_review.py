import threading

import pytest

from companion.euchre import events as ev
from companion.euchre.rules import Outcome, Rules
from companion.euchre.score import Score
from companion.euchre.seats import Seat
from companion.ui.pages.game_review import GameReviewPage
from companion.ui.pages.replay import ReplayPage
from tests.review.deals import events, game_of, shown
from tests.review.hands import BLUNDER, CUTTHROAT, FINE_LEAD, GUESS, HOPELESS, RENEGE
from tests.ui.looking import SIZES, faults

pytestmark = pytest.mark.opengl

NAMES = ("Rose", "Walt", "June", "Émile")


def sit(tablet, names=NAMES):
    tablet.app.shell.start(ev.Start(Rules(target=8), names), Seat.NORTH)
    tablet.settle()


def play(tablet, hand, *then):
    number = tablet.game.hand.number
    for event in (*events(*hand), *then):
        tablet.live.tap(event, number)
    tablet.settle()


def thinking():
    return any(thread.name == "review" for thread in threading.enumerate())


def ask(tablet, *buttons):
    for button in buttons:
        tablet.tap(button)
        tablet.soon(lambda: not thinking())
        tablet.settle()


def walk(tablet, names=NAMES):
    sit(tablet, names)
    play(tablet, BLUNDER)
    ask(tablet, "Review")
    yield "review"
    ask(tablet, "Who played it?")
    yield "who"
    ask(tablet, "Try the ten of spades")
    yield "tried"
    tablet.tap("Back")
    play(tablet, HOPELESS[:-1], ev.ThrowIn())
    ask(tablet, "Review")
    yield "thrown-in"
    tablet.tap("Back")
    play(tablet, FINE_LEAD)
    play(tablet, HOPELESS)
    ask(tablet, "Review")
    yield "game"
    assert tablet.reads("it could not have been made")
    ask(tablet, "Last hand")
    yield "hopeless"
    tablet.tap("Back")
    ask(tablet, "Play of the game")
    yield "play-of-the-game"
    sit(tablet, names)
    play(tablet, GUESS, *shown(GUESS))
    ask(tablet, "Review")
    yield "loner"
    game = tablet.game
    tablet.app.shell.open(ReplayPage(tablet.app.shell, game, game.hands[0]))
    tablet.settle()
    yield "replay"
    tablet.tap("Held")
    yield "held"
    tablet.tap("Back")
    three = Rules(empty=(Seat.WEST,), target=5)
    earlier = ev.SetScore(Score.of({Seat.NORTH: 1, Seat.EAST: 4, Seat.SOUTH: 3}))
    game = game_of(*CUTTHROAT, rules=three, then=[ev.Start(three, names), earlier])
    tablet.app.shell.open(GameReviewPage(tablet.app.shell, game))
    tablet.soon(lambda: not thinking())
    tablet.settle()
    yield "game-of-three"
    ask(tablet, "Last hand")
    yield "three"


def test_every_page_fits(tablet):
    assert faults(tablet, walk(tablet), SIZES) == []


@pytest.mark.slow
def test_long_names_stay_on_the_screen(tablet):
    names = ("[b]Ann[/b]", "Wolfeschlegelsteinhausenbergerdorff " + "W" * 28, "Þórð Ñuñez", "שרה")
    assert faults(tablet, walk(tablet, names), [(800, 480), (480, 800)], may_cut=True) == []


def test_it_says_nothing_until_one_tap_asks(tablet):
    sit(tablet)
    play(tablet, BLUNDER)
    assert not tablet.reads("could have")
    assert not thinking()
    ask(tablet, "Review")
    assert tablet.reads("It could have been made by trumping with the ten of spades at trick 1: that would")
    assert tablet.reads("A fair call")
    assert not tablet.reads("Rose threw")
    ask(tablet, "Who played it?")
    assert tablet.reads("Rose threw the queen of clubs at trick 1.")


def test_another_card_is_tried_and_the_best_play_shown(tablet):
    def place(card):
        return tablet.finger(card).pos

    sit(tablet)
    play(tablet, BLUNDER)
    ask(tablet, "Review", "queen of clubs")
    first_trick = place("queen of clubs")
    ask(tablet, "Try the ten of spades")
    assert tablet.reads("3 tricks to Rose & June")
    assert place("ten of spades") == first_trick
    ask(tablet, "ace of hearts", "Try the jack of spades")
    assert tablet.reads("Walt, trick 1")
    ask(tablet, "As played")
    assert place("queen of clubs") == first_trick
    assert tablet.game.score.ew == 2


def test_it_closes_when_the_next_hand_begins_and_cannot_be_had_until_that_is_over(tablet):
    sit(tablet)
    play(tablet, BLUNDER)
    tablet.tap("Review")
    play(tablet, HOPELESS[:4])
    assert not tablet.reads("could have")
    tablet.soon(lambda: not thinking())
    assert "Review" not in tablet.buttons
    tablet.tap("Menu", "Score sheet", "Hand 1")
    assert "Review" not in tablet.buttons
    play(tablet, HOPELESS)
    assert "Review" in tablet.buttons


def test_a_hand_in_the_history_is_reviewed(tablet):
    sit(tablet)
    play(tablet, HOPELESS)
    ask(tablet, "Menu", "Leave the table", "History", "Game 1", "Hand 1", "Review")
    assert tablet.reads("it could not have been made")


def test_a_setting_removes_it_and_a_hand_with_no_cards_has_none(tablet):
    sit(tablet)
    play(tablet, BLUNDER[:3], ev.Result(Outcome.MADE))
    assert "Review" not in tablet.buttons
    play(tablet, BLUNDER)
    assert "Review" in tablet.buttons
    tablet.menu("Settings", "Review of play", "Back")
    assert "Review" not in tablet.buttons
    for _ in range(3):
        play(tablet, HOPELESS)
    assert tablet.game.over
    assert "Review" not in tablet.buttons


def test_a_renege_is_shown_as_played_and_can_be_tried_legally(tablet):
    sit(tablet)
    play(tablet, RENEGE)
    tablet.live.tap(ev.Ruling(Seat.SOUTH, 3, upheld=True), 1)
    tablet.settle()
    ask(tablet, "Review")
    assert tablet.reads("A renege settled it")
    ask(tablet, "ten of clubs", "Try the queen of spades")
    assert tablet.reads("1 trick to Rose & June")


def test_a_fault_is_logged_and_the_game_goes_on(tablet, tmp_path, monkeypatch):
    monkeypatch.setattr("companion.review.words.sentence", lambda _: 1 / 0)
    sit(tablet)
    play(tablet, BLUNDER)
    ask(tablet, "Review")
    assert tablet.reads("could not be reviewed")
    assert "ZeroDivisionError" in (tmp_path / "faults.log").read_text()
