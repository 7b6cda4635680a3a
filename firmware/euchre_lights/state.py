"""All that the lights are told, as one `show` line carries it.

Firmware refuses a whole line for a value that it does not know, and ignores a field that it does not know. So
whatever a release adds has a field of its own, and an earlier board leaves it out and shows the rest.
"""

from .protocol import whole

MOST_POINTS = 999
MOST_NUMBER = 999_999_999  # still a small integer to MicroPython
WHEELS = ("NS", "EW", "third")

_SUITS = ("C", "D", "H", "S")
_CHEERS = ("points", "euchre", "renege", "win")


class State:
    def __init__(self, fields: dict[str, str]) -> None:
        """Unknown fields are ignored. A bad one is a ValueError that holds its name."""
        self.id = _number(fields, "id", 0, MOST_NUMBER) or 0
        self.ns = _score(fields, "ns") or 0
        self.ew = _score(fields, "ew") or 0
        self.third = _score(fields, "third")
        self.target = _number(fields, "target", 1, MOST_POINTS)
        self.trump = _choice(fields, "trump", _SUITS)
        if _number(fields, "notrump", 0, 1):
            self.trump = "NT"
        self.guess = _choice(fields, "guess", _SUITS + ("NT",))
        self.maker = _choice(fields, "maker", ("N", "E", "S", "W"))
        self.alone = bool(_number(fields, "alone", 0, 1))
        self.pattern = _choice(fields, "pattern", ("red", "green", "blue", "chase", "arrow"))
        self.brightness = _number(fields, "brightness", 1, 100)
        self.past = bool(_number(fields, "past", 0, 1))
        self.moment = _moment(fields)

    def scores(self) -> dict[str, int]:
        """Each wheel's score, for the wheels that are in the game."""
        scores = {"NS": self.ns, "EW": self.ew}
        if self.third is not None:
            scores["third"] = self.third
        return scores


def _score(fields: dict[str, str], name: str) -> int | None:
    points, below = _number(fields, name, 0, MOST_POINTS), _number(fields, name + "_below", 1, MOST_POINTS)
    return -below if below else points


def _moment(fields: dict[str, str]) -> tuple[str, list[str], int] | None:
    """The cheer, the wheels that gain, and its number."""
    cheer, team = _choice(fields, "cheer", _CHEERS), _choice(fields, "team", ("NS", "EW"))
    number = _number(fields, "moment", 0, MOST_NUMBER) or 0
    if cheer:
        if not team:
            raise ValueError("team")
        return cheer, [team], number
    if cheer := _choice(fields, "cheer3", _CHEERS):
        gainers = fields.get("gain", "").split(",")
        if any(wheel not in WHEELS for wheel in gainers):
            raise ValueError("gain")
        return cheer, gainers, number
    return None


def _number(fields: dict[str, str], name: str, least: int, most: int) -> int | None:
    try:
        return whole(fields[name], least, most) if name in fields else None
    except ValueError:
        raise ValueError(name) from None


def _choice(fields: dict[str, str], name: str, choices: tuple[str, ...]) -> str | None:
    if name in fields and fields[name] not in choices:
        raise ValueError(name)
    return fields.get(name)
