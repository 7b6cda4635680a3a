"""The things that a table's scenes are laid with: faces, backs, arms, tops and clutter."""

from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from companion.simulation.arms import ARM, WRIST, draw_arm, draw_hand, draw_skin, dress
from companion.simulation.cloths import draw_pattern
from companion.simulation.faces import cut_out, draw_back
from companion.vision.arrays import MatLike
from models.material import Material
from models.photography import surface
from models.printer import Rng, pick, print_deck, print_decoy

SCALE = 80
"""Pixels to a card's height in every prop."""
TOP = 384
"""The side of a table top, in pixels."""


class Prop:
    """A BGRA picture, premultiplied, with its smaller sizes made when they are first wanted."""

    def __init__(self, image: MatLike) -> None:
        self.size = complex(*image.shape[1::-1]) / SCALE
        self._sizes = {0: cv2.cvtColor(image, cv2.COLOR_RGBA2mRGBA)}

    def at(self, scale: float) -> MatLike:
        """The picture with at least so many pixels to a card's height."""
        step = max(0, int(2 * np.log2(SCALE / scale)))
        if step not in self._sizes:
            shrink = 0.5 ** (step / 2)
            self._sizes[step] = cv2.resize(self._sizes[0], None, None, shrink, shrink, cv2.INTER_AREA)
        return self._sizes[step]


class Props(NamedTuple):
    decks: list[list[Prop]]
    backs: list[Prop]
    arms: list[Prop]
    clutter: list[Prop]
    tops: list[MatLike]


def make(material: Material, photographed: Path | None, rng: Rng, count: int) -> Props:
    """`photographed` may hold cut-out hands, fingers upward, in `hands/`, and table tops in `tables/`."""
    hands, tables = (
        [
            np.asarray(cv2.imread(str(path), cv2.IMREAD_UNCHANGED))
            for path in sorted(photographed.glob(pattern))
        ]
        if photographed
        else []
        for pattern in ("hands/*.png", "tables/*.jpg")
    )
    photographs = material.photographs + 4 * [cv2.resize(table, (1024, 1000)) for table in tables]
    return Props(
        [[_card(each.face.image) for each in print_deck(material, rng, 6)] for _ in range(count)],
        [_card(_back(material, rng)) for _ in range(count)],
        [Prop(_arm(hands, rng)) for _ in range(count)],
        [Prop(_clutter(material, rng)) for _ in range(count)],
        [_cloth(rng) if rng.random() < 0.4 else surface(rng, TOP, photographs) for _ in range(4 * count)],
    )


def _cloth(rng: Rng) -> MatLike:
    """One print, or two over each other. A fine one is what the far side of a table shows."""
    scale = 40 * 0.45 ** rng.random()
    prints = [draw_pattern(rng, TOP, scale) for _ in range(pick(rng, [1, 1, 2]))]
    return np.asarray(np.min(prints, axis=0))


def _card(image: MatLike) -> Prop:
    return Prop(
        cv2.resize(image, (round(SCALE * image.shape[1] / len(image)), SCALE), None, 0, 0, cv2.INTER_AREA)
    )


def _back(material: Material, rng: Rng) -> MatLike:
    kind = rng.random()
    if kind < 0.25:
        back = draw_back(int(rng.integers(2**31)), 160)
        return back if rng.random() < 0.8 else cut_out(back[10:-10, 9:-9, :3].copy())
    if kind < 0.45:
        art = pick(rng, material.oddments[: 2 * len(material.courts)])[..., rng.permutation(3)]
    elif kind < 0.6:
        art = surface(rng, 128, material.photographs) // int(rng.integers(1, 3))
    elif kind < 0.8:
        art = (draw_pattern(rng, 160, rng.uniform(35, 80))[:, :112] * rng.uniform(0.25, 1, 3)).astype(
            np.uint8
        )
    else:
        weave = rng.uniform(0, 0.6) * draw_pattern(rng, 128, rng.uniform(15, 40)).mean(2, keepdims=True) / 255
        ink = pick(rng, [(170, 80, 30), (50, 40, 190), (60, 110, 40), (40, 40, 40)]) * rng.uniform(
            0.6, 1.3, 3
        )
        art = (ink + (255 - ink) * weave).astype(np.uint8)
    edge = int(rng.integers(3, 11)) * (rng.random() < 0.8)
    art = cv2.resize(np.ascontiguousarray(art), (112 - 2 * edge, 160 - 2 * edge))
    return cut_out(
        cv2.copyMakeBorder(art, edge, edge, edge, edge, cv2.BORDER_CONSTANT, value=(245, 245, 245))
    )


def _arm(hands: list[MatLike], rng: Rng) -> MatLike:
    if not hands or rng.random() < 0.5:
        return draw_arm(rng, SCALE)
    hand, skin = pick(rng, hands), draw_skin(rng)
    own = hand[hand[..., 3] > 200][:, :3].mean(0)
    skin = skin if rng.random() < 0.7 else own * rng.uniform(0.7, 1.3)
    hand = np.dstack([(hand[..., :3] * skin / own).clip(0, 255), hand[..., 3]]).astype(np.uint8)
    wide = round(min(ARM[0], rng.uniform(2, 2.5) * hand.shape[1] / len(hand)) * SCALE)
    hand = cv2.resize(hand, (wide, round(wide * len(hand) / hand.shape[1])), interpolation=cv2.INTER_AREA)
    # The photographed hand is set on a drawn forearm, wrist on wrist.
    arm = draw_hand(rng, SCALE, skin)
    arm[: round(WRIST * SCALE)] = 0
    wrist = np.nonzero(hand[int(0.92 * len(hand)), :, 3])[0].mean()
    left = int(np.clip(arm.shape[1] / 2 - wrist, 0, arm.shape[1] - wide))
    np.copyto(arm[: len(hand), left : left + wide], hand, where=hand[..., 3:] > 127)
    return dress(arm, rng, SCALE)


def _clutter(material: Material, rng: Rng) -> MatLike:
    """A mug, a plate, a napkin, a phone, a notepad or a packet."""
    kind, side = rng.random(), int(SCALE * rng.uniform(0.35, 2.4))
    color = pick(rng, [np.full(3, rng.uniform(215, 255)), rng.uniform(0, 255, 3), np.full(3, 25.0)]).tolist()
    filling = cv2.resize(surface(rng, 64, material.photographs), (side, side))
    thing: MatLike
    if kind < 0.45:
        thing, middle = np.full((side, side, 3), color, np.uint8), (side // 2, side // 2)
        filling = filling if rng.random() < 0.5 else np.full_like(filling, rng.uniform(0, 230, 3))
        disc, inside = (
            cv2.circle(np.zeros((side, side), np.uint8), middle, int(side * part), 255, -1, cv2.LINE_AA)
            for part in (0.48, rng.uniform(0.1, 0.44))
        )
        return np.dstack([cv2.copyTo(filling, inside, thing), disc])
    # What is oblong is not of a card's shape and size, for then nothing could tell it from one.
    shape = int(SCALE * rng.uniform(1.5, 2.6)), int(SCALE * pick(rng, [0.1, 0.4, 0.85, 1.5, 2]))
    if kind < 0.7:
        thing = np.full((*shape, 3), color, np.uint8)
    elif kind < 0.85:
        thing = cv2.resize(filling, shape[::-1])
    else:
        page = np.tile(print_decoy(material, rng)[20:-20, 20:-20, :3], (3, 3, 1))
        thing = cv2.resize(page, shape[::-1], interpolation=cv2.INTER_AREA)
    return cut_out(thing)
