"""The animations, drawn over the still picture. None flashes more than three times a second."""

from .picture import AMBER, BLUE, GREEN, OFF, RED, SIDES, VIOLET, WHITE, Picture

MILLISECONDS = {"points": 1200, "euchre": 2000, "renege": 2400, "win": 4000}

_CROSS = "##....## .##..##. ..####.. ...##... ...##... ..####.. .##..##. ##....##"
_CROWN = "........ #..##..# #..##..# ##.##.## ######## ######## ........ ########"
_RAINBOW = (RED, AMBER, 0xFFFF00, GREEN, 0x00FFFF, BLUE, VIOLET, 0xFF0080)


def draw(picture: Picture, cheer: str, gainers: list[str], playing: list[str], age: int) -> None:
    """Of the wheels that are `playing`, the `gainers` gain. `age` is the milliseconds since it began."""
    rings = [ring for name, ring in picture.wheels.items() if name in gainers]
    if cheer == "points":
        _spark(rings, age, 1200)
        return
    picture.die = [OFF] * 64
    if cheer == "euchre":
        _spark(rings, age, 1000)
        _ripple(picture.die, age // 125 % 4, SIDES[gainers[age // 500 % len(gainers)]])
    elif cheer == "renege":
        picture.stamp(_CROSS, RED)
        for name, ring in picture.wheels.items():
            if name in playing and name not in gainers and age // 400 % 2 == 0:
                ring[:] = [RED] * len(ring)
    else:
        picture.stamp(_CROWN, SIDES[gainers[0]])
        for ring in rings:
            for place in range(len(ring)):
                ring[place] = _RAINBOW[(place * 8 // len(ring) - age // 200) % 8]


def _spark(rings: list[list[int]], age: int, lap: int) -> None:
    for ring in rings:
        ring[age % lap * len(ring) // lap] = WHITE


def _ripple(die: list[int], reach: int, color: int) -> None:
    """The outline of a square, `reach` pixels out from the middle four."""
    near, far = 3 - reach, 4 + reach
    for along in range(near, far + 1):
        for edge in (near, far):
            die[edge * 8 + along] = die[along * 8 + edge] = color
