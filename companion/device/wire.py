"""Lights as a `show` line, and back from what the firmware made of one."""

from companion.device.firmware import protocol, state
from companion.device.lights import Cheer, Lights, Moment, Pattern, Wheel
from companion.euchre.cards import NO_TRUMP, parse_trump
from companion.euchre.seats import Seat

NUMBERS = state.MOST_NUMBER + 1
UPDATE = protocol.encode("update", [])

_NAMES = dict(zip(Wheel, state.WHEELS, strict=True))


def show_line(lights: Lights, number: int, past: bool = False) -> bytes:
    """A score that the wheels cannot hold stops at their limit, since the lights must never stop a game."""
    sure = None if lights.inferred else lights.trump
    fields: list[tuple[str, object]] = [
        ("id", number),
        _score("ns", lights.ns),
        _score("ew", lights.ew),
        _score("third", lights.third),
        ("target", lights.target and min(lights.target, state.MOST_POINTS)),
        ("trump", None if sure is NO_TRUMP else sure),
        ("notrump", 1 if sure is NO_TRUMP else None),
        ("guess", lights.trump if lights.inferred else None),
        ("maker", lights.maker),
        ("alone", 1 if lights.alone else None),
        ("pattern", lights.pattern),
        ("brightness", lights.brightness),
    ]
    if moment := lights.moment:
        # An earlier board would take a renege among three for one between its own two wheels.
        cheer, gain = ("cheer", "team") if lights.third is None else ("cheer3", "gain")
        fields += [(cheer, moment.kind), (gain, ",".join(_NAMES[wheel] for wheel in moment.gainers))]
        fields += [("moment", moment.number % NUMBERS), ("past", 1 if past else None)]
    return protocol.encode("show", fields)


def _score(name: str, points: int | None) -> tuple[str, object]:
    if points is None:
        return name, None
    return name if points >= 0 else f"{name}_below", min(abs(points), state.MOST_POINTS)


def lights_of(held: state.State) -> Lights:
    trump = held.trump or held.guess
    return Lights(
        held.ns,
        held.ew,
        held.target,
        parse_trump(trump) if trump else None,
        Seat(held.maker) if held.maker else None,
        held.alone,
        _moment(*held.moment) if held.moment else None,
        Pattern(held.pattern) if held.pattern else None,
        held.brightness,
        held.third,
        inferred=bool(trump and not held.trump),
    )


def _moment(cheer: str, gainers: list[str], number: int) -> Moment:
    return Moment(Cheer(cheer), Wheel(sum(each.value for each in Wheel if _NAMES[each] in gainers)), number)
