"""Undoes swings of exposure and white balance, and the bands that a mains lamp rolls through the picture."""

import math

import cv2
import numpy as np

from companion.vision.arrays import MatLike

_SAMPLES = np.s_[2::5, 2::5]
_GLANCE = 0.25  # seconds between measures of a light that has been steady
_VARYING = 2.0  # seconds for which one that varied is measured in every frame
_BANDED = 10.0  # seconds for which bands are undone after they were last seen
_FAINTEST = 0.012  # of the light: a fainter band moves nothing
CLIPPED = 250


class Lighting:
    def __init__(self, small: MatLike) -> None:
        """Later pictures are lit as this one is."""
        self.gains = np.ones(3, np.float32)
        """What multiplies blue, green and red."""
        self.bands: MatLike | None = None
        """And each row, while there are bands."""
        self.is_burnt_out = False
        """Some white is clipped while the light varies, and no gain can undo that."""
        self._usual = small[_SAMPLES].astype(np.float32)
        self._recent = _columns(small)
        self._raw = self._lit = small
        self._glanced = self._varied = self._banded = -math.inf

    @property
    def is_lost(self) -> bool:
        """The light has changed by more than a gain can undo."""
        return not 0.4 < self.gains[1] < 2.5

    def even(self, small: MatLike, at: float) -> MatLike:
        if glance := at - self._glanced > _GLANCE:
            self._glanced = at
        if glance or self.bands is not None:
            self.bands = self._measure_bands(small, at)
        if glance or at - self._varied < _VARYING or self._has_leapt(small):
            self._measure(small, at)
        lit = small
        if self.bands is not None:
            lit = cv2.convertScaleAbs(small * (self.bands[:, None, None] * self.gains))
        elif self._is_dimmed:
            lit = cv2.transform(small, np.diag(self.gains))
        clipped = lit is not small and small.max() >= CLIPPED
        self.is_burnt_out = clipped and at - self._varied < _VARYING
        if clipped:  # Such white says only that it is at least so bright.
            lit = cv2.max(
                lit, cv2.bitwise_and(self._lit, cv2.threshold(small, CLIPPED - 1, 255, cv2.THRESH_BINARY)[1])
            )
        self._raw, self._lit = small, lit
        return lit

    @property
    def _is_dimmed(self) -> bool:
        return self.gains.tolist() != [1, 1, 1]

    def _has_leapt(self, small: MatLike) -> bool:
        """Most of the picture is lighter or darker than in the last frame."""
        return middle(cv2.absdiff(small[2::9, 2::9, 1], self._raw[2::9, 2::9, 1])) > 2

    def _measure(self, small: MatLike, at: float) -> None:
        samples = small[_SAMPLES].astype(np.float32)
        if self.bands is not None:
            samples *= self.bands[_SAMPLES[0], None, None]
        ratios = ((self._usual + 2) / (samples + 2)).reshape(-1, 3)
        gains = np.partition(ratios, len(ratios) // 2, axis=0)[len(ratios) // 2]
        # Slowly, or a drift of less than a grey level a frame would pass for no change at all.
        cv2.accumulateWeighted(samples * gains, self._usual, 0.02)
        if self.bands is not None or abs(gains - self.gains).max() > 0.015:
            self._varied = at
        if at - self._varied < _VARYING:
            self.gains = gains

    def _measure_bands(self, small: MatLike, at: float) -> MatLike | None:
        """A band darkens the whole width of most rows, which no arm does."""
        grey = _columns(small)
        change = np.log(self._recent / grey)
        level = middle(change[::3, ::3])
        left, right = (change[:, side].mean(1) - level for side in (np.s_[:4], np.s_[-4:]))
        if middle(left * right) > _FAINTEST**2:
            self._banded = at
        bands = None
        if at - self._banded < _BANDED:
            # A little is left in, so that the picture settles on the lamp's mean and not on its first frame.
            rows = _commonest(change)
            bands = np.exp(0.98 * (rows - (level := float(rows.mean()))))
            grey *= bands[:, None]
        self._recent = self._recent * np.float32(math.exp(-level))
        cv2.accumulateWeighted(grey, self._recent, 0.3 if bands is not None else 0.7)
        return bands


def _columns(small: MatLike) -> MatLike:
    return cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)[:, 2::4] + np.float32(1)


def middle(values: MatLike) -> float:
    """The median, near enough, at a fifth of the cost of NumPy's."""
    return float(np.partition(values, values.size // 2, axis=None)[values.size // 2])


def _commonest(rows: MatLike) -> MatLike:
    """The mode of each row. An arm may lie along more than half of it, but only the bare table all agrees."""
    ordered, span = np.sort(rows), rows.shape[1] // 3
    start = (ordered[:, span:] - ordered[:, : rows.shape[1] - span]).argmin(1)
    return np.asarray(ordered[np.arange(len(rows)), start + span // 2])
