"""Noise, mangled lines and well-framed nonsense, into the firmware's parser and the host's.

python -m tests.benchmarks.lights_fuzz [--inputs 200000] [--seed 0]
"""

import argparse
import queue
import random
import tracemalloc
from collections import Counter

from companion.device import wire
from companion.device.firmware import board, strips
from companion.device.lights import Lights
from companion.device.link import Link
from tests.device.support import any_lights, eventually, hurried, line

MOST_GROWTH = 80_000  # bytes

VERBS = ["show", "show", "show", "hello", "ok", "no", "bye", "SHOW", "updates", "", "="]
NAMES = ["id", "ns", "ew", "target", "trump", "maker", "alone", "cheer", "team", "moment", "past", "pattern"]
NAMES += ["firmware", "settings", "why", "x", ""]
VALUES = ["0", "1", "7", "999", "1000", "-1", "+1", "1_0", "1.5", "0x1", "9" * 60, "", "=", "*", "{}", "%s"]
VALUES += ["H", "h", "N", "NS", "EW", "win", "renege", "points", "euchre", "chase", "arrow", "bad", "newer"]


def nonsense(chance):
    """Any input but a true `update` line."""
    kind = chance.randrange(5)
    if kind == 0:
        return chance.randbytes(chance.randrange(200))
    if kind == 1:
        return b"#" + bytes([chance.randrange(32, 127)]) * chance.randrange(600)
    if kind == 2:
        text = bytearray(wire.show_line(any_lights(chance), 1))
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(text))
            text[at : at + chance.randrange(3)] = chance.randbytes(chance.randrange(3))
        return bytes(text)
    fields = [f"{chance.choice(NAMES)}={chance.choice(VALUES)}" for _ in range(chance.randrange(5))]
    version = chance.choice(["EC1"] * 8 + ["EC0", "EC2", "EC", "EC-1", "EC" + "9" * 30, "XX1", ""])
    return line(" ".join([version, chance.choice(VERBS), *fields]))


def fuzz_firmware(inputs, seed):
    """Nobody reads its answers, which is when a queue of them would grow."""
    chance, tally = random.Random(seed), Counter()
    firmware = board.Board()
    wiring = strips.Strips(firmware.settings)
    for _ in range(inputs):
        before = firmware.state
        firmware.receive(data := nonsense(chance))
        firmware.advance(chance.randrange(100))
        tally["bytes"] += len(data)
        if firmware.state is not before:
            tally["valid lines"] += 1
            wiring.encode(firmware.draw())
    tally["bytes held"] = tracemalloc.get_traced_memory()[0]
    firmware.receive(wire.show_line(Lights(4, 2), 1))
    tally["still works"] = wire.lights_of(firmware.state) == Lights(4, 2) and not firmware.updating
    return tally


class Babbler:
    """A port that talks nonsense for a while, and then behaves."""

    in_waiting = 0

    def __init__(self, inputs, seed):
        self.left, self.bytes = inputs, 0
        self._chance = random.Random(seed)
        self._written = queue.Queue()
        self._board = board.Board()

    def read(self, size):
        if self.left:
            self.left -= 1
            data = nonsense(self._chance) + line("EC1 hello firmware=1") * (self.left % 50 == 0)
            self.bytes += len(data)
            return data
        try:
            self._board.receive(self._written.get(timeout=0.01))
        except queue.Empty:
            self._board.advance(board.HELLO_MS)
        data, self._board.unsent = self._board.unsent, b""
        return data

    def write(self, data):
        if not self.left:
            self._written.put(data)

    def close(self):
        pass


def fuzz_host(inputs, seed):
    port = Babbler(inputs, seed)
    with Link("babbler", opener=lambda name: port, lister=list, timing=hurried(20)) as link:
        link.show(Lights(1, 1))
        finished = eventually(lambda: not port.left, timeout=30 + inputs / 100)
        held = tracemalloc.get_traced_memory()[0]
        link.show(Lights(4, 2))
        return {"bytes": port.bytes, "bytes held": held, "still works": finished and link.settled(10)}


def traced(fuzz, inputs, seed):
    tracemalloc.start()
    try:
        return dict(fuzz(inputs, seed))
    finally:
        tracemalloc.stop()


def sound(result):
    return result["still works"] and result["bytes held"] < MOST_GROWTH


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--inputs", type=int, default=200_000)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    results = {fuzz.__name__: traced(fuzz, args.inputs, args.seed) for fuzz in (fuzz_firmware, fuzz_host)}
    for name, result in results.items():
        print(name, result)
    raise SystemExit(not all(map(sound, results.values())))
