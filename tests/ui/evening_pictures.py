"""Remakes the pictures in docs/evenings.md: python -m tests.ui.evening_pictures"""

import tempfile
from pathlib import Path

import cv2

from tests.ui.club import TallyCards
from tests.ui.tablet import Tablet
from tests.ui.test_club_night import twenty_six

FOLDER = Path(__file__).parents[2] / "docs" / "pictures"
PICTURES = {"round-2-scored": "evening-round.png", "podium": "evening-podium.png"}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data, Tablet(Path(data)) as tablet:
        for stage in twenty_six(tablet, TallyCards()):
            if stage in PICTURES:
                tablet.wait(10)
                cv2.imwrite(str(FOLDER / PICTURES[stage]), tablet.picture())
