"""What each landing suggests, whatever the story: which card, from whom, and after how long a pause."""

import cmath
import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from companion.euchre.cards import Card
from companion.euchre.seats import Seat
from companion.sighting import Point
from companion.tracking import costs
from companion.tracking.landing import Landing

DEAL = 2.5  # seconds of clear table, at the very least, before a new hand's first card
LULL = 7.0  # seconds of clear table after which a settled hand is taken for thrown in
_COMPASS = {Seat.SOUTH: 1, Seat.WEST: 1j, Seat.NORTH: -1, Seat.EAST: -1j}


class Clue(NamedTuple):
    id: int
    arrived: float
    readings: tuple[tuple[Card | None, float], ...]
    """Each card that it may be, with the cost of believing so, the cheapest first. None is any other."""
    came: Mapping[Seat, float]
    """The cost of each seat having played it."""
    went: Mapping[Seat, float]
    """The cost of each seat having gathered it."""
    stray: float
    """The cost of it being no play at all."""
    joins: float
    """The cost of it being in the same trick as the card before."""
    leads: float
    """The cost of it beginning a later trick of the same hand."""
    dealt: bool
    """There was time for a deal before it."""
    lone: bool
    """It came and went with no other card, as an upcard does."""
    crowded: bool
    """It was first seen together with the card before, so their order is unknown."""
    aside: bool
    after_gap: bool


def heading(landings: Sequence[Landing], camera_side: Seat) -> complex:
    """Where South lies in the picture. Cards come from four sides, which shows the table's turn."""
    fourfold = 1.5 + sum(complex(*each.came) ** 4 for each in landings[-60:])
    turn = math.radians(10 * round(math.degrees(cmath.phase(fourfold) / 4) / 10))
    return cmath.rect(1, turn) * 1j / _COMPASS[camera_side]


def clue(landings: Sequence[Landing], index: int, south: complex) -> Clue:
    """It depends on the three landings before and the one after, and on nothing else."""
    landing = landings[index]
    before = [each for each in landings[max(0, index - 3) : index] if not each.aside and is_solid(each)]
    following = landings[index + 1].arrived if index + 1 < len(landings) else math.inf
    clear = landing.arrived - max((left(each) for each in before), default=landing.arrived)
    pause = landing.arrived - before[-1].arrived if before else math.inf
    # In a pile the card before is hidden as this one lands, which says nothing either way.
    stayed = bool(before) and left(before[-1]) > landing.arrived + 1.2
    went_first = left(landing) < following - 0.1
    lone = went_first and (not before or left(before[-1]) <= landing.arrived)
    taken_back = lone or (went_first and any(left(each) > left(landing) + 0.7 for each in before))
    return Clue(
        id=landing.id,
        arrived=landing.arrived,
        readings=_readings(landing),
        came=_seats(landing.came, south),
        went=_seats(landing.went, south) if went_first else _ANYONE,
        stray=_stray(landing, taken_back),
        joins=0.0 if clear < 0.3 else min(costs.SPLIT_TRICK, 2.5 * clear),
        leads=costs.UNSWEPT * stayed + costs.LONG_PAUSE * (clear > LULL and not landing.after_gap),
        dealt=clear > DEAL or pause > 3 * DEAL or landing.after_gap,
        lone=lone,
        crowded=pause < 0.15,
        aside=landing.aside,
        after_gap=landing.after_gap,
    )


def left(landing: Landing) -> float:
    return math.inf if landing.left is None else landing.left


def is_solid(landing: Landing) -> bool:
    return sum(chance for _, chance in landing.odds) > 0.8


def _readings(landing: Landing) -> tuple[tuple[Card | None, float], ...]:
    doubt = 1 - (landing.odds[0][1] if landing.odds else 0)
    readings: list[tuple[Card | None, float]] = [(card, -math.log(chance)) for card, chance in landing.odds]
    readings.append((None, -math.log(math.exp(-costs.MISREAD) + 0.02 * doubt)))
    return tuple(sorted(readings, key=lambda reading: reading[1]))


def _stray(landing: Landing, taken_back: bool) -> float:
    prior = costs.ASIDE if landing.aside else costs.TAKEN_BACK if taken_back else costs.STRAY
    no_card = max(0.0, 1 - sum(chance for _, chance in landing.odds))
    return -math.log(math.exp(-prior) + no_card)


_ANYONE = dict.fromkeys(Seat, 0.0)


def _seats(bearing: Point, south: complex) -> Mapping[Seat, float]:
    if not (length := math.hypot(*bearing)):
        return _ANYONE
    direction = complex(*bearing) / length / south
    fits = {seat: math.exp(costs.AIM * (direction / side).real) for seat, side in _COMPASS.items()}
    trust, mean = min(costs.TRUST, 1.3 * length), sum(fits.values()) / len(fits)
    return {seat: -math.log(1 - trust + trust * fit / mean) for seat, fit in fits.items()}
