"""An upcard and one trick, filmed under some conditions and followed as far as landings."""

import functools

from companion.euchre.rules import Rules
from companion.simulation.director import write_script
from companion.simulation.optics import Viewpoint
from companion.simulation.render import Renderer
from companion.simulation.script import Setting
from companion.table.lookout import Briefing, Lookout
from companion.tracking.landing import in_play
from companion.vision.reading.recognizer import Recognizer

FPS = 15
VIEW = Viewpoint(elevation=60, turn=8, scale=125, size=(1024, 640))
recognizer = functools.cache(Recognizer)


class Trick:
    def __init__(self, conditions, cloth=1, viewpoint=VIEW, seed=3):
        setting = Setting(cloth=cloth, viewpoint=viewpoint, pace=1.2, light=0.85)
        self.script = write_script(seed, rates={}, setting=setting, hands=1)
        self.plays, self.episode = self.script.truth.hands[0].tricks[0].plays, self.script.episodes[0]
        self.renderer = Renderer(self.script, conditions)
        self.lookout, self.landings, self.pictures = Lookout(recognizer()), {}, {}

    def follow(self, spoil=lambda frame: frame):
        """From just before the upcard, until the trick is about to be swept."""
        since, until = self.episode.upcard.keys[0][0] - 1, self.episode.plays[self.plays[-1].card].keys[2][0]
        for at in (number / FPS for number in range(int(since * FPS), int(until * FPS) - 4)):
            if self.lookout.eye.wants(at):
                news = self.lookout.see(spoil(self.renderer.frame(at)), at, Briefing(Rules().reads))
                self.landings |= {each.id: each for each in news.landings}
                self.pictures |= dict(news.pictures)
        return self

    @property
    def read(self):
        """The landings after the upcard's that are clearly of some card in the play."""
        played = (each for each in self.landings.values() if in_play(each) and not each.unread)
        return [each for each in played if each.arrived > self.episode.upcard.keys[-1][0]]
