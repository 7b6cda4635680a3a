"""What a 24-megapixel photo costs, beside decoding it: python -m tests.benchmarks.large_photo"""

import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import cv2
import numpy as np

from companion.euchre.cards import pack
from companion.simulation.faces import draw_deck
from companion.vision.reading.recognizer import Recognizer
from companion.vision.sources.pictures import read_picture, write_picture
from tests.vision.staging import lay


def _photo():
    """24 cards on a grainy table, with indices about 14 pixels tall once it is scaled to 2,400."""
    rng = np.random.default_rng(0)
    spots = [
        (card, 700 + n % 6 * 900, 600 + n // 6 * 900, rng.uniform(0, 360), 180)
        for n, card in enumerate(pack())
    ]
    table = lay(draw_deck(7), spots, (6000, 4000), (70, 110, 160))
    return cv2.add(table, cv2.merge([rng.integers(0, 12, (4000, 6000), np.uint8)] * 3))


def _least_time(job):
    times = []
    for _ in range(3):
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    return min(times)


def main():
    cv2.setNumThreads(1)
    with tempfile.TemporaryDirectory() as folder:
        write_picture(path := Path(folder) / "table.jpg", _photo())
        command = "from companion.cli import main; main()"
        subprocess.run([sys.executable, "-c", command, "recognize", path], check=True)
        used = resource.getrusage(resource.RUSAGE_CHILDREN)
        decoding = _least_time(lambda: cv2.imread(str(path)))
        reading = _least_time(lambda: Recognizer().cards(read_picture(path)))
    whole = used.ru_utime + used.ru_stime
    print(f"decoding: {decoding:.2f} s of CPU")
    print(f"loading the networks, decoding and reading: {reading:.2f} s, {reading / decoding:.1f} times")
    print(f"the whole command: {whole:.2f} s, {whole / decoding:.1f} times, {used.ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    main()
