import threading

import pytest

from companion.euchre import events as ev
from companion.euchre.rules import Rules
from companion.euchre.seats import Seat
from companion.ui.pages import review
from tests.review.deals import events
from tests.review.hands import BLUNDER, GUESS, HOPELESS, MARCH_MISSED
from tests.ui.looking import faults

pytestmark = pytest.mark.opengl

NAMES = ("Rose", "Walt", "June", "Émile")


def sit(tablet, names=NAMES):
    tablet.app.shell.start(ev.Start(Rules(target=6), names), Seat.NORTH)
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


def offered(tablet, button):
    """Taps the review's own button for the last hand or the game."""
    page = tablet.app.shell.front
    (choice,) = review.of_game(page) if button == "game" else review.of_hand(page, page.game.hands[-2])
    choice.action()
    tablet.soon(lambda: not thinking())
    tablet.settle()


def walk(tablet, names=NAMES):
    sit(tablet, names)
    play(tablet, BLUNDER)
    offered(tablet, "hand")
    yield "mistake"
    ask(tablet, "Try the ten of spades")
    yield "tried"
    tablet.tap("Back")
    play(tablet, HOPELESS[:-1], ev.ThrowIn())
    offered(tablet, "hand")
    yield "thrown-in"
    tablet.tap("Back")
    play(tablet, MARCH_MISSED)
    play(tablet, HOPELESS)
    offered(tablet, "game")
    yield "game"
    ask(tablet, "Last hand")
    yield "hopeless"
    tablet.tap("Back")
    ask(tablet, "See it")
    yield "play-of-the-game"
    sit(tablet, names)
    play(tablet, GUESS)
    offered(tablet, "hand")
    yield "loner"
    tablet.app.shell.home()
    tablet.settle()
    tablet.tap("History", "Game 1", "Hand 1")
    yield "replay"


def test_every_page_fits(tablet):
    assert faults(tablet, walk(tablet)) == []
