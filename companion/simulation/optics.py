"""From the table to the picture.

A place on the table is a complex number of card heights from its middle: East is 1 and South is 1j.
A place in the picture is a complex number of pixels.
"""

import cmath
import math
from dataclasses import dataclass
from functools import cached_property

from companion.euchre.seats import Seat

TOWARDS = {Seat.NORTH: -1j, Seat.EAST: 1 + 0j, Seat.SOUTH: 1j, Seat.WEST: -1 + 0j}
_DISTANCE = 11  # from the camera to the middle of the table: about a metre


@dataclass(frozen=True)
class Viewpoint:
    elevation: float = 90
    """Degrees above the table."""
    turn: float = 0
    """Degrees round from South's side."""
    scale: float = 135
    """Pixels to a card's height, in the middle of the table."""
    shift: complex = 0j
    size: tuple[int, int] = (1280, 720)

    def project(self, place: complex, lift: float = 0, height: float = 0) -> complex:
        """`height` is above the table. A card with `lift` faces the camera, and looks that much larger."""
        centre, spin, sine, cosine = self._constants
        place *= spin
        if lift:
            return centre + place * self.scale * (1 + lift)
        nearness = _DISTANCE / max(1, _DISTANCE - place.imag * cosine - height * sine)
        return centre + complex(place.real, place.imag * sine - height * cosine) * self.scale * nearness

    @cached_property
    def _constants(self) -> tuple[complex, complex, float, float]:
        slope = math.radians(self.elevation)
        spin = cmath.rect(1, math.radians(self.turn))
        return complex(*self.size) / 2 + self.shift, spin, math.sin(slope), math.cos(slope)
