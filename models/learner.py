"""How a network is trained, started from an exported one, and exported for OpenCV."""

import copy
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor, nn


@torch.no_grad()
def _start_from(layers: nn.Module, path: Path, run: Callable[[], object]) -> None:
    """Take the weights of an exported network. `run` shows `layers` a batch.

    The export folded each batch normalization into the convolution before it. They are parted again with the
    batch's statistics, which leaves the network's answers as they were. New rows of the head stay at zero.
    """
    graph = onnx.load(path).graph
    stored = {
        each.name: torch.tensor(np.array(onnx.numpy_helper.to_array(each))) for each in graph.initializer
    }
    nodes = [node for node in graph.node if node.op_type in ("Conv", "MatMul", "Gemm")]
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
        self._blend = torch.optim.swa_utils.get_ema_multi_avg_fn(0.99)  # type: ignore[no-untyped-call]
        inner = {n for n, p in layers.named_parameters() if p.ndim > 1 and "head" not in n and p.shape[1] > 3}
        self._inner = [p for name, p in layers.named_parameters() if name in inner]
        self._momenta = [torch.zeros_like(p) for p in self._inner]
        rest = [p for name, p in layers.named_parameters() if name not in inner]
        self._adam = torch.optim.AdamW(rest, betas=(0.9, 0.99), weight_decay=0.01, fused=True)

    def start_from(self, path: Path, run: Callable[[], object]) -> None:
        _start_from(self.layers, path, run)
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
            self._blend(*map(_numbers, (self.average, self.layers)), 0)

    def state(self) -> list[object]:
        return [self.layers.state_dict(), self.average.state_dict(), self._adam.state_dict(), self._momenta]

    def restore(self, state: list) -> None:  # type: ignore[type-arg]
        for part, saved in zip((self.layers, self.average, self._adam), state, strict=False):
            part.load_state_dict(saved)
        self._momenta = state[3]

    def export(self, path: Path, crop: tuple[int, int] | None) -> None:
        width, height = crop or (64, 64)
        with warnings.catch_warnings(action="ignore"):
            torch.onnx.export(
                copy.deepcopy(self.average).cpu(),
                (torch.zeros(1, 3, height, width),),
                path,
                input_names=["pixels"],
                dynamic_axes=None if crop else {"pixels": {2: "height", 3: "width"}},
                opset_version=13,
                dynamo=False,
            )


def _numbers(layers: nn.Module) -> list[Tensor]:
    return [each for each in (*layers.parameters(), *layers.buffers()) if each.is_floating_point()]


def _orthogonal(matrix: Tensor) -> Tensor:
    """Bring the singular values near 1 by Newton-Schulz steps, worked on the small Gram matrix."""
    matrix = matrix / (matrix.norm() + 1e-9)
    gram = matrix @ matrix.T
    whole = one = torch.eye(len(gram), device=gram.device)
    for _ in range(5):
        step = 3.4445 * one - 4.775 * gram + 2.0315 * gram @ gram
        whole, gram = step @ whole, step @ gram @ step
    return whole @ matrix
