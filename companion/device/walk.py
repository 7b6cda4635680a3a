"""The light test: every pixel, colour, suit, seat and animation, each with what should be seen."""

from typing import NamedTuple

from companion.device.firmware import state
from companion.device.lights import Cheer, Lights, Moment, Pattern
from companion.device.status import Status
from companion.euchre.cards import NO_TRUMP, Suit
from companion.euchre.seats import Seat, Team


class Step(NamedTuple):
    caption: str
    lights: Lights
    seconds: float = 2.0
    """How long to leave it showing."""

    def caption_for(self, board: Status) -> str:
        blank = board.lacks and self.lights.trump is NO_TRUMP
        return "No trump: four faint lights, on this board's firmware" if blank else self.caption


def _cheer(kind: Cheer, team: Team, ns: int, ew: int) -> Lights:
    # Numbered above any game's, so that going back to the game does not replay its last moment.
    return Lights(ns, ew, moment=Moment(kind, team, state.MOST_NUMBER))


WALK = (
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
    Step("A yellow ring for no trump, made by South", Lights(3, 7, 10, NO_TRUMP, Seat.SOUTH)),
    Step("A point to North-South", _cheer(Cheer.POINTS, Team.NS, 4, 7)),
    Step("East-West euchre them", _cheer(Cheer.EUCHRE, Team.EW, 4, 9), 2.5),
    Step("East-West renege", _cheer(Cheer.RENEGE, Team.NS, 6, 9), 3),
    Step("North-South win", _cheer(Cheer.WIN, Team.NS, 10, 9), 4.5),
)
