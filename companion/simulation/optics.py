"""From the table to the picture.

A place on the table is a complex number of card heights from its middle: East is 1 and South is 1j.
A place in the picture is a complex number of pixels.
"""

import cmath
import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from companion.euchre.seats import Seat

TOWARDS = {Seat.NORTH: -1j, Seat.EAST: 1 + 0j, Seat.SOUTH: 1j, Seat.WEST: -1 + 0j}


@dataclass(frozen=True)
class Viewpoint:
    elevation: float = 90
    """Degrees above the table."""
    turn: float = 0
    """Degrees round from South's side towards East's."""
    scale: float = 135
    """Pixels to a card's height, in the middle of the table."""
    shift: complex = 0j
    size: tuple[int, int] = (1280, 720)
    distance: float = 11
    """From the camera to the middle of the table. Eleven card heights are about a meter."""
    barrel: float = 0
    """How much a wide lens bends straight lines. At 0.2 it draws the corners in by a tenth."""

    @property
    def side(self) -> Seat:
        """The seat that the camera is nearest to."""
        return max(Seat, key=lambda seat: (TOWARDS[seat] * self._constants[1]).imag)

    def project(self, place: complex, lift: float = 0, height: float = 0) -> complex:
        """`height` is above the table. A card with `lift` faces the camera, and looks that much larger."""
        center, spin, sine, cosine, bend = self._constants
        place *= spin
        if lift:
            return center + place * self.scale * (1 + lift)
        nearness = self.distance / max(1, self.distance - place.imag * cosine - height * sine)
        seen = complex(place.real, place.imag * sine - height * cosine) * self.scale * nearness
        return center + seen / math.sqrt(1 + bend * abs(seen) ** 2)

    def on_table(self, pixels: NDArray[np.complex128]) -> NDArray[np.complex128]:
        """The places that these pixels show. Above the horizon they are very far away."""
        center, spin, sine, cosine, bend = self._constants
        seen = (pixels - center) / np.sqrt(1 - bend * np.abs(pixels - center) ** 2) / self.scale
        farness = self.distance / np.maximum(0.1, self.distance * sine + seen.imag * cosine)
        places: NDArray[np.complex128] = (seen.real * sine + 1j * seen.imag) * farness / spin
        return places

    @cached_property
    def _constants(self) -> tuple[complex, complex, float, float, float]:
        slope, middle = math.radians(self.elevation), complex(*self.size) / 2
        spin = cmath.rect(1, math.radians(self.turn))
        return middle + self.shift, spin, math.sin(slope), math.cos(slope), self.barrel / abs(middle) ** 2
