"""The letters of a corner index, drawn as card makers draw them: even strokes, round corners, slab serifs."""

from dataclasses import dataclass
from typing import TypeAlias

import cv2
import numpy as np

from companion.vision.arrays import MatLike

Mask: TypeAlias = MatLike
"""Ink from 0 to 255, trimmed to its edges."""

_TALL = 96
_BOWL = ".5,0 1,0~ 1,1~ 0,1~ 0,0~ .5,0"
_NINES = (
    "1,.3 1,.6~ 0,.6~ 0,0~ 1,0~ 1,1~ .03,1~ .03,.8",
    "1,.3 1,.58~ 0,.58~ 0,0~ 1,0~ 1,1~ .03,1~ .03,.84",
    "1,.3 1,.64~ 0,.64~ 0,0~ 1,0~ 1,1~ .15,1",
    "1,.3 1,.6~ 0,.6~ 0,0~ 1,0~ 1,.55~ .35,1",
)

# Each letter's variants. `|` parts strokes, `~` rounds a corner, and `_` puts a serif on a stroke's end.
_STROKES: dict[str, tuple[str, ...]] = {
    "0": (_BOWL,),
    "2": (
        "0,.27 0,0~ 1,0~ 1,.45~ 0,.66~ 0,1 1,1 1,.84",
        "0,.25 0,0~ 1,0~ 1,.42~ 0,1 1,1",
        "0,.25 0,0~ 1,0~ 1,.42~ 0,1 1,1 1,.82",
    ),
    "3": (
        "0,.15 0,0 1,0 .4,.4|.4,.4 1,.4~ 1,1~ 0,1~ 0,.78",
        "0,0 1,0 .35,.42|.35,.42 1,.42~ 1,1~ 0,1~ 0,.8",
        ".03,.2 .03,0~ .95,0~ .95,.47~ .4,.47|.4,.47 1,.47~ 1,1~ 0,1~ 0,.78",
    ),
    "4": (".78,1_ .78,0 0,.68 1.1,.68", ".75,1 .75,0 0,.72 1.05,.72"),
    "5": (".95,0 .05,0 .05,.46|.05,.46 .3,.37~ 1,.37~ 1,1~ 0,1~ 0,.8", "1,0 0,0 0,.4 1,.4~ 1,1~ 0,1~ 0,.8"),
    "6": _NINES,
    "7": ("0,.17 0,0 1,0 .4,.6~ .35,1", "0,0 1,0 .3,1", "0,.17 0,0 1,0 .35,1_"),
    "8": (".5,0 .94,0~ .94,.45~ .06,.45~ .06,0~ .5,0|.5,.45 1,.45~ 1,1~ 0,1~ 0,.45~ .5,.45",),
    "9": _NINES,
    "A": ("0,1_ .5,0 1,1_|.16,.7 .84,.7", "0,1_ .45,0 .55,0 1,1_|.17,.66 .83,.66"),
    "J": (
        ".85,0_ .85,1~ 0,1~ 0,.7",
        ".5,0 1.15,0|.85,0 .85,1~ 0,1~ 0,.72",
        ".35,0 1.15,0|.78,0 .78,1~ 0,1~ 0,.64",
        ".8,0_ .8,1~ 0,1~ 0,.8",
    ),
    "K": (
        "0,0_ 0,1_|.92,0_ 0,.62|.35,.4 1,1_",
        "0,0_ 0,1_|.95,0_ .1,.5 1,1_",
        "0,0_ 0,1_|.9,0_ 0,.68|.42,.38 .95,1_",
    ),
    "Q": (
        _BOWL + "|.5,.7 1.15,1.05",
        _BOWL + "|-.15,.68 .45,.62~ .8,1~ 1.25,.98",
        _BOWL + "|0,.72 .5,.66~ .75,1.08~ 1.15,1.08",
        _BOWL + "|.4,.72 .7,.75~ .9,1~ 1.25,1",
        _BOWL + "|.5,1 .6,1.15~ 1.1,1.15",
        _BOWL + "|.7,.88 1.2,1.06",
        _BOWL + "|.5,.74 .9,1.14",
        _BOWL + "|.5,1 1.3,1",
    ),
    # Other languages' courts, and the rest of JOKER.
    "B": (
        "0,0_ 0,1_|0,0 .9,0~ .9,.47~ 0,.47|0,.47 1,.47~ 1,1~ 0,1",
        "0,0 0,1|0,0 1,0~ 1,.5~ .2,.5 1,.5~ 1,1~ 0,1",
    ),
    "D": ("0,0_ 0,1_|0,0 1,0~ 1,1~ 0,1",),
    "E": ("1,0 0,0 0,1 1,1|0,.5 .7,.5", "1,.15 1,0 0,0_|0,0 0,1_|0,1 1,1 1,.85|0,.5 .6,.5"),
    "H": ("0,0_ 0,1_|1,0_ 1,1_|0,.5 1,.5",),
    "O": (_BOWL,),
    "R": (
        "0,0_ 0,1_|0,0 .95,0~ .95,.5~ 0,.5|.45,.5 1,1_",
        "0,0_ 0,1_|0,0 .9,0~ .9,.5~ 0,.5|.3,.5 .9,.5~ .9,1",
    ),
    "V": ("0,0_ .5,1 1,0_", "0,0_ .45,1 .55,1 1,0_"),
}
_ONES = ("0,0 0,1", "0,0 0,1", "0,0 0,1", "-.3,.16 0,0 0,1", "-.25,.1 0,0 0,1_", "0,0_ 0,1_")
_STROKES["1"] = (*_ONES[3:], "-.45,.28 0,0 0,1_")
LETTERS = ("10", *_STROKES)
"""What a `Lettering` can draw."""


@dataclass(frozen=True)
class Lettering:
    """One maker's alphabet. Lengths are fractions of a letter's height."""

    width: float
    weight: float
    contrast: float
    """How much thinner level strokes are than upright ones."""
    roundness: float
    serif: float
    variant: int

    @classmethod
    def random(cls, rng: np.random.Generator) -> "Lettering":
        return cls(
            width=rng.uniform(0.36, 0.62),
            weight=rng.uniform(0.09, 0.19),
            contrast=rng.uniform(0.45, 1) if rng.random() < 0.3 else 1,
            roundness=rng.uniform(0.16, 0.45),
            serif=rng.uniform(0.09, 0.18) if rng.random() < 0.75 else 0,
            variant=int(rng.integers(2**31)),
        )

    def __call__(self, label: str) -> Mask:
        rng = np.random.default_rng([self.variant, ord(label[0])])
        if label == "10":
            zero = self.draw(_BOWL, rng.uniform(0.6, 0.9))
            one = self.draw(_ONES[rng.integers(len(_ONES))], 1)
            one = cv2.resize(one, (one.shape[1], len(zero)))
            return np.hstack([one, np.zeros((len(zero), rng.integers(5, 15)), np.uint8), zero])
        variants = _STROKES[label]
        mask = self.draw(variants[rng.integers(len(variants))], rng.uniform(0.9, 1.1))
        return cv2.flip(mask, -1) if label == "6" else mask

    def draw(self, strokes: str, stretch: float = 1) -> Mask:
        """Draw any shape, given in the notation of the table above, with this pen."""
        canvas = np.zeros((2 * _TALL, 2 * _TALL), np.uint8)
        pen = max(2, round(self.weight * self.contrast * _TALL))
        for stroke in strokes.split("|"):
            words = stroke.split()
            points = np.array([word.rstrip("~_").split(",") for word in words], float)
            points = (points * (self.width * stretch, 1) + (0.5, 0.4)) * _TALL
            path = [points[:1]]
            for n, word in enumerate(words):
                if word.endswith("~"):
                    path.append(_round_corner(points[n - 1 : n + 2], self.roundness * _TALL))
                else:
                    path.append(points[n : n + 1])
                if word.endswith("_") and self.serif:
                    half = (self.serif * _TALL + pen / 5, pen / 2)
                    (left, top), (right, foot) = np.rint([points[n] - half, points[n] + half]).astype(int)
                    canvas[top : foot + 1, left : right + 1] = 255
            cv2.polylines(canvas, [np.rint(np.vstack(path)).astype(np.int32)], False, 255, pen)
        swell = max(1, round(self.weight * _TALL) - pen)
        return trim(cv2.dilate(canvas, np.ones((1, swell), np.uint8)))


def _round_corner(corner: MatLike, radius: float) -> MatLike:
    """The curve that cuts off the middle one of three points."""
    before, at, after = corner
    start, end = (at + (p - at) * radius / max(2 * radius, np.hypot(*(p - at))) for p in (before, after))
    return bezier(np.array([start, start + 0.58 * (at - start), end + 0.58 * (at - end), end]))


_T = np.linspace(0, 1, 12)[:, None]
_CUBIC = np.hstack([(1 - _T) ** 3, 3 * _T * (1 - _T) ** 2, 3 * _T**2 * (1 - _T), _T**3])


def bezier(controls: MatLike) -> MatLike:
    return _CUBIC @ controls


def trim(mask: Mask) -> Mask:
    x, y, width, height = cv2.boundingRect(mask)
    return mask[y : y + height, x : x + width]
