"""Every screen of evenings and records, at every size."""

import re

import pytest

from tests.ui.club import NAMES
from tests.ui.club_walks import WALKS
from tests.ui.looking import PHONE, SIZES, faults

pytestmark = [pytest.mark.opengl, pytest.mark.usefixtures("documents")]

OUR_WORDS = re.compile(r"\b(EMN|EGN|CSV|swept|North|South|East|West)\b")


@pytest.mark.parametrize("walk", WALKS)
def test_nothing_is_cut_off_crowded_faint_or_in_words_of_our_own(tablet, walk):
    def read(screens):
        for screen in screens:
            assert not OUR_WORDS.search(" ".join(tablet.words)), screen
            yield screen

    assert faults(tablet, read(walk(tablet)), SIZES) == []


@pytest.mark.slow
@pytest.mark.parametrize("walk", WALKS)
def test_long_names_are_cut_short_and_crowd_nothing(tablet, walk):
    names = [f"{name} Wolfeschlegelsteinhausenbergerdorff" for name in NAMES]
    assert faults(tablet, walk(tablet, names), PHONE, may_cut=True) == []
