"""The two trained networks: what goes into each, and what its numbers mean."""

from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from companion.euchre.cards import Rank
from companion.vision.arrays import MatLike
from companion.vision.places import Array, moves

STRIDE = 8
"""Pixels to a cell of the finder's output."""
USUAL_SIZE = 22
"""The finder gives an index's size as the logarithm of its ratio to this."""

LABELS = (*(rank.label for rank in Rank), *"BDVRCEFHLMNPSUWXYZGДЖЯФБ", "?")
"""What the reader can name. The letters after the ranks keep a foreign court from being read as an English
one, and keep its features good for lettering that it has yet to be taught. `?` is any other mark,
or any mark over a sign that is no suit."""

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
    features: Array
    """What a taught deck is learned from."""


class Finder:
    """Proposes places for indices from 10 to 50 pixels tall."""

    def __init__(self, folder: Path) -> None:
        self._net = _load(folder / "finder.onnx")

    def __call__(self, image: MatLike, least: float) -> tuple[Array, Array]:
        # Each new shape makes OpenCV plan the network again, so there should be few.
        height, width = image.shape[:2]
        padded = cv2.copyMakeBorder(image, 0, -height % 32, 0, -width % 32, cv2.BORDER_REPLICATE)
        self._net.setInput(np.array(cv2.split(finder_input(padded)))[None])
        places, chances = proposals(self._net.forward()[0], least)
        inside = (places[:, 0] < (width, height)).all(axis=1)
        return places[inside], chances[inside]


class Reader:
    """Names the rank and suit in upright crops."""

    def __init__(self, folder: Path) -> None:
        self._net = _load(folder / "reader.onnx")

    def __call__(self, crops: Array) -> Reading:
        # One at a time: the shape then never changes, and a batch is no quicker.
        rows = []
        for planes in reader_input(crops):
            self._net.setInput(planes[None])
            rows.append(self._net.forward()[0].copy())
        present, labels, suits, change, features = np.split(
            np.array(rows or np.empty((0, sum(HEADS)))), np.cumsum(HEADS), axis=1
        )
        return Reading(
            present[:, 0], labels, suits, (change.reshape(-1, 3, 2) * MOVE_UNIT).clip(-0.35, 0.35), features
        )


HEADS = (1, len(LABELS), 4, 6)
"""How many of the reader's outputs go to each field of a reading. The rest are features."""
MOVE_UNIT = 0.1


def _load(path: Path) -> cv2.dnn.Net:
    # From bytes, since OpenCV cannot open a path with accents on Windows.
    return cv2.dnn.readNetFromONNX(np.fromfile(path, np.uint8))


def sigmoid(logits: Array) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2))


def softmax(logits: Array) -> Array:
    weights = np.exp(logits - logits.max(-1, keepdims=True))
    return np.asarray(weights / weights.sum(-1, keepdims=True))
