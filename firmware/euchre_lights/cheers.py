"""The animations, drawn over the still picture. None flashes more than three times a second."""

from .picture import AMBER, BLUE, GREEN, OFF, RED, TEAMS, VIOLET, WHITE, Picture

MILLISECONDS = {"points": 1200, "euchre": 2000, "renege": 2400, "win": 4000}

_CROSS = "##....## .##..##. ..####.. ...##... ...##... ..####.. .##..##. ##....##"
_CROWN = "........ #..##..# #..##..# ##.##.## ######## ######## ........ ########"
_RAINBOW = (RED, AMBER, 0xFFFF00, GREEN, 0x00FFFF, BLUE, VIOLET, 0xFF0080)


def draw(picture: Picture, cheer: str, team: str, age: int) -> None:
    """`team` is the side that gains, and `age` the milliseconds since it began."""
    ring = picture.wheels[team]
    if cheer == "points":
        _spark(ring, age, 1200)
        return
    picture.die = [OFF] * 64
    if cheer == "euchre":
        _spark(ring, age, 1000)
        _ripple(picture.die, age // 125 % 4, TEAMS[team])
    elif cheer == "renege":
        picture.stamp(_CROSS, RED)
        if age // 400 % 2 == 0:
            picture.wheels["EW" if team == "NS" else "NS"] = [RED] * len(ring)
    else:
        picture.stamp(_CROWN, TEAMS[team])
        for place in range(len(ring)):
            ring[place] = _RAINBOW[(place * 8 // len(ring) - age // 200) % 8]


def _spark(ring: list[int], age: int, lap: int) -> None:
    ring[age % lap * len(ring) // lap] = WHITE


def _ripple(die: list[int], reach: int, colour: int) -> None:
    """The outline of a square, `reach` pixels out from the middle four."""
    near, far = 3 - reach, 4 + reach
    for along in range(near, far + 1):
        for edge in (near, far):
            die[edge * 8 + along] = die[along * 8 + edge] = colour
