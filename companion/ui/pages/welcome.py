"""The first run's guide to placing the camera."""

from __future__ import annotations

from functools import partial

from companion.euchre.cards import Card
from companion.ui.navigator import Navigator
from companion.ui.pages.camera import CameraPage
from companion.ui.pages.page import Page
from companion.ui.paint import cards, controls, theme
from companion.ui.paint.box import Box
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Pen
from companion.ui.paint.shapes import Icon
from companion.ui.paint.theme import Font

_STEPS = (
    (
        "Put the camera up high",
        "It must look down on the middle of the table, where cards are played.\n\n"
        "A webcam on an arm is best. A phone on a shelf will do, or this tablet in a raised stand.",
    ),
    (
        "Light the table evenly",
        "Turn on a light above the table.\n\n"
        "If a lamp's reflection shows on the cards, move the lamp or the camera.",
    ),
    (
        "Lay a few cards face up",
        "The next screen shows what the camera sees, names each card, and says what to change.\n\n"
        "Any side or corner of the table will do.",
    ),
)
_LAID = [Card.parse(card) for card in ("JS", "AH", "9C", "KD")]


def invite(page: Page, pen: Pen, box: Box) -> None:
    """Offers the guide beside the first screen's buttons, so that it keeps nobody from a game."""
    controls.panel(pen, box)
    keys, box = box.inset(16).bottom(56, 10)
    title, box = box.top(44)
    pen.text("Welcome to the table", title, 30, theme.ACCENT, Font.DISPLAY)
    said = "With a camera over the table, the app reads the cards and keeps the score.\n\n"
    pen.prose(said + "Without one, a hand takes two taps.", box, 21)
    skip, place = keys.left(90)
    controls.button(pen, skip, "Skip", partial(page.nav.change, welcomed=True))
    controls.button(pen, place, "Place the camera", page.opens(WelcomePage), controls.MAIN)


class WelcomePage(Page):
    def __init__(self, nav: Navigator) -> None:
        super().__init__(nav)
        self._step = 0

    def draw(self, pen: Pen) -> None:
        body, _ = self.heading(pen, f"The camera: {self._step + 1} of {len(_STEPS)}")
        keys, body = body.bottom(60, 12)
        picture, body = body.split(0.48, 20)
        controls.panel(pen, picture)
        self._picture(pen, picture.inset(14).fitting(1.2))
        title, body = body.middle(body.w, 270).top(44)
        pen.text(_STEPS[self._step][0], title, 30, theme.ACCENT, Font.DISPLAY, "left")
        pen.text(_STEPS[self._step][1], body, 21, theme.TEXT, Font.BODY, "left", wrap=True, top=True)
        on = Choice("Next", partial(setattr, self, "_step", self._step + 1), controls.MAIN)
        if self._step + 1 == len(_STEPS):
            on = Choice("See what it sees", self._look, controls.MAIN)
        controls.buttons(pen, keys.columns(2), [Choice("Skip", self._end, controls.QUIET), on], 22)

    def _end(self) -> None:
        self.nav.change(welcomed=True)
        self.nav.back()

    def _look(self) -> None:
        self._end()
        self.nav.open(CameraPage(self.nav))

    def _picture(self, pen: Pen, box: Box) -> None:
        if self._step == 2:
            for card, (across, down) in zip(_LAID, ((0, -1), (1, 0), (0, 1), (-1, 0)), strict=True):
                tall = box.h * 0.44
                place = box.middle(tall * cards.ASPECT, tall).moved(across * tall * 0.9, down * tall * 0.56)
                cards.card(pen, place, card)
            return

        def at(across: float, down: float) -> tuple[float, float]:
            return box.x + box.w * across, box.y + box.h * down

        # The table from the side, with what hangs over it.
        pen.fill(Box(*at(0.05, 0.78), box.w * 0.9, 10), theme.ACCENT, 4)
        for leg in (0.14, 0.84):
            pen.fill(Box(*at(leg, 0.8), 8, box.h * 0.2), theme.ACCENT, 2)
        for left in (0.36, 0.46, 0.56):
            pen.fill(Box(*at(left, 0.755), box.w * 0.08, 4), theme.TEXT, 1)
        lamp = self._step == 1
        for ray in (0.1, 0.3, 0.5, 0.7, 0.9) if lamp else (0.26, 0.74):
            pen.line([at(0.5 + (ray - 0.5) / 8, 0.24), at(ray, 0.72)], theme.FAINT.faded(0.6))
        if not lamp:
            pen.line([at(0.92, 0.78), at(0.92, 0.11), at(0.59, 0.11)], theme.FAINT, 5)
        pen.sign(Icon.LIGHTS if lamp else Icon.CAMERA, Box.around(*at(0.5, 0.1), box.h * 0.2))
