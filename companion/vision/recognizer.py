"""Finds the corner indices in a picture and reads them."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path

import cv2
import numpy as np
from cv2.typing import MatLike

from companion.bundled import NETWORKS
from companion.euchre.cards import Rank
from companion.sighting import Sighting
from companion.vision.decks import TaughtDeck
from companion.vision.lesson import Lesson
from companion.vision.networks import Finder, Reader, Reading, distinct, sigmoid, softmax
from companion.vision.places import Array, Pyramid, jitter, moved
from companion.vision.pooling import place_of, pool, sighting_at

_LONGEST = 2400
"""A larger photo is searched at this size, though still read at its own."""
_SHORTEST, _TALLEST = 11, 50
"""The heights of index that one pass of the finder covers."""
_MOST_PLACES = 500
_LEAST_PROPOSED, _LEAST_SEEN, _LEAST_NAMED = 0.15, 0.15, 0.6
_SURE = 0.97
_GLANCES = jitter(4, np.random.default_rng(1), 0.6)
"""Slightly different crops, over which a doubtful reading is averaged."""


class Recognizer:
    """Reads ordinary decks, and the taught ones that it is given. Use each from one thread at a time."""

    def __init__(self, decks: Sequence[TaughtDeck] = (), *, networks: Path = NETWORKS) -> None:
        self._finder, self._reader = Finder(networks), Reader(networks)
        self._lesson = Lesson(decks, self._reader, networks) if decks else None

    def sightings(self, image: MatLike, heights: tuple[float, float] | None = None) -> list[Sighting]:
        """Every index in a BGR picture, doubtful ones too.

        `heights`, the least and most pixels that an index may be tall, saves searching at other scales.
        """
        return self._sightings(Pyramid(image), list(_scales(image, heights)))

    def cards(self, image: MatLike) -> list[Sighting]:
        """The cards in a photo: one entry a physical card, surest first."""
        cards = [
            c
            for c in pool(self._sightings(Pyramid(image), _photo_scales(image)))
            if c.confidence >= _LEAST_NAMED
        ]
        return sorted(cards, key=lambda card: -card.confidence)

    def reread(self, image: MatLike, sightings: Sequence[Sighting]) -> list[Sighting | None]:
        """What now lies where each index was seen, or None where there is no index. It does not search."""
        if not sightings or not image.size:
            return [None] * len(sightings)
        places, odds = self._read(
            Pyramid(image), np.array([place_of(s) for s in sightings]), np.zeros(len(sightings))
        )
        return [
            sighting_at(*seen) if seen[1].sum() >= _LEAST_SEEN else None
            for seen in zip(places, odds, strict=True)
        ]

    def marks(self, pyramid: Pyramid) -> tuple[Array, Reading]:
        """The place and raw reading of every index in a photo, in whatever lettering. For teaching."""
        places, chances = self._propose(pyramid, _photo_scales(pyramid[0]))
        for _ in range(2):
            places = moved(places, self._reader(pyramid.cut(places)).moves.clip(-0.35, 0.35))
        reading = self._reader(pyramid.cut(places))
        present = reading.present + _log_odds(chances)
        best = [n for n in distinct(places, present, _MOST_PLACES) if present[n] > 0]
        return places[best], Reading(present[best], *(field[best] for field in reading[1:]))

    def _sightings(self, pyramid: Pyramid, scales: list[float]) -> list[Sighting]:
        places, chances = self._propose(pyramid, scales)
        if not len(places):
            return []
        places, odds = self._read(pyramid, places, _log_odds(chances))
        seen = odds.sum(1) >= _LEAST_SEEN
        places, odds = places[seen], odds[seen]
        return [sighting_at(places[n], odds[n]) for n in distinct(places, odds.max(1), _MOST_PLACES)]

    def _propose(self, pyramid: Pyramid, scales: list[float]) -> tuple[Array, Array]:
        found, chances = [np.empty((0, 3, 2))], [np.empty(0)]
        for scale in scales:
            level = max(0, math.floor(-math.log2(scale)))
            picture, rest = pyramid[level], scale * 2**level
            if min(picture.shape[:2]) * rest < 8:
                continue
            places, chance = self._finder(cv2.resize(picture, None, fx=rest, fy=rest), _LEAST_PROPOSED)
            places /= scale
            places[:, 0] += 0.5 / scale - 0.5
            found.append(places)
            chances.append(chance)
        places, chance = np.concatenate(found), np.concatenate(chances)
        best = distinct(places, chance, _MOST_PLACES, turned=True)
        return places[best], chance[best]

    def _read(self, pyramid: Pyramid, places: Array, priors: Array) -> tuple[Array, Array]:
        """Each place made truer, and the chance of each card there. Doubt buys more looks."""
        reading = self._reader(pyramid.cut(places))
        odds, places = self._odds(reading, priors), places.copy()
        for n in np.flatnonzero(odds.sum(1) > 0.02):
            places[n] = moved(places[n], reading.moves[n].clip(-0.35, 0.35))
            if odds[n].max() > 0.995:
                continue
            second = self._reader(pyramid.cut(places[n][None]))
            odds[n] = self._odds(second, priors[n])[0]
            if odds[n].max() < _SURE and odds[n].sum() > 0.05:
                more = self._reader(pyramid.cut(moved(places[n][None], _GLANCES)))
                mean = (
                    np.concatenate(parts).mean(0, keepdims=True) for parts in zip(second, more, strict=True)
                )
                odds[n] = self._odds(Reading(*mean), priors[n])[0]
        return places, odds

    def _odds(self, reading: Reading, priors: Array) -> Array:
        """The chance of each card of the pack. `priors` are the finder's log odds of an index."""
        present = reading.present + priors
        if self._lesson:
            labels, suits, familiar = self._lesson.revise(reading)
            present = present + 3 * familiar
        else:
            labels, suits = softmax(reading.labels), softmax(reading.suits)
        ranks = labels[:, : len(Rank)] * sigmoid(present)[:, None]
        return np.asarray(suits[:, :, None] * ranks[:, None], float).reshape(len(ranks), -1)


def _log_odds(chances: Array) -> Array:
    return np.asarray(np.log(chances / (1.001 - chances)))


def _scales(image: MatLike, heights: tuple[float, float] | None) -> Iterator[float]:
    """The sizes at which to show the finder a picture."""
    if not image.size:
        return
    longest = max(image.shape[:2])
    shortest, tallest = heights or (_SHORTEST, longest * 0.6)
    # Small indices are found far more surely than the smallest, so a picture is shrunk only to 18 pixels.
    scale = min(2, _SHORTEST / max(shortest, 1)) if shortest < _SHORTEST else min(1, 18 / shortest)
    scale = min(scale, _LONGEST / longest)
    yield scale
    while tallest * scale > _TALLEST:
        scale /= 2
        yield scale


def _photo_scales(image: MatLike) -> list[float]:
    """A small photo is cheap to enlarge, which parts the indices of a tight fan."""
    return [1.5] * (0 < image.size / 3 < 1.2e6) + list(_scales(image, None))
