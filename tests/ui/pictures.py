"""Remakes docs/pictures from the real app, watching a simulated table: python -m tests.ui.pictures

Given a folder, it fills that instead, with a sheet of each screen: a tablet and a phone, each way up.
"""

import sys
import tempfile
from pathlib import Path

import cv2

from tests.ui.tablet import Tablet  # isort: skip

from companion.euchre import events as ev
from companion.euchre.cards import pack
from companion.simulation.mishaps import Mishap
from tests.ui.evening import Evening, in_rows, simulate
from tests.ui.house_tour import house_evening
from tests.ui.looking import contact_sheets
from tests.ui.test_review import walk as review
from tests.ui.tour import NAMES, name_seats, nobody_taps, rough_evening, scorepad, three_handed, tour

DOCS = Path(__file__).parents[2] / "docs" / "pictures"
IN_DOCS = {"table": (1024, 640)} | dict.fromkeys(
    ("camera", "ruling", "new-game", "manual", "guess-stays", "scorepad", "review"), (800, 480)
)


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
    tablet.tap("See the proof")
    while tablet.app.shell.front.quarters % 4:  # to face the reader
        tablet.tap("Turn")
    yield "ruling"
    tablet.tap("Yes, a renege")
    reach(2, 0)
    tablet.wait(0.5)
    yield "upcard"
    tablet.tap("Menu", "More", "Settings", "Show the camera's view", "Back")
    reach(2, 7)
    yield "live-picture"
    tablet.tap("Menu", "More", "Settings", "Show the camera's view", "Back")
    reach(5, 11)
    yield "table"
    tablet.tap("Camera", "Teach a deck", "Teach a new deck", "Done")
    tablet.show(in_rows(pack()))
    tablet.tap("Take the picture")
    yield "taught"
    tablet.tap("Save")
    tablet.wait(30)
    yield "decks"


def main(folder=None):
    walks = [tour, nobody_taps, scorepad, review, filmed]  # The film's table and ruling replace the tour's.
    for walk in [*walks, rough_evening, house_evening, three_handed] if folder else walks:
        port = "mock" if walk is filmed else "none"
        with tempfile.TemporaryDirectory() as data, Tablet(Path(data), port=port) as tablet:
            if folder:
                contact_sheets(tablet, walk(tablet), Path(folder) / walk.__name__)
                continue
            for screen in filter(IN_DOCS.__contains__, walk(tablet)):
                tablet.turn(IN_DOCS[screen])
                cv2.imwrite(str(DOCS / f"{screen}.png"), tablet.picture(), [cv2.IMWRITE_PNG_COMPRESSION, 9])


if __name__ == "__main__":
    main(*sys.argv[1:])
