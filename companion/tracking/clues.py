"""What each landing suggests, whatever the story: which card, from whom, and after how long a pause."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from companion.euchre.cards import Card
from companion.euchre.position import TRICKS
from companion.euchre.seats import Seat
from companion.tracking import bearings
from companion.tracking.costs import Costs
from companion.tracking.landing import Landing, in_play, left, no_card
from companion.tracking.pace import DEAL, GLIMPSE, LULL, Pace
from companion.tracking.sight import POOR

_TOGETHER = 0.45  # seconds
_CLEAR_TRAIL = 0.7  # the length of a bearing
_QUICKEST_TRICK = 4.5  # seconds


class Clue(NamedTuple):
    id: int
    arrived: float
    readings: tuple[tuple[Card | None, float], ...]
    """Each card that it may be, with the cost of believing so, the cheapest first. None is any other."""
    came: Mapping[Seat, float]
    """The cost of each seat having played it."""
    came_together: Mapping[Seat, float]
    """The same, where it is no surprise that cards come close together."""
    not_from: frozenset[Seat]
    """The seats that a clear trail rules out."""
    apart: float
    """The cost of the same hand having laid it with the card before, for the pause between them."""
    precedes: float
    """The cost of it being for an earlier trick than that card. Cards found in one look have no order."""
    follows: float
    """And of it being for a later one than the card after."""
    went: Mapping[Seat, float]
    """The cost of each seat having gathered it."""
    stray: float
    """The cost of it being no play at all."""
    loose: float
    """The same, before the first trick."""
    upcard: float
    """The cost of it being the upcard."""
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
    after_jack: bool
    alone: bool
    """It lay by itself, as an upcard does."""
    gone: bool
    """It went again before another came."""
    crowded: bool
    """It landed all but together with the card before, so their order says little."""
    pressed: bool
    """The same, with the card after."""
    after_gap: bool
    missed: int
    """How many whole tricks may have been played in that gap."""
    sight: float


def clue(pace: Pace, south: complex, costs: Costs) -> Clue:
    landing, crowded, pressed = pace.landing, pace.pause < _TOGETHER, pace.respite < _TOGETHER
    alone = pace.lone or (pace.overlap <= 0 and pace.respite >= DEAL)
    played = round(_cost(odds := pace.odds_of_play(costs)), 1)
    trust = min(1, landing.sight / POOR) ** 2  # What hides the cards confuses the trails too.
    came = bearings.seats(landing.came, south, costs, trust * (costs.crossed if crowded or pressed else 1))
    aside = costs.upcard_aside + costs.upcard_glimpsed * pace.glimpsed
    trailed = math.hypot(*landing.came) > _CLEAR_TRAIL
    return Clue(
        id=landing.id,
        arrived=landing.arrived,
        readings=_readings(landing, costs),
        came={seat: cost + played + costs.rushed * crowded for seat, cost in came.items()},
        came_together={seat: cost + played for seat, cost in came.items()},
        not_from=frozenset(seat for seat in Seat if trailed and came[seat] > 0),
        apart=round(min(costs.stray, max(0.0, pace.pause - 2 * _TOGETHER) * costs.apart), 1),
        precedes=costs.reversed * (pace.pause > 0),
        follows=costs.reversed * (pace.respite > 0),
        went=bearings.seats(landing.went, south, costs, trust) if pace.removed else bearings.ANYONE,
        stray=round(
            min(
                [
                    _stray(pace, odds, crowded or pressed, costs),
                    *(_echo(each, landing, costs) for each in pace.before),
                ]
            ),
            1,
        ),
        loose=costs.dealt_round if pace.dealt_round else costs.loose + 0.5 * alone,
        upcard=costs.upcard_among_others * (not alone)
        + costs.unbid * (pace.respite < DEAL)
        + aside * landing.aside,
        joins=0.0 if pace.clear < 0.3 else min(costs.split_trick, 2.5 * pace.clear + 2 * pace.follows_sweep),
        leads=costs.unswept * (pace.overlap > GLIMPSE),
        goes_on=costs.long_pause * (pace.clear > LULL and in_play(landing) and not landing.after_gap),
        dealt=pace.follows_deal,
        redealt=pace.follows_redeal,
        after_jack=pace.follows_jack,
        alone=alone,
        gone=pace.lone,
        crowded=crowded,
        pressed=pressed,
        after_gap=landing.after_gap,
        missed=int(min(TRICKS, pace.pause / _QUICKEST_TRICK)) if landing.after_gap else 0,
        sight=round(landing.sight, 1),
    )


def _readings(landing: Landing, costs: Costs) -> tuple[tuple[Card | None, float], ...]:
    if landing.unread:
        return ((None, costs.unread),)
    doubt = 1 - (landing.odds[0][1] if landing.odds else 0)
    odds = dict(landing.odds)
    for card, chance in landing.odds[:1]:  # Some decks fool the recognizer, however sure it is.
        odds[card.twin] = odds.get(card.twin, 0) + chance * math.exp(-costs.twin)
    readings: list[tuple[Card | None, float]] = [(card, -math.log(chance)) for card, chance in odds.items()]
    readings.append((None, -math.log(math.exp(-costs.misread) + costs.unlisted * doubt)))
    # Rounded, so that a second look which says the same leaves the search alone.
    return tuple(sorted(((card, round(cost, 1)) for card, cost in readings), key=lambda each: each[1]))


def _stray(pace: Pace, odds: float, accompanied: bool, costs: Costs) -> float:
    """The cost of it being some other card than a play, or none."""
    if pace.landing.unread:
        return costs.unread_stray
    like_upcard = pace.lone and pace.follows_deal and not pace.glimpsed
    odds = max(odds, costs.lay_as_upcard) if like_upcard else odds
    if pace.landing.after_gap and accompanied:
        odds = min(odds, costs.found_lying)
    # A false sighting is mostly of a real card's picture, and so comes with that card.
    phantom = no_card(pace.landing) * (1 if accompanied else math.exp(-costs.lone_phantom))
    return -math.log(math.exp(-_cost(-odds)) + phantom)


def _echo(earlier: Landing, landing: Landing, costs: Costs) -> float:
    """The cost of it being an earlier card, seen anew. The two readings would then err alike."""
    odds, hidden = dict(earlier.odds), landing.arrived - left(earlier)
    likeness = sum(math.sqrt(chance * odds.get(card, 0)) for card, chance in landing.odds)
    if not likeness or hidden > LULL:
        return math.inf
    prior = 0 if landing.after_gap else costs.nudged if hidden < GLIMPSE else costs.uncovered
    return prior - math.log(likeness)


def _cost(log_odds: float) -> float:
    return math.log1p(math.exp(-log_odds))
