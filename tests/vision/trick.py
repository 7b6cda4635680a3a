"""An upcard and one trick, filmed under some conditions and followed as far as landings."""

import functools

from companion.euchre.rules import Rules
from companion.simulation.director import write_script
from companion.simulation.optics import Viewpoint
from companion.simulation.render import Renderer
from companion.simulation.script import Setting
from companion.tracking.tabletop import Tabletop
from companion.vision.eye import Eye
from companion.vision.reading.recognizer import Recognizer

FPS = 15
VIEW = Viewpoint(elevation=60, turn=8, scale=125, size=(1024, 640))
recognizer = functools.cache(Recognizer)


class Trick:
    def __init__(self, conditions, cloth=1, viewpoint=VIEW, rates=None):
        setting = Setting(cloth=cloth, viewpoint=viewpoint, pace=1.2, light=0.85)
        self.script = write_script(3, rates=rates or {}, setting=setting, hands=1)
        self.plays = self.script.truth.hands[0].tricks[0].plays
        self.pieces = [self.script.episodes[0].plays[card] for _, card in self.plays]
        self.renderer = Renderer(self.script, conditions)
        self.eye, self.tabletop, self.landings = Eye(recognizer()), Tabletop(), {}

    def frames(self, since=3.0):
        """Until the trick is about to be swept."""
        times = (
            number / FPS for number in range(int(since * FPS), int(self.pieces[-1].keys[2][0] * FPS) - 4)
        )
        return ((at, self.renderer.frame(at)) for at in times)

    def follow(self, spoil=lambda frame: frame):
        for at, frame in self.frames():
            self.eye.play_area = self.tabletop.play_area
            for look in self.eye.look(spoil(frame), at):
                self.landings |= {each.id: each for each in self.tabletop.see(look, Rules().reads)}
        return self

    @property
    def read(self):
        """The landings that are clearly of some card."""
        return [each for each in self.landings.values() if each.odds and each.odds[0][1] > 0.6]
