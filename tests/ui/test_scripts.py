import unicodedata

import pytest

from companion.ui.paint.scripts import as_drawn, runs


@pytest.mark.parametrize(
    ("line", "drawn"),
    [
        ("Łukasz & 李明", "Łukasz & 李明"),
        ("שרה", "הרש"),
        ("שרה כהן", "ןהכ הרש"),
        ("שרה כ.", ".כ הרש"),
        ("שרה called hearts", "הרש called hearts"),
        ("Did שרה renege?", "Did הרש renege?"),
        ("\u2067שרה\u2069\u0378", "הרש"),
    ],
)
def test_a_line_is_given_from_left_to_right(line, drawn):
    assert as_drawn(line) == drawn


def test_arabic_letters_are_joined():
    shapes = [unicodedata.name(letter).removeprefix("ARABIC LETTER ") for letter in as_drawn("محمد")]
    assert shapes == ["DAL FINAL FORM", "MEEM MEDIAL FORM", "HAH MEDIAL FORM", "MEEM INITIAL FORM"]


def test_each_script_of_a_line_has_a_font_of_its_own():
    assert [(run.text, bool(run.font), run.script) for run in runs("Zoe\u0308, שרה & प्रिया")] == [
        ("Zoë, ", False, "Latn"),
        ("הרש", True, "Latn"),
        (" & ", False, "Latn"),
        ("प्रिया", True, "Deva"),
    ]
