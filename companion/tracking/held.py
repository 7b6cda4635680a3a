"""The one decision on whether a face is in a hand, and whether it is away from the play."""

import math

from companion.tracking.plane import Plane
from companion.vision.sighting import Face, Look


def log_odds_held(face: Face, look: Look, plane: Plane | None, *, held_up: bool = False) -> float:
    chance = min(max(face.held, 0.02), 0.98)
    odds = math.log(chance / (1 - chance)) + 4 * held_up + (1.1 if face.moving else 0.4)
    odds += 4.5 * look.is_at_edge(face.outline)  # That is where the players sit.
    if plane:
        larger, tilt = plane.misfit(face)
        doubt = max(0, larger - 0.06, -larger - 0.3) / 0.04 + max(0, tilt - 0.08) / 0.04
        doubt += min(2, _beyond(face, plane) / 0.6)
        odds += min(doubt * plane.cards / (plane.cards + 2), 7)
    return odds


def is_aside(face: Face, plane: Plane | None) -> bool:
    return plane is not None and _beyond(face, plane) > 0.8 + 3 / plane.cards


def _beyond(face: Face, plane: Plane) -> float:
    """How many card lengths it is beyond where most cards land."""
    return max(0, abs(plane.place(face.outline.middle)) - plane.spread - 0.4)
