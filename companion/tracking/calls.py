"""The call as the cards tell it: trump from the play, and the maker from how people bid."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from companion.euchre import events as ev
from companion.euchre.cards import Card, Trump
from companion.euchre.position import Play
from companion.euchre.rules import Rules
from companion.euchre.seats import Seat
from companion.review import bidding
from companion.tracking.facts import Facts
from companion.tracking.story import Rival, Story

SURE = 0.95
"""The die lights for an inferred trump that is this likely."""
_NEGLIGIBLE = 0.01
_MOST_TRUMPS = 3


def sure_trump(rivals: Sequence[Rival]) -> Trump | None:
    """The suit of an upcard that was picked up, and once a trick is whole, what the play says."""
    best = rivals[0].story
    if not best.position.trump:
        upcard, picked_up = best.course.upcard, best.assumed.picked_up or 0
        return upcard.suit if upcard and picked_up >= SURE else None
    return next((trump for trump, chance in _trumps(rivals).items() if chance >= SURE), None)


def likely_calls(rivals: Sequence[Rival], facts: Facts) -> tuple[ev.Call, ...]:
    """Each seat's call of the likeliest trump, and then a call of each other trump that may be right.

    Until the hand is over there are none, unless trump is sure.
    """
    best, trumps = rivals[0].story, _trumps(rivals)
    if facts.trump or not best.over:
        trump = facts.trump or sure_trump(rivals)
        trumps = {trump: 1.0} if trump and best.position.tricks else {}
    weights = {}
    for trump, chance in list(trumps.items())[:_MOST_TRUMPS]:
        story = next((story for _, story in rivals if story.position.trump is trump), best)
        if chance > _NEGLIGIBLE:
            fits = _fits(story, facts, trump, best.course.loner)
            weights[trump] = {seat: chance * fit for seat, fit in fits.items()}
    alone, calls = best.course.loner is not None, list[ev.Call]()
    for trump in sorted(weights, key=lambda each: -sum(weights[each].values())):
        makers = _by_side(weights[trump], facts.rules)
        calls += [ev.Call(seat, trump, alone) for seat in makers[: 1 if calls else None]]
    return tuple(calls)


def maker_fits(
    rules: Rules, dealer: Seat, upcard: Card | None, trump: Trump, plays: Iterable[Play], alone: bool = False
) -> Mapping[Seat, float]:
    """For each seat, how likely the bidding is to have ended in its call, with these cards held."""
    return _maker_fits(rules, dealer, upcard, trump, tuple(play for play in plays if play.card), alone)


@lru_cache(maxsize=256)
def _maker_fits(
    rules: Rules, dealer: Seat, upcard: Card | None, trump: Trump, plays: tuple[Play, ...], alone: bool
) -> Mapping[Seat, float]:
    held = {seat: [card for each, card in plays if card and each is seat] for seat in rules.seating.seats}
    return bidding.fits(rules, dealer, upcard, trump, held, alone)


def _fits(story: Story, facts: Facts, trump: Trump, loner: Seat | None) -> Mapping[Seat, float]:
    course, position, rules = story.course, story.position, facts.rules
    plays = [*(play for trick in position.tricks for play in trick.plays), *course.laid_down]
    fits = maker_fits(rules, course.dealer, course.upcard, trump, plays, loner is not None)
    if loner:
        return {loner: fits[loner]}
    if not story.over or course.laid_down or facts.ending:
        return fits
    # A table throws in once the points are settled, which at three tricks to none says who called.
    abandoning = math.exp(facts.costs.thrown_in - facts.costs.abandoned)
    outcomes = {
        seat: rules.outcomes(position.reach(rules.seating.side_of(seat)), alone=False) for seat in fits
    }
    return {seat: fit * (1 if len(outcomes[seat]) == 1 else abandoning) for seat, fit in fits.items()}


def _trumps(rivals: Sequence[Rival]) -> dict[Trump, float]:
    """The chance of each trump by the play alone, the likeliest first."""
    weights: dict[Trump, float] = defaultdict(float)
    for behind, story in rivals:
        if story.position.trump:
            weights[story.position.trump] += math.exp(-behind)
    total = sum(weights.values())
    return {trump: weights[trump] / total for trump in sorted(weights, key=lambda each: -weights[each])}


def _by_side(weights: Mapping[Seat, float], rules: Rules) -> list[Seat]:
    """The seats of the likeliest side come first, since the points go by sides."""

    def likelihood(seat: Seat) -> tuple[float, float]:
        return sum(weights.get(each, 0) for each in rules.seating.side_of(seat).seats), weights[seat]

    return sorted(weights, key=likelihood, reverse=True)
