"""Everything that can be said about a game. The log of these is the truth; all else is computed.

An event belongs to a hand. Saying a thing again (the call of hand 3, West's card in its second trick)
corrects what was said before, and `Undo` takes an entry back by its id.
"""

from __future__ import annotations

import unicodedata
from dataclasses import dataclass, field
from enum import StrEnum

from companion.errors import InputError
from companion.euchre.cards import DECK, Card, Suit
from companion.euchre.rules import MOST_POINTS, Outcome, Rules
from companion.euchre.score import Score
from companion.euchre.seats import Seat, Team
from companion.euchre.tricks import TRICKS, Trick

LONGEST_NAME = 64


def _check_cards(*cards: Card | None) -> None:
    for card in cards:
        if card and card not in DECK:
            raise InputError(f"{card} is not in a Euchre deck (9 to A)")
        if card and cards.count(card) > 1:
            raise InputError(f"{card} is there twice")


def _check_trick(number: int) -> None:
    if not 1 <= number <= TRICKS:
        raise InputError(f"a hand has tricks 1 to {TRICKS}, not {number}")


@dataclass(frozen=True)
class Start:
    """The rules and the players, for the whole game."""

    rules: Rules = field(default_factory=Rules)
    names: tuple[str, ...] = ("", "", "", "")
    """North, East, South, West. Empty for a player with no name."""

    def __post_init__(self) -> None:
        if len(self.names) != len(Seat) or any(len(name) > LONGEST_NAME for name in self.names):
            raise InputError(f"a game has four names of at most {LONGEST_NAME} characters")
        for name in self.names:
            if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
                raise InputError(f"the name {name!r} has a character that cannot be shown")


@dataclass(frozen=True)
class CameraSide:
    """The camera looks from this seat's side of the table."""

    seat: Seat


@dataclass(frozen=True)
class SetScore:
    """The score as this hand begins."""

    score: Score

    def __post_init__(self) -> None:
        if not all(0 <= self.score[team] <= MOST_POINTS for team in Team):
            raise InputError(f"a score is from 0 to {MOST_POINTS}")


@dataclass(frozen=True)
class Deal:
    """Who deals this hand. Unsaid, the deal moves left."""

    dealer: Seat


@dataclass(frozen=True)
class Upcard:
    card: Card | None

    def __post_init__(self) -> None:
        _check_cards(self.card)


@dataclass(frozen=True)
class Call:
    maker: Seat
    trump: Suit
    alone: bool = False


@dataclass(frozen=True)
class Challenge:
    """An opponent challenges the loner. None withdraws the challenge."""

    seat: Seat | None


@dataclass(frozen=True)
class Show:
    """The cards that a seat holds. With none: that seat is about to hold them up to the camera."""

    seat: Seat
    cards: tuple[Card, ...] = ()
    doubtful: tuple[Card, ...] = ()
    """Those of them that the camera may have misread."""

    def __post_init__(self) -> None:
        _check_cards(*self.cards)
        if len(self.cards) not in (0, TRICKS):
            raise InputError(f"a hand is five cards, not {len(self.cards)}")


@dataclass(frozen=True)
class Played:
    """A seat's card in a trick, legal or not. None if nobody saw it."""

    trick: int
    seat: Seat
    card: Card | None

    def __post_init__(self) -> None:
        _check_trick(self.trick)
        _check_cards(self.card)


@dataclass(frozen=True)
class PassOut:
    """All passed twice."""


@dataclass(frozen=True)
class Misdeal:
    """A misdeal or a farmer's hand: the cards are dealt again."""


@dataclass(frozen=True)
class Claim:
    """The unfinished trick and all after it go to this team."""

    team: Team


@dataclass(frozen=True)
class ThrowIn:
    """The table stops playing a hand whose points are settled."""


@dataclass(frozen=True)
class Result:
    """The hand is scored by this alone, whatever cards were recorded or reneges upheld before it."""

    outcome: Outcome


@dataclass(frozen=True)
class Reopen:
    """The hand is not over, however it was ended."""


@dataclass(frozen=True)
class Ruling:
    """The table's word on a renege that the referee raised."""

    seat: Seat
    trick: int
    upheld: bool

    def __post_init__(self) -> None:
        _check_trick(self.trick)


@dataclass(frozen=True)
class Spotted:
    """A renege that the table saw for itself. It needs no proof, and settles the hand."""

    seat: Seat


@dataclass(frozen=True)
class Undo:
    target: int | None = None
    """An entry's id. None, in a tap, means the last thing done."""


Answer = Call | Challenge | Deal | Played | Result


@dataclass(frozen=True)
class Question:
    """What the camera cannot settle. Tapping one of the answers, or any other of their kind, settles it."""

    answers: tuple[Answer, ...]
    """All of one kind, the likeliest first."""


class Stage(StrEnum):
    """How far the camera has seen a hand go."""

    OPEN = "open"
    OVER = "over"
    REDEALT = "redealt"
    """A second upcard came with no card played."""


@dataclass(frozen=True)
class Watched:
    """The camera's whole account of a hand so far. What people say of the hand outranks it."""

    upcard: Card | None = None
    tricks: tuple[Trick, ...] = ()
    stage: Stage = Stage.OPEN
    proven: tuple[tuple[int, Seat], ...] = ()
    """The reneges, by trick and seat, that no likely story explains away."""
    out_of_turn: tuple[tuple[int, Seat], ...] = ()
    question: Question | None = None
    until: int = 0
    """The id of the last landing that belongs to this hand."""


Ending = PassOut | Misdeal | Claim | ThrowIn | Result
Event = (
    Start
    | CameraSide
    | SetScore
    | Upcard
    | Show
    | Answer
    | Ending
    | Reopen
    | Ruling
    | Spotted
    | Undo
    | Watched
)


@dataclass(frozen=True)
class Entry:
    """An event in a game's log."""

    id: int
    """Counts from 1."""
    hand: int
    """Counts from 1, pass-outs and misdeals included."""
    event: Event
    at: float = 0.0
    """Seconds on the table's clock: since 1970 in the app, into the film in a replay."""
    tapped: bool = True
    """By a person. Only these are undone."""
