"""A table on film in front of the tablet, with its players' taps made by touch."""

from collections import deque

import numpy as np

from companion.euchre import events as ev
from companion.simulation.director import write_script
from companion.simulation.faces import draw_deck
from companion.simulation.optics import Viewpoint
from companion.simulation.render import Renderer
from companion.simulation.script import Setting

FPS = 6
_OVERHEAD = Setting(pace=1.0, viewpoint=Viewpoint(scale=140, size=(800, 600)))


def simulate(seed, start, **plot):
    """An orderly table under a good camera: the tracker has its own tests for the others."""
    script = write_script(seed, start, rates={}, setting=_OVERHEAD, **plot)
    return script, Renderer(script).frames(FPS)


def in_rows(cards, seed=0):
    """A picture of these cards on green cloth, six to a row."""
    picture, faces = np.full((900, 1200, 3), (70, 110, 40), np.uint8), draw_deck(seed, 200)
    for place, card in enumerate(cards):
        face, (row, column) = faces[card], divmod(place, 6)
        cloth = picture[25 + 215 * row :, 110 + 165 * column :][: len(face), : face.shape[1]]
        np.copyto(cloth, face[..., :3], where=face[..., 3:] > 127)
    return picture


class Evening:
    def __init__(self, tablet, frames, taps):
        self._tablet, self._frames = tablet, iter(frames)
        self._taps = deque(tap for tap in taps if tap.at > 0)
        self._began = tablet.now

    def watch(self, until=lambda: False):
        """Says whether `until` came true before the film ran out."""
        tablet = self._tablet
        for at, frame in self._frames:
            tablet.now = max(tablet.now, self._began + at)
            tablet.live.step(frame)
            tablet.app.poll()
            while self._taps and self._taps[0].at <= at:
                tablet.tap(*self._buttons(self._taps.popleft().event))
            if until():
                return True
        return False

    def watch_for_ruling(self, truth):
        """The camera may ask about a card before it accuses. The table tells it the truth."""
        tablet = self._tablet
        while self.watch(lambda: any(hand.over for hand in tablet.game.undecided)):
            if "Uphold" in tablet.buttons:
                return True
            hand = tablet.game.undecided[0]
            asked = hand.question.answers[0]
            card = truth.hands[hand.number - 1].tricks[asked.trick - 1].card_of(asked.seat)
            tablet.tap("Something else", card.name)
        return False

    def _buttons(self, event):
        match event:
            case ev.Call(maker, trump, alone):
                return [f"{maker.name.title()} calls {trump.name.lower()}", *["Go alone"] * alone]
            case ev.Challenge():
                return ["Challenge"]
            case ev.PassOut():
                return ["All passed"]
            case ev.Claim(team):
                return ["Menu", " & ".join(map(self._tablet.game.name, team.seats))]
        raise NotImplementedError(event)
