"""All that the lights are told, as one `show` line carries it."""

from .protocol import whole

MOST_POINTS = 999
MOST_NUMBER = 999_999_999  # still a small integer to MicroPython


class State:
    def __init__(self, fields: dict[str, str]) -> None:
        """Unknown fields are ignored. A bad one is a ValueError that holds its name."""
        self.id = _number(fields, "id", 0, MOST_NUMBER) or 0
        self.ns = _number(fields, "ns", 0, MOST_POINTS) or 0
        self.ew = _number(fields, "ew", 0, MOST_POINTS) or 0
        self.target = _number(fields, "target", 1, MOST_POINTS)
        self.trump = _choice(fields, "trump", ("C", "D", "H", "S"))
        if _number(fields, "notrump", 0, 1):  # A field of its own, since firmware 1 refuses a fifth suit.
            self.trump = "NT"
        self.maker = _choice(fields, "maker", ("N", "E", "S", "W"))
        self.alone = bool(_number(fields, "alone", 0, 1))
        self.pattern = _choice(fields, "pattern", ("red", "green", "blue", "chase", "arrow"))
        self.brightness = _number(fields, "brightness", 1, 100)
        self.past = bool(_number(fields, "past", 0, 1))
        cheer = _choice(fields, "cheer", ("points", "euchre", "renege", "win"))
        team = _choice(fields, "team", ("NS", "EW"))
        number = _number(fields, "moment", 0, MOST_NUMBER) or 0
        if cheer and not team:
            raise ValueError("team")
        self.moment = (cheer, team, number) if cheer and team else None


def _number(fields: dict[str, str], name: str, least: int, most: int) -> int | None:
    try:
        return whole(fields[name], least, most) if name in fields else None
    except ValueError:
        raise ValueError(name) from None


def _choice(fields: dict[str, str], name: str, choices: tuple[str, ...]) -> str | None:
    if name in fields and fields[name] not in choices:
        raise ValueError(name)
    return fields.get(name)
