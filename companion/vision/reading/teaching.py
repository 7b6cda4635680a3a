"""Teaching a deck, from a picture of it in four rows or from its cards one at a time."""

from collections.abc import Collection

import numpy as np

from companion.errors import InputError
from companion.euchre.cards import BENNY, LARGEST_PACK, Card, Rank, pack, playable
from companion.vision.arrays import MatLike
from companion.vision.reading.decks import MOST_PATCHES, PATCH, PATCH_INDEX, TaughtDeck, tidy_name
from companion.vision.reading.networks import softmax
from companion.vision.reading.odds import resemblance
from companion.vision.reading.places import Array, Pyramid, heights
from companion.vision.reading.recognizer import Recognizer
from companion.vision.reading.rows import LAYOUT, deal_out

_LEAST_HEIGHT = 13
"""In pixels. A smaller index teaches little but blur."""


class Teacher:
    """Gathers one deck's indices. A call may take seconds: make them on a worker thread, one at a time.

    A picture that cannot be used raises `InputError`, and changes nothing.
    """

    def __init__(self, name: str, known: TaughtDeck | None = None) -> None:
        """Start afresh, or add to what is `known`."""
        self.name = tidy_name(name)
        self._recognizer = Recognizer()
        self._patches = {card: list(shown) for card, shown in known.patches.items()} if known else {}

    def show_rows(self, picture: MatLike) -> None:
        """Learn from the deck in four rows (clubs, diamonds, hearts, spades), each from 9, 8 or 7 to A."""
        pyramid, places, reading = self._recognizer.marks(picture)
        layout = {c: n for c, n in deal_out(places, reading).items() if heights(places)[n] >= _LEAST_HEIGHT}
        if not layout:
            raise InputError("the cards are too small in the picture; come closer")
        for card in _out_of_place({card: reading.features[n] for card, n in layout.items()}):
            del layout[card]
        if len(layout) < 14:
            raise InputError(f"the cards do not make four even rows; {LAYOUT}")
        for card, number in layout.items():
            self._keep(card, pyramid, places[number])

    def show_card(self, card: Card, picture: MatLike) -> None:
        """Learn one card from a picture of it alone, or of it much nearer than any other."""
        if playable(card) == BENNY:
            self._show_joker(Pyramid(picture))
            return
        pyramid, places, reading = self._recognizer.marks(picture)
        tall = heights(places)
        if not len(places) or tall.max() < _LEAST_HEIGHT:
            raise InputError("no card's corner can be seen; show the card close, flat and in good light")
        sure = reading.present > min(3, reading.present.max() - 1)
        nearest = np.flatnonzero(sure & (tall > 0.7 * tall[sure].max()))
        named, suits = resemblance(reading, card)[nearest], softmax(reading.suits[nearest])
        if len(nearest) > 4 or len({int(suit.argmax()) for suit in suits if suit.max() > 0.99}) > 1:
            raise InputError(f"several cards can be seen; show the {card.name} alone, or much nearer")
        self._keep(card, pyramid, places[nearest[np.argmax(named + reading.present[nearest] / 10)]])

    def _show_joker(self, pyramid: Pyramid) -> None:
        places = self._recognizer.joker_marks(pyramid)
        if not len(places) or heights(places)[0] < _LEAST_HEIGHT:
            raise InputError("no mark can be seen in a joker's corner; show it close, flat and in good light")
        for place in places[::-1]:
            self._keep(BENNY, pyramid, place)

    def _keep(self, card: Card, pyramid: Pyramid, place: Array) -> None:
        patch = pyramid.cut(place[None], PATCH, PATCH_INDEX)[0]
        self._patches[card] = [*self._patches.get(card, []), patch][-MOST_PATCHES:]

    def forget(self, card: Card) -> None:
        """Drop what was learned of a card, as when the wrong one was shown."""
        self._patches.pop(card, None)

    @property
    def learned(self) -> dict[Card, MatLike]:
        """The latest BGR picture of each learned card's index, upright, in the deck's order."""
        return {card: self._patches[card][-1] for card in LARGEST_PACK if card in self._patches}

    @property
    def again(self) -> list[Card]:
        """The cards to show (again) one at a time."""
        return [card for card in cards_to_teach(self._patches) if card not in self._patches]

    def deck(self) -> TaughtDeck:
        """What has been learned, to save or to give a `Recognizer`. Some cards may be missing."""
        if not self._patches:
            raise InputError("no card has been learned yet")
        return TaughtDeck(self.name, {card: tuple(self._patches[card]) for card in self.learned})

    def sheet(self) -> MatLike:
        """A picture of what was learned, in four rows and then any joker. A card to show again is grey."""
        learned, cards = self.learned, cards_to_teach(self._patches)
        rows = [
            [card for card in cards if card.suit is suit] for suit in dict.fromkeys(c.suit for c in cards)
        ]
        wide, tall = PATCH[0] + 4, PATCH[1] + 4
        sheet = np.zeros((len(rows) * tall, len(rows[0]) * wide, 3), np.uint8)
        for y, row in enumerate(rows):
            for x, card in enumerate(row):
                sheet[y * tall + 2 :, x * wide + 2 :][: PATCH[1], : PATCH[0]] = learned.get(card, 128)
        return sheet


def cards_to_teach(learned: Collection[Card]) -> tuple[Card, ...]:
    """The smallest pack that has these cards. A joker may be taught alone."""
    if set(learned) == {BENNY}:
        return (BENNY,)
    lowest = next((r for r in (Rank.SEVEN, Rank.EIGHT) if any(card.rank is r for card in learned)), Rank.NINE)
    return pack(lowest, benny=BENNY in learned)


def _out_of_place(features: dict[Card, Array]) -> list[Card]:
    """Cards that look more like another column or row than their own: swapped, blurred or covered."""
    trusted = list(features)
    while len(trusted) > 8:
        values = np.array([features[card] / np.linalg.norm(features[card]) for card in trusted])
        ranks, suits = (np.array(marks)[:, None] == np.array(marks) for marks in zip(*trusted, strict=True))
        margins = np.minimum(_margins(values, ranks, suits), _margins(values, suits, ranks))
        if margins.min() > -0.1:
            break
        del trusted[margins.argmin()]
    return [card for card in features if card not in trusted]


def _margins(values: Array, same: Array, crossing: Array) -> Array:
    """How much more each card is like the others of the `same` line than like those of any other line."""
    # What the cards of a crossing line share says nothing of this one.
    own = values - crossing @ values / crossing.sum(1, keepdims=True)
    own /= np.linalg.norm(own, axis=1, keepdims=True) + 1e-6
    apart = ~crossing
    likeness = (own @ own.T * apart) @ same / (apart.astype(int) @ same).clip(1)
    return np.asarray(likeness.diagonal() - np.where(same, -1, likeness).max(1))
