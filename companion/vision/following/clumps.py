"""Faces that overlap, such as a fan or a pile, and what each such clump touches.

One card of a fan may look as if it lies, but its clump nearly always reaches a hand or the picture's edge.
"""

import cv2
import numpy as np

from companion.vision.following.detail import widened
from companion.vision.following.detector import Kind, Map
from companion.vision.sighting import Outline

_FACE = 0.4  # A cell is part of a clump with this chance of a face.
_FINGER = 1.0  # So many cells of a hand, beside a clump or on it, touch it.


class Clumps:
    def __init__(self, found: Map) -> None:
        self._found = found
        self._labels = cv2.connectedComponents((found.faces > _FACE).view(np.uint8), connectivity=4)[1]

    def touching(self, card: Outline) -> tuple[bool, bool]:
        """Whether a card's clump meets a hand, and whether it meets the picture's edge."""
        own = self._labels.take(self._found.spots(card))
        label = np.bincount(own, own > 0).argmax()
        clump = self._labels == label if label else self._found.cells_of(card)
        hand = self._found.kinds[Kind.HAND][widened(clump)].sum()
        return bool(hand > _FINGER), bool(clump.sum() > clump[1:-1, 1:-1].sum())
