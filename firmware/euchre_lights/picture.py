"""What a state looks like: the wheels clockwise from the pixel marked 1, and the die as South sees it."""

from .state import WHEELS, State

# A color is 0xRRGGBB.
OFF = 0
WHITE = 0xFFFFFF
FAINT = 0x303030
TO_WIN = 0x101010  # each point that is still to be won
RED = 0xFF0000
GREEN = 0x00FF00
BLUE = 0x0000FF
VIOLET = 0xC000FF
AMBER = 0xFF9000
SIDES = {"NS": 0x00B0FF, "EW": AMBER, "third": 0xFF40A0}

ON_THE_DIE = range(-9, 100)  # the scores that it has room to write

# In a shape, `#` is a pixel at full and `+` one at a quarter, which rounds a corner.
# The colors are warm for the red suits and cool for the black, so that the left bower's suit is plain.
SUITS = {
    "C": (GREEN, "..+#+.. ..###.. +#+#+#+ ###.### +#+#+#+ ...#... ..###.."),
    "D": (0xFF6000, "...#... ..###.. .#####. ####### .#####. ..###.. ...#..."),
    "H": (RED, ".##.##. ####### ####### ####### .#####. ..###.. ...#..."),
    "S": (0x2050FF, "...#... ..###.. .#####. ####### ####### ...#... ..###.."),
    "NT": (0xFFFF00, "..###.. .#...#. #...#.# #..#..# #.#...# .#...#. ..###.."),  # a ring, struck through
}
_NEUTRAL = "## ##"
_QUERY = "..###.. .#...#. .....#. ....#.. ...#... ....... ...#..."
_GLYPHS = {
    "0": "### #.# #.# #.# ###",
    "1": ".#. ##. .#. .#. ###",
    "2": "### ..# ### #.. ###",
    "3": "### ..# ### ..# ###",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###",
    "7": "### ..# ..# ..# ..#",
    "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###",
    "-": "... ... ### ... ...",
}
_ARROW = "...##... ..####.. .######. ...##... ...##... ...##... ...##... ...##..."
_FLOODS = {"red": RED, "green": GREEN, "blue": BLUE}


class Picture:
    def __init__(self, ring_size: int, wheels: int = 2, color: int = OFF) -> None:
        self.wheels = {name: [color] * ring_size for name in WHEELS[:wheels]}
        self.die = [color] * 64  # row by row, from North's edge and West's
        self.brightness: int | None = None  # in percent, in place of the board's setting

    def parts(self) -> list[list[int]]:
        """North-South's wheel, East-West's, the die, and any third wheel."""
        parts = [self.wheels["NS"], self.wheels["EW"], self.die]
        return parts + [self.wheels["third"]] if "third" in self.wheels else parts

    def stamp(self, shape: str, color: int, left: int = 0, top: int = 0) -> None:
        for y, row in enumerate(shape.split()):
            for x, mark in enumerate(row):
                if mark != ".":
                    self.die[(top + y) * 8 + left + x] = color if mark == "#" else quarter(color)


def quarter(color: int) -> int:
    return color >> 2 & 0x3F3F3F


def still(state: State, ring_size: int, beat: int, wheels: int = 2) -> Picture:
    """The score and the call. `beat` counts the half seconds, for what blinks."""
    picture = Picture(ring_size, wheels)
    for name, score in state.scores().items():
        if name not in picture.wheels:
            continue
        if score < 0:  # It pulses, so that it is not told by its color alone.
            _wheel(picture.wheels[name], -score, None, quarter(RED) if beat % 4 == 3 else RED, beat)
        else:
            _wheel(picture.wheels[name], score, state.target, SIDES[name], beat)
    if state.trump:
        _call(picture, state.trump, state.maker, state.alone)
    elif state.guess:
        color, shape = SUITS[state.guess]
        picture.stamp(_QUERY if beat % 6 > 3 else shape, quarter(color))
    elif wheels < 3 and state.third is not None and state.third in ON_THE_DIE:
        written = str(state.third)
        for place, letter in enumerate(written):
            picture.stamp(_GLYPHS[letter], SIDES["third"], 4 - 2 * len(written) + 4 * place, 1)
        picture.stamp("#######", FAINT, 0, 7)  # A line under it tells a 6 from a 9, from across the table.
    else:
        picture.stamp(_NEUTRAL, FAINT, 3, 3)
    return picture


def _wheel(ring: list[int], score: int, target: int | None, color: int, beat: int) -> None:
    """A pixel a point. A score too big for that lights its units, and points at its tens and hundreds."""
    lit = score if score <= len(ring) else score % 10
    to_win = target - score if target and target - score <= len(ring) - lit else 0
    for place in range(lit + max(0, to_win)):
        ring[place] = color if place < lit else TO_WIN
    if lit == score:
        return
    hands = [(score // 10 % 10, GREEN), (score // 100, VIOLET)]
    for digit in {digit for digit, _ in hands if digit}:
        # Those that fall on one pixel take turns.
        turns = [tint for other, tint in hands if other == digit] + ([color] if digit <= lit else [])
        ring[digit - 1] = turns[beat % len(turns)]


def _call(picture: Picture, trump: str, maker: str | None, alone: bool) -> None:
    """The suit is seven pixels square, which leaves the maker's edge free for a bar."""
    left, top = int(maker == "W"), int(maker == "N")
    color, shape = SUITS[trump]
    picture.stamp(shape, color, left, top)
    bar, color = ("#######", VIOLET) if alone else ("..###..", WHITE)
    if maker in ("N", "S"):
        picture.stamp(bar, color, 0, 0 if maker == "N" else 7)
    elif maker:
        picture.stamp(" ".join(bar), color, 0 if maker == "W" else 7, 0)


def pattern(name: str, ring_size: int, step: int, wheels: int) -> Picture:
    """A test picture, for finding dead pixels and wrong settings."""
    picture = Picture(ring_size, wheels, _FLOODS.get(name, OFF))
    if name == "chase":
        for part in picture.parts():
            part[step % len(part)] = WHITE
    elif name == "arrow":
        picture.stamp(_ARROW, WHITE)
        picture.stamp("# #", RED, 7, 3)
        for side, ring in picture.wheels.items():
            ring[0], ring[1], ring[2] = WHITE, SIDES[side], SIDES[side]
    return picture


def mark_stale(picture: Picture, beat: int) -> None:
    """Make it half as bright, with the die's corners blinking."""
    for part in picture.parts():
        for place, color in enumerate(part):
            part[place] = color >> 1 & 0x7F7F7F
    if beat % 2:
        for corner in (0, 7, 56, 63):
            picture.die[corner] = AMBER
