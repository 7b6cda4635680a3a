"""How one builder wired the lights, kept as JSON on the board."""

import json

FILE = "euchre_lights.json"
FORMAT = 2  # which added the third wheel

BOARD_MILLIAMPS = 40  # the Pico and the level shifter
DARK_MILLIAMPS = 1  # each pixel, when it is off
LEAST_LIGHT_MILLIAMPS = 15  # enough for every pixel of a wheel, or of the die, at its faintest

PINS = tuple(range(23)) + (26, 27, 28)

# Each name's default and what it may be.
CHOICES: dict[str, tuple[object, range | tuple[object, ...]]] = {
    "brightness": (15, range(1, 101)),
    "milliamps": (400, range(170, 5001)),
    "ring_size": (16, range(10, 61)),
    "ring_direction": ("clockwise", ("clockwise", "anticlockwise")),
    "ns_first": (0, range(60)),
    "ew_first": (0, range(60)),
    "die_wiring": ("rows", ("rows", "columns", "zigzag-rows", "zigzag-columns")),
    "die_rotation": (0, (0, 90, 180, 270)),
    "ns_pin": (2, PINS),
    "ew_pin": (3, PINS),
    "die_pin": (4, PINS),
    "wheels": (2, (2, 3)),
    "third_first": (0, range(60)),
}


class Settings:
    def __init__(self, given: dict[str, object]) -> None:
        """The defaults, changed as given. A ValueError says what cannot be."""
        self.given = given
        for name, value in given.items():
            if name not in CHOICES:
                raise ValueError(f"{name} is not a setting")
            default, allowed = CHOICES[name]
            if type(value) is not type(default) or value not in allowed:
                raise ValueError(f"{name} cannot be {value}")
        self.ring_size = self.number("ring_size")
        self.wheels = self.number("wheels")
        self.pins = [self.number(name) for name in ("ns_pin", "ew_pin", "die_pin")]
        self.dark_milliamps = BOARD_MILLIAMPS + DARK_MILLIAMPS * (self.wheels * self.ring_size + 64)
        if len(set(self.pins)) < 3:
            raise ValueError("the first two wheels and the die each need a pin of their own")
        if (
            max(self.number("ns_first"), self.number("ew_first"), self.number("third_first"))
            >= self.ring_size
        ):
            raise ValueError(f"a wheel's first pixel must be below {self.ring_size}, the ring's size")
        least = self.dark_milliamps + LEAST_LIGHT_MILLIAMPS * (self.wheels + 1)
        if self.number("milliamps") < least:
            raise ValueError(f"rings of {self.ring_size} need at least {least} milliamps")

    def word(self, name: str) -> str:
        return str(self.given.get(name, CHOICES[name][0]))

    def number(self, name: str) -> int:
        return int(self.word(name))


class NewerFormatError(ValueError):
    pass


def loads(text: str) -> Settings:
    stored = json.loads(text)
    if not isinstance(stored, dict) or not isinstance(stored.get("format"), int):
        raise ValueError("it is not a settings file")
    if stored.pop("format") > FORMAT:
        raise NewerFormatError("a newer release wrote it")
    return Settings(stored)


def dumps(settings: Settings) -> str:
    """Every setting is written, so that a later release's defaults cannot change a finished build."""
    stored: dict[str, object] = {"format": FORMAT}
    for name, (default, _) in CHOICES.items():
        stored[name] = settings.given.get(name, default)
    return json.dumps(stored)
