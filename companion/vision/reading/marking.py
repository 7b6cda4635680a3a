"""Pictures of what the recognizer saw."""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.vision.arrays import MatLike
from companion.vision.reading.pooling import place_of
from companion.vision.sighting import Sighting

_OUTLINE = np.array([(-0.6, -0.3), (-0.6, 0.3), (0.6, 0.3), (0.6, -0.3)])
_GREEN, _AMBER, _BLACK = (90, 230, 60), (0, 190, 255), (0, 0, 0)
_FONT = cv2.FONT_HERSHEY_SIMPLEX


def mark_cards(picture: MatLike, cards: Sequence[Sighting]) -> MatLike:
    """A copy with each card's index boxed and named: green where sure, amber where not."""
    marked = picture.copy()
    for card in cards:
        place = place_of(card)
        size = max(0.45, float(np.hypot(*card.down)) / 90)
        pen, colour = max(1, round(size * 2)), _GREEN if card.confidence >= 0.95 else _AMBER
        cv2.polylines(marked, [np.rint(place[0] + _OUTLINE @ place[1:]).astype(np.int32)], True, colour, pen)
        (width, height), _ = cv2.getTextSize(str(card.card), _FONT, size, pen)
        corner = place[0] - place[1] + (-width / 2, height / 2)
        x, y = corner.clip((0, height), (picture.shape[1] - width, len(picture))).astype(int).tolist()
        cv2.rectangle(marked, (x - 2, y - height - 2), (x + width + 2, y + 3), colour, cv2.FILLED)
        cv2.putText(marked, str(card.card), (x, y), _FONT, size, _BLACK, pen, cv2.LINE_AA)
    return marked
