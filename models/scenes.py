"""Small, crowded pictures of piles and fans, with the place of every index in them."""

from typing import NamedTuple

import cv2
import numpy as np

from companion.vision.arrays import MatLike
from companion.vision.reading.places import Array, cut
from models.material import Material
from models.photography import photograph, surface
from models.printer import Print, Rng, pick, print_deck, print_decoy

SIZE = 256
_PAD = 6
# Points of the rank, then of the pip, as (down, across) in index heights from the index's middle.
_RANK = [(down, across) for down in (-0.44, -0.24, -0.04) for across in (-0.14, -0.05, 0.05, 0.14)]
_PIP = [(down, across) for down in (0.2, 0.32, 0.44) for across in (-0.12, -0.04, 0.04, 0.12)]
_PROBES = np.array(_RANK + _PIP)

INDEX = np.dtype(
    [("scene", "i4"), ("place", "f4", (3, 2)), ("shown", "f4"), ("leftward", "?"), ("owner", "u1")]
    + [(name, "i4") for name in ("label", "rank", "suit")]
)
"""`shown` is how much is in view of the rank or the pip, whichever is more hidden. An index on the right of
its card has the card `leftward`. The corner of a thing that is no card has a rank of -1, and none shown."""


class Scenes(NamedTuple):
    images: Array
    owners: Array
    """For every second pixel each way, the `owner` of the card that shows there."""
    indices: Array


class Sprite:
    """A BGRA thing with its shadow, ready to be laid at any size."""

    def __init__(self, image: MatLike, rng: Rng) -> None:
        self.height, self.width = image.shape[:2]
        padded = cv2.copyMakeBorder(image, _PAD, _PAD, _PAD, _PAD, cv2.BORDER_CONSTANT)
        alpha = cv2.extractChannel(padded, 3)
        soft = pick(rng, [3, 3, 5, 9])
        shadow = np.roll(cv2.blur(alpha, (soft, soft)), rng.integers(-1, 2, 2), (0, 1))
        padded = cv2.cvtColor(padded, cv2.COLOR_RGBA2mRGBA)
        padded[..., 3] = cv2.max(alpha, cv2.convertScaleAbs(shadow, alpha=rng.uniform(0.1, 0.9)))
        self._sizes = {0: padded}

    def lay(self, image: MatLike, linear: Array, origin: Array, shade: float = 1) -> Array:
        """Draw it with each of its points at `origin + linear @ point`, and give its corners."""
        corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * (self.width, self.height) @ linear.T + origin
        low = np.maximum(corners.min(0) - 3, 0).astype(int)
        high = np.minimum(corners.max(0) + 4, image.shape[1::-1]).astype(int)
        if (high <= low).any():
            return np.asarray(corners)
        step = max(0, int(-np.log2(abs(np.linalg.det(linear))) - 0.3))
        scale = 0.5 ** (step / 2)
        if step not in self._sizes:
            self._sizes[step] = cv2.resize(
                self._sizes[0], None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA
            )
        shift = origin - low + linear @ np.full(2, 0.5 / scale - 0.5 - _PAD)
        warped = cv2.warpAffine(
            self._sizes[step], np.column_stack([linear / scale, shift]), tuple(high - low)
        )
        under = image[low[1] : high[1], low[0] : high[0]]
        clear = cv2.cvtColor(cv2.bitwise_not(cv2.extractChannel(warped, 3)), cv2.COLOR_GRAY2BGR)
        colour = cv2.cvtColor(warped, cv2.COLOR_BGRA2BGR)
        under[:] = cv2.addWeighted(cv2.multiply(under, clear, scale=1 / 255), 1, colour, shade, 0)
        return np.asarray(corners)


def turn(angle: float) -> Array:
    return np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])


def render(material: Material, rng: Rng, count: int) -> Scenes:
    decks = [
        [(card, Sprite(card.face.image, rng)) for card in print_deck(material, rng, 5)]
        for _ in range(count // 4 + 1)
    ]
    decoys = [Sprite(print_decoy(material, rng), rng) for _ in range(count // 8 + 1)]
    images = np.empty((count, SIZE, SIZE, 3), np.uint8)
    owners = np.empty((count, SIZE // 2, SIZE // 2), np.uint8)
    indices = []
    for number in range(count):
        scene = _Scene(surface(rng, SIZE, material.photographs), rng)
        for _ in range(rng.integers(6) if rng.random() < 0.4 else 0):
            scene.toss(pick(rng, decoys))
        for _ in range(rng.integers(2, 6) if rng.random() < 0.9 else 0):
            (scene.fan if rng.random() < 0.28 else scene.pile)(pick(rng, decks))
        if rng.random() < 0.15:
            scene.toss(pick(rng, decoys))
        for _ in range(rng.integers(1, 4) if rng.random() < 0.35 else 0):
            scene.fingers()
        images[number] = photograph(scene.image, rng, scene.index * scene.squash**0.7)
        owners[number] = scene.owners[::2, ::2]
        for place, shown, *rest in scene.indices():
            # To insist on an index that the light has wiped out would teach seeing cards in any smudge.
            faint = cut(images[number], place, (10, 20), 20)[..., 1].std() < 4.5
            indices.append((number, place, min(shown, 0.5) if faint else shown, *rest))
    return Scenes(images, owners, np.array(indices, INDEX))


class _Scene:
    def __init__(self, image: MatLike, rng: Rng) -> None:
        self.image, self.rng = image, rng
        self.squash = rng.uniform(0.85, 1) if rng.random() < 0.4 else rng.uniform(0.38, 0.9)
        least = 12 / self.squash**0.55
        self.index = least * (54 / least) ** rng.random() ** 1.5
        if rng.random() < 0.1:
            # A photo is searched at every scale, so the finder also meets cards far too small or large.
            self.index = rng.uniform(3.5, 8) if rng.random() < 0.6 else rng.uniform(60, 130)
        self.view = turn(rng.uniform(0, np.pi)) @ np.diag([1, self.squash])
        self._owner, self._hidden = np.zeros((2, *image.shape[:2]), np.uint8)
        self._laid: list[tuple[Array, bool, int, int, int, int]] = []
        self._count = 0

    def pile(self, deck: list[tuple[Print, Sprite]]) -> None:
        rng = self.rng
        middle, angle = rng.uniform(30, SIZE - 30, 2), rng.uniform(0, 2 * np.pi)
        untidy = pick(rng, [0.1, 0.5, 3])
        for n in rng.permutation(len(deck))[: pick(rng, [1, 1, 2, 3, 4])]:
            turned = angle + rng.normal(0, untidy)
            corner = self.view @ (turn(turned) @ (-1.4, -1.8) + rng.normal(0, 1.3, 2)) * self.index
            card, sprite = deck[n]
            self._card(card, sprite, middle + corner, turned)

    def fan(self, deck: list[tuple[Print, Sprite]]) -> None:
        rng = self.rng
        at, angle = rng.uniform(30, SIZE - 30, 2), rng.uniform(0, 2 * np.pi)
        pitch, curve = rng.uniform(0.42, 0.95), rng.uniform(0, 0.3)
        # Now and then a column instead, as in patience.
        heading = np.array([1, -0.1] if rng.random() < 0.88 else [rng.normal(0, 0.3), 1.2 / pitch])
        for n in range(rng.integers(3, 9)):
            self._card(*deck[n % len(deck)], at, angle)
            step = (heading * pitch + rng.normal(0, (0.07, 0.12))) * self.index
            at = at + self.view @ turn(angle) @ step
            angle += curve * rng.uniform(0.4, 1.6)
        if rng.random() < 0.5:
            down = self.view @ turn(angle) * self.index
            self._finger(at + down @ rng.normal((0.3, 2.6), 0.6), down @ rng.normal((0, 5), 1), self._skin())

    def _card(self, card: Print, sprite: Sprite, at: Array, angle: float) -> None:
        """Lay a card with its first index at `at`."""
        x, y, tall = card.face.indices[0]
        bend = np.eye(2) + self.rng.normal(0, 0.025, (2, 2))
        linear = self.view @ turn(angle) @ bend * self.index / tall
        origin = at - linear @ (x, y)
        self._cover(sprite.lay(self.image, linear, origin, self.rng.uniform(0.92, 1)))
        for n, (x, y, tall) in enumerate(card.face.indices):
            place = np.array([origin + linear @ (x, y), linear[:, 1] * tall, linear[:, 0] * tall])
            self._laid.append((place, n >= 2, self._count, card.label, card.rank, card.suit))

    def toss(self, sprite: Sprite) -> None:
        rng = self.rng
        linear = self.view @ turn(rng.uniform(0, 2 * np.pi)) * self.index / rng.uniform(40, 60)
        corners = sprite.lay(self.image, linear, rng.uniform(0, SIZE, 2) - linear @ (85, 120))
        self._cover(corners)
        place = np.array([corners[0] + linear @ (16, 34), linear[:, 1] * 48, linear[:, 0] * 48])
        self._laid.append((place, False, self._count, -1, -1, -1))

    def fingers(self) -> None:
        """A thumb, most often on or beside an index, or the four fingers side by side."""
        rng, skin = self.rng, self._skin()
        tip, (along, beside) = rng.uniform(0, SIZE, 2), turn(rng.uniform(0, 2 * np.pi)) * self.index
        if self._laid and rng.random() < 0.7:
            place = pick(rng, self._laid[-4:])[0]
            tip = place[0] + rng.normal(0, 0.45, 2) @ place[1:]
            along = rng.normal((-2, -1.5), 2) @ place[1:]
            along *= self.index / np.hypot(*along)
            beside = along[::-1] * (1, -1)
        for n in range(pick(rng, [1, 1, 1, 4])):
            self._finger(tip + n * 0.9 * beside + rng.normal(0, 0.15) * along, 5 * along, skin)

    def _skin(self) -> Array:
        return np.asarray(self.rng.uniform((0.45, 0.65, 1), (0.75, 0.8, 1)) * self.rng.uniform(70, 245))

    def _finger(self, tip: Array, length: Array, skin: Array) -> None:
        ends = tip.astype(int).tolist(), (tip + length).astype(int).tolist()
        thick = self.index * self.rng.uniform(0.7, 1.25)
        for width, shade in ((1, 0.7), (0.85, 0.88), (0.6, 1)):
            cv2.line(self.image, ends[0], ends[1], (skin * shade).tolist(), int(thick * width), cv2.LINE_AA)
        # A finger hides a card without making it another's.
        cv2.line(self._hidden, ends[0], ends[1], 1, int(thick))

    def _cover(self, corners: Array) -> None:
        self._count += 1
        cv2.fillConvexPoly(self._owner, np.rint(corners * 8).astype(np.int32), self._count, shift=3)

    @property
    def owners(self) -> Array:
        return np.where(self._hidden, 0, self._owner)

    def indices(self) -> list[tuple[Array, float, bool, int, int, int, int]]:
        """The fields of `INDEX` for each corner that no other card covers, though a finger may."""
        uppermost, in_view = np.pad(self._owner, 1), np.pad(self.owners, 1)
        found = []
        for place, leftward, owner, label, rank, suit in self._laid if self.index > 8 else ():
            x, y = np.rint(place[0] + _PROBES @ place[1:] + 1).astype(int).clip(0, SIZE + 1).T
            if (uppermost[y, x] == owner).reshape(2, -1).mean(1).min():
                shown = (in_view[y, x] == owner).reshape(2, -1).mean(1).min() * (rank >= 0)
                found.append((place, shown, leftward, owner, label, rank, suit))
        return found
