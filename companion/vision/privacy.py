"""Pictures that may be shown during a game. Only played cards are clear in them, so no hand is given away."""

from collections.abc import Iterable, Sequence

import cv2
import numpy as np

from companion.vision.arrays import MatLike
from companion.vision.gate import Gate
from companion.vision.outline import bounds, card_outline
from companion.vision.sighting import Sighting
from companion.vision.steady import Steadier

_PROOF = 320  # pixels, at most, along a proof picture
_MARGIN = 0.9  # index heights around a card's indices that are kept, which takes in its edge
_HAZE = 28  # blurs across the whole picture: a card is about two of them wide


def veil(picture: MatLike, cards: Iterable[Sequence[Sighting]], gate: Gate, scale: float) -> MatLike:
    """A grey haze, but for those cards that nothing is passing over. `scale` is from their pixels to its."""
    height, width = picture.shape[:2]
    coarse = cv2.resize(picture, (_HAZE, max(1, _HAZE * height // width)), interpolation=cv2.INTER_AREA)
    grey = cv2.GaussianBlur(cv2.cvtColor(coarse, cv2.COLOR_BGR2GRAY), (3, 3), 0)
    haze = cv2.cvtColor(cv2.resize(grey, (width, height)), cv2.COLOR_GRAY2BGR)
    still = (
        card
        for card in cards
        if all(map(gate.is_still, (bounds(card_outline(card)).middle, *(each.at for each in card))))
    )
    outlines = ([corner * scale for corner in outline] for card in still for outline in _public(card, gate))
    return cv2.copyTo(picture, _mask(picture, outlines), haze)


def proof(picture: Steadier, indices: Sequence[Sighting], gate: Gate) -> bytes:
    """A JPEG of one card, on grey."""
    part, origin = picture.crop(bounds(card_outline(indices, _MARGIN)))
    outlines = ([corner - origin for corner in outline] for outline in _public(indices, gate))
    card = cv2.copyTo(part, _mask(part, outlines), np.full_like(part, 70))
    scale = min(2, _PROOF / max(card.shape))
    card = cv2.resize(card, None, fx=scale, fy=scale, interpolation=cv2.INTER_LINEAR)
    return cv2.imencode(".jpg", card, [cv2.IMWRITE_JPEG_QUALITY, 85])[1].tobytes()


def _public(indices: Sequence[Sighting], gate: Gate) -> list[list[complex]]:
    """The outline of a card. Where a hand may hang over part of it, only those of its indices."""
    if not gate.is_restless_within(bounds(card_outline(indices))):
        return [card_outline(indices, _MARGIN)]
    corners = (-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j)
    return [[complex(*each.at) + 0.7 * complex(*each.down) * way for way in corners] for each in indices]


def _mask(picture: MatLike, outlines: Iterable[list[complex]]) -> MatLike:
    mask = np.zeros(picture.shape[:2], np.uint8)
    for outline in outlines:
        cv2.fillConvexPoly(mask, np.array([(each.real, each.imag) for each in outline], np.int32), 255)
    return mask
