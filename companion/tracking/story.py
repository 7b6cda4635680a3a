"""One way that a hand may have gone: what happened, what that assumes of the camera, and the cost."""

from __future__ import annotations

from functools import lru_cache
from typing import Any, NamedTuple

from companion.euchre import events as ev
from companion.euchre.cards import Card, Suit, Trump
from companion.euchre.position import TRICKS, Play, Position, Trick
from companion.euchre.referee import Renege
from companion.euchre.seats import Seat
from companion.tracking.bearings import Bearings
from companion.tracking.costs import Costs
from companion.tracking.sight import POOR

_MOST_UNSEEN = 4  # With no more cards unseen than this, tricks may still be reckoned from who led next.

UNLED = Position(None, None)
"""The position before the first lead, when not even who plays is known."""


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
    laid_down: tuple[Play, ...] = ()
    """The cards of a player who ended the hand by showing the rest."""
    reneges: tuple[Renege, ...] = ()
    camera_moved: bool = False


class Assumptions(NamedTuple):
    """What must be true of the camera and the table's manners, for the landings to fit a course."""

    until: int
    """The id of the hand's last landing."""
    bearings_at_deal: Bearings
    bearings: Bearings
    """Where the seats are, as learned from every card so far."""
    landings: int = 0
    """How many the hand has had."""
    dealt_from: complex = 0j
    """Where the upcard came from."""
    loose_from: complex = 0j
    """Where an earlier card came from, which lay as an upcard does and was none."""
    upcard_in_hand: bool = False
    """What was taken for the upcard may have been in a hand."""
    picked_up: float | None = None
    """The chance that the dealer took the upcard, if the camera could tell."""
    passed: float = 0.0
    """The further cost of all having passed the upcard, by how it lay."""
    said_dealer: Seat | None = None
    """Who the table takes for the dealer, if the first lead says otherwise."""
    unseen_paid: float = 0.0
    """What is already in the cost for the unseen cards of the trick in play."""
    blind: bool = False
    """The camera was off for part of that trick, or since the last."""
    sight: float = 1.0
    """How well the camera saw, at its worst in this hand."""
    gapped: bool = False
    """The camera was off for long enough to miss a whole trick."""
    out_of_turn: tuple[tuple[int, Seat], ...] = ()
    rushed: tuple[int, ...] = ()
    """The trick of each card that landed all but together with the one before."""
    doubtful: frozenset[Card] = frozenset()
    """The cards that are taken from a poor reading."""
    confused: frozenset[Suit | None] = frozenset()
    """The suits that were read as the other of their color."""
    veiled: frozenset[Card] = frozenset()
    """Those that may be in a hand after all, and so are not named until the hand is over."""
    together: int = 0
    """The latest trick that was laid together with the one before."""
    oddities: int = 0
    """How many clear cards among the play have no place in the story."""
    conceded: bool = False
    """Other cards have been turned up since the hand ended."""


class Story(NamedTuple):
    cost: float
    """This covers the hands before it too."""
    course: Course
    assumed: Assumptions
    before: Story | None = None
    """The hand before, where the search began earlier than this one."""

    @classmethod
    def dealt(cls, number: int, dealer: Seat, since: int, bearings: Bearings) -> Story:
        return cls(0.0, Course(number, dealer), Assumptions(since, bearings, bearings))

    def then_dealt(self, dealer: Seat, bearings: Bearings) -> Story:
        """The next hand, with this one behind it."""
        course, until = Course(self.course.number + 1, dealer, self.course), self.assumed.until
        return Story(self.cost, course, Assumptions(until, bearings, bearings), self)

    def begun_again(self) -> Story:
        """The same hand, as if none of its landings so far had been played, and so had earned nothing."""
        number, dealer, before, *_ = self.course
        until, at_deal, *_ = self.assumed
        cost = max(self.cost, self.before.cost if self.before else 0.0)
        return Story(cost, Course(number, dealer, before), Assumptions(until, at_deal, at_deal), self.before)

    def plus(self, cost: float) -> Story:
        return Story(self.cost + cost, self.course, self.assumed, self.before)

    def telling(self, **course: Any) -> Story:
        return Story(self.cost, self.course._replace(**course), self.assumed, self.before)

    def assuming(self, **assumed: Any) -> Story:
        return Story(self.cost, self.course, self.assumed._replace(**assumed), self.before)

    def of_hand(self, number: int) -> Story | None:
        story: Story | None = self
        while story and story.course.number > number:
            story = story.before
        return story if story and story.course.number == number else None

    @property
    def first_played(self) -> Story | None:
        """The game's first hand in which a card was led, if the search began that early."""
        hands = (self.of_hand(number) for number in range(1, self.course.number + 1))
        return next((hand for hand in hands if not hand or hand.led), None)

    @property
    def position(self) -> Position:
        return self.course.position

    @property
    def led(self) -> bool:
        return self.course.position is not UNLED

    @property
    def open(self) -> bool:
        return self.course.stage is ev.Seen.OPEN

    @property
    def over(self) -> bool:
        return self.course.stage is ev.Seen.OVER

    def unseen(self, costs: Costs) -> float:
        """The cost of each card of the trick in play that is never seen."""
        blindness = 1 if self.assumed.blind else min(1, (1 - self.assumed.sight) / POOR)
        return costs.unseen + blindness * (costs.unseen_in_gap - costs.unseen)

    def owed(self, costs: Costs) -> float:
        """The further cost of seeing no more of the trick in play, or of the cards that are laid down."""
        position = self.course.position
        if down := len(self.course.laid_down):
            return costs.down_unseen * (TRICKS - len(position.tricks) - down) + costs.stray * (down == 1)
        missing = len(position.seats) - len(position.laid)
        return missing * self.unseen(costs) - self.assumed.unseen_paid if position.laid else 0.0

    def astray(self, costs: Costs) -> float:
        """The cost of the upcard having come from where it did, with this dealer."""
        misfit = self.assumed.bearings.costs(self.assumed.dealt_from)[self.course.dealer]
        return min(costs.not_dealers, max(0.0, misfit))

    @property
    def is_plain(self) -> bool:
        """Nothing in it calls for a wider search: no renege, and no finished hand with a gap or a guess.

        A loner is a guess too, since one stray bearing in the first trick may have settled who sat out.
        """
        guessed = self.guesses or self.assumed.said_dealer or self.course.loner
        whole = self.position.played_out and not guessed
        troubled = self.over and self.led and not whole
        return not (self.course.reneges or troubled) and (self.before is None or self.before.is_plain)

    @property
    def latest_renege(self) -> int | None:
        """The number of the last hand in which it has a renege."""
        return self.course.number if self.course.reneges else self.before and self.before.latest_renege

    @property
    def guesses(self) -> int:
        """How many cards it takes for unseen, out of turn or unexplained."""
        return self._unseen_cards + len(self.assumed.out_of_turn) + self.assumed.oddities

    @property
    def poorly_seen(self) -> bool:
        return self.assumed.sight < POOR or self._unseen_cards > _MOST_UNSEEN

    def was_tossed_in(self, trick: int) -> bool:
        """Whether a trick's cards fell in a heap with another's, and so may be of either."""
        rest = range(min(trick, TRICKS - 1), len(self.position.tricks) + 1)
        return {trick, *rest}.issubset(self.assumed.rushed)

    def was_heaped(self, trick: int) -> bool:
        """Whether a trick's cards were all thrown down at once, by themselves or with another's."""
        seen = sum(bool(card) for each in self.position.told[trick - 1 : trick] for _, card in each.plays)
        return self.was_tossed_in(trick) or (
            trick == TRICKS and 0 < seen - 1 <= self.assumed.rushed.count(trick)
        )

    def card_at(self, trick: int, seat: Seat) -> Card | None:
        tricks = self.position.tricks
        return tricks[trick - 1].card_of(seat) if trick <= len(tricks) else None

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """Its tricks, with `??` for each seat that was passed over in the one in play."""
        position = self.position
        for seat in position.waiting if position.laid else ():
            if position.seats.index(seat) < position.seats.index(position.laid[-1].seat):
                position = position.lay(seat, None)
        return position.told

    @property
    def _unseen_cards(self) -> int:
        return sum(not card for trick in self.position.tricks for _, card in trick.plays)


class Rival(NamedTuple):
    """One of the stories of a hand, with how much more it costs than the best."""

    behind: float
    story: Story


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
