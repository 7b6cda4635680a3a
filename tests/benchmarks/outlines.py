"""The detector on real photos, against the cards that the readers find in them.

python -m tests.benchmarks.outlines PHOTO...

Each photo is shrunk until its cards are of the usual size. Only a card that shows opposite corners has a
known outline, which is taken from them.
"""

import json
import math
import sys
from collections import Counter
from pathlib import Path
from statistics import median

import cv2
import numpy as np

from companion.paths import NETWORKS
from companion.vision.following.corners import outlines_of
from companion.vision.following.detector import USUAL_SIZE, Detector, Map, shrink
from companion.vision.reading.pooling import by_card, together
from companion.vision.reading.recognizer import Recognizer
from companion.vision.sources.pictures import read_picture


def main():
    cv2.setNumThreads(1)
    recognizer, detector, count, errors = Recognizer(), Detector(NETWORKS), Counter(), []
    for path in map(Path, sys.argv[1:]):
        photo = read_picture(path)
        cards = [each for each in by_card(recognizer.sightings(photo)) if together(each).confidence > 0.9]
        if not (known := [each[0] for each in map(outlines_of, cards) if len(each) == 1]):
            continue
        size = median(math.sqrt(each.area) / 2 for each in known)
        found = Map(small := shrink(photo, size / USUAL_SIZE), size / USUAL_SIZE)
        detector.update(found, small, np.ones(found.shape, bool))
        outlines = [outline for outline, shown in found.outlines(found.faces > 0.5) if shown > 0.3]
        for card in known:
            error = min((abs(each.middle - card.middle) / (2 * size) for each in outlines), default=math.inf)
            count.update(cards=1, faces=found.mean(found.faces, card) > 0.5, outlined=error < 0.25)
            errors.append(error)
        count.update(photos=1)
    print(json.dumps(count), f"median error of a middle: {median(errors):.2f} of a card's side")


if __name__ == "__main__":
    main()
