import json
from pathlib import Path

import numpy as np
import pytest

from companion.errors import InputError
from companion.euchre.cards import Card, pack
from companion.vision.reading.decks import TaughtDeck, deck_names, delete_deck, load_deck, save_deck
from companion.vision.reading.recognizer import Recognizer
from tests.vision.staging import GERMAN, lettered, scatter

PATCH = np.random.default_rng(0).integers(0, 255, (96, 80, 3), np.uint8)


def keep(folder, name):
    save_deck(folder, TaughtDeck(name, {pack()[0]: [PATCH]}))


@pytest.mark.parametrize("name", ["Oma's Blätter", "../../up", "CON", "a/b\\c:*?", "[b]x[/b]", "トランプ"])
def test_any_name_is_kept_as_typed_inside_the_data_folder(tmp_path, name):
    keep(tmp_path, name)
    assert deck_names(tmp_path) == [name]
    assert [path.parent for path in tmp_path.rglob("*.json")] == [tmp_path / "decks"]
    deck = load_deck(tmp_path, f" {name.upper()} ")
    assert deck.name == name
    assert np.array_equal(deck.patches[pack()[0]], [PATCH])
    delete_deck(tmp_path, name)
    assert deck_names(tmp_path) == []


@pytest.mark.parametrize("name", ["", "  ", "x" * 61, "bell\a"])
def test_an_unusable_name_is_refused(tmp_path, name):
    with pytest.raises(InputError, match="1 to 60 printable"):
        keep(tmp_path, name)


def test_an_unknown_deck_is_refused_with_the_known_ones(tmp_path):
    keep(tmp_path, "red")
    keep(tmp_path, "Blue")
    with pytest.raises(InputError, match=r"no deck called 'green'.*Blue, red"):
        load_deck(tmp_path, "green")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda stored: json.dumps({**stored, "version": 2}), "newer release"),
        (lambda stored: json.dumps(stored)[:200], "damaged"),
        (lambda stored: json.dumps({**stored, "patches": {}}), "damaged"),
        (lambda stored: json.dumps({**stored, "patches": {**stored["patches"], "JH": []}}), "damaged"),
        (lambda stored: json.dumps({**stored, "patches": {"JH": ["AAAA"]}}), "damaged"),
        (lambda stored: "[]", "damaged"),
    ],
)
def test_a_newer_or_damaged_deck_is_refused(tmp_path, change, cause):
    keep(tmp_path, "red")
    (path,) = tmp_path.rglob("*.json")
    path.write_text(change(json.loads(path.read_text())))
    with pytest.raises(InputError, match=cause):
        load_deck(tmp_path, "red")


def test_a_deck_taught_by_the_first_release_still_reads():
    deck = load_deck(Path(__file__).parent / "first_release", "Skat")
    photo, laid = scatter(lettered(21, GERMAN), 0, [*map(Card.parse, ("JH", "QS"))], height=200)
    assert {seen.card for seen in Recognizer([deck]).cards(photo)} == set(laid)
