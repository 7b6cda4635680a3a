"""Finds the reneges that a hand's cards prove."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from companion.euchre.cards import BENNY, Card, Trump
from companion.euchre.position import Trick
from companion.euchre.seats import Seat


class Holding(NamedTuple):
    """Cards that a seat showed."""

    cards: tuple[Card, ...]
    discards: int = 0
    """How many of them may have been put away since, for the upcard or a partner's best."""


@dataclass(frozen=True)
class Renege:
    seat: Seat
    trick: int
    card: Card
    """The card that failed to follow."""
    leader: Seat
    lead: Card
    held: Card
    """The card that could have followed."""
    held_until: int | None
    """The trick in which `held` was played, or None if it is known only from a shown hand."""
    trump: Trump

    @property
    def suit(self) -> Trump:
        return self.lead.suit_under(self.trump)

    def explain(self, name: str) -> str:
        """Puts the proof in one plain sentence for the table."""
        proof = f"played the {self.held.name} in trick {self.held_until}"
        sentence = (
            f"{name} played the {self.card.name} when {self.suit.word} were led in trick "
            f"{self.trick}, but {proof if self.held_until else f'was holding the {self.held.name}'}"
        )
        for card in (self.lead, self.card, self.held):
            if card == BENNY:
                sentence += "; the Benny is always a trump"
            elif card.suit and card.is_left_bower(self.trump):
                counts, printed = (suit.word[:-1] for suit in (self.trump, card.suit))
                sentence += f"; the {card.name} is the left bower, so it is a {counts}, not a {printed}"
        return sentence + "."


def find_reneges(
    tricks: Sequence[Trick], trump: Trump, shown: Mapping[Seat, Holding] | None = None
) -> tuple[Renege, ...]:
    """Every card that failed to follow while its seat could, in the order played."""
    found = []
    for number, trick in enumerate(tricks, 1):
        if not trick.plays or not (lead := trick.plays[0].card):
            continue
        suit = lead.suit_under(trump)
        for seat, card in trick.plays[1:]:
            if card and card.suit_under(trump) is not suit:
                played = [each.card_of(seat) for each in tricks]
                proof = next(_could_follow(played, number, suit, trump, (shown or {}).get(seat)), None)
                if proof:
                    found.append(Renege(seat, number, card, trick.plays[0].seat, lead, *proof, trump))
    return tuple(found)


def _could_follow(
    played: Sequence[Card | None], trick: int, suit: Trump, trump: Trump, holding: Holding | None
) -> Iterator[tuple[Card, int | None]]:
    """The cards of `suit` that a seat surely held in `trick`, each with the trick that it was played in."""
    for number, card in enumerate(played[trick:], trick + 1):
        if card and card.suit_under(trump) is suit:
            yield card, number
    if holding:
        earlier = played[: trick - 1]
        left = [card for card in holding.cards if card.suit_under(trump) is suit and card not in earlier]
        # A discard, or a play that nobody saw, may have been one of them.
        if len(left) > holding.discards + earlier.count(None):
            yield left[0], None
