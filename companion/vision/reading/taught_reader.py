"""What the reader learns from taught decks: a ridge regression on its features, fitted in a second or two."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from companion.euchre.cards import Suit
from companion.vision.arrays import MatLike
from companion.vision.reading.decks import PATCH, PATCH_INDEX, TaughtDeck
from companion.vision.reading.networks import Reader, Reading, softmax
from companion.vision.reading.odds import RANK_LABELS, RANKS, Belief
from companion.vision.reading.places import Array, cut, jitter, moved

_VIEWS = 30
"""Of each card: more than this learns no more."""
_STIFFNESS = 0.15
_SHARPNESS = 9
_FAMILIAR = 0.3
"""A score, where a known mark's is 1, at which a mark is as likely known as not."""
_ALL_TAUGHT = 0.35
"""A likeness to a taught deck at which the built-in reader has no more say."""
_CENTRE = np.array([((PATCH[0] - 1) / 2, (PATCH[1] - 1) / 2), (0, PATCH_INDEX), (PATCH_INDEX, 0)])


class TaughtReader:
    """Ranks and suits are learned apart, so a card that was never shown is known by its fellows.

    The taught indices are learned beside ordinary ones, so that a taught B does not claim every 8.
    """

    def __init__(self, decks: Sequence[TaughtDeck], reader: Reader, networks: Path) -> None:
        rng = np.random.default_rng(0)
        crops, meanings = [], []
        for number, deck in enumerate(decks):
            for card, patches in deck.patches.items():
                meaning = (number, RANKS.index(card.rank), list(Suit).index(card.suit) if card.suit else -1)
                for view in range(_VIEWS + _VIEWS // 5):
                    astray = view >= _VIEWS
                    crops.append(_view(patches[view % len(patches)], rng, astray))
                    meanings.append((-1, -1, -1) if astray else meaning)
        reading, (deck_of, rank_of, suit_of) = reader(np.array(crops)), np.array(meanings).T
        self._ranks = _Marks(deck_of, rank_of, softmax(reading.labels), RANK_LABELS)
        self._suits = _Marks(deck_of, suit_of, softmax(reading.suits), range(len(Suit)))

        with np.load(networks / "ordinary.npz") as ordinary:
            features = _unit(np.vstack([reading.features, ordinary["features"]]))
            ranks = np.append(rank_of, ordinary["ranks"])[:, None] == np.arange(len(RANKS))
            suits = np.append(suit_of, ordinary["suits"])[:, None] == np.arange(len(Suit))
        taught = np.pad(deck_of >= 0, (0, len(features) - len(deck_of)))
        goals = np.column_stack([ranks, suits, taught]).astype(np.float32)
        stiffness = _STIFFNESS * np.eye(features.shape[1], dtype=np.float32)
        self._weights = np.linalg.solve(features.T @ features + stiffness, features.T @ goals)

    def likeness(self, reading: Reading) -> Array:
        """How like a taught deck's index each crop is, from 0 to 1."""
        return np.asarray(_unit(reading.features) @ self._weights[:, -1]).clip(0, 1)

    def revise(self, belief: Belief, reading: Reading) -> Belief:
        """The built-in reader's belief gives way as far as a crop is like a taught deck's."""
        scores = np.split(_unit(reading.features) @ self._weights[:, :-1], [len(RANKS)], axis=1)
        likeness = self.likeness(reading)
        taught = (likeness[:, None] / _ALL_TAUGHT).clip(0, 1) ** 2
        ranks = taught * np.pad(self._ranks.chances(scores[0], softmax(reading.labels)), ((0, 0), (0, 1)))
        suits = taught * self._suits.chances(scores[1], softmax(reading.suits))
        # A joker's mark may be nothing like an index. Its likeness and its body vouch for it.
        claimed, joker = ranks.sum(1), ranks[:, RANKS.index(None)]
        vouched = np.minimum(10 * (likeness * joker - _ALL_TAUGHT), 3)
        return Belief(
            np.maximum(belief.present + 4 * likeness * claimed, np.where(joker > 0.5, vouched, -np.inf)),
            ranks + (1 - claimed[:, None]) * belief.ranks,
            suits + (1 - suits.sum(1, keepdims=True)) * belief.suits,
            claimed - joker,
        )


class _Marks:
    """What the untaught reader takes each taught rank, or each taught suit, for."""

    def __init__(self, decks: Array, meanings: Array, untaught: Array, usual: Sequence[int]) -> None:
        """`usual` is the reader's own name for each meaning."""
        self._usual = list(usual)
        self._marks = [
            (meaning, np.sqrt(untaught[(decks == deck) & (meanings == meaning)].mean(0)))
            for deck, meaning in np.unique(np.column_stack([decks, meanings])[meanings >= 0], axis=0)
        ]

    def chances(self, scores: Array, untaught: Array) -> Array:
        """The chance of each meaning that was taught. The rest are left to the built-in reader."""
        # A crop that the reader takes for a 6 is not a mark that it always takes for a 9.
        roots = np.sqrt(untaught)
        consistent = roots[:, self._usual]
        for meaning, taken_for in self._marks:
            consistent[:, meaning] = np.maximum(consistent[:, meaning], roots @ taken_for)
        weights = np.exp(_SHARPNESS * (scores - _FAMILIAR)) * (consistent**2 + 1e-3)
        shown = np.isin(np.arange(scores.shape[1]), [meaning for meaning, _ in self._marks])
        return np.asarray(shown * weights / (weights.sum(1, keepdims=True) + 1))


def _unit(features: Array) -> Array:
    return np.asarray(features / (np.linalg.norm(features, axis=1, keepdims=True) + 1e-6))


def _view(patch: MatLike, rng: np.random.Generator, astray: bool) -> MatLike:
    """The patch as it might look in play: smaller, squashed and noisy. `astray` misses the index."""
    if rng.random() < 0.4:
        # What lies beside an index must not name it: a right-hand one has the card's body on its left.
        side = (PATCH[0] - round(0.6 * PATCH_INDEX)) // 2
        patch = np.hstack([patch[:, : -side - 1 : -1], patch[:, side:-side], patch[:, side - 1 :: -1]])
    size = np.exp(rng.uniform(np.log(0.3), 0)) * rng.uniform(0.75, 1, 2)
    small = cv2.resize(patch, None, fx=size[0], fy=size[1], interpolation=cv2.INTER_AREA)
    small = cv2.GaussianBlur(small, (0, 0), rng.uniform(0.3, 0.8))
    grainy = small * rng.uniform(0.5, 1.05) + rng.normal(0, rng.uniform(0, 5), (*small.shape[:2], 1))
    place = moved(_CENTRE, jitter(1, rng, 0.8)[0])
    if astray:
        slip = rng.choice([-1, 1]) * rng.uniform(0.4, 0.55) * place[rng.integers(1, 3)]
        place = place * [[1], [-1], [-1]] if rng.random() < 0.5 else place + np.array([slip, (0, 0), (0, 0)])
    place *= size
    place[0] += size / 2 - 0.5
    return cut(grainy.clip(0, 255).astype(np.uint8), place)
