"""Remakes the pictures in docs/evenings.md: python -m tests.ui.evening_pictures"""

import tempfile
from pathlib import Path

import cv2

from companion.evening.ledger import Ledger
from tests.evening.club import club_night
from tests.ui.tablet import Tablet

FOLDER = Path(__file__).parents[2] / "docs" / "pictures"

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data, Tablet(Path(data)) as tablet:
        Ledger(tablet.live.store).write(club_night(tablet.live.store, 13, rounds=8))
        tablet.tap("Evenings", "Evening 1", "Table 2", "NS: 9", "EW: 6", "Save")
        cv2.imwrite(str(FOLDER / "evening-round.png"), tablet.picture())
        tablet.tap("Standings")
        cv2.imwrite(str(FOLDER / "evening-standings.png"), tablet.picture())
