"""Cards, and what trump does to them."""

from __future__ import annotations

from enum import StrEnum
from functools import cache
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
    def word(self) -> str:
        return self.name.lower()

    @property
    def red(self) -> bool:
        return self in (Suit.DIAMONDS, Suit.HEARTS)

    @property
    def twin(self) -> Suit:
        """The other suit of this color."""
        return _TWINS[self]


_TWINS = dict(zip(Suit, reversed(Suit), strict=True))


class NoTrump(StrEnum):
    NO_TRUMP = "NT"

    @property
    def word(self) -> str:
        return "no trump"


NO_TRUMP = NoTrump.NO_TRUMP

Trump = Suit | NoTrump
"""What is called. A trump that is not known is None."""


def parse_trump(text: str) -> Trump:
    """Read a suit, `NT` or `no trump`, in any letter case."""
    if "".join(filter(str.isalpha, text)).upper() in ("NT", "NOTRUMP", "NOTRUMPS"):
        return NO_TRUMP
    return Suit.parse(text)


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
    """Only the Benny has no rank and no suit."""

    rank: Rank | None
    suit: Suit | None

    @classmethod
    def parse(cls, text: str) -> Card:
        """Read `JH`, `jh`, `10S`, `9 hearts`, or `B` or `joker` for the Benny."""
        spelling = text.strip().upper().replace("10", "T", 1)
        if spelling in ("B", "BENNY", "JOKER"):
            return BENNY
        try:
            return cls(Rank(spelling[:1]), Suit.parse(spelling[1:]))
        except ValueError:
            raise InputError(f"{text!r} is not a card (such as 9H, TS or JD)") from None

    def __str__(self) -> str:
        return self.rank + self.suit if self.rank and self.suit else "B"

    def __repr__(self) -> str:
        return f"<{self}>"

    @property
    def name(self) -> str:
        """In words: `jack of hearts`."""
        return f"{self.rank.name} of {self.suit.name}".lower() if self.rank and self.suit else "Benny"

    @property
    def twin(self) -> Card:
        """The same rank in the other suit of its color."""
        return Card(self.rank, self.suit and self.suit.twin)

    def is_left_bower(self, trump: Trump) -> bool:
        return self.rank is Rank.JACK and self.twin.suit is trump

    def suit_under(self, trump: Trump) -> Trump:
        """The suit that it leads and follows as. In no trump, the Benny is a suit by itself."""
        return _SUITS_UNDER[trump].get(self) or trump

    def power(self, trump: Trump, led: Trump | None) -> int:
        """Orders the cards of a trick. A card that neither trumps nor follows has none."""
        if not self.rank:
            return 42
        if self.suit_under(trump) is not trump:
            return _HEIGHT[self.rank] if self.suit is led else 0
        if self.rank is Rank.JACK:
            return 41 if self.suit is trump else 40
        return 20 + _HEIGHT[self.rank]


BENNY = Card(None, None)
"""The highest trump, where the rules have one. A joker is read as this."""


def takes_upcard(upcard: Card | None, trump: Trump | None) -> bool:
    """Whether the upcard was ordered up, if this is trump. A Benny is always taken."""
    return bool(upcard and trump and (upcard == BENNY or upcard.suit is trump))


CARDS = tuple(Card(rank, suit) for suit in Suit for rank in Rank)
"""All 52."""

_SUITS_UNDER: dict[Trump, dict[Card, Suit | None]] = {
    trump: {card: card.suit for card in CARDS if not card.is_left_bower(trump)} for trump in (*Suit, NO_TRUMP)
}


@cache
def pack(lowest: Rank = Rank.NINE, *, benny: bool = False) -> tuple[Card, ...]:
    """The cards that a game is played with: clubs, diamonds, hearts, spades, each upwards; then the Benny."""
    ranks = tuple(Rank)[_HEIGHT[lowest] :]
    return (*(Card(rank, suit) for suit in Suit for rank in ranks), *[BENNY] * benny)


LARGEST_PACK = pack(Rank.SEVEN, benny=True)

UNSEEN = "??"
"""How a card that was not seen is spelled. In code it is None."""


def spell(card: Card | None) -> str:
    return str(card) if card else UNSEEN


def parse_played(text: str) -> Card | None:
    """Read a card that some rules play with, or `??`."""
    return None if text.strip() == UNSEEN else playable(Card.parse(text))


def playable(card: Card) -> Card:
    if card not in LARGEST_PACK:
        raise InputError(f"{card} is in no Euchre pack (7 to A, and B for the Benny)")
    return card
