"""The parts of the picture that the eye means to look at again."""

from dataclasses import dataclass

from companion.vision.outline import joined
from companion.vision.sighting import Point, Region
from companion.vision.tremor import Tremor


@dataclass(eq=False)
class Doubt:
    box: Region
    due: float
    looks: int = 1
    bearing: Point = (0.0, 0.0)
    tremor: Tremor | None = None
    """It may be in a hand, and is read only if it has not moved by then."""


class Doubts(list[Doubt]):
    def add(self, doubt: Doubt) -> None:
        """Of two in one place, the earlier stands for both."""
        for other in self:
            near = other.box.holds(doubt.box.middle) or doubt.box.holds(other.box.middle)
            if near and bool(other.tremor) == bool(doubt.tremor):
                other.box, other.looks = joined([other.box, doubt.box]), doubt.looks
                return
        self.append(doubt)
