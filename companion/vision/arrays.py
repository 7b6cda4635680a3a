"""The type of a picture. Android's OpenCV is the bare extension module, which has no `cv2.typing`."""

from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from cv2.typing import MatLike
else:
    MatLike = np.ndarray

__all__ = ["MatLike"]
