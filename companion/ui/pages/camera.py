"""Choosing a camera and aiming it."""

from __future__ import annotations

from functools import partial

from companion.euchre import events as ev
from companion.euchre.seats import Seat
from companion.live import Preview
from companion.phone.camera import is_phone
from companion.ui.navigator import Navigator
from companion.ui.pages.decks import DecksPage
from companion.ui.pages.keyboard import Typing
from companion.ui.pages.lights import LightsPage
from companion.ui.pages.page import Ask, Page
from companion.ui.pages.phone import PhoneCode, PhonePage
from companion.ui.pages.play_area import PlayAreaPage
from companion.ui.pages.rehearsal import RehearsalPage
from companion.ui.paint import controls, theme
from companion.ui.paint.box import Box
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Pen
from companion.ui.paint.viewfinder import viewfinder
from companion.vision.sources import camera
from companion.vision.sources.address import masked

_LONGEST_ADDRESS = 500


class CameraPage(Page):
    def __init__(self, nav: Navigator) -> None:
        super().__init__(nav)
        self._preview: Preview | None = None
        self._looking = False
        self._code = PhoneCode(nav)

    @property
    def _by_phone(self) -> bool:
        return is_phone(self.nav.settings.camera)

    def watch(self) -> object:
        visible = self.nav.watching and not self.nav.view.showing
        self._preview = (self.nav.live.preview or self._preview) if visible else None
        return self._code.watch() if self._by_phone and not self.nav.watching else self._preview

    def draw(self, pen: Pen) -> None:
        body, corner = self.heading(pen, "Camera", 170)
        side, view = body.right(236, 12) if body.wide else body.bottom(250, 12)
        if self._by_phone and not self.nav.watching:
            self._code.draw(pen, view)
        else:
            if self.nav.watching:
                row, view = view.bottom(48)
                checks = [
                    Choice("Play area", self.opens(PlayAreaPage)),
                    Choice("Rehearse", self.opens(RehearsalPage)),
                ]
                controls.buttons(pen, row.columns(2), checks)
            advice, picture = view.bottom(84)
            viewfinder(pen, picture, self._preview)
            self._advise(pen, advice)
            if self._by_phone:
                controls.button(pen, corner, "Show the code", self.opens(PhonePage))
            else:
                controls.button(pen, corner, "Use a phone", partial(self._use, "phone"), controls.MAIN)
        seats, side = side.top(142 if body.wide else 88)
        self._sides(pen, seats)
        off = self.nav.state.camera.state is camera.CameraState.OFF
        choices = [
            Choice("Looking…", None) if self._looking else Choice("Choose a camera", self._look),
            Choice(
                "Use the camera" if off else "Play without it", partial(self._use, None if off else "none")
            ),
            Choice("Teach a deck", self.opens(DecksPage)),
            Choice("Test the lights", self.opens(LightsPage)),
        ]
        controls.buttons(pen, side.rows(4) if body.wide else side.grid(2, 2), choices)

    def _advise(self, pen: Pen, box: Box) -> None:
        status, well = self.nav.state.camera, False
        message, remedy = status.message, status.remedy or "You can score each hand with one tap instead."
        if self.nav.view.showing:
            message, remedy = "The picture is hidden", "A hand is being shown to the camera."
        elif self._preview and self._preview.advice:
            message, remedy = self._preview.advice[0].message, self._preview.advice[0].remedy
        elif self.nav.watching:
            well, remedy = True, "Check that it names each card correctly."
            if self.nav.state.view:
                remedy = "Only played cards are shown during a game."
        controls.panel(pen, box)
        controls.caption(pen, box.inset(14, 6), message, remedy, theme.TEXT if well else theme.ACCENT)

    def _sides(self, pen: Pen, box: Box) -> None:
        label, keys = box.top(26, 4)
        pen.text("It looks from the side of", label, 18)
        playing = self.nav.state.view is not None
        chosen = self.game.camera_side if playing else self.nav.settings.camera_side
        names = self.game.start.names if playing else self.nav.settings.names
        cells = keys.grid(2, 2, 6) if keys.h > 100 else keys.columns(4, 6)
        for cell, seat, name in zip(cells, Seat, names, strict=True):
            style = controls.TEAMS[seat.team] if seat is chosen else controls.QUIET
            ink = controls.key(pen, cell, f"Camera at {seat.name.title()}", partial(self._turn, seat), style)
            pen.text(name or seat.name.title(), cell.inset(6, 0), 20, ink)

    def _turn(self, seat: Seat) -> None:
        self.nav.change(camera_side=seat)
        if self.nav.state.view:
            self.nav.tap(ev.CameraSide(seat))

    def _look(self) -> None:
        self._looking = True
        self.nav.work(camera.list_cameras, self._offer, lambda _: self._offer({}))

    def _offer(self, found: dict[int, str]) -> None:
        self._looking = False
        if self.nav.front is not self:
            return
        choices = [Choice(name, partial(self._use, str(index))) for index, name in list(found.items())[:5]]
        typed = self.nav.settings.camera or ""
        address = typed if "/" in typed or ":" in typed else "http://"
        typing = self.opens(
            Typing, "The address of the video", address, self._use, (), _LONGEST_ADDRESS, masked
        )
        choices += [
            Choice("The first that works", partial(self._use, None)),
            Choice("A phone", partial(self._use, "phone")),
            Choice("A network camera", typing),
        ]
        self.nav.open(Ask(self.nav, "Which camera?", choices))

    def _use(self, choice: str | None) -> None:
        self.nav.change(camera=choice)
        self.nav.live.use_camera(choice or camera.AUTO)
