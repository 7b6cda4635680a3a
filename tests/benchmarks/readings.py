"""Remakes tests/simulation/readings.json: what the real recognizer makes of cards in hard rendered scenes.

Each scene has its own deck and cloth, a low camera, dim light, blur and noise, and cards that overlap. It is
filmed twice, through JPEG. Run it again whenever the networks change.
"""

import argparse
import json
import math
from collections import Counter, defaultdict
from dataclasses import replace
from random import Random

import cv2
import numpy as np

from companion.euchre.cards import LARGEST_PACK, Card
from companion.euchre.game import Game
from companion.simulation.faces import Design
from companion.simulation.optics import Viewpoint
from companion.simulation.render import Renderer
from companion.simulation.script import Piece, Pose, Scene, Script, Setting
from companion.vision.reading.recognizer import Recognizer
from tests.simulation.noisy import READINGS, covers

FACES = [*LARGEST_PACK, *map(Card.parse, ("2S", "6S", "4S", "6H", "4H"))]
"""Every card that is played with, and the score cards."""


def stage(seed):
    rng, usual = Random(f"hard {seed}"), Setting.random(10**6 + seed)
    elevation = rng.uniform(30, 60)
    slope = math.sin(math.radians(elevation))
    scale = rng.uniform(105, 130) / slope**0.5
    view = Viewpoint(elevation, 0, scale, size=(round(9 * scale), round(6 * scale * slope)))
    setting = replace(usual, viewpoint=view, light=rng.uniform(0.35, 0.8), blur=rng.uniform(0.4, 1.1))
    script = Script(
        replace(setting, noise=rng.uniform(1.5, 5)), Game(), scenes=[Scene(0, view, setting.light)]
    )
    for number, card in enumerate(rng.sample(FACES, 28)):
        at = complex(number % 7 - 3 + rng.gauss(0, 0.12), number // 7 - 1.7 + rng.gauss(0, 0.12))
        pose = Pose(at, rng.uniform(0, math.tau))
        script.pieces.append(Piece(card, [(0, pose), (1, pose)]))
    return script, rng.randint(60, 85)


def sample(seed, recognizer):
    """For each card with both corners in view: their odds in each frame, then its phantoms."""
    script, quality = stage(seed)
    view, renderer, design = (
        script.setting.viewpoint,
        Renderer(script),
        Design.random(np.random.default_rng(script.setting.deck)),
    )
    index = complex(design.margin[0] + (design.rank_width - design.width) / 2, design.margin[1] - 0.5)
    index += design.index_height / 2 * 1j
    poses = [piece.pose(0) for piece in script.pieces]
    marks = [[["", ""], ["", ""]] for _ in poses]
    for look in range(2):
        jpeg = cv2.imencode(".jpg", renderer.frame(0), [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
        for sighting in recognizer.sightings(cv2.imdecode(jpeg, cv2.IMREAD_COLOR), (11, 45)):
            odds = " ".join(
                f"{card}{min(int(1000 * p), 999) / 1000:.3f}".replace("0.", ".")
                for card, p in sighting.odds.items()
            )
            at = complex(*sighting.at)
            miss, number, side = min(
                (abs(own(pose, view, at) - side * index), number, side)
                for number, pose in enumerate(poses)
                for side in (1, -1)
            )
            if miss < 0.4 * design.index_height:
                marks[number][side < 0][look] = marks[number][side < 0][look] or odds
                continue
            under = [n for n, pose in enumerate(poses) if covers(pose, pose.place(own(pose, view, at)))]
            number = under[-1] if under else number
            offset = own(poses[number], view, at)
            down = own(poses[number], view, at + complex(*sighting.down)) - offset
            again = [each for each in marks[number][2:] if abs(complex(*each[:2]) - offset) < 0.08]
            if not again:
                place = [round(part, 2) for part in (offset.real, offset.imag, down.real, down.imag)]
                marks[number] += (again := [[*place, "", ""]])
            again[0][4 + look] = odds
    for number, piece in enumerate(script.pieces):
        corners = [poses[number].place(side * index) for side in (1, -1)]
        if not any(covers(above, corner) for above in poses[number + 1 :] for corner in corners):
            yield piece.card, marks[number]


def own(pose, view, at):
    """A point of the picture as a card has it. Perspective is slight across one card."""
    middle = pose.seen(view)
    x, y = ((pose.seen(view, way) - pose.seen(view, -way)) for way in (0.5, 0.5j))
    return complex(((at - middle).conjugate() * y).imag, (x.conjugate() * (at - middle)).imag) / (
        (x.conjugate() * y).imag
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenes", type=int, default=120)
    scenes = parser.parse_args().scenes
    cv2.setNumThreads(1)
    recognizer, samples, count = Recognizer(), defaultdict(list), Counter()
    for seed in range(scenes):
        for card, marks in sample(seed, recognizer):
            samples[str(card)].append(marks)
            best = [odds.partition(".")[0] for corner in marks[:2] for odds in corner]
            count.update(cards=1, readings=4, missed=best.count(""), right=best.count(str(card)))
            count.update(phantoms=len(marks[2:]), cards_missed=not any(best))
    count["wrong"] = count["readings"] - count["missed"] - count["right"]
    text = json.dumps({"count": count, "samples": dict(sorted(samples.items()))}, separators=(",", ":"))
    READINGS.write_text(text.replace("]]],", "]]],\n") + "\n")
    print(json.dumps(count))


if __name__ == "__main__":
    main()
