"""What is wrong with where the camera stands, in words for people."""

import statistics
from collections.abc import Sequence
from enum import Enum

import cv2
import numpy as np
from cv2.typing import MatLike

from companion.sighting import Sighting
from companion.vision.recognizer import Recognizer

EVERY = 1.5
"""Seconds between judgements: each reads two whole frames."""


class Advice(Enum):
    """The most pressing first."""

    DARK = "It is too dark", "Turn on a light above the table"
    MIRRORED = "The picture is mirrored", "Turn off mirroring in the camera's own app or settings"
    BLURRED = "The picture is blurred", "Wipe the lens, and focus on the middle of the table"
    FAR = "The camera is too far away", "Bring it closer, until the middle of the table fills the picture"
    LOW = "The camera is too low", "Raise it, so that it looks down on the cards"
    NO_CARDS = "No card is in view", "Lay a few cards face up in the middle of the table"

    @property
    def message(self) -> str:
        return self.value[0]

    @property
    def remedy(self) -> str:
        return self.value[1]


class Adviser:
    def __init__(self, recognizer: Recognizer) -> None:
        self._recognizer = recognizer

    def advise(self, image: MatLike, sightings: Sequence[Sighting], at: float) -> tuple[Advice, ...]:
        return () if sightings else (Advice.NO_CARDS,)
