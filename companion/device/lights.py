"""All that the lights show."""

from dataclasses import dataclass
from enum import Flag, StrEnum, auto

from companion.euchre.cards import Trump
from companion.euchre.seats import Seat


class Wheel(Flag):
    """One of the scoring wheels, or several of them."""

    NS = auto()
    EW = auto()
    THIRD = auto()


class Cheer(StrEnum):
    POINTS = "points"
    EUCHRE = "euchre"
    RENEGE = "renege"
    WIN = "win"


class Pattern(StrEnum):
    """Shown in place of the game, to test a build."""

    RED = "red"
    GREEN = "green"
    BLUE = "blue"
    CHASE = "chase"
    ARROW = "arrow"


@dataclass(frozen=True)
class Moment:
    """The latest thing worth an animation."""

    kind: Cheer
    gainers: Wheel
    """Those whose players gain by it."""
    number: int
    """Grows through a game. Going back to a lower one is an undo, and plays nothing."""


@dataclass(frozen=True)
class Lights:
    ns: int = 0
    ew: int = 0
    target: int | None = 10
    """None in a game of a fixed number of hands."""
    trump: Trump | None = None
    maker: Seat | None = None
    alone: bool = False
    moment: Moment | None = None
    pattern: Pattern | None = None
    brightness: int | None = None
    """In percent. None leaves it to the board's own setting."""
    third: int | None = None
    """The score of a third player, if there is one."""
    inferred: bool = False
    """Whether only the cards say what is trump."""
