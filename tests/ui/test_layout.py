"""Every screen of a game: at every size, each way up, in both themes and both sizes of text."""

import re

import pytest

from tests.ui.house_tour import house_evening
from tests.ui.looking import SIZES, faults
from tests.ui.tour import nobody_taps, rough_evening, scorepad, three_handed, tour

pytestmark = pytest.mark.opengl

LONG_NAMES = {
    "North": "[b]Ann[/b]",
    "East": "Wolfeschlegelsteinhausenbergerdorff " + "W" * 28,
    "South": "Þórð Ñuñez-Ødegård",
    "West": "שרה",
}


WALKS = [tour, rough_evening, house_evening, nobody_taps, three_handed, scorepad]
NOT_A_PLAYERS = r"\b(NS|EW|F11|EMN|[Uu]phold)\b|looks from|colour|centre|grey|nis(e|ed)\b|licence"
COMPASS = r"\b(North|East|South|West)\b"


@pytest.mark.parametrize("walk", WALKS)
def test_every_screen_fits_can_be_read_and_uses_a_players_words(tablet, walk):
    found = []
    for screen in walk(tablet):
        found += faults(tablet, [screen], SIZES)
        found += [
            f"{screen}: {text!r}" for text in tablet.words if re.search(f"{NOT_A_PLAYERS}|{COMPASS}", text)
        ]
    assert found == []


@pytest.mark.slow
@pytest.mark.parametrize("walk", WALKS)
def test_a_long_name_is_cut_short_and_covers_nothing(tablet, walk):
    assert faults(tablet, walk(tablet, LONG_NAMES), [(720, 360), (600, 960)], may_cut=True) == []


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
