"""Fair advice: each choice is tried on the same deals, drawn from what the player could know."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from statistics import NormalDist, fmean

from companion.euchre.cards import Card
from companion.euchre.contract import Contract
from companion.euchre.rules import Outcome
from companion.review.bidding import worth
from companion.review.habits import discard
from companion.review.sampling import Sampler
from companion.review.solver import Hands, Solver, ranked, without
from companion.review.stakes import NO_LIMIT, Stakes
from companion.review.view import SeatView

SAMPLES = 160
CLEAR = 0.1
"""Points a hand by which one choice must beat another, after sampling error is taken off."""
DOUBT = 0.01
"""The chance that sampling error alone is that large, for any of the choices compared."""
PASSING = -0.5
"""What a pass is taken to be worth. It is generous to the caller: the others may call, and mostly make it."""
_RISK = 0.15


def clearly_more(gains: Sequence[float], compared: int) -> bool:
    """Whether a gain on each sampled deal is a clear one, when it is the best of so many `compared`."""
    mean = fmean(gains)
    error = math.sqrt(sum((gain - mean) ** 2 for gain in gains) / (len(gains) - 1) / len(gains))
    return mean - error * NormalDist().inv_cdf(1 - DOUBT / max(1, compared)) > CLEAR


@dataclass(frozen=True)
class CardAdvice:
    points: Mapping[Card, tuple[int, ...]]
    """What each legal card brings the player's side, on each sampled deal. Lower cards come first."""
    choices: int
    """How many really differ: touching cards are one."""

    @property
    def best(self) -> Card:
        return max(self.points, key=self.expected)

    def expected(self, card: Card) -> float:
        return fmean(self.points[card])

    def prefers(self, card: Card, other: Card) -> bool:
        """Says whether one card is clearly a better bet than another, beyond sampling error."""
        gains = [ours - theirs for ours, theirs in zip(self.points[card], self.points[other], strict=True)]
        return clearly_more(gains, self.choices - 1)

    def better_than(self, card: Card) -> Card | None:
        """The card that makes this one a mistake, if any does."""
        return max(
            (each for each in self.points if self.prefers(each, card)), key=self.expected, default=None
        )


def advise_card(
    view: SeatView, solver: Solver, stakes: Stakes = NO_LIMIT, samples: int = SAMPLES
) -> CardAdvice:
    contract, stands_for = view.contract, choices(view)
    after = {card: view.position.play(card) for card in stands_for.values()}
    worths = {n: stakes.gain(contract, contract.outcome(n), view.seat) for n in (0, *contract.goals)}
    points: dict[Card, list[int]] = {card: [] for card in after}
    for held in islice(Sampler(view), samples):
        for card, position in after.items():
            tricks = solver.tricks(position, without(held, view.seat, card), contract.makers, contract.goals)
            points[card].append(worths[tricks])
    return CardAdvice({card: tuple(points[same]) for card, same in stands_for.items()}, len(after))


def choices(view: SeatView) -> dict[Card, Card]:
    """Maps each legal card to the lowest that does just the same, since no card lies between them."""
    trump, legal = view.contract.call.trump, view.position.legal(view.held)
    gone = {card for trick in view.position.tricks for _, card in trick.plays}
    same: dict[Card, Card] = {}
    for suit in ranked(trump):
        lowest = None
        for card in reversed(suit):
            if card in legal:
                same[card] = lowest = lowest or card
            elif card not in gone:
                lowest = None
    return dict(sorted(same.items(), key=lambda pair: pair[0].power(trump, pair[0].suit)))


@dataclass(frozen=True)
class Odds:
    """How one call does on each sampled deal."""

    outcomes: tuple[Outcome, ...]
    points: tuple[int, ...]

    @property
    def makes(self) -> float:
        return 1 - self.outcomes.count(Outcome.EUCHRED) / len(self.outcomes)

    @property
    def marches(self) -> float:
        return self.outcomes.count(Outcome.MARCH) / len(self.outcomes)

    @property
    def expected(self) -> float:
        return fmean(self.points)

    def beats(self, other: Odds) -> bool:
        """Says whether it is clearly the better call. Each is compared with a pass and with one other."""
        return clearly_more([a - b for a, b in zip(self.points, other.points, strict=True)], 2)

    @property
    def long_shot(self) -> bool:
        return clearly_more([PASSING - points for points in self.points], 2)


@dataclass(frozen=True)
class CallAdvice:
    with_partner: Odds
    alone: Odds
    """Unchallenged. Where there are no partners, it is the same as `with_partner`."""

    @property
    def needs_partner(self) -> bool:
        """Says whether going alone risks a euchre. Marches are left out: people defend worse than this."""
        safer = self.with_partner.makes - self.alone.makes > _RISK
        return safer and self.with_partner.beats(self.alone)

    def odds(self, *, alone: bool) -> Odds:
        return self.alone if alone else self.with_partner


def advise_call(
    contract: Contract,
    cards: frozenset[Card],
    solver: Solver,
    stakes: Stakes = NO_LIMIT,
    samples: int = SAMPLES,
) -> CallAdvice:
    """Tries a call with a partner and alone, on the maker's five cards after any discard."""
    together, alone = (
        replace(contract, call=replace(contract.call, alone=alone), challenger=None)
        for alone in (False, True)
    )
    deals = list(islice(Sampler(SeatView(together, together.opening, contract.call.maker, cards)), samples))
    odds = _odds(together, deals, solver, stakes)
    if not contract.rules.seating.partnered:
        return CallAdvice(odds, odds)
    lone_deals = (
        [_with_partners_best(alone, held) for held in deals] if contract.rules.partners_best else deals
    )
    return CallAdvice(odds, _odds(alone, lone_deals, solver, stakes))


def _odds(contract: Contract, deals: Sequence[Hands], solver: Solver, stakes: Stakes) -> Odds:
    opening, makers = contract.opening, contract.makers
    outcomes = tuple(contract.outcome(solver.tricks(opening, held, makers, contract.goals)) for held in deals)
    return Odds(outcomes, tuple(stakes.gain(contract, outcome, contract.maker) for outcome in outcomes))


def _with_partners_best(contract: Contract, held: Hands) -> Hands:
    maker, trump = contract.call.maker, contract.call.trump
    six = sorted([*held[maker], max(held[maker.partner], key=worth(trump).__getitem__)], key=str)
    return without({**held, maker: six}, maker, discard(six, trump))
