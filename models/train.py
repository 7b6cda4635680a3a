"""Train the finder, the reader and the body reader. After a stop, it goes on from the last whole round.

Each round renders new scenes, gathers what the finder proposes in them, and trains each network.
"""

import argparse
import time
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import torch

from companion.paths import NETWORKS
from companion.vision.reading.places import BODY, CROP, Array
from models import batches, material
from models.layers import BodyLayers, FinderLayers, Learner, ReaderLayers
from models.scenes import Scenes, render

_KEPT = 12
"""How many rounds' scenes are trained on at once."""


def _arguments(words: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m models.train", description=__doc__)
    parser.add_argument("--packages", action="store_true", help="list the Debian packages needed, and stop")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--start", type=Path, metavar="DIR", help="go on from these networks, not from nothing"
    )
    parser.add_argument("--rounds", type=int, default=42)
    parser.add_argument("--scenes", type=int, default=1400, help="new scenes a round")
    parser.add_argument("--finder-steps", type=int, default=450, help="a round, of 32 windows each")
    parser.add_argument("--reader-steps", type=int, default=380, help="a round, of 128 crops each")
    parser.add_argument("--body-steps", type=int, default=380, help="a round, of 96 crops each")
    parser.add_argument("--work", type=Path, default=Path(__file__).parent / "work", help="for checkpoints")
    parser.add_argument("--out", type=Path, default=NETWORKS, help="for the networks, after each round")
    return parser.parse_args(words)


def main(words: list[str] | None = None) -> None:
    args = _arguments(words)
    if args.packages:
        print(*material.PACKAGES)
        return
    for folder in (args.work, args.out):
        folder.mkdir(parents=True, exist_ok=True)
    stock = material.gather(args.work / "material.pickle")
    cv2.setNumThreads(1)
    torch.manual_seed(args.seed)
    torch.set_flush_denormal(True)
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    finder, reader, body = (Learner(kind(), device) for kind in (FinderLayers, ReaderLayers, BodyLayers))
    courses = {
        "finder": (finder, batches.finder_loss, args.finder_steps, 32),
        "reader": (reader, batches.reader_loss, args.reader_steps, 128),
        "body": (body, batches.body_loss, args.body_steps, 96),
    }
    # A network that has been trained before takes smaller steps, so as to keep what it knows.
    trained = [name for name in courses if args.start and (args.start / f"{name}.onnx").exists()]
    if args.start and not trained:
        raise SystemExit(f"{args.start} has no networks")
    checkpoint, done, examples = args.work / "checkpoint.pt", 0, []
    if checkpoint.exists():
        done, states, examples = torch.load(checkpoint, device, weights_only=False)
        for learner, state in zip((finder, reader, body), states, strict=True):
            learner.restore(state)
    elif args.start:
        rng = np.random.default_rng(args.seed)
        scenes = render(stock, rng, min(args.scenes, 100))
        sample = [(scenes, batches.mine(finder.average, scenes, rng))]
        for name, (learner, loss_of, _, batch) in courses.items():
            run = partial(loss_of, learner.layers, sample, rng, 4 * batch)
            if name in trained:
                learner.start_from(args.start / f"{name}.onnx", run)
            elif learner is body and "reader" in trained:
                learner.start_from(args.start / "reader.onnx", run, most=3)
    shards = [(_load(args.work, done - len(examples) + n), kept) for n, kept in enumerate(examples)]

    for number in range(done, args.rounds):
        rng, times = np.random.default_rng([args.seed, number]), [time.process_time()]
        scenes = render(stock, rng, args.scenes)
        for name, array in scenes._asdict().items():
            np.save(args.work / f"{name}-{number % (_KEPT + 1)}.npy", array)
        shards = [*shards, (scenes, batches.mine(finder.average, scenes, rng))][-_KEPT:]
        times.append(time.process_time())
        report = f"round {number + 1}/{args.rounds}"
        for name, (learner, loss_of, steps, batch) in courses.items():
            total, pace = 0.0, 0.4 if name in trained else 1
            for step in range(steps):
                loss = loss_of(learner.layers, shards, rng, batch)
                learner.learn(loss, pace * _rate(number + (step + 1) / steps, args.rounds))
                total += loss.item() / steps
            report += f", {name} loss {total:.3f}"
            times.append(time.process_time())
        finder.export(args.out / "finder.onnx", 64, 64, any_size=True)
        reader.export(args.out / "reader.onnx", CROP[1], CROP[0], any_size=False)
        body.export(args.out / "body.onnx", BODY[1], BODY[0], any_size=False)
        batches.save_ordinary(args.out / "ordinary.npz", reader.average, *shards[-1])
        states = [learner.state() for learner in (finder, reader, body)]
        torch.save([number + 1, states, [kept for _, kept in shards]], checkpoint.with_suffix(".new"))
        checkpoint.with_suffix(".new").replace(checkpoint)
        print(f"{report}, CPU seconds {np.diff(times).round()}", flush=True)


def _rate(done: float, rounds: int) -> float:
    """Warm up over a fifth of a round, then fall evenly to nearly nothing."""
    return min(5 * done, 1.01 - done / rounds)


def _load(work: Path, number: int) -> Scenes:
    parts: list[Array] = [np.load(work / f"{name}-{number % (_KEPT + 1)}.npy") for name in Scenes._fields]
    return Scenes(*parts)


if __name__ == "__main__":
    main()
