"""The review of one finished hand. Each part is worked out when it is first asked for."""

from __future__ import annotations

from dataclasses import replace
from enum import StrEnum
from functools import cached_property, reduce
from typing import NamedTuple

from companion.euchre.cards import BENNY, Card
from companion.euchre.game import Game
from companion.euchre.hand import Hand
from companion.euchre.position import TRICKS, Position
from companion.euchre.rules import Outcome
from companion.euchre.seats import Seat
from companion.review.advice import CallAdvice, CardAdvice, advise_call, advise_card, choices
from companion.review.evidence import Evidence, Line, OpenPosition
from companion.review.reasons import Reason, why
from companion.review.sampling import Sampler
from companion.review.solver import Solver
from companion.review.stakes import stakes_at
from companion.review.view import SeatView, played


class Verdict(StrEnum):
    """Judges a card that lost points, by what its player could know."""

    MISTAKE = "mistake"
    GUESS = "guess"
    UNLUCKY = "unlucky"
    """It was clearly a better bet than any card that would have worked."""


class Swing(NamedTuple):
    """A card that changed the points, with perfect play before and after it."""

    number: int
    """How many cards were played before it."""
    position: Position
    seat: Seat
    card: Card
    missed: Outcome
    saving: tuple[Card, ...]
    """The cards that would have kept the outcome that was missed."""


class Judged(NamedTuple):
    swing: Swing
    better: Card
    """The best bet of the saving cards."""
    verdict: Verdict | None
    """None when not all that the player knew is on record."""


class Mistake(NamedTuple):
    position: Position
    seat: Seat
    card: Card
    better: Card
    margin: float
    """In expected points."""


class BestPlay(NamedTuple):
    """What is true of the play however any unseen cards lay. An outcome is None if it depends on them."""

    par: Outcome | None
    """With perfect play from the first card."""
    end: Outcome | None
    """With perfect play after the last."""
    swings: tuple[Swing, ...]
    within_reach: tuple[frozenset[Outcome], ...]
    """For each way that the cards can lie, the outcomes that perfect play would at some time have had."""


class HandReview:
    """Reviews a hand that has a call."""

    def __init__(self, game: Game, hand: Hand, solver: Solver | None = None) -> None:
        assert hand.contract
        self.hand, self.solver = hand, solver or Solver()
        self.evidence = Evidence(hand, self.solver.pause)
        self.contract = replace(hand.contract, upcard=self.evidence.upcard)
        self.stakes = stakes_at(self.contract, game.scores[hand.number - 1] - hand.points)
        self._advice: dict[int, CardAdvice | None] = {}

    @cached_property
    def best_tricks(self) -> list[int] | None:
        """The makers' tricks with perfect play, before the first card and after each, if all were legal."""
        line = self.evidence.line if self.evidence.whole else None
        if not (line and line.moments[-1].position.played_out):
            return None
        return [self.solver.tricks(*moment, self.contract.makers) for moment in line.moments]

    def gain(self, outcome: Outcome, seat: Seat | None = None) -> int:
        """What an outcome is worth to the game for a seat's side: the makers', unless another is named."""
        return self.stakes.gain(self.contract, outcome, seat or self.contract.maker)

    def outcome_from(self, moment: OpenPosition) -> Outcome:
        contract = self.contract
        return contract.outcome(self.solver.tricks(*moment, contract.makers, contract.goals))

    @cached_property
    def best_play(self) -> BestPlay | None:
        """Solves the hand, unless too little was seen, the cards do not add up, or a renege settled it."""
        if self.hand.accusation or not (self.hand.outcome and self.adds_up and self.evidence.lines):
            return None
        return reduce(_common, map(self._best_play, self.evidence.lines))

    @property
    def adds_up(self) -> bool:
        """The cards can all be true, and do not rule out the result that the table entered."""
        hand, contract = self.hand, self.contract
        possible = map(contract.outcome, hand.position.reach(contract.makers))
        return self.evidence.sound and (not hand.outcome or hand.outcome in possible)

    @cached_property
    def swings(self) -> tuple[Judged, ...]:
        return tuple(map(self._judge, self.best_play.swings)) if self.best_play else ()

    @cached_property
    def turning(self) -> Judged | None:
        """The card that cost its side most against the result. Of equals, a mistake, and then the last."""

        def cost(swing: Swing) -> int:
            assert self.hand.outcome
            return self.gain(swing.missed, swing.seat) - self.gain(self.hand.outcome, swing.seat)

        return max(
            (each for each in self.swings if cost(each.swing) > 0),
            key=lambda each: (cost(each.swing), each.verdict is Verdict.MISTAKE, each.swing.number),
            default=None,
        )

    @cached_property
    def reason(self) -> Reason | None:
        """Why the better card would have worked at the turning point. None unless the whole deal is known."""
        turning, line = self.turning, self.evidence.line
        return (
            why(self.contract, line, turning.swing.number, turning.better, self.solver)
            if turning and line
            else None
        )

    @cached_property
    def call(self) -> CallAdvice | None:
        """Judges the call, if the cards that it was made on are known. A turned Benny is called on none."""
        contract, maker = self.contract, self.contract.call.maker
        cards = self._cards_of(maker)
        exchanged = contract.rules.partners_best and contract.call.alone
        if not cards or exchanged or contract.upcard == BENNY:
            return None
        return advise_call(contract, cards, self.solver, self.stakes)

    @property
    def long_shot(self) -> bool:
        """The call was clearly worse than a pass, and the maker was free to pass."""
        alone = self.contract.call.alone
        return bool(not self.may_be_stuck and self.call and self.call.odds(alone=alone).long_shot)

    @property
    def needless_loner(self) -> bool:
        """The maker chose to go alone, though a march with the partner would have won the game."""
        contract, needed = self.contract, self.stakes.makers
        together = contract.rules.worth(Outcome.MARCH, alone=False, challenged=False)
        return bool(contract.loner and not contract.must_go_alone and needed and needed <= together)

    @property
    def may_be_stuck(self) -> bool:
        contract = self.contract
        by_dealer = contract.call.maker is contract.dealer
        return contract.rules.stick_the_dealer and by_dealer and not contract.ordered_up

    @cached_property
    def mistakes(self) -> tuple[Mistake, ...]:
        """Finds the mistakes among all the cards that can be judged, even those that cost nothing."""
        mistakes = []
        for number, (position, (seat, card)) in enumerate(self.evidence.seen):
            if card and (advice := self.advice(number)) and (better := advice.better_than(card)):
                margin = advice.expected(better) - advice.expected(card)
                mistakes.append(Mistake(position, seat, card, better, margin))
        return tuple(mistakes)

    def advice(self, number: int) -> CardAdvice | None:
        """Advises on the card after so many, unless there was no choice or its player's hand is unknown."""
        if number not in self._advice:
            view = self._view(number)
            chose = view and len(set(choices(view).values())) > 1 and Sampler(view).possible
            self._advice[number] = advise_card(view, self.solver, self.stakes) if view and chose else None
        return self._advice[number]

    def _view(self, number: int) -> SeatView | None:
        if self.hand.guilty or number >= len(self.evidence.seen):
            return None
        position, (seat, _) = self.evidence.seen[number]
        cards = self._cards_of(seat)
        return (
            SeatView(self.contract, position, seat, cards.difference(played(position)[seat]))
            if cards
            else None
        )

    def _cards_of(self, seat: Seat) -> frozenset[Card] | None:
        line = self.evidence.line
        cards = line.moments[0].held[seat] if line else self.evidence.known[seat]
        return frozenset(cards) if len(cards) == TRICKS and self.evidence.sound else None

    def _best_play(self, line: Line) -> BestPlay:
        contract, outcomes = self.contract, [self.outcome_from(moment) for moment in line.moments]
        points, swings = list(map(self.gain, outcomes)), []
        for number, card in enumerate(line.cards):
            if points[number] != points[number + 1]:
                (position, held), missed = line.moments[number], outcomes[number]
                after = self.solver.after_each(position, held, contract.makers)
                saving = tuple(each for each, tricks in after.items() if contract.outcome(tricks) is missed)
                swings.append(Swing(number, position, position.waiting[0], card, missed, saving))
        return BestPlay(outcomes[0], outcomes[-1], tuple(swings), (frozenset(outcomes),))

    def _judge(self, swing: Swing) -> Judged:
        if not (advice := self.advice(swing.number)):
            return Judged(swing, swing.saving[0], None)
        saving = [card for card in advice.points if card in swing.saving]
        if clear := [card for card in saving if advice.prefers(card, swing.card)]:
            return Judged(swing, max(clear, key=advice.expected), Verdict.MISTAKE)
        unlucky = all(advice.prefers(swing.card, card) for card in saving)
        return Judged(swing, max(saving, key=advice.expected), Verdict.UNLUCKY if unlucky else Verdict.GUESS)


def _common(one: BestPlay, other: BestPlay) -> BestPlay:
    saving = {(swing.number, swing.seat, swing.card, swing.missed): swing.saving for swing in other.swings}
    swings = []
    for swing in one.swings:
        theirs = saving.get((swing.number, swing.seat, swing.card, swing.missed), ())
        if both := tuple(card for card in swing.saving if card in theirs):
            swings.append(swing._replace(saving=both))
    par, end = (ours if ours is theirs else None for ours, theirs in zip(one[:2], other[:2], strict=True))
    return BestPlay(par, end, tuple(swings), one.within_reach + other.within_reach)
