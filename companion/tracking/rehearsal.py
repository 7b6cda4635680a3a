"""A rehearsal: each player lays a card in turn, and is told that all is ready or what to move."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from companion.euchre.cards import CARDS, Card
from companion.euchre.seats import Seat
from companion.tracking.landing import Landing
from companion.tracking.layout import Layout
from companion.tracking.plane import Shape
from companion.tracking.sight import placement
from companion.tracking.tabletop import Tabletop
from companion.vision.sighting import Advice, Look, Region

TURN = 7.0
"""Seconds for each player, so that four take under half a minute."""
_SETTLING = 1.0  # seconds for a second look at the last card, and for the first picture to be read
_CLEAR = 0.8
_ROOM = 3.0  # index heights from a card's middle to the picture's edge, short of which a corner is cut off
_ANY = {card: card for card in CARDS}


class Problem(NamedTuple):
    cause: str
    remedy: str


@dataclass(frozen=True)
class Progress:
    turn: Seat | None
    """Who is to lay a card. None once all have."""
    cards: tuple[tuple[Seat, Card | None], ...] = ()
    """What was read of each so far."""
    problems: tuple[Problem, ...] | None = None
    """None until it is over. Empty if all is ready."""
    side: Seat | None = None
    """Where the cards say that the camera is, if that is not where it was said to be."""


class Rehearsal:
    def __init__(self, camera_side: Seat, layout: Layout) -> None:
        """What it learns of the table stays in `layout`."""
        self.tabletop = Tabletop()
        self.tabletop.layout = layout
        self._side, self._seats = camera_side, Seat.NORTH.clockwise()
        self._laid: list[int | None] = []
        self._landings: dict[int, Landing] = {}
        self._shapes: dict[int, Shape] = {}
        self._fault: Advice | None = None
        self._began: float | None = None
        self._asked = 0.0
        self.progress = Progress(self._seats[0])

    def see(self, at: float, looks: Sequence[Look], picture: Region) -> None:
        if self._began is None:
            self._began = self._asked = at
        for look in looks:
            self._fault = look.fault or self._fault
            for landing in self.tabletop.see(look, _ANY):
                # What lay there already came from nowhere.
                found = at - self._began < _SETTLING and landing.came == (0, 0)
                if landing.id not in self._landings and not found and (landing.unread or _is_card(landing)):
                    self._take(landing.id, at)
                self._landings[landing.id] = landing
                if corners := self.tabletop.corners(landing):
                    self._shapes[landing.id] = Shape.of(corners)
        if at - self._asked > TURN:
            self._take(None, at)
        if self.progress.problems is None:
            self.progress = self._judge(at, picture)

    def _take(self, landing: int | None, at: float) -> None:
        if len(self._laid) < len(self._seats):
            self._laid.append(landing)
            self._asked = at

    def _judge(self, at: float, picture: Region) -> Progress:
        laid = {
            seat: self._landings.get(each or 0) for seat, each in zip(self._seats, self._laid, strict=False)
        }
        cards = tuple((seat, _read(landing)) for seat, landing in laid.items())
        if len(laid) < len(self._seats):
            return Progress(self._seats[len(laid)], cards)
        if at - self._asked < _SETTLING:
            return Progress(None, cards)
        return Progress(None, cards, tuple(dict.fromkeys(self._problems(laid, picture))))

    def _problems(self, laid: dict[Seat, Landing | None], picture: Region) -> Iterator[Problem]:
        if not any(laid.values()):
            yield Problem(
                "No card was seen",
                self._fault.remedy if self._fault else "Point the camera at the middle of the table",
            )
            return
        if advice := placement(self.tabletop.layout.plane):
            yield Problem(advice.message, advice.remedy)
        for seat, landing in laid.items():
            whose, shape = f"{seat.name.title()}'s card", self._shapes.get(landing.id if landing else 0)
            aim = f"Turn the camera toward {seat.name.title()}, or play nearer the middle"
            if not landing:
                yield Problem(f"{whose} was not seen", aim)
            elif shape and not picture.grown(-_ROOM * shape.size).holds(
                (shape.middle.real, shape.middle.imag)
            ):
                yield Problem(f"{whose} is at the edge of the picture", aim)
            elif not _read(landing):
                yield Problem(f"{whose} could not be read", (self._fault or advice or Advice.UNREAD).remedy)


def _is_card(landing: Landing) -> bool:
    return sum(chance for _, chance in landing.odds) > 0.5


def _read(landing: Landing | None) -> Card | None:
    return landing.odds[0][0] if landing and landing.odds and landing.odds[0][1] > _CLEAR else None
