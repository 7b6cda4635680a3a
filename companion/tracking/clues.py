"""What each landing suggests, whatever the story: which card, from whom, and after how long a pause."""

import cmath
import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from companion.euchre.cards import Card
from companion.euchre.seats import Seat
from companion.sighting import Point
from companion.tracking import costs
from companion.tracking.landing import Landing

DEAL = 2.5  # seconds of clear table, at the very least, before a new hand's first card
LULL = 7.0  # seconds of clear table after which a settled hand is taken for thrown in
GLIMPSE = 1.2  # seconds that a doubtful card, or one away from the play, must lie to count as seen
_TOGETHER = 0.45  # seconds
_TRICK = 12.0  # seconds; a card that lay there for longer before is no part of this trick
_COMPASS = {Seat.SOUTH: 1, Seat.WEST: 1j, Seat.NORTH: -1, Seat.EAST: -1j}


class Clue(NamedTuple):
    id: int
    arrived: float
    readings: tuple[tuple[Card | None, float], ...]
    """Each card that it may be, with the cost of believing so, the cheapest first. None is any other."""
    came: Mapping[Seat, float]
    """The cost of each seat having played it."""
    went: Mapping[Seat, float]
    """The cost of each seat having gathered it."""
    stray: float
    """The cost of it being no play at all."""
    joins: float
    """The cost of it being in the same trick as the card before."""
    leads: float
    """The cost of it beginning a later trick of the same hand."""
    goes_on: float
    """The cost of the hand in play not having ended before it."""
    dealt: bool
    """There was time for a deal before it."""
    redealt: bool
    """There was time to gather every hand, too."""
    alone: bool
    """It lay by itself, as an upcard does."""
    gone: bool
    """It went again before another came."""
    crowded: bool
    """It landed all but together with the card before, so their order says little."""
    blurred: bool
    """The same, or with the card after."""
    withdrawn: bool
    """It went while the rest of its trick stayed."""
    aside: bool
    after_gap: bool


def turn(landings: Sequence[Landing]) -> float:
    """By how many degrees, up to 45, the table is turned in the picture: cards come from its four sides."""
    bearings = (complex(*each.came) for each in landings)
    return math.degrees(cmath.phase(1.5 + sum(came**4 / max(1, abs(came)) ** 4 for came in bearings))) / 4


def south(turn: float, camera_side: Seat) -> complex:
    """The direction of South in the picture."""
    return cmath.rect(1, math.radians(turn)) * 1j / _COMPASS[camera_side]


def clue(
    before: Sequence[Landing], landing: Landing, after: Sequence[Landing], gone: bool, south: complex
) -> Clue:
    """`gone`: it has been out of view for long enough to say so, even if no card has come `after`."""
    before = [each for each in before if not each.aside and is_solid(each)]
    clear = landing.arrived - max((left(each) for each in before), default=landing.arrived)
    pause = landing.arrived - before[-1].arrived if before else math.inf
    swept = sum(left(each) > landing.arrived - clear - 0.5 for each in before) > 1
    # In a pile a card is hidden as a later one lands, which says nothing either way.
    stayed = bool(before) and left(before[-1]) > landing.arrived + 1.2
    homeward = _went_home(landing)
    read_within = 0.15 if homeward else 0.6  # seconds between a card's landing and what it hides being missed
    buried = any(abs(each.arrived - left(landing)) < read_within for each in after)
    removed = landing.left is not None and not buried and (gone or bool(after))
    others = [*before, *(each for each in after if is_solid(each) and each.arrived < left(landing))]
    outlasted = [each for each in others if landing.arrived - each.arrived < _TRICK and not each.aside]
    withdrawn = (
        removed and homeward is not False and any(left(each) > left(landing) + 1 for each in outlasted)
    )
    first = not before or left(before[-1]) <= landing.arrived
    lone = first and removed and len(others) == len(before)
    flashed = landing.aside and left(landing) - landing.arrived < GLIMPSE
    unplayed = costs.WITHDRAWN * (withdrawn or flashed) + costs.PLAYED_ASIDE * landing.aside
    unplayed += costs.RUSHED * (crowded := pause < _TOGETHER)
    # The trails of cards that fly together cross.
    blurred = crowded or (bool(after) and after[0].arrived - landing.arrived < _TOGETHER)
    return Clue(
        id=landing.id,
        arrived=landing.arrived,
        readings=_readings(landing),
        came={
            seat: cost + unplayed for seat, cost in _seats(landing.came, south, 0.5 if blurred else 1).items()
        },
        went=_seats(landing.went, south) if removed else _ANYONE,
        stray=_stray(landing, withdrawn or flashed, lone, blurred),
        joins=0.0 if clear < 0.3 else min(costs.SPLIT_TRICK, 2.5 * clear + 2 * swept),
        leads=costs.UNSWEPT * stayed,
        goes_on=costs.LONG_PAUSE * (clear > LULL and is_solid(landing) and not landing.aside),
        dealt=clear > DEAL or pause > 3 * DEAL or landing.after_gap,
        redealt=clear > 2 * DEAL,
        alone=lone or (first and not (after and after[0].arrived - landing.arrived < DEAL)),
        gone=lone,
        crowded=crowded,
        blurred=blurred,
        withdrawn=withdrawn or flashed,
        aside=landing.aside,
        after_gap=landing.after_gap,
    )


def left(landing: Landing) -> float:
    return math.inf if landing.left is None else landing.left


def is_solid(landing: Landing) -> bool:
    return _no_card(landing) < 0.2


def _went_home(landing: Landing) -> bool | None:
    """Whether it left towards the seat that it came from. None if that was not seen."""
    came, went = complex(*landing.came), complex(*landing.went)
    return abs(cmath.phase(went / came)) < 0.9 if min(abs(came), abs(went)) > 0.25 else None


def _no_card(landing: Landing) -> float:
    return max(0.0, 1 - sum(chance for _, chance in landing.odds))


def _readings(landing: Landing) -> tuple[tuple[Card | None, float], ...]:
    doubt = 1 - (landing.odds[0][1] if landing.odds else 0)
    readings: list[tuple[Card | None, float]] = [(card, -math.log(chance)) for card, chance in landing.odds]
    readings.append((None, -math.log(math.exp(-costs.MISREAD) + costs.UNLISTED * doubt)))
    # Rounded, so that a second look which says the same leaves the search alone.
    return tuple(sorted(((card, round(cost, 1)) for card, cost in readings), key=lambda each: each[1]))


def _stray(landing: Landing, withdrawn: bool, lone: bool, accompanied: bool) -> float:
    priors = {costs.TAKEN_BACK: withdrawn, costs.ASIDE: landing.aside, costs.LEAD_TAKEN_BACK: lone}
    prior = min((cost for cost, applies in priors.items() if applies), default=costs.STRAY)
    # A false sighting is mostly of a real card's picture, and so comes with that card.
    phantom = _no_card(landing) * (1 if accompanied else math.exp(-costs.LONE_PHANTOM))
    return round(-math.log(math.exp(-prior) + phantom), 1)


_ANYONE = dict.fromkeys(Seat, 0.0)


def _seats(bearing: Point, south: complex, weight: float = 1) -> Mapping[Seat, float]:
    if not (length := math.hypot(*bearing)):
        return _ANYONE
    direction = complex(*bearing) / length / south
    fits = {seat: math.exp(costs.AIM * (direction / side).real) for seat, side in _COMPASS.items()}
    trust, mean = 1 - math.exp(-costs.TRUST * weight * length), sum(fits.values()) / len(fits)
    return {seat: -math.log(1 - trust + trust * fit / mean) for seat, fit in fits.items()}
