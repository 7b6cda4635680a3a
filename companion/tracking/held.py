"""The one decision on whether a face is in a hand, and whether it is away from the play.

The weights are log odds. They are rounded from a logistic regression on unruly simulated games, and lean
toward what a real table adds: fans that are held higher, and a picture that cuts off lying cards.
"""

import math

from companion.tracking.landing import MAY_BE_HELD
from companion.tracking.plane import Plane
from companion.vision.sighting import Face

_AT_FIRST, _FITS = 2.0, -6.5  # These are for any face, and for one that fits a plane which is surely known.
_DETECTOR = 0.8  # The detector's own log odds count for this much.
_MOVING, _CUT_OFF, _HELD_UP = 0.7, 3.5, 8.0
_RESIZED, _TILTED = 16.0, 24.0  # Each is multiplied by the share by which a card misfits the plane.
_RAISED = 0.5  # A hand that is held up to the camera looks larger by at least this share.
_BEYOND = 3.6  # This is for each card length beyond the play.
_LET_GO, _STILL = -2.5, -1.5


def log_odds_held(face: Face, plane: Plane | None, *, held_up: bool = False) -> float:
    """From one look at a face."""
    chance = min(max(face.held, 0.02), 0.98)
    odds = _AT_FIRST + _DETECTOR * math.log(chance / (1 - chance))
    odds += _MOVING * face.moving + _CUT_OFF * face.cut_off
    larger, tilt = plane.misfit(face) if plane else (math.inf, 0.0)
    odds += _HELD_UP * (held_up and larger > _RAISED)  # Play may go on while a hand is still awaited.
    if plane:
        doubt = _RESIZED * min(max(0, larger - 0.04, -larger - 0.1), 0.7)
        doubt += _TILTED * min(max(0, tilt - 0.04), 0.25) + _BEYOND * min(beyond(face, plane), 1.5)
        odds += (_FITS + doubt) * plane.cards / (plane.cards + 2)
    return odds


def chance_held(looks: float, let_go: float, still: float) -> float:
    """From the mean log odds of its looks, and how surely, from 0 to 1, it was let go and kept still.

    However it looks, a card is its player's secret until one of those two is sure.
    """
    chance = 1 / (1 + math.exp(-looks - _LET_GO * let_go - _STILL * still))
    return chance if max(let_go, still) == 1 else max(chance, MAY_BE_HELD)


def is_aside(face: Face, plane: Plane | None) -> bool:
    return plane is not None and beyond(face, plane) > 0.8 + 3 / plane.cards


def beyond(face: Face, plane: Plane) -> float:
    """How many card lengths it is beyond where most cards land."""
    return max(0, abs(plane.place(face.outline.middle)) - plane.spread - 0.4)
