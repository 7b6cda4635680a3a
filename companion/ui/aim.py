"""Tells a tap that was meant from one that found a button which had only just come under the finger."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.ui.paint import theme
from companion.ui.paint.box import Box
from companion.ui.paint.pen import Target

SECOND_TAP = 1.0
"""Seconds in which another tap on the same button is still a tremor, or a doubt that the first one took."""
REACH = 0.6
"""Seconds that a finger takes to stop, when something comes up unasked."""


class _Shown(NamedTuple):
    name: str
    box: Box
    since: float
    asked: bool


class Aim:
    """A button that was there before the last tap always answers, so keys and steppers are never dead."""

    def __init__(self) -> None:
        self._shown: list[_Shown] = []
        self._tapped: tuple[Box, float] | None = None

    def drawn(self, targets: Sequence[Target], now: float, *, asked: bool) -> None:
        """`asked` if the drawing is the answer to a finger."""
        self._shown = [
            (self._known(each) or _Shown(each.name.casefold(), each.box, now, asked))._replace(box=each.box)
            for each in targets
        ]

    def tapped(self, target: Target, spot: tuple[float, float], now: float, *, repeats: bool) -> None:
        """Unless it `repeats`, a button in its place is taken for a new one, as the next hand's would be."""
        self._tapped = target.box if target.name else Box.around(*spot, 2 * theme.TOUCH), now
        if not repeats:
            self._shown = [each for each in self._shown if each is not self._known(target)]

    def is_meant(self, target: Target, spot: tuple[float, float], now: float) -> bool:
        shown = self._known(target)
        if not shown or (not shown.asked and now < shown.since + REACH):
            return False
        if not self._tapped:
            return True
        box, at = self._tapped
        return not (shown.since >= at and now < at + SECOND_TAP and box.inset(-8).holds(*spot))

    def _known(self, target: Target) -> _Shown | None:
        """A key is the same key in capitals, and a button may shift a little."""
        name, box = target.name.casefold(), target.box
        same = (each for each in self._shown if each.name == name and each.box.holds(*box.centre))
        return next((each for each in same if name or each.box == box), None)
