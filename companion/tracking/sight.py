"""How well we see: of the latest things that came into the play as cards do, the share that were read."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from companion.tracking.plane import Plane
from companion.tracking.track import Track
from companion.vision.sighting import SMALLEST_INDEX, STEEPEST_SLANT, Advice

POOR = 0.7
_LATEST = 6  # cards: two of them unread make the sight poor, so it is known within a trick
_CLEAR = 0.8
_EARLIER = 5.0  # A card that left these seconds before another came is of an earlier time.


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


def sight_of(cards: Sequence[Track], plane: Plane | None) -> Sight:
    """Each card counts for as much as has been read of it."""
    # Backs that passed for faces in the deal say nothing of the play, once a card of it has been read.
    since = max((card.arrived - _EARLIER for card in cards if card.confidence > _CLEAR), default=0)
    missed = {card: 1 - min(1, card.confidence / _CLEAR) for card in cards[-_LATEST:] if card.lay >= since}
    sight = Sight(round(1 - sum(missed.values()) / _LATEST, 2))
    if not sight.poor:
        return sight
    faults = Counter(card.face.fault for card, miss in missed.items() if miss > 0.2 and card.face.fault)
    advice = max(faults, key=faults.__getitem__, default=None) or placement(plane) or Advice.UNREAD
    return Sight(sight.quality, advice.message, advice.remedy)


def placement(plane: Plane | None) -> Advice | None:
    """What is wrong with where the camera stands."""
    if plane and plane.index < SMALLEST_INDEX:
        return Advice.FAR
    return Advice.LOW if plane and plane.squash < STEEPEST_SLANT else None
