"""From directions in the picture to seats."""

import cmath
import math
from collections.abc import Mapping, Sequence

from companion.euchre.seats import Seat
from companion.tracking.costs import Costs
from companion.tracking.landing import Landing
from companion.vision.sighting import Point

ANYONE = dict.fromkeys(Seat, 0.0)
_COMPASS = {Seat.SOUTH: 1, Seat.WEST: 1j, Seat.NORTH: -1, Seat.EAST: -1j}


def turn(landings: Sequence[Landing]) -> float:
    """By how many degrees, up to 45, the table is turned in the picture: cards come from its four sides."""
    bearings = (complex(*each.came) for each in landings)
    return math.degrees(cmath.phase(1.5 + sum(came**4 / max(1, abs(came)) ** 4 for came in bearings))) / 4


def south(turn: float, camera_side: Seat) -> complex:
    """The direction of South in the picture."""
    return cmath.rect(1, math.radians(turn)) * 1j / _COMPASS[camera_side]


def seats(bearing: Point, south: complex, costs: Costs, weight: float = 1) -> Mapping[Seat, float]:
    """The cost of each being the one that a bearing points to."""
    if not (length := math.hypot(*bearing)):
        return ANYONE
    direction = complex(*bearing) / length / south
    fits = {seat: math.exp(costs.aim * (direction / side).real) for seat, side in _COMPASS.items()}
    trust, mean = 1 - math.exp(-costs.trust * weight * length), sum(fits.values()) / len(fits)
    return {seat: -math.log(1 - trust + trust * fit / mean) for seat, fit in fits.items()}
