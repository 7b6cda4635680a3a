"""How well we see: of the latest things that came into the play as cards do, the share that were read."""

from collections import Counter, deque
from dataclasses import dataclass

from companion.tracking.plane import Plane
from companion.tracking.track import Track
from companion.vision.sighting import SMALLEST_INDEX, STEEPEST_SLANT, Advice

POOR = 0.7
_LATEST = 6  # cards: two of them unread make the sight poor, so it is known within a trick
_CLEAR = 0.8
_WITH = 0.6  # seconds within which two things are one arrival


@dataclass(frozen=True)
class Sight:
    quality: float = 1.0
    """From 0, when nothing is read, to 1."""
    cause: str = ""
    remedy: str = ""
    """Both in a player's words, and empty unless it is poor."""

    @property
    def poor(self) -> bool:
        return self.quality < POOR


class SightGauge:
    def __init__(self) -> None:
        self._cards: deque[Track] = deque(maxlen=_LATEST)

    def count(self, card: Track) -> None:
        """It counts for as much as is read of it, now or later. A pale hand that brought it does not."""
        if self._cards and card.landing.arrived - self._cards[-1].landing.arrived < _WITH:
            card = min(self._cards.pop(), card, key=_missed)
        self._cards.append(card)

    def discount(self, card: Track) -> None:
        if card in self._cards:
            self._cards.remove(card)

    def read(self, plane: Plane | None) -> Sight:
        missed = {card: _missed(card) for card in self._cards}
        sight = Sight(round(1 - sum(missed.values()) / _LATEST, 2))
        if not sight.poor:
            return sight
        faults = Counter(card.fault for card, miss in missed.items() if miss > 0.2 and card.fault)
        advice = max(faults, key=faults.__getitem__, default=None) or placement(plane) or Advice.UNREAD
        return Sight(sight.quality, advice.message, advice.remedy)


def _missed(card: Track) -> float:
    return 1 if card.fault is Advice.OUTSIDE else 1 - min(1, max(card.odds.values(), default=0) / _CLEAR)


def placement(plane: Plane | None) -> Advice | None:
    """What is wrong with where the camera stands."""
    if plane and plane.index < SMALLEST_INDEX:
        return Advice.FAR
    return Advice.LOW if plane and plane.squash < STEEPEST_SLANT else None
