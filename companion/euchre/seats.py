"""The four seats, the two teams, and the people in them."""

from __future__ import annotations

import unicodedata
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum

from companion.errors import InputError

LONGEST_NAME = 64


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
    """One of the four places at the table. They are listed clockwise."""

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

    @property
    def seats(self) -> tuple[Seat]:
        """Just this one, so that a seat can be a side as a team is."""
        return (self,)

    def clockwise(self) -> tuple[Seat, ...]:
        """All four, starting with this one."""
        return self, self.left, self.partner, self.right


_LEFT = {Seat(seat): Seat(left) for seat, left in zip("NESW", "ESWN", strict=True)}

Side = Team | Seat
"""Whoever keeps a score: a team when four play, and otherwise a player."""

Seats = Side | Collection[Seat]
"""Any group of seats. A side is spelled with its seats' letters, so `seat in side` works."""


def parse_side(text: str) -> Side:
    for parse in (Seat.parse, Team.parse):
        with suppress(InputError):
            return parse(text)
    raise InputError(f"{text!r} is not a team (NS or EW) or a seat")


def check_name(text: str, kind: str = "name") -> None:
    if len(text) > LONGEST_NAME:
        raise InputError(f"a {kind} has at most {LONGEST_NAME} characters")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text):
        raise InputError(f"the {kind} {text!r} has a character that cannot be shown")


@dataclass(frozen=True)
class Player:
    name: str = ""
    """Empty for someone who is called by their seat."""
    id: str = ""
    """Tells two people of one name apart, and outlasts a change of name. Empty where the name is all."""

    def __post_init__(self) -> None:
        check_name(self.name)
        check_name(self.id, "player's id")
