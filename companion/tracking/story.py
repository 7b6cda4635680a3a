"""One way that a hand may have gone: what happened, what is believed of the camera, and the cost."""

from __future__ import annotations

from functools import lru_cache
from typing import Any, NamedTuple

from companion.euchre import events as ev
from companion.euchre.cards import Card, Trump
from companion.euchre.position import TRICKS, Play, Position, Trick
from companion.euchre.referee import Renege
from companion.euchre.seats import Seat
from companion.tracking.costs import Costs
from companion.tracking.sight import POOR

_MOST_UNSEEN = 4  # cards, in a hand whose tricks may still be reckoned from who led next

UNLED = Position(None, None)
"""Before the first lead, when not even who plays is known."""


class Course(NamedTuple):
    """What happened in one hand. Of the stories with equal courses, only the likeliest is kept."""

    number: int
    dealer: Seat
    before: Course | None = None
    stage: ev.Seen = ev.Seen.OPEN
    upcard: Card | None = None
    upcard_gone: bool = False
    loner: Seat | None = None
    challenger: Seat | None = None
    position: Position = UNLED
    """Its trump is unknown until the first trick is whole."""
    ahead: tuple[Play, ...] = ()
    """Cards of later tricks, where a leader laid several winners at once and is answered in kind."""
    reneges: tuple[Renege, ...] = ()


class Belief(NamedTuple):
    """What must be true of the camera and the table's manners, for the landings to fit that course."""

    until: int
    """The id of its last landing."""
    said_dealer: Seat | None = None
    """Who the table takes for the dealer, if the first lead says otherwise."""
    prepaid: float = 0.0
    """What is already in the cost for the unseen cards of the trick in play."""
    blind: bool = False
    """The camera was off for part of that trick, or since the last."""
    sight: float = 1.0
    """How well the camera saw, at its worst in this hand."""
    gapped: bool = False
    """The camera was off for long enough to miss a whole trick."""
    out_of_turn: tuple[tuple[int, Seat], ...] = ()
    rushed: frozenset[int] = frozenset()
    """The tricks in which cards landed all but together."""
    doubtful: frozenset[Card] = frozenset()
    """The cards that it takes from a poor reading."""
    together: int = 0
    """The latest trick that was laid together with the one before."""
    oddities: int = 0
    """How many clear cards among the play it has no place for."""


class Story(NamedTuple):
    cost: float
    """Of this hand and those before it."""
    course: Course
    belief: Belief
    before: Story | None = None
    """The hand before, where the search began earlier than this one."""

    @classmethod
    def dealt(cls, cost: float, number: int, dealer: Seat, until: int, before: Story | None = None) -> Story:
        return cls(cost, Course(number, dealer, before and before.course), Belief(until), before)

    def plus(self, cost: float) -> Story:
        return Story(self.cost + cost, self.course, self.belief, self.before)

    def telling(self, **course: Any) -> Story:
        return Story(self.cost, self.course._replace(**course), self.belief, self.before)

    def believing(self, **belief: Any) -> Story:
        return Story(self.cost, self.course, self.belief._replace(**belief), self.before)

    def of_hand(self, number: int) -> Story | None:
        story: Story | None = self
        while story and story.course.number > number:
            story = story.before
        return story if story and story.course.number == number else None

    @property
    def position(self) -> Position:
        return self.course.position

    @property
    def led(self) -> bool:
        return self.course.position is not UNLED

    @property
    def open(self) -> bool:
        return self.course.stage is ev.Seen.OPEN

    def unseen(self, costs: Costs) -> float:
        """The cost of each card of the trick in play that is never seen."""
        blindness = 1 if self.belief.blind else min(1, (1 - self.belief.sight) / POOR)
        return costs.unseen + blindness * (costs.unseen_in_gap - costs.unseen)

    def owed(self, costs: Costs) -> float:
        """The further cost of seeing no more of that trick."""
        position = self.course.position
        missing = len(position.seats) - len(position.laid)
        return missing * self.unseen(costs) - self.belief.prepaid if position.laid else 0.0

    @property
    def is_plain(self) -> bool:
        """Nothing in it calls for a wider search: no renege, and no finished hand with a gap or a guess."""
        whole = self.position.played_out and not self.guesses
        troubled = self.course.stage is ev.Seen.OVER and self.led and not whole
        return not (self.course.reneges or troubled) and (self.before is None or self.before.is_plain)

    @property
    def latest_renege(self) -> int | None:
        """The number of the last hand in which it has one."""
        return self.course.number if self.course.reneges else self.before and self.before.latest_renege

    @property
    def guesses(self) -> int:
        """How many cards it takes for unseen, out of turn or unexplained."""
        return self._unseen_cards + len(self.belief.out_of_turn) + self.belief.oddities

    @property
    def poorly_seen(self) -> bool:
        return self.belief.sight < POOR or self._unseen_cards > _MOST_UNSEEN

    def was_tossed_in(self, trick: int) -> bool:
        """Whether a trick's cards fell in a heap with another's, and so may be of either."""
        return self.belief.rushed >= {trick, *range(min(trick, TRICKS - 1), len(self.position.tricks) + 1)}

    def card_at(self, trick: int, seat: Seat) -> Card | None:
        tricks = self.position.tricks
        return tricks[trick - 1].card_of(seat) if trick <= len(tricks) else None

    @property
    def _unseen_cards(self) -> int:
        return sum(not card for trick in self.position.tricks for _, card in trick.plays)


@lru_cache(maxsize=1024)
def gone(tricks: tuple[Trick, ...]) -> frozenset[Card]:
    return frozenset(card for trick in tricks for _, card in trick.plays if card)


@lru_cache(maxsize=1024)
def voids(tricks: tuple[Trick, ...], trump: Trump) -> frozenset[tuple[Seat, Trump]]:
    """Each seat with a suit that it did not follow."""
    leads = ((trick, trick.plays[0].card.suit_under(trump)) for trick in tricks if trick.plays[0].card)
    return frozenset(
        (seat, led)
        for trick, led in leads
        for seat, card in trick.plays
        if card and card.suit_under(trump) is not led
    )
