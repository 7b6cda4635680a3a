"""Finds the corner indices in a picture and reads them, and the rest of the card where they leave doubt."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from companion.paths import NETWORKS
from companion.vision.arrays import MatLike
from companion.vision.reading.decks import TaughtDeck
from companion.vision.reading.networks import BodyReader, Finder, Reader, Reading, distinct, sigmoid, softmax
from companion.vision.reading.odds import KNOWN, Belief, dutch_share, reversal
from companion.vision.reading.places import BODY, BODY_INDEX, Array, Pyramid, bodies, moved, sizes
from companion.vision.reading.pooling import place_of, pool, sighting_at
from companion.vision.reading.taught_reader import TaughtReader
from companion.vision.sighting import EVERYWHERE, Region, Sighting

_LONGEST = 2400
"""A larger photo is searched at this size, though still read at its own."""
_SHORTEST, _TALLEST = 11, 50
"""The heights of index that one pass of the finder covers."""
_MOST_PLACES, _HASTY = 500, 4
_LEAST_PROPOSED, _LEAST_SEEN, _LEAST_NAMED = 0.22, 0.15, 0.6
_HOPELESS, _SURE = 0.005, 0.99
"""The odds below and above which a place is looked at no further."""
_MOST_LOOKS, _TRUE_CROP = 4, 0.12
"""A crop is true once the reader would move it by less than this many index heights."""
_MIRROR_WITNESSES = 12


class Recognizer:
    """Reads ordinary decks, and the taught ones that it is given. Use each from one thread at a time."""

    def __init__(self, decks: Sequence[TaughtDeck] = (), *, networks: Path = NETWORKS) -> None:
        self._finder, self._reader, self._body = Finder(networks), Reader(networks), BodyReader(networks)
        self._taught = TaughtReader(decks, self._reader, networks) if decks else None

    def sightings(
        self,
        image: MatLike,
        heights: tuple[float, float] | None = None,
        within: Region = EVERYWHERE,
        wanted: Callable[[complex], bool] = lambda _: True,
        *,
        hasty: bool = False,
    ) -> list[Sighting]:
        """Every index in a BGR picture, doubtful ones too.

        `heights`, the least and most pixels that an index may be tall, saves searching at other scales.
        Only the part `within` is searched, but a card found there is read from all of the picture.
        Only the places that are `wanted` are read, and if `hasty` only the likeliest, with one look each.
        """
        left, top, right, bottom = np.clip(within, 0, image.shape[1::-1] * 2).astype(int)
        part = image[top:bottom, left:right]
        places, chances = self._propose(Pyramid(part), list(_scales(part, heights)))
        places[:, 0] += (left, top)
        worth = np.flatnonzero([wanted(complex(*at)) for at in places[:, 0]])[: _HASTY if hasty else None]
        return self._sightings(Pyramid(image), places[worth], chances[worth], 1 if hasty else _MOST_LOOKS)

    def cards(self, image: MatLike) -> list[Sighting]:
        """The cards in a photo, which may be mirrored: one entry a physical card, surest first."""
        seen = self._search_photo(image)
        if self.mirror_odds(image, seen) > 0:
            cards = [_flipped(card, image.shape[1]) for card in pool(self._search_photo(cv2.flip(image, 1)))]
        else:
            cards = pool(seen)
        return sorted((c for c in cards if c.confidence >= _LEAST_NAMED), key=lambda c: -c.confidence)

    def mirror_odds(self, image: MatLike, sightings: Sequence[Sighting]) -> float:
        """The log odds that the picture is mirrored, from its indices. Those of several pictures add up."""
        clearest = sorted(sightings, key=lambda sighting: -sighting.confidence)[:_MIRROR_WITNESSES]
        if not clearest or not image.size:
            return 0.0
        return self._mirror_odds(Pyramid(image).cut(np.array([place_of(sighting) for sighting in clearest])))

    def marks(self, image: MatLike) -> tuple[Pyramid, Array, Reading]:
        """For teaching: a photo out of any mirror, and its indices' places and readings, in any lettering."""
        pyramid, places, reading = self._marks(image)
        clearest = places[:_MIRROR_WITNESSES]
        # Strange letters may look reversed, and a deck taught backwards would never be read.
        if len(clearest) and self._mirror_odds(pyramid.cut(clearest)) > 1.2 * len(clearest):
            return self._marks(cv2.flip(image, 1))
        return pyramid, places, reading

    def joker_marks(self, pyramid: Pyramid) -> Array:
        """For teaching: the places of the marks in a joker's corners, which may be nothing like an index."""
        places, chances = self._candidates(pyramid)
        body = self._body(pyramid.cut(bodies(places, np.zeros(len(places), bool)), BODY, BODY_INDEX))
        joker = sigmoid(body.present) * softmax(body.ranks)[:, -1]
        return places[[n for n in distinct(places, joker * chances, 2) if joker[n] > 0.15]]

    def _propose(self, pyramid: Pyramid, scales: list[float]) -> tuple[Array, Array]:
        """The finder's places in a picture at each of these sizes, and its chance for each."""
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

    def _candidates(self, pyramid: Pyramid) -> tuple[Array, Array]:
        places, chances = self._propose(pyramid, _photo_scales(pyramid[0]))
        for _ in range(2):
            places = moved(places, self._reader(pyramid.cut(places)).moves)
        return places, chances

    def _marks(self, image: MatLike) -> tuple[Pyramid, Array, Reading]:
        places, chances = self._candidates(pyramid := Pyramid(image))
        reading = self._reader(pyramid.cut(places))
        present = Belief.of_index(reading, chances).present
        likely = (present > -0.5) & ~_in_a_cards_picture(places, sigmoid(present))
        best = [n for n in distinct(places, present, _MOST_PLACES) if likely[n]]
        return pyramid, places[best], Reading(present[best], *(field[best] for field in reading[1:]))

    def _mirror_odds(self, crops: Array) -> float:
        plain, flipped = self._reader(crops), self._reader(crops[:, :, ::-1])
        taught = [self._taught.likeness(each) if self._taught else np.zeros(1) for each in (plain, flipped)]
        return float(reversal(plain, flipped, *taught).sum())

    def _search_photo(self, image: MatLike) -> list[Sighting]:
        pyramid = Pyramid(image)
        return self._sightings(pyramid, *self._propose(pyramid, _photo_scales(image)))

    def _sightings(
        self, pyramid: Pyramid, places: Array, chances: Array, looks: int = _MOST_LOOKS
    ) -> list[Sighting]:
        if not len(places):
            return []
        places, odds = self._read(pyramid, places, chances, looks)
        seen = odds.sum(1) >= _LEAST_SEEN
        seen[seen] = ~_in_a_cards_picture(places[seen], odds[seen].sum(1))
        places, odds = places[seen], odds[seen]
        return [sighting_at(places[n], odds[n]) for n in distinct(places, odds.max(1), _MOST_PLACES)]

    def _read(self, pyramid: Pyramid, places: Array, chances: Array, looks: int) -> tuple[Array, Array]:
        """Each place made truer, and the chance of each card there. Only doubt buys more than one crop."""
        places, odds = places.copy(), np.zeros((len(places), len(KNOWN)))
        left, dutch = np.arange(len(places)), None
        for look in range(looks):
            reading = self._reader(pyramid.cut(places[left]))
            dutch = dutch_share(reading) if dutch is None else dutch
            belief = self._believe(reading, chances[left], dutch)
            places[left], odds[left] = moved(places[left], reading.moves), belief.odds()
            doubtful = (odds[left].sum(1) > _HOPELESS * (1 + look)) & (odds[left].max(1) < _SURE)
            # The index is read again until its crop is true, and then the body has its say.
            astray = np.abs(reading.moves).max((1, 2)) > _TRUE_CROP
            last = doubtful & (look > 0) & (~astray | (look == _MOST_LOOKS - 1))
            if last.any():
                crops = pyramid.cut(bodies(places[left[last]], reading.leftward[last] > 0), BODY, BODY_INDEX)
                odds[left[last]] = Belief(*(f[last] for f in belief)).with_body(self._body(crops)).odds()
            if not len(left := left[doubtful & ~last]):
                break
        return places, odds

    def _believe(self, reading: Reading, chances: Array, dutch: float) -> Belief:
        belief = Belief.of_index(reading, chances, dutch)
        return self._taught.revise(belief, reading) if self._taught else belief


def _flipped(sighting: Sighting, width: int) -> Sighting:
    """The same index in the mirror image."""
    (x, y), down, across = sighting.at, sighting.down, sighting.across
    return replace(sighting, at=(width - 1 - x, y), down=(-down[0], down[1]), across=(across[0], -across[1]))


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
