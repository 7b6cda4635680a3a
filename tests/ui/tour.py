"""An evening that passes through every screen, stopping at each."""

from contextlib import contextmanager

import numpy as np

from companion.euchre import events as ev
from companion.euchre.cards import Card, Suit
from companion.euchre.position import Play, Trick
from companion.euchre.rules import Outcome
from companion.euchre.seats import Seat
from companion.records.database import StoreError

NAMES = {"North": "Rose", "East": "Walt", "South": "June", "West": "Émile"}


def play(tablet, trick, plays):
    for play in plays.split():
        tablet.live.tap(ev.Played(trick, Seat(play[0]), Card.parse(play[2:])))
    tablet.settle()


def _trick(text):
    plays = [Play(Seat(play[0]), None if "?" in play else Card.parse(play[2:])) for play in text.split()]
    return Trick(tuple(plays), plays[0].seat)


_BLANK = tuple(Play(seat, None) for seat in Seat.EAST.clockwise())
MISSED = Trick(_BLANK), Trick(_BLANK, Seat.EAST)
"""Two tricks that were played while the camera was off."""


def watched(tablet, *tricks, hand=None, **account):
    """What the camera might say of a hand."""
    told = (each if isinstance(each, Trick) else _trick(each) for each in tricks)
    tablet.live.step(np.full((360, 640, 3), 90, np.uint8))
    tablet.live.tap(ev.Watched(tricks=tuple(told), **account), hand)
    tablet.settle()


@contextmanager
def full_disk(tablet):
    database = tablet.live.store.database
    run = database.run

    def refuse(job, write=False):
        if write:
            raise StoreError(f"{database.path}: the disk is full; free some space")
        return run(job)

    database.run = refuse
    yield
    del database.run


def name_seats(tablet, names):
    for side, name in names.items():
        tablet.tap(f"Name {side}")
        tablet.type(name)


def tour(tablet, names=NAMES):
    """Gives each screen's name while it shows."""
    tap = tablet.tap
    yield "home"
    tap("Rules")
    for lesson in range(1, 4):
        yield f"rules-{lesson}"
        tap("Next")
    yield "rules-4"
    tap("Back", "Settings")
    yield "settings"
    tap("Back", "Camera")
    yield "camera-off"
    tap("Test the lights")
    yield "lights"
    tap("Back", "Choose a camera")
    yield "camera-choice"
    tap("Close", "Teach a deck")
    yield "decks"
    tap("Teach a new deck", "Done")
    yield "teaching"
    tap("Back", "Back", "Back", "New game")
    name_seats(tablet, names)
    tap("Name North")
    yield "typing"
    tap("Cancel", "House rules")
    yield "house-rules"
    tap("More rules")
    yield "more-rules"
    for leaf in (2, 3):
        tap("Next")
        yield f"more-rules-{leaf}"
    tap("Back", "Back")
    yield "new-game"
    tap("Deal")
    yield "bidding"
    tap("North calls hearts")
    yield "manual"
    tap("All five")
    yield "moment"
    tap("East calls spades", "Go alone")
    yield "loner"
    tap("Change the call")
    yield "call"
    tap("Close", "Menu")
    yield "menu"
    tap("Set the score")
    yield "set-score"
    tap(
        "Close",
        "All five",
        "South calls clubs",
        "Euchred",
        "All passed",
        "North calls diamonds",
        "Made it",
    )
    tablet.wait(5)
    tablet.live.step(np.full((360, 640, 3), 90, np.uint8))
    tap("South calls hearts", "Menu", "Show a hand")
    yield "who"
    tap(names["East"])
    yield "showing"
    tap("Cancel", "Menu", "Throw in")
    yield "question"
    tap("Menu", "Score sheet", "Hand 6", "Not scored yet")
    yield "result"
    tap("Close", "Back", "Back", "Undo")
    yield "undone"
    tablet.wait(30)
    play(tablet, 1, "S:JH W:9H N:QH E:9C")
    play(tablet, 2, "S:AS W:TS N:JD")
    yield "table"
    play(tablet, 2, "E:KS")
    play(tablet, 3, "N:AH E:KH S:TH W:9D")
    tap("North's card")
    yield "card"
    tap("Close")
    play(tablet, 4, "N:AC E:TC S:QC W:KC")
    play(tablet, 5, "N:AD E:QD S:TD W:KD")
    yield "ruling"
    tap("Fix a card")
    yield "hand"
    tap("Back", "Close")
    yield "awaiting"
    tap("See the proof", "Uphold", "Menu", "Score sheet")
    yield "score-sheet"
    tablet.live.pause()
    tap("Back", "South calls spades", "Go alone", "All five", "North calls spades", "Made it")
    yield "finale"
    tap("Home")
    yield "rematch"
    tap("History")
    yield "history"
    tap("Game 1")
    yield "past-game"
    tap("Export")
    yield "export"
    tap("Close", "Delete")
    yield "delete"
    tap("Keep it", "Hand 6")
    yield "replay"
    tap("Back", "Back", "Players")
    yield "players"
    tap(names["North"])
    yield "record"
    tap("Back", "Partnerships")
    yield "partnerships"


QUESTIONS = {
    "call": (ev.Call(Seat.WEST, Suit.DIAMONDS, alone=True), ev.Call(Seat.NORTH, Suit.HEARTS)),
    "dealer": (ev.Deal(Seat.EAST), ev.Deal(Seat.SOUTH)),
    "challenge": (ev.Challenge(Seat.WEST), ev.Challenge(None)),
    "card": (ev.Played(2, Seat.WEST, None), ev.Played(2, Seat.WEST, Card.parse("QD"))),
    "two-cards": tuple(ev.Played(2, Seat.WEST, Card.parse(card)) for card in ("QH", "QD")),
    "result": (ev.Result(Outcome.MARCH), ev.Result(Outcome.MADE)),
}


def rough_evening(tablet, names=NAMES):
    """Like `tour`, for the screens that only a mishap brings."""
    tap = tablet.tap
    tap("New game")
    name_seats(tablet, names)
    tap("Deal", "North calls hearts", "Made it")
    tablet.wait(5)
    for kind, answers in QUESTIONS.items():
        watched(tablet, hand=1, question=ev.Question(answers))
        yield f"asks-{kind}"
    with full_disk(tablet):
        watched(tablet, hand=1, question=ev.Question(QUESTIONS["card"]))
        yield "not-saved-said"
        tablet.wait(30)
        yield "not-saved"
        tap("Not saved")
        yield "not-saved-why"
        tap("Close")
    watched(
        tablet, "N:9C E:AC S:QC W:TC", "E:KC S:?? W:QD N:KH", hand=1, question=ev.Question(QUESTIONS["card"])
    )
    tap("See the hand")
    yield "asked-hand"
    tap("Back")
    watched(tablet, hand=1)
    watched(tablet, "N:9C E:AC S:QC W:TC", "E:KC")
    yield "forgotten-call"
    tap("East calls spades")
    watched(tablet, upcard=(upcard := Card.parse("9D")))
    yield "turned-down"
    watched(tablet, "N:9C E:AC S:QC W:TC", *MISSED, "E:KC", upcard=upcard)
    yield "missed-tricks"
    watched(tablet, "N:9C E:AC S:QC W:TC", "E:KC W:JH", out_of_turn=((2, Seat.WEST),))
    yield "out-of-turn"
    tap("Menu", "Misdeal", "East calls spades")
    tablet.live.tap(ev.Show(Seat.WEST, tuple(map(Card.parse, ("TC", "JH", "9S", "JS", "9D")))))
    tablet.live.tap(ev.Show(Seat.SOUTH, tuple(map(Card.parse, ("QC", "QH", "AH", "JD", "KD")))))
    play(tablet, 1, "N:9C E:AC S:QC W:TC")
    play(tablet, 2, "E:AS S:QH W:JH")
    yield "slip"
    tap("Check the shown hand")
    yield "look-away"
    tap("Show the cards")
    yield "shown-hand"
    tap("nine of spades")
    yield "shown-card"
    tap("Close", "Menu", "The cards played")
    yield "hand-shown"
    tap("Back")
    tap("Menu", "Throw in")
    yield "ruling-shown"
    tap("Uphold", "Menu", "Names and rules")
    yield "this-game"
    tap("House rules", "Hands", *["Length: Less"] * 5, "Back", "Done")
    with full_disk(tablet):
        tap("East calls clubs", "Menu", "Set the score", "NS: 1", "Close", "Made it")
        tablet.wait(30)
        yield "tie"
        tap("Rematch")
        yield "leaving-unsaved"
    tap("Leave anyway", "Menu", "Leave the table", "History", "Game 1", "Hand 3")
    yield "replay-shown"


def deal(tablet, rules, names=None):
    """With South dealing."""
    tablet.app.shell.start(ev.Start(rules, tuple((names or dict.fromkeys(NAMES, "")).values())), Seat.SOUTH)
    tablet.settle()


# These would reach for the machine's own cameras, folders and screen.
OUT_OF_BOUNDS = {
    "Use the camera",
    "Choose a camera",
    "Export",
    "Import",
    "Share",
    "Full screen",
    "Teach a new deck",
}


def wander(tablet, rng, taps):
    """Taps whatever is there, leaning towards the way back so as not to be lost in a keyboard."""
    for _ in range(taps):
        buttons = [name for name in tablet.buttons if name not in OUT_OF_BOUNDS]
        ways_out = [name for name in buttons if name in ("Back", "Close", "Done", "Deal", "Resume", "Menu")]
        tablet.tap(rng.choice(ways_out if ways_out and rng.random() < 0.3 else buttons))
        if rng.random() < 0.05:
            tablet.turn(rng.choice([(800, 480), (480, 800), (640, 480), (600, 600), (480, 1000)]))
