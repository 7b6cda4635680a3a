"""The pins, the USB port and the clock: all that needs a real board."""

import select
import sys
import time

from machine import Pin
from neopixel import NeoPixel

from . import settings
from .board import Board
from .strips import Strips

# Nanoseconds high and low for a 0, then for a 1. On a Pico 2 the default's 0 is high for so long that newer
# pixels may read a 1, and light white past the cap on current.
_TIMING = (350, 900, 800, 450)
_NAP_MS = 10
_BYTES_A_TURN = 256  # so that a flood cannot freeze the picture


def run() -> None:
    """Drive the lights until an `update` line comes."""
    board = Board(_stored())
    sizes = (board.settings.ring_size, board.settings.ring_size * (board.settings.wheels - 1), 64)
    chains = [NeoPixel(Pin(pin), size, timing=_TIMING) for pin, size in zip(board.settings.pins, sizes)]  # type: ignore[arg-type]
    try:
        _serve(board, chains)
    finally:  # Nothing will be left to say that the score is stale.
        _light(chains, [bytearray(3 * size) for size in sizes])


def _serve(board: Board, chains: list[NeoPixel]) -> None:
    strips = Strips(board.settings)
    incoming, outgoing = select.poll(), select.poll()
    incoming.register(sys.stdin, select.POLLIN)
    outgoing.register(sys.stdout, select.POLLOUT)
    shown = None
    then = time.ticks_ms()
    while not board.updating:
        incoming.poll(_NAP_MS)
        now = time.ticks_ms()
        board.advance(time.ticks_diff(now, then))
        then = now
        # A poll vouches for one byte only, in either direction. Asking for more could block.
        data = b""
        for _ in range(_BYTES_A_TURN):
            if not incoming.poll(0):
                break
            data += sys.stdin.buffer.read(1)
        board.receive(data)
        while board.unsent and outgoing.poll(0):
            sys.stdout.buffer.write(board.unsent[:1])
            board.unsent = board.unsent[1:]
        if board.frame() != shown:
            shown = board.frame()
            _light(chains, strips.encode(board.draw()))


def _light(chains: list[NeoPixel], frame: list[bytearray]) -> None:
    """Those that dim go first, so that half an old frame and half a new one also keep to the cap."""
    for chain, levels in sorted(zip(chains, frame), key=lambda pair: sum(pair[1]) - sum(pair[0].buf)):
        chain.buf = levels
        chain.write()


def _stored() -> str | None:
    try:
        with open(settings.FILE) as file:
            return str(file.read())
    except OSError:
        return None
    except ValueError:  # not even text
        return ""
