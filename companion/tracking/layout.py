"""What the latest cards show of the table: its plane, where the play is, and how people lay their cards."""

import math
from collections import deque
from enum import Enum, auto
from itertools import combinations

from companion.tracking.fans import Fans, in_one_hand
from companion.tracking.plane import Plane, Shape
from companion.vision.sighting import EDGE, PlayArea, Point

_ENOUGH = 6  # cards, before their places mean anything
_SMALLEST, _LARGEST = 1.8, 2.6  # the play area's radius, in card lengths
_MARGIN = 1.0  # its reach beyond most cards
_UNSURE = 0.6  # and more while few have landed
_FAR = 1.3  # card lengths beyond where most cards land, at which one is aside though it lies flat
_LIFTED = 1.5, 4.5  # the misfits at which a card begins to seem above the table, and surely is
_FLAT = 0.08  # by how much a card that lies may differ from the plane's in size and slant
_BEFORE_PLAYER = 0.6  # card lengths from the middle; a nearer card says less of whose it is
_TIDY = 0.5  # the mean cosine between where cards lie and where they came from, below which they are a pile


class Where(Enum):
    IN_PLAY = auto()
    ASIDE = auto()
    """It lies away from the play, or may be a little above the table."""
    HELD = auto()


class Layout:
    def __init__(self) -> None:
        self._recent: deque[tuple[Shape, complex]] = deque(maxlen=24)
        """Each card, with where it came from."""
        self._fans = Fans()
        self._spread = 0.0
        self._learnt: PlayArea | None = None
        self.plane: Plane | None = None
        self.marked: PlayArea | None = None
        """The play area, if a person has said where it is."""

    @property
    def play_area(self) -> PlayArea | None:
        return self.marked or self._learnt

    def unsettle(self) -> None:
        """The camera may have moved, so where cards lay says little until more have landed."""
        while len(self._recent) > 2:
            self._recent.popleft()
        self._fit()

    def learn(self, card: Shape, came: Point) -> Point:
        """Notes a card, and adds its place to its bearing, if this table lays each before its player."""
        bearing = complex(*came)
        if (plane := self.plane) and len(self._recent) >= _ENOUGH:
            centre = sum(each.middle for each, _ in self._recent) / len(self._recent)
            sides = [(_direction(plane.level(each.middle - centre)), way) for each, way in self._recent]
            tidy = sum((side / way).real * abs(way) ** 2 for side, way in sides if way)
            tidy /= sum(abs(way) for _, way in sides) + 1
            place = plane.level(card.middle - centre)
            bearing += place / max(abs(place), _BEFORE_PLAYER) * min(0.9, max(0.0, 3 * (tidy - _TIDY)))
        self._recent.append((card, complex(*came)))
        if self._play_has_moved():
            self.unsettle()
        self._fit()
        return round(bearing.real, 2), round(bearing.imag, 2)

    def hold(self, held: Shape, at: float) -> None:
        """Notes a card in a hand, and forgets what others of that hand seemed to show of the table."""
        self._fans.note(held, at)
        for each in [each for each in self._recent if in_one_hand(each[0], held)]:
            self._recent.remove(each)
            self._fit()

    def where(self, card: Shape, at: float, *, fan: int = 1, thrown: bool = False) -> Where:
        """`fan`: how many stand side by side with it, itself included. `thrown`: it was seen to come."""
        plane, area = self.plane, self.play_area
        outside, upright = bool(area and area.reach(card.middle) > 1), bool(plane and plane.is_upright(card))
        settled = len(self._recent) >= _ENOUGH
        doubt = float(outside and (settled or not thrown or bool(self.marked)))
        if plane:
            doubt += max(0, plane.misfit(card) - _LIFTED[0]) / (_LIFTED[1] - _LIFTED[0])
        if plane and settled and not self.marked:
            doubt += max(0, abs(plane.place(card.middle)) - self._spread) / _FAR
        aside = doubt >= 1 or upright
        unlike_held = self._fans.unlikeness(card, at)
        played = thrown and not aside and plane and plane.unlikeness(card) < max(_FLAT, unlike_held)
        if (
            (outside and upright and (settled or not thrown))
            or (fan > 1 and (aside or not area or area.reach(card.middle) > EDGE))
            or (fan > 2 and not (settled and plane and plane.unlikeness(card) < _FLAT))
            or (unlike_held < math.inf and not played)
        ):
            return Where.HELD
        return Where.ASIDE if aside else Where.IN_PLAY

    def apart(self, one: Shape, other: Shape) -> float:
        """In card lengths."""
        return abs((self.plane or Plane([one])).level(one.middle - other.middle))

    def on_table(self, bearing: Point, near: Shape | None) -> Point:
        """A bearing in the picture, with the camera's slant undone."""
        if plane := self.plane or (near and Plane([near])):
            level = _direction(plane.level(complex(*bearing))) * math.hypot(*bearing)
            bearing = level.real, level.imag
        return round(bearing[0], 2), round(bearing[1], 2)

    def _play_has_moved(self) -> bool:
        """Three seats running have played around another spot. On a plain cloth, only this shows a bump."""
        if not self._learnt or len(self._recent) < _ENOUGH:
            return False
        cards, ways = zip(*list(self._recent)[-3:], strict=True)
        away = self._learnt.reach(sum(card.middle for card in cards) / 3) > EDGE
        return away and all(abs(_direction(a) - _direction(b)) > 1.05 for a, b in combinations(ways, 2))

    def _fit(self) -> None:
        if not (cards := [card for card, _ in self._recent]):
            self.plane = self._learnt = None
            return
        self.plane = plane = Plane(cards)
        distances = sorted(abs(plane.place(card.middle)) for card in cards)
        self._spread = distances[2 * len(cards) // 3]
        radius = max(_SMALLEST + _UNSURE * max(0, 1 - len(cards) / 8), min(_LARGEST, self._spread + _MARGIN))
        self._learnt = PlayArea(plane.centre, plane.seen(radius), plane.seen(radius * 1j))


def _direction(offset: complex) -> complex:
    return offset / abs(offset) if offset else 0j
