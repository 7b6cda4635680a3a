"""Everything that can be said about a game. The log of these is the truth; all else is computed.

An event belongs to a hand. Saying a thing again (the call of hand 3, West's card in its second trick)
corrects what was said before, and `Undo` takes an entry back by its id.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum

from companion.errors import InputError
from companion.euchre.cards import Card, Trump, playable
from companion.euchre.position import TRICKS, Trick
from companion.euchre.rules import MOST_POINTS, Outcome, Rules
from companion.euchre.score import Score
from companion.euchre.seats import Player, Seat, Side, check_name


def _check_cards(*cards: Card | None) -> None:
    for card in filter(None, cards):
        if cards.count(playable(card)) > 1:
            raise InputError(f"{card} is there twice")


def _check_trick(number: int) -> None:
    if not 1 <= number <= TRICKS:
        raise InputError(f"a hand has tricks 1 to {TRICKS}, not {number}")


def _check_points(points: Score, most: int, what: str) -> None:
    if max(map(abs, points.by_seat)) > most:
        raise InputError(f"{what} is at most {most} points")


@dataclass(frozen=True)
class Start:
    """The rules and the players, for the whole game."""

    rules: Rules = field(default_factory=Rules)
    names: tuple[str, ...] = ("", "", "", "")
    """North, East, South, West. Empty for a player with no name."""
    ids: tuple[str, ...] = ("", "", "", "")
    """Of the same players."""
    teams: tuple[str, str] = ("", "")
    """The names of North-South and East-West. Empty for a team that goes by its players."""

    def __post_init__(self) -> None:
        if not len(self.names) == len(self.ids) == len(self.players) == len(Seat):
            raise InputError("a table has four seats")
        for team in self.teams:
            check_name(team)

    @property
    def players(self) -> tuple[Player, ...]:
        return tuple(map(Player, self.names, self.ids))


@dataclass(frozen=True)
class Substitute:
    """Another player has this seat, from this hand on."""

    seat: Seat
    player: Player


@dataclass(frozen=True)
class CameraSide:
    """The camera looks from this seat's side of the table."""

    seat: Seat


@dataclass(frozen=True)
class SetScore:
    """The score as this hand begins, whatever came before. A tap is written as the `Adjust` that gives it."""

    score: Score

    def __post_init__(self) -> None:
        _check_points(self.score, MOST_POINTS, "a score")


@dataclass(frozen=True)
class Adjust:
    """Points that the table adds or takes away by hand, before this hand."""

    points: Score

    def __post_init__(self) -> None:
        _check_points(self.points, 2 * MOST_POINTS, "an adjustment")


@dataclass(frozen=True)
class Finish:
    """The game is cut short before this hand, and the score stands."""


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
    trump: Trump
    alone: bool = False
    insisted: bool = field(default=False, compare=False)
    """The table has said that the partner plays, though a Canadian loner would send them out."""


@dataclass(frozen=True)
class Trumps:
    """This is trump, whoever called it. None puts the die out."""

    trump: Trump | None


@dataclass(frozen=True)
class Makers:
    """This side called trump. Which of two partners it was stays a guess."""

    side: Side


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
class Exchange:
    """A seat has gone under, or taken its partner's best, so what it showed before proves nothing."""

    seat: Seat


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
    """The unfinished trick and all after it go to this team, or to this player where there are no teams."""

    team: Side


@dataclass(frozen=True)
class ThrowIn:
    """The table stops playing a hand whose points are settled."""


@dataclass(frozen=True)
class Result:
    """The hand is scored by this alone, whatever cards were recorded or reneges upheld before it."""

    outcome: Outcome


@dataclass(frozen=True)
class Points:
    """The hand is worth these points, whatever else is known of it. It needs no call."""

    points: Score

    def __post_init__(self) -> None:
        _check_points(self.points, MOST_POINTS, "a hand")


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


@dataclass(frozen=True)
class Redo:
    target: int | None = None
    """The id of an entry that undid something. None, in a tap, means the latest."""


Answer = Call | Trumps | Makers | Challenge | Deal | Played | Claim | Result


@dataclass(frozen=True)
class Question:
    """What the camera cannot settle. Tapping one of the answers, or any other of their kind, settles it."""

    answers: tuple[Answer, ...]
    """The likeliest first. They are all of one kind, except that a claim may stand among results."""


class Seen(StrEnum):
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
    stage: Seen = Seen.OPEN
    proven: tuple[tuple[int, Seat], ...] = ()
    """The reneges, by trick and seat, that no likely story explains away."""
    out_of_turn: tuple[tuple[int, Seat], ...] = ()
    question: Question | None = None
    until: int = 0
    """The id of the last landing that belongs to this hand."""
    trump: Trump | None = None
    """What the cards say is trump, once that is sure enough to light the die."""
    calls: tuple[Call, ...] = ()
    """The calls that fit the cards, the likeliest first, where the table tapped none."""
    challenger: Seat | None = None
    """Who defended alone against a loner whose call was not tapped."""
    laid_down: Seat | None = None
    """Who laid down the rest of their cards. Those are not among the tricks."""
    takes_rest: bool = False
    """The cards laid down were sure winners, so they count as a claim."""


Ending = PassOut | Misdeal | Claim | ThrowIn | Result | Points
Event = (
    Start
    | Substitute
    | CameraSide
    | SetScore
    | Adjust
    | Finish
    | Upcard
    | Show
    | Exchange
    | Answer
    | Ending
    | Reopen
    | Ruling
    | Spotted
    | Undo
    | Redo
    | Watched
)


@dataclass(frozen=True)
class Stamp:
    """Tells one tap from every other, so that it can be sent twice and act once."""

    id: str
    """Chosen by whoever sends the tap, and never used for another."""
    author: str = ""
    """Where it was tapped. Empty for the table's own screen."""

    def __post_init__(self) -> None:
        check_name(self.id, "tap's id")
        check_name(self.author, "tap's author")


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
    stamp: Stamp | None = None
