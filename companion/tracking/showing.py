"""Reads the five cards that a player holds up."""

import math
from collections import Counter
from collections.abc import Sequence

from companion.euchre import events as ev
from companion.euchre.cards import LARGEST_PACK, Card
from companion.euchre.game import Game
from companion.euchre.position import TRICKS
from companion.euchre.seats import Seat
from companion.vision.sighting import Sighting

_FADE = 0.8  # each look forgets a little, so that a hand shown before this one does not linger
_ENOUGH = 1.3  # about two clear looks
_DOUBT = 0.01  # the odds on other cards at which a reading proves nothing
_PATIENCE = 20.0  # seconds to wait for a hand that nobody holds up


class Showings:
    def __init__(self) -> None:
        self._evidence: dict[Card, float] = {}
        self._clear: set[Card] = set()
        self._asked: tuple[int, Seat | None] | None = None
        self._deadline = -math.inf

    def seat(self, game: Game) -> Seat | None:
        """Whose hand is awaited."""
        seat = game.hand.said.showing
        return seat if self._asked == (game.hand.number, seat) else None

    @property
    def so_far(self) -> int:
        return min(TRICKS, len(self._cards(_ENOUGH)))

    def hear(self, game: Game, at: float) -> None:
        """Call it after each tap."""
        if isinstance(game.entries[-1].event, ev.Show | ev.Undo):
            self._evidence, self._clear, self._deadline = {}, set(), at + _PATIENCE
            self._asked = game.hand.number, game.hand.said.showing

    def see(self, game: Game, at: float, held_up: Sequence[Sighting] | None) -> ev.Show | None:
        """The hand, once five cards are clear and no other is in question."""
        if at > self._deadline:
            self._asked = None
        if not (seat := self.seat(game)):
            return None
        hand = game.hand
        elsewhere = {card for other, cards in hand.said.shown.items() if other is not seat for card in cards}
        possible = set(game.rules.pack) - elsewhere - (set() if seat is hand.dealer else {hand.upcard})
        if held_up is not None:
            seen: Counter[Card] = Counter()
            for sighting in _held(held_up):
                if not (card := game.rules.reads.get(sighting.card)):
                    continue
                seen |= Counter({card: sighting.confidence})
                if sum(sighting.odds.values()) < (1 + _DOUBT) * sighting.confidence:
                    self._clear.add(card)
            self._evidence = {card: _FADE * self._evidence.get(card, 0) + seen[card] for card in possible}
        cards = self._cards(_ENOUGH)
        if cards != self._cards(_ENOUGH / 2):
            return None
        if len(cards) > TRICKS:  # A dealer who has taken the upcard and not yet discarded.
            cards = tuple(card for card in cards if card != hand.upcard)
        if len(cards) != TRICKS:
            return None
        self._evidence = {}
        return ev.Show(seat, cards, tuple(card for card in cards if card not in self._clear))

    def _cards(self, evidence: float) -> tuple[Card, ...]:
        return tuple(card for card in LARGEST_PACK if self._evidence.get(card, 0) >= evidence)


def _held(sightings: Sequence[Sighting]) -> list[Sighting]:
    """Cards on the table below are further off, and so smaller, than those held up."""
    largest = max((sighting.size for sighting in sightings if sighting.confidence > 0.5), default=0)
    return [sighting for sighting in sightings if sighting.size > 0.65 * largest]
