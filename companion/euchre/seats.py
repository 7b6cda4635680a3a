"""The four seats and the two teams."""

from __future__ import annotations

from enum import StrEnum

from companion.errors import InputError


class Team(StrEnum):
    NS = "NS"
    EW = "EW"

    @classmethod
    def parse(cls, text: str) -> Team:
        """Read `NS`, `n/s` or `north-south`, in any letter case and either order."""
        letters = "".join(filter(str.isalpha, text)).upper()
        for team in cls:
            one, two = team.seats
            if letters in (one + two, two + one, one.name + two.name, two.name + one.name):
                return team
        raise InputError(f"{text!r} is not a team (NS or EW)")

    @property
    def other(self) -> Team:
        return Team.EW if self is Team.NS else Team.NS

    @property
    def seats(self) -> tuple[Seat, Seat]:
        return Seat(self[0]), Seat(self[1])


class Seat(StrEnum):
    """In clockwise order."""

    NORTH = "N"
    EAST = "E"
    SOUTH = "S"
    WEST = "W"

    @classmethod
    def parse(cls, text: str) -> Seat:
        """Read `N` or `north`, in any letter case."""
        for seat in cls:
            if text.strip().upper() in (seat.value, seat.name):
                return seat
        raise InputError(f"{text!r} is not a seat (N, E, S or W)")

    @property
    def left(self) -> Seat:
        """The next seat clockwise."""
        return _LEFT[self]

    @property
    def partner(self) -> Seat:
        return self.left.left

    @property
    def right(self) -> Seat:
        return self.partner.left

    @property
    def team(self) -> Team:
        return Team.NS if self in "NS" else Team.EW

    def clockwise(self) -> tuple[Seat, ...]:
        """All four, starting with this one."""
        return self, self.left, self.partner, self.right


_LEFT = {Seat(seat): Seat(left) for seat, left in zip("NESW", "ESWN", strict=True)}
