"""Walks through the screens of a game, stopping at each."""

from contextlib import contextmanager

import numpy as np

from companion.euchre import events as ev
from companion.euchre.cards import Card, Suit
from companion.euchre.position import Play, Trick
from companion.euchre.rules import Outcome, Rules
from companion.euchre.seats import Seat, Team
from companion.records.database import StoreError

NINE_TO_NONE = ("Menu", "More", "Set the score", "NS: Type", "9", "Done", "Done")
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


def throw_in(tablet):
    """As a phone or a taps file can, where the screen has no need of the button."""
    tablet.live.tap(ev.ThrowIn())
    tablet.settle()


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
    tap("Choose a camera")
    yield "camera-choice"
    tap("Close", "Teach a deck")
    yield "decks"
    tap("Teach a new deck", "Done")
    yield "teaching"
    tap("Back", "Back", "Back", "Place the camera")
    for step in range(1, 3):
        yield f"welcome-{step}"
        tap("Next")
    yield "welcome-3"
    tap("Skip", "New game")
    name_seats(tablet, names)
    tap("Name North")
    yield "typing"
    tap("Close", "House rules")
    yield "house-rules"
    for leaf in range(1, 7):
        tablet.swipe(0, -200)
        yield f"house-rules-{leaf}"
    tap("Back")
    yield "new-game"
    tap("Deal")
    yield "bidding"
    tap("Add points")
    yield "points"
    tap("Close", "North calls hearts")
    yield "manual"
    tap("All five")
    yield "moment"
    tap("East calls spades", "Go alone")
    yield "loner"
    tap("Change the call")
    yield "call"
    tap("Close", "Menu")
    yield "menu"
    tap("More", "Set the score")
    yield "set-score"
    tap("NS: Type", "7")
    yield "keypad"
    tap("Close", "Close", "All five", "South calls clubs", "Euchred", "All passed")
    tap("North calls diamonds", "Made it")
    tablet.wait(5)
    tablet.live.step(np.full((360, 640, 3), 90, np.uint8))
    tap("South calls hearts", "Menu", "More", "Show a hand")
    yield "who"
    tap(names["East"])
    yield "showing"
    tap("Cancel")
    throw_in(tablet)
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
    yield "awaiting"
    tap("See the proof")
    yield "ruling"
    tap("Fix a card")
    yield "hand"
    tap("Back", "Yes, a renege")
    yield "reneged"
    tap("Menu", "Score sheet")
    yield "score-sheet"
    tablet.live.pause()
    tap("Back", "South calls spades", "Go alone", "All five")
    tablet.wait(5)
    yield "barn"
    tap("North calls spades", "Made it")
    yield "finale"
    tap("Home")
    yield "rematch"
    tap("New game", "Name North", "Clear", "Done", "Name North")
    yield "picker"


QUESTIONS = {
    "call": (ev.Call(Seat.WEST, Suit.DIAMONDS, alone=True), ev.Call(Seat.NORTH, Suit.HEARTS)),
    "dealer": (ev.Deal(Seat.EAST), ev.Deal(Seat.SOUTH)),
    "challenge": (ev.Challenge(Seat.WEST), ev.Challenge(None)),
    "card": (ev.Played(2, Seat.WEST, None), ev.Played(2, Seat.WEST, Card.parse("QD"))),
    "two-cards": tuple(ev.Played(2, Seat.WEST, Card.parse(card)) for card in ("QH", "QD")),
    "result": (ev.Result(Outcome.MARCH), ev.Result(Outcome.MADE)),
    "claim": (ev.Claim(Team.NS), ev.Result(Outcome.MADE)),
    "doubtful-claim": (ev.Result(Outcome.MADE), ev.Claim(Team.NS)),
    "trump": (ev.Trumps(Suit.HEARTS), ev.Trumps(Suit.DIAMONDS)),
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
    tap("Close", "Menu", "Fix this hand")
    yield "hand-shown"
    tap("Back")
    throw_in(tablet)
    tap("See the proof")
    yield "ruling-shown"
    tap("Yes, a renege", "Menu", "More", "Names and rules")
    yield "this-game"
    tap("House rules", "Hands", "Length: Type", "3", "Done", "Back", "Done")
    with full_disk(tablet):
        tap("East calls clubs")
        tablet.set_score(NS=1)
        tap("Made it")
        tablet.wait(30)
        yield "tie"
        tap("Home")
        yield "leaving-unsaved"


FIVE_TRICKS = (
    "W:9C N:AC E:QC S:TC",
    "N:AS E:9S S:TS W:QS",
    "N:JH E:9H S:TH W:QH",
    "N:9D E:AD S:TD W:QD",
    "E:KC S:KD W:JC N:KS",
)
"""With hearts trump, North and South take three, and nobody reneges."""


def untapped(tablet, *makers, tricks=FIVE_TRICKS, **account):
    """A hand of hearts that the camera follows to its end, with these as the likeliest callers."""
    calls = tuple(ev.Call(maker, Suit.HEARTS) for maker in makers)
    told = [_trick(each)._replace(taker=None) for each in tricks]
    watched(tablet, *told, **{"stage": ev.Seen.OVER, "trump": Suit.HEARTS, "calls": calls, **account})


def nobody_taps(tablet, names=NAMES):
    """Like `tour`, for a game in which no call is tapped."""
    deal(tablet, Rules(target=7), names)
    watched(tablet, upcard=Card.parse("AH"), trump=Suit.HEARTS)
    yield "picked-up"
    untapped(tablet, Seat.NORTH, tricks=FIVE_TRICKS[:2], stage=ev.Seen.OPEN)
    yield "inferred"
    tablet.tap("Claim the rest")
    yield "who-claims"
    tablet.tap("Close")
    untapped(tablet, Seat.NORTH, Seat.EAST)
    yield "guessed"
    untapped(tablet, Seat.NORTH, tricks=FIVE_TRICKS[:1], stage=ev.Seen.OPEN)
    yield "guess-stays"
    tablet.tap("Menu", "Score sheet")
    yield "guess-on-the-sheet"
    tablet.tap("Back")
    while not tablet.game.reached_end:
        untapped(tablet, Seat.NORTH, Seat.EAST)
    yield "guesses"
    tablet.tap("Close")
    yield "unconfirmed"


def three_handed(tablet, names=NAMES):
    tap = tablet.tap
    tap("New game")
    name_seats(tablet, names)
    tap("Leave a seat empty")
    yield "which-chair"
    tap(names["West"])
    yield "new-three"
    tap("Deal", "North calls hearts")
    yield "three-manual"
    tap("Euchred")
    yield "three-moment"
    tap("Add points")
    yield "three-points"
    tap("Close")
    tablet.wait(30)
    untapped(
        tablet,
        Seat.NORTH,
        tricks=[" ".join(play for play in each.split() if play[0] != "W") for each in FIVE_TRICKS],
    )
    tablet.wait(30)
    watched(tablet, "S:JD N:AH")
    yield "three-table"
    tap("Menu", "Fix this hand")
    yield "three-hand"
    tap("None")
    yield "three-call"
    tap("Close", "Back", "Menu", "Score sheet")
    yield "three-sheet"
    tap("Back")
    tablet.set_score(E=10)
    yield "three-guesses"
    tap("That's right")
    yield "three-finale"


def scorepad(tablet, names=None):
    tap = tablet.tap
    tap("Scorepad", "Name NS")
    tablet.type(names["East"] if names else "Aces")
    tap("Name EW")
    tablet.type(names["West"] if names else "Jokers")
    tap("Target: Type", "3", "2", "Done")
    yield "new-scorepad"
    tap("Start", "4 for NS", "Trump")
    yield "pad-trump"
    tap("Clubs", "Other points", "NS: More", "EW: Type", "Minus", "1", "2", "Done")
    yield "pad-points"
    tap("Done", "Trump", "Spades")
    yield "scorepad"
    tap("Menu")
    yield "pad-menu"
    tap("Score sheet")
    yield "pad-sheet"


def deal(tablet, rules, names=None):
    """With South dealing."""
    tablet.app.shell.start(ev.Start(rules, tuple((names or dict.fromkeys(NAMES, "")).values())), Seat.SOUTH)
    tablet.settle()


# These would reach for the machine's own cameras, folders and screen.
OUT_OF_BOUNDS = {
    "Use the camera",
    "Choose a camera",
    "Use a phone",
    "Phones",
    "Say the score aloud",
    "Save this hand",
    "Export",
    "Import",
    "Share",
    "Full screen",
    "Teach a new deck",
}


def wander(tablet, rng, taps, *, stay=False):
    """Taps whatever is there, leaning towards the way back so as not to be lost in a keyboard."""
    for _ in range(taps):
        buttons = [
            name
            for name in tablet.buttons
            if name not in OUT_OF_BOUNDS | ({"Leave the table", "Home"} if stay else set())
        ]
        ways_out = [name for name in buttons if name in ("Back", "Close", "Done", "Deal", "Resume", "Menu")]
        tablet.tap(rng.choice(ways_out if ways_out and rng.random() < 0.3 else buttons))
        if rng.random() < 0.05:
            tablet.turn(rng.choice([(800, 480), (480, 800), (640, 480), (600, 600), (480, 1000)]))
