"""Pictures that may be shown during a game. Only played cards are clear in them, so no hand is given away."""

from collections.abc import Iterable
from typing import NamedTuple

import cv2
import numpy as np

from companion.vision.arrays import MatLike
from companion.vision.reading.places import Array
from companion.vision.sighting import Outline

_PROOF = 200, 280  # pixels across and down a proof picture
_MARGIN = 1.08  # An outline is grown by this, to take in the card's edge.
_HAZE = 28  # There are this many blurs across the whole picture, and a card is about two of them wide.


class Secret(NamedTuple):
    """The cells of a frame that may show a held card."""

    cells: Array
    size: float
    """Of a cell, in the frame's pixels."""


def veil(picture: MatLike, cards: Iterable[Outline], secret: Secret, scale: float) -> MatLike:
    """A gray haze, but for some cards. `scale` is from the frame's pixels to the picture's."""
    height, width = picture.shape[:2]
    coarse = cv2.resize(picture, (_HAZE, max(1, _HAZE * height // width)), interpolation=cv2.INTER_AREA)
    gray = cv2.GaussianBlur(cv2.cvtColor(coarse, cv2.COLOR_BGR2GRAY), (3, 3), 0)
    haze = cv2.cvtColor(cv2.resize(gray, (width, height)), cv2.COLOR_GRAY2BGR)
    clear = np.zeros((height, width), np.uint8)
    for card in cards:
        corners = [(each.real * scale, each.imag * scale) for each in card.corners(_MARGIN)]
        cv2.fillConvexPoly(clear, np.array(corners, np.int32), 1)
    return cv2.copyTo(picture, clear & _public(secret, np.eye(2, 3) / scale, (width, height)), haze)


def proof(frame: MatLike, card: Outline, secret: Secret) -> bytes:
    """A JPEG of one card, upright, with gray where a held card hangs over it."""
    first, right, _, below = card.corners(_MARGIN)
    columns = (right - first) / _PROOF[0], (below - first) / _PROOF[1], first
    to_frame = np.array([[each.real for each in columns], [each.imag for each in columns]])
    straight = cv2.warpAffine(frame, to_frame, _PROOF, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
    picture = cv2.copyTo(straight, _public(secret, to_frame, _PROOF), np.full_like(straight, 150))
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 85])[1].tobytes()


def _public(secret: Secret, to_frame: Array, size: tuple[int, int]) -> MatLike:
    """1 for each pixel of a picture that may be shown. `to_frame` maps its pixels to the frame's."""
    to_cells = to_frame / secret.size - [0, 0, 0.5]
    flags = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine((~secret.cells).view(np.uint8), to_cells, size, flags=flags)
