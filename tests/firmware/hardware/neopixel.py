"""Stands in for the WS2812 driver on MicroPython's Unix port: each write is a line in a file."""

import os

_wire = open(os.getenv("WIRE"), "a")  # noqa: SIM115


class NeoPixel:
    def __init__(self, pin, n, timing=(400, 850, 800, 450)):
        # As on a Pico 2, where newer pixels read a long 0 as a 1.
        self.garbled = timing[0] > 350
        self.pin = pin
        self.n = n
        self.buf = bytearray(3 * n)

    def write(self):
        assert len(self.buf) == 3 * self.n
        levels = b"\xff" * len(self.buf) if self.garbled else self.buf
        _wire.write(f"{self.pin.number} {levels.hex()}\n")
        _wire.flush()
