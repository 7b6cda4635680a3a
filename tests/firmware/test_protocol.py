import random
import re
from dataclasses import replace
from pathlib import Path

import pytest

from companion.device import wire
from companion.device.firmware import board, protocol
from companion.device.lights import Cheer, Lights, Moment, Pattern, Wheel
from companion.euchre.cards import NO_TRUMP, Suit
from companion.euchre.seats import Seat
from tests.benchmarks.lights_fuzz import fuzz_firmware, sound, traced
from tests.device.support import any_lights, line, showing

FULL = Lights(999, 999, 999, Suit.SPADES, Seat.WEST, True, Moment(Cheer.RENEGE, Wheel.EW, 999_999_999))


def answer(firmware, data):
    firmware.unsent = b""
    firmware.receive(data)
    return firmware.unsent


def test_the_documented_examples_get_the_documented_answers():
    page = (Path(__file__).parents[2] / "docs" / "protocol.md").read_text(encoding="utf-8")
    examples = re.findall(r"^\| `(#EC.*?)` \| `(#EC.*?)` \|", page, re.MULTILINE)
    assert len(examples) == 6
    firmware = board.Board()
    for sent, answered in examples:
        assert answer(firmware, sent.encode() + b"\r") == answered.encode() + b"\r\n"
    fresh = board.Board()
    fresh.advance(0)
    assert fresh.unsent.decode().strip() in page


def test_a_line_of_the_first_release_keeps_its_meaning():
    firmware = board.Board()
    body = "EC1 show id=9 ns=12 ew=7 target=15 trump=D maker=E alone=1 cheer=euchre team=EW moment=4"
    assert answer(firmware, line(body)) == line("EC1 ok id=9")
    moment = Moment(Cheer.EUCHRE, Wheel.EW, 4)
    assert wire.lights_of(firmware.state) == Lights(12, 7, 15, Suit.DIAMONDS, Seat.EAST, True, moment)


@pytest.mark.parametrize(
    "typed",
    [
        lambda text: text.strip() + b"\n",
        lambda text: text.strip() + b"\r",
        lambda text: b"\xef\xbb\xbf  " + text.strip() + b"  \r\n\r\n",
        lambda text: text[:-10] + text[-10:].lower(),
        lambda text: b"\x03\xff junk #EC1 sho" + text,
    ],
)
def test_line_ends_and_what_lies_between_lines_do_not_matter(typed):
    firmware = board.Board()
    for byte in typed(wire.show_line(FULL, 3)):
        firmware.receive(bytes([byte]))
    assert firmware.unsent == line("EC1 ok id=3")
    assert wire.lights_of(firmware.state) == FULL


def test_no_lost_byte_or_flipped_bit_changes_the_state():
    text = wire.show_line(FULL, 3).strip()
    for at in range(len(text)):
        for other in [b"", *(bytes([text[at] ^ 1 << bit]) for bit in range(8))]:
            damaged = text[:at] + other + text[at + 1 :]
            firmware = board.Board()
            firmware.receive(damaged + b"\n")
            assert (firmware.state is None) != (at >= len(text) - 8 and damaged.upper() == text.upper())


@pytest.mark.parametrize(
    "field",
    [
        "ns=1000",
        "ew=-1",
        "ns=",
        "ns=1_0",
        "target=0",
        "trump=h",
        "maker=NS",
        "alone=2",
        "pattern=x",
        "team=N",
        "notrump=2",
        "brightness=0",
        "third=-1",
        "ns_below=0",
        "guess=X",
        "gain=NS,fourth cheer3=win",
    ],
)
def test_a_bad_field_is_named_and_changes_nothing(field):
    firmware = showing(FULL)
    name = field.split("=")[0]
    assert answer(firmware, line(f"EC1 show {field}")) == line(f"EC1 no why=field field={name}")
    assert wire.lights_of(firmware.state) == FULL


def test_fields_of_a_later_release_are_ignored():
    assert answer(board.Board(), line("EC1 show id=2 sparkle=yes")) == line("EC1 ok id=2")


def test_other_versions_are_refused_but_may_update():
    firmware = board.Board()
    assert answer(firmware, line("EC2 show ns=1")) == line("EC1 no why=version")
    assert answer(firmware, line("EC2 update")) == line("EC1 bye")
    assert firmware.updating


def test_its_own_lines_echoed_back_get_no_answer():
    firmware = showing(FULL)
    firmware.advance(0)
    firmware.receive(b"#bad\n")
    assert answer(firmware, firmware.unsent) == b""


def test_the_longest_line_is_as_documented():
    def padded(length):
        return line("EC1 show x=".ljust(length - len("# *00000000"), "x"))

    assert answer(board.Board(), padded(protocol.LONGEST)) == line("EC1 ok id=0")
    assert answer(board.Board(), padded(protocol.LONGEST + 1)) == line("EC1 no why=damaged")


def test_every_state_arrives_as_it_was_sent_and_fits_a_line():
    chance, firmware = random.Random(0), board.Board()
    widest = replace(
        FULL, ns=-999, ew=-999, third=-999, trump=NO_TRUMP, pattern=Pattern.CHASE, brightness=100
    )
    widest = replace(widest, moment=replace(FULL.moment, gainers=Wheel.NS | Wheel.THIRD))
    for lights in [widest, *(any_lights(chance) for _ in range(300))]:
        firmware.receive(wire.show_line(lights, 999_999_999, past=True))
        assert wire.lights_of(firmware.state) == lights


def test_fuzzing_finds_no_crash_or_growth():
    result = traced(fuzz_firmware, 5000, seed=1)
    assert sound(result)
    assert result["valid lines"] > 50
