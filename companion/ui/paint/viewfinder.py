"""The camera's picture, with the name of each card that is read in it."""

from companion.live import Preview
from companion.ui.paint import cards, textures, theme
from companion.ui.paint.box import Box
from companion.ui.paint.pen import Pen
from companion.ui.paint.shapes import Icon

_SURE = 0.5


def viewfinder(pen: Pen, box: Box, preview: Preview | None, *, named: bool = True) -> None:
    pen.fill(box, theme.BLACK.faded(0.5))
    if not preview:
        pen.sign(Icon.CAMERA, box.middle(64), theme.SAGE.faded(0.4))
        return
    shown = pen.picture(textures.frame(preview.image), box.inset(4))
    scale = shown.w / preview.image.shape[1]
    surest = {each.card: each for each in sorted(preview.sightings, key=lambda each: each.confidence)}
    for card, sighting in surest.items():
        if named and sighting.confidence > _SURE:
            x = min(max(sighting.at[0] * scale, 24), shown.w - 24)
            y = max(sighting.at[1] * scale - 26, 14)
            label = Box.around(shown.x + x, shown.y + y, 48, 28)
            pen.fill(label.inset(-2), theme.INK, 10)
            cards.chip(pen, label, card)
