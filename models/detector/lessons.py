"""What the detector is shown, and its loss on that."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from companion.vision.following.detector import CELL, PATCH, USUAL_SIZE, Kind
from companion.vision.reading.networks import finder_input
from models.detector import props
from models.detector.scenes import SIZE, render
from models.layers import KINDS
from models.lessons import Lesson, stacked
from models.material import Material
from models.printer import Rng

_WINDOW = 160
_WEIGHTS = 0.6, 2, 2, 1.5, 1
"""Of each kind's patches in the loss: a face that is missed is never read."""


def prepare(material: Material, rng: Rng, count: int, photographed: Path | None) -> Lesson:
    laid = props.make(material, photographed, rng, count // 30 + 1)
    scenes = (render(laid, rng) for _ in range(count))
    return {"detector": stacked((finder_input(image).astype(np.float16), *rest) for image, *rest in scenes)}


def loss(layers: nn.Module, images: Tensor, kinds: Tensor, shapes: Tensor) -> Tensor:
    """Of the kinds, the cards' middles, their shapes, and the arms' directions."""
    images, kinds, shapes = _varied(images, kinds, shapes)
    said = layers(images.permute(0, 3, 1, 2))
    patches = functional.pixel_shuffle(said[:, :KINDS], CELL // PATCH)
    kind_loss = functional.cross_entropy(patches, kinds.long(), said.new_tensor(_WEIGHTS))

    told, kind, true = said[:, KINDS:].permute(0, 2, 3, 1), kinds[:, 1::2, 1::2], torch.view_as_real(shapes)
    size = true[..., 3, :1]
    is_card, is_arm = (size[..., 0] > 0) & (kind != Kind.TABLE), (size[..., 0] == 0) & (shapes[..., 2] != 0)
    # Each card counts about alike, however many cells it has, and one that lies counts most.
    weights = is_card * torch.where(kind == Kind.FACE, 1, 0.3) / size[..., 0].clip(8) ** 1.5
    miss, doubt = ((told[..., :2] * USUAL_SIZE - true[..., 0, :]) / size.clip(6)).abs().sum(-1), told[..., 7]
    middle_loss = 0.3 * (miss * (-doubt.clip(-3, 1)).exp() + doubt.clip(-3)) + 0.5 * miss
    errors = [2 * (told[..., 2:4] - true[..., 1, :]), 0.4 * (told[..., 4:6] - true[..., 2, :])]
    errors.append(2 * (told[..., 6:7] - (size.clip(1) / USUAL_SIZE).log()))
    card_loss = 0.6 * middle_loss + 0.5 * torch.cat(errors, -1).abs().sum(-1)
    arm_loss = (told[..., 8:] - true[..., 2, :]).square().sum(-1)
    return 2 * kind_loss + _mean(card_loss, weights) + 0.15 * _mean(arm_loss, is_arm)


def _mean(values: Tensor, weights: Tensor) -> Tensor:
    return (values * weights).sum() / (weights.sum() + 1e-6)


def _varied(images: Tensor, kinds: Tensor, shapes: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """A part of each scene, perhaps mirrored or on its side, and in another light."""
    top, left = (torch.randint((SIZE - _WINDOW) // CELL + 1, (2,)) * CELL).tolist()
    images, kinds, shapes = (
        each[:, top // step :, left // step :][:, : _WINDOW // step, : _WINDOW // step]
        for each, step in ((images, 1), (kinds, PATCH), (shapes, CELL))
    )
    # An arm's third number is a direction, where a card's is four times an angle.
    arms, way = shapes[..., 3:] == 0, float(torch.rand(()))
    if way < 0.45:
        shapes = shapes.conj() * torch.where(arms, -1, shapes.new_tensor([-1, 1, 1, 1]))
        images, kinds, shapes = (each.flip(2) for each in (images, kinds, shapes))
    elif way < 0.55:
        shapes = shapes.conj() * torch.where(arms, 1j, shapes.new_tensor([1j, -1, 1, 1]))
        images, kinds, shapes = (each.transpose(1, 2) for each in (images, kinds, shapes))
    light, tint = (torch.randn(len(images), 1, 1, depth, device=images.device) for depth in (1, 3))
    return images + 0.12 * light + 0.05 * tint, kinds, shapes
