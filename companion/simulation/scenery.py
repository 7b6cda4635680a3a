"""The pictures that one game is filmed with: its table, its cards and fans, its players' arms and mugs."""

import functools
from typing import NamedTuple

import cv2
import numpy as np

from companion.euchre.cards import BENNY, Card
from companion.euchre.seats import Seat
from companion.simulation.arms import ARM, draw_hand, draw_skin, dress
from companion.simulation.cloths import CLOTH, draw_cloth, draw_pattern, mottle
from companion.simulation.conditions import Conditions
from companion.simulation.faces import COURTS, Design, cut_out, draw_back, draw_court, draw_face, draw_joker
from companion.simulation.jokers import draw_jester, draw_mark
from companion.simulation.optics import Viewpoint
from companion.simulation.script import Script
from companion.vision.arrays import MatLike

_CARD, _SHOWN_CARD, _ARM = 220, 350, 70  # pixels to a card's height
_FAN = (2.2, 1.5)  # wide by tall, in card heights
_GRIP = 1.2  # how far below its top a fan is held
_MARGIN = 0.1  # card heights around a picture, for the shade under it
_FLOOR = (48, 52, 58)


class Artwork(NamedTuple):
    image: MatLike
    """BGRA, premultiplied, with a little shade around it."""
    top_left: complex
    """From the piece's place, in card heights."""
    scale: int
    """Pixels to a card's height."""


class Scenery:
    """Each picture is drawn when it is first wanted, under a light of a given strength."""

    def __init__(self, script: Script, conditions: Conditions, light: float) -> None:
        self._script, self._setting, self._wear = script, script.setting, conditions.wear
        self._light = light * (1 - conditions.warmth * np.array([0.4, 0.12, 0]))
        self.card, self.arm = functools.cache(self._card), functools.cache(self._arm)
        self.mug = functools.cache(self._mug)
        self.fan = functools.lru_cache(maxsize=8)(self._fan)

    def table(self, view: Viewpoint) -> MatLike:
        """The bare table, round or square, with the floor beyond its edge."""
        seed, (width, height) = self._setting.cloth, view.size
        y, x = np.mgrid[1.5:height:4, 1.5:width:4]
        places = view.on_table(x + 1j * y)
        reach = np.abs(places) / 1.15 if seed % 2 else np.maximum(abs(places.real), abs(places.imag))
        lamp = 1.08 - 0.2 * ((2 * x / width - 1) ** 2 + (2 * y / height - 1) ** 2)
        cloth = _cloth(seed)
        on_cloth = (places / CLOTH + 0.5 + 0.5j) * len(cloth)
        across, down, reach, lamp = (
            cv2.resize(each.astype(np.float32), view.size)
            for each in (on_cloth.real, on_cloth.imag, reach, lamp)
        )
        table = cv2.remap(cloth, across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
        table[reach > CLOTH / 2] = _FLOOR
        return cv2.multiply(table, cv2.merge([lamp * float(gain) for gain in self._light]), dtype=cv2.CV_8U)

    def _card(self, card: Card | None, deck: int, glare: bool, shown: bool) -> Artwork:
        image = self._face(card, deck, scale := _SHOWN_CARD if shown else _CARD)
        if glare:
            image[..., :3] = 255
        top_left = -complex(image.shape[1] / scale, 1) / 2
        return self._finish(image, top_left, scale, softness=1, shade=0.5 * (1 - 0.8 * self._wear))

    def _fan(self, seat: Seat, cards: tuple[Card | None, ...]) -> Artwork:
        """Faces are spread under a thumb."""
        width, height = (round(side * _CARD) for side in _FAN)
        fan: MatLike = np.zeros((height, width, 4), np.uint8)
        grip = (width // 2, round(_GRIP * _CARD))
        spread = self._rng(seat).uniform(9, 19)
        for number, card in enumerate(cards):
            face = self.card(card, 0, False, False)
            pivot = np.array([-0.1 - face.top_left.real, 0.55 - face.top_left.imag]) * _CARD
            turn = cv2.getRotationMatrix2D(pivot.tolist(), spread * (len(cards) / 2 - 0.5 - number), 1)
            turn[:, 2] += grip - pivot
            turned = cv2.warpAffine(face.image, turn, (width, height))
            clearness = cv2.merge([255 - cv2.extractChannel(turned, 3)] * 4)
            fan = cv2.add(cv2.multiply(fan, clearness, scale=1 / 255), turned)
        if cards[0]:
            skin = (draw_skin(self._rng(seat)) * self._light * 0.9).tolist()
            cv2.ellipse(fan, grip, (_CARD // 9, round(0.3 * _CARD)), -20, 0, 360, (*skin, 255), cv2.FILLED)
        return Artwork(fan, complex(-_FAN[0] / 2, -_GRIP), _CARD)

    def _arm(self, seat: Seat, other_hand: bool) -> Artwork:
        """A player's two arms have one skin and one sleeve, and each its own pose."""
        hand = draw_hand(self._rng(seat, 1 + other_hand), _ARM, draw_skin(self._rng(seat)))
        arm = dress(hand, self._rng(seat, 3), _ARM)
        if other_hand != self._script.chairs[seat].left_handed:
            arm = cv2.flip(arm, 1)
        left, tips, wide, _ = cv2.boundingRect(cv2.extractChannel(arm, 3))
        return self._finish(arm[tips:, left : left + wide], left / _ARM - ARM[0] / 2, _ARM, softness=2)

    def _mug(self) -> Artwork:
        mug, middle = np.zeros((_ARM, _ARM, 4), np.uint8), (_ARM // 2, _ARM // 2)
        cv2.circle(mug, middle, _ARM // 2 - 1, (235, 240, 242, 255), cv2.FILLED)
        cv2.circle(mug, middle, round(0.38 * _ARM), (25, 40, 70, 255), cv2.FILLED)
        return self._finish(mug, -0.5 - 0.5j, _ARM, softness=1)

    def _face(self, card: Card | None, deck: int, scale: int) -> MatLike:
        seed, shrink = self._setting.deck + deck, scale / _SHOWN_CARD
        image = _front(seed, card) if card else _back(seed)
        image = cv2.resize(image, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
        if self._wear:
            rng = np.random.default_rng([seed, *str(card).encode()])
            grime = self._wear * (0.06 + 0.035 * mottle(rng, image.shape, 4, 6))[..., None]
            faded = image[..., :3] + self._wear * 0.2 * (255 - image[..., :3])
            image[..., :3] = (faded * (1 - grime * (2, 1.2, 1))).clip(0, 255)
        return image

    def _rng(self, seat: Seat, part: int = 0) -> np.random.Generator:
        return np.random.default_rng([self._setting.people, ord(seat), part])

    def _finish(
        self, image: MatLike, top_left: complex, scale: int, softness: float, shade: float = 0.5
    ) -> Artwork:
        """Light a BGRA picture, and shade the table around it."""
        pad = round(_MARGIN * softness * scale)
        lit = cv2.transform(image, np.diag([*0.96 * self._light, 1]))
        image = cv2.copyMakeBorder(
            cv2.cvtColor(lit, cv2.COLOR_RGBA2mRGBA), pad, pad, pad, pad, cv2.BORDER_CONSTANT
        )
        solid = cv2.extractChannel(image, 3)
        around = cv2.stackBlur(solid, (2 * round(0.6 * pad * softness**0.5) + 1,) * 2)
        image[..., 3] = cv2.add(solid, cv2.multiply(around, 255 - solid, scale=shade / 255))
        return Artwork(image, top_left - pad * (1 + 1j) / scale, scale)


_cloth = functools.lru_cache(maxsize=1)(draw_cloth)


@functools.lru_cache(maxsize=2)
def _design(seed: int) -> Design:
    return Design.random(np.random.default_rng(seed))


@functools.lru_cache(maxsize=40)
def _front(seed: int, card: Card) -> MatLike:
    design, rng = _design(seed), np.random.default_rng([seed, *str(card).encode()])
    if card == BENNY:
        return draw_joker(design, draw_mark(rng), _SHOWN_CARD, draw_jester(rng)).image
    return draw_face(design, card, _SHOWN_CARD, draw_court(rng) if card.rank in COURTS else np.empty(0)).image


def _back(seed: int) -> MatLike:
    """Every other deck has a printed pattern in place of a lattice, and some of those have no border."""
    back = draw_back(seed, _SHOWN_CARD)
    if seed % 2 == 0:
        return back
    rng = np.random.default_rng(seed)
    border = round(rng.uniform(0.03, 0.06) * _SHOWN_CARD) * (rng.random() < 0.7)
    tall, wide = np.subtract(back.shape[:2], 2 * border)
    pattern = draw_pattern(rng, tall, 0.4 * _SHOWN_CARD)[:, :wide]
    pattern = cv2.transform(pattern, np.diag(rng.uniform(0.25, 1, 3)))
    return cut_out(
        cv2.copyMakeBorder(pattern, border, border, border, border, cv2.BORDER_CONSTANT, value=(246,) * 3)
    )
