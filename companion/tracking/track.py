"""One card on the table, followed from look to look."""

import cmath
import math
from collections.abc import Iterable
from enum import Enum, auto
from statistics import fmean

from companion.tracking.held import chance_held
from companion.tracking.landing import MAY_BE_HELD, Landing
from companion.vision.sighting import Face, Look, Outline

_PACK = 24
_MISREAD = 1e-4  # Two sure readings of one card differ this often.
_CLEAR = 0.8  # A reading this confident is seldom of another card.
_ALIKE = 0.3  # Readings with this chance of agreeing may well be of one card.
_SHIFT, _TURN = 0.15, 0.2  # Two outlines of a card at rest differ by these card lengths and radians.
_TREMOR = 0.04  # A card that is read anew this many lengths away has not kept still.
_FAR = 1.0  # A card that is moved this many lengths is in a new place, and not merely nudged.
_REMEMBERED, _HIDDEN = 3.0, 10.0  # For these seconds a card that has gone, or is covered, is known again.
_LAPSE = 0.6  # A card that was only glimpsed may be found elsewhere for these seconds.
_HIDING = 0.7  # A card surely hides what is this far from its middle to its edge.
_NEW = 1.0  # A card has settled once it has kept still for these seconds.
_FREE = 0.25  # It has been let go once nothing has touched it for these seconds on end.
_SHOWN = 2.5  # Nobody keeps a card still for this many seconds, and then takes it back.
_PAUSE = 0.35  # These seconds pass between small changes to a landing.
# These are the log odds that a face is a known card and not a new one, from its place alone.
_IN_PLACE, _CARRIED = 4.0, -2.0


class State(Enum):
    TENTATIVE = auto()
    """It is in view, and has not been told of as a landing."""
    LYING = auto()
    COVERED = auto()
    """A hand or another card hides where it lay."""
    GONE = auto()
    """The table is bare where it lay. It is remembered a while, in case it was only carried elsewhere."""


class Track:
    def __init__(self, face: Face, at: float) -> None:
        self.state = State.TENTATIVE
        self.face = self.at_rest = face
        """As it was last seen, and as it was seen best where it came to rest."""
        self._place = face.outline
        """Where it was when a reading last bore it out."""
        self.arrived = self.seen = self.lay = at
        """When it came, was last seen, and was last known to lie there."""
        self.landing: Landing | None = None
        self.told, self._changed = -math.inf, at
        """When its landing was last brought up to date, and when it last looked different."""
        self.odds = face.odds
        """From its best reading. Looks at a card at rest repeat their errors, so more of them add little."""
        self._merit, self._ended = _merit(face), False
        self._helds: list[float] = []
        """The log odds that it is held, from each of the first looks at it there."""
        self._moved, self._still = at, 0.0
        """When it last moved, and the longest that it has kept still."""
        self._free = 0.0
        """For how long it has been seen with nothing touching it, until that is long enough."""

    @property
    def confidence(self) -> float:
        return max(self.odds.values(), default=0.0)

    @property
    def held(self) -> float:
        """The chance that it is in a hand."""
        return chance_held(fmean(self._helds), min(self._free / _FREE, 1), min(self._still / _SHOWN, 1))

    @property
    def is_let_go(self) -> bool:
        return self._free >= _FREE

    @property
    def is_settled(self) -> bool:
        """Until it is, it may be sliding to its place."""
        return self._still >= _NEW

    @property
    def has_lain(self) -> bool:
        return self.landing is not None and self.state is State.LYING and not self.at_rest.moving

    def is_due(self, at: float) -> bool:
        """Whether to bring its landing up to date. Each change costs a search, so small ones wait.

        The screen is waiting for a card that has just been let go.
        """
        if not self.landing or (self.landing.left is None) == (self.state is State.GONE):
            return True
        return at - self.told > _PAUSE or (
            self.landing.held == MAY_BE_HELD and round(self.held, 1) < MAY_BE_HELD
        )

    def is_unchanged(self, face: Face) -> bool:
        """Whether a face is this card's, and has not been read again since it was last seen."""
        return self.state is not State.GONE and (face.outline, face.odds) == (
            self.face.outline,
            self.face.odds,
        )

    def stays_put(self, look: Look) -> bool:
        """Takes in a look if it has settled and lies there just as before, and says whether it did."""
        in_view = self.state in (State.LYING, State.TENTATIVE) and self.face in look.faces
        rest = _NEW if self.is_let_go else _SHOWN
        if resting := in_view and self.told >= max(self._changed, self._moved + rest):
            self.seen = self.lay = look.time
        return resting

    def see(self, face: Face, at: float, held: float) -> None:
        if _merit(face) > self._merit:
            self.odds, self._merit = face.odds, _merit(face)
        if not self.odds or self._likeness(face) > 0.5 * self.confidence * face.confidence:
            self._place = face.outline
        if face.moving or _apart(face.outline, self.face.outline) > _TREMOR:
            self._moved = at
        # What is seen of a card as it lies outweighs all that was seen as it came, or is seen as it goes.
        if not (self.landing and self.is_settled) and face.moving <= self.at_rest.moving:
            if face.moving < self.at_rest.moving:
                self._helds, self.at_rest = [], face
            if face.confidence > self.at_rest.confidence:
                self.at_rest = face
            self._helds = [*self._helds[-9:], held]
        self._still = max(self._still, at - self._moved)
        if not any(each.touched or each.cut_off or each.moving for each in (face, self.face)):
            self._free += at - self.seen
        elif not self.is_let_go:  # Over a whole hand, the odd look misses the fingers on a fan.
            self._free = 0.0
        self._changed = self._changed if face == self.face else at
        self.face, self.seen, self.lay = face, at, at
        self.state = State.LYING if self.landing else State.TENTATIVE

    def slide(self, face: Face) -> None:
        """It is pushed on into the play, and is the same landing there."""
        self.at_rest, self._helds = face, self._helds[-1:]

    def miss(self, look: Look, beneath: Iterable[Face]) -> None:
        """It is not in a look. Under another card it is known to lie there still, and under a hand not.

        `beneath` are the earlier cards in the look. If one shows where this one hid it, this one has gone.
        """
        outline = self.face.outline
        lifted = any(outline.reach(index.place) < _HIDING for face in beneath for index in face.indices)
        covered = self.state is not State.GONE and not lifted and look.covered(outline) > 0.3
        if covered and any(_apart(outline, face.outline) < _FAR for face in look.faces):
            self.lay = look.time
        self.state = State.COVERED if covered and look.time - self.lay < _HIDDEN else State.GONE

    def end(self) -> None:
        """Another track follows the card from here, so no face is to match this one."""
        self.state, self._ended = State.GONE, True

    def is_remembered(self, at: float) -> bool:
        return self.state is not State.GONE or at - self.lay < _REMEMBERED

    def is_like(self, other: "Track") -> bool:
        return self._likeness(other.at_rest) > _ALIKE

    def is_far_from(self, face: Face) -> bool:
        return _apart(self.at_rest.outline, face.outline) > _FAR

    def cost(self, face: Face, at: float) -> float:
        """Minus the log odds that a face is this card and not a new one."""
        # Beside the card itself, a clear reading of another card is not one of its corners.
        beside = self.seen == at and face.confidence > _CLEAR and self._likeness(face) < 1 - _CLEAR
        if self._ended or beside:
            return math.inf
        unread = max(0.0, 1 - sum(self.odds.values()) * sum(face.odds.values())) ** 2
        if face.confidence > self.confidence:  # The longer a card has lain, the less likely is a better look.
            unread /= 1 + (at - self.arrived) ** 2
        shift, turn = _apart(self._place, face.outline), _turn(self._place, face.outline)
        place = _IN_PLACE - 1.5 * math.log1p((shift / _SHIFT) ** 2 + (turn / _TURN) ** 2)
        if at - self.seen > _LAPSE and (self.at_rest.moving or self.confidence < _CLEAR):
            # A mere glimpse may have been a misreading, and the card that it named may be yet to come.
            place = place if self.state is State.COVERED else -math.inf
        elif self.state is State.GONE:  # A player's next card lands just where their last one lay.
            place = _CARRIED
        elif self.seen < at:  # A card that is in view elsewhere has not been carried here.
            place = max(place, _CARRIED)
        return -place - math.log(_PACK * (self._likeness(face) + _MISREAD) + unread)

    def _likeness(self, face: Face) -> float:
        """The chance that a face and this card are read as the same one."""
        return sum(chance * self.odds.get(card, 0) for card, chance in face.odds.items())


def _merit(face: Face) -> float:
    return face.confidence / 2 if face.moving else face.confidence


def _apart(one: Outline, other: Outline) -> float:
    """The distance between two cards' middles, in about their lengths."""
    return abs(one.middle - other.middle) / math.sqrt(0.7 * (one.area + other.area) + 1)


def _turn(one: Outline, other: Outline) -> float:
    """The radians between two cards' sides. The detector does not say which side is the long one."""
    spins = [each.across - 1j * each.down for each in (one, other)]
    return abs(cmath.phase((spins[0] * spins[1].conjugate()) ** 4)) / 4
