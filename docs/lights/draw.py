"""Draws the pictures in this folder.

python docs/lights/draw.py     all of them
python docs/lights/draw.py 20  dial faces for rings of 20
"""

import math
import sys
from pathlib import Path

from companion.device import wire
from companion.device.firmware import board
from companion.device.lights import Cheer, Lights, Moment, Wheel
from companion.euchre.cards import NO_TRUMP, Suit
from companion.euchre.seats import Seat

INK, POWER, DATA = "#111", "#c62828", "#1565c0"


def tag(name, inside="", **attributes):
    pairs = [
        f'{key.replace("_", "-")}="{round(value, 2) if isinstance(value, float) else value}"'
        for key, value in attributes.items()
    ]
    return f"<{name} {' '.join(pairs)}" + (f">{inside}</{name}>" if inside else "/>")


def text(x, y, words, size, anchor="middle", fill=INK, **more):
    """`y` is the middle of the letters."""
    return tag("text", words, x=x, y=y + size * 0.35, font_size=size, text_anchor=anchor, fill=fill, **more)


def stroke(path, width, color=INK, fill="none", **more):
    return tag("path", d=path, fill=fill, stroke=color, stroke_width=width, **more)


def svg(width, height, shapes, unit="", ground="#fff"):
    body = "\n".join(["", tag("rect", width=width, height=height, fill=ground), *shapes, ""])
    size = {"width": f"{width}{unit}", "height": f"{height}{unit}", "viewBox": f"0 0 {width} {height}"}
    font = "DejaVu Sans, Verdana, sans-serif"
    return tag("svg", body, xmlns="http://www.w3.org/2000/svg", **size, font_family=font) + "\n"


def around(x, y, radius, turns):
    """Clockwise from the top."""
    angle = turns * math.tau
    return round(x + radius * math.sin(angle), 2), round(y - radius * math.cos(angle), 2)


def sheet(title, notes, shapes):
    """In millimetres, and small enough for both A4 and Letter."""
    ruler = "M40 230h100" + "".join(f"M{x} 230v-3" for x in range(40, 141, 10))
    words = [text(90, 6, title, 5, font_weight="bold")]
    words += [text(90, 13 + 5 * row, note, 3.2) for row, note in enumerate(notes)]
    words += [stroke(ruler, 0.3), text(90, 235, "Print at 100%: this line is 100 mm long", 3.2)]
    return svg(180, 240, words + shapes, "mm")


def dials(size, faces=((74, "N · S", "#0077b6"), (172, "E · W", "#d97700"))):
    """The windows are long wedges, so that they fit rings of any usual diameter."""
    shapes = []
    for y, team, color in faces:
        shapes += [tag("circle", cx=90, cy=y, r=46, fill="none", stroke=INK, stroke_width=0.3)]
        shapes += [tag("circle", cx=90, cy=y, r=35, fill="none", stroke=color, stroke_width=1)]
        for place in range(size):
            ends = (*around(90, y, 11, (place + 0.5) / size), *around(90, y, 35, (place + 0.5) / size))
            shapes += [stroke("M{} {}L{} {}".format(*ends), min(0.8, 16 / size), color)]
            number = around(90, y, 40.7, place / size)
            shapes += [text(*number, str(place + 1), min(5.2, round(140 / size, 1)), font_weight="bold")]
        shapes += [tag("circle", cx=90, cy=y, r=11.5, fill=color)]
        shapes += [text(90, y, team, 5.5, fill="#fff", font_weight="bold")]
    notes = ["Cut round the outside. Centre each on its ring, with one pixel in each wedge."]
    notes += ["Fits rings whose pixels lie on a circle 28 to 66 mm across."]
    return sheet(f"Dial faces for rings of {size}", notes, shapes)


def die_cover():
    """One side of the lid, with its wall and a tab, turned four times."""
    shapes = []
    for quarter, seat in enumerate(("SOUTH", "WEST", "NORTH", "EAST")):
        bottom = "h32v-5h10v5h32" if seat == "NORTH" else "h74"
        side = [stroke(f"M-37 37v12{bottom}l10 -2v-8l-10 -2", 0.3)]
        side += [stroke("M-37 37h74v12", 0.25, "#777", stroke_dasharray="2 1.5")]
        side += [text(-21 if seat == "NORTH" else 0, 43, seat, 5.5, font_weight="bold")]
        side += [text(42, 43, "glue", 2.6, fill="#777")]
        shapes += [tag("g", "".join(side), transform=f"translate(90 120) rotate({90 * quarter})")]
    notes = ["Cut the solid line, fold the dashed ones away from you, and glue the tabs inside."]
    notes += ["A lid 74 mm square and 12 mm high, for a matrix up to 72 mm. The notch is for the wires."]
    return sheet("Die cover", notes, shapes)


def wiring():
    def box(x, y, width, height, fill):
        return tag("rect", x=x, y=y, width=width, height=height, rx=6, fill=fill, stroke=INK)

    def joint(x, y, color):
        return tag("circle", cx=x, cy=y, r=4.5, fill=color)

    shapes = [box(30, 110, 170, 300, "#e3f2e1"), text(115, 160, "Raspberry Pi Pico", 15)]
    shapes += [box(14, 240, 44, 40, "#ddd"), text(36, 260, "USB", 13)]
    shapes += [box(290, 110, 170, 300, "#eee"), text(375, 160, "74AHCT125", 15)]
    shapes += [stroke("M115 110V40H880V345", 3, POWER), text(125, 24, "+5 V", 15, "start", POWER)]
    shapes += [stroke("M115 410V480H920V225", 3), text(125, 497, "Ground", 15, "start")]
    shapes += [text(115, 124, "VBUS (40)", 13), text(115, 396, "GND (38)", 13)]
    shapes += [stroke("M375 40V110", 3, POWER), joint(375, 40, POWER), text(375, 124, "VCC (14)", 13)]
    shapes += [stroke("M375 410V480", 3), joint(375, 480, INK), text(375, 396, "GND (7)", 13)]
    shapes += [text(385, 437, "and pins 1, 4, 10,", 13, "start"), text(385, 455, "12 and 13", 13, "start")]
    lines = [
        ("GP2 (4)", "1A (2)", "1Y (3)", "North-South ring"),
        ("GP3 (5)", "2A (5)", "2Y (6)", "East-West ring"),
    ]
    lines += [("GP4 (6)", "3A (9)", "3Y (8)", "8x8 matrix")]
    for row, (pin, into, out, part) in enumerate(lines):
        y = 210 + 75 * row
        shapes += [stroke(f"M200 {y}H290M460 {y}H620", 3, DATA), text(192, y, pin, 13, "end")]
        shapes += [text(298, y, into, 13, "start"), text(452, y, out, 13, "end")]
        shapes += [box(505, y - 11, 70, 22, "#fff3d6"), text(540, y, "330 Ω", 13)]
        shapes += [
            box(620, y - 29, 220, 58, "#f3ecfa"),
            text(730, y, part, 14),
            text(626, y, "DIN", 12, "start"),
        ]
        shapes += [text(834, y - 15, "5V", 12, "end"), text(834, y + 15, "GND", 12, "end")]
        shapes += [stroke(f"M840 {y - 15}H880", 3, POWER), stroke(f"M840 {y + 15}H920", 3)]
        shapes += [joint(880, y - 15, POWER), joint(920, y + 15, INK)]
    shapes += [stroke("M880 85H914", 3, POWER), joint(880, 85, POWER), stroke("M914 68V102M926 68V102", 3)]
    shapes += [text(868, 85, "4.7 µF", 13, "end")]
    shapes += [stroke("M926 85H950V130H920V225", 3)]
    shapes += [text(950, 505, "Pin numbers are in brackets. Wires join only at a dot.", 13, "end")]
    return svg(980, 525, shapes)


def showings():
    """Drawn by the firmware itself."""
    states = [
        ("3 to 7, between hands", Lights(3, 7), 0),
        ("Hearts, made by South", Lights(3, 7, 10, Suit.HEARTS, Seat.SOUTH), 0),
        ("Spades, West alone", Lights(9, 7, 10, Suit.SPADES, Seat.WEST, alone=True), 0),
        ("Clubs, made by North", Lights(0, 0, 10, Suit.CLUBS, Seat.NORTH), 0),
        ("No trump, made by South", Lights(4, 2, 10, NO_TRUMP, Seat.SOUTH), 0),
        ("East-West euchre them", Lights(4, 4, moment=Moment(Cheer.EUCHRE, Wheel.EW, 1)), 300),
        ("52 to 13; diamonds, East", Lights(52, 13, None, Suit.DIAMONDS, Seat.EAST), 0),
        ("East-West renege", Lights(6, 9, moment=Moment(Cheer.RENEGE, Wheel.NS, 1)), 0),
        ("North-South win", Lights(10, 9, moment=Moment(Cheer.WIN, Wheel.NS, 1)), 0),
        ("Hearts, read from the cards", Lights(3, 7, 10, Suit.HEARTS, inferred=True), 0),
        ("2 below zero, and a third player has 6", Lights(-2, 7, third=6), 0),
        ("Stale: the app is quiet", Lights(3, 7), board.STALE_MS + board.BEAT_MS),
    ]
    shapes = []
    for number, (caption, lights, wait) in enumerate(states):
        x, y = 210 + number % 2 * 420, 75 + number // 2 * 160
        firmware = board.Board()
        firmware.receive(wire.show_line(lights, 1))
        firmware.advance(wait)
        ns, ew, die = firmware.draw().parts()
        spots = [(x - 49 + place % 8 * 14, y - 49 + place // 8 * 14) for place in range(64)]
        for middle, team in ((x - 128, "NS"), (x + 128, "EW")):
            spots += [around(middle, y, 46, place / 16) for place in range(16)]
            shapes += [text(middle, y, team, 14, fill="#aaa")]
        for (cx, cy), color in zip(spots, die + ns + ew, strict=True):
            shapes += [tag("circle", cx=cx, cy=cy, r=6, fill=_as_seen(color) if color else "#111")]
        shapes += [text(x, y + 74, caption, 15, fill="#eee")]
    return svg(840, 980, shapes, ground="#000")


def _as_seen(color):
    """A pixel's levels are linear light, and a screen's are not."""
    return "#" + bytes(round(255 * (level / 255) ** 0.6) for level in color.to_bytes(3)).hex()


def third_dial(size):
    return {f"dials-{size}-third.svg": dials(size, [(120, "3rd", "#c2185b")])}


def pictures():
    faces = {f"dials-{size}.svg": dials(size) for size in (12, 16, 24)} | third_dial(16)
    return {**faces, "die-cover.svg": die_cover(), "wiring.svg": wiring(), "showings.svg": showings()}


if __name__ == "__main__":
    asked = {f"dials-{size}.svg": dials(int(size)) for size in sys.argv[1:]}
    for size in sys.argv[1:]:
        asked |= third_dial(int(size))
    for name, picture in (asked or pictures()).items():
        Path(__file__).with_name(name).write_bytes(picture.encode())
