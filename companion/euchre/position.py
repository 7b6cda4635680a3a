"""Where the play of a hand stands: whose turn it is, what is legal, and who takes the trick.

The hand, the tracker's search, the bots and EGN all step this one position.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from companion.euchre.cards import BENNY, Card, Rank, Suit, Trump
from companion.euchre.rules import Benny, Defence, Rules
from companion.euchre.seats import Seat, Seats

TRICKS = 5


class Play(NamedTuple):
    seat: Seat
    card: Card | None
    """None if it was not seen."""


class Trick(NamedTuple):
    plays: tuple[Play, ...]
    """The lead first."""
    taker: Seat | None = None
    """Who took it, if that is known."""

    def card_of(self, seat: Seat) -> Card | None:
        return next((play.card for play in self.plays if play.seat is seat), None)


class Position(NamedTuple):
    """Holds the cards played so far, legal or not, and seen or not. The referee judges them.

    >>> position = Position.opening(Rules(), Seat.NORTH, Suit.HEARTS)
    >>> for card in "AD", "JD", "9D", "AH":
    ...     position = position.play(Card.parse(card))
    >>> position.turn.name
    'SOUTH'
    """

    trump: Trump | None
    """None while it is not known."""
    leader: Seat | None
    """Of the trick in play. None when it is not known who took the last."""
    out: frozenset[Seat] = frozenset()
    """The seats that do not play: the empty ones, and those that sit this hand out."""
    benny: bool = False
    """The pack has one, so a right bower can be beaten."""
    tricks: tuple[Trick, ...] = ()
    """Those that were gathered."""
    laid: tuple[Play, ...] = ()
    """The trick in play, in the order of play."""

    @classmethod
    def opening(
        cls,
        rules: Rules,
        dealer: Seat,
        trump: Trump | None,
        loner: Seat | None = None,
        challenger: Seat | None = None,
    ) -> Position:
        lone = loner, challenger if rules.challenge is Defence.ALONE else None
        out = frozenset(seat.partner for seat in lone if seat).union(rules.empty)
        leader = _in_turn((loner if loner and rules.lead_left_of_loner else dealer).left, out)[0]
        return cls(trump, leader, out, rules.benny is not Benny.OFF)

    # Whose turn

    @property
    def seats(self) -> tuple[Seat, ...]:
        """Those who play, from the leader if there is one."""
        return _in_turn(self.leader or Seat.NORTH, self.out)

    @property
    def waiting(self) -> tuple[Seat, ...]:
        """Those who have yet to play to this trick."""
        played = dict(self.laid)
        return tuple(seat for seat in self.seats if seat not in played)

    @property
    def turn(self) -> Seat | None:
        return self.waiting[0] if self.leader and self.waiting and not self.played_out else None

    @property
    def played_out(self) -> bool:
        return len(self.tricks) == TRICKS

    # What is legal

    @property
    def led(self) -> Trump | None:
        """The suit to follow, if that is known."""
        lead = self.laid[0].card if self.laid and self.laid[0].seat is self.leader else None
        return lead.suit_under(self.trump) if lead and self.trump else None

    def legal(self, held: Iterable[Card]) -> list[Card]:
        """The cards of the led suit if there are any, else all."""
        cards, led = list(held), self.led
        return [card for card in cards if self.trump and card.suit_under(self.trump) is led] or cards

    # Who takes it

    @property
    def winning(self) -> Seat | None:
        """Whose card is the best in the trick so far, if the cards can say."""
        trump, led = self.trump, self.led
        cards = {card: seat for seat, card in self.laid if card}
        if trump and led and len(cards) == len(self.laid):
            return cards[max(cards, key=lambda card: card.power(trump, led))]
        if self.benny:
            return cards.get(BENNY)
        return cards.get(Card(Rank.JACK, trump)) if isinstance(trump, Suit) else None

    def taken(self, who: Seats) -> int:
        return sum(trick.taker in who for trick in self.tricks if trick.taker)

    def reach(self, who: Seats) -> range:
        """How many tricks these seats may end with."""
        lost = sum(trick.taker not in who for trick in self.tricks if trick.taker)
        return range(self.taken(who), TRICKS - lost + 1)

    # Stepping

    def play(self, card: Card | None) -> Position:
        """The next card in turn. A trick that it completes is gathered."""
        assert self.turn
        after = self.lay(self.turn, card)
        return after if after.waiting else after.gather()

    def led_by(self, seat: Seat) -> Position:
        """The next trick is this seat's to lead, rightly or not."""
        return self._replace(leader=seat)

    def lay(self, seat: Seat, card: Card | None) -> Position:
        """A seat's card, in turn or not."""
        return self._replace(laid=_laid(self.laid, Play(seat, card), self.seats))

    def filled(self, known: Mapping[Seat, Card | None]) -> Position:
        """Completes the trick in play. A card that was not laid counts as unseen, unless it is `known`."""
        cards = dict(self.laid)
        return self._replace(
            laid=tuple([Play(each, cards.get(each) or known.get(each)) for each in self.seats])
        )

    def gather(self, taker: Seat | None = None) -> Position:
        """Ends the trick. `taker` was seen to take it, which counts only where the cards cannot say."""
        taker = (len(self.laid) == len(self.seats) and self.winning) or taker
        return self._replace(leader=taker, tricks=(*self.tricks, Trick(self.laid, taker)), laid=())

    def claimed(self, who: Seats) -> Position:
        """The trick in play and all after it go to these seats, with no cards."""
        rest = (Trick((), next(seat for seat in Seat if seat in who)),) * (TRICKS - len(self.tricks))
        return self._replace(tricks=self.tricks + rest, laid=())

    @property
    def told(self) -> tuple[Trick, ...]:
        """The gathered tricks, and the one in play if it has a card."""
        return (*self.tricks, Trick(self.laid)) if self.laid else self.tricks


@lru_cache(maxsize=4096)  # The tracker's search lays the same card in many stories.
def _laid(laid: tuple[Play, ...], play: Play, seats: tuple[Seat, ...]) -> tuple[Play, ...]:
    cards = dict((*laid, play))
    return tuple(Play(seat, cards[seat]) for seat in seats if seat in cards)


@cache
def _in_turn(first: Seat, out: frozenset[Seat]) -> tuple[Seat, ...]:
    return tuple(seat for seat in first.clockwise() if seat not in out)
