"""Every screen of a game: at every size, each way up, in both themes and both sizes of text."""

import pytest

from tests.ui.house_tour import house_evening
from tests.ui.looking import SIZES, faults
from tests.ui.tour import NAMES, nobody_taps, rough_evening, scorepad, three_handed, tour

pytestmark = pytest.mark.opengl

LONG_NAMES = {
    "North": "[b]Ann[/b]",
    "East": "Wolfeschlegelsteinhausenbergerdorff " + "W" * 28,
    "South": "Þórð Ñuñez-Ødegård",
    "West": "שרה",
}


@pytest.mark.parametrize("walk", [tour, rough_evening, house_evening, nobody_taps, three_handed, scorepad])
@pytest.mark.parametrize(
    ("names", "sizes"),
    [
        (NAMES, SIZES),
        (LONG_NAMES, [(720, 360), (600, 960)]),
    ],
    ids=["usual names", "long names"],
)
def test_nothing_is_cut_off_crowded_or_too_small_to_tap(tablet, walk, names, sizes):
    assert faults(tablet, walk(tablet, names), sizes, may_cut=names is LONG_NAMES) == []


def test_a_name_shows_as_typed(tablet):
    tablet.tap("New game", "Name North")
    tablet.type("[b]Zoë[/b]")
    tablet.tap("Deal")
    assert "[b]Zoë[/b]" in tablet.words
    pen = tablet.surface.pen
    written = next(writing.box for writing in pen.written if writing.text == "[b]Zoë[/b]")
    assert written.w > 2 * pen.width("Zoë", 25), "the brackets take room too"


def test_the_four_colour_option_reaches_the_glass(table):
    def blues():
        blue, _, red = table.picture()[420:470, 540:610].astype(int).transpose(2, 0, 1)
        return ((blue > 180) & (red < 40)).sum()

    assert blues() == 0
    table.tap("Menu", "More", "Settings", "Four-color suits", "Back")
    assert blues() > 200


def test_a_right_to_left_name_begins_at_the_right(tablet):
    """Lamed is the one Hebrew letter that rises above the others."""
    tablet.tap("New game", "Name South")
    tablet.type("לםםםםם")
    tablet.tap("Deal")
    pen = tablet.surface.pen
    x, y, w, h = map(round, next(each.box for each in pen.written if each.text == "לםםםםם"))
    _, across = (tablet.picture()[y : y + h, x : x + w, 0] > 200).nonzero()
    assert across[0] > w * 0.7
