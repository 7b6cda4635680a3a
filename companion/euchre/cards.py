"""Cards, and what trump does to them."""

from __future__ import annotations

from enum import StrEnum
from typing import NamedTuple

from companion.errors import InputError


class Suit(StrEnum):
    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"

    @classmethod
    def parse(cls, text: str) -> Suit:
        """Read `H`, `hearts`, `heart` or the sign, in any letter case."""
        for suit in cls:
            if text.strip().upper() in (suit.value, suit.name, suit.name[:-1], suit.sign):
                return suit
        raise InputError(f"{text!r} is not a suit (C, D, H or S)")

    @property
    def sign(self) -> str:
        return "♣♦♥♠"["CDHS".index(self)]

    @property
    def red(self) -> bool:
        return self in (Suit.DIAMONDS, Suit.HEARTS)

    @property
    def twin(self) -> Suit:
        """The other suit of this colour."""
        return _TWINS[self]


_TWINS = dict(zip(Suit, reversed(Suit), strict=True))


class Rank(StrEnum):
    """All thirteen, so that a 6 on the table is known not to be a 9."""

    TWO = "2"
    THREE = "3"
    FOUR = "4"
    FIVE = "5"
    SIX = "6"
    SEVEN = "7"
    EIGHT = "8"
    NINE = "9"
    TEN = "T"
    JACK = "J"
    QUEEN = "Q"
    KING = "K"
    ACE = "A"

    @property
    def label(self) -> str:
        """As printed on the card."""
        return "10" if self is Rank.TEN else self.value


_HEIGHT = {rank: height for height, rank in enumerate(Rank)}


class Card(NamedTuple):
    rank: Rank
    suit: Suit

    @classmethod
    def parse(cls, text: str) -> Card:
        """Read `JH`, `jh`, `10S` or `9 hearts`."""
        spelling = text.strip().upper().replace("10", "T", 1)
        try:
            return cls(Rank(spelling[:1]), Suit.parse(spelling[1:]))
        except ValueError:
            raise InputError(f"{text!r} is not a card (such as 9H, TS or JD)") from None

    def __str__(self) -> str:
        return self.rank + self.suit

    def __repr__(self) -> str:
        return f"<{self}>"

    @property
    def name(self) -> str:
        """In words: `jack of hearts`."""
        return f"{self.rank.name} of {self.suit.name}".lower()

    def is_left_bower(self, trump: Suit) -> bool:
        return self.rank is Rank.JACK and self.suit is trump.twin

    def suit_under(self, trump: Suit) -> Suit:
        """The suit that it leads and follows as."""
        return trump if self.is_left_bower(trump) else self.suit

    def power(self, trump: Suit, led: Suit) -> int:
        """Orders the cards of a trick. A card that neither trumps nor follows has none."""
        if self.suit_under(trump) is not trump:
            return _HEIGHT[self.rank] if self.suit is led else 0
        if self.rank is Rank.JACK:
            return 41 if self.suit is trump else 40
        return 20 + _HEIGHT[self.rank]


PACK = tuple(Card(rank, suit) for suit in Suit for rank in Rank)
"""All 52 cards."""

DECK = tuple(card for card in PACK if _HEIGHT[card.rank] >= _HEIGHT[Rank.NINE])
"""The 24 that Euchre is played with: clubs, diamonds, hearts, spades; 9 to A."""

UNSEEN = "??"
"""How a card that was not seen is spelt. In code it is None."""


def spell(card: Card | None) -> str:
    return str(card) if card else UNSEEN


def parse_played(text: str) -> Card | None:
    """Read a card of the Euchre deck, or `??`."""
    if text.strip() == UNSEEN:
        return None
    card = Card.parse(text)
    if card not in DECK:
        raise InputError(f"{card} is not in a Euchre deck (9 to A)")
    return card
