"""The light test: every pixel, color, suit, seat and animation, each with what should be seen."""

from typing import NamedTuple

from companion.device.firmware import state
from companion.device.lights import Cheer, Lights, Moment, Pattern, Wheel
from companion.device.status import LinkStatus
from companion.euchre.cards import NO_TRUMP, Suit
from companion.euchre.seats import Seat


class Step(NamedTuple):
    caption: str
    lights: Lights
    seconds: float = 2.0
    """How long to leave it showing."""
    firmware: int = 1
    """The first release that can show it."""


def _cheer(kind: Cheer, gainers: Wheel, ns: int, ew: int) -> Lights:
    # Numbered above any game's, so that going back to the game does not replay its last moment.
    return Lights(ns, ew, moment=Moment(kind, gainers, state.MOST_NUMBER))


_STEPS = (
    Step("Every light is red", Lights(pattern=Pattern.RED), 1.5),
    Step("Every light is green", Lights(pattern=Pattern.GREEN), 1.5),
    Step("Every light is blue", Lights(pattern=Pattern.BLUE), 1.5),
    Step("One light runs clockwise around each wheel, and row by row", Lights(pattern=Pattern.CHASE), 5.2),
    Step(
        "The arrow points North, red is East, and each wheel's 1 is white", Lights(pattern=Pattern.ARROW), 4
    ),
    Step("North-South have 3 in blue, East-West 7 in amber", Lights(3, 7)),
    Step("23 to 12: green points at the tens, in a game to 25", Lights(23, 12, 25), 3),
    Step("Green clubs, made by North", Lights(3, 7, 10, Suit.CLUBS, Seat.NORTH)),
    Step("Orange diamonds, made by East", Lights(3, 7, 10, Suit.DIAMONDS, Seat.EAST)),
    Step("Red hearts, made by South", Lights(3, 7, 10, Suit.HEARTS, Seat.SOUTH)),
    Step("Blue spades, with West alone", Lights(3, 7, 10, Suit.SPADES, Seat.WEST, alone=True)),
    Step("A yellow ring for no trump, made by South", Lights(3, 7, 10, NO_TRUMP, Seat.SOUTH), firmware=2),
    Step(
        "Dim hearts, then a question mark: nobody tapped the call",
        Lights(3, 7, 10, Suit.HEARTS, inferred=True),
        4,
        3,
    ),
    Step("North-South are 2 below zero, in red", Lights(-2, 7), 3, 3),
    Step("A third player has 5 in pink, on a third wheel or else on the die", Lights(3, 7, third=5), 3, 3),
    Step("A point to North-South", _cheer(Cheer.POINTS, Wheel.NS, 4, 7)),
    Step("East-West euchre them", _cheer(Cheer.EUCHRE, Wheel.EW, 4, 9), 2.5),
    Step("East-West renege", _cheer(Cheer.RENEGE, Wheel.NS, 6, 9), 3),
    Step("North-South win", _cheer(Cheer.WIN, Wheel.NS, 10, 9), 4.5),
)


def walk(board: LinkStatus) -> list[Step]:
    """The steps that this board can show."""
    return [step for step in _STEPS if step.firmware <= (board.firmware or 1)]
