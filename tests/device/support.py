"""What the tests and benchmarks of the lights share."""

import time
from dataclasses import astuple
from zlib import crc32

from companion.device import wire
from companion.device.finder import Timing
from companion.device.firmware import board, settings
from companion.device.lights import Cheer, Lights, Moment, Wheel
from companion.device.link import Link
from companion.euchre.cards import NO_TRUMP, Suit
from companion.euchre.seats import Seat


def hurried(speed):
    return Timing(*(seconds / speed for seconds in astuple(Timing())))


def link_to(mock, speed=20, port=None):
    return Link(port, opener=mock.open, lister=mock.ports, timing=hurried(speed))


def eventually(check, timeout=10):
    end = time.monotonic() + timeout
    while not check():
        if time.monotonic() > end:
            return False
        time.sleep(0.002)
    return True


def line(body):
    """Framed as docs/protocol.md says, without the code under test."""
    return f"#{body} *{crc32(body.encode()):08X}\r\n".encode()


def showing(lights, **wiring):
    """The firmware, just after it was told this."""
    told = board.Board(settings.dumps(settings.Settings(wiring)))
    told.receive(wire.show_line(lights, 1))
    return told


def milliamps(levels):
    """By the data sheets, not by the firmware's sums: 60 a white pixel, 1 a dark one, 40 the board."""
    return 40 + sum(len(strip) // 3 + sum(strip) * 20 / 255 for strip in levels)


def any_lights(chance, number=0, newest=True):
    """Without `newest`, only what the first firmware knows."""
    most = chance.choice([13, 13, 60, 999])
    least = -most // 4 if newest else 0
    third = chance.randint(least, most) if newest and chance.random() < 0.3 else None
    gainers = Wheel(chance.randint(1, 2 if third is None else 6))
    trump = chance.choice([None, *Suit, NO_TRUMP if newest else None])
    return Lights(
        chance.randint(least, most),
        chance.randint(least, most),
        chance.choice([None, 10, chance.randint(1, most)]),
        trump,
        chance.choice([None, *Seat]),
        chance.random() < 0.3,
        chance.choice([None, Moment(chance.choice(list(Cheer)), gainers, number)]),
        third=third,
        inferred=bool(newest and trump and chance.random() < 0.3),
    )
