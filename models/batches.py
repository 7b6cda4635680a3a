"""Batches cut from the scenes, and the loss of each network on them."""

from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from companion.euchre.cards import Rank
from companion.vision.reading import networks
from companion.vision.reading.networks import BODY_HEADS, HEADS, JOKER, LABELS, MOVE_UNIT, STRIDE, USUAL_SIZE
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
from models.printer import Rng, pick
from models.scenes import SIZE, Scenes

WINDOW = 112
_CELLS = (np.indices((WINDOW // STRIDE,) * 2).T + 0.5) * STRIDE - 0.5
_LEGIBLE, _HIDDEN = 0.6, 0.3
_MIRRORED = 0.12
"""The share of windows and crops that are shown in a mirror."""

EXAMPLE = np.dtype(
    [("scene", "i4"), ("place", "f4", (3, 2)), ("index", "i4"), ("present", "f4"), ("weight", "f4")]
)
"""A place to show the reader: the number of the index there or -1, and whether it is one (-1: either)."""


def _tensor(array: Array, layers: nn.Module) -> Tensor:
    return torch.from_numpy(array).to(next(layers.parameters()).device)


def _within(scenes: Scenes, scene: int) -> slice:
    return slice(*np.searchsorted(scenes.indices["scene"], [scene, scene + 1]))


def finder_loss(layers: nn.Module, shards: list[tuple[Scenes, Array]], rng: Rng, count: int) -> Tensor:
    windows, goals = zip(*(_window(*pick(rng, shards), rng) for _ in range(count)), strict=True)
    cells = layers(_tensor(np.array(windows), layers).permute(0, 3, 1, 2)).permute(0, 2, 3, 1)
    goal = _tensor(np.array(goals), layers)
    present, counts, near = goal[..., 0], goal[..., 8], goal[..., 9] > 0
    surprise = functional.binary_cross_entropy_with_logits(cells[..., 0], present, reduction="none")
    focus = (cells[..., 0].sigmoid() - present).abs() + 0.05
    error = functional.smooth_l1_loss(cells[near][:, 1:], goal[near][:, 1:8], beta=0.05, reduction="none")
    shape = error @ error.new_tensor([0.7, 0.7, 1.5, 1, 1, 1, 1])
    loss: Tensor = ((surprise * focus * counts).sum() * 2 + shape.sum() * 0.5) / (4 * count)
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
    return networks.finder_input(window) + np.float32(rng.normal(0, 0.1)), goal


@torch.no_grad()
def mine(finder: nn.Module, scenes: Scenes, rng: Rng) -> Array:
    """The reader's examples: each index, some of them the wrong way up, and all that the finder proposes."""
    examples = []
    for scene, image in enumerate(scenes.images):
        span = _within(scenes, scene)
        indices = scenes.indices[span]
        true = indices["place"][indices["shown"] >= _LEGIBLE]
        if scene % 2 or not len(true):
            cells = finder(_tensor(networks.finder_input(image)[None], finder).permute(0, 3, 1, 2))
            found, chances = networks.proposals(cells[0].cpu().numpy(), 0.07)
            found = found[networks.distinct(found, chances, 25, rough=True)]
        else:
            found = moved(true, jitter(len(true), rng, rng.uniform(0.2, 1.3, len(true))))
        turned = true[rng.random(len(true)) < 0.04] * [[1], [-1], [-1]]
        slips = rng.normal(0, [(0.6, 0.4), (0.1, 0.1), (0.1, 0.1)], (len(true), 3, 2))
        slipped = moved(true, slips)[rng.random(len(true)) < 0.04]
        for place in np.concatenate([found, turned, slipped]):
            index, present = _judge(place, indices)
            if index >= 0 or present == 0:
                examples.append((scene, place, span.start + index if index >= 0 else -1, present, 1))
    return np.array(examples, EXAMPLE)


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


@torch.no_grad()
def save_ordinary(path: Path, reader: nn.Module, scenes: Scenes, examples: Array) -> None:
    """Write what a taught deck is told apart from: the features of ordinary indices and false alarms."""
    clear = scenes.indices[(scenes.indices["shown"] == 1) & (sizes(scenes.indices["place"]) > 17)]
    jokers = clear[clear["label"] == LABELS.index(JOKER)][::2][:20]
    kinds = [(examples[examples["present"] == 0][::3][:200], -1, -1), (jokers, len(Rank), -1)]
    for label, suit in np.ndindex(len(Rank), 4):
        kinds.append((clear[(clear["label"] == label) & (clear["suit"] == suit)][::2][:10], label, suit))
    crops = np.array([cut(scenes.images[x["scene"]], x["place"]) for rows, _, _ in kinds for x in rows])
    ranks, suits = np.array([meaning for rows, *meaning in kinds for _ in rows], np.int8).T
    features = reader(_tensor(networks.reader_input(crops), reader))[:, sum(HEADS) :].cpu().numpy()
    levels = np.rint(255 * features / (features.max(1, keepdims=True) + 1e-6)).astype(np.uint8)
    np.savez_compressed(path, features=levels, ranks=ranks, suits=suits)


def reader_batch(scenes: Scenes, examples: Array, rng: Rng) -> tuple[Array, Array]:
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
    return crops, np.column_stack([examples["present"], *labels, change]).astype(np.float32)


def _surprise(logits: Tensor, truth: Tensor) -> Tensor:
    """Nothing, where the truth is -1."""
    return functional.binary_cross_entropy_with_logits(logits, truth, reduction="none") * (truth >= 0)


def reader_losses(layers: nn.Module, crops: Array, goals: Array) -> tuple[Tensor, Tensor]:
    """Each crop's loss in naming it, and in placing it."""
    planes = _tensor(networks.reader_input(crops), layers).contiguous(memory_format=torch.channels_last)
    present, labels, suits, change, mirrored, leftward = layers(planes)[:, : sum(HEADS)].split(HEADS, 1)
    goal = _tensor(goals, layers)
    naming = _surprise(present[:, 0], goal[:, 0])
    for logits, right in ((labels, goal[:, 1]), (suits, goal[:, 2])):
        naming = naming + functional.cross_entropy(logits, right.long(), ignore_index=-1, reduction="none")
    placing = functional.smooth_l1_loss(change, goal[:, 5:], beta=0.3, reduction="none").mean(1)
    placing = placing + 0.6 * (_surprise(mirrored[:, 0], goal[:, 3]) + _surprise(leftward[:, 0], goal[:, 4]))
    return naming, placing * (goal[:, 1] >= 0)


def reader_loss(layers: nn.Module, shards: list[tuple[Scenes, Array]], rng: Rng, count: int) -> Tensor:
    """The loss on examples drawn mostly from those not yet mastered, whose weights it then updates."""
    scenes, examples = pick(rng, shards)
    odds = np.cumsum(examples["weight"], dtype=float)
    chosen = np.searchsorted(odds, rng.random(count) * odds[-1])
    naming, placing = reader_losses(layers, *reader_batch(scenes, examples[chosen], rng))
    examples["weight"][chosen] = 0.2 + naming.detach().cpu().numpy().clip(0, 0.7)
    return (naming + 0.6 * placing).mean()


def body_batch(scenes: Scenes, examples: Array, rng: Rng, count: int) -> tuple[Array, Array, Array]:
    """Crops; for each its present, rank and suit; and how much of each of its cells shows the card."""
    mistakes = rng.choice(examples, count // 4)
    mistakes = mistakes[mistakes["present"] == 0]
    indices = rng.choice(scenes.indices, 2 * count)
    for name in ("scene", "place"):
        indices[name][: len(mistakes)] = mistakes[name]
    indices["rank"][: len(mistakes)] = indices["suit"][: len(mistakes)] = -1
    spreads = rng.uniform(0.2, 0.7, len(indices))
    places = moved(indices["place"].astype(float), jitter(len(indices), rng, spreads))
    places = bodies(places, indices["leftward"] ^ (rng.random(len(indices)) < 0.02))
    crops, goals, cells = [], [], []
    for (number, index), place in zip(enumerate(indices), places, strict=True):
        real, owners = index["rank"] >= 0, scenes.owners[index["scene"]]
        own = cut((owners == index["owner"]) * np.uint8(255), place / 2, (12, 16), BODY_INDEX / 4)
        # Half of all cards are mostly covered, and teach little. Every other one of those is passed over.
        if real and own.mean() < 75 and number % 2:
            continue
        crops.append(Pyramid(scenes.images[index["scene"]]).cut(place[None], BODY, BODY_INDEX)[0])
        goals.append((real, index["rank"], index["suit"]))
        cells.append(cv2.resize(own, (6, 8)) * (real / 255))
        if len(crops) == count:
            break
    return np.array(crops), np.array(goals, np.float32), np.array(cells, np.float32)


def body_loss(layers: nn.Module, shards: list[tuple[Scenes, Array]], rng: Rng, count: int) -> Tensor:
    """The ranks' shares are added here, so the network's logits are of likelihoods, free of any prior."""
    scenes, examples = pick(rng, shards)
    crops, goals, owned = body_batch(scenes, examples, rng, count)
    planes = _tensor(networks.body_input(crops), layers).contiguous(memory_format=torch.channels_last)
    said, goal, own = layers(planes), _tensor(goals, layers), _tensor(owned, layers).flatten(1)
    present, ranks, suits = said[:, : sum(BODY_HEADS)].split(BODY_HEADS, 1)
    shares = np.bincount(scenes.indices["rank"] + 1, minlength=BODY_HEADS[1] + 1)[1:] + 1
    loss = 0.5 * _surprise(present[:, 0], goal[:, 0])
    for logits, right in ((ranks + _tensor(np.log(shares), layers).float(), goal[:, 1]), (suits, goal[:, 2])):
        loss = loss + functional.cross_entropy(logits, right.long(), ignore_index=-1, reduction="none")
    if layers.training:
        cells, suit = said[:, sum(BODY_HEADS) :].view(count, 5, -1), goal[:, 2:].long().expand_as(own)
        named = functional.cross_entropy(cells[:, 1:], suit, ignore_index=-1, reduction="none")
        loss = loss + (_surprise(cells[:, 0], own) * goal[:, :1] + named * own).mean(1)
    return loss.mean()
