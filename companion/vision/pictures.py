"""Photos on disk."""

import io
from pathlib import Path
from typing import Any

import cv2
import imagesize  # type: ignore[import-untyped]
import numpy as np

from companion.errors import InputError
from companion.vision.arrays import MatLike

MOST_BYTES = 200_000_000
MOST_PIXELS = 120_000_000
LONGEST_SIDE = 32_000
"""OpenCV cannot warp a longer picture."""
_LOG: Any = getattr(cv2.utils, "logging", cv2)  # It moved after OpenCV 4.12.


def read_picture(path: str | Path) -> MatLike:
    """A picture as BGR, the way up that its EXIF says, with white behind whatever is transparent."""
    try:
        with open(path, "rb") as file:
            too_big = Path(path).stat().st_size > MOST_BYTES
            data = b"" if too_big else file.read(MOST_BYTES)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    if too_big:
        raise InputError(f"{path}: the file is larger than {MOST_BYTES // 10**6} MB")
    if not data:
        raise InputError(f"{path}: the file is empty")
    return decode_picture(data, str(path))


def decode_picture(data: bytes, name: str) -> MatLike:
    width, height = imagesize.get(io.BytesIO(data))
    if min(width, height) <= 0:
        raise InputError(f"{name}: not a picture, or cut off (use JPEG, PNG, WebP, BMP or TIFF)")
    if width * height > MOST_PIXELS:
        raise InputError(f"{name}: {width} by {height} is more than {MOST_PIXELS // 10**6} megapixels")
    if max(width, height) > LONGEST_SIDE:
        raise InputError(f"{name}: {width} by {height} has a side longer than {LONGEST_SIDE} pixels")
    # libpng would print its own complaint beside ours.
    cut_off = data.startswith(b"\x89PNG") and b"IEND" not in data
    level = _LOG.setLogLevel(0)
    try:
        picture = None if cut_off else _decode(data)
    except cv2.error:
        picture = None
    finally:
        _LOG.setLogLevel(level)
    if picture is None:
        raise InputError(f"{name}: cut off, damaged, or not JPEG, PNG, WebP, BMP or TIFF")
    return picture


def _decode(data: bytes) -> MatLike | None:
    buffer = np.frombuffer(data, np.uint8)
    # OpenCV either keeps transparency or obeys EXIF. A JPEG has none to keep.
    layers = None if data.startswith(b"\xff\xd8") else cv2.imdecode(buffer, cv2.IMREAD_UNCHANGED)
    if layers is None or layers.shape[2:] != (4,) or layers[..., 3].min() == layers[..., 3].max():
        del layers
        return cv2.imdecode(buffer, cv2.IMREAD_COLOR)
    layers = cv2.convertScaleAbs(layers, alpha={1: 1, 2: 1 / 257}.get(layers.itemsize, 255))
    ink = cv2.multiply(cv2.bitwise_not(layers[..., :3]), cv2.merge([layers[..., 3]] * 3), scale=1 / 255)
    return cv2.bitwise_not(ink)


def write_picture(path: Path, picture: MatLike) -> None:
    # Through bytes, since OpenCV cannot open a path with accents on Windows.
    path.write_bytes(cv2.imencode(path.suffix, picture)[1].tobytes())
