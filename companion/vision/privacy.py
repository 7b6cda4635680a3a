"""Pictures that may be shown during a game. Only played cards are clear in them, so no hand is given away."""

from collections.abc import Iterable, Sequence

import cv2
import numpy as np

from companion.vision.arrays import MatLike
from companion.vision.outline import bounds, card_outline
from companion.vision.sighting import Sighting
from companion.vision.steady import Steadier

_PROOF = 320  # pixels, at most, along a proof picture
_MARGIN = 0.9  # index heights around a card's indices that are kept, which takes in its edge
_HAZE = 28  # blurs across the whole picture: a card is about two of them wide


def veil(picture: MatLike, cards: Iterable[Sequence[Sighting]], scale: float = 1) -> MatLike:
    """A grey haze, but for the cards with these indices. `scale` is from their pixels to the picture's."""
    height, width = picture.shape[:2]
    coarse = cv2.resize(picture, (_HAZE, max(1, _HAZE * height // width)), interpolation=cv2.INTER_AREA)
    grey = cv2.GaussianBlur(cv2.cvtColor(coarse, cv2.COLOR_BGR2GRAY), (3, 3), 0)
    haze = cv2.cvtColor(cv2.resize(grey, (width, height)), cv2.COLOR_GRAY2BGR)
    outlines = ([corner * scale for corner in card_outline(card, _MARGIN)] for card in cards)
    return cv2.copyTo(picture, _mask(picture, outlines), haze)


def proof(picture: Steadier, indices: Sequence[Sighting]) -> bytes:
    """A JPEG of one card, on grey."""
    outline = card_outline(indices, _MARGIN)
    part, origin = picture.crop(bounds(outline))
    card = cv2.copyTo(part, _mask(part, [[corner - origin for corner in outline]]), np.full_like(part, 70))
    scale = min(2, _PROOF / max(card.shape))
    card = cv2.resize(card, None, fx=scale, fy=scale, interpolation=cv2.INTER_LINEAR)
    return cv2.imencode(".jpg", card, [cv2.IMWRITE_JPEG_QUALITY, 85])[1].tobytes()


def _mask(picture: MatLike, outlines: Iterable[list[complex]]) -> MatLike:
    mask = np.zeros(picture.shape[:2], np.uint8)
    for outline in outlines:
        cv2.fillConvexPoly(mask, np.array([(each.real, each.imag) for each in outline], np.int32), 255)
    return mask
