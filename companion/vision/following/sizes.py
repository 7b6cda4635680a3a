"""How large this table's cards are in the picture, which says at what scale to look for them."""

import math
from statistics import median_low

from companion.euchre.cards import Card
from companion.vision.sighting import Face

_ENOUGH, _LATEST = 5, 16  # These count different cards, so that no one hand or card has much say.


class Sizes:
    def __init__(self) -> None:
        self._lain: dict[Card, Face] = {}
        self.index = self.card = 0.0
        """An index's height, and half the side of a square as large as a card. Both are 0 until known."""

    def note(self, face: Face) -> bool:
        """Takes a face that was surely read and surely lies, and says whether it is a new card."""
        card = face.indices[0].card
        if card in self._lain:
            return False
        self._lain = dict([*self._lain.items(), (card, face)][-_LATEST:])
        if len(faces := self._lain.values()) >= _ENOUGH:
            self.index = median_low(each.indices[0].size for each in faces)
            self.card = median_low(math.sqrt(each.outline.area) / 2 for each in faces)
        return True
