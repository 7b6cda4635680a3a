from dataclasses import replace

import cv2
import pytest

from companion.simulation.director import write_script
from companion.simulation.optics import Viewpoint
from companion.simulation.render import Renderer
from companion.simulation.script import Setting
from companion.vision.following.advice import Adviser
from companion.vision.reading.recognizer import Recognizer
from companion.vision.sighting import Advice


def trick(seed=0, at=None, **setting):
    """Four cards at rest on the table."""
    script = write_script(seed, rates={}, hands=1, setting=replace(Setting(deck=seed, cloth=seed), **setting))
    fourth = list(script.episodes[0].plays.values())[3]
    return Renderer(script).frame(fourth.keys[1][0] + 0.4 if at is None else at)


def advice(image):
    recognizer = Recognizer()
    return Adviser(recognizer).advise(image, recognizer.sightings(image, (11, 45)), 0)


SET_UPS = {
    "good": (trick, ()),
    "from a stand": (lambda seed: trick(seed, viewpoint=Viewpoint(40, 20, 150), noise=3, blur=0.6), ()),
    "empty": (lambda seed: trick(seed, at=0), (Advice.NO_CARDS,)),
    "dark": (lambda seed: trick(seed, light=0.17), (Advice.DARK,)),
    "far": (lambda seed: trick(seed, viewpoint=Viewpoint(scale=58)), (Advice.FAR,)),
    "low": (lambda seed: trick(seed, viewpoint=Viewpoint(21, 0, 200)), (Advice.LOW,)),
    "blurred": (lambda seed: cv2.GaussianBlur(trick(seed), (0, 0), 2.5), (Advice.BLURRED,)),
}


@pytest.mark.parametrize("name", SET_UPS)
def test_each_fault_of_a_set_up_is_named_and_no_other(name):
    film, expected = SET_UPS[name]
    assert advice(film(1)) == expected
