"""How soon a change reaches 64 phones, while the app follows a film in real time at a 64-player evening.

The app is the real one, in an offscreen window. The phones are another process on loopback, each with an
address of its own, and ask as the page does. A quarter of them hold a table's code and send its score so
far. A delay runs from the scorer's change to the game until a phone has read the whole of the news.
"""

import argparse
import asyncio
import json
import multiprocessing
import os
import tempfile
import threading
import time
from bisect import bisect_right
from pathlib import Path
from unittest import mock
from urllib.parse import urlsplit

import cv2
import numpy as np

from companion.room import room as rooms
from companion.room.codes import GUEST
from companion.simulation.director import write_script
from companion.simulation.render import Renderer
from companion.vision.sources.source import Source

FPS, TALLY_EVERY = 15, 20


class Projector(Source):
    """Plays frames that were drawn beforehand, and waits for nobody."""

    noisy = False

    def __init__(self, script):
        renderer, self._began = Renderer(script), None
        self._frames = [
            cv2.imencode(".jpg", renderer.frame(at))[1] for at in np.arange(0, script.length, 1 / FPS)
        ]

    def begin(self):
        self._began = time.monotonic()

    @property
    def now(self):
        return time.monotonic() - self._began if self._began else 0

    def read(self):
        time.sleep(-time.monotonic() % (1 / FPS))
        return cv2.imdecode(self._frames[: int(self.now * FPS) + 1][-1], cv2.IMREAD_COLOR)


async def _ask(line, request, body=b""):
    reader, writer = line
    writer.write(f"{request} HTTP/1.1\r\nHost: table\r\nContent-Length: {len(body)}\r\n\r\n".encode() + body)
    status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
    assert " 200 " in status, status
    headers = dict(each.split(": ", 1) for each in lines)
    return headers.get("Version"), await reader.readexactly(int(headers["Content-Length"]))


def phones(addresses, pipe):
    """Sends back when each phone had each version, once it is told to stop."""
    heard = [[] for _ in addresses]

    def connect(number):
        port, source = urlsplit(addresses[number]).port, (f"127.0.0.{number + 2}", 0)
        return asyncio.open_connection("127.0.0.1", port, local_addr=source)

    async def listen(number, path):
        line, version = await connect(number), ""
        while True:
            version, body = await _ask(line, f"GET {path}/news?after={version}")
            heard[number].append((time.monotonic(), version, len(body)))

    async def tally(number, path):
        await asyncio.sleep(TALLY_EVERY * number / 16)
        for points in range(1, 999):
            line = await connect(number)
            await _ask(line, f"POST {path}/tally", json.dumps({"round": 0, "points": [points, 0]}).encode())
            line[1].close()
            await asyncio.sleep(TALLY_EVERY)

    async def run():
        paths = [urlsplit(each).path for each in addresses]
        tasks = [asyncio.create_task(listen(*each)) for each in enumerate(paths)]
        tasks += [asyncio.create_task(tally(*each)) for each in enumerate(paths) if each[1] != paths[-1]]
        while not all(heard):
            await asyncio.sleep(0.1)
        pipe.send("connected")
        await asyncio.to_thread(pipe.recv)
        pipe.send((heard, [repr(task.exception()) for task in tasks if task.done()]))

    asyncio.run(run())


def measure(script, count, folder):
    from tests.ui.tablet import Tablet  # isort: skip

    from companion.euchre.events import Deal
    from companion.ui.pages.evening import rounds
    from companion.ui.room.hours import table_jobs
    from companion.ui.window import POLL
    from tests.room.hosting import club_night, evening, open_room
    from tests.ui.club import NAMES

    class OnTime(Tablet):
        now = property(lambda _: time.time(), lambda *_: None)

    film, changed, told, stop = Projector(script), [], [], threading.Event()
    with OnTime(folder, port="mock", camera=film) as tablet:
        live, taps = tablet.live, list(script.taps[2:])
        club_night(tablet, NAMES, length=7)
        room = open_room(tablet)
        jobs = [*table_jobs(evening(tablet))[1 : count // 4], *[GUEST] * count][:count]
        spawning = multiprocessing.get_context("spawn")
        pipe, theirs = spawning.Pipe()
        spawning.Process(target=phones, args=([*map(room.address, jobs)], theirs), daemon=True).start()
        tablet.soon(pipe.poll)
        pipe.recv()

        def note_changes(last=None):
            while not stop.wait(0.005):
                if (view := live.state.view) and view.game is not last:
                    changed.append((time.monotonic(), last := view.game))

        def publish(shared, own, really=room.publish):
            at = time.monotonic()
            really(shared, own)
            versions = {each.job: each.version for each in room.news}
            told.append((at, tablet.app.shell.game, shared["game"], versions))

        room.publish = publish
        threading.Thread(target=note_changes).start()
        rounds.deal(tablet.app.shell)
        live.tap(Deal(script.truth.hands[0].dealer))
        began, polls = time.process_time(), []
        while film.now < script.length:
            while taps and taps[0].at <= film.now:
                live.tap(taps.pop(0).event)
            before = time.thread_time()
            tablet.app.poll()
            polls.append(time.thread_time() - before)
            time.sleep(POLL)
        stop.set()
        used, game = time.process_time() - began, tablet.game
        pipe.send("stop")
        heard, failures = pipe.recv()
    delays = [*_delays(changed, told, jobs, heard)]
    plays = [
        {
            (hand.number, n, *play)
            for hand in each.hands
            for n, trick in enumerate(hand.tricks)
            for play in trick.plays
        }
        for each in (script.truth, game)
    ]
    return {
        "phones": count,
        "failures": failures,
        "changes": len(delays) // count,
        "median_s": np.median(delays),
        "p95_s": np.percentile(delays, 95, method="higher"),
        "longest_s": max(delays),
        "within_1_s": np.mean(np.array(delays) <= 1),
        "kB_a_phone_a_minute": np.mean([sum(size for *_, size in each[1:]) for each in heard])
        / script.length
        * 0.06,
        "cards": len(plays[0]),
        "cards_lost": sorted(" ".join(map(str, each)) for each in plays[0] - plays[1]),
        "scored_right": game.score == script.truth.score,
        "longest_poll_cpu_s": max(polls),
        "app_cpu_share": used / script.length,
        "load_average": os.getloadavg()[0],
    }


def _delays(changed, told, jobs, heard):
    """Gives each phone's wait for each change to the scoreboard. Any later version holds the change too."""
    seen = {id(game): place for place, (_, game) in enumerate(changed)}
    versions = {job: [each[job] for *_, each in told] for job in set(jobs)}
    for number in range(1, len(told)):
        (_, old_game, old, _), (at, _, new, _) = told[number - 1 : number + 1]
        if old == new:
            continue
        # Of the scorer's changes since the last news, the earliest may be the one that shows.
        since = min([at, *(when for when, _ in changed[seen.get(id(old_game), -1) + 1 :])])
        for job, arrivals in zip(jobs, heard, strict=True):
            later = set(versions[job][number:])
            after = arrivals[bisect_right(arrivals, (at,)) :]
            yield next((when - since for when, version, _ in after if version in later), np.inf)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--hands", type=int, default=3)
    parser.add_argument("--phones", type=int, default=64)
    args = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch.multiple(rooms, INTERFACE="127.0.0.1", PORTS=(0,)),
    ):
        figures = measure(write_script(args.seed, rates={}, hands=args.hands), args.phones, Path(folder))
    print(
        json.dumps(
            {
                name: round(float(each), 3) if isinstance(each, float) else each
                for name, each in figures.items()
            }
        )
    )


if __name__ == "__main__":
    main()
