"""A steady picture: only this stage knows the camera's faults. Later ones see a fixed, evenly lit table."""

import math
from collections import deque
from statistics import median

import cv2
import numpy as np

from companion.vision.arrays import MatLike
from companion.vision.lighting import CLIPPED, Lighting
from companion.vision.shake import Shake
from companion.vision.sighting import EVERYWHERE, Advice, PlayArea, Region

CELLS = 14_400  # 160 by 90: a card that can be read at all is about ten cells wide
DIM = 60  # grey level of the brightest things in a picture that is too dark
_SOFT = 0.72  # of the usual sharpness
_BLURRED = 0.45  # the sharpness of an edge that is spread over five pixels
_STALL = 0.4  # seconds without a new picture
_LATELY = 3.0  # seconds for which a shake or a stall may be why a card was missed


class Steadier:
    """For frames of one size. Places are in pixels of the steady picture."""

    def __init__(self, frame: MatLike, *, mirrored: bool = False) -> None:
        self.shape = frame.shape
        self.mirrored = mirrored
        height, width = frame.shape[:2]
        self.cell = max(1.0, (height * width / CELLS) ** 0.5)
        self._grid = max(1, round(width / self.cell)), max(1, round(height / self.cell))
        self._frame, self._shake = frame, Shake(self.cell)
        self._raw = self._shrink()
        self._lighting = Lighting(self._raw)
        self.small = self._unmirrored(self._raw)
        """The picture, a pixel to a cell. It stays the same object while frames repeat."""
        self._sharpness: deque[float] = deque(maxlen=9)
        self._at = self._changed = self._stalled = -math.inf
        self._was_busy = False

    def take(self, frame: MatLike, at: float, play_area: PlayArea | None = None) -> bool:
        """True if the camera was bumped or the light switched, so that the picture starts afresh."""
        self._frame, self._at = frame, at
        if play_area and self.mirrored:
            centre, *radii = (-each.conjugate() for each in play_area)
            play_area = PlayArea(self.shape[1] + centre, *radii)
        self._shake.play_area = play_area
        self._shake.measure(frame, at)
        raw = self._shrink()
        bumped = self._shake.survey(frame, raw, at)
        if (change := cv2.norm(raw, self._raw, cv2.NORM_INF)) <= 2 and not bumped:
            return False
        if self._was_busy and change > 40 and at - self._changed > _STALL:
            self._stalled = at
        self._was_busy = change > 40 and cv2.norm(raw, self._raw, cv2.NORM_L1) > raw.size
        self._raw, self._changed = raw, at
        lit = self._lighting.even(raw, at)
        if afresh := bumped or self._lighting.is_lost:
            self._lighting, lit = Lighting(raw), raw
        self.small = self._unmirrored(lit)
        return afresh

    @property
    def gains(self) -> MatLike:
        """What would give a crop's blue, green and red the light of the small picture."""
        return self._lighting.gains

    @property
    def slack(self) -> float:
        """The share of its contrast by which an edge in the small picture may waver, though nothing moves."""
        return 0.4 if self._lighting.is_burnt_out else 0.12

    def flip(self) -> None:
        self.mirrored, self.small = not self.mirrored, cv2.flip(self.small, 1)

    def crop(self, box: Region = EVERYWHERE) -> tuple[MatLike, complex]:
        """A part at full size, and where its top left is. The networks ignore its exposure, so that stays."""
        (height, width), shift = self.shape[:2], self._shake.shift
        sides = (width - box.right, width - box.left) if self.mirrored else (box.left, box.right)
        left, right = (int(min(max(x + shift.real, 0), width)) for x in sides)
        top, bottom = (int(min(max(y + shift.imag, 0), height)) for y in (box.top, box.bottom))
        part = self._frame[top:bottom, left:right]
        if part.size and (bands := self._lighting.bands) is not None:
            cells = (np.arange(top, bottom) + 0.5 - shift.imag) * len(bands) / height - 0.5
            rows = np.interp(cells, np.arange(len(bands)), bands).astype(np.float32)
            part = cv2.convertScaleAbs(part * rows[:, None, None])
        x = width - right + shift.real if self.mirrored else left - shift.real
        return self._unmirrored(part) if part.size else part, complex(x, top - shift.imag)

    def is_soft(self, box: Region) -> bool:
        """Whether print is less sharp than this camera gives it: the lens hunts, or the stand rings."""
        return _sharpness(self.crop(box)[0]) < _SOFT * (median(self._sharpness) if self._sharpness else 0.75)

    def note_legible(self, box: Region) -> None:
        self._sharpness.append(_sharpness(self.crop(box)[0]))

    def fault(self, box: Region) -> Advice | None:
        """What the camera did that would keep a card there from being read."""
        if not (part := self.crop(box)[0]).size:
            return None
        grey = cv2.cvtColor(part, cv2.COLOR_BGR2GRAY)
        soft = self.is_soft(box) or _sharpness(part) < _BLURRED
        faults = {
            Advice.DARK: grey.max() < DIM,
            Advice.GLARE: (grey >= CLIPPED).mean() > 0.2,
            Advice.SHAKY: soft and self._at - self._shake.shook < 0.3,
            Advice.BLURRED: soft,
            Advice.STALLING: self._at - self._stalled < _LATELY,
            Advice.FLICKER: self._lighting.bands is not None and np.ptp(self._lighting.bands) > 0.2,
        }
        return next((advice for advice, found in faults.items() if found), None)

    def _shrink(self) -> MatLike:
        """Sixteen samples a cell: averaging every pixel would cost more than decoding the frame."""
        size, shift = (2 * self._grid[0], 2 * self._grid[1]), self._shake.shift
        if shift:
            x, y = self.shape[1] / size[0], self.shape[0] / size[1]
            where = np.array([(x, 0, (x - 1) / 2 + shift.real), (0, y, (y - 1) / 2 + shift.imag)])
            flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
            sampled = cv2.warpAffine(self._frame, where, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
        else:
            sampled = cv2.resize(self._frame, size, interpolation=cv2.INTER_LINEAR)
        return cv2.resize(sampled, self._grid, interpolation=cv2.INTER_AREA)

    def _unmirrored(self, picture: MatLike) -> MatLike:
        return cv2.flip(picture, 1) if self.mirrored else picture


def _sharpness(part: MatLike) -> float:
    """The share of its contrast that a picture's steepest edge crosses in two pixels."""
    if not part.size:
        return 1
    grey = cv2.cvtColor(part, cv2.COLOR_BGR2GRAY)
    darkest, lightest, *_ = cv2.minMaxLoc(grey)
    steepest = cv2.minMaxLoc(cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)))[1]
    return float(steepest / (lightest - darkest)) if lightest - darkest > 0.3 * lightest else 1
