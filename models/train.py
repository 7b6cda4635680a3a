"""Train the detector, or the three readers. After a stop, it goes on from the last checkpoint.

Each round renders a lesson of new scenes, and takes some steps on the latest lessons.
"""

import argparse
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.utils.data import DataLoader

from companion.paths import NETWORKS
from companion.vision.reading.places import BODY, CROP
from models import lessons, material
from models.detector import lessons as detector_lessons
from models.layers import BodyLayers, DetectorLayers, FinderLayers, ReaderLayers
from models.learner import Learner

_CHECKPOINTS = 20  # A run saves its work this many times.
_WARMING = 0.01  # The steps grow for this share of a run, and then shrink evenly to nearly nothing.
_PRACTICED = 0.6  # A network that was trained before takes smaller steps, so as to keep what it knows.


class Course(NamedTuple):
    layers: Callable[[], nn.Module]
    loss: Callable[..., Tensor]
    batch: int
    crop: tuple[int, int] | None = None
    """The one size of picture that the network takes, if it does not take any."""


COURSES = {
    "detector": {"detector": Course(DetectorLayers, detector_lessons.loss, 16)},
    "readers": {
        "finder": Course(FinderLayers, lessons.finder_loss, 24),
        "reader": Course(ReaderLayers, lessons.reader_loss, 160, CROP),
        "body": Course(BodyLayers, lessons.body_loss, 64, BODY),
    },
}


class Shelf:
    """The latest examples for one network, on the device that trains it."""

    def __init__(self, first: Sequence[Tensor], kept: int, device: torch.device) -> None:
        self._size, self._added = kept * len(first[0]), 0
        self._columns = [each.new_empty((self._size, *each.shape[1:]), device=device) for each in first]

    def add(self, examples: Sequence[Tensor]) -> None:
        rows = (self._added + torch.arange(len(examples[0]))) % self._size
        for column, new in zip(self._columns, examples, strict=True):
            column[rows] = new.to(column.device)
        self._added += len(rows)

    def draw(self, count: int) -> list[Tensor]:
        rows = torch.randint(min(self._added, self._size), (count,), device=self._columns[0].device)
        return [each[rows].float() if each.is_floating_point() else each[rows] for each in self._columns]


def _arguments(words: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m models.train", description=__doc__)
    parser.add_argument("networks", choices=[*COURSES, "packages"], help="or list the Debian packages needed")
    parser.add_argument("--start", type=Path, metavar="DIR", help="go on from these networks")
    parser.add_argument("--rounds", type=int, default=500)
    parser.add_argument("--scenes", type=int, default=200, help="new scenes a round")
    parser.add_argument("--steps", type=int, default=60, help="a round")
    parser.add_argument("--batches", type=int, default=1, help="how many of the usual size a step takes")
    parser.add_argument("--kept", type=int, default=30, help="how many lessons are trained on at once")
    parser.add_argument("--workers", type=int, default=0, help="processes that render beside the training")
    parser.add_argument("--photographed", type=Path, metavar="DIR", help="with hands/*.png and tables/*.jpg")
    parser.add_argument("--work", type=Path, default=Path(__file__).parent / "work", help="for checkpoints")
    parser.add_argument("--out", type=Path, default=NETWORKS, help="for the networks")
    return parser.parse_args(words)


class _Lessons(torch.utils.data.Dataset[lessons.Lesson]):
    """Each round's lesson, by its number. A worker of the loader renders it."""

    def __init__(self, args: argparse.Namespace) -> None:
        self._args, self._material = args, material.gather(args.work / "material.pickle")

    def __getitem__(self, number: int) -> lessons.Lesson:
        args, rng = self._args, np.random.default_rng(number)
        if args.networks == "detector":
            return detector_lessons.prepare(self._material, rng, args.scenes, args.photographed)
        return lessons.prepare(self._material, rng, args.scenes, args.start or NETWORKS)

    def of(self, rounds: range) -> Iterator[dict[str, list[Tensor]]]:
        return iter(DataLoader(self, None, sampler=rounds, num_workers=self._args.workers))


def main(words: list[str] | None = None) -> None:
    args = _arguments(words)
    if args.networks == "packages":
        print(*material.PACKAGES)
        return
    for folder in (args.work, args.out):
        folder.mkdir(parents=True, exist_ok=True)
    cv2.setNumThreads(1)
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    torch.backends.cudnn.benchmark = True
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    courses, checkpoint, done = COURSES[args.networks], args.work / f"{args.networks}.pt", 0
    learners = {name: Learner(course.layers(), device) for name, course in courses.items()}
    if checkpoint.exists():
        done, states = torch.load(checkpoint, device)
        for name, learner in learners.items():
            learner.restore(states[name])

    shelves: dict[str, Shelf] = {}
    losses: dict[str, list[Tensor]] = {name: [] for name in courses}
    began, pace = time.monotonic(), _PRACTICED if args.start else 1
    for number, lesson in enumerate(_Lessons(args).of(range(done, args.rounds)), done):
        for name, (_, loss_of, batch, _) in courses.items():
            if name not in shelves:
                shelves[name] = Shelf(lesson[name], args.kept, device)
            (shelf := shelves[name]).add(lesson[name])
            learner, count = learners[name], batch * args.batches
            if args.start and not number:
                run = partial(loss_of, learner.layers, *shelf.draw(4 * batch))
                learner.start_from(args.start / f"{name}.onnx", run)
            for step in range(args.steps):
                loss, part = (
                    loss_of(learner.layers, *shelf.draw(count)),
                    (number + step / args.steps) / args.rounds,
                )
                learner.learn(loss, pace * min(part / _WARMING, 1.005 - part))
                losses[name].append(loss.detach())
        if (number + 1) * _CHECKPOINTS % args.rounds < _CHECKPOINTS:
            for name, learner in learners.items():
                learner.export(args.out / f"{name}.onnx", courses[name].crop)
            states = {name: learner.state() for name, learner in learners.items()}
            torch.save([number + 1, states], checkpoint.with_suffix(".new"))
            checkpoint.with_suffix(".new").replace(checkpoint)
            means = ", ".join(f"{name} {torch.stack(each).mean():.3f}" for name, each in losses.items())
            print(
                f"round {number + 1}/{args.rounds}, {time.monotonic() - began:.0f} s, loss: {means}",
                flush=True,
            )
            losses = {name: [] for name in courses}


if __name__ == "__main__":
    main()
