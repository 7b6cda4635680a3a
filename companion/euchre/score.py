"""Points, by seat."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from operator import add, sub

from companion.euchre.seats import Seat, Seats, Side, Team


@dataclass(frozen=True, init=False)
class Score:
    """A game's score, or a hand's change to it. Each seat has its points, and partners have the same.

    >>> Score(ns=2)[Seat.SOUTH], Score.of({Seat.EAST: 3})[Seat.WEST]
    (2, 0)
    """

    by_seat: tuple[int, ...]

    def __init__(self, ns: int = 0, ew: int = 0, *, by_seat: Iterable[int] = ()) -> None:
        object.__setattr__(self, "by_seat", tuple(by_seat) or (ns, ew, ns, ew))

    @classmethod
    def to(cls, who: Seats, points: int) -> Score:
        """So many points to each of these seats."""
        return cls(by_seat=(points * (seat in who) for seat in Seat))

    @classmethod
    def of(cls, points: Mapping[Side, int] | Mapping[Seat, int] | Mapping[Team, int]) -> Score:
        return sum((cls.to(side, each) for side, each in points.items()), cls())

    def __getitem__(self, side: Side) -> int:
        return self.by_seat["NESW".index(side[0])]

    def __add__(self, other: Score) -> Score:
        return Score(by_seat=map(add, self.by_seat, other.by_seat))

    def __sub__(self, other: Score) -> Score:
        return Score(by_seat=map(sub, self.by_seat, other.by_seat))

    def plus(self, points: Score) -> Score:
        """The sum, except that points which are taken away stop at zero."""
        pairs = zip(self.by_seat, points.by_seat, strict=True)
        return Score(by_seat=(max(had + more, min(had, 0)) for had, more in pairs))

    # As a score between two teams

    @property
    def is_by_team(self) -> bool:
        return self == Score(self.ns, self.ew)

    @property
    def ns(self) -> int:
        return self[Team.NS]

    @property
    def ew(self) -> int:
        return self[Team.EW]

    @property
    def leader(self) -> Team | None:
        return None if self.ns == self.ew else Team.NS if self.ns > self.ew else Team.EW
