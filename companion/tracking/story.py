"""One way that a hand may have gone."""

from __future__ import annotations

from typing import NamedTuple

from companion.euchre import events as ev
from companion.euchre.cards import Card, Suit
from companion.euchre.referee import Renege
from companion.euchre.rules import Outcome
from companion.euchre.seats import Seat, Team
from companion.euchre.tricks import TRICKS, Play, Trick
from companion.tracking import costs
from companion.tracking.facts import Lineup


class Story(NamedTuple):
    cost: float
    """Of this hand and those before it."""
    hand: int
    dealer: Seat
    until: int
    """The id of its last landing."""
    before: Story | None = None
    """The hand before, where the search began earlier than this one."""
    said_dealer: Seat | None = None
    """Who the table takes for the dealer, if the first lead says otherwise."""
    stage: ev.Stage = ev.Stage.OPEN
    upcard: Card | None = None
    upcard_gone: bool = False
    lineup: Lineup | None = None
    """None until the first lead."""
    trump: Suit | None = None
    """None until the first trick is whole."""
    tricks: tuple[Trick, ...] = ()
    leader: Seat | None = None
    laid: tuple[Play, ...] = ()
    """The cards of the unfinished trick, as they landed."""
    prepaid: float = 0.0
    """What is already in `cost` for that trick's unseen cards."""
    blind: bool = False
    """The camera was off for part of that trick, or since the last."""
    used: frozenset[Card] = frozenset()
    voids: frozenset[tuple[Seat, Suit]] = frozenset()
    reneges: tuple[Renege, ...] = ()
    out_of_turn: tuple[tuple[int, Seat], ...] = ()
    rushed: frozenset[int] = frozenset()
    """The tricks in which cards landed all but together."""
    oddities: int = 0
    """How many clear cards among the play it has no place for."""
    gapped: bool = False
    """The camera was off for long enough to miss a whole trick."""

    def plus(self, cost: float) -> Story:
        return self._replace(cost=self.cost + cost)

    def of_hand(self, number: int) -> Story | None:
        story: Story | None = self
        while story and story.hand > number:
            story = story.before
        return story if story and story.hand == number else None

    @property
    def order(self) -> tuple[Seat, ...]:
        """Of play, in the unfinished trick."""
        return self.lineup.turns[self.leader] if self.lineup and self.leader else ()

    @property
    def unseen(self) -> float:
        """The cost of each card of that trick that is never seen."""
        return costs.UNSEEN_IN_GAP if self.blind else costs.UNSEEN

    @property
    def owed(self) -> float:
        """The further cost of seeing no more of it."""
        return (len(self.order) - len(self.laid)) * self.unseen - self.prepaid

    @property
    def gist(self) -> object:
        bidding = (
            self.hand,
            self.dealer,
            self.upcard,
            self.upcard_gone,
            self.lineup and self.lineup.out,
            self.trump,
        )
        return bidding, self.stage, self.tricks, self.leader, self.laid, self.before and self.before.gist

    @property
    def is_plain(self) -> bool:
        """Nothing in it calls for a wider search: no renege, and no finished hand with a gap or a slip."""
        whole = all(card for trick in self.tricks for _, card in trick.plays) and len(self.tricks) == TRICKS
        troubled = self.stage is ev.Stage.OVER and self.lineup and (self.out_of_turn or not whole)
        return not (self.reneges or troubled) and (self.before is None or self.before.is_plain)

    @property
    def guesses(self) -> int:
        """How many cards it takes for unseen, out of turn or unexplained."""
        unseen = sum(not card for trick in self.tricks for _, card in trick.plays)
        return unseen + len(self.out_of_turn) + self.oddities

    def was_tossed_in(self, trick: int) -> bool:
        """Whether a trick's cards fell in a heap with another's, and so may be of either."""
        return self.rushed >= {trick, *range(min(trick, TRICKS - 1), len(self.tricks) + 1)}

    def with_rest_to(self, seat: Seat) -> Story:
        return self._replace(tricks=(*self.tricks, *[Trick((), seat)] * TRICKS)[:TRICKS])

    def card_at(self, trick: int, seat: Seat) -> Card | None:
        return self.tricks[trick - 1].card_of(seat) if trick <= len(self.tricks) else None

    def taken(self, team: Team) -> int:
        return sum(trick.taker is not None and trick.taker.team is team for trick in self.tricks)

    def outcomes(self, makers: Team) -> list[Outcome]:
        """Those that are still possible, the likeliest first."""
        won, lost = self.taken(makers), self.taken(makers.other)
        left = TRICKS - won - lost
        expected = won + left * (won + 1.4) / (won + lost + 2)
        reach = sorted(range(won, won + left + 1), key=lambda tricks: abs(tricks - expected))
        return list(dict.fromkeys(map(Outcome.of, reach)))
