"""Train the detector. After a stop, it goes on from the last whole round."""

import argparse
import time
from collections import deque
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from companion.paths import NETWORKS
from companion.vision.following.detector import CELL, PATCH, USUAL_SIZE, Kind
from companion.vision.reading.networks import finder_input
from models import material
from models.detector import props
from models.detector.scenes import SIZE, Scene, render
from models.layers import Learner, convolve
from models.printer import Rng

_WINDOW, _BATCH = 160, 16
_KEPT = 8
"""How many rounds' scenes are trained on at once."""
_KINDS = len(Kind) * (CELL // PATCH) ** 2
_WEIGHTS = torch.tensor([0.6, 2, 2, 1.5, 1])
"""Of each kind's patches in the loss: a face that is missed is never read."""


class DetectorLayers(nn.Module):
    """About 1,450 multiply-adds a pixel. `vision/following/detector.py` says what its numbers mean."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(
            convolve(3, 16, 2), convolve(16, 24, 2), convolve(24, 40, 2), convolve(40, 40)
        )
        self.coarse = convolve(40, 64, 2)
        self.near = convolve(64, 64)
        self.wide = nn.Sequential(convolve(64, 64, dilation=2), convolve(64, 64))
        self.back = nn.Sequential(convolve(64, 40, size=1), nn.Upsample(scale_factor=2))
        self.mix = convolve(40, 48)
        self.head = nn.Conv2d(48, _KINDS + 10, 1)
        nn.init.zeros_(self.head.weight)

    def forward(self, picture: Tensor) -> Tensor:
        fine = self.fine(picture)
        coarse = self.coarse(fine)
        coarse = coarse + self.near(coarse)
        cells: Tensor = self.head(self.mix(fine + self.back(coarse + self.wide(coarse))))
        return cells


def _window(scene: Scene, rng: Rng) -> Scene:
    """A part of a scene, perhaps mirrored or on its side, and in another light."""
    corner = rng.integers((SIZE - _WINDOW) // CELL + 1, size=2) * CELL
    image, kinds, shapes = (
        each[corner[0] // step :, corner[1] // step :][: _WINDOW // step, : _WINDOW // step]
        for each, step in zip(scene, (1, PATCH, CELL), strict=True)
    )
    # An arm's third number is a direction, where a card's is four times an angle.
    arms = shapes[..., 3:] == 0
    if rng.random() < 0.5:
        image, kinds, shapes = (
            image[:, ::-1],
            kinds[:, ::-1],
            (shapes.conj() * np.where(arms, -1, [-1, 1, 1, 1]))[:, ::-1],
        )
    elif rng.random() < 0.2:
        shapes = shapes.conj() * np.where(arms, 1j, [1j, -1, 1, 1])
        image, kinds, shapes = (each.swapaxes(0, 1) for each in (image, kinds, shapes))
    light = rng.normal(0, 0.12) + rng.normal(0, 0.05, 3).astype(np.float32)
    return Scene(finder_input(np.ascontiguousarray(image)) + light, kinds, shapes.astype(np.complex64))


def loss_of(layers: nn.Module, scenes: Sequence[Scene], rng: Rng) -> Tensor:
    """The losses of the kinds, the cards' middles, their shapes, and the arms' directions."""
    batch = [_window(scenes[n], rng) for n in rng.integers(len(scenes), size=_BATCH)]
    images, kinds, shapes = (torch.from_numpy(np.stack(each)) for each in zip(*batch, strict=True))
    said = layers(images.float().permute(0, 3, 1, 2))
    patches = functional.pixel_shuffle(said[:, :_KINDS], CELL // PATCH)
    kind_loss = functional.cross_entropy(patches, kinds.long(), _WEIGHTS)

    cells, kind = said[:, _KINDS:].permute(0, 2, 3, 1), kinds[:, 1::2, 1::2]
    is_card = (shapes[..., 3].real > 0) & (kind != Kind.TABLE)
    is_arm = (shapes[..., 3] == 0) & (shapes[..., 2] != 0)
    told, true = cells[is_card], torch.view_as_real(shapes[is_card])
    size = true[:, 3, :1]
    # Each card counts about alike, however many cells it has, and one that lies counts most.
    weights = torch.where(kind[is_card] == Kind.FACE, 1, 0.3) / size[:, 0].clip(8) ** 1.5
    weights /= weights.sum() + 1e-6
    miss = ((told[:, :2] * USUAL_SIZE - true[:, 0]) / size.clip(6)).abs().sum(1)
    doubt = told[:, 7].clip(-3, 1)
    middle_loss = (0.3 * (miss * (-doubt).exp() + told[:, 7].clip(-3)) + 0.5 * miss) @ weights
    errors = [2 * (told[:, 2:4] - true[:, 1]), 0.4 * (told[:, 4:6] - true[:, 2])]
    errors.append(2 * (told[:, 6:7] - (size / USUAL_SIZE).log()))
    shape_loss = torch.cat(errors, 1).abs().sum(1) @ weights
    arm_loss = (cells[is_arm][:, 8:] - torch.view_as_real(shapes[is_arm][:, 2])).square().sum() / (
        is_arm.sum() + 1
    )
    return torch.stack([2 * kind_loss, 0.6 * middle_loss, 0.5 * shape_loss, 0.15 * arm_loss])


def main(words: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m models.detector.train", description=__doc__)
    parser.add_argument("--rounds", type=int, default=60)
    parser.add_argument("--scenes", type=int, default=1500, help="new scenes a round")
    parser.add_argument("--steps", type=int, default=400, help=f"a round, of {_BATCH} windows each")
    parser.add_argument("--photographed", type=Path, metavar="DIR", help="with hands/*.png and tables/*.jpg")
    parser.add_argument(
        "--work", type=Path, default=Path(__file__).parents[1] / "work", help="for checkpoints"
    )
    parser.add_argument("--out", type=Path, default=NETWORKS, help="for the network, after each round")
    args = parser.parse_args(words)
    args.work.mkdir(parents=True, exist_ok=True)
    stock = material.gather(args.work / "material.pickle")
    cv2.setNumThreads(1)
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    learner, checkpoint, done = Learner(DetectorLayers(), torch.device("cpu")), args.work / "detector.pt", 0
    if checkpoint.exists():
        done, state = torch.load(checkpoint, weights_only=False)
        learner.restore(state)
    kept: deque[Scene] = deque(maxlen=_KEPT * args.scenes)
    for number in range(done, args.rounds):
        rng, began = np.random.default_rng(number), time.process_time()
        laid = props.make(stock, args.photographed, rng, args.scenes // 25 + 1)
        kept.extend(render(laid, rng) for _ in range(args.scenes))
        scenes, total, rendered = list(kept), torch.zeros(4), time.process_time()
        for step in range(args.steps):
            losses, part = loss_of(learner.layers, scenes, rng), number + (step + 1) / args.steps
            learner.learn(losses.sum(), min(5 * part, 0.8, 1.5 * (1.005 - part / args.rounds)))
            total += losses.detach() / args.steps
        learner.export(args.out / "detector.onnx", 64, 64, any_size=True)
        torch.save([number + 1, learner.state()], checkpoint.with_suffix(".new"))
        checkpoint.with_suffix(".new").replace(checkpoint)
        seconds = f"{rendered - began:.0f} and {time.process_time() - rendered:.0f}"
        print(
            f"round {number + 1}/{args.rounds}, losses {total.numpy().round(3)}, CPU seconds {seconds}",
            flush=True,
        )


if __name__ == "__main__":
    main()
