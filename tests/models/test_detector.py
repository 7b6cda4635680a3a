"""The detector's scenes and its training, in miniature."""

import pickle

import numpy as np
import pytest

from companion.paths import NETWORKS
from companion.vision.following.detector import Detector, Kind, Map
from tests.models.test_training import material  # noqa: F401

pytest.importorskip("torch", reason="the train extra is not installed")

from models import train
from models.detector import props, scenes


def mapped(image, networks):
    Detector(networks).update(found := Map(image, 1), image, np.ones(found.shape, bool))
    return found


def test_scenes_are_labeled_with_what_they_show(material):  # noqa: F811
    rng = np.random.default_rng(1)
    laid = props.make(material, None, rng, 2)
    drawn = [scenes.render(laid, rng) for _ in range(30)]
    told = np.array([mapped(scene.image, NETWORKS).kinds.argmax(0) for scene in drawn])
    true = np.array([scene.kinds[1::2, 1::2] for scene in drawn])
    for kind in (Kind.TABLE, Kind.FACE, Kind.HAND):
        assert (told[true == kind] == kind).mean() > 0.6, kind


def test_training_writes_a_network_that_the_eye_can_run(material, tmp_path):  # noqa: F811
    (tmp_path / "material.pickle").write_bytes(pickle.dumps(vars(material)))
    train.main(
        [
            "detector",
            "--rounds",
            "1",
            "--scenes",
            "4",
            "--steps",
            "2",
            "--work",
            str(tmp_path),
            "--out",
            str(tmp_path),
        ]
    )
    kinds = mapped(np.zeros((64, 96, 3), np.uint8), tmp_path).kinds
    assert kinds.sum(0) == pytest.approx(np.ones((8, 12)), abs=1e-4)
