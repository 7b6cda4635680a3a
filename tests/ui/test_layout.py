"""Every screen, at every shape of tablet."""

import os
from itertools import combinations

import pytest

from companion.ui.paint import theme, typefaces
from tests.ui.tour import NAMES, rough_evening, tour

pytestmark = pytest.mark.opengl

LONG_NAMES = {
    "North": "[b]Ann[/b]",
    "East": "Wolfeschlegelsteinhausenbergerdorff " + "W" * 28,
    "South": "Þórð Ñuñez-Ødegård",
    "West": "שרה",
}


def overlap(one, other, slack):
    across = min(one.x + one.w, other.x + other.w) - max(one.x, other.x)
    down = min(one.y + one.h, other.y + other.h) - max(one.y, other.y)
    return min(across, down) > slack


def faults(pen, *, may_cut):
    buttons = [target for target in pen.targets if target.name]
    for name, box, _ in buttons:
        if min(box.w, box.h) < theme.TOUCH - 0.01:
            yield f"{name!r} is only {box.w:.0f} by {box.h:.0f}"
    for name, box, _ in (*buttons, *pen.written):
        if not (pen.page.holds(box.x, box.y) and pen.page.holds(box.x + box.w, box.y + box.h)):
            yield f"{name!r} runs off the screen"
    for one, other in combinations(buttons, 2):
        if overlap(one.box, other.box, 0.01):
            yield f"{one.name!r} lies on {other.name!r}"
    for text, _, cut in pen.written:
        if cut and not may_cut:
            yield f"{text!r} is cut short"


@pytest.mark.parametrize("walk", [tour, rough_evening])
@pytest.mark.parametrize(
    ("names", "sizes"),
    [
        (NAMES, [(800, 480), (480, 800), (1280, 800), (800, 1280), (1024, 768), (768, 1024)]),
        (LONG_NAMES, [(800, 480), (480, 800)]),
    ],
    ids=["usual names", "long names"],
)
def test_nothing_is_cut_off_crowded_or_too_small_to_tap(tablet, walk, names, sizes):
    found = []
    for screen in walk(tablet, names):
        for size in reversed(sizes):
            tablet.turn(size)
            found += [
                f"{screen} {size}: {fault}"
                for fault in faults(tablet.surface.pen, may_cut=names is LONG_NAMES)
            ]
    assert found == []


def test_a_name_shows_as_typed(tablet):
    tablet.tap("New game", "Name North")
    tablet.type("[b]Zoë[/b]")
    tablet.tap("Deal")
    assert "[b]Zoë[/b]" in tablet.words
    pen = tablet.surface.pen
    written = next(writing.box for writing in pen.written if writing.text == "[b]Zoë[/b]")
    assert written.w > 2 * pen.width("Zoë", 25), "the brackets take room too"


def test_a_korean_name_is_written_in_a_font_of_the_systems(tablet):
    if not any(map(os.path.isfile, typefaces._KOREAN)):
        pytest.skip("no Korean font is installed")
    pictures = []
    for name in ("민수", "영희"):
        tablet.tap("New game", "Name North", "Clear")
        tablet.type(name)
        pictures.append(tablet.picture())
        tablet.tap("Back")
    assert (pictures[0] != pictures[1]).any(), "each is the same two empty boxes"


def test_the_four_colour_option_reaches_the_glass(table):
    def blues():
        blue, _, red = table.picture()[420:470, 540:610].astype(int).transpose(2, 0, 1)
        return ((blue > 180) & (red < 40)).sum()

    assert blues() == 0
    table.tap("Menu", "Settings", "Four-colour suits", "Back")
    assert blues() > 200


def luminance(colour):
    r, g, b = (((level + 0.055) / 1.055) ** 2.4 if level > 0.04 else level / 12.92 for level in colour[:3])
    return 0.2126 * r + 0.7152 * g + 0.0722 * b


def test_lettering_has_the_contrast_that_wcag_asks_for():
    lights = (theme.CREAM, theme.SAGE, theme.BRASS, theme.WARNING, *theme.TEAMS.values())
    pairs = [(light, dark) for light in lights for dark in (theme.PANEL, theme.RAISED, theme.FELT, theme.INK)]
    pairs += [(theme.CREAM, suit) for suit in theme.FOUR_COLOURS.values()] + [(theme.WHITE, theme.CLARET)]
    assert min((luminance(light) + 0.05) / (luminance(dark) + 0.05) for light, dark in pairs) >= 4.5
