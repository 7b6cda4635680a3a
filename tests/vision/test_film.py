import re
import subprocess
import sys

import cv2
import numpy as np
import pytest

from companion.errors import InputError
from companion.vision.sources.film import Film


def write_film(path, count=12, fps=20):
    """Each frame is a little brighter than the last."""
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), fps, (96, 64))
    for number in range(count):
        writer.write(np.full((64, 96, 3), 20 + 10 * number, np.uint8))
    writer.release()
    return path


def test_gives_every_frame_with_its_time_as_often_as_asked(tmp_path):
    film = Film(write_film(tmp_path / "a.mp4").rename(tmp_path / "soirée: 100%d.mp4"))
    assert (film.count, film.fps) == (12, 20)
    for _ in range(2):
        times, images = zip(*film.frames(), strict=True)
        assert times == pytest.approx([number / 20 for number in range(12)])
        assert [image.mean() for image in images] == pytest.approx(range(20, 140, 10), abs=5)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("missing.mp4", None, "No such file"),
        ("empty.mp4", b"", "empty"),
        ("noise.mp4", bytes(range(256)) * 40, "not a video"),
        ("taps.txt", b"0.0 dealer N\n" * 400, "not a video"),
        ("photo.jpg", cv2.imencode(".jpg", np.zeros((8, 8, 3), np.uint8))[1].tobytes(), "single picture"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_a_video_is_refused_by_name(tmp_path, name, content, cause):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        Film(tmp_path / name)


def read_through(path):
    film = Film(path)
    return film, [at for at, _ in film.frames()]


def long_film(path, codec):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*codec), 10, (96, 64))
    noise = np.random.default_rng(0).integers(0, 255, (64, 96, 3), np.uint8)
    for number in range(400):
        writer.write(np.roll(noise, number, 1))
    writer.release()
    return path


@pytest.mark.parametrize(("name", "codec"), [("a.mkv", "mp4v"), ("a.avi", "MJPG")])
def test_a_film_that_is_cut_off_says_how_far_it_got(tmp_path, name, codec):
    whole, times = read_through(path := long_film(tmp_path / name, codec))
    assert (whole.damage, whole.stopped_short, len(times)) == (None, False, 400)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    film, times = read_through(path)
    assert film.stopped_short
    assert film.damage == f"{path}: cut off or damaged, and followed only to 0:{round(times[-1])} of 0:40"


@pytest.mark.parametrize("name", ["a.mkv", "a.mp4"])
@pytest.mark.parametrize("share", [0.02, 0.2])
def test_damage_in_the_middle_is_named(tmp_path, name, share):
    data = bytearray((path := long_film(tmp_path / name, "mp4v")).read_bytes())
    half, lost = len(data) // 2, int(share * len(data))
    data[half : half + lost] = bytes(lost)
    path.write_bytes(data)
    film, times = read_through(path)
    assert times == sorted(times)
    assert re.match(f"{re.escape(str(path))}: .* 0:(19|20)", film.damage)


def test_a_cut_off_file_makes_no_noise(tmp_path):
    path = write_film(tmp_path / "cut.mp4")
    path.write_bytes(path.read_bytes()[:300])
    program = "import sys, companion.vision.sources.film as f\n"
    program += "try: f.Film(sys.argv[1])\nexcept ValueError as e: print(e)"
    done = subprocess.run([sys.executable, "-c", program, path], capture_output=True, text=True)
    assert "cut off" in done.stdout
    assert done.stderr == ""
