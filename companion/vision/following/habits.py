"""Where in this picture cards are usually held, and where played. One frame cannot show that."""

import math

import numpy as np

from companion.vision.following.detail import widened
from companion.vision.following.detector import Kind, Map
from companion.vision.reading.places import Array
from companion.vision.sighting import Outline

# After these seconds a habit has faded by a factor of e.
_LASTING = 90.0
_HOLDING, _LOWERED = 30.0, 1.0  # That of holding cards fades sooner, and very soon where the table is bare.

# These are log odds against a lying face.
_HELD, _ALWAYS_HELD = 1.0, 5.0  # for each second that a card is held there
_PLAYED = -2.0  # where a card has lain

_GLIMPSE = 0.3  # One look counts for at most these seconds, however long ago the last one was.
_STILL = 0.7  # Of a face that looks held and keeps still, this share of that chance counts as lying.
_SEVERAL = 3.5  # So many cards, each counted less as time passes, mark the play beyond doubt.


class Habits:
    def __init__(self, found: Map) -> None:
        self._found = found
        self._held, self._played = np.zeros((2, *found.shape), np.float32)
        self._at: float | None = None

    @property
    def play(self) -> Array:
        """The cells in which cards have lately been laid."""
        return np.asarray((self._played > 0.3) & (self._held < _HELD))

    def lying(self, changed: Array, moving: Array, at: float) -> Array:
        """Takes in the map as it now is, and gives each cell's chance of a lying face."""
        kinds, since, self._at = self._found.kinds, abs(at - (self._at or at)), at
        self._held *= np.exp(-since / np.where(kinds[Kind.TABLE] > 0.8, _LOWERED, _HOLDING))
        # In one frame a pile may look like a fan, but only a fan keeps changing.
        swaying = widened(changed & (kinds[Kind.HELD] > 0.6)) & (self._held < _ALWAYS_HELD)
        self._held += swaying * _HELD * min(since, _GLIMPSE)
        self._played *= math.exp(-since / _LASTING)
        face = kinds[Kind.FACE] + _STILL * kinds[Kind.HELD] * ~moving
        return np.asarray(face / (face + (1 - face) * np.exp(self._held + (self._played > 0.3) * _PLAYED)))

    def note_fan(self, card: Outline) -> None:
        """Where several cards have been played, cards side by side are more likely a pile or a claim."""
        cells = widened(self._found.cells_of(card)) & (self._played < _SEVERAL)
        self._held[cells], self._played[cells] = _ALWAYS_HELD, 0

    def note_card(self, card: Outline) -> None:
        self._held[cells := self._found.cells_of(card)] = 0
        self._played[widened(cells, 2)] += 1

    def held(self, card: Outline) -> float:
        """The chance that the card with this outline is in a hand or in the air."""
        found = self._found
        held, lying = (found.mean(found.kinds[kind], card) + 0.001 for kind in (Kind.HELD, Kind.FACE))
        return held / (held + lying * math.exp(-found.mean(self._held, card)))
