"""An evening that passes through every screen, stopping at each."""

import numpy as np

from companion.euchre import events as ev
from companion.euchre.cards import Card
from companion.euchre.seats import Seat

NAMES = {"North": "Rose", "East": "Walt", "South": "June", "West": "Émile"}


def play(tablet, trick, plays):
    for play in plays.split():
        tablet.live.tap(ev.Played(trick, Seat(play[0]), Card.parse(play[2:])))
    tablet.settle()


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
    for side, name in names.items():
        tap(f"Name {side}")
        tablet.type(name)
    tap("Name North")
    yield "typing"
    tap("Cancel", "House rules")
    yield "house-rules"
    tap("Next")
    yield "house-rules-2"
    tap("Back")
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
    yield "rename"
    tap("Cancel", "Partnerships")
    yield "partnerships"


# These would reach for the machine's own cameras, folders and screen.
_OUT_OF_BOUNDS = {"Use the camera", "Choose a camera", "Export", "Full screen", "Teach a new deck"}


def wander(tablet, rng, taps):
    """Taps whatever is there, leaning towards the way back so as not to be lost in a keyboard."""
    for _ in range(taps):
        buttons = [name for name in tablet.buttons if name not in _OUT_OF_BOUNDS]
        ways_out = [name for name in buttons if name in ("Back", "Close", "Done", "Deal", "Resume", "Menu")]
        tablet.tap(rng.choice(ways_out if ways_out and rng.random() < 0.3 else buttons))
        if rng.random() < 0.05:
            tablet.turn(rng.choice([(800, 480), (480, 800), (640, 480), (600, 600), (480, 1000)]))
