"""Small pictures of a table in play, with the kind of every pixel and the outline of every card.

Places are complex numbers: pixels in the picture, and card heights on the table.
"""

import cmath
import math
from typing import NamedTuple

import cv2
import numpy as np

from companion.vision.following.detector import CELL, PATCH, Kind
from companion.vision.reading.places import Array
from models.detector.props import TOP, Prop, Props
from models.photography import exposed, lit
from models.printer import Rng, pick

SIZE = 192


class Scene(NamedTuple):
    image: Array
    kinds: Array
    """For each patch."""
    shapes: Array
    """For each cell, of the card there: the way to its middle, its stretch, its spin and its size."""


class Pose(NamedTuple):
    """Where a prop's middle is in the picture, and where a card's height across it and down it reach."""

    at: complex
    across: complex
    down: complex
    height: float = 0
    """Above the table, in card heights."""

    def place(self, offset: complex) -> complex:
        return self.at + offset.real * self.across + offset.imag * self.down

    def turned(self, angle: float, about: complex = 0j) -> "Pose":
        spin = cmath.rect(1, angle)
        across, down = (self.place(way * spin) - self.at for way in (1, 1j))
        return Pose(self.place(about - about * spin), across, down, self.height)

    def moved(self, offset: complex) -> "Pose":
        return self._replace(at=self.place(offset))


def render(props: Props, rng: Rng) -> Scene:
    table = _Table(props, rng)
    for _ in range(rng.integers(4) * (rng.random() < 0.6)):
        table.lay(pick(rng, props.clutter), table.pose(table.anywhere(), rng.uniform(0, 7)), Kind.TABLE)
    crowd = min(1.5, 40 / table.scale) * (rng.random() < 0.93)
    for _ in range(rng.poisson(1.1 * crowd)):
        table.pile([table.back], Kind.BACK)
    for _ in range(rng.poisson(2.2 * crowd)):
        table.pile(table.deck, Kind.FACE)
    acts = [table.reach, table.touch, table.hold_fan, table.hold_card, table.throw]
    for act in rng.choice(5, rng.poisson(2.5 * crowd), p=[0.23, 0.25, 0.28, 0.13, 0.11]):
        acts[act]()
    return table.shoot()


class _Table:
    def __init__(self, props: Props, rng: Rng) -> None:
        self.props, self.rng = props, rng
        self.deck, self.back = pick(rng, props.decks), pick(rng, props.backs)
        self.slope = math.radians(rng.uniform(75, 90) if rng.random() < 0.3 else rng.uniform(25, 75))
        self.scale = rng.uniform(24, 52) if rng.random() < 0.8 else 18 * 7 ** rng.random()
        self.roll, self.shear = cmath.rect(1, rng.normal(0, 0.15)), rng.normal(0, 0.25) * math.cos(self.slope)
        self.shadow = cmath.rect(rng.uniform(0, 0.8), rng.uniform(0, 7)) * self.scale
        self.gloom, self.softness = rng.uniform(0, 0.6), rng.random() ** 2
        self.owners = np.zeros((SIZE, SIZE), np.uint8)
        self.kinds, self.shapes = [Kind.TABLE], [(0j, 0j, 0j, 0j)]
        self.lying: list[Pose] = []
        self.image = self._top()
        if rng.random() < 0.3:
            # The table's edge, or a place mat's.
            edge = self.pose(self.anywhere(), rng.uniform(0, 7))
            beyond = _points([edge.place(each) for each in (-30, 30, 30 + 30j, -30 + 30j)]).astype(np.int32)
            mask = cv2.fillConvexPoly(np.zeros_like(self.owners), beyond, 255)
            cv2.copyTo(self._top() // int(rng.integers(1, 5)), mask, self.image)
        # A cloth may be the very white of the cards, so that only their print shows.
        ground = np.median(self.image[::12, ::12].reshape(-1, 3), axis=0)
        self.paper = rng.uniform(0.78, 1) * rng.uniform((0.88, 0.96, 0.98), 1)
        if ground.min() > 150 and rng.random() < 0.4:
            self.paper = ground / 245 * rng.uniform(0.94, 1.04)

    def anywhere(self) -> complex:
        return complex(*self.rng.uniform(0, SIZE, 2))

    def pose(self, at: complex, turn: float, height: float = 0, tilt: float = 0) -> Pose:
        """`tilt` raises the prop's top, as when a card is held up to be read."""
        nearness = 1 + (at.imag - SIZE / 2) / self.scale * math.cos(self.slope) / 11 + 0.12 * height

        def seen(flat: complex, up: float) -> complex:
            flat *= cmath.rect(1, turn)
            y = flat.imag * math.sin(self.slope) - up * math.cos(self.slope)
            return complex(flat.real + self.shear * y, y) * self.roll * self.scale * nearness

        return Pose(at, seen(1, 0), seen(1j * math.cos(tilt), -math.sin(tilt)), height)

    def pile(self, cards: list[Prop], kind: Kind) -> None:
        """A card, a trick, a tidy stack, or cards spread in a row."""
        rng, pose = self.rng, self.pose(self.anywhere(), self.rng.uniform(0, 7))
        spread, twist = pick(rng, [(0.3, 3), (0.3, 3), (0.55, 3), (0.18, 0.3), (0.07, 0.15)])
        step = 0j
        if rng.random() < 0.12:
            step, spread, twist = pick(rng, [1, 1, 1j]) * rng.uniform(0.17, 0.8), 0.04, 0.06
        for number in range(pick(rng, [1, 1, 1, 2, 2, 3, 3, 4, 4, 5])):
            laid = pose.moved(number * step + complex(*rng.normal(0, spread, 2))).turned(rng.normal(0, twist))
            self.lay(pick(rng, cards), laid, kind)
            self.lying.append(laid)

    def reach(self) -> None:
        self._arm(self.anywhere(), self.rng.uniform(0, 7), self._smear(0.35))

    def touch(self) -> None:
        """Fingers on or over a card that lies."""
        tips = pick(self.rng, self.lying).place(complex(*self.rng.normal(0, 0.3, 2))) if self.lying else 0j
        self._arm(tips, self.rng.uniform(0, 7), self._smear(0.25))

    def hold_fan(self) -> None:
        rng = self.rng
        self._hold(pick(rng, [2, 2, 3, 3, 4, 4, 5, 5, 6]), rng.uniform(0.13, 0.36), self._smear(0.1), 0.6)

    def hold_card(self) -> None:
        self._hold(1, 0, self._smear(0.5), 0.9)

    def throw(self) -> None:
        rng = self.rng
        pose = self.pose(self.anywhere(), rng.uniform(0, 7), rng.uniform(0, 0.8), rng.uniform(0, 1) ** 2)
        if rng.random() < 0.3:  # It is turned over as it goes.
            pose = pose._replace(across=pose.across * rng.uniform(0.2, 1))
        smear = cmath.rect(rng.uniform(0.12, 0.6), rng.uniform(0, 7)) * self.scale
        self._held_card(pose, smear, face_down=rng.random() < 0.45)

    def _hold(self, count: int, pitch: float, smear: complex, hand_shows: float) -> None:
        rng, turn = self.rng, self.rng.uniform(0, 7)
        pose = self.pose(self.anywhere(), turn, rng.uniform(0.3, 2.2), rng.uniform(0.1, 1.3))
        if shows := rng.random() < hand_shows:
            self._arm(pose.place(rng.uniform(-0.1, 0.35) * 1j), turn + rng.normal(0, 0.6), smear)
        pivot, slide = complex(rng.uniform(-0.3, 0.05), rng.uniform(0.35, 0.8)), rng.uniform(0, 0.07)
        face_down = rng.random() < (0.35 if count == 1 else 0.1)
        for number in np.arange(count) - (count - 1) / 2:
            fanned = pose.turned(number * pitch + rng.normal(0, 0.02), pivot).moved(number * slide)
            self._held_card(fanned, smear, face_down=face_down)
        if rng.random() < (0.7 if shows else 0.3):
            self._thumb(
                pose.place(complex(*rng.normal((0, 0.25), 0.08))), pose.place(rng.normal(0, 0.3) + 0.7j)
            )

    def _held_card(self, pose: Pose, smear: complex, *, face_down: bool) -> None:
        faces = (pose.across.conjugate() * pose.down).imag > 0 and not face_down
        self.lay(
            *((pick(self.rng, self.deck), pose, Kind.HELD) if faces else (self.back, pose, Kind.BACK)), smear
        )

    def _arm(self, tips: complex, turn: float, smear: complex) -> None:
        rng, self.arm = self.rng, pick(self.rng, self.props.arms)
        at, across, down, height = self.pose(tips, turn, rng.uniform(0.1, 1.2), rng.uniform(-0.4, 0.1))
        size = rng.uniform(0.7, 1.25)
        pose = Pose(at, across * size * pick(rng, [1, -1]) * rng.uniform(0.85, 1.2), down * size, height)
        self.lay(self.arm, pose.moved(0.5j * self.arm.size.imag), Kind.HAND, smear)

    def _thumb(self, tip: complex, root: complex) -> None:
        arm = getattr(self, "arm", None) or pick(self.rng, self.props.arms)
        small = arm.at(10)
        skin = small[len(small) // 7, small.shape[1] // 2, :3]
        ends, thick = _points([tip, root]).astype(int).tolist(), max(2, round(0.24 * self.scale))
        for width, shade in ((thick, 0.8), (thick * 2 // 3, 1)):
            cv2.line(self.image, ends[0], ends[1], (shade * skin).tolist(), width, cv2.LINE_AA)
        cv2.line(self.owners, ends[0], ends[1], len(self.kinds), thick)
        self.kinds.append(Kind.HAND)
        self.shapes.append((0j, 0j, 0j, 0j))

    def _smear(self, chance: float) -> complex:
        length = self.rng.uniform(0, 0.5) * self.scale * (self.rng.random() < chance)
        return cmath.rect(length, self.rng.uniform(0, 7))

    def _top(self) -> Array:
        pose = self.pose(complex(SIZE, SIZE) / 2, self.rng.uniform(0, 7))
        zoom = np.clip(self.rng.uniform(0.7, 1.4) / 40, 0.6 / self.scale, None)
        placing = _placing(
            pose.at, pose.across * zoom, pose.down * zoom, complex(*self.rng.uniform(0, TOP, 2))
        )
        top = pick(self.rng, self.props.tops)
        return np.asarray(cv2.warpAffine(top, placing, (SIZE, SIZE), borderMode=cv2.BORDER_REFLECT))

    def lay(self, prop: Prop, pose: Pose, kind: Kind, smear: complex = 0j) -> None:
        across, down = pose.across * prop.size.real / 2, pose.down * prop.size.imag / 2
        area = abs((across.conjugate() * down).imag)
        fall = self.shadow * (pose.height + 0.025)
        corners = _points([pose.at + x * across + y * down for x in (-1, 1) for y in (-1, 1)])
        margin = 3 + abs(smear) / 2 + abs(fall)
        left, top = np.maximum(corners.min(0) - margin, 0).astype(int).tolist()
        right, bottom = np.minimum(corners.max(0) + margin, SIZE).astype(int).tolist()
        if right <= left or bottom <= top or area < 4:
            return
        art, size = prop.at(0.9 * max(abs(pose.across), abs(pose.down))), (right - left, bottom - top)
        tall, wide = art.shape[:2]
        middle = complex(wide - 1, tall - 1) / 2
        placing = _placing(pose.at - complex(left, top), 2 * across / wide, 2 * down / tall, middle)
        drawn = cv2.warpAffine(art, placing, size)
        if abs(smear) > 1.5:
            drawn = cv2.filter2D(drawn, -1, _streak(smear))
        solid = cv2.extractChannel(drawn, 3)
        shadow = cv2.warpAffine(solid, _placing(fall, 1, 1j, 0j), size)
        shadow = cv2.blur(shadow, (3 + 2 * int(self.softness * pose.height * self.scale / 5),) * 2)
        clear = cv2.multiply(255 - solid, 255 - cv2.convertScaleAbs(shadow, alpha=self.gloom), scale=1 / 255)
        tint = self.paper if kind in (Kind.FACE, Kind.BACK, Kind.HELD) else np.ones(3)
        tint = tint * self.rng.uniform(0.8 if pose.height else 0.96, 1.02)
        under = self.image[top:bottom, left:right]
        under[:] = cv2.add(
            cv2.multiply(under, cv2.merge([clear] * 3), scale=1 / 255),
            cv2.transform(drawn, np.eye(3, 4) * tint[:, None]),
        )
        self.owners[top:bottom, left:right][solid > 110] = len(self.kinds)
        self.kinds.append(kind)
        self.shapes.append(
            _shape(pose.at, across, down) if kind is not Kind.HAND else (0j, 0j, down / abs(down), 0j)
        )

    def shoot(self) -> Scene:
        rng, cheap = self.rng, self.rng.random() < 0.4
        shot = cv2.GaussianBlur(lit(self.image, rng, cheap), (3, 3), 0.2 + 0.9 * rng.random() ** 3)
        if rng.random() < 0.15:  # A lens that hunts for its focus blurs what lies still, too.
            shot = cv2.GaussianBlur(shot, (7, 7), rng.uniform(0.6, 1.5))
        shot *= min(1, (120 / (shot[::8, ::8].mean() + 1)) ** 0.8)  # A camera stops down for a pale cloth.
        shapes = np.array(self.shapes, np.complex64)[self.owners[CELL // 2 :: CELL, CELL // 2 :: CELL]]
        middles = np.arange(CELL // 2, SIZE, CELL) - 0.5
        shapes[..., 0] -= middles + 1j * middles[:, None]
        kinds = np.array(self.kinds, np.uint8)[self.owners[PATCH // 2 :: PATCH, PATCH // 2 :: PATCH]]
        return Scene(exposed(shot, rng, cheap, grainiest=5), kinds, shapes)


def _shape(at: complex, across: complex, down: complex) -> tuple[complex, complex, complex, complex]:
    """A parallelogram as `Outline` has it, from half of each of its sides."""
    turned, mirrored = sorted(((across - 1j * down) / 2, (across + 1j * down) / 2), key=abs, reverse=True)
    spin = turned / abs(turned)
    return at, mirrored * spin / abs(turned), spin**4, abs(turned)


def _points(places: list[complex]) -> Array:
    return np.array([(place.real, place.imag) for place in places])


def _placing(at: complex, across: complex, down: complex, middle: complex) -> Array:
    """The affine map that takes a picture's `middle` to `at`, and its pixels' sides to the other two."""
    return _points([across, down, at - middle.real * across - middle.imag * down]).T


def _streak(smear: complex) -> Array:
    reach = min(7, math.ceil(abs(smear) / 2))
    ends = np.rint(_points([smear, -smear]) / abs(smear) * reach + reach).astype(int).tolist()
    streak = cv2.line(np.zeros((2 * reach + 1,) * 2, np.float32), ends[0], ends[1], 1)
    return np.asarray(streak / streak.sum())
