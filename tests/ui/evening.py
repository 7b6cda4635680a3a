"""A table on film in front of the tablet, with its players' taps made by touch."""

from collections import deque

import numpy as np

from companion.euchre import events as ev
from companion.simulation.director import write_script
from companion.simulation.faces import draw_deck
from companion.simulation.optics import Viewpoint
from companion.simulation.render import Renderer
from companion.simulation.script import Setting
from companion.ui import words

FPS = 6
_OVERHEAD = Setting(pace=1.0, viewpoint=Viewpoint(scale=140, size=(800, 600)))


def simulate(seed, start, suits=lambda truth: True, **plot):
    """An orderly table under a good camera: the tracker has its own tests for the others.

    It is the first game from this seed on that `suits`.
    """
    scripts = (
        write_script(each, start, rates={}, setting=_OVERHEAD, **plot) for each in range(seed, seed + 200)
    )
    script = next(script for script in scripts if suits(script.truth))
    return script, Renderer(script).frames(FPS)


def missing(tablet, script, frames, first, last):
    """The frames, with the camera off from before one trick of the first hand until another is swept."""
    tricks, pieces = script.truth.hands[0].tricks, script.episodes[0].plays
    off, on = (pieces[tricks[trick - 1].plays[0].card].keys[0][0] - 0.2 for trick in (first, last + 1))
    for at, frame in frames:
        if off <= at < on:
            tablet.live.pause()
        else:
            yield at, frame


def in_rows(cards, seed=0):
    """A picture of these cards on green cloth, six to a row."""
    picture, faces = np.full((900, 1200, 3), (70, 110, 40), np.uint8), draw_deck(seed, 200)
    for place, card in enumerate(cards):
        face, (row, column) = faces[card], divmod(place, 6)
        cloth = picture[25 + 215 * row :, 110 + 165 * column :][: len(face), : face.shape[1]]
        np.copyto(cloth, face[..., :3], where=face[..., 3:] > 127)
    return picture


class Evening:
    def __init__(self, tablet, frames, taps, truth=None):
        """Given the truth, the table also answers whatever the camera asks."""
        self._tablet, self._frames, self._truth = tablet, iter(frames), truth
        self.answered = 0
        self._taps = deque(tap for tap in taps if tap.at > 0)
        self._at = 0.0

    def watch(self, until=lambda: False):
        """Says whether `until` came true before the film ran out."""
        tablet = self._tablet
        for at, frame in self._frames:
            # The players hold still while someone taps, so the film goes on from where it was.
            tablet.now, self._at = tablet.now + at - self._at, at
            tablet.live.step(frame)
            tablet.app.poll()
            while self._taps and self._taps[0].at <= at:
                tablet.tap(*self._buttons(self._taps.popleft().event))
            if self._truth and "Menu" in tablet.buttons:
                self._answer()
            if until():
                return True
        return False

    def watch_for_ruling(self):
        return self.watch(lambda: "See the proof" in self._tablet.buttons)

    def _answer(self):
        tablet = self._tablet
        asking = next(iter(tablet.game.undecided), None)
        if not (asking and asking.question) or asking.accusation:
            return
        from companion.ui.pages import questions  # It needs the window.

        hand = self._truth.hands[asking.number - 1]
        match asking.question.answers[0]:
            case ev.Played(trick, seat):
                card = hand.tricks[trick - 1].card_of(seat)
                answer, otherwise = ev.Played(trick, seat, card), [card.name]
            case ev.Call():
                partner = "Alone" if hand.call.alone else "With partner"
                answer, otherwise = hand.call, [self._buttons(hand.call)[0], partner, "Close"]
            case ev.Trumps():
                answer, otherwise = ev.Trumps(hand.trump), [hand.trump.word.capitalize()]
            case ev.Challenge():
                answer, otherwise = ev.Challenge(hand.challenger), []
            case ev.Deal():
                answer, otherwise = ev.Deal(hand.dealer), [tablet.game.name(hand.dealer)]
            case ev.Result() | ev.Claim():
                answer, otherwise = ev.Result(hand.outcomes[0]), [words.OUTCOMES[hand.outcomes[0]]]
        labels = {each: label for label, each in questions.put(asking)[1]}
        offered = labels.get(answer, words.answer(tablet.game, answer))
        tablet.tap(*[offered] if offered in tablet.buttons else [labels[None], *otherwise])
        self.answered += 1

    def _buttons(self, event):
        match event:
            case ev.Call(maker, trump, alone):
                return [f"{maker.name.title()} calls {trump.name.lower()}", *["Go alone"] * alone]
            case ev.Challenge():
                return ["Challenge"]
            case ev.PassOut():
                return ["All passed"]
            case ev.Claim(team):
                return ["Claim the rest", " & ".join(map(self._tablet.game.name, team.seats))]
        raise NotImplementedError(event)
