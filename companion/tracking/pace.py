"""One landing among those just before and after it: the pauses around it, and how it left.

How a card left is the best sign of whether it was played. A play is buried by the next or swept with its
trick. A card that was flashed or taken back goes alone, soon, and the way it came.
"""

import cmath
import math
from dataclasses import dataclass
from functools import cached_property

from companion.tracking.costs import Costs
from companion.tracking.landing import Landing, in_play, is_held, is_jack, left
from companion.vision.sighting import Point

# These are all in seconds.
DEAL = 2.5  # The table is clear for at least this long before a new hand's first card.
LULL = 7.0  # A settled hand is taken for thrown in once the table has been clear for this long.
GLIMPSE = 1.2  # A doubtful card must lie this long to count as seen.
HELD = 2.5  # So must one that may be in a hand, and an upcard that is bid on.
_ONE_LOOK = 0.03
_READ_WITHIN = 0.6  # What a card hides is missed within this long of its landing.
_SWEEP = 0.45  # The cards of a trick go within this long of one another.
_BRIEF, _LONG = 1.6, 3.2
_UNWATCHED_DEAL = 15.0  # At least this passes between one hand's last card and the next's first lead.
_TRICK = 12.0  # A card that came this long before is no part of the same trick.


@dataclass(frozen=True)
class Pace:
    before: tuple[Landing, ...]
    landing: Landing
    after: tuple[Landing, ...]
    gone: bool
    """It has been out of view for long enough to say so, or a card has come after it."""

    @cached_property
    def played_before(self) -> list[Landing]:
        return [each for each in self.before if in_play(each)][-3:]

    @cached_property
    def clear(self) -> float:
        """How long the table was clear before it, which is negative if it was not."""
        return self.landing.arrived - max(map(left, self.played_before), default=self.landing.arrived)

    @property
    def bare(self) -> float:
        """The same, counting too any recent card that seemed to be held, since it may have been a play."""
        recent = (each for each in self.before if self.landing.arrived - each.arrived < _TRICK)
        return min([self.clear, *(self.landing.arrived - left(each) for each in recent if is_held(each))])

    @cached_property
    def pause_before(self) -> float:
        return self.landing.arrived - self.played_before[-1].arrived if self.played_before else math.inf

    @cached_property
    def pause_after(self) -> float:
        return next((each.arrived - self.landing.arrived for each in self.after if in_play(each)), math.inf)

    @property
    def overlap(self) -> float:
        """How long the card before it stayed after it came."""
        return left(self.played_before[-1]) - self.landing.arrived if self.played_before else -math.inf

    @property
    def length(self) -> float:
        return left(self.landing) - self.landing.arrived

    @property
    def from_same_hand(self) -> bool:
        """It came soon after the card before, and from the same player."""
        return self.pause_before < DEAL and _alike(self.played_before[-1].came, self.landing.came, 0.6) > 0

    @property
    def dealt_round(self) -> bool:
        """It may go on with a deal for first jack: it soon joined another card, which was no jack."""
        return self.pause_before < DEAL and self.clear <= 0 and not is_jack(self.played_before[-1])

    @property
    def ends_run(self) -> bool:
        """It went, or lay a while, before another came."""
        return self.gone and self.pause_after >= min(DEAL, self.length)

    @property
    def follows_sweep(self) -> bool:
        """Several cards went together, and left the table clear for it."""
        cleared = self.landing.arrived - self.clear
        return sum(cleared - left(each) < _SWEEP for each in self.played_before) > 1

    @property
    def follows_deal(self) -> bool:
        """There was time for a deal before it."""
        return self.clear > DEAL or self.pause_before > 3 * DEAL or self.landing.after_gap

    @cached_property
    def time_to_deal(self) -> float:
        """How long it came after the last card that may have been a play or an upcard had gone."""
        if self.landing.after_gap and (self.pause_before > _UNWATCHED_DEAL or self.pause_after > DEAL):
            return math.inf
        faces = (each for each in self.before if in_play(each) or HELD < left(each) - each.arrived < math.inf)
        return self.landing.arrived - max(map(left, faces), default=-math.inf)

    @cached_property
    def removed(self) -> bool:
        """It was taken away, and not merely hidden by a later card."""
        return self.gone and self.landing.left is not None and not self._is_buried(self.landing, _READ_WITHIN)

    @property
    def lone(self) -> bool:
        """It came to a clear table, and went before another came."""
        return self.overlap <= 0 and self.removed and self.pause_after >= self.length

    @property
    def glimpsed(self) -> bool:
        return self.length < (HELD if is_held(self.landing) else GLIMPSE)

    @cached_property
    def swept(self) -> bool:
        """It went together with another card of the play."""
        went = left(self.landing)
        together = (each for each in self._beside if abs(left(each) - went) < _SWEEP)
        # A card that a later one hides is taken to leave with it, which says nothing unless that is at once.
        return any(self.length < _SWEEP or not self._is_buried(each, _ONE_LOOK) for each in together)

    def odds_of_play(self, costs: Costs) -> float:
        """The log odds that it was played, if it lay on the table, from how it left."""
        landing, went = self.landing, left(self.landing)
        if not (landing.left and self.gone) or any(each.after_gap for each in self.after) or self.swept:
            return costs.stray
        recent = (each for each in self._beside if landing.arrived - each.arrived < _TRICK)
        odds = (
            costs.buried * self._is_buried(landing, _ONE_LOOK)
            + costs.maybe_buried * self._is_buried(landing, _READ_WITHIN)
            + costs.outlasted * any(left(each) > went + _READ_WITHIN for each in recent)
            + costs.went_home * _alike(landing.came, landing.went)
            + costs.lay_briefly * (self.length < _BRIEF)
            + costs.lay_long * (self.length > _LONG)
        )
        return min(odds, costs.stray)

    @cached_property
    def _beside(self) -> list[Landing]:
        """The cards that may have lain on the table with it."""
        near = (each for each in (*self.before, *self.after) if not is_held(each))
        return [each for each in near if each.arrived < left(self.landing) - _ONE_LOOK]

    def _is_buried(self, card: Landing, within: float) -> bool:
        later = (each for each in (self.landing, *self.after) if each.id > card.id)
        return any(abs(each.arrived - left(card)) < within for each in later)


def _alike(one: Point, other: Point, radians: float = 0.9) -> int:
    """Gives 1 if two bearings point to the same seat, -1 if to two, and 0 if either is too unsure to say."""
    if min(math.hypot(*one), math.hypot(*other)) <= 0.25:
        return 0
    return 1 if abs(cmath.phase(complex(*one) / complex(*other))) < radians else -1
