"""Points by team."""

from __future__ import annotations

from dataclasses import dataclass

from companion.euchre.seats import Team


@dataclass(frozen=True)
class Score:
    """A game's score, or a hand's change to it."""

    ns: int = 0
    ew: int = 0

    @classmethod
    def to(cls, team: Team, points: int) -> Score:
        return cls(ns=points) if team is Team.NS else cls(ew=points)

    def __getitem__(self, team: Team) -> int:
        return self.ns if team is Team.NS else self.ew

    def __add__(self, other: Score) -> Score:
        return Score(self.ns + other.ns, self.ew + other.ew)

    def __sub__(self, other: Score) -> Score:
        return Score(self.ns - other.ns, self.ew - other.ew)

    def plus(self, points: Score) -> Score:
        """A score stops at zero."""
        return Score(max(0, self.ns + points.ns), max(0, self.ew + points.ew))

    @property
    def leader(self) -> Team | None:
        return None if self.ns == self.ew else Team.NS if self.ns > self.ew else Team.EW
