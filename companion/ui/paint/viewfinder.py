"""The camera's picture, with the name of each card that is read in it."""

import numpy as np

from companion.euchre.cards import Card
from companion.live import Preview
from companion.ui.paint import cards, textures, theme
from companion.ui.paint.box import Box
from companion.ui.paint.pen import Pen
from companion.ui.paint.shapes import Icon
from companion.vision.sighting import Point

_SURE = 0.5


def viewfinder(pen: Pen, box: Box, preview: Preview | None, *, named: bool = True) -> Box:
    """Draws the picture, and gives where it lies."""
    pen.fill(box, theme.BLACK.faded(0.5, 0.08))
    if not preview:
        pen.sign(Icon.CAMERA, box.middle(64), theme.FAINT.faded(0.4))
        return box
    shown = pen.picture(textures.frame(preview.image), box.inset(4))
    if named:
        _name_cards(pen, shown, preview)
    return shown


def _name_cards(pen: Pen, box: Box, preview: Preview) -> None:
    scale = box.w / preview.image.shape[1]
    corners: dict[Card, list[Point]] = {}
    for sighting in preview.sightings:
        if sighting.confidence > _SURE:
            corners.setdefault(sighting.card, []).append(sighting.at)
    placed: list[Box] = []
    for card, points in corners.items():
        x, y = np.clip(np.mean(points, axis=0) * scale, (24, 14), (box.w - 24, box.h - 14)).tolist()
        label = Box.around(box.x + x, box.y + y, 48, 28)
        while any(map(label.overlaps, placed)):  # The cards of a trick lie close together.
            label = label.moved(0, 8 if y < box.h / 2 else -8)
        placed.append(label)
        pen.fill(label.inset(-2), theme.CARD_INK, 10)
        cards.chip(pen, label, card)
