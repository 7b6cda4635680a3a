"""What a person at the table would read from the lights."""

import itertools
import json
import random

import pytest

from companion.device import wire
from companion.device.firmware import board, picture, settings, strips
from companion.device.lights import Cheer, Lights, Moment, Pattern, Wheel
from companion.euchre.cards import NO_TRUMP, Suit
from companion.euchre.seats import Seat
from tests.benchmarks.lights_current import BUILDS, peak, pictures
from tests.device.support import milliamps, showing

NS, EW = picture.SIDES["NS"], picture.SIDES["EW"]

FIRST_SETTINGS = """{"format": 1, "brightness": 30, "milliamps": 450, "ring_size": 12,
"ring_direction": "anticlockwise", "ns_first": 3, "ew_first": 9, "die_wiring": "zigzag-columns",
"die_rotation": 270, "ns_pin": 16, "ew_pin": 17, "die_pin": 18}"""


def where(part, color):
    return [place for place, lit in enumerate(part) if lit == color]


def read_wheel(firmware):
    """As the build page says to, watching for a second and a half."""
    seen = {NS: set(), picture.GREEN: set(), picture.VIOLET: set()}
    for _ in range(3):
        ring = firmware.draw().wheels["NS"]
        for color, numbers in seen.items():
            numbers.update(place + 1 for place in where(ring, color))
        firmware.advance(board.BEAT_MS)
    return len(seen[NS]) + 10 * sum(seen[picture.GREEN]) + 100 * sum(seen[picture.VIOLET])


@pytest.mark.parametrize("size", [10, 16, 60])
def test_every_score_can_be_read_back(size):
    for score in range(1000):
        assert read_wheel(showing(Lights(score, 5, score + 3), ring_size=size)) == score


@pytest.mark.parametrize(
    ("score", "target", "marked"),
    [(0, 10, range(10)), (7, 10, [7, 8, 9]), (11, 10, []), (3, None, []), (3, 25, []), (52, 55, [2, 3])],
)
def test_the_points_still_to_win_glow_when_the_target_is_on_the_dial(score, target, marked):
    """The tens of 52 cover the last of its three."""
    assert where(showing(Lights(0, score, target)).draw().wheels["EW"], picture.TO_WIN) == list(marked)


def over_time(firmware, part):
    """How a part looks at each beat of three seconds."""
    return [(firmware.draw().parts()[part], firmware.advance(board.BEAT_MS))[0] for _ in range(6)]


def test_a_score_below_zero_is_red_and_pulses():
    looks = over_time(showing(Lights(-2, 2)), 0)
    assert {tuple(place for place, lit in enumerate(ring) if lit) for ring in looks} == {(0, 1)}
    assert {ring[0] for ring in looks} == {picture.RED, picture.quarter(picture.RED)}


@pytest.mark.parametrize("suit", [*Suit, NO_TRUMP])
def test_an_inferred_trump_never_looks_like_a_tapped_one(suit):
    tapped = showing(Lights(trump=suit)).draw().die
    looks = over_time(showing(Lights(trump=suit, inferred=True)), 2)
    assert all(max(die) < max(tapped) for die in looks)
    same_shape = [[*map(bool, die)] == [*map(bool, tapped)] for die in looks]
    assert same_shape == [True] * 4 + [False] * 2


def test_a_third_wheel_is_chained_after_the_second_and_dark_when_four_play():
    def lit(lights):
        firmware = showing(lights, wheels=3, third_first=2)
        chain = strips.Strips(firmware.settings).encode(firmware.draw())[1]
        return [place for place in range(32) if any(chain[3 * place : 3 * place + 3])]

    assert lit(Lights(5, 1, None, third=3)) == [0, 18, 19, 20]
    assert lit(Lights(5, 1, 2)) == [0, 1]


def test_with_two_wheels_the_die_writes_the_third_score_between_hands():
    def written(score):
        die = showing(Lights(third=score)).draw().die
        return ["".join("#" if lit else "." for lit in die[row : row + 8]) for row in range(8, 48, 8)]

    assert written(14) == [".#..#.#.", "##..#.#.", ".#..###.", ".#....#.", "###...#."]
    assert len({tuple(written(score)) for score in range(-9, 100)}) == 109
    assert showing(Lights(third=100)).draw().die == showing(Lights()).draw().die
    assert (
        showing(Lights(trump=Suit.HEARTS, third=4)).draw().die
        == showing(Lights(trump=Suit.HEARTS)).draw().die
    )


def test_a_renege_among_three_flashes_only_the_guilty_wheel():
    lights = Lights(third=0, moment=Moment(Cheer.RENEGE, Wheel.NS | Wheel.THIRD, 1))
    wheels = showing(lights, wheels=3).draw().wheels
    assert [name for name, ring in wheels.items() if picture.RED in ring] == ["EW"]


def test_a_wheel_follows_a_deduction():
    firmware = showing(Lights(2, 12))
    firmware.receive(wire.show_line(Lights(2, 4), 2))
    assert where(firmware.draw().wheels["EW"], EW) == [0, 1, 2, 3]


def shades(die):
    """Off, dim or full, whatever the color."""
    return [bool(lit) + (lit == max(die)) for lit in die]


def test_suits_differ_in_shape_and_in_color():
    dice = [showing(Lights(trump=suit)).draw().die for suit in (*Suit, NO_TRUMP)]
    for one, other in itertools.combinations(dice, 2):
        assert set(one) & set(other) == {picture.OFF}
        assert sum(a != b for a, b in zip(shades(one), shades(other), strict=True)) >= 6


@pytest.mark.parametrize(
    ("maker", "edge"),
    [("N", range(8)), ("S", range(56, 64)), ("W", range(0, 64, 8)), ("E", range(7, 64, 8))],
)
def test_the_bar_is_on_the_makers_edge_and_hides_none_of_the_suit(maker, edge):
    for suit, (alone, color, length) in itertools.product(
        (*Suit, NO_TRUMP), [(False, picture.WHITE, 3), (True, picture.VIOLET, 7)]
    ):
        die = showing(Lights(trump=suit, maker=Seat(maker), alone=alone)).draw().die
        assert len(where(die, color)) == length
        assert set(where(die, color)) <= set(edge)
        assert len(where(die, picture.SUITS[suit][0])) == picture.SUITS[suit][1].count("#")


@pytest.mark.parametrize("percent", [1, 3, 30, 100])
def test_the_hosts_brightness_stands_in_for_the_boards_own_and_keeps_to_the_cap(percent):
    def levels(firmware):
        return strips.Strips(firmware.settings).encode(firmware.draw())

    told = levels(showing(Lights(9, 9, trump=NO_TRUMP, brightness=percent)))
    assert told == levels(showing(Lights(9, 9, trump=NO_TRUMP), brightness=percent))
    assert milliamps(told) <= 400


def test_the_die_is_neutral_between_hands():
    assert set(showing(Lights(4, 4, maker=Seat.EAST)).draw().die) == {picture.OFF, picture.FAINT}


def frames(firmware):
    while firmware.cheering is not None:
        yield firmware.draw().parts()
        firmware.advance(board.FRAME_MS)


def test_each_animation_is_its_own_and_brief_and_ends_on_the_state():
    films = []
    for kind, team in itertools.product(Cheer, (Wheel.NS, Wheel.EW)):
        lights = Lights(4, 6, moment=Moment(kind, team, 1))
        firmware = showing(lights)
        films.append(repr(film := list(frames(firmware))))
        assert 1000 <= len(film) * board.FRAME_MS <= 4000
        firmware.receive(wire.show_line(lights, 2))  # A repeat plays nothing.
        assert firmware.draw().parts() == showing(Lights(4, 6)).draw().parts()
    assert len(set(films)) == len(films)


def test_an_undo_cuts_the_animation_short():
    firmware = showing(Lights(10, 6, moment=Moment(Cheer.WIN, Wheel.NS, 5)))
    firmware.receive(wire.show_line(Lights(9, 6, moment=Moment(Cheer.POINTS, Wheel.EW, 4)), 2, past=True))
    assert firmware.cheering is None


def test_a_quiet_host_leaves_the_score_lit_and_marked_stale():
    firmware = showing(Lights(4, 6))
    firmware.advance(board.STALE_MS - 1)
    assert not firmware.stale
    corners = set()
    for wait in (10**9, board.BEAT_MS):
        firmware.advance(wait)
        firmware.receive(b"#damaged\n")
        drawn = firmware.draw()
        assert where(drawn.wheels["NS"], NS >> 1 & 0x7F7F7F) == [0, 1, 2, 3]
        corners.add(drawn.die[0])
    assert corners == {picture.OFF, picture.AMBER}
    firmware.receive(wire.show_line(Lights(4, 6), 1))
    assert not firmware.stale


def test_the_chase_visits_every_pixel_in_order():
    firmware = showing(Lights(pattern=Pattern.CHASE))
    for step in range(64):
        firmware.receive(wire.show_line(Lights(pattern=Pattern.CHASE), 1))
        assert [where(part, picture.WHITE) for part in firmware.draw().parts()] == [[step % 16]] * 2 + [
            [step]
        ]
        firmware.advance(board.CHASE_MS)


def on_the_wire(part, place, **wiring):
    drawn = picture.Picture(16)
    drawn.parts()[part][place] = picture.GREEN
    return strips.Strips(settings.Settings({"brightness": 100, **wiring})).encode(drawn)[part].index(255) / 3


@pytest.mark.parametrize(
    ("wiring", "rotation", "pixel"),
    [
        ("rows", 0, 10),
        ("zigzag-rows", 0, 13),
        ("columns", 0, 17),
        ("zigzag-columns", 0, 17),
        ("rows", 90, 22),
        ("rows", 180, 53),
        ("rows", 270, 41),
        ("zigzag-columns", 270, 10),
    ],
)
def test_the_matrix_is_wired_by_its_settings(wiring, rotation, pixel):
    """The third pixel of the second row."""
    assert on_the_wire(2, 10, die_wiring=wiring, die_rotation=rotation) == pixel


def test_the_rings_are_wired_by_their_settings():
    assert on_the_wire(0, 2, ns_first=15) == 1
    assert on_the_wire(1, 2, ns_first=15) == 2
    assert on_the_wire(1, 2, ew_first=1, ring_direction="anticlockwise") == 15


def test_nothing_lit_goes_dark_at_the_lowest_brightness():
    firmware = showing(Lights(3, 0, 10), brightness=1)
    firmware.advance(board.STALE_MS)
    ring = strips.Strips(firmware.settings).encode(firmware.draw())[0]
    assert [place for place in range(16) if any(ring[3 * place : 3 * place + 3])] == list(range(10))


def test_no_frame_passes_the_cap():
    assert 380 < peak(16, 400, pictures(16, [16]), [1, 15, 37, 100]) <= 400


@pytest.mark.parametrize(("size", "cap", "wheels"), BUILDS)
def test_no_picture_at_all_passes_the_cap(size, cap, wheels):
    chance = random.Random(size)
    drawn = [picture.Picture(size, wheels, color) for color in (picture.WHITE, 0x010101)]
    for _ in range(5):
        drawn.append(picture.Picture(size, wheels))
        for part in drawn[-1].parts():
            part[:] = [chance.getrandbits(24) for _ in part]
    assert peak(size, cap, drawn, range(1, 101, 3)) <= cap


def test_settings_of_the_first_release_open_whole():
    loaded = settings.loads(FIRST_SETTINGS)
    added = {"format": 2, "wheels": 2, "third_first": 0}
    assert json.loads(settings.dumps(loaded)) == json.loads(FIRST_SETTINGS) | added
    assert (loaded.ring_size, loaded.pins) == (12, [16, 17, 18])


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"ring_size": 9}, "ring_size cannot be 9"),
        ({"brightness": True}, "brightness cannot be"),
        ({"die_pin": 25}, "die_pin cannot be 25"),
        ({"color": 1}, "not a setting"),
        ({"ns_first": 16}, "below 16"),
        ({"ring_size": 60, "milliamps": 268}, "at least 269"),
    ],
)
def test_impossible_settings_are_refused_by_name(given, cause):
    with pytest.raises(ValueError, match=cause):
        settings.Settings(given)
