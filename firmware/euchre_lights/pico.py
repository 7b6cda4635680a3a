"""The pins, the USB port and the clock: all that needs a real board."""

import select
import sys
import time

from machine import Pin
from neopixel import NeoPixel

from . import settings
from .board import Board
from .strips import Strips

_NAP_MS = 10
_BYTES_A_TURN = 256  # so that a flood cannot freeze the picture


def run() -> None:
    """Drive the lights until an `update` line comes."""
    board = Board(_stored())
    strips = Strips(board.settings)
    sizes = (board.settings.ring_size, board.settings.ring_size, 64)
    chains = [NeoPixel(Pin(pin), size) for pin, size in zip(board.settings.pins, sizes)]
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
        for _ in range(_BYTES_A_TURN):
            if board.updating or not incoming.poll(0):
                break
            board.receive(sys.stdin.buffer.read(1))
        while board.unsent and outgoing.poll(0):
            sys.stdout.buffer.write(board.unsent[:1])
            board.unsent = board.unsent[1:]
        if board.frame() != shown:
            shown = board.frame()
            for chain, levels in zip(chains, strips.encode(board.draw())):
                chain.buf = levels
                chain.write()
    for chain in chains:  # Nothing would be left to say that the score is stale.
        chain.fill((0, 0, 0))
        chain.write()


def _stored() -> str | None:
    try:
        with open(settings.FILE) as file:
            return file.read()
    except OSError:
        return None
    except ValueError:  # not even text
        return ""
