"""The networks in PyTorch, their optimiser, and their export for OpenCV."""

import copy
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from companion.vision.reading.networks import BODY_HEADS, HEADS
from companion.vision.reading.places import BODY, CROP


def convolve(before: int, after: int, stride: int = 1, size: int = 3, dilation: int = 1) -> nn.Sequential:
    padding = dilation * (size - 1) // 2
    return nn.Sequential(
        nn.Conv2d(before, after, size, stride, padding, dilation, bias=False),
        nn.BatchNorm2d(after),
        nn.ReLU(inplace=True),
    )


class FinderLayers(nn.Module):
    """About 1,850 multiply-adds a pixel, which is what following a film can afford."""

    def __init__(self) -> None:
        super().__init__()
        self.early = nn.Sequential(
            convolve(3, 16, 2),
            convolve(16, 24, 2),
            convolve(24, 24),
            convolve(24, 48, 2),
            convolve(48, 48),
        )
        self.wide = nn.Sequential(convolve(48, 48, dilation=2), convolve(48, 48))
        self.mix = convolve(48, 64, size=1)
        self.head = nn.Conv2d(64, 8, 1)
        nn.init.zeros_(self.head.weight)
        self.head.bias = nn.Parameter(torch.tensor([-4.0, 0, 0, 0, 0, 0, 0, 0]))

    def forward(self, picture: Tensor) -> Tensor:
        early = self.early(picture)
        cells: Tensor = self.head(self.mix(early + self.wide(early)))
        return cells


class ReaderLayers(nn.Module):
    """About 10 million multiply-adds a crop."""

    def __init__(self) -> None:
        super().__init__()
        self.shapes = nn.Sequential(
            convolve(3, 24, 2, size=5),
            convolve(24, 32),
            convolve(32, 64, 2),
            convolve(64, 64),
            convolve(64, 96, 2),
            convolve(96, 96),
            nn.Flatten(),
        )
        cells = CROP[0] * CROP[1] // 64
        self.mix = nn.Sequential(nn.Linear(96 * cells, 192, bias=False), nn.BatchNorm1d(192), nn.ReLU())
        self.head = nn.Linear(192, sum(HEADS))
        nn.init.zeros_(self.head.weight)

    def forward(self, crops: Tensor) -> Tensor:
        shapes = self.shapes(crops)
        return torch.cat([self.head(self.mix(shapes)), shapes], 1)


class BodyLayers(nn.Module):
    """About 15 million multiply-adds a crop. The first three layers are the reader's, and start as those."""

    def __init__(self) -> None:
        super().__init__()
        self.shapes = nn.Sequential(
            convolve(3, 24, 2, size=5),
            convolve(24, 32),
            convolve(32, 64, 2),
            convolve(64, 64, 2),
            convolve(64, 64),
        )
        self.layout = nn.Sequential(convolve(64, 96, 2), convolve(96, 96), nn.Flatten())
        cells = BODY[0] * BODY[1] // 256
        self.mix = nn.Sequential(nn.Linear(96 * cells, 128, bias=False), nn.BatchNorm1d(128), nn.ReLU())
        self.head = nn.Linear(128, sum(BODY_HEADS))
        nn.init.zeros_(self.head.weight)
        self.cell_head = nn.Conv2d(64, 5, 1)

    def forward(self, crops: Tensor) -> Tensor:
        """In training it also says of each 8-pixel cell whether it is of this card, and of which suit.

        That teaches it pips, and not to read the card on top, far sooner than one answer a crop does.
        """
        shapes = self.shapes(crops)
        said: Tensor = self.head(self.mix(self.layout(shapes)))
        return torch.cat([said, self.cell_head(shapes).flatten(1)], 1) if self.training else said


@torch.no_grad()
def start_from(layers: nn.Module, path: Path, run: Callable[[], object], most: int | None = None) -> None:
    """Take the weights of an exported network, or of its `most` first layers. `run` shows `layers` a batch.

    The export folded each batch normalization into the convolution before it. They are parted again with the
    batch's statistics, which leaves the network's answers as they were. New rows of the head stay at zero.
    """
    graph = onnx.load(path).graph
    stored = {
        each.name: torch.tensor(np.array(onnx.numpy_helper.to_array(each))) for each in graph.initializer
    }
    nodes = [node for node in graph.node if node.op_type in ("Conv", "MatMul", "Gemm")][:most]
    modules, hooks = list(layers.named_modules()), []
    weighted = [n for n, (_, module) in enumerate(modules) if isinstance(module, nn.Conv2d | nn.Linear)]
    for number, node in zip(weighted, nodes, strict=False):
        (name, module), (weight, *bias) = modules[number], (stored[each] for each in node.input[1:])
        own = dict(module.named_parameters())
        if name == "head":
            own["weight"][: len(weight)], own["bias"][: len(weight)] = weight, bias[0]
        elif node.op_type == "MatMul":
            own["weight"].copy_(weight.T)
            after, norm = modules[number + 1]
            norm.load_state_dict({k: stored.get(f"{after}.{k}", v) for k, v in norm.state_dict().items()})
        else:
            # The optimiser's steps suit filters of about the length that they have at the end of a run.
            scale = weight.flatten(1).norm(dim=1).clip(1e-4) / 1.3
            own["weight"].copy_(weight / scale[:, None, None, None])
            unfold = partial(_unfold, scale.to(own["weight"]), bias[0].to(own["weight"]))
            hooks.append(modules[number + 1][1].register_forward_pre_hook(unfold))
    layers.eval()
    run()
    layers.train()
    for hook in hooks:
        hook.remove()


def _unfold(scale: Tensor, bias: Tensor, norm: nn.Module, given: tuple[Tensor]) -> None:
    variance, mean = torch.var_mean(given[0], (0, 2, 3))
    parts = {"weight": scale * (variance + 1e-5).sqrt(), "bias": scale * mean + bias}
    norm.load_state_dict(parts | {"running_mean": mean, "running_var": variance}, strict=False)


class Learner:
    """A network, a running average of it, and their training.

    Inner weights step along their momentum made orthogonal (the Muon method), which learns more from each
    sample than Adam; Adam keeps the rest.
    """

    def __init__(self, layers: nn.Module, device: torch.device) -> None:
        self.layers = layers.to(device, memory_format=torch.channels_last)  # type: ignore[call-overload]
        self.average = copy.deepcopy(self.layers).eval()
        inner = {n for n, p in layers.named_parameters() if p.ndim > 1 and "head" not in n and p.shape[1] > 3}
        self._inner = [p for name, p in layers.named_parameters() if name in inner]
        self._momenta = [torch.zeros_like(p) for p in self._inner]
        rest = [p for name, p in layers.named_parameters() if name not in inner]
        self._adam = torch.optim.AdamW(rest, betas=(0.9, 0.99), weight_decay=0.01, fused=True)

    def start_from(self, path: Path, run: Callable[[], object], most: int | None = None) -> None:
        start_from(self.layers, path, run, most)
        self.average.load_state_dict(self.layers.state_dict())

    def learn(self, loss: Tensor, rate: float) -> None:
        """Take one step. `rate` runs from 1 down to 0."""
        self.layers.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        self._adam.param_groups[0]["lr"] = 3e-3 * rate
        self._adam.step()
        with torch.no_grad():
            for weight, momentum in zip(self._inner, self._momenta, strict=True):
                assert weight.grad is not None
                momentum.lerp_(weight.grad, 0.1)
                step = _orthogonal(weight.grad.lerp(momentum, 0.9).flatten(1))
                weight.mul_(1 - 3e-4 * rate).sub_(step.view(weight.shape), alpha=0.012 * rate)
            pairs = zip(self.average.state_dict().values(), self.layers.state_dict().values(), strict=True)
            for mean, now in pairs:
                if mean.is_floating_point():
                    mean.lerp_(now, 0.01)

    def state(self) -> list[object]:
        return [self.layers.state_dict(), self.average.state_dict(), self._adam.state_dict(), self._momenta]

    def restore(self, state: list) -> None:  # type: ignore[type-arg]
        for part, saved in zip((self.layers, self.average, self._adam), state, strict=False):
            part.load_state_dict(saved)
        self._momenta = state[3]

    def export(self, path: Path, height: int, width: int, any_size: bool) -> None:
        with warnings.catch_warnings(action="ignore"):
            torch.onnx.export(
                copy.deepcopy(self.average).cpu(),
                (torch.zeros(1, 3, height, width),),
                path,
                input_names=["pixels"],
                dynamic_axes={"pixels": {2: "height", 3: "width"}} if any_size else None,
                opset_version=13,
                dynamo=False,
            )


def _orthogonal(matrix: Tensor) -> Tensor:
    """Bring the singular values near 1 by Newton-Schulz steps, worked on the small Gram matrix."""
    matrix = matrix / (matrix.norm() + 1e-9)
    gram = matrix @ matrix.T
    whole = one = torch.eye(len(gram), device=gram.device)
    for _ in range(5):
        step = 3.4445 * one - 4.775 * gram + 2.0315 * gram @ gram
        whole, gram = step @ whole, step @ gram @ step
    return whole @ matrix
