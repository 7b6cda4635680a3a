"""Stands in for the WS2812 driver on MicroPython's Unix port: each write is a line in a file."""

import os

_wire = open(os.getenv("WIRE"), "a")  # noqa: SIM115


class NeoPixel:
    def __init__(self, pin, n):
        self.pin = pin
        self.n = n
        self.buf = bytearray(3 * n)

    def write(self):
        assert len(self.buf) == 3 * self.n
        _wire.write(f"{self.pin.number} {self.buf.hex()}\n")
        _wire.flush()
