"""Films a script. Only the parts of the picture in which something moved are drawn again."""

import functools
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from companion.euchre.cards import Card
from companion.euchre.seats import Seat
from companion.simulation.faces import draw_back, draw_deck
from companion.simulation.scenery import ARM, CLOTH, draw_arm, draw_cloth
from companion.simulation.script import Piece, Pose, Scene, Script
from companion.vision.arrays import MatLike

FPS = 15
_SHUTTER = 1 / 80  # seconds
_CARD, _HELD_CARD, _ARM = 220, 350, 70  # pixels to a card's height in the artwork
_SHADOW = 0.1  # card heights of margin that an artwork has for its shadow


class _Artwork(NamedTuple):
    image: MatLike
    """BGRA, premultiplied, with its shadow."""
    corners: tuple[complex, ...]
    """Clockwise from the top left, from the piece's place on the table."""


class _Sprite(NamedTuple):
    """A piece as it appears in one frame."""

    box: tuple[int, int, int, int]
    colour: MatLike
    clearness: MatLike


class Renderer:
    def __init__(self, script: Script) -> None:
        self._script, self._setting = script, script.setting
        self._cloth = draw_cloth(script.setting.cloth)
        self._by_second: dict[int, list[Piece]] = {}
        for piece in sorted(script.pieces, key=lambda piece: piece.arm is not None):
            for second in range(int(piece.keys[0][0]), int(piece.keys[-1][0]) + 1):
                self._by_second.setdefault(second, []).append(piece)
        self._scene: Scene | None = None
        self._sprites: dict[tuple[Piece, Pose], _Sprite] = {}
        self._deck = functools.cache(draw_deck)
        self._artwork: dict[tuple[Card | Seat | None, int, bool, bool], _Artwork] = {}
        self._rng = np.random.default_rng(script.setting.cloth)
        width, height = script.setting.viewpoint.size
        grain = (
            self._rng.standard_normal((height + 64, width, 3), np.float32) if self._setting.noise else None
        )
        self._grain = None if grain is None else (grain * self._setting.noise).round().astype(np.int8)

    def frames(self, fps: float = FPS) -> Iterator[tuple[float, MatLike]]:
        """The whole film, without the frames of a lost camera."""
        times = (number / fps for number in range(int(self._script.length * fps)))
        return ((at, self.frame(at)) for at in times if not self._script.is_blind(at))

    def frame(self, at: float) -> MatLike:
        """Any moment, in any order. The picture is never changed afterwards, and must not be."""
        if (scene := self._script.scene(at)) is not self._scene:
            self._scene, self._sprites = scene, {}
            self._picture = self._bare = self._table(scene)
        before, self._sprites = self._sprites, {}
        for piece in self._by_second.get(int(at), ()):
            pose = piece.pose(at)
            if pose and (sprite := before.get((piece, pose)) or self._sprite(piece, pose, at, scene)):
                self._sprites[piece, pose] = sprite
        if moved := before.keys() ^ self._sprites.keys():
            self._picture = self._picture.copy()
            for box in _merged([(before.get(key) or self._sprites[key]).box for key in moved]):
                self._repaint(box)
        if self._grain is None:
            return self._picture
        grain = self._grain[self._rng.integers(64) :][: len(self._picture)]
        return cv2.add(self._picture, grain, dtype=cv2.CV_8U)

    def _table(self, scene: Scene) -> MatLike:
        view, side = scene.viewpoint, len(self._cloth)
        # Fitted on the middle of the table, since its near corners may be behind the camera.
        square = (-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j)
        on_cloth = _points([(corner / CLOTH + 0.5 + 0.5j) * side for corner in square])
        to_picture = cv2.getPerspectiveTransform(
            on_cloth, _points([view.project(corner) for corner in square])
        )
        table = cv2.warpPerspective(self._cloth, to_picture, view.size, borderMode=cv2.BORDER_REFLECT)
        y, x = np.mgrid[-1:1:18j, -1:1:32j]
        lamp = cv2.resize((scene.light * (1.08 - 0.2 * (x * x + y * y))).astype(np.float32), view.size)
        return cv2.multiply(table, cv2.merge([lamp] * 3), dtype=cv2.CV_8U)

    def _repaint(self, box: tuple[int, int, int, int]) -> None:
        left, top, right, bottom = box
        self._picture[top:bottom, left:right] = self._bare[top:bottom, left:right]
        for (x, y, x_end, y_end), colour, clearness in self._sprites.values():
            x0, y0, x1, y1 = max(x, left), max(y, top), min(x_end, right), min(y_end, bottom)
            if x0 < x1 and y0 < y1:
                part, own = self._picture[y0:y1, x0:x1], np.s_[y0 - y : y1 - y, x0 - x : x1 - x]
                part[:] = cv2.add(cv2.multiply(part, clearness[own], scale=1 / 255), colour[own])

    def _sprite(self, piece: Piece, pose: Pose, at: float, scene: Scene) -> _Sprite | None:
        view = scene.viewpoint
        key = piece.arm or piece.card, piece.deck, piece.glare, pose.lift > 0.5
        art = self._artwork.get(key) or self._artwork.setdefault(key, self._draw(*key))
        corners = _points([pose.seen(view, corner) for corner in art.corners])
        low = np.maximum(corners.min(0), 0).astype(int)
        high = np.minimum(corners.max(0), view.size).astype(int)
        if (high <= low).any():
            return None
        tall, wide = art.image.shape[:2]
        own = _points([0, wide, wide + tall * 1j, tall * 1j])
        placing = cv2.getPerspectiveTransform(own, corners - low.astype(np.float32))
        image = cv2.warpPerspective(art.image, placing, (high - low).tolist())
        if (earlier := piece.pose(at - _SHUTTER)) and earlier != pose:
            smear = pose.seen(view) - earlier.seen(view)
            image = cv2.blur(image, (1 + int(abs(smear.real)), 1 + int(abs(smear.imag))))
        elif self._setting.blur > 0.3:
            image = cv2.GaussianBlur(image, (0, 0), self._setting.blur)
        colour = cv2.convertScaleAbs(cv2.cvtColor(image, cv2.COLOR_BGRA2BGR), alpha=0.96 * scene.light)
        clearness = cv2.cvtColor(255 - cv2.extractChannel(image, 3), cv2.COLOR_GRAY2BGR)
        return _Sprite((*low.tolist(), *high.tolist()), colour, clearness)

    def _draw(self, face: Card | Seat | None, deck: int, glare: bool, held: bool) -> _Artwork:
        if isinstance(face, Seat):
            return _with_shadow(draw_arm(face, _ARM), _ARM, complex(-ARM[0] / 2, 0), softness=2)
        seed, scale = self._setting.deck + deck, _HELD_CARD if held else _CARD
        image = self._deck(seed, _HELD_CARD)[face].copy() if face else draw_back(seed, _HELD_CARD)
        image = cv2.resize(
            image, None, fx=scale / _HELD_CARD, fy=scale / _HELD_CARD, interpolation=cv2.INTER_AREA
        )
        if glare:
            image[..., :3] = 255
        return _with_shadow(image, scale, -complex(image.shape[1] / scale, 1) / 2, softness=1)


def _with_shadow(image: MatLike, scale: int, top_left: complex, softness: float) -> _Artwork:
    pad = round(_SHADOW * softness * scale)
    image = cv2.copyMakeBorder(
        cv2.cvtColor(image, cv2.COLOR_RGBA2mRGBA), pad, pad, pad, pad, cv2.BORDER_CONSTANT
    )
    solid = cv2.extractChannel(image, 3)
    shadow = cv2.GaussianBlur(solid, (0, 0), pad / 4 * softness**0.5)
    image[..., 3] = cv2.add(solid, cv2.multiply(shadow, 255 - solid, scale=0.55 / 255))
    tall, wide = image.shape[:2]
    corners = (0, wide, wide + tall * 1j, tall * 1j)
    return _Artwork(image, tuple(top_left + (corner - pad * (1 + 1j)) / scale for corner in corners))


def _points(places: list[complex]) -> MatLike:
    return np.array([(place.real, place.imag) for place in places], np.float32)


def _merged(boxes: list[tuple[int, int, int, int]]) -> list[tuple[int, int, int, int]]:
    """Boxes that overlap are joined, so that little is painted twice."""
    merged: list[tuple[int, int, int, int]] = []
    for box in boxes:
        for other in [each for each in merged if _overlap(each, box)]:
            merged.remove(other)
            box = min(box[0], other[0]), min(box[1], other[1]), max(box[2], other[2]), max(box[3], other[3])
        merged.append(box)
    return merged


def _overlap(one: tuple[int, int, int, int], other: tuple[int, int, int, int]) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]
