"""The three trained networks: what goes into each, and what its numbers mean."""

from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from companion.euchre.cards import Rank
from companion.vision.arrays import MatLike
from companion.vision.reading.places import BODY_INDEX, Array, moves

STRIDE = 8
"""Pixels to a cell of the finder's output."""
USUAL_SIZE = 22
"""The finder gives an index's size as the logarithm of its ratio to this."""

JOKER = "★"
LABELS = (*(rank.label for rank in Rank), *"BDVRCEFHLMNPSUWXYZGД", JOKER, *"1TБ?")
"""What the reader can name. The letters after the ranks are other languages' courts and aces, or keep its
features good for lettering that it has yet to be taught. `?` is any other mark, or any mark over a sign
that is no suit."""
MEANINGS = dict(zip("BDVRHWFE1TД", ["J", "Q", "JQ", "K", "K", "J", "J", "A", "A", "A", "Q"], strict=True))
"""The ranks that other languages' letters stand for. V is the French valet, and the Dutch vrouw."""

# On a logarithmic scale, dim light only adds a constant, which a convolution can ignore.
_BRIGHTNESS = (1.5 * np.log((np.arange(256) + 16) / 128)).astype(np.float32)


def finder_input(image: MatLike) -> Array:
    return np.asarray(cv2.LUT(image, _BRIGHTNESS))


def reader_input(crops: Array) -> Array:
    """Take the light's colour and strength out of each crop. Channels come first."""
    planes = np.ascontiguousarray(crops.transpose(0, 3, 1, 2), np.float32) + 8
    planes /= planes.mean((2, 3), keepdims=True)
    planes -= 1
    planes /= np.sqrt(np.square(planes).mean((1, 2, 3), keepdims=True)) + 0.02
    return planes


def body_input(crops: Array) -> Array:
    """Like the reader's, with the index blanked, so that the two are separate witnesses."""
    planes = reader_input(crops)
    planes[..., : round(1.3 * BODY_INDEX), : round(0.75 * BODY_INDEX)] = 0
    return planes


def proposals(cells: Array, least: float) -> tuple[Array, Array]:
    """The places and chances in the finder's output (8 numbers, by row, by column), duplicates and all."""
    rows, columns = np.nonzero(cells[0] > np.log(least / (1 - least)))
    found = cells[:, rows, columns].T.astype(np.float64)
    at = (np.column_stack([columns, rows]) + 0.5 + found[:, 1:3]) * STRIDE - 0.5
    axes = found[:, 4:].reshape(-1, 2, 2)
    area = axes[:, 1, 0] * axes[:, 0, 1] - axes[:, 1, 1] * axes[:, 0, 0]
    scale = USUAL_SIZE * np.exp(found[:, 3].clip(-2, 2)) / np.sqrt(area.clip(1e-3))
    places = np.concatenate([at[:, None], axes * scale[:, None, None]], axis=1)
    sound = area > 0.01
    return places[sound], sigmoid(found[sound, 0])


def distinct(places: Array, chances: Array, most: int, rough: bool = False) -> Array:
    """The numbers of the best places, without those on top of a better one.

    Places that are still `rough` may lie closer, or point another way, so that the reader decides.
    """
    kept: list[int] = []
    left = np.argsort(-chances, kind="stable")
    while len(left) and len(kept) < most:
        kept.append(left[0])
        apart = moves(places[left[:1]], places[left])
        distance = np.hypot(apart[:, 0, 0] / 0.3, apart[:, 0, 1] / 0.2)
        if rough:
            left = left[(distance > 1) | (np.hypot(apart[:, 1, 0], apart[:, 1, 1]) > 0.5)]
        else:
            left = left[distance > 1.6]
    return np.array(kept, int)


class Reading(NamedTuple):
    """What the reader says of some crops. Each field has a row for each crop."""

    present: Array
    """The log odds that the crop is an upright index."""
    labels: Array
    suits: Array
    """Logits, like `labels`."""
    moves: Array
    """What would centre the crop on the index."""
    mirrored: Array
    """The log odds that it is seen in a mirror. It is read all the same."""
    leftward: Array
    """The log odds that its card lies to its left."""
    features: Array
    """What a taught deck is learned from."""


class Body(NamedTuple):
    """What the body reader says of some crops."""

    present: Array
    """The log odds that the crop is a card's face, with its corner at the top left."""
    ranks: Array
    """The log likelihood of each rank, then of a joker."""
    suits: Array


class Finder:
    """Proposes places for indices from 10 to 50 pixels tall."""

    def __init__(self, folder: Path) -> None:
        self._net = load(folder / "finder.onnx")

    def __call__(self, image: MatLike, least: float) -> tuple[Array, Array]:
        height, width = image.shape[:2]
        padded = cv2.copyMakeBorder(image, 0, -height % STRIDE, 0, -width % STRIDE, cv2.BORDER_REPLICATE)
        self._net.setInput(np.array(cv2.split(finder_input(padded)))[None])
        places, chances = proposals(self._net.forward()[0], least)
        inside = (places[:, 0] < (width, height)).all(axis=1)
        return places[inside], chances[inside]


class Reader:
    """Names the rank and suit in upright crops."""

    def __init__(self, folder: Path) -> None:
        self._net = load(folder / "reader.onnx")

    def __call__(self, crops: Array) -> Reading:
        said = _each(self._net, reader_input(crops), sum(HEADS))
        present, labels, suits, change, mirrored, leftward, features = np.split(
            said, np.cumsum(HEADS), axis=1
        )
        change = (change.reshape(-1, 3, 2) * MOVE_UNIT).clip(-0.35, 0.35)
        return Reading(present[:, 0], labels, suits, change, mirrored[:, 0], leftward[:, 0], features)


class BodyReader:
    """Names the rank and suit from a card's pips or picture, as far as other cards and fingers let it."""

    def __init__(self, folder: Path) -> None:
        self._net = load(folder / "body.onnx")

    def __call__(self, crops: Array) -> Body:
        said = _each(self._net, body_input(crops), sum(BODY_HEADS))
        present, ranks, suits = np.split(said, np.cumsum(BODY_HEADS[:-1]), axis=1)
        return Body(present[:, 0], ranks, suits)


HEADS = (1, len(LABELS), 4, 6, 1, 1)
"""How many of the reader's outputs go to each field of a reading. The rest are features."""
BODY_HEADS = (1, len(Rank) + 1, 4)
MOVE_UNIT = 0.1


def _each(net: cv2.dnn.Net, inputs: Array, outputs: int) -> Array:
    # One at a time: the shape then never changes, and a batch is no quicker.
    rows = []
    for planes in inputs:
        net.setInput(planes[None])
        rows.append(net.forward()[0].copy())
    return np.array(rows or np.empty((0, outputs)))


def load(path: Path) -> cv2.dnn.Net:
    # From bytes, since OpenCV cannot open a path with accents on Windows.
    return cv2.dnn.readNetFromONNX(np.fromfile(path, np.uint8))


def sigmoid(logits: Array) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2))


def softmax(logits: Array) -> Array:
    weights = np.exp(logits - logits.max(-1, keepdims=True))
    return np.asarray(weights / weights.sum(-1, keepdims=True))
