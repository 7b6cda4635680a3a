"""What people have said of a hand, as the search needs it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from companion.euchre import events as ev
from companion.euchre.cards import Card, Trump
from companion.euchre.game import Game
from companion.euchre.position import Position
from companion.euchre.referee import Holding
from companion.euchre.rules import Defence, Rules
from companion.euchre.seats import Seat, Side
from companion.tracking.costs import Costs

_Lone = tuple[Seat | None, Seat | None]
"""The loner and the challenger."""


@dataclass(frozen=True)
class Facts:
    """What people have said of a hand. Their cards bind every story; their taps are only very likely."""

    costs: Costs
    rules: Rules
    dealer: Seat | None
    upcard: ev.Upcard | None
    call: ev.Call | None
    trump: Trump | None
    """The trump of the call, or one that people gave without a call."""
    makers: Side | None
    challenger: Seat | None
    cards: Mapping[tuple[int, Seat], Card | None]
    shown: Mapping[Seat, Holding]
    confirmed: frozenset[type]
    ending: ev.Ending | None
    scored: bool
    """A tap has scored it, so play may stop at any card."""
    penalized: bool
    """A renege was upheld, so play may stop once that is proven."""
    begun: float | None
    ended: float | None
    """When a tap gave its `ending`."""
    honest: bool = False
    """Only stories in which nobody reneges are wanted."""

    @classmethod
    def of(cls, game: Game, costs: Costs, number: int) -> Facts:
        said = game.said(number)
        hand = game.hands[number - 1] if number <= len(game.hands) else None
        call = hand.call if hand else said.call
        return cls(
            costs=costs,
            rules=game.rules,
            dealer=said.dealer,
            upcard=said.upcard,
            call=call,
            trump=call.trump if call else said.trump,
            makers=said.makers,
            challenger=hand.challenger if hand and call else None,
            cards=said.cards,
            shown=hand.holdings if hand else {},
            confirmed=said.confirmed,
            ending=said.ending,
            scored=bool(said.ending or said.spotted),
            penalized=any(said.rulings.values()),
            begun=said.begun,
            ended=said.ended,
        )

    @property
    def stopped(self) -> float | None:
        """When a tap said that no more of it would be played."""
        return self.ended if isinstance(self.ending, ev.PassOut | ev.Misdeal | ev.Claim) else None

    @cached_property
    def unended(self) -> Facts:
        return replace(self, ending=None, ended=None, scored=False)

    def begun_by(self, at: float) -> bool:
        return self.begun is not None and self.begun < at

    def call_with(self, trump: Trump | None, loner: Seat | None) -> ev.Call | None:
        """The tapped call, changed to fit a story that has this trump and this loner."""
        return ev.Call(loner or self.call.maker, trump, loner is not None) if self.call and trump else None

    def settled(self, position: Position, loner: Seat | None) -> list[bool]:
        """For each side that may have called, whether the tricks that are left cannot change the points."""
        maker, seating = loner or (self.call.maker if self.call else None), self.rules.seating
        sides = [seating.side_of(maker)] if maker else [self.makers] if self.makers else seating.sides
        return [len(self.rules.outcomes(position.reach(side), alone=bool(loner))) == 1 for side in sides]

    @cached_property
    def loners(self) -> dict[_Lone, float]:
        """Each loner and challenger that is worth considering, with the cost."""
        if not self.rules.seating.partnered:
            return {(None, None): 0.0}
        return self._tapped_loners(self.call) if self.call else self._untapped_loners()

    @cached_property
    def trumps(self) -> list[tuple[Trump, float]]:
        if self.trump and (ev.Call if self.call else ev.Trumps) in self.confirmed:
            return [(self.trump, 0.0)]
        return [
            (each, self.costs.wrong_trump * (self.trump not in (None, each))) for each in self.rules.trumps
        ]

    def _untapped_loners(self) -> dict[_Lone, float]:
        options: dict[_Lone, float] = {(None, None): 0.0}
        for loner in Seat:
            options[loner, None] = self.costs.untapped_alone
            for challenger in loner.team.other.seats if self.rules.challenge is Defence.ALONE else ():
                options[loner, challenger] = self.costs.untapped_alone + self.costs.untapped_challenge
        return options

    def _tapped_loners(self, call: ev.Call) -> dict[_Lone, float]:
        tapped = call.maker if call.alone else None
        options: dict[_Lone, float] = {(tapped, self.challenger): 0.0}
        if ev.Call not in self.confirmed:
            for loner in (None, *Seat):
                cost = self.costs.wrong_alone if loner in (None, call.maker) else self.costs.wrong_loner
                options.setdefault((loner, None), cost)
        if tapped and self.rules.challenge is Defence.ALONE and ev.Challenge not in self.confirmed:
            for challenger in (None, *tapped.team.other.seats):
                options.setdefault((tapped, challenger), self.costs.wrong_alone)
        elif tapped and self.challenger:
            options.pop((tapped, None), None)
        return options


FactsOf = Callable[[int], Facts]
"""What people have said of each hand, by its number."""
