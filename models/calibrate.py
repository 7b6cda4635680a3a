"""Fit how far the finder, the index and the body are each trusted, and show how true the odds then are.

It prints the weights to put in companion/vision/reading/odds.py, and writes ordinary.npz beside the networks.
"""

import argparse
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from companion.euchre.cards import Rank
from companion.paths import NETWORKS
from companion.vision.reading.networks import (
    JOKER,
    LABELS,
    Body,
    BodyReader,
    Finder,
    Reader,
    Reading,
    distinct,
)
from companion.vision.reading.odds import KNOWN, WEIGHTS, Belief, Weights
from companion.vision.reading.places import BODY, BODY_INDEX, Array, Pyramid, bodies, cut, moved, moves, sizes
from models import material
from models.lessons import mine
from models.printer import Rng
from models.scenes import Scenes, render

_BANDS = (0.15, 0.5, 0.8, 0.95, 0.99, 0.999, 1.01)


class Sample(NamedTuple):
    """What is said of each proposed place, and its card's number in `KNOWN`. One past them is no card."""

    chances: Array
    reading: Reading
    body: Body
    truth: Array

    def odds(self, weights: Weights) -> tuple[Array, Array]:
        """By the index alone, and with the body."""
        belief = Belief.of_index(self.reading, self.chances, weights=weights)
        return belief.odds(), belief.with_body(self.body, weights).odds()

    def surprise(self, weights: Weights) -> float:
        rows = np.arange(len(self.truth))
        chances = [np.column_stack([odds, 1 - odds.sum(1)])[rows, self.truth] for odds in self.odds(weights)]
        return float(-np.log(np.array(chances) + 1e-7).mean())


def gather(scenes: Scenes, networks: Path) -> Sample:
    finder, reader, body = Finder(networks), Reader(networks), BodyReader(networks)
    chances, crops, cards, truth = [], [], [], []
    for number, image in enumerate(scenes.images):
        pyramid, (places, chance) = Pyramid(image), finder(image, 0.22)
        best = distinct(places, chance, 50, rough=True)
        places = moved(places[best], reader(pyramid.cut(places[best])).moves)
        indices = scenes.indices[(scenes.indices["scene"] == number) & (scenes.indices["shown"] > 0)]
        for place, odds in zip(places, chance[best], strict=True):
            if (card := _card_at(place, indices)) is not None:
                crops.append(pyramid.cut(place[None])[0])
                said = reader(crops[-1][None])
                around = bodies(moved(place[None], said.moves), said.leftward > 0)
                cards.append(pyramid.cut(around, BODY, BODY_INDEX)[0])
                chances.append(odds)
                truth.append(card)
    return Sample(np.array(chances), reader(np.array(crops)), body(np.array(cards)), np.array(truth))


def _card_at(place: Array, indices: Array) -> int | None:
    """None where the place is neither on an index nor clear of one, or the index means nothing untaught."""
    errors = np.abs(moves(indices["place"], place[None]) / [(0.2, 0.2), (0.33, 0.45), (0.55, 0.6)]).max(
        (1, 2)
    )
    if not len(indices) or errors.min() > 1.7:
        return len(KNOWN)
    index = indices[errors.argmin()]
    if errors.min() > 1 or LABELS[index["label"]] == "?":
        return None
    return len(KNOWN) - 1 if index["rank"] == len(Rank) else int(index["suit"] * len(Rank) + index["rank"])


def fit(sample: Sample) -> Weights:
    """Move one weight at a time, by ever smaller steps, while that helps."""
    best, least = WEIGHTS, sample.surprise(WEIGHTS)
    for step in (0.16, 0.16, 0.08, 0.08, 0.04, 0.04, 0.02, 0.02):
        for name in Weights._fields:
            for change in (step, -step):
                while True:
                    tried = best._replace(**{name: round(getattr(best, name) + change, 2)})
                    if (surprise := sample.surprise(tried)) >= least:
                        break
                    best, least = tried, surprise
    return best


def report(sample: Sample, weights: Weights) -> None:
    real = sample.truth < len(KNOWN) - 1
    for name, odds in zip(("index alone", "with the body"), sample.odds(weights), strict=True):
        said, stated = odds.argmax(1), odds.max(1)
        suits, ranks = np.not_equal(np.divmod(said, len(Rank)), np.divmod(sample.truth, len(Rank)))[:, real]
        print(
            f"{name}: of {real.sum()} indices, wrong rank {ranks.mean():.2%}, wrong suit {suits.mean():.2%}"
        )
        for low, high in pairwise(_BANDS):
            if (band := (low <= stated) & (stated < high)).any():
                right = (said == sample.truth)[band].mean()
                print(f"  stated {stated[band].mean():.4f}: right {right:.4f} of {band.sum()}")


def save_ordinary(scenes: Scenes, networks: Path, rng: Rng) -> None:
    """Write what a taught deck is told apart from: the features of ordinary indices and false alarms."""
    examples = mine(Finder(networks), scenes, rng)
    clear = scenes.indices[(scenes.indices["shown"] == 1) & (sizes(scenes.indices["place"]) > 17)]
    jokers = clear[clear["label"] == LABELS.index(JOKER)][::2][:20]
    kinds = [(examples[examples["present"] == 0][::3][:200], -1, -1), (jokers, len(Rank), -1)]
    for label, suit in np.ndindex(len(Rank), 4):
        kinds.append((clear[(clear["label"] == label) & (clear["suit"] == suit)][::2][:10], label, suit))
    crops = np.array([cut(scenes.images[x["scene"]], x["place"]) for rows, _, _ in kinds for x in rows])
    ranks, suits = np.array([meaning for rows, *meaning in kinds for _ in rows], np.int8).T
    features = Reader(networks)(crops).features
    levels = np.rint(255 * features / (features.max(1, keepdims=True) + 1e-6)).astype(np.uint8)
    np.savez_compressed(networks / "ordinary.npz", features=levels, ranks=ranks, suits=suits)


def main(words: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m models.calibrate", description=__doc__)
    parser.add_argument("--scenes", type=int, default=500, help="to fit on, and as many to check on")
    parser.add_argument("--networks", type=Path, default=NETWORKS)
    parser.add_argument("--work", type=Path, default=Path(__file__).parent / "work", help="training's")
    args = parser.parse_args(words)
    cv2.setNumThreads(1)
    args.work.mkdir(parents=True, exist_ok=True)
    stock, rng = material.gather(args.work / "material.pickle"), np.random.default_rng(2**40)
    fitting, checking = (gather(render(stock, rng, args.scenes), args.networks) for _ in range(2))
    print(weights := fit(fitting))
    report(checking, weights)
    save_ordinary(render(stock, rng, 3 * args.scenes), args.networks, rng)


if __name__ == "__main__":
    main()
