"""The recognizer on what training never saw: other makers' decks, other fonts, and things that are not cards.

python -m tests.benchmarks.photos      (needs the `train` extra, gnome-cards-data and the UNSEEN_FONTS)
"""

from collections import Counter
from itertools import pairwise

import cv2
import numpy as np

from companion.euchre.cards import BENNY, CARDS, Card, Rank, Suit, pack
from companion.simulation.faces import cut_out, draw_back, draw_deck
from companion.vision.reading.recognizer import Recognizer
from models.material import FOREIGN_ART, UNSEEN_ART, UNSEEN_FONTS, alphabets, sheet
from tests.vision.staging import DUTCH, cheapen, lettered, scatter

FIFTH = {"rank_height": 0.11, "rank_width": 0.08, "gap": 0.015, "pip_height": 0.075}
"""An index a fifth as tall as its card."""
BANDS = (0.15, 0.5, 0.8, 0.95, 0.99, 0.999, 1.01)


def makers_deck(name):
    rows = sheet(name)
    ranks = [Rank.ACE, *list(Rank)[:-1]]
    return {BENNY: cut_out(rows[4][0][2:-2, 2:-2])} | {
        Card(rank, suit): cut_out(cell[2:-2, 2:-2])
        for suit, row in zip(Suit, rows, strict=False)
        for rank, cell in zip(ranks, row, strict=True)
    }


def _photos(decks, scenes, heights=(110, 220), elevations=(40, 90), among=CARDS, spoil=None):
    """Each with the middles of its cards, and how far it is squashed."""
    for seed in range(scenes * len(decks)):
        rng = np.random.default_rng(seed)
        cards, height = [among[n] for n in rng.permutation(len(among))[:12]], int(rng.integers(*heights))
        camera = {"elevation": rng.uniform(*elevations), "light": rng.uniform(0.4, 1)}
        photo, middles = scatter(decks[seed % len(decks)], seed, cards, height, **camera)
        if spoil == "mirror":
            photo = cv2.flip(photo, 1)
            middles = {card: (photo.shape[1] - x, y) for card, (x, y) in middles.items()}
        elif spoil:
            photo = cheapen(photo, seed, **spoil)
        yield photo, middles, np.sin(np.radians(camera["elevation"]))


def trials():
    makers, foreign = ([makers_deck(name) for name in names] for names in (UNSEEN_ART, FOREIGN_ART))
    fonts = [lettered(n, alphabets(package)[0], **FIFTH) for n, package in enumerate(UNSEEN_FONTS)]
    holder = {"heights": (105, 125), "elevations": (40, 45), "among": pack()}
    yield "four makers' decks", _photos(makers, 2)
    yield "those, mirrored", _photos(makers, 2, spoil="mirror")
    yield "those, as from a holder at 720p", _photos(makers, 2, **holder, spoil={})
    yield "the same, out of focus", _photos(makers, 2, **holder, spoil={"blur": 1.3})
    yield "the same, overexposed", _photos(makers, 2, **holder, spoil={"exposure": 1.6})
    yield "unseen fonts", _photos(fonts, 1)
    yield "those, indices 30 px tall from 30 degrees", _photos(fonts, 2, (150, 151), (30, 30))
    yield "those, indices 18 px tall, overhead", _photos(fonts, 2, (90, 91), (85, 90))
    yield "those, indices 14 px tall, overhead", _photos(fonts, 2, (70, 71), (85, 90))
    for name, deck in zip((*FOREIGN_ART, "Dutch"), (*foreign, lettered(7, DUTCH)), strict=True):
        yield f"untaught {name}", _photos([deck], 4, (150, 240), among=pack())
    yield "seven makers' jokers", _photos(makers + foreign, 2, (150, 240), among=[BENNY])
    yield "the simulator's jokers", _photos([draw_deck(seed) for seed in range(10)], 2, among=[BENNY])


def measure(recognizer, photos, stated):
    """`stated` gathers each index's confidence, and whether it was right."""
    count = Counter()
    for photo, middles, squash in photos:
        read, cards = [seen.card for seen in recognizer.cards(photo)], list(middles)
        count.update(cards=len(cards), right=len({*read} & {*cards}), invented=len({*read} - {*cards}))
        count.update(twice=len(read) - len({*read}))
        for seen in recognizer.sightings(photo, (11, 50)):
            far = np.linalg.norm((np.array([*middles.values()]) - seen.at) / (1, squash), axis=1)
            stated.append((seen.confidence, seen.card in [cards[n] for n in np.argsort(far)[:2]]))
    return "{right}/{cards} read, {invented} invented, {twice} listed twice".format_map(count)


def main():
    cv2.setNumThreads(1)
    recognizer, stated = Recognizer(), []
    for name, photos in trials():
        print(f"{name}:", measure(recognizer, photos, stated), flush=True)
    backs = {card: draw_back(1000 + n) for n, card in enumerate(pack())}
    print("cards seen in 120 backs:", sum(len(recognizer.cards(scatter(backs, n)[0])) for n in range(10)))
    confidences, right = np.array(stated).T
    for low, high in pairwise(BANDS):
        if (band := (low <= confidences) & (confidences < high)).any():
            print(f"stated {confidences[band].mean():.4f}: right {right[band].mean():.4f} of {band.sum()}")


if __name__ == "__main__":
    main()
