"""A Pico as near as a computer comes: real MicroPython on a pseudo-terminal, with a folder for its flash."""

import os
import subprocess
import threading
import time
from pathlib import Path

from companion.device.flash import program

HARDWARE = Path(__file__).parent / "hardware"

# What a Pico does at power-on and at a soft reset, before its REPL.
BOOT = """
import os, sys
for name in ("boot.py", "main.py"):
    if name in os.listdir():
        try:
            execfile(name)
        except BaseException as error:
            sys.print_exception(error)
"""


class Pico:
    def __init__(self, folder):
        import tty

        self.flash = folder / "flash"
        self.flash.mkdir()
        self._wire = folder / "wire"
        self._wire.touch()
        # MicroPython takes the master end, so that the link opens a device by name as it would a Pico.
        self._master, self._slave = os.openpty()
        tty.setraw(self._slave)
        self.port = os.ttyname(self._slave)
        self.boots = 0
        self.process = self._thread = None
        self._lock = threading.Lock()
        self._on = False

    def install(self):
        for name, content in program().items():
            (self.flash / name).parent.mkdir(exist_ok=True)
            (self.flash / name).write_bytes(content)
        return self

    def start(self):
        self._on = True
        self._boot()
        self._thread = threading.Thread(target=self._reboot, daemon=True)
        self._thread.start()
        return self

    def reset(self):
        self.process.kill()

    def close(self):
        with self._lock:
            self._on = False
        if self._thread:
            self.reset()
            self._thread.join()
        os.close(self._master)
        os.close(self._slave)

    def writes(self):
        """Every (pin, bytes) sent to the lights so far."""
        lines = self._wire.read_text().split("\n")[:-1]
        return [(int(pin), bytes.fromhex(levels)) for pin, levels in map(str.split, lines)]

    def levels(self, pins=(2, 3, 4)):
        latest = dict(self.writes())
        return [latest.get(pin) for pin in pins]

    def _boot(self):
        self.boots += 1
        # A heap smaller than a Pico's, although objects here are up to twice the size.
        self.process = subprocess.Popen(
            ["micropython", "-X", "heapsize=160K", "-i", "-c", BOOT],
            cwd=self.flash,
            env={"PATH": os.environ["PATH"], "MICROPYPATH": f":{HARDWARE}", "WIRE": str(self._wire)},
            stdin=self._master,
            stdout=self._master,
            stderr=self._master,
        )

    def _reboot(self):
        """The Unix port exits where a board would reset."""
        while True:
            self.process.wait()
            # A child shares this process's lock on the port until it execs, so let the caller close it first.
            time.sleep(0.1)
            with self._lock:
                if not self._on:
                    return
                self._boot()
