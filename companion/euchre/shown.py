"""What the hands that were held up to the camera prove about the cards that each player held."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from companion.euchre.cards import Card, Rank, pack
from companion.euchre.position import TRICKS, Trick
from companion.euchre.referee import Holding
from companion.euchre.rules import Rules
from companion.euchre.seats import Seat
from companion.euchre.testimony import Testimony


@dataclass(frozen=True)
class Shown:
    """The shown hands of one deal, set against its play."""

    said: Testimony
    rules: Rules
    dealer: Seat
    upcard: Card | None
    ordered_up: bool
    out: frozenset[Seat]
    tricks: Sequence[Trick]

    @cached_property
    def holdings(self) -> Mapping[Seat, Holding]:
        """What each hand proves. One that sits out may have given its best card away."""
        gone = self.out if self.rules.partners_best else frozenset()
        return {seat: self._holding(seat) for seat in self.said.shown if seat not in gone}

    @cached_property
    def sound(self) -> Mapping[Seat, Holding]:
        """The holdings that fit the play, a dealer's with the upcard. Any other was misread."""
        plays = [play for trick in self.tricks for play in trick.plays if play.card]
        sound = {}
        for seat, (cards, discards) in self.holdings.items():
            held = (*cards, self.upcard) if self.upcard and self._yet_to_discard(seat) else cards
            own = {card for player, card in plays if player is seat}
            others = {card for player, card in plays if player is not seat}
            if len(own.union(held)) <= TRICKS + discards and others.isdisjoint(held):
                sound[seat] = Holding(held, discards)
        return sound

    @cached_property
    def dealt(self) -> Mapping[Seat, tuple[Card, ...]]:
        """The hands as the play bears them out: after any discard, and with no doubt left."""
        dealt = dict(self.said.shown)
        for seat, (cards, discards) in self.holdings.items():
            played = tuple(filter(None, (trick.card_of(seat) for trick in self.tricks)))
            unproven = not set(dealt[seat]) <= {*cards, *played}
            if len(played) == TRICKS and (unproven or discards):
                dealt[seat] = played
        return dealt

    def _holding(self, seat: Seat) -> Holding:
        """An exchange is face down, so one that the rules allow is allowed for, even if unsaid."""
        shown, unsure = self.said.shown[seat], set(self.said.doubtful[seat])
        may_exchange = seat not in self.said.exchanged
        low = {card for card in shown if card not in pack(Rank.JACK, benny=True)}
        if may_exchange and self.rules.go_under and len(low) + len(unsure - low) >= 3:
            unsure |= low
        takes_best = may_exchange and self.rules.partners_best and seat.partner in self.out
        sure = tuple(card for card in shown if card not in unsure)
        return Holding(sure, self._yet_to_discard(seat) + takes_best)

    def _yet_to_discard(self, seat: Seat) -> bool:
        """Whether a seat's shown cards may be from before it took the upcard."""
        if seat is not self.dealer:
            return False
        return self.upcard is None or (self.ordered_up and self.upcard not in self.said.shown[seat])
