import json
import re
from pathlib import Path

import cv2
import numpy as np
import pytest

import companion
from companion.cli import main
from companion.euchre.cards import Card
from companion.records.exchange import export_game
from companion.records.summary import summarize
from companion.records.taps import format_tap
from companion.simulation.director import write_script
from companion.simulation.faces import draw_deck
from companion.simulation.mishaps import Mishap
from companion.simulation.optics import Viewpoint
from companion.simulation.render import Renderer
from companion.simulation.script import Setting

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def script():
    setting = Setting(viewpoint=Viewpoint(scale=140, size=(800, 600)), pace=1.0)
    return write_script(2, rates={Mishap.RENEGE: 1, Mishap.LONER: 1}, setting=setting, hands=1)


@pytest.fixture(scope="module")
def evening(script, tmp_path_factory):
    """A folder with a film, its taps, and a still of its first trick."""
    folder, renderer = tmp_path_factory.mktemp("evening"), Renderer(script)
    writer = cv2.VideoWriter(str(folder / "evening.mp4"), cv2.VideoWriter.fourcc(*"mp4v"), 10, (800, 600))
    for _, frame in renderer.frames(10):
        writer.write(frame)
    writer.release()
    (folder / "evening.taps").write_text("\n".join(format_tap(tap.at, tap.event) for tap in script.taps))
    last = script.episodes[0].plays[script.truth.hands[0].tricks[0].plays[-1].card]
    cv2.imwrite(str(folder / "trick.jpg"), renderer.frame(last.keys[1][0] + 0.5))
    return folder


def watch(capsys, *words):
    status = main(["watch", *map(str, words)])
    return status, *capsys.readouterr()


def test_a_film_is_scored_and_refereed_and_nothing_is_stored(script, evening, tmp_path, capsys):
    film, taps = evening / "evening.mp4", evening / "evening.taps"
    status, out, err = watch(capsys, film, "--taps", taps, "--port", "mock", "--json", "--data-dir", tmp_path)
    assert (status, json.loads(out), err) == (0, summarize(script.truth), "")
    assert not any(tmp_path.iterdir())


def test_rules_on_the_command_line_replace_those_in_the_taps(evening, capsys):
    _, out, _ = watch(
        capsys, evening / "evening.mp4", "--taps", evening / "evening.taps", "--rules", "club", "--json"
    )
    assert sorted(json.loads(out)["score"].values()) == [0, 4]


def test_landings_list_each_card_in_order_with_no_taps(script, evening, capsys):
    _, out, _ = watch(capsys, evening / "evening.mp4", "--landings", "--json")
    hand, landings = script.truth.hands[0], json.loads(out)["landings"]
    plays = [card for trick in hand.tricks for _, card in trick.plays]
    assert [each["card"] for each in landings] == [str(card) for card in (hand.upcard, *plays)]
    for landing, card in zip(landings[1:], plays, strict=True):
        assert landing["at"] == pytest.approx(script.episodes[0].plays[card].keys[1][0], abs=0.6)
        assert landing["gone"] is None or landing["gone"] > landing["at"]


def test_a_deck_that_cannot_be_read_is_counted_and_warned_of(tmp_path, capsys):
    film, table = tmp_path / "strange.avi", np.full((600, 800, 3), (60, 110, 40), np.uint8)
    writer = cv2.VideoWriter(str(film), cv2.VideoWriter.fourcc(*"MJPG"), 10, (800, 600))
    for number, name in enumerate(("", "KH", "QS", "JD")):
        if name:  # It has a court's picture, and no index.
            face = draw_deck(0, 130)[Card.parse(name)].copy()
            face[:45, :18, :3] = face[-45:, -18:, :3] = face[:45, -18:, :3] = face[-45:, :18, :3] = 245
            np.copyto(
                table[230:360, 150 * number :][:, : face.shape[1]], face[..., :3], where=face[..., 3:] > 127
            )
        for _ in range(15):
            writer.write(table)
    writer.release()
    _, out, err = watch(capsys, film, "--landings", "--json")
    assert [each["card"] for each in json.loads(out)["landings"]] == ["??"] * 3
    assert "3 of 3 cards could not be read" in err


def test_a_preset_leaves_the_empty_seats_as_they_were_tapped(tmp_path, capsys):
    writer = cv2.VideoWriter(
        str(film := tmp_path / "bare.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 10, (64, 48)
    )
    for _ in range(3):
        writer.write(np.zeros((48, 64, 3), np.uint8))
    writer.release()
    (taps := tmp_path / "three.taps").write_text("0 rules empty=W\n0 dealer N\n1 call E H\n2 result made\n")
    _, out, _ = watch(capsys, film, "--taps", taps, "--rules", "stick", "--json")
    assert json.loads(out)["score"] == {"N": 0, "E": 1, "S": 0}


def test_a_tap_that_makes_no_sense_is_named_by_its_line(evening, tmp_path, capsys):
    (taps := tmp_path / "odd.taps").write_text("0.0 dealer N\n\n0.5 challenge E\n")
    status, out, err = watch(capsys, evening / "evening.mp4", "--taps", taps)
    assert (status, out) == (1, "")
    assert err == f"euchre-companion: {taps}: line 3: only an opponent of a loner can challenge\n"


def test_a_film_that_is_cut_off_says_so_and_scores_nothing_that_it_did_not_show(script, tmp_path, capsys):
    film, taps, renderer = tmp_path / "cut.avi", tmp_path / "cut.taps", Renderer(script)
    writer = cv2.VideoWriter(str(film), cv2.VideoWriter.fourcc(*"MJPG"), 4, (800, 600))
    for _, frame in renderer.frames(4):
        writer.write(frame)
    writer.release()
    film.write_bytes(film.read_bytes()[: film.stat().st_size * 2 // 5])
    lines = [format_tap(tap.at, tap.event) for tap in script.taps]
    taps.write_text("\n".join([*lines, f"{script.length} claim NS"]))
    status, out, err = watch(capsys, film, "--taps", taps, "--json")
    assert (status, json.loads(out)["score"]) == (0, {"NS": 0, "EW": 0})
    assert re.fullmatch(r"euchre-companion: .*cut.avi: cut off or damaged, .* to 0:\d\d of 0:\d\d\n", err)


def test_a_file_that_is_no_film_gets_one_line(evening, capsys):
    status, out, err = watch(capsys, evening / "evening.taps")
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert "evening.taps: not a video" in err


def test_the_example_in_the_docs_runs(script, evening, monkeypatch, capsys):
    export_game(script.truth, evening / "game.egn")
    monkeypatch.chdir(evening)
    page = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
    example, printed = re.findall(r"```(?:python|text)\n(.*?)```", page, re.DOTALL)
    exec(example, {})
    assert capsys.readouterr().out == printed


def test_the_api_is_small_and_refuses_as_the_commands_do(tmp_path):
    assert companion.__all__ == ["InputError", "recognize", "score", "watch"]
    for function in (companion.recognize, companion.score, companion.watch):
        with pytest.raises(companion.InputError, match="missing"):
            function(tmp_path / "missing")


@pytest.mark.corpus
def test_a_film_of_real_cards_is_exact(corpus):
    film = corpus / "films" / "tidy.mp4"
    told = companion.watch(film, taps=film.with_suffix(".taps"))
    truth = json.loads(film.with_suffix(".truth.json").read_text())
    assert told == {**truth, "questions": 0, "hands": [{**hand, "questions": 0} for hand in truth["hands"]]}
