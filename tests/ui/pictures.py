"""Remakes docs/pictures from the real app, watching a simulated table: python -m tests.ui.pictures

Given a folder, it fills that instead, with every screen at three sizes.
"""

import sys
import tempfile
from pathlib import Path

import cv2

from companion.euchre import events as ev
from companion.euchre.cards import pack
from companion.simulation.mishaps import Mishap
from tests.ui.evening import Evening, in_rows, simulate
from tests.ui.tablet import Tablet
from tests.ui.tour import NAMES, name_seats, rough_evening, tour

DOCS = Path(__file__).parents[2] / "docs" / "pictures"
IN_DOCS = {"table": (1024, 640), "camera": (800, 480), "ruling": (800, 480)}
SIZES = [(800, 480), (1280, 800), (800, 1280)]


def filmed(tablet):
    """Like `tour`, for the screens that need a camera."""
    script, frames = simulate(1, ev.Start(), hands=5, planted={1: [Mishap.RENEGE]})
    tablet.tap("New game", f"{script.truth.hands[0].dealer.name.title()} deals")
    name_seats(tablet, NAMES)
    tablet.tap("Deal")
    evening = Evening(tablet, frames, script.taps, script.truth)

    def reach(hand, cards):
        def there():
            now = tablet.game.hand
            return now.number == hand and now.upcard and sum(len(each.plays) for each in now.tricks) >= cards

        assert evening.watch(there)

    reach(1, 2)
    tablet.tap("Camera")
    reach(1, 4)
    yield "camera"
    tablet.tap("Back")
    assert evening.watch_for_ruling()
    yield "ruling"
    tablet.tap("Uphold")
    reach(2, 0)
    tablet.wait(0.5)
    yield "upcard"
    tablet.tap("Menu", "Settings", "Camera's picture in play", "Back")
    reach(2, 7)
    yield "live-picture"
    tablet.tap("Menu", "Settings", "Camera's picture in play", "Back")
    reach(5, 11)
    yield "table"
    tablet.tap("Camera", "Teach a deck", "Teach a new deck", "Done")
    tablet.show(in_rows(pack()))
    tablet.tap("Take the picture")
    yield "taught"
    tablet.tap("Save")
    tablet.wait(30)
    yield "decks"


def shoot(walk, wanted, port="none"):
    """`wanted` gives the path and size of each picture of a screen."""
    with tempfile.TemporaryDirectory() as folder, Tablet(Path(folder), port=port) as tablet:
        for screen in walk(tablet):
            for path, size in wanted(screen):
                tablet.turn(size)
                path.parent.mkdir(parents=True, exist_ok=True)
                squeeze = [cv2.IMWRITE_PNG_COMPRESSION, 9 if path.parent == DOCS else 1]
                path.write_bytes(cv2.imencode(".png", tablet.picture(), squeeze)[1])


def main(folder=None):
    def for_docs(screen):
        return [(DOCS / f"{screen}.png", IN_DOCS[screen])] if screen in IN_DOCS else []

    def every(prefix):
        return lambda screen: [
            (Path(folder) / f"{w}x{h}" / f"{prefix}{screen}.png", (w, h)) for w, h in SIZES
        ]

    if folder:
        shoot(tour, every(""))
        shoot(rough_evening, every(""))
        shoot(filmed, every("filmed-"), port="mock")
    else:
        shoot(filmed, for_docs)


if __name__ == "__main__":
    main(*sys.argv[1:])
