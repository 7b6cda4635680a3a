"""Training in miniature. It needs the `train` extra, but not the Debian packages."""

import pickle

import numpy as np
import pytest

from companion.euchre.cards import Suit
from companion.paths import NETWORKS
from companion.simulation.faces import draw_court
from companion.simulation.jokers import draw_jester
from companion.simulation.lettering import Lettering
from companion.simulation.pips import draw_pip
from companion.vision.reading.networks import LABELS, Reader
from companion.vision.reading.odds import WEIGHTS
from companion.vision.reading.places import cut, sizes
from companion.vision.reading.recognizer import Recognizer

for module in ("torch", "onnx", "resvg_py", "fontTools", "PIL"):
    pytest.importorskip(module, reason="the train extra is not installed")

from models import calibrate, lessons, train  # noqa: E402
from models.material import Material  # noqa: E402
from models.scenes import render  # noqa: E402

SMALL = ["readers", "--scenes", "6", "--steps", "1"]


@pytest.fixture(scope="module")
def material():
    rng = np.random.default_rng(0)
    pen = Lettering.random(rng)
    cross = pen.draw("0,0 1,1|1,0 0,1")
    alphabet = {label: pen(label) if n < 13 else cross for n, label in enumerate([*LABELS, "O"])}
    pips = {suit: [draw_pip(suit, rng)] for suit in Suit}
    return Material([[alphabet]], pips, [cross], [{}] * 3, [draw_jester(rng)], [draw_court(rng)], [])


def test_scenes_are_labelled_with_what_they_show(material):
    images, _, indices = render(material, np.random.default_rng(1), 60)
    clear = indices[(indices["shown"] == 1) & (sizes(indices["place"]) > 18) & (indices["label"] < 13)]
    reading = Reader(NETWORKS)(np.array([cut(images[index["scene"]], index["place"]) for index in clear]))
    assert len(clear) > 50
    assert (reading.labels.argmax(1) == clear["label"]).mean() > 0.85
    assert (reading.suits.argmax(1) == clear["suit"]).mean() > 0.85


def test_a_stopped_training_goes_on_from_its_last_round(material, tmp_path, monkeypatch, capsys):
    def stop_in_the_second_round(*arguments):
        if (tmp_path / "readers.pt").exists():
            raise KeyboardInterrupt
        return render(*arguments)

    (tmp_path / "material.pickle").write_bytes(pickle.dumps(vars(material)))
    words = [*SMALL, "--rounds", "2", "--work", str(tmp_path), "--out", str(tmp_path)]
    with monkeypatch.context() as patch:
        patch.setattr(lessons, "render", stop_in_the_second_round)
        with pytest.raises(KeyboardInterrupt):
            train.main(words)
    train.main(words)
    assert [line.split(",")[0] for line in capsys.readouterr().out.splitlines()] == ["round 1/2", "round 2/2"]
    assert Recognizer(networks=tmp_path).cards(np.zeros((64, 64, 3), np.uint8)) == []


def test_a_start_from_the_committed_networks_keeps_what_they_know(material, tmp_path):
    (tmp_path / "material.pickle").write_bytes(pickle.dumps(vars(material)))
    train.main(
        [*SMALL, "--rounds", "1", "--start", str(NETWORKS), "--work", str(tmp_path), "--out", str(tmp_path)]
    )
    scenes = render(material, np.random.default_rng(2), 12)
    before, after = (calibrate.gather(scenes, folder) for folder in (NETWORKS, tmp_path))
    assert len(before.truth) > 30
    assert after.surprise(WEIGHTS) == pytest.approx(before.surprise(WEIGHTS), rel=0.1)
