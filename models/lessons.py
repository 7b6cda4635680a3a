"""What the finder, the reader and the body reader are shown, and the loss of each on that."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import cv2
import numpy as np
from torch import Tensor, nn
from torch.nn import functional

from companion.euchre.cards import Rank
from companion.vision.reading import networks
from companion.vision.reading.networks import BODY_HEADS, HEADS, MOVE_UNIT, STRIDE, USUAL_SIZE, Finder
from companion.vision.reading.places import (
    BODY,
    BODY_INDEX,
    Array,
    Pyramid,
    bodies,
    cut,
    jitter,
    moved,
    moves,
    sizes,
)
from models.material import Material
from models.printer import Rng
from models.scenes import SIZE, Scenes, render

Lesson = dict[str, list[Array]]
"""For each network by name, its pictures and what it should say of them, with a row for each example."""

WINDOW = 112
_CELLS = (np.indices((WINDOW // STRIDE,) * 2).T + 0.5) * STRIDE - 0.5
_LEGIBLE, _HIDDEN = 0.6, 0.3
_MIRRORED = 0.12
"""The share of windows and crops that are shown in a mirror."""
_WINDOWS, _CROPS, _BODIES = 4, 32, 10
"""So many examples of each kind are cut for each scene."""

_EXAMPLE = np.dtype([("scene", "i4"), ("place", "f4", (3, 2)), ("index", "i4"), ("present", "f4")])
"""A place to show the reader: the number of the index there or -1, and whether it is one (-1: either)."""


def prepare(material: Material, rng: Rng, count: int, finder: Path) -> Lesson:
    """`finder` is the folder of a trained one, whose proposals the readers learn to judge."""
    scenes = render(material, rng, count)
    examples = mine(Finder(finder), scenes, rng)
    return {
        "finder": stacked(_window(scenes, examples, rng) for _ in range(_WINDOWS * count)),
        "reader": _crops(scenes, rng.choice(examples, _CROPS * count), rng),
        "body": _bodies(scenes, examples, rng, _BODIES * count),
    }


def stacked(examples: Iterable[Sequence[Array]]) -> list[Array]:
    return [np.stack(column) for column in zip(*examples, strict=True)]


def _within(scenes: Scenes, scene: int) -> slice:
    return slice(*np.searchsorted(scenes.indices["scene"], [scene, scene + 1]))


def finder_loss(layers: nn.Module, windows: Tensor, goal: Tensor) -> Tensor:
    cells = layers(windows.permute(0, 3, 1, 2)).permute(0, 2, 3, 1)
    present, counts, near = goal[..., 0], goal[..., 8], goal[..., 9]
    surprise = functional.binary_cross_entropy_with_logits(cells[..., 0], present, reduction="none")
    focus = (cells[..., 0].sigmoid() - present).abs() + 0.05
    error = functional.smooth_l1_loss(cells[..., 1:], goal[..., 1:8], beta=0.05, reduction="none")
    shape = 0.7 * error[..., :2].sum(-1) + 1.5 * error[..., 2] + error[..., 3:].sum(-1)
    loss: Tensor = (2 * surprise * focus * counts + 0.5 * shape * near).sum() / (4 * len(windows))
    return loss


def _window(scenes: Scenes, examples: Array, rng: Rng) -> tuple[Array, Array]:
    """A turned part of a scene, mostly around an index or a past mistake, and what each cell should say."""
    example = examples[rng.integers(len(examples))]
    if rng.random() < 0.25:
        # A joker's mark is the hardest to find, and what is never found is seldom among the examples.
        jokers = np.flatnonzero(scenes.indices["rank"] == len(Rank))
        example = scenes.indices[rng.choice(jokers)] if len(jokers) else example
    middle = example["place"][0] + rng.uniform(-40, 40, 2) if rng.random() < 0.9 else rng.uniform(0, SIZE, 2)
    left, top = (middle - WINDOW / 2).clip(0, SIZE - WINDOW).astype(int)
    window = scenes.images[example["scene"], top : top + WINDOW, left : left + WINDOW]
    indices = scenes.indices[_within(scenes, example["scene"])]
    indices = indices[indices["shown"] > 0]
    places = indices["place"].copy()
    places[:, 0] -= (left, top)
    for _ in range(rng.integers(4)):
        window = cv2.rotate(window, cv2.ROTATE_90_CLOCKWISE)
        places = places[..., ::-1] * (-1, 1)
        places[:, 0, 0] += WINDOW - 1
    if rng.random() < _MIRRORED:
        window, places = cv2.flip(window, 1), places * [(-1, 1), (-1, 1), (1, -1)]
        places[:, 0, 0] += WINDOW - 1
    goal = np.zeros((*_CELLS.shape[:2], 10), np.float32)
    goal[..., 8] = 1
    if len(places):
        offsets = places[:, 0] - _CELLS[:, :, None]
        distances = np.hypot(offsets[..., 0], offsets[..., 1])
        nearest, distance, size = distances.argmin(2), distances.min(2), sizes(places)
        inside = (np.abs(places[:, 0] - WINDOW / 2) < WINDOW / 2 - 0.2 * size[:, None]).all(1)
        wanted = ((indices["shown"] >= _LEGIBLE) & inside & (size < 60))[nearest]
        near = (distance < np.maximum(8, 0.25 * size[nearest])) & (indices["shown"] > _HIDDEN)[nearest]
        goal[..., 0] = wanted & (distance < 5.8)
        goal[..., 1:3] = (places[nearest, 0] - _CELLS) / STRIDE
        goal[..., 3] = np.log(size / USUAL_SIZE)[nearest]
        goal[..., 4:8] = (places[:, 1:].reshape(-1, 4) / size[:, None])[nearest]
        goal[..., 8] = np.where(goal[..., 0], 1.5, ~near)
        goal[..., 9] = wanted & near
    return (networks.finder_input(window) + np.float32(rng.normal(0, 0.1))).astype(np.float16), goal


def mine(finder: Finder, scenes: Scenes, rng: Rng) -> Array:
    """The reader's examples: each index, some of them the wrong way up, and all that the finder proposes."""
    examples = []
    for scene, image in enumerate(scenes.images):
        span = _within(scenes, scene)
        indices = scenes.indices[span]
        true = indices["place"][indices["shown"] >= _LEGIBLE]
        if scene % 2 or not len(true):
            found, chances = finder(image, 0.07)
            found = found[networks.distinct(found, chances, 25, rough=True)]
        else:
            found = moved(true, jitter(len(true), rng, rng.uniform(0.2, 1.3, len(true))))
        turned = true[rng.random(len(true)) < 0.04] * [[1], [-1], [-1]]
        slips = rng.normal(0, [(0.6, 0.4), (0.1, 0.1), (0.1, 0.1)], (len(true), 3, 2))
        slipped = moved(true, slips)[rng.random(len(true)) < 0.04]
        for place in np.concatenate([found, turned, slipped]):
            index, present = _judge(place, indices)
            if index >= 0 or present == 0:
                examples.append((scene, place, span.start + index if index >= 0 else -1, present))
    return np.array(examples, _EXAMPLE)


def _judge(place: Array, indices: Array) -> tuple[int, int]:
    """Which index a place shows well enough to read, or -1; and whether it should be called one."""
    if not len(indices):
        return -1, 0
    errors = np.abs(moves(indices["place"], place) / [(0.2, 0.2), (0.33, 0.45), (0.55, 0.6)]).max((1, 2))
    errors[indices["shown"] == 0] = np.inf
    nearest = int(errors.argmin())
    error, shown = errors[nearest], indices["shown"][nearest]
    if error > 1.7 or shown <= _HIDDEN:
        return -1, 0
    if error > 1.25:
        return -1, -1
    return nearest, 1 if error < 1 and shown >= _LEGIBLE else -1


def _crops(scenes: Scenes, examples: Array, rng: Rng) -> list[Array]:
    """Crops, and for each: present, label, suit, mirrored, leftward and the move onto its index."""
    places = examples["place"].astype(float)
    indices, known = scenes.indices[examples["index"]], examples["index"] >= 0
    # A second reading starts from the first one's correction, so is nearly true.
    again = known & (rng.random(len(places)) < 0.35)
    places[again] = indices["place"][again]
    places = moved(places, jitter(len(places), rng, np.where(again, 0.55, 0.3)))
    mirrored, goals = rng.random(len(places)) < _MIRRORED, indices["place"].copy()
    places[mirrored, 2] *= -1
    goals[mirrored, 2] *= -1
    crops = np.array(
        [cut(scenes.images[n], place) for n, place in zip(examples["scene"], places, strict=True)]
    )
    change = moves(places, goals).reshape(-1, 6) / MOVE_UNIT
    labels = np.where(
        known, [indices["label"], indices["suit"], mirrored, mirrored ^ indices["leftward"]], -1
    )
    return [_pixels(networks.reader_input(crops)), np.column_stack([examples["present"], *labels, change])]


def reader_loss(layers: nn.Module, crops: Tensor, goal: Tensor) -> Tensor:
    """Of naming each crop, and of placing it."""
    said = layers(crops.permute(0, 3, 1, 2))
    present, labels, suits, change, mirrored, leftward = said[:, : sum(HEADS)].split(HEADS, 1)
    naming = (
        _surprise(present[:, 0], goal[:, 0]) + _misnaming(labels, goal[:, 1]) + _misnaming(suits, goal[:, 2])
    )
    placing = functional.smooth_l1_loss(change, goal[:, 5:], beta=0.3, reduction="none").mean(1)
    placing = placing + 0.6 * (_surprise(mirrored[:, 0], goal[:, 3]) + _surprise(leftward[:, 0], goal[:, 4]))
    return (naming + 0.4 * placing * (goal[:, 1] >= 0)).mean()


def _bodies(scenes: Scenes, examples: Array, rng: Rng, count: int) -> list[Array]:
    """Crops; for each its present, rank and suit; how much of each cell shows the card; the ranks' shares."""
    mistakes = rng.choice(examples, count // 4)
    mistakes = mistakes[mistakes["present"] == 0]
    indices = rng.choice(scenes.indices, count)
    for name in ("scene", "place"):
        indices[name][: len(mistakes)] = mistakes[name]
    indices["rank"][: len(mistakes)] = indices["suit"][: len(mistakes)] = -1
    places = moved(indices["place"].astype(float), jitter(count, rng, rng.uniform(0.2, 0.7, count)))
    places = bodies(places, indices["leftward"] ^ (rng.random(count) < 0.02))
    crops, goals, cells = stacked(_body_crops(scenes, indices, places))
    shares = np.bincount(scenes.indices["rank"] + 1, minlength=BODY_HEADS[1] + 1)[1:] + 1
    return [_pixels(networks.body_input(crops)), goals, cells, np.tile(np.log(shares), (len(crops), 1))]


def _body_crops(scenes: Scenes, indices: Array, places: Array) -> Iterator[tuple[Array, Array, Array]]:
    for number, (index, place) in enumerate(zip(indices, places, strict=True)):
        real, owners = index["rank"] >= 0, scenes.owners[index["scene"]]
        own = cut((owners == index["owner"]) * np.uint8(255), place / 2, (12, 16), BODY_INDEX / 4)
        # Half of all cards are mostly covered, and teach little. Every other one of those is passed over.
        if not (real and own.mean() < 75 and number % 2):
            crop = Pyramid(scenes.images[index["scene"]]).cut(place[None], BODY, BODY_INDEX)[0]
            goal = np.array([real, index["rank"], index["suit"]], np.float32)
            yield crop, goal, cv2.resize(own, (6, 8)).ravel() * np.float32(real / 255)


def body_loss(layers: nn.Module, crops: Tensor, goal: Tensor, own: Tensor, shares: Tensor) -> Tensor:
    """The ranks' shares are added here, so the network's logits are of likelihoods, free of any prior."""
    said = layers(crops.permute(0, 3, 1, 2))
    present, ranks, suits = said[:, : sum(BODY_HEADS)].split(BODY_HEADS, 1)
    loss = 0.5 * _surprise(present[:, 0], goal[:, 0])
    loss = loss + _misnaming(ranks + shares, goal[:, 1]) + _misnaming(suits, goal[:, 2])
    if layers.training:
        cells = said[:, sum(BODY_HEADS) :].view(len(crops), 5, -1)
        named = _misnaming(cells[:, 1:], goal[:, 2:].expand_as(own))
        loss = loss + (_surprise(cells[:, 0], own) * goal[:, :1] + named * own).mean(1)
    return loss.mean()


def _pixels(planes: Array) -> Array:
    """A network's input with its channels last, in half the memory."""
    return planes.transpose(0, 2, 3, 1).astype(np.float16, order="C")


def _surprise(logits: Tensor, truth: Tensor) -> Tensor:
    """Nothing, where the truth is -1."""
    return functional.binary_cross_entropy_with_logits(logits, truth, reduction="none") * (truth >= 0)


def _misnaming(logits: Tensor, truth: Tensor) -> Tensor:
    return functional.cross_entropy(logits, truth.long(), ignore_index=-1, reduction="none")
