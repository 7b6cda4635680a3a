"""Films a script. Only the parts of the picture in which something moved are drawn again."""

import functools
from collections.abc import Callable, Hashable, Iterator
from typing import NamedTuple

import cv2
import numpy as np

from companion.euchre.cards import Card
from companion.euchre.seats import Seat
from companion.simulation.conditions import PERFECT, Conditions
from companion.simulation.faces import draw_back, draw_deck
from companion.simulation.players import Fan, Players
from companion.simulation.scenery import ARM, CLOTH, FAN, draw_arm, draw_cloth, draw_fan, draw_mug
from companion.simulation.script import Piece, Pose, Scene, Script
from companion.simulation.webcam import Webcam
from companion.vision.arrays import MatLike
from companion.vision.sources.film import Frame, Wanted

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
    def __init__(self, script: Script, conditions: Conditions = PERFECT) -> None:
        self._script, self._setting = script, script.setting
        self._players, self._webcam = Players(script, conditions), Webcam(script, conditions)
        self._cloth = draw_cloth(script.setting.cloth)
        self._by_second: dict[int, list[Piece]] = {}
        for piece in sorted(script.pieces, key=lambda piece: piece.arm is not None):
            for second in range(int(piece.keys[0][0]), int(piece.keys[-1][0]) + 1):
                self._by_second.setdefault(second, []).append(piece)
        self._scene: Scene | None = None
        self._sprites: dict[Hashable, _Sprite] = {}
        self._resting_arms: dict[Seat, _Sprite | None] = {}
        self._deck = functools.cache(draw_deck)
        self._artwork = functools.cache(self._draw)
        self._fan = functools.lru_cache(maxsize=8)(self._draw_fan)
        self._mug = _with_shadow(draw_mug(_ARM), _ARM, -0.5 - 0.5j, softness=1)
        self._filmed = functools.lru_cache(maxsize=1)(lambda at: self._webcam.film(self._paint(at), at))

    def frames(self, fps: float = FPS, wanted: Wanted = lambda _: True) -> Iterator[Frame]:
        """The whole film, without the frames of a lost camera."""
        times = (number / fps for number in range(int(self._script.length * fps)))
        return ((at, self.frame(at)) for at in times if wanted(at) and not self._script.is_blind(at))

    def frame(self, at: float) -> MatLike:
        """Any moment, in any order. The picture is never changed afterwards, and must not be."""
        return self._filmed(self._webcam.moment(at))

    def _paint(self, at: float) -> MatLike:
        if (scene := self._script.scene(at)) is not self._scene:
            self._scene, self._sprites, self._resting_arms = scene, {}, {}
            self._picture = self._bare = self._table(scene)
        before, self._sprites = self._sprites, {}
        for key, draw in self._things(at, scene):
            if sprite := before.get(key) or draw():
                self._sprites[key] = sprite
        if moved := before.keys() ^ self._sprites.keys():
            self._picture = self._picture.copy()
            for box in _merged([(before.get(key) or self._sprites[key]).box for key in moved]):
                self._repaint(box)
        return self._picture

    def _things(self, at: float, scene: Scene) -> Iterator[tuple[Hashable, Callable[[], _Sprite | None]]]:
        """From the bottom up, each with a key that stays the same while it is still."""
        view = scene.viewpoint
        for mug in self._players.mugs(at):
            yield mug, functools.partial(self._sprite, self._mug, mug, scene)
        for seat, rest, strayed in self._players.forearms(at):
            shift = view.project(rest.at + strayed) - rest.seen(view)
            key = seat, round(shift.real), round(shift.imag)
            yield key, functools.partial(self._forearm, rest, scene, *key)
        for piece in self._by_second.get(int(at), ()):
            if pose := piece.pose(at):
                yield (piece, pose), functools.partial(self._piece, piece, pose, at, scene)
        for fan in self._players.fans(at):
            cards = fan.cards if fan.shows_faces(view) else (None,) * len(fan.cards)
            yield fan, functools.partial(self._sprite, self._fan(cards), fan, scene)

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
        height, width = self._picture.shape[:2]
        left, top, right, bottom = np.clip(box, 0, (width, height) * 2).tolist()
        self._picture[top:bottom, left:right] = self._bare[top:bottom, left:right]
        for (x, y, x_end, y_end), colour, clearness in self._sprites.values():
            x0, y0, x1, y1 = max(x, left), max(y, top), min(x_end, right), min(y_end, bottom)
            if x0 < x1 and y0 < y1:
                part, own = self._picture[y0:y1, x0:x1], np.s_[y0 - y : y1 - y, x0 - x : x1 - x]
                part[:] = cv2.add(cv2.multiply(part, clearness[own], scale=1 / 255), colour[own])

    def _piece(self, piece: Piece, pose: Pose, at: float, scene: Scene) -> _Sprite | None:
        art = self._artwork(piece.arm or piece.card, piece.deck, piece.glare, pose.lift > 0.5)
        earlier = piece.pose(at - _SHUTTER) or pose
        return self._sprite(art, pose, scene, pose.seen(scene.viewpoint) - earlier.seen(scene.viewpoint))

    def _forearm(self, rest: Pose, scene: Scene, seat: Seat, x: int, y: int) -> _Sprite | None:
        """It is drawn once and then slid about, since it is large and never still."""
        if seat not in self._resting_arms:
            art = self._artwork(seat, 0, False, False)
            self._resting_arms[seat] = self._sprite(art, rest, scene, beyond=round(scene.viewpoint.scale))
        if not (arm := self._resting_arms[seat]):
            return None
        left, top, right, bottom = arm.box
        return arm._replace(box=(left + x, top + y, right + x, bottom + y))

    def _sprite(
        self, art: _Artwork, pose: Pose | Fan, scene: Scene, smear: complex = 0j, beyond: int = 0
    ) -> _Sprite | None:
        """`beyond` is how many pixels are kept outside the picture."""
        corners = _points([pose.seen(scene.viewpoint, corner) for corner in art.corners])
        low = np.maximum(corners.min(0), -beyond).astype(int)
        high = np.minimum(corners.max(0), np.add(scene.viewpoint.size, beyond)).astype(int)
        if (high <= low).any():
            return None
        tall, wide = art.image.shape[:2]
        own = _points([0, wide, wide + tall * 1j, tall * 1j])
        placing = cv2.getPerspectiveTransform(own, corners - low.astype(np.float32))
        image = cv2.warpPerspective(art.image, placing, (high - low).tolist())
        if smear:
            image = cv2.blur(image, (1 + int(abs(smear.real)), 1 + int(abs(smear.imag))))
        elif self._setting.blur > 0.3:
            image = cv2.GaussianBlur(image, (0, 0), self._setting.blur)
        colour = cv2.convertScaleAbs(cv2.cvtColor(image, cv2.COLOR_BGRA2BGR), alpha=0.96 * scene.light)
        clearness = cv2.cvtColor(255 - cv2.extractChannel(image, 3), cv2.COLOR_GRAY2BGR)
        return _Sprite((*low.tolist(), *high.tolist()), colour, clearness)

    def _draw(self, face: Card | Seat | None, deck: int, glare: bool, held: bool) -> _Artwork:
        if isinstance(face, Seat):
            return _with_shadow(draw_arm(face, _ARM), _ARM, complex(-ARM[0] / 2, 0), softness=2)
        image = self._face(face, deck, scale := _HELD_CARD if held else _CARD)
        if glare:
            image[..., :3] = 255
        return _with_shadow(image, scale, -complex(image.shape[1] / scale, 1) / 2, softness=1)

    def _draw_fan(self, cards: tuple[Card | None, ...]) -> _Artwork:
        fan = draw_fan([self._face(card, 0, _CARD) for card in cards])
        return _with_shadow(fan, _CARD, complex(-FAN[0] / 2, -1.2), softness=0.3)

    def _face(self, card: Card | None, deck: int, scale: int) -> MatLike:
        seed, shrink = self._setting.deck + deck, scale / _HELD_CARD
        image = self._deck(seed, _HELD_CARD)[card] if card else draw_back(seed, _HELD_CARD)
        return cv2.resize(image, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)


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
