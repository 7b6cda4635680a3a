"""How an evening is to be played, and how far it has got."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from companion.euchre.rules import Rules
from companion.euchre.seats import Player
from companion.evening.movements import Movement


class Ranking(StrEnum):
    POINTS = "points"
    """By points a game."""
    WINS = "wins"
    TOTAL = "total"
    """By all the points of the evening."""


@dataclass(frozen=True, kw_only=True)
class Plan:
    """The log stores each change to a field by the field's name, so no name or default may ever change."""

    started: float | None = None
    """Seconds since 1970. An imported evening may have no date."""
    rules: Rules = field(default_factory=Rules)
    best_of: int | None = None
    """For four with fixed partners, whose rounds are added one at a time."""
    minutes: int | None = None
    """The time limit of a round."""
    ranking: Ranking = Ranking.POINTS
    movement: Movement = Movement.CHART
    threes: bool = False
    """Tables of three are made up so that nobody sits out."""
    kept: tuple[tuple[Player, int], ...] = ()
    """Those who stay at one table all night, each with that table."""
    couples: tuple[tuple[Player, Player], ...] = ()
    length: int = 0
    """How many rounds are wanted. Not all of them need be seated yet."""
    current: int = 0
    began: float = 0
    """When the current round's clock started."""
    dealt: float = 0
    """When the tablet was asked for the current round's game, until that game is known."""
    over: bool = False
    title: str = ""
    about: Mapping[str, Any] = field(default_factory=dict)
    """The rest of what an imported file said of it."""
