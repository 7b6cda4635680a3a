"""Who sits where, and who scores together."""

from dataclasses import dataclass
from functools import cached_property

from companion.errors import InputError
from companion.euchre.score import Score
from companion.euchre.seats import Seat, Side, Team

USUALLY_EMPTY = {4: (), 3: (Seat.WEST,), 2: (Seat.EAST, Seat.WEST)}
"""By the number of players, where nobody says which seats they take."""


@dataclass(frozen=True)
class Seating:
    """Four play as two teams. Three or two play each for themselves, in any of the four seats.

    >>> three = Seating((Seat.WEST,))
    >>> three.left(Seat.SOUTH).name, three.partner(Seat.SOUTH)
    ('NORTH', None)
    """

    empty: tuple[Seat, ...] = ()

    def __post_init__(self) -> None:
        if len(self.seats) < 2:
            raise InputError("a game needs at least two players")

    @cached_property
    def seats(self) -> tuple[Seat, ...]:
        """Those that are taken, clockwise from North."""
        return self.starting_with(Seat.NORTH)

    def starting_with(self, first: Seat) -> tuple[Seat, ...]:
        """The taken seats, clockwise from this one."""
        return tuple(seat for seat in first.clockwise() if seat not in self.empty)

    def left(self, seat: Seat) -> Seat:
        """The next player clockwise."""
        return self.starting_with(seat.left)[0]

    @property
    def partnered(self) -> bool:
        return not self.empty

    def partner(self, seat: Seat) -> Seat | None:
        return seat.partner if self.partnered else None

    @property
    def sides(self) -> tuple[Side, ...]:
        """Those who keep a score."""
        return tuple(Team) if self.partnered else self.seats

    def side_of(self, seat: Seat) -> Side:
        return seat.team if self.partnered else seat

    def leader(self, score: Score) -> Side | None:
        """The side with the most points, unless another has as many."""
        return max(self.sides, key=score.__getitem__) if self.lead(score) else None

    def lead(self, score: Score) -> int:
        """How far the first side is ahead of the second."""
        *_, second, first = sorted(score[side] for side in self.sides)
        return first - second
