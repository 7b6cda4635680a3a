"""Lights as a `show` line, and back from what the firmware made of one."""

from companion.device.firmware import protocol, state
from companion.device.lights import Cheer, Lights, Moment, Pattern
from companion.euchre.cards import NO_TRUMP, parse_trump
from companion.euchre.seats import Seat, Team

NUMBERS = state.MOST_NUMBER + 1
UPDATE = protocol.encode("update", [])


def show_line(lights: Lights, number: int, past: bool = False) -> bytes:
    """A score that the wheels cannot hold stops at their limit, since the lights must never stop a game."""
    fields: list[tuple[str, object]] = [
        ("id", number),
        ("ns", _held(lights.ns, 0)),
        ("ew", _held(lights.ew, 0)),
        ("target", None if lights.target is None else _held(lights.target, 1)),
        ("trump", None if lights.trump is NO_TRUMP else lights.trump),
        ("notrump", 1 if lights.trump is NO_TRUMP else None),
        ("maker", lights.maker),
        ("alone", 1 if lights.alone else None),
        ("pattern", lights.pattern),
        ("brightness", lights.brightness),
    ]
    if moment := lights.moment:
        fields += [("cheer", moment.kind), ("team", moment.team), ("moment", moment.number % NUMBERS)]
        fields += [("past", 1 if past else None)]
    return protocol.encode("show", fields)


def _held(points: int, least: int) -> int:
    return max(least, min(points, state.MOST_POINTS))


def lights_of(held: state.State) -> Lights:
    return Lights(
        held.ns,
        held.ew,
        held.target,
        parse_trump(held.trump) if held.trump else None,
        Seat(held.maker) if held.maker else None,
        held.alone,
        Moment(Cheer(held.moment[0]), Team(held.moment[1]), held.moment[2]) if held.moment else None,
        Pattern(held.pattern) if held.pattern else None,
        held.brightness,
    )
