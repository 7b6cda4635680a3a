import struct
import sys
import zlib
from pathlib import Path

import cv2
import numpy as np
import pytest

from companion.errors import InputError
from companion.vision.sources.pictures import MOST_BYTES, read_picture

PICTURE = cv2.resize(np.random.default_rng(0).integers(0, 255, (4, 6, 3), np.uint8), (120, 80))


def encoded(suffix, picture=PICTURE):
    return cv2.imencode(suffix, picture)[1].tobytes()


@pytest.fixture
def read(tmp_path):
    def read(data, name="photo.jpg"):
        (tmp_path / name).write_bytes(data)
        return read_picture(tmp_path / name)

    return read


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".webp", ".bmp", ".tif"])
def test_reads_each_format_whatever_the_file_is_called(read, suffix):
    assert cv2.absdiff(read(encoded(suffix), "Dame de cœur, été.JPG"), PICTURE).mean() < 3


def test_grey_and_sixteen_bit_pictures_become_ordinary_colour(read):
    assert np.array_equal(read(encoded(".png", PICTURE[..., 0])), PICTURE[..., [0, 0, 0]])
    assert np.array_equal(read(encoded(".png", PICTURE.astype(np.uint16) * 257)), PICTURE)


@pytest.mark.parametrize("depth", [np.uint8, np.uint16])
def test_what_is_transparent_is_white(read, depth):
    layers = np.dstack([PICTURE, np.full((80, 120), 255, np.uint8)])
    layers[:40] = 0
    picture = read(encoded(".png", layers.astype(depth) * depth(np.iinfo(depth).max // 255)))
    assert (picture[:40] == 255).all()
    assert np.array_equal(picture[40:], PICTURE[40:])


def test_a_photo_is_turned_as_its_exif_says(read):
    exif = b"Exif\0\0MM\0*" + struct.pack(">IHHHIHHI", 8, 1, 0x112, 3, 1, 6, 0, 0)
    jpeg = encoded(".jpg")
    picture = read(jpeg[:2] + b"\xff\xe1" + struct.pack(">H", len(exif) + 2) + exif + jpeg[2:])
    assert cv2.absdiff(picture, cv2.rotate(PICTURE, cv2.ROTATE_90_CLOCKWISE)).mean() < 3


# Stored as a phone stores a portrait: lying down, red at the left and blue at the right, with a quarter turn.
HEIC = (Path(__file__).parent / "portrait.heic").read_bytes()


def test_an_iphones_photo_is_read_upright_and_in_colour(read):
    picture = read(HEIC, "IMG_0001.HEIC")
    assert picture.shape == (128, 96, 3)
    assert picture[20, 48].tolist() == pytest.approx([0, 0, 255], abs=6)
    assert picture[108, 48].tolist() == pytest.approx([255, 0, 0], abs=6)


def test_a_heic_cut_off_anywhere_gets_one_message(read):
    for end in range(12, HEIC.rindex(b"Exif") - 8, 7):  # Its EXIF comes last, and is not needed.
        with pytest.raises(InputError, match=r"photo\.jpg: .*cut off"):
            read(HEIC[:end])


def test_where_heic_cannot_be_read_it_is_not_called_damaged(read, monkeypatch):
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    with pytest.raises(InputError, match="save the photo as a JPEG"):
        read(HEIC)


def _claiming(width, height):
    png = encoded(".png")
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"9H TS JD\n", "not a picture"),
        (_claiming(30_000, 30_000), "30000 by 30000 is more than 120 megapixels"),
        (_claiming(40_000, 50), "side longer than 32000"),
        *(
            (encoded(s)[: len(encoded(s)) * 2 // 3], "cut off")
            for s in (".jpg", ".png", ".webp", ".bmp", ".tif")
        ),
    ],
    ids=["empty", "text", "huge", "long", "jpg", "png", "webp", "bmp", "tif"],
)
def test_a_bad_file_gets_one_message_naming_it(read, capfd, data, cause):
    with pytest.raises(InputError, match=f"photo.jpg: .*{cause}"):
        read(data)
    assert capfd.readouterr().err == ""


def test_a_missing_file_a_folder_and_an_absurd_file_are_refused(tmp_path):
    with (tmp_path / "vast.jpg").open("wb") as file:
        file.truncate(MOST_BYTES + 1)
    for name, cause in (("none.jpg", "No such file"), (".", ""), ("vast.jpg", "larger than 200 MB")):
        with pytest.raises(InputError, match=cause or None):
            read_picture(tmp_path / name)
