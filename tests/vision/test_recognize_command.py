"""`recognize` and `teach`."""

import json
from pathlib import Path

import cv2
import numpy as np
import pytest

from companion.cli import main
from companion.euchre.cards import BENNY, Card, pack
from companion.simulation.faces import draw_deck
from companion.vision.sources.pictures import read_picture, write_picture
from tests.vision.staging import GERMAN, four_rows, lettered, scatter

JH, NINE_SPADES = map(Card.parse, ("JH", "9S"))


@pytest.fixture(scope="module")
def german():
    return lettered(21, GERMAN)


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(*words):
        status = main([*words, "--data-dir", "data"])
        return status, *capsys.readouterr()

    return run


def test_prints_a_line_an_image_and_goes_on_past_a_bad_one(run, tmp_path, german):
    photo, laid = scatter(german, 0, [NINE_SPADES])
    write_picture(tmp_path / "été.jpg", photo)
    write_picture(tmp_path / "bare.png", np.zeros((50, 50, 3), np.uint8))
    status, out, err = run("recognize", "été.jpg", "none.jpg", "bare.png", "--json")
    first, second = map(json.loads, out.splitlines())
    (card,) = first["cards"]
    assert (first["image"], card["card"], second) == ("été.jpg", "9S", {"image": "bare.png", "cards": []})
    assert card["confidence"] > 0.95
    assert np.hypot(*laid[NINE_SPADES] - (card["x"], card["y"])) < 90
    assert (status, err) == (1, "euchre-companion: none.jpg: No such file or directory\n")
    assert run("recognize", "été.jpg", "bare.png") == (0, "été.jpg: 9S\nbare.png: no cards\n", "")


def test_annotating_marks_a_copy_and_never_the_photo(run, tmp_path, german):
    write_picture(path := tmp_path / "a.jpg", scatter(german, 0, [NINE_SPADES])[0])
    before = path.read_bytes()
    assert run("recognize", "a.jpg", "--annotate", ".")[0] == 0
    assert path.read_bytes() == before
    assert cv2.absdiff(read_picture(tmp_path / "a-2.jpg"), read_picture(path)).max() > 100


def test_teaches_from_rows_then_adds_the_card_that_it_asked_for(run, tmp_path, german):
    write_picture(
        tmp_path / "rows.jpg", four_rows(german, 1, [card if card != JH else None for card in pack()])
    )
    write_picture(tmp_path / "jh.JPG", scatter(german, 2, [JH], height=200)[0])
    status, out, _ = run("teach", "Skat", "rows.jpg")
    assert status == 0
    assert "knows 23 of 24" in out
    assert out.endswith("such as JH.jpg: JH\n")
    told = json.loads(run("teach", "skat", "jh.JPG", "--json")[1])
    assert (len(told["learned"]), told["again"]) == (24, [])
    assert read_picture(told["picture"]).shape == (400, 504, 3)
    assert run("recognize", "jh.JPG", "--deck", "SKAT")[1] == "jh.JPG: JH\n"
    assert json.loads(run("teach", "skat", "jh.JPG", "--json", "--fresh")[1])["learned"] == ["JH"]


def test_a_photo_that_teaches_nothing_is_named_and_nothing_is_stored(run, tmp_path):
    write_picture(tmp_path / "bare.png", np.zeros((50, 50, 3), np.uint8))
    status, out, err = run("teach", "Skat", "bare.png")
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert "bare.png: too few card corners" in err
    assert not (tmp_path / "data").exists()


def test_both_commands_take_a_folder_or_an_unexpanded_pattern(run, tmp_path):
    faces = draw_deck(3)
    (folder := tmp_path / "cards").mkdir()
    (tmp_path / "empty").mkdir()
    (folder / "notes.txt").write_text("not a picture")
    for name, card in (("7h.jpg", Card.parse("7H")), ("joker.JPG", BENNY)):
        write_picture(folder / name, scatter(faces, 1, [card], height=220)[0])
    listed = f"{Path('cards/7h.jpg')}: 7H\n{Path('cards/joker.JPG')}: B\n"
    assert run("recognize", "cards") == run("recognize", "cards/*") == (0, listed, "")
    status, out, err = run("recognize", "empty", "./cards/7h.jpg")
    assert (status, out) == (1, "./cards/7h.jpg: 7H\n")
    assert "empty: no file there ends in .jpg" in err
    assert "knows the joker" in run("teach", "Ours", "cards/j*")[1]
    told = json.loads(run("teach", "Ours", "cards", "--json")[1])
    assert (told["learned"], len(told["again"])) == (["7H", "B"], 31)
