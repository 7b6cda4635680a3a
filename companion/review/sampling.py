"""Deals that fit what one player knows, each about as often as it would really be the deal."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, product
from random import Random

from companion.euchre.cards import Card
from companion.euchre.position import TRICKS
from companion.euchre.seats import Seat
from companion.review.bidding import UNHEARD_OF, Bidding
from companion.review.habits import discard
from companion.review.solver import Hands
from companion.review.view import SeatView, played, shown_out

_TRIAL = 100
_MOST_TRIES = 20
"""About how many deals are drawn for each that is kept, however oddly the table bid."""
_ODD_DISCARD = 0.2

_Shape = tuple[tuple[int, ...], ...]
"""For each suit that somebody is out of, how many of its unseen cards each of the other seats holds."""


class Sampler:
    """Draws deals that fit a view. It is seeded by the view, so one view always gets the same deals."""

    def __init__(self, view: SeatView) -> None:
        contract, trump = view.contract, view.contract.call.trump
        self._view, self._played = view, played(view.position)
        self._bidding = Bidding(contract.rules, contract.dealer, contract.upcard)
        spelled = (sorted(map(str, cards)) for cards in (view.held, *self._played.values()))
        self._rng = Random(f"{view.seat} {trump} {contract.upcard} {list(spelled)}")
        seen, out = view.held.union(*self._played.values()), shown_out(view.position)

        # The maker comes first, since most deals fail there.
        self._seats = [
            seat for seat in contract.rules.seating.starting_with(contract.maker) if seat is not view.seat
        ]
        plays = Counter(seat for trick in view.position.told for seat, _ in trick.plays)
        self._sure: dict[Seat, list[Card]] = {seat: [] for seat in self._seats}
        dealer, upcard = contract.dealer, contract.upcard
        self._discards = contract.ordered_up and dealer is not view.seat
        if self._discards and upcard and upcard not in seen:
            self._discards = trump not in out[dealer] and plays[dealer] < TRICKS
            if contract.rules.partners_best and dealer in view.position.out:
                self._discards, upcard = False, None  # It may have gone to the partner.
            elif self._discards:
                self._sure[dealer].append(upcard)
        self._room = [TRICKS - plays[seat] - len(self._sure[seat]) for seat in self._seats]

        unseen = [card for card in contract.rules.pack if card not in seen and card != upcard]
        short = sorted({suit for seat in self._seats for suit in out[seat]})
        self._short = [[card for card in unseen if card.suit_under(trump) is suit] for suit in short]
        self._free = [card for card in unseen if card.suit_under(trump) not in short]
        may_hold = [[suit not in out[seat] for seat in self._seats] for suit in short]
        shapes = dict(self._each_shape(may_hold, self._room))
        self._shapes, self._ways = list(shapes), list(accumulate(shapes.values()))

    @property
    def possible(self) -> bool:
        """Some deal fits, as one must unless a card was misread."""
        return bool(self._shapes)

    def __iter__(self) -> Iterator[Hands]:
        """Gives deals without end. Each is kept or not by how well it fits the bidding."""
        fits = [self._deal(0)[1] for _ in range(_TRIAL)]
        sure_fit = min(max(fits), _MOST_TRIES * sum(fits) / _TRIAL)
        while True:
            held, fit = self._deal(enough := self._rng.random() * sure_fit)
            if fit >= enough:
                yield held

    def _each_shape(self, may_hold: list[list[bool]], room: Sequence[int]) -> Iterator[tuple[_Shape, int]]:
        """Gives each way to share out the short suits, with the number of deals that have it."""
        if not may_hold:
            if sum(room) <= len(self._free):
                yield (), _ways(len(self._free), room)
            return
        cards = len(self._short[-len(may_hold)])
        for counts in product(*(range(most * may + 1) for most, may in zip(room, may_hold[0], strict=True))):
            if sum(counts) <= cards:
                left = [most - count for most, count in zip(room, counts, strict=True)]
                for shape, ways in self._each_shape(may_hold[1:], left):
                    yield (counts, *shape), ways * _ways(cards, counts)

    def _deal(self, enough: float) -> tuple[Hands, float]:
        """A deal and its fit. It is left unfinished as soon as the fit is not `enough`."""
        view, random = self._view, self._rng.random
        shape = self._rng.choices(self._shapes, cum_weights=self._ways)[0] if self._short else ()
        piles = [cards.copy() for cards in self._short]
        free, fit = self._free.copy(), 1.0
        held: dict[Seat, list[Card]] = {view.seat: list(view.held)}
        for index, seat in enumerate(self._seats):
            cards = [
                pile.pop(int(random() * len(pile)))
                for pile, counts in zip(piles, shape, strict=True)
                for _ in range(counts[index])
            ]
            cards += [free.pop(int(random() * len(free))) for _ in range(self._room[index] - len(cards))]
            if self._discards and seat is view.contract.dealer:
                fit *= self._discard(cards, free, shape, index)
            held[seat] = cards = cards + self._sure[seat]
            fit *= self._fit(seat, cards + self._played[seat])
            if fit < enough:
                break
        return held, fit

    def _fit(self, seat: Seat, cards: list[Card]) -> float:
        """How well a seat's five cards fit what it said. Nothing is ruled out, since people bid oddly."""
        contract = self._view.contract
        fit = self._bidding.fit(contract.call, seat, cards) or UNHEARD_OF
        return (
            fit * self._bidding.challenges(seat, cards, contract.trump)
            if seat is contract.challenger
            else fit
        )

    def _discard(self, cards: list[Card], free: list[Card], shape: _Shape, index: int) -> float:
        """Gives the dealer a sixth card, if the kitty has one that anybody might hold, and takes one away."""
        later = sum(self._room[index + 1 :]) - sum(sum(counts[index + 1 :]) for counts in shape)
        if len(free) == later:
            return 1
        dealer, trump = self._view.contract.dealer, self._view.contract.call.trump
        cards.append(free.pop(int(self._rng.random() * len(free))))
        gone = discard([*cards, *self._sure[dealer], *self._played[dealer]], trump)
        if gone in cards:
            cards.remove(gone)
            return 1
        cards.remove(discard(cards, trump))
        return _ODD_DISCARD


def _ways(cards: int, counts: Sequence[int]) -> int:
    """To deal hands of these sizes from so many cards."""
    return math.perm(cards, sum(counts)) // math.prod(map(math.factorial, counts))
