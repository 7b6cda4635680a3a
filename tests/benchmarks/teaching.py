"""Teach unusual decks from one photo each, then read them in other scenes.

python -m tests.benchmarks.teaching      (needs the `train` extra, gnome-cards-data,
fonts-blankenburg and fonts-kaushanscript)
"""

import time
from collections import Counter

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from companion.errors import InputError
from companion.euchre.cards import BENNY, CARDS, pack
from companion.simulation.lettering import trim
from companion.vision.reading.recognizer import Recognizer
from companion.vision.reading.teaching import Teacher
from models.material import FOREIGN_ART, UNSEEN_ART, files
from tests.benchmarks.photos import makers_deck
from tests.vision.staging import RUNES, emblems, four_rows, lettered, scatter

SCENES = 4


def _font(package, courts):
    font = ImageFont.truetype(files(package, ".ttf", ".otf")[0], 100)
    letters = {}
    for label, text in zip([*"23456789", "10", *"JQKA"], [*"23456789", "10", *courts], strict=True):
        canvas = Image.new("L", (240, 240))
        ImageDraw.Draw(canvas).text((40, 40), text, 255, font)
        letters[label] = trim(np.array(canvas))
    return letters


def decks():
    return {
        "German blackletter": lettered(101, _font("fonts-blankenburg", "BDKA")),
        "French script, four indices": lettered(102, _font("fonts-kaushanscript", "VDR1"), four_indices=True),
        "runes and emblems": lettered(103, RUNES, pips=emblems()),
    }


def measure(recognizer, faces, scenes=SCENES, laid_from=None):
    """Cards 120 to 220 pixels tall, from 40 to 90 degrees above the table, in full to half light."""
    count, laid_from = Counter(), laid_from or pack()
    for seed in range(scenes):
        rng = np.random.default_rng(seed)
        cards = [laid_from[n] for n in rng.permutation(len(laid_from))[:12]]
        camera = {"elevation": rng.uniform(40, 90), "light": rng.uniform(0.5, 1)}
        photo, _ = scatter(faces, seed, cards, int(rng.integers(120, 220)), **camera)
        read, laid = {seen.card for seen in recognizer.cards(photo)} & set(pack()), set(cards) & set(pack())
        count.update(cards=len(laid), right=len(read & laid), invented=len(read - laid))
    return f"{count['right']}/{count['cards']} read, {count['invented']} invented"


def jokers():
    """Seven makers' jokers, each taught from one picture and then looked for among its deck's cards."""
    count = Counter()
    for name in (*UNSEEN_ART, *FOREIGN_ART):
        faces, teacher = makers_deck(name), Teacher(name)
        try:
            teacher.show_card(BENNY, scatter(faces, 1000, [BENNY], 240)[0])
        except InputError:
            count["refused"] += 1
            continue
        recognizer = Recognizer([teacher.deck()])
        for seed in range(4):
            cards = [BENNY, *pack()[seed::8]]
            read = {seen.card for seen in recognizer.cards(scatter(faces, seed, cards, 180, 60)[0])}
            count.update(shown=1, read=BENNY in read, invented=len(read - {*cards}))
    return dict(count)


def main():
    print("jokers:", jokers())
    taught = []
    for name, faces in (unusual := decks()).items():
        photo, start = four_rows(faces, 1000), time.process_time()
        teacher = Teacher(name)
        teacher.show_rows(photo)
        taught.append(teacher.deck())
        recognizer = Recognizer(taught[-1:])
        print(f"{name}: learned {len(teacher.learned)} cards in {time.process_time() - start:.1f} s")
        print("  untaught:", measure(Recognizer(), faces))
        print("  taught:", measure(recognizer, faces))
        print("  its 2 to 8:", measure(recognizer, faces, 2, [card for card in CARDS if card not in pack()]))
    together = Recognizer(taught)
    for name, faces in {**unusual, "an ordinary deck": lettered(104)}.items():
        print(f"all three selected, {name}:", measure(together, faces, SCENES // 2))


if __name__ == "__main__":
    main()
