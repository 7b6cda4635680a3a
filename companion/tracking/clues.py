"""What each landing suggests, whatever the story: which card, from where, and after how long a pause."""

import math
from typing import NamedTuple

from companion.euchre.cards import Card
from companion.euchre.position import TRICKS
from companion.tracking.bearings import pointer
from companion.tracking.costs import Costs
from companion.tracking.landing import (
    MAY_BE_HELD,
    Landing,
    held_or_aside,
    in_play,
    is_blur,
    is_held,
    is_jack,
    left,
    no_card,
)
from companion.tracking.pace import DEAL, GLIMPSE, HELD, LULL, Pace
from companion.tracking.sight import POOR

# These are all in seconds.
_TOGETHER = 0.45
_IN_A_ROW = 2.0  # A player who lays down the rest does so with pauses shorter than this.
_QUICKEST_TRICK = 4.5
_PASS_OUT, _QUICK_PASS_OUT = 16.0, 10.0  # These are from an upcard that all pass to the next dealer's.


class Clue(NamedTuple):
    """A landing as costs. They are rounded, so that a second look which says the same repeats no search."""

    id: int
    arrived: float
    readings: tuple[tuple[Card | None, float], ...]
    """Each card that it may be, with the cost of believing so, the cheapest first. None is any other."""
    came: complex
    went: complex
    """These point at who brought it and who gathered it, as `bearings.pointer` has them."""

    # The cost of it being each kind of thing
    played: float
    stray: float
    loose: float
    """A card that shows before the first trick."""
    first_jack: float
    """The same, where it may be one of those that are dealt round until a jack picks the first dealer."""
    upcard: float
    after_pass_out: float
    """The further cost of it being the upcard after a hand that all passed."""
    passed: float
    """The further cost of it being an upcard that all passed."""

    # The cost of each place in the play
    joins: float
    """It is in the same trick as the card before."""
    leads: float
    """It begins a later trick of the same hand."""
    goes_on: float
    """The hand in play has not ended before it."""
    apart: float
    """The same player laid it together with the card before."""
    precedes: float
    """It is for an earlier trick than that card. Cards found in one look have no order."""
    follows: float
    """It is for a later trick than the card after."""

    dealt: bool
    """There was time for a deal before it."""
    redealt: bool
    """There was time to gather every hand, too."""
    alone: bool
    """It lay by itself, as an upcard does."""
    gone: bool
    """It went again before another came."""
    bid_on: bool
    """It lay by itself for long enough to be bid on, and then went."""
    glimpsed: bool
    """It lay too briefly to have been bid on."""
    in_hand: bool
    """It may well be in a hand, or be a blur that is read as such a card, so the screen must not name it."""
    at_elbow: bool
    """It was let go, lay alone a while and went, as an upcard may do far from the play."""
    picked_up: float | None
    close_before: bool
    close_after: bool
    """It landed all but together with the card before, or the card after, so their order says little."""
    in_a_row: bool
    """Another card came soon enough after it for one player to be laying several down."""
    after_gap: bool
    missed: int
    """How many whole tricks may have been played in that gap."""
    sight: float

    @property
    def card(self) -> Card | None:
        """The one that it was read as."""
        return self.readings[0][0]


def clue(pace: Pace, costs: Costs) -> Clue:
    landing = pace.landing
    close_before, close_after = pace.pause_before < _TOGETHER, pace.pause_after < _TOGETHER
    close = close_before or close_after
    alone = pace.lone or (pace.overlap <= 0 and pace.pause_after >= DEAL)
    loose = costs.tossed if close_before or pace.from_same_hand else costs.loose + 0.5 * alone
    opening_jack = is_jack(landing) and not pace.played_before  # It may have picked the first dealer.
    jackless = pace.ends_run and not is_jack(landing)
    trust = min(1, landing.sight / POOR) ** 2  # What hides the cards confuses the bearings too.
    odds, in_hand = pace.odds_of_play(costs), _in_hand(pace, costs)
    strays = (
        _stray(pace, odds, in_hand, close, costs),
        *(_echo(each, landing, costs) for each in pace.before),
    )
    picked_up = None if pace.swept else landing.picked_up
    # While it lies there, it may be the first lead after slow bidding, which comes from the same seat.
    pass_out = _QUICK_PASS_OUT if pace.lone else _PASS_OUT
    return Clue(
        id=landing.id,
        arrived=landing.arrived,
        readings=_readings(landing, costs),
        came=pointer(landing.came, trust * (costs.crossed if close else 1)),
        went=pointer(landing.went, trust) if pace.removed else 0j,
        played=round(_cost(odds) - math.log(1 - in_hand), 1),
        stray=round(min(strays), 1),
        loose=loose,
        first_jack=costs.dealt_round + costs.no_jack * jackless if pace.dealt_round else loose,
        upcard=costs.upcard_among_others * (not alone)
        + costs.upcard_onto_trick * (pace.overlap > 0 and pace.swept)
        + costs.unbid * (pace.pause_after < DEAL)
        + costs.upcard_glimpsed * pace.glimpsed
        + costs.upcard_held * is_held(landing),
        after_pass_out=round(costs.passed_quickly * max(0, pass_out - max(0, pace.time_to_deal)), 1),
        passed=costs.passed_unbid * (pace.length < HELD)
        + costs.loose * opening_jack
        + costs.passed_held * is_held(landing)
        + costs.passed_picked_up * ((picked_up or 0) > 0.5),
        joins=0.0 if pace.bare < 0.3 else min(costs.split_trick, 2.5 * pace.bare + 2 * pace.follows_sweep),
        leads=costs.unswept * (pace.overlap > GLIMPSE),
        goes_on=costs.long_pause * (pace.clear > LULL and in_play(landing) and not landing.after_gap),
        apart=round(min(costs.stray, max(0.0, pace.pause_before - 2 * _TOGETHER) * costs.apart), 1),
        precedes=costs.reversed * (pace.pause_before > 0),
        follows=costs.reversed * (pace.pause_after > 0),
        dealt=pace.follows_deal,
        redealt=pace.time_to_deal > 2 * DEAL,
        alone=alone,
        gone=pace.lone,
        bid_on=pace.lone and pace.length >= HELD and not (is_held(landing) or opening_jack),
        glimpsed=pace.glimpsed,
        in_hand=in_hand > MAY_BE_HELD or (landing.aside and not alone) or is_blur(landing),
        at_elbow=pace.lone and not pace.glimpsed and landing.held < MAY_BE_HELD,
        picked_up=picked_up,
        close_before=close_before,
        close_after=close_after,
        in_a_row=pace.pause_after < min(_IN_A_ROW, pace.length + _TOGETHER),
        after_gap=landing.after_gap,
        missed=int(min(TRICKS, pace.pause_before / _QUICKEST_TRICK)) if landing.after_gap else 0,
        sight=round(landing.sight, 1),
    )


def _readings(landing: Landing, costs: Costs) -> tuple[tuple[Card | None, float], ...]:
    if landing.unread:
        return ((None, costs.unread),)
    doubt = 1 - (landing.odds[0][1] if landing.odds else 0)
    odds = dict(landing.odds)
    for card, chance in landing.odds[:1]:  # Some decks fool the recognizer, however sure it is.
        odds[card.twin] = odds.get(card.twin, 0) + chance * math.exp(-costs.twin)
    readings: list[tuple[Card | None, float]] = [(card, -math.log(p)) for card, p in odds.items() if p]
    readings.append((None, -math.log(math.exp(-costs.misread) + costs.unlisted * doubt)))
    return tuple(sorted(((card, round(cost, 1)) for card, cost in readings), key=lambda each: each[1]))


def _in_hand(pace: Pace, costs: Costs) -> float:
    """The chance that it never lay in the play. A card that is swept with a trick most likely did."""
    chance = min(max(held_or_aside(pace.landing), 1e-3), 1 - 1e-3)
    odds = costs.held_weight * math.log(chance / (1 - chance)) + costs.held_bias - costs.swept * pace.swept
    return math.exp(-_cost(min(odds, costs.held_at_most)))


def _stray(pace: Pace, odds: float, in_hand: float, accompanied: bool, costs: Costs) -> float:
    """The cost of it being some other card than a play, or no card at all."""
    like_upcard = pace.lone and pace.follows_deal and not pace.glimpsed
    if like_upcard:
        odds, in_hand = max(odds, costs.lay_as_upcard), in_hand * costs.held_as_upcard
    if pace.landing.after_gap and accompanied:
        odds = min(odds, costs.found_lying)
    # A false sighting is mostly of a real card's picture, and so comes with that card.
    phantom = no_card(pace.landing) * (1 if accompanied else math.exp(-costs.lone_phantom))
    if pace.landing.unread:
        phantom = math.exp(-costs.unread_stray)
    return -math.log(min(1, math.exp(-_cost(-odds)) + in_hand + phantom))


def _echo(earlier: Landing, landing: Landing, costs: Costs) -> float:
    """The cost of it being an earlier card, seen anew. The two readings would then err alike."""
    odds, hidden = dict(earlier.odds), landing.arrived - left(earlier)
    likeness = sum(math.sqrt(chance * odds.get(card, 0)) for card, chance in landing.odds)
    if not likeness or hidden > LULL or is_held(earlier):
        return math.inf
    prior = 0 if landing.after_gap else costs.nudged if hidden < GLIMPSE else costs.uncovered
    return prior - math.log(likeness)


def _cost(log_odds: float) -> float:
    return math.log1p(math.exp(-log_odds))
