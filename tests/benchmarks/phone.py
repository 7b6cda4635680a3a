"""The phone's page at 720p on loopback: its frames a second, and each card's delay from rest to screen.

Chromium plays a rendered hand as its camera, in real time and on this same machine. A card's delay runs from
the capture of the first frame with it at rest, to the live state that shows it, polled as the screen polls.
"""

import argparse
import json
import os
import tempfile
import time
from pathlib import Path

import numpy as np

from companion.live import LiveTable
from companion.simulation.director import write_script
from companion.simulation.optics import Viewpoint
from companion.simulation.render import Renderer
from companion.simulation.script import Setting
from tests.live.waiting import until
from tests.phone.chromium import Browser, Phone
from tests.phone.filming import FPS, TimedPhone, write_film

POLL, LEAD_IN = 1 / 20, 3

# Notes when each frame was captured, and reads its number off the strip.
CAPTURES = """
window.captures = [];
addEventListener("DOMContentLoaded", () => {
  const video = document.querySelector("video");
  const strip = new OffscreenCanvas(16, 1).getContext("2d", { willReadFrequently: true });
  strip.imageSmoothingEnabled = false;
  video.requestVideoFrameCallback(function note(_, { captureTime }) {
    if (Math.random() < 0.2) {
      strip.drawImage(video, 0, video.videoHeight - 9, video.videoWidth, 1, 0, 0, 16, 1);
      const bits = strip.getImageData(0, 0, 16, 1).data.filter((_, index) => index % 4 === 0);
      const number = bits.reduce((sum, level, bit) => sum + ((level > 128) << bit), 0);
      captures.push([number, performance.timeOrigin + captureTime]);
    }
    video.requestVideoFrameCallback(note);
  });
});
"""


def measure(seed, folder):
    setting = Setting(viewpoint=Viewpoint(elevation=70, turn=5, scale=150), noise=2)
    script = write_script(seed, rates={}, setting=setting, hands=1)
    renderer, end = Renderer(script), LEAD_IN + script.length - 4
    film = write_film(folder / "film.mjpeg", lambda at: renderer.frame(max(0, at - LEAD_IN)), end + 3)
    frames, shown, taps = [], {}, script.taps[2:]
    phone = TimedPhone(folder, lambda at: frames.append((at, time.time())))
    with LiveTable(folder, port="mock", camera=phone) as live, Browser(folder / "profile", film) as browser:
        live.new_game(script.truth.start, script.truth.hands[0].dealer)
        until(lambda: phone.port)
        (page := Phone(browser)).open(f"https://127.0.0.1:{phone.port}/{phone.token}", CAPTURES)
        until(lambda: frames, 60)
        while max(frames)[0] < end:
            time.sleep(POLL)
            while taps and taps[0].at + LEAD_IN <= frames[-1][0]:
                live.tap(taps.pop(0).event)
            game = live.state.view.game
            plays = (play.card for trick in game.hands[0].tricks for play in trick.plays)
            shown = dict.fromkeys(plays, time.time()) | shown
        numbers, captured = np.array(page.run("captures")).T

    def capture(at):
        return np.interp(np.multiply(at, FPS), numbers, captured / 1000)

    rests = {card: LEAD_IN + piece.keys[1][0] for card, piece in script.episodes[0].plays.items()}
    delays = [shown.get(card, np.inf) - capture(rest) for card, rest in rests.items()]
    times, arrived = np.array(frames).T
    return {
        "frames_a_second": (len(frames) - 1) / (arrived[-1] - arrived[0]),
        "capture_to_table_median_s": np.median(arrived - capture(times)),
        "cards": len(delays),
        "card_to_screen_median_s": np.median(delays),
        "card_to_screen_longest_s": max(delays),
        "scored_right": game.score == script.truth.score,
        "load_average": os.getloadavg()[0],
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    with tempfile.TemporaryDirectory() as folder:
        figures = measure(parser.parse_args().seed, Path(folder))
    print(json.dumps({name: round(float(value), 3) for name, value in figures.items()}))


if __name__ == "__main__":
    main()
