"""Finds the corner indices in a picture and reads them."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path

import cv2
import numpy as np

from companion.euchre.cards import CARDS, Rank
from companion.paths import NETWORKS
from companion.vision.arrays import MatLike
from companion.vision.decks import TaughtDeck
from companion.vision.networks import Finder, Reader, Reading, distinct, sigmoid, softmax
from companion.vision.places import Array, Pyramid, jitter, moved, sizes
from companion.vision.pooling import place_of, pool, sighting_at
from companion.vision.sighting import EVERYWHERE, Region, Sighting
from companion.vision.taught_reader import TaughtReader

_LONGEST = 2400
"""A larger photo is searched at this size, though still read at its own."""
_SHORTEST, _TALLEST = 11, 50
"""The heights of index that one pass of the finder covers."""
_MOST_PLACES = 500
_LEAST_PROPOSED, _LEAST_SEEN, _LEAST_NAMED = 0.15, 0.15, 0.6
_STRAIGHT = np.zeros((1, 3, 2))
_LOOKS = ((_STRAIGHT, 0.004, 0.99), (_STRAIGHT, 0.04, 0.97), (jitter(4, np.random.default_rng(1), 0.5), 0, 0))
"""The crops of each look at a place, and the odds below and above which no further look is taken."""


class Recognizer:
    """Reads ordinary decks, and the taught ones that it is given. Use each from one thread at a time."""

    def __init__(self, decks: Sequence[TaughtDeck] = (), *, networks: Path = NETWORKS) -> None:
        self._finder, self._reader = Finder(networks), Reader(networks)
        self._taught = TaughtReader(decks, self._reader, networks) if decks else None

    def sightings(
        self, image: MatLike, heights: tuple[float, float] | None = None, within: Region = EVERYWHERE
    ) -> list[Sighting]:
        """Every index in a BGR picture, doubtful ones too.

        `heights`, the least and most pixels that an index may be tall, saves searching at other scales.
        Only the part `within` is searched, but a card found there is read from all of the picture.
        """
        left, top, right, bottom = np.clip(within, 0, image.shape[1::-1] * 2).astype(int)
        part = image[top:bottom, left:right]
        places, chances = self._propose(Pyramid(part), list(_scales(part, heights)))
        places[:, 0] += (left, top)
        return self._sightings(Pyramid(image), places, chances)

    def cards(self, image: MatLike) -> list[Sighting]:
        """The cards in a photo: one entry a physical card, surest first."""
        pyramid = Pyramid(image)
        cards = pool(self._sightings(pyramid, *self._propose(pyramid, _photo_scales(image))))
        return sorted((c for c in cards if c.confidence >= _LEAST_NAMED), key=lambda c: -c.confidence)

    def reread(self, image: MatLike, sightings: Sequence[Sighting]) -> list[Sighting | None]:
        """What now lies where each index was seen, or None where there is no index. It does not search."""
        if not sightings or not image.size:
            return [None] * len(sightings)
        places = np.array([place_of(sighting) for sighting in sightings])
        places, odds = self._read(Pyramid(image), places, chances=np.full(len(places), 0.9))
        return [
            sighting_at(*seen) if seen[1].sum() >= _LEAST_SEEN else None
            for seen in zip(places, odds, strict=True)
        ]

    def mirror_odds(self, image: MatLike, sightings: Sequence[Sighting]) -> float:
        """The log odds that the picture is mirrored, from its indices. Those of several pictures add up."""
        if not sightings:
            return 0.0
        crops = Pyramid(image).cut(np.array([place_of(sighting) for sighting in sightings]))
        plain, flipped = (
            self._odds(self._reader(each), np.full(len(each), 0.5)).max(1).clip(0.02, 0.995)
            for each in (crops, crops[:, :, ::-1])
        )
        return float(0.5 * np.log(flipped / (1 - flipped) * (1 - plain) / plain).clip(-5, 5).sum())

    def marks(self, pyramid: Pyramid) -> tuple[Array, Reading]:
        """The place and raw reading of every index in a photo, in whatever lettering. For teaching."""
        places, chances = self._propose(pyramid, _photo_scales(pyramid[0]))
        for _ in range(2):
            places = moved(places, self._reader(pyramid.cut(places)).moves)
        reading = self._reader(pyramid.cut(places))
        present = _presence(reading, chances)
        likely = (present > -0.5) & ~_in_a_cards_picture(places, sigmoid(present))
        best = [n for n in distinct(places, present, _MOST_PLACES) if likely[n]]
        return places[best], Reading(present[best], *(field[best] for field in reading[1:]))

    def _sightings(self, pyramid: Pyramid, places: Array, chances: Array) -> list[Sighting]:
        if not len(places):
            return []
        places, odds = self._read(pyramid, places, chances)
        seen = odds.sum(1) >= _LEAST_SEEN
        seen[seen] = ~_in_a_cards_picture(places[seen], odds[seen].sum(1))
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
        best = distinct(places, chance, _MOST_PLACES, rough=True)
        return places[best], chance[best]

    def _read(self, pyramid: Pyramid, places: Array, chances: Array) -> tuple[Array, Array]:
        """Each place made truer, and the chance of each card there. Doubt buys more looks."""
        places, odds = places.copy(), np.zeros((len(places), len(CARDS)))
        doubtful = np.arange(len(places))
        for glances, hopeless, sure in _LOOKS:
            glanced = moved(places[doubtful, None], glances).reshape(-1, 3, 2)
            reading = self._reader(pyramid.cut(glanced))
            each = self._odds(reading, chances[doubtful].repeat(len(glances)))
            odds[doubtful] = each.reshape(-1, len(glances), len(CARDS)).mean(1)
            places[doubtful] = moved(glanced, reading.moves).reshape(-1, len(glances), 3, 2).mean(1)
            doubtful = doubtful[(odds[doubtful].sum(1) > hopeless) & (odds[doubtful].max(1) < sure)]
            if not len(doubtful):
                break
        return places, odds

    def _odds(self, reading: Reading, chances: Array) -> Array:
        """The chance of each card of the pack, from the reader's word and the finder's `chances`."""
        present = _presence(reading, chances)
        if self._taught:
            ranks, suits, taught = self._taught.revise(reading)
            present = present + 4 * taught
        else:
            ranks, suits = softmax(reading.labels)[:, : len(Rank)], softmax(reading.suits)
        return np.asarray(np.einsum("n,ns,nr->nsr", sigmoid(present), suits, ranks)).reshape(-1, len(CARDS))


def _presence(reading: Reading, chances: Array) -> Array:
    """The log odds of an index. The weights are a logistic fit on rendered scenes not trained on."""
    return np.asarray(0.8 * reading.present + 0.55 * np.log(chances / (1.001 - chances)) - 1.5)


def _in_a_cards_picture(places: Array, chances: Array) -> Array:
    """Which are short of certain, and dwarf a sure index beside them: a king's head over his pip, say."""
    sure, size = chances > 0.95, sizes(places)
    near = np.linalg.norm(places[:, None, 0] - places[sure, 0], axis=2) < 1.2 * size[:, None]
    return np.asarray((chances < 0.995) & (near & (size[:, None] > 1.4 * size[sure])).any(1))


def _scales(image: MatLike, heights: tuple[float, float] | None) -> Iterator[float]:
    """The sizes at which to show the finder a picture."""
    if not image.size:
        return
    longest = max(image.shape[:2])
    shortest, tallest = heights or (_SHORTEST, longest * 0.6)
    # The finder is least sure at its shortest, so indices are shrunk no further than 18 pixels.
    scale = min(2, _SHORTEST / max(shortest, 1)) if shortest < _SHORTEST else min(1, 18 / shortest)
    scale = min(scale, _LONGEST / longest)
    yield scale
    while tallest * scale > _TALLEST:
        scale /= 2
        yield scale


def _photo_scales(image: MatLike) -> list[float]:
    """A small photo is cheap to enlarge, which parts the indices of a tight fan."""
    return [1.5] * (0 < image.size / 3 < 1.2e6) + list(_scales(image, None))
