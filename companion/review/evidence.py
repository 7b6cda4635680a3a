"""What the record of a finished hand tells of its deal: all of it, a few possibilities, or too little."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import combinations, islice, permutations, product
from typing import NamedTuple

from companion.euchre.cards import Card
from companion.euchre.hand import Hand
from companion.euchre.position import TRICKS, Play, Position
from companion.euchre.seats import Seat
from companion.review.solver import Hands, without
from companion.review.view import played, shown_out

_MOST_UNSEEN = 4
_MOST_DEALS = 900
"""Enough for a last trick that was thrown in: four of seven cards lie in 840 ways."""


class OpenPosition(NamedTuple):
    position: Position
    held: Hands


class Line(NamedTuple):
    """A deal, and legal play from its first card."""

    moments: tuple[OpenPosition, ...]
    """Before each card, and after the last."""
    cards: tuple[Card, ...]


class Evidence:
    """Works out which cards each player may have held, in a hand that has a call."""

    def __init__(self, hand: Hand, pause: Callable[[], object]) -> None:
        self.hand, self._pause = hand, pause
        first = hand.tricks[0].plays if hand.tricks else ()
        self.opening = hand.opening.led_by(first[0].seat) if first and first[0].card else hand.opening
        self._seats = self.opening.seats
        self._played = played(hand.position)
        self._steps: dict[tuple[Position, Card], Position] = {}

        self.known = {seat: set(cards) for seat, cards in self._played.items()}
        """The cards that each seat surely held."""
        self._maybe = {seat: (set[Card](), 0) for seat in Seat}
        """Those that it held or else put away, and how many of them it may have put away."""
        for seat, (cards, discards) in hand.shown.sound.items():
            if discards:
                self._maybe[seat] = set(cards) - self.known[seat], discards
            else:
                self.known[seat].update(cards)

        dealer, holders = hand.dealer, {seat for seat in Seat if hand.upcard in self.known[seat]}
        passed_on = hand.rules.partners_best and dealer in hand.out
        takers = {dealer, dealer.partner if passed_on else dealer} if hand.ordered_up else set()
        self.upcard = hand.upcard if holders <= takers else None
        """None if it turns up in a hand that could not have taken it, and so was misread."""
        if self.upcard and hand.ordered_up and not (holders or passed_on or self._maybe[dealer][1]):
            self._maybe[dealer] = {self.upcard}, 1

    @property
    def unseen(self) -> int:
        """How many of the cards in play are not known."""
        return sum(TRICKS - len(self.known[seat]) for seat in self._seats)

    @property
    def whole(self) -> bool:
        """All five tricks were seen."""
        return all(len(self._played[seat]) == TRICKS for seat in self._seats)

    @cached_property
    def sound(self) -> bool:
        """No card is there twice, or held though its seat showed out."""
        cards = [card for seat in Seat for card in self.known[seat]]
        twice = len(set(cards)) < len(cards) or any(len(set(c)) < len(c) for c in self._played.values())
        if twice or any(len(each) > TRICKS for each in self.known.values()):
            return False
        if self.hand.guilty:
            return True
        return all(self._is_legal(seat) for seat in Seat) and self.lines != ()

    @cached_property
    def lines(self) -> tuple[Line, ...] | None:
        """Every way that the hand can have gone, as far as it was played. None if there are too many."""
        tries = list(islice(self._tries(), _MOST_DEALS + 1)) if self._few_unseen else None
        if tries is None or len(tries) > _MOST_DEALS:
            return None
        followed = (self._follow(*each) for each in tries)
        return tuple(line for line, to_the_end in followed if to_the_end)

    @cached_property
    def line(self) -> Line | None:
        """The one deal, if it is known. A renege cuts the play short."""
        if not self.sound:
            return None
        if self.hand.guilty and not self.unseen:
            return self._follow({seat: self.known[seat] for seat in self._seats}, {})[0]
        return self.lines[0] if not self.hand.guilty and self.lines and len(self.lines) == 1 else None

    @cached_property
    def seen(self) -> tuple[tuple[Position, Play], ...]:
        """Each card with the position before it, up to the first that was not seen."""
        position, seen = self.opening, []
        while (seat := position.turn) and (card := self._recorded(len(position.tricks), seat)):
            if not position.laid and self.hand.tricks[len(position.tricks)].plays[0].seat is not seat:
                break
            seen.append((position, Play(seat, card)))
            position = position.play(card)
        return tuple(seen)

    def _recorded(self, trick: int, seat: Seat) -> Card | None:
        return self.hand.tricks[trick].card_of(seat) if trick < len(self.hand.tricks) else None

    def _is_legal(self, seat: Seat) -> bool:
        held, position = set(self.known[seat]), self.opening
        for trick in self.hand.tricks:
            card = trick.card_of(seat)
            if card and card not in position._replace(leader=trick.plays[0].seat, laid=trick.plays).legal(
                held
            ):
                return False
            held -= {card}
        return True

    @property
    def _few_unseen(self) -> bool:
        named = sum(max(0, len(cards) - gone) for cards, gone in map(self._maybe.__getitem__, self._seats))
        return self.unseen - named <= _MOST_UNSEEN

    def _tries(self) -> Iterator[tuple[Hands, Mapping[tuple[int, Seat], Card]]]:
        """Each deal, with each way that its cards can fill the plays that were not seen."""
        placed = {self.upcard} if not self.hand.ordered_up else set()
        placed = placed.union(*self.known.values(), *(cards for cards, _ in self._maybe.values()))
        pool = [card for card in self.hand.rules.pack if card not in placed]
        gaps = {seat: self._gaps(seat) for seat in self._seats}
        slots = [(trick, seat) for seat in self._seats for trick in gaps[seat]]
        for held in self._deals(self._seats, pool):
            self._pause()
            spare = ([card for card in held[seat] if card not in self._played[seat]] for seat in self._seats)
            for fill in product(*map(permutations, spare, map(len, gaps.values()))):
                yield held, dict(zip(slots, (card for cards in fill for card in cards), strict=True))

    def _gaps(self, seat: Seat) -> list[int]:
        """The tricks in which its card was not seen."""
        position = self.hand.position
        tricks = range(len(position.tricks) + (seat in dict(position.laid)))
        return [trick for trick in tricks if not self._recorded(trick, seat)]

    def _deals(self, seats: Sequence[Seat], pool: Sequence[Card]) -> Iterator[Hands]:
        if not seats:
            yield {}
            return
        seat, trump = seats[0], self.opening.trump
        assert trump
        known, (maybe, gone) = sorted(self.known[seat], key=str), self._maybe[seat]
        # An unseen card may have been the last of a suit that the seat showed out of later.
        out = set() if self._gaps(seat) else shown_out(self.hand.position)[seat]
        cards = [card for card in (*sorted(maybe, key=str), *pool) if card.suit_under(trump) not in out]
        for more in combinations(cards, TRICKS - len(known)):
            if len(maybe.difference(more)) <= gone:
                for others in self._deals(seats[1:], [card for card in pool if card not in more]):
                    yield {seat: [*known, *more], **others}

    def _follow(self, held: Hands, fill: Mapping[tuple[int, Seat], Card]) -> tuple[Line, bool]:
        """The recorded play as far as it is legal and in turn, and whether that is to its end."""
        self._pause()
        position, tricks = self.opening, self.hand.tricks
        moments, cards, fits = [OpenPosition(position, held)], [], True
        while fits and (seat := position.turn):
            number = len(position.tricks)
            if not (card := self._recorded(number, seat) or fill.get((number, seat))):
                fits = number >= len(self.hand.position.tricks)
                break
            lead = tricks[number].plays[0] if tricks[number].plays else Play(seat, None)
            fits = card in position.legal(held[seat]) and (not lead.card or lead.seat is position.leader)
            if fits:
                if (position, card) not in self._steps:
                    self._steps[position, card] = position.play(card)
                position, held = self._steps[position, card], without(held, seat, card)
                moments.append(OpenPosition(position, held))
                cards.append(card)
                fits = bool(position.laid) or tricks[number].taker in (None, position.leader)
        return Line(tuple(moments), tuple(cards)), fits
