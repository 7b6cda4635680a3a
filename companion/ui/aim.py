"""Tells a tap that was meant from one that found a button which had only just come under the finger."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.ui.paint import theme
from companion.ui.paint.box import Box
from companion.ui.paint.pen import Target

SECOND_TAP = 1.0
"""Seconds in which another tap on the same button is still a tremor, or a doubt that the first one took."""
SECOND_PLAYER = 3.0
"""Seconds in which a tap in the same place on the table may be another player saying the same thing."""
REACH = 0.6
"""Seconds that a finger takes to stop, when something comes up unasked."""


class _Shown(NamedTuple):
    name: str
    box: Box
    since: float
    asked: bool
    new: bool = True
    """It came up since the last tap."""


class Aim:
    """A button that was there before the last tap always answers, so keys and steppers are never dead."""

    def __init__(self) -> None:
        self._shown: list[_Shown] = []
        self._tapped: tuple[Box, float] | None = None

    def drawn(self, targets: Sequence[Target], now: float, *, asked: bool) -> None:
        """Notes the buttons of a drawing, which was `asked` for if it is the answer to a finger."""
        self._shown = [
            (self._known(each) or _Shown(each.name.casefold(), each.box, now, asked))._replace(box=each.box)
            for each in targets
        ]

    def tapped(self, target: Target, spot: tuple[float, float], until: float, *, repeats: bool) -> None:
        """Makes what comes up under a tap deaf `until` then, even the same button unless it `repeats`."""
        self._tapped = target.box if target.name else Box.around(*spot, 2 * theme.TOUCH), until
        self._shown = [
            each._replace(new=False) for each in self._shown if repeats or each is not self._known(target)
        ]

    def is_meant(self, target: Target, spot: tuple[float, float], now: float) -> bool:
        shown = self._known(target)
        if not shown or (not shown.asked and now < shown.since + REACH):
            return False
        if not self._tapped:
            return True
        box, until = self._tapped
        return not (shown.new and now < until and box.inset(-8).holds(*spot))

    def _known(self, target: Target) -> _Shown | None:
        """A key is the same key in capitals, and a button may shift a little."""
        name, box = target.name.casefold(), target.box
        same = (each for each in self._shown if each.name == name and each.box.holds(*box.centre))
        return next((each for each in same if name or each.box == box), None)
