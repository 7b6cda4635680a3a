"""What the reader learns from taught decks: a ridge regression on its features, fitted in a second or two."""

from collections.abc import Sequence

import cv2
import numpy as np
from cv2.typing import MatLike

from companion.euchre.cards import Rank, Suit
from companion.vision.decks import PATCH, PATCH_INDEX, TaughtDeck
from companion.vision.networks import Reader, Reading, sigmoid, softmax
from companion.vision.places import Array, cut, jitter, moved

_VIEWS = 30
"""Of each card: more than this learns no more."""
_STIFFNESS = 0.15
_SHARPNESS = 12
_FAMILIAR = 0.33
"""A score, where a taught mark's is 1, at which a mark is as likely taught as not."""
_CENTRE = np.array([((PATCH[0] - 1) / 2, (PATCH[1] - 1) / 2), (0, PATCH_INDEX), (PATCH_INDEX, 0)])


class Lesson:
    """Ranks and suits are learned apart, so a card that was never shown is known by its fellows."""

    def __init__(self, decks: Sequence[TaughtDeck], reader: Reader) -> None:
        rng = np.random.default_rng(0)
        crops, cards = [], []
        for number, deck in enumerate(decks):
            for card, patches in deck.patches.items():
                for view in range(_VIEWS + _VIEWS // 5):
                    astray = view >= _VIEWS
                    crops.append(_view(patches[view % len(patches)], rng, astray))
                    cards.append(
                        (-1 if astray else number, list(Rank).index(card.rank), list(Suit).index(card.suit))
                    )
        reading, (deck_of, rank_of, suit_of) = reader(np.array(crops)), np.array(cards).T
        features = _unit(reading.features)
        likeness = features @ features.T + _STIFFNESS * np.eye(len(features), dtype=np.float32)
        solved = np.linalg.solve(likeness, features).T
        self._ranks = _Marks(solved, deck_of, rank_of, softmax(reading.labels))
        self._suits = _Marks(solved, deck_of, suit_of, softmax(reading.suits))

    def revise(self, reading: Reading) -> tuple[Array, Array, Array]:
        """The chance of each label and of each suit, and how familiar each crop is, from 0 to 1."""
        features = _unit(reading.features)
        labels, known_rank = self._ranks.revise(features, softmax(reading.labels))
        suits, known_suit = self._suits.revise(features, softmax(reading.suits))
        return labels, suits, known_rank * known_suit


class _Marks:
    """The ranks, or the suits, of the taught decks. Each deck's are marks of their own."""

    def __init__(self, solved: Array, decks: Array, meanings: Array, untaught: Array) -> None:
        marks = np.unique(np.column_stack([decks, meanings])[decks >= 0], axis=0)
        members = ((decks[:, None] == marks[:, 0]) & (meanings[:, None] == marks[:, 1])).astype(np.float32)
        self._weights = solved @ members
        self._taken_for = members.T @ untaught / members.sum(0)[:, None]
        self._meanings = np.eye(untaught.shape[1])[marks[:, 1]]

    def revise(self, features: Array, untaught: Array) -> tuple[Array, Array]:
        # A crop that the reader takes for a 6 is not a mark that it always takes for a 9.
        consistent = np.log(np.sqrt(untaught) @ np.sqrt(self._taken_for).T + 1e-4)
        logits = _SHARPNESS * (features @ self._weights - _FAMILIAR) + 1.5 * consistent
        familiar = sigmoid(np.logaddexp.reduce(logits, axis=1))[:, None]
        return familiar * softmax(logits) @ self._meanings + (1 - familiar) * untaught, familiar[:, 0]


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
