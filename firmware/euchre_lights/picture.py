"""What a state looks like: two wheels clockwise from the pixel marked 1, and the die as South sees it."""

from .state import State

# A colour is 0xRRGGBB.
OFF = 0
WHITE = 0xFFFFFF
FAINT = 0x303030
RED = 0xFF0000
GREEN = 0x00FF00
BLUE = 0x0000FF
VIOLET = 0xC000FF
AMBER = 0xFF9000
TEAMS = {"NS": 0x00B0FF, "EW": AMBER}

# Warm for the red suits and cool for the black, so that the left bower's suit is still plain.
SUITS = {
    "C": (GREEN, "..###.. ..###.. ##.#.## ####### ##.#.## ...#... ..###.."),
    "D": (0xFF6000, "...#... ..###.. .#####. ####### .#####. ..###.. ...#..."),
    "H": (RED, ".##.##. ####### ####### ####### .#####. ..###.. ...#..."),
    "S": (0x2050FF, "...#... ..###.. .#####. ####### ####### ...#... ..###.."),
    "NT": (0xFFFF00, "..###.. .#...#. #...#.# #..#..# #.#...# .#...#. ..###.."),  # a ring, struck through
}
_NEUTRAL = "## ##"
_ARROW = "...##... ..####.. .######. ...##... ...##... ...##... ...##... ...##..."
_FLOODS = {"red": RED, "green": GREEN, "blue": BLUE}


class Picture:
    def __init__(self, ring_size: int, colour: int = OFF) -> None:
        self.wheels = {"NS": [colour] * ring_size, "EW": [colour] * ring_size}
        self.die = [colour] * 64  # row by row, from North's edge and West's
        self.brightness: int | None = None  # in percent, in place of the board's setting

    def parts(self) -> list[list[int]]:
        return [self.wheels["NS"], self.wheels["EW"], self.die]

    def stamp(self, shape: str, colour: int, left: int = 0, top: int = 0) -> None:
        for y, row in enumerate(shape.split()):
            for x, mark in enumerate(row):
                if mark == "#":
                    self.die[(top + y) * 8 + left + x] = colour


def still(state: State, ring_size: int, beat: int) -> Picture:
    """The score and the call. `beat` counts the half seconds, for what blinks."""
    picture = Picture(ring_size)
    _wheel(picture.wheels["NS"], state.ns, state.target, TEAMS["NS"], beat)
    _wheel(picture.wheels["EW"], state.ew, state.target, TEAMS["EW"], beat)
    if state.trump:
        _call(picture, state.trump, state.maker, state.alone)
    else:
        picture.stamp(_NEUTRAL, FAINT, 3, 3)
    return picture


def _wheel(ring: list[int], score: int, target: int | None, colour: int, beat: int) -> None:
    """A pixel a point. A score too big for that lights its units, and points at its tens and hundreds."""
    lit = score if score <= len(ring) else score % 10
    for place in range(lit):
        ring[place] = colour
    if target and 0 < target - score <= len(ring) - lit:
        ring[lit + target - score - 1] = FAINT
    if lit == score:
        return
    hands = [(score // 10 % 10, GREEN), (score // 100, VIOLET)]
    for digit in {digit for digit, _ in hands if digit}:
        # Those that fall on one pixel take turns.
        turns = [tint for other, tint in hands if other == digit] + ([colour] if digit <= lit else [])
        ring[digit - 1] = turns[beat % len(turns)]


def _call(picture: Picture, trump: str, maker: str | None, alone: bool) -> None:
    """The suit is seven pixels square, which leaves the maker's edge free for a bar."""
    left, top = int(maker == "W"), int(maker == "N")
    colour, shape = SUITS[trump]
    picture.stamp(shape, colour, left, top)
    bar, colour = ("#######", VIOLET) if alone else ("..###..", WHITE)
    if maker in ("N", "S"):
        picture.stamp(bar, colour, 0, 0 if maker == "N" else 7)
    elif maker:
        picture.stamp(" ".join(bar), colour, 0 if maker == "W" else 7, 0)


def pattern(name: str, ring_size: int, step: int) -> Picture:
    """For finding dead pixels and wrong settings."""
    picture = Picture(ring_size, _FLOODS.get(name, OFF))
    if name == "chase":
        for part in picture.parts():
            part[step % len(part)] = WHITE
    elif name == "arrow":
        picture.stamp(_ARROW, WHITE)
        picture.stamp("# #", RED, 7, 3)
        for team, ring in picture.wheels.items():
            ring[0], ring[1], ring[2] = WHITE, TEAMS[team], TEAMS[team]
    return picture


def mark_stale(picture: Picture, beat: int) -> None:
    """Half as bright, with the die's corners blinking."""
    for part in picture.parts():
        for place, colour in enumerate(part):
            part[place] = colour >> 1 & 0x7F7F7F
    if beat % 2:
        for corner in (0, 7, 56, 63):
            picture.die[corner] = AMBER
