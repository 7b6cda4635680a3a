"""What one player can know. Advice is given nothing else, so it cannot use hindsight."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from companion.euchre import events as ev
from companion.euchre.cards import BENNY, Card, Trump
from companion.euchre.position import TRICKS, Position
from companion.euchre.rules import Outcome, Rules
from companion.euchre.seats import Seat, Team


@dataclass(frozen=True)
class Contract:
    """What the whole table knows before the first card."""

    rules: Rules
    dealer: Seat
    upcard: Card | None
    call: ev.Call
    challenger: Seat | None = None
    needed: int | None = None
    """The points that would win the game for the makers."""

    @property
    def makers(self) -> Team:
        return self.call.maker.team

    @cached_property
    def ordered_up(self) -> bool:
        return self.upcard is not None and (self.upcard == BENNY or self.upcard.suit is self.call.trump)

    @property
    def stuck(self) -> bool:
        """The dealer had to name a suit."""
        turned_down = self.upcard is not None and not self.ordered_up
        return self.rules.stick_the_dealer and self.call.maker is self.dealer and turned_down

    @property
    def must_go_alone(self) -> bool:
        return self.rules.canadian_loner and self.ordered_up and self.call.maker is self.dealer.partner

    @property
    def opening(self) -> Position:
        loner = self.call.maker if self.call.alone else None
        return Position.opening(self.rules, self.dealer, self.call.trump, loner, self.challenger)

    @cached_property
    def goals(self) -> tuple[int, ...]:
        """The numbers of tricks at which the makers' outcome changes."""
        return tuple(n for n in range(1, TRICKS + 1) if self.outcome(n) is not self.outcome(n - 1))

    def outcome(self, tricks: int) -> Outcome:
        return self.rules.outcome(tricks, alone=self.call.alone)

    def points(self, outcome: Outcome, team: Team) -> int:
        """What a team gains or loses. Points that the makers do not need count for nothing."""
        points = self.rules.worth(outcome, alone=self.call.alone, challenged=self.challenger is not None)
        points = -points if outcome is Outcome.EUCHRED else min(points, self.needed or points)
        return points if team is self.makers else -points


class View(NamedTuple):
    contract: Contract
    position: Position
    """With every card seen."""
    seat: Seat
    held: frozenset[Card]


def played(position: Position) -> dict[Seat, list[Card]]:
    """The cards that each seat was seen to play."""
    plays = [play for trick in position.told for play in trick.plays]
    return {seat: [card for player, card in plays if card and player is seat] for seat in Seat}


def shown_out(position: Position) -> dict[Seat, set[Trump]]:
    """The suits that each seat did not follow."""
    trump, out = position.trump, {seat: set[Trump]() for seat in Seat}
    assert trump
    for trick in position.told:
        if trick.plays and (lead := trick.plays[0].card):
            for seat, card in trick.plays:
                if card and card.suit_under(trump) is not lead.suit_under(trump):
                    out[seat].add(lead.suit_under(trump))
    return out
