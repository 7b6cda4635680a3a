"""A rehearsal: each player lays a card in turn, and is told that all is ready or what to move."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from companion.euchre.cards import Card
from companion.euchre.seats import Seat
from companion.tracking.landing import Landing
from companion.tracking.sight import placement
from companion.tracking.tabletop import Tabletop
from companion.vision.sighting import Advice, Face, Region

TURN = 7.0
"""Seconds for each player, so that four take under half a minute."""
_SETTLING = 1.0  # seconds for a second look at the last card, and for the first picture to be read
_CLEAR = 0.8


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


class Rehearsal:
    def __init__(self, players: Mapping[Seat, str]) -> None:
        """`players` are the names by seat, in the order in which they are to lay their cards."""
        self._players, self._seats = players, list(players)
        self._laid: list[int | None] = []
        self._landings: dict[int, Landing] = {}
        self._faces: dict[int, Face] = {}
        self._began: float | None = None
        self._asked = 0.0
        self.progress = Progress(self._seats[0])

    def see(self, at: float, landings: Iterable[Landing], tabletop: Tabletop, picture: Region) -> None:
        if self._began is None:
            self._began = self._asked = at
        for landing in landings:
            lay_there = landing.arrived - self._began < _SETTLING / 3
            if landing.id not in self._landings and not lay_there:
                self._take(landing.id, at)
            self._landings[landing.id] = landing
        self._faces |= tabletop.lying
        if at - self._asked > TURN:
            self._take(None, at)
        if self.progress.problems is not None:
            return
        laid = dict(zip(self._seats, self._laid, strict=False))
        cards = tuple((seat, self._read(landing)) for seat, landing in laid.items())
        if len(laid) < len(self._seats):
            self.progress = Progress(self._seats[len(laid)], cards)
        elif at - self._asked < _SETTLING:
            self.progress = Progress(None, cards)
        else:
            self.progress = Progress(None, cards, tuple(self._problems(laid, tabletop, picture)))

    def _take(self, landing: int | None, at: float) -> None:
        if len(self._laid) < len(self._seats):
            self._laid.append(landing)
            self._asked = at

    def _read(self, landing: int | None) -> Card | None:
        odds = self._landings[landing].odds if landing else ()
        return odds[0][0] if odds and odds[0][1] > _CLEAR else None

    def _problems(
        self, laid: dict[Seat, int | None], tabletop: Tabletop, picture: Region
    ) -> Iterator[Problem]:
        if not any(laid.values()):
            yield Problem(
                "No card was seen", "Point the camera at the middle of the table, and light it well"
            )
            return
        if advice := placement(tabletop.plane):
            yield Problem(advice.message, advice.remedy)
        for seat, landing in laid.items():
            name, face = self._players[seat], self._faces.get(landing or 0)
            aim = f"Turn the camera toward {name}, or play nearer the middle"
            if not face:
                yield Problem(f"{name}'s card was not seen", aim)
            elif not all(picture.holds((each.real, each.imag)) for each in face.outline.corners()):
                yield Problem(f"{name}'s card is at the edge of the picture", aim)
            elif not self._read(landing):
                yield Problem(
                    f"{name}'s card could not be read", (face.fault or advice or Advice.UNREAD).remedy
                )
