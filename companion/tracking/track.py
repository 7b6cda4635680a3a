"""One card on the table: its corners, what they say together, and whether another index may be one."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from companion.euchre.cards import Card
from companion.tracking.landing import Landing
from companion.tracking.plane import Shape
from companion.vision.sighting import Advice, Point, Sighting

_UNLISTED = 3e-4  # the chance of a card that a reading does not list


@dataclass(eq=False)
class Corner:
    sighting: Sighting
    in_view: bool = True
    number: int = 0
    """Its sighting's, among those of its card."""
    votes: Counter[Card | None] = field(default_factory=Counter)


@dataclass(eq=False)
class Track:
    landing: Landing
    reads: Mapping[Card, Card]
    """The card of the pack that each face stands for."""
    corners: list[Corner] = field(default_factory=list)
    odds: Mapping[Card, float] = field(default_factory=dict)
    """Over every face, unlike the landing's."""
    set_aside: bool = False
    """It is one of a won trick, left face up."""
    held: bool = False
    unread_at: Point | None = None
    """Where it lies, while none of its corners has been read."""
    fault: Advice | None = None
    """What the camera did, if it was hard to read."""

    @property
    def in_view(self) -> list[Sighting]:
        return [corner.sighting for corner in self.corners if corner.in_view]

    @property
    def clearly_in_view(self) -> list[Sighting]:
        """A faint index may be a phantom, and is badly placed."""
        return [each for each in self.in_view if each.confidence > 0.5]

    @property
    def latest(self) -> Sighting:
        return max(self.corners, key=lambda corner: corner.number).sighting

    @property
    def shape(self) -> Shape:
        """As it lies, or last lay."""
        return Shape.of(self.clearly_in_view or self.in_view or [self.latest])

    @property
    def chance(self) -> float:
        """Of being a Euchre card."""
        return sum(chance for _, chance in self.landing.odds)

    def see(self, sighting: Sighting, corner: Corner | None = None) -> None:
        """Frames of a card at rest repeat their errors, so a corner's are averaged, the clear ones most."""
        if not corner:
            self.corners.append(corner := Corner(sighting))
        weight = sighting.confidence**2
        corner.votes.update({card: weight * chance for card, chance in sighting.odds.items()})
        corner.votes.update({None: weight * max(0.0, 1 - sum(sighting.odds.values()))})
        corner.sighting, corner.in_view = sighting, True
        corner.number = max(each.number for each in self.corners) + 1
        self.unread_at = None
        self._pool()

    def hold(self) -> None:
        self.held = True
        self._pool()

    def agreement(self, odds: Mapping[Card, float]) -> float:
        """The chance that another reading names the same card. What is unreadable may be any."""
        unreadable = max(0.0, 1 - sum(self.odds.values()) * sum(odds.values()))
        same = sum(chance * self.odds.get(card, 0) for card, chance in odds.items())
        return same + unreadable / len(self.reads)

    def reads_like(self, odds: Mapping[Card, float]) -> bool:
        """Another look at a card errs as the last did."""
        return sum(math.sqrt(chance * self.odds.get(card, 0)) for card, chance in odds.items()) > 0.88

    def has_room_for(self, sighting: Sighting) -> bool:
        """Whether an index lies where another corner of this card would."""
        return all(_one_card(other, sighting) for other in self.in_view[:2] or [self.latest])

    def corner_facing(self, sighting: Sighting) -> Corner | None:
        """The one out of view that an index would be, had the card been moved without much turning."""
        hidden = (
            each for each in self.corners if not each.in_view and _alignment(each.sighting, sighting) > 0.6
        )
        return min(hidden, key=lambda each: _apart(each.sighting, sighting), default=None)

    def is_parallel_to(self, sighting: Sighting) -> bool:
        """The next player's card, landing on it, would face another way."""
        return any(abs(_alignment(corner.sighting, sighting)) > 0.6 for corner in self.corners)

    def _pool(self) -> None:
        """Opposite corners err apart. A third and fourth add less: all share lettering and light."""
        trust = min(1, 2 / len(self.corners)) ** 0.3
        readings = [(corner.votes, corner.votes.total()) for corner in self.corners]
        weights = {
            card: math.prod(max(votes[card] / total, _UNLISTED) for votes, total in readings) ** trust
            for card in dict.fromkeys(card for votes, _ in readings for card in votes)
        }
        total = sum(weights.values())
        self.odds = {card: weight / total for card, weight in weights.items() if card}
        likely = [
            (self.reads[face], round(p, 5))
            for face, p in self.odds.items()
            if face in self.reads and p > 1e-4 and not (self.held and self.landing.id)
        ]
        odds = tuple(sorted(likely, key=lambda each: -each[1])[:5])
        self.landing = replace(self.landing, odds=odds, unread=False)


def same_place(one: Sighting, other: Sighting) -> bool:
    return _apart(one, other) < 0.45 and _alignment(one, other) > 0.85


def nudged(one: Sighting, other: Sighting) -> bool:
    """The next player's card, landing on it, would face another way."""
    return _apart(one, other) < 4 and _alignment(one, other) > 0.7


def fanned(one: Sighting, other: Sighting) -> bool:
    """Whether two indices stand side by side, as in a hand."""
    clear = min(one.confidence, other.confidence) > 0.7
    alike = abs(math.log(one.size / other.size)) < 0.15
    return clear and alike and 0.45 < _apart(one, other) < 1.8 and _alignment(one, other) > 0.8


def _apart(one: Sighting, other: Sighting) -> float:
    """In index heights."""
    return math.dist(one.at, other.at) / one.size


def _alignment(one: Sighting, other: Sighting) -> float:
    """The cosine between their directions."""
    (a, b), (c, d) = one.down, other.down
    return (a * c + b * d) / (math.hypot(a, b) * math.hypot(c, d))


def _one_card(one: Sighting, other: Sighting) -> bool:
    """Whether two indices lie as corners of one card do."""
    alignment = _alignment(one, other)
    if abs(alignment) < 0.93 or not 1.2 < _apart(one, other) < 9:
        return False
    x, y = other.at[0] - one.at[0], other.at[1] - one.at[1]
    (a, b), (c, d) = one.across, one.down
    area = (a * d - b * c) or 1
    across, along = abs((d * x - c * y) / area), (a * y - b * x) / area
    if alignment > 0:  # The other top corner of a four-index card.
        return abs(along) < 0.8 and across < 5
    return along > 1 and (across < 0.8 or 0.35 < across / along < 1.2)
