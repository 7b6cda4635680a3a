"""The recognizer on what training never saw: other makers' decks, other fonts, and things that are not cards.

python -m tests.benchmarks.photos      (needs the `train` extra, gnome-cards-data and the UNSEEN_FONTS)
"""

from collections import Counter
from itertools import pairwise

import cv2
import numpy as np

from companion.euchre.cards import CARDS, Card, Rank, Suit, pack
from companion.simulation.faces import cut_out, draw_back
from companion.vision.recognizer import Recognizer
from models.material import UNSEEN_ART, UNSEEN_FONTS, alphabets, sheet
from tests.vision.staging import lettered, scatter

SCENES = 6
FIFTH = {"rank_height": 0.11, "rank_width": 0.08, "gap": 0.015, "pip_height": 0.075}
"""An index a fifth as tall as its card."""
BANDS = (0.15, 0.5, 0.8, 0.95, 0.99, 0.999, 1.01)


def _makers_deck(name):
    rows = sheet(name)
    ranks = [Rank.ACE, *list(Rank)[:-1]]
    return {
        Card(rank, suit): cut_out(cell[2:-2, 2:-2])
        for suit, row in zip(Suit, rows, strict=False)
        for rank, cell in zip(ranks, row, strict=True)
    }


def _measure(recognizer, decks, heights, elevations, stated, scenes=SCENES):
    """All 52 cards count. `stated` gathers each index's confidence, and whether it was right."""
    count = Counter()
    for seed in range(scenes * len(decks)):
        rng = np.random.default_rng(seed)
        cards, height = [CARDS[n] for n in rng.permutation(52)[:12]], int(rng.integers(*heights))
        camera = {"elevation": rng.uniform(*elevations), "light": rng.uniform(0.4, 1)}
        photo, middles = scatter(decks[seed % len(decks)], seed, cards, height, **camera)
        read = [seen.card for seen in recognizer.cards(photo)]
        count.update(cards=len(cards), right=len({*read} & {*cards}), invented=len({*read} - {*cards}))
        count.update(twice=len(read) - len({*read}))
        squash = (1, np.sin(np.radians(camera["elevation"])))
        for seen in recognizer.sightings(photo, (11, 50)):
            nearest = np.argsort(np.linalg.norm((np.array([*middles.values()]) - seen.at) / squash, axis=1))[
                :2
            ]
            stated.append((seen.confidence, seen.card in [cards[n] for n in nearest]))
    return "{right}/{cards} read, {invented} invented, {twice} listed twice".format_map(count)


def main():
    cv2.setNumThreads(1)
    recognizer, stated = Recognizer(), []
    usual = ((110, 220), (40, 90), stated)
    for name in UNSEEN_ART:
        print(f"deck {name}:", _measure(recognizer, [_makers_deck(name)], *usual))
    fonts = [lettered(n, alphabets(package)[0], **FIFTH) for n, package in enumerate(UNSEEN_FONTS)]
    print("unseen fonts:", _measure(recognizer, fonts, *usual, scenes=3))
    for name, heights, elevations in (
        ("indices 14 px tall, overhead", (70, 71), (85, 90)),
        ("indices 18 px tall, overhead", (90, 91), (85, 90)),
        ("indices 30 px tall, squashed from 30 degrees", (150, 151), (30, 30)),
    ):
        print(f"unseen fonts, {name}:", _measure(recognizer, fonts, heights, elevations, stated, scenes=4))
    backs = {card: draw_back(1000 + n) for n, card in enumerate(pack())}
    print("cards seen in 120 backs:", sum(len(recognizer.cards(scatter(backs, n)[0])) for n in range(10)))
    confidences, right = np.array(stated).T
    for low, high in pairwise(BANDS):
        if (band := (low <= confidences) & (confidences < high)).any():
            print(f"stated {confidences[band].mean():.4f}: right {right[band].mean():.4f} of {band.sum()}")


if __name__ == "__main__":
    main()
