"""Measures how far a shaking stand has moved the picture, by landmarks: patches of it that stay put."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from companion.vision.arrays import MatLike
from companion.vision.sighting import PlayArea

_TILES = 6, 4  # across and down, with at most one landmark in each
_MOST = 8
_FAINTEST = 6e-5  # the strength of a corner
_FURTHEST = 3  # cells; a stand that moves the picture further has been bumped
_TRIED = 0.3  # seconds before a landmark's agreement says anything
_SURVEY = 0.5, 1.5  # seconds between searches for new landmarks, for a shaky camera and a still one
_GLANCE = 0.19  # seconds between checks of a camera that has been still
_SHAKY = 20.0  # seconds for which one that shook is measured in every frame
_LOST = 0.4  # seconds without its landmarks, after which it has been bumped
_PROVEN = 5.0  # seconds for which a landmark has moved only as the others did
_ALIKE = 0.7  # the correlation at which a patch is found again
_RIM = 6  # pixels around a patch that its light is measured over
_WIDE = 0.22  # of the picture's width: landmarks this far apart are not all on one arm or one fan


@dataclass(eq=False)
class _Landmark:
    patch: MatLike
    home: complex
    """Its top left, in the steady picture."""
    tile: tuple[int, int]
    in_play: bool
    since: float
    agreed: float


class Shake:
    def __init__(self, cell: float) -> None:
        """`cell` is the pixels to a cell of the small picture."""
        self.shift = 0j
        self.shook = -math.inf
        """When the picture last moved."""
        self.play_area: PlayArea | None = None
        self._cell = cell
        self._landmarks: list[_Landmark] = []
        self._survey_due = self._glanced = -math.inf
        self._lost = math.inf

    def measure(self, frame: MatLike, at: float) -> None:
        """Brings `shift` up to date."""
        shaky, due = at - self.shook < _SHAKY, at > self._survey_due
        if not (shaky or due or self._lost < at) and self._is_still(frame, at):
            return
        found = {each: shift for each in self._landmarks if (shift := self._find(each, frame)) is not None}
        agreeing = self._consensus(found, at)
        proven = [each for each in self._landmarks if each.agreed - each.since > _PROVEN]
        if len(proven) >= 4 and _are_apart(proven, frame) and len(set(proven) & set(agreeing)) < 2:
            self._lost = min(self._lost, at)
            return
        self._lost = math.inf
        # One arm or one fan moves as a whole too, so only a wide agreement is the camera's, or the cards'.
        tried = [each for each in agreeing if at - each.since > _TRIED]
        wide = len(tried) >= 3 and _are_apart(tried, frame)
        if witnesses := tried if wide else [each for each in agreeing if each.in_play and shaky]:
            shift = sum(found[each] for each in witnesses) / len(witnesses)
            moved, least = abs(shift - self.shift), self._cell / 14
            if wide and moved > least:
                self.shook = at
            if moved > (least / 3 if shaky else least) and abs(shift) < _FURTHEST * self._cell:
                self.shift = shift if abs(shift) > least / 3 else 0j
        for each, shift in found.items():
            if abs(shift - self.shift) < self._cell / 8:
                each.agreed = at

    def survey(self, frame: MatLike, small: MatLike, at: float) -> bool:
        """Replaces the landmarks that have moved or gone. True if all did, as the camera was bumped."""
        lost = self._lost < math.inf
        if (at - self._lost < _LOST) if lost else (at <= self._survey_due):
            return False
        self._survey_due, self._lost = at + _SURVEY[at - self.shook > _SHAKY], math.inf
        self._landmarks = [each for each in self._landmarks if at - each.agreed < 0.3]
        self._take_corners(frame, small, at)
        # Unless the table was only cleared.
        return lost and len(self._landmarks) >= 4 and _are_apart(self._landmarks, frame)

    def _take_corners(self, frame: MatLike, small: MatLike, at: float) -> None:
        """The strongest, and any in the play area: on a plain cloth only the cards there stay put."""
        strength = cv2.cornerMinEigenVal(cv2.cvtColor(small, cv2.COLOR_BGR2GRAY), 3)[4:-4, 4:-4]
        wide, tall = strength.shape[1] // _TILES[0], strength.shape[0] // _TILES[1]
        free = set(np.ndindex(_TILES)) - {each.tile for each in self._landmarks}
        corners = []
        for tile in free if wide and tall else ():
            left, top = tile[0] * wide, tile[1] * tall
            _, most, _, (x, y) = cv2.minMaxLoc(strength[top : top + tall, left : left + wide])
            if most > _FAINTEST:
                corners.append((most, tile, complex(left + x + 3, top + y + 3) * self._cell))
        for _, tile, home in sorted(corners, key=lambda each: -each[0]):
            in_play = bool(self.play_area and self.play_area.reach(home + self._cell * (1.5 + 1.5j)) < 0.75)
            if in_play or len(self._landmarks) < _MOST:
                place = _whole(home + self.shift)
                if (patch := _cut(frame, place, round(3 * self._cell))) is not None:
                    self._landmarks.append(_Landmark(patch, place - self.shift, tile, in_play, at, at))

    def _is_still(self, frame: MatLike, at: float) -> bool:
        """The oldest landmark is enough to say so."""
        if at - self._glanced < _GLANCE or not self._landmarks:
            return True
        self._glanced, shift = at, self._find(self._landmarks[0], frame)
        return shift is not None and abs(shift - self.shift) < self._cell / 16

    def _find(self, landmark: _Landmark, frame: MatLike) -> complex | None:
        """The shift of the picture that it tells of, to a fraction of a pixel."""
        reach = round(1.7 * self._cell)
        corner = _whole(landmark.home + self.shift) - reach * (1 + 1j)
        if (window := _cut(frame, corner, len(landmark.patch) + 2 * reach)) is None:
            return None
        fits = cv2.matchTemplate(window, landmark.patch, cv2.TM_CCOEFF_NORMED)
        _, best, _, (x, y) = cv2.minMaxLoc(fits)
        if best < _ALIKE or not (0 < x < 2 * reach and 0 < y < 2 * reach):
            return None
        peak = complex(
            x + _peak(*fits[y, x - 1 : x + 2].tolist()), y + _peak(*fits[y - 1 : y + 2, x].tolist())
        )
        return corner + peak - landmark.home

    def _consensus(self, found: dict[_Landmark, complex], at: float) -> list[_Landmark]:
        """The most that moved as one. An arm's landmarks are young, and count for less."""
        groups = (
            [each for each in found if abs(found[each] - one) < self._cell / 8] for one in found.values()
        )
        return max(
            groups,
            key=lambda group: sum(min(at - each.since, 3) + 0.3 + each.in_play for each in group),
            default=[],
        )


def _are_apart(landmarks: list[_Landmark], frame: MatLike) -> bool:
    span = max(abs(one.home - other.home) for one in landmarks for other in landmarks)
    return bool(span > _WIDE * max(frame.shape))


def _cut(frame: MatLike, corner: complex, side: int) -> MatLike | None:
    """Its fine detail, which a lamp's bands leave alone."""
    left, top, side = int(corner.real) - _RIM, int(corner.imag) - _RIM, side + 2 * _RIM
    patch = frame[top : top + side, left : left + side]
    if min(left, top) < 0 or patch.shape[:2] != (side, side):
        return None
    grey = cv2.cvtColor(patch, cv2.COLOR_BGR2GRAY)
    return cv2.divide(grey, cv2.blur(grey, (2 * _RIM + 1,) * 2), scale=100)[_RIM:-_RIM, _RIM:-_RIM]


def _whole(place: complex) -> complex:
    return complex(round(place.real), round(place.imag))


def _peak(before: float, best: float, after: float) -> float:
    """Where a parabola through three values has its top, from the middle one."""
    return (after - before) / (2 * (2 * best - before - after) + 1e-6)
