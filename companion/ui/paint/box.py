"""Rectangles to lay a page out with, measured from the top left in the theme's units."""

from __future__ import annotations

from typing import NamedTuple

GAP = 8


class Box(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @classmethod
    def around(cls, x: float, y: float, w: float, h: float | None = None) -> Box:
        h = w if h is None else h
        return cls(x - w / 2, y - h / 2, w, h)

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.w / 2, self.y + self.h / 2

    @property
    def wide(self) -> bool:
        return self.w > self.h

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x <= self.x + self.w and self.y <= y <= self.y + self.h

    def overlaps(self, other: Box) -> bool:
        across = min(self.x + self.w, other.x + other.w) - max(self.x, other.x)
        down = min(self.y + self.h, other.y + other.h) - max(self.y, other.y)
        return min(across, down) > 0.01

    def inset(self, across: float, down: float | None = None) -> Box:
        down = across if down is None else down
        return Box(self.x + across, self.y + down, self.w - 2 * across, self.h - 2 * down)

    def moved(self, across: float, down: float) -> Box:
        return Box(self.x + across, self.y + down, self.w, self.h)

    def middle(self, w: float, h: float | None = None) -> Box:
        """Gives a box centered on this one, and no larger."""
        return Box.around(*self.centre, min(w, self.w), min(w if h is None else h, self.h))

    def fitting(self, aspect: float) -> Box:
        """Gives the largest box inside this one that is `aspect` times as wide as it is tall."""
        return self.middle(self.h * aspect, self.w / aspect)

    def top(self, h: float, gap: float = GAP) -> tuple[Box, Box]:
        """Gives a slice off the top, and the rest. `bottom`, `left` and `right` do the like."""
        return self._replace(h=h), self._replace(y=self.y + h + gap, h=self.h - h - gap)

    def bottom(self, h: float, gap: float = GAP) -> tuple[Box, Box]:
        rest, part = self.top(self.h - h - gap, gap)
        return part, rest

    def left(self, w: float, gap: float = GAP) -> tuple[Box, Box]:
        return self._replace(w=w), self._replace(x=self.x + w + gap, w=self.w - w - gap)

    def right(self, w: float, gap: float = GAP) -> tuple[Box, Box]:
        rest, part = self.left(self.w - w - gap, gap)
        return part, rest

    def split(self, share: float, gap: float = GAP) -> tuple[Box, Box]:
        """Gives two parts: side by side if the box is wide, and otherwise one over the other."""
        return self.left(self.w * share, gap) if self.wide else self.top(self.h * share, gap)

    def columns(self, count: int, gap: float = GAP) -> list[Box]:
        w = (self.w - gap * (count - 1)) / count
        return [self._replace(x=self.x + n * (w + gap), w=w) for n in range(count)]

    def rows(self, count: int, gap: float = GAP) -> list[Box]:
        h = (self.h - gap * (count - 1)) / count
        return [self._replace(y=self.y + n * (h + gap), h=h) for n in range(count)]

    def grid(self, columns: int, rows: int, gap: float = GAP) -> list[Box]:
        return [cell for row in self.rows(rows, gap) for cell in row.columns(columns, gap)]

    def stack(self, h: float, gap: float = GAP) -> list[Box]:
        """Gives as many rows of this height as fit, from the top."""
        count = int((self.h + gap) // (h + gap))
        return [self._replace(y=self.y + n * (h + gap), h=h) for n in range(count)]

    def turned(self, quarters: int, x: float, y: float) -> Box:
        """Gives the box after so many quarter turns clockwise about a point."""
        across, down, w, h = self.centre[0] - x, self.centre[1] - y, self.w, self.h
        for _ in range(quarters % 4):
            across, down, w, h = -down, across, h, w
        return Box.around(x + across, y + down, w, h)
