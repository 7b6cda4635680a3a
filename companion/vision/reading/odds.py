"""The one place where what the finder, the index and the card's body say becomes the odds of each card."""

from typing import NamedTuple

import numpy as np

from companion.euchre.cards import BENNY, CARDS, Card, Rank, Suit
from companion.vision.reading.networks import JOKER, LABELS, MEANINGS, Body, Reading, sigmoid, softmax
from companion.vision.reading.places import Array

KNOWN = (*CARDS, BENNY)
"""The order of a row of odds."""
RANKS = (*Rank, None)
"""The order of a row of ranks. The joker's is None."""
RANK_LABELS = [LABELS.index(rank.label if rank else JOKER) for rank in RANKS]


class Weights(NamedTuple):
    """How far each witness is trusted. `python -m models.calibrate` fits these on scenes not trained on."""

    finder: float = 0.97
    index_present: float = 0.64
    bias: float = -0.56
    labels: float = 0.82
    suits: float = 0.92
    body_present: float = 0.46
    body_bias: float = -0.6
    body_ranks: float = 0.62
    body_suits: float = 0.78


WEIGHTS = Weights()
_ODD_BODY = 0.03
"""The chance that a body is unlike any trained on, as on a novelty deck. It bounds the body's say."""
_MOST_REVERSAL = 3
"""The most that one index says of a mirror, in log odds. A deck's indices share their quirks."""
_RARE_JOKER = 1.5
"""In log odds: how much rarer jokers are than in training, beside the stars and print that pass for one."""
_USUAL_MEANING = 0.97
_ODD_LETTER = 0.1
"""The chance that a letter of no known meaning, over a suit, is a court's or an ace's."""


def _meanings() -> Array:
    """The chance of each rank given each label, then that of its being no card that we know."""
    table = np.zeros((len(LABELS), len(RANKS) + 1))
    for number, (row, label) in enumerate(zip(table, LABELS, strict=True)):
        if number in RANK_LABELS:
            row[RANK_LABELS.index(number)] = 1
        else:
            ranks = [RANKS.index(Rank(rank)) for rank in MEANINGS.get(label, "JQKA")]
            row[ranks] = (_USUAL_MEANING if label in MEANINGS else _ODD_LETTER) / len(ranks)
            row[-1] = 1 - row.sum()
    return table


_MEANINGS = _meanings()


class Belief(NamedTuple):
    """What is believed of some places. Each field has a row for each."""

    present: Array
    """The log odds of an index."""
    ranks: Array
    """The chance of each of `RANKS`, then of a mark that is none of them."""
    suits: Array
    taught: Array
    """How like a taught deck it is, from 0 to 1."""

    @classmethod
    def of_index(
        cls, reading: Reading, chances: Array, dutch: float = 0.5, weights: Weights = WEIGHTS
    ) -> "Belief":
        """From the reader's word and the finder's `chances`. `dutch` is the chance that a V is a queen."""
        meanings = _MEANINGS.copy()
        meanings[LABELS.index("V"), RANKS.index(Rank.JACK)] *= 2 - 2 * dutch
        meanings[LABELS.index("V"), RANKS.index(Rank.QUEEN)] *= 2 * dutch
        finder = weights.finder * np.log(chances / (1.001 - chances))
        ranks = softmax(weights.labels * reading.labels) @ meanings
        rarity = _RARE_JOKER * ranks[:, RANKS.index(None)]
        return cls(
            weights.index_present * reading.present + finder + weights.bias - rarity,
            ranks,
            softmax(weights.suits * reading.suits),
            np.zeros(len(chances)),
        )

    def with_body(self, body: Body, weights: Weights = WEIGHTS) -> "Belief":
        """By Bayes' rule. A taught deck's bodies may be as unusual as its indices, so cannot gainsay them."""
        say = (1 - self.taught[:, None]) * (1 - _ODD_BODY)
        ranks, suits = (
            say * softmax(weight * logits) * logits.shape[1] + 1 - say
            for weight, logits in ((weights.body_ranks, body.ranks), (weights.body_suits, body.suits))
        )
        present = weights.body_present * body.present + weights.body_bias
        return Belief(
            self.present + np.maximum(present, (1 - self.taught) * present),
            _shares(self.ranks * np.pad(ranks, ((0, 0), (0, 1)), constant_values=1)),
            _shares(self.suits * suits),
            self.taught,
        )

    def odds(self) -> Array:
        """The chance of each of the `KNOWN` cards."""
        suited = (self.suits[:, :, None] * self.ranks[:, None, : len(Rank)]).reshape(-1, len(CARDS))
        return np.asarray(
            sigmoid(self.present)[:, None] * np.column_stack([suited, self.ranks[:, len(Rank)]])
        )


def resemblance(reading: Reading, card: Card) -> Array:
    """From 0 to 2: how far each crop's rank and its suit are read as this card's."""
    ranks = (softmax(reading.labels) @ _MEANINGS)[:, RANKS.index(card.rank)]
    return np.asarray(
        ranks + (softmax(reading.suits)[:, list(Suit).index(card.suit)] if card.suit else ranks)
    )


def dutch_share(reading: Reading) -> float:
    """The chance that a deck is Dutch (B, V, H, A) and not French (V, D, R, 1), by its other letters."""
    clear = softmax(reading.labels[reading.present > 2]) > 0.8
    dutch, french = (clear[:, [*map(LABELS.index, letters)]].sum() for letters in ("BH", "DR1"))
    return float((dutch + 0.1) / (dutch + french + 0.2))


def reversal(plain: Reading, flipped: Reading, taught: Array, taught_flipped: Array) -> Array:
    """The log odds that each crop is mirrored, from readings of it and of its mirror image."""
    # Half the difference is free of how common mirrors were in training, and is exactly fair to both.
    lettering = ((plain.mirrored - flipped.mirrored) / 2).clip(-_MOST_REVERSAL, _MOST_REVERSAL)
    real = sigmoid((plain.present + flipped.present) / 2)
    # A taught letter is the way round that it was taught, though a strange one may look reversed.
    strange = 0.7 * np.maximum(taught, taught_flipped)
    return np.asarray(real * (1 - strange) * lettering + 2 * _MOST_REVERSAL * (taught_flipped - taught))


def _shares(weights: Array) -> Array:
    return np.asarray(weights / weights.sum(1, keepdims=True))
