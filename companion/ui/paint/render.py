"""Puts a pen's marks on a Kivy canvas."""

from collections.abc import Iterator
from typing import Any

from kivy import graphics as gl
from kivy.animation import Animation

from companion.ui.paint import marks, textures, theme
from companion.ui.paint.box import Box
from companion.ui.paint.lettering import LEADING
from companion.ui.paint.pen import Pen

_BASELINE = 0.83
"""How far a line's baseline lies under its top, as a share of the size."""


def render(pen: Pen, canvas: Any) -> None:
    for mark in pen.marks:
        for instruction in _instructions(pen, mark):
            canvas.add(instruction)


def _instructions(pen: Pen, mark: marks.Mark) -> Iterator[Any]:
    unit, height = pen.unit, pen.page.h
    match mark:
        case marks.Felt(box):
            yield from _stamp(pen, None, theme.FELT_EDGE, *pen.pixels(box))
            yield from _stamp(pen, textures.lamplight(), theme.FELT, *pen.pixels(box))
        case marks.Patch():
            yield from _patch(pen, mark)
        case marks.Stroke(points, colour, width):
            yield gl.Color(*colour[pen.appearance.light])
            flat = [at * unit for x, y in points for at in (x, height - y)]
            yield gl.SmoothLine(points=flat, width=max(1, width * unit / 2))
        case marks.Sign(box, colour, shape):
            x, y, side, _ = pen.pixels(box)
            yield from _stamp(pen, textures.sign(shape, max(1, side)), colour, x, y, side, side)
        case marks.CardArt(box, colour, card):
            x, y, w, h = pen.pixels(box)
            yield from _stamp(pen, textures.face(card, colour, max(1, w), max(1, h)), theme.WHITE, x, y, w, h)
        case marks.Picture(box, texture):
            yield from _stamp(pen, texture, theme.WHITE, *pen.pixels(box))
        case marks.Letters():
            yield from _letters(pen, mark)
        case marks.Tilt(degrees, x, y):
            yield gl.PushMatrix()
            yield gl.Rotate(angle=-degrees, origin=(round(x * unit), round((height - y) * unit)))
        case marks.Glide(across, down):
            yield gl.PushMatrix()
            yield (away := gl.Translate(across * unit, -down * unit))
            Animation(x=0, y=0, duration=0.16, transition="out_quad").start(away)
        case marks.Restore():
            yield gl.PopMatrix()


def _patch(pen: Pen, patch: marks.Patch) -> Iterator[Any]:
    x, y, w, h = pen.pixels(patch.box)
    corner = min(round(patch.radius * pen.unit), min(w, h) // 2 - 1)
    if corner < 1:
        yield from _stamp(pen, None, patch.colour, x, y, w, h)
        return
    disc = textures.disc(corner, patch.line * pen.unit, max(1, patch.blur * pen.unit))
    yield gl.Color(*patch.colour[pen.appearance.light])
    yield gl.BorderImage(texture=disc, pos=(x - 1, y - 1), size=(w + 2, h + 2), border=[corner + 1] * 4)


def _letters(pen: Pen, letters: marks.Letters) -> Iterator[Any]:
    box, size = letters.box, letters.lettering.size
    for number, line in enumerate(letters.lettering.lines):
        pieces, taken = textures.line(line, letters.font, round(size * pen.unit))
        x, baseline, room, _ = pen.pixels(Box(box.x, box.y + size * (_BASELINE + LEADING * number), box.w, 0))
        x += round((room - taken) * letters.align)
        for label, left, ascent in pieces:
            w, h = label.texture.size
            yield from _stamp(pen, label.texture, letters.colour, x + left, baseline + ascent - h, w, h)


def _stamp(pen: Pen, texture: Any, colour: theme.Colour, x: int, y: int, w: int, h: int) -> Iterator[Any]:
    yield gl.Color(*colour[pen.appearance.light])
    yield gl.Rectangle(texture=texture, pos=(x, y), size=(w, h))
