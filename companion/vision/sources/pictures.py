"""Photos on disk, and frames from the network."""

import io
from pathlib import Path

import cv2
import imagesize  # type: ignore[import-untyped]
import numpy as np

from companion.errors import InputError
from companion.vision.arrays import MatLike
from companion.vision.sources.film import LOG

MOST_BYTES = 200_000_000
MOST_PIXELS = 120_000_000
LONGEST_SIDE = 32_000
"""OpenCV cannot warp a longer picture."""
MOST_FRAME_PIXELS = 4096 * 3072
_JPEG = b"\xff\xd8"
_HEIC_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx")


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
    if _is_heic(data):
        return _decode_heic(data, name)
    _check_size(name, *imagesize.get(io.BytesIO(data)))
    # libpng would print its own complaint beside ours.
    cut_off = data.startswith(b"\x89PNG") and b"IEND" not in data
    level = LOG.setLogLevel(0)
    try:
        picture = None if cut_off else _decode(data)
    except cv2.error:
        picture = None
    finally:
        LOG.setLogLevel(level)
    if picture is None:
        raise InputError(f"{name}: cut off, damaged, or not JPEG, HEIC, PNG, WebP, BMP or TIFF")
    return picture


def jpeg_size(data: bytes) -> tuple[int, int] | None:
    """Its width and height, from its header. None if it is no JPEG."""
    width, height = imagesize.get(io.BytesIO(data)) if data.startswith(_JPEG) else (0, 0)
    return (width, height) if min(width, height) > 0 else None


def decode_frame(jpeg: bytes) -> MatLike | None:
    """None if it is damaged, or larger than any camera's."""
    size = jpeg_size(jpeg)
    if not size or size[0] * size[1] > MOST_FRAME_PIXELS:
        return None
    return cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)


def _check_size(name: str, width: int, height: int) -> None:
    if min(width, height) <= 0:
        raise InputError(f"{name}: not a picture, or cut off (use JPEG, HEIC, PNG, WebP, BMP or TIFF)")
    if width * height > MOST_PIXELS:
        raise InputError(f"{name}: {width} by {height} is more than {MOST_PIXELS // 10**6} megapixels")
    if max(width, height) > LONGEST_SIDE:
        raise InputError(f"{name}: {width} by {height} has a side longer than {LONGEST_SIDE} pixels")


def _is_heic(data: bytes) -> bool:
    """Its first box lists the brands that it answers to."""
    return data[4:8] == b"ftyp" and any(brand in data[8:48] for brand in _HEIC_BRANDS)


def _decode_heic(data: bytes, name: str) -> MatLike:
    try:
        import pillow_heif
    except ImportError:  # as on Android
        raise InputError(f"{name}: HEIC cannot be read on this device; save the photo as a JPEG") from None
    try:
        photo = pillow_heif.open_heif(io.BytesIO(data), bgr_mode=True)
        _check_size(name, *photo.size)
        layers = np.array(photo)
    except InputError:
        raise
    except (ValueError, EOFError, SyntaxError, RuntimeError, OSError):
        raise InputError(f"{name}: a HEIC photo that is cut off or damaged") from None
    if layers.ndim == 2:
        return cv2.cvtColor(layers, cv2.COLOR_GRAY2BGR)
    return _on_white(layers) if layers.shape[2] == 4 else layers


def _decode(data: bytes) -> MatLike | None:
    buffer = np.frombuffer(data, np.uint8)
    # OpenCV either keeps transparency or obeys EXIF. A JPEG has none to keep.
    layers = None if data.startswith(_JPEG) else cv2.imdecode(buffer, cv2.IMREAD_UNCHANGED)
    if layers is None or layers.shape[2:] != (4,) or layers[..., 3].min() == layers[..., 3].max():
        del layers
        return cv2.imdecode(buffer, cv2.IMREAD_COLOR)
    return _on_white(cv2.convertScaleAbs(layers, alpha={1: 1, 2: 1 / 257}.get(layers.itemsize, 255)))


def _on_white(layers: MatLike) -> MatLike:
    ink = cv2.multiply(cv2.bitwise_not(layers[..., :3]), cv2.merge([layers[..., 3]] * 3), scale=1 / 255)
    return cv2.bitwise_not(ink)


def write_picture(path: Path, picture: MatLike) -> None:
    # Through bytes, since OpenCV cannot open a path with accents on Windows.
    path.write_bytes(cv2.imencode(path.suffix, picture)[1].tobytes())
