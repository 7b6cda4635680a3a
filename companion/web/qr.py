"""An address as a QR code."""

from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray


@lru_cache(maxsize=32)
def squares(address: str) -> NDArray[np.uint8]:
    """Gives a gray pixel to each square, with the margin of four that readers need."""
    return np.pad(np.asarray(cv2.QRCodeEncoder.create().encode(address), np.uint8), 2, constant_values=255)
