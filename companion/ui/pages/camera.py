"""Choosing a camera and aiming it."""

from __future__ import annotations

from functools import partial

from companion.live import Preview
from companion.phone.camera import is_phone
from companion.ui.navigator import Navigator
from companion.ui.pages.decks import DecksPage
from companion.ui.pages.keyboard import Typing
from companion.ui.pages.page import Ask, Page
from companion.ui.pages.phone import PhoneCode, PhonePage
from companion.ui.pages.rehearsal import RehearsalPage
from companion.ui.paint import controls, theme
from companion.ui.paint.box import Box
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Pen
from companion.ui.paint.viewfinder import viewfinder
from companion.vision.sources import camera
from companion.vision.sources.address import masked
from companion.vision.sources.source import CameraState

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
        body, _ = self.heading(pen, "Camera")
        side, view = body.right(200, 12) if body.wide else body.bottom(180, 12)
        if self._by_phone and not self.nav.watching:
            self._code.draw(pen, view)
        else:
            advice, picture = view.bottom(84 if body.wide else 104)
            viewfinder(pen, picture, self._preview)
            self._advise(pen, advice)
        off = self.nav.state.camera.state is CameraState.OFF
        choices = [
            Choice("Looking…", None) if self._looking else Choice("Choose a camera", self._look),
            Choice("Show the code", self.opens(PhonePage))
            if self._by_phone
            else Choice("Use a phone", partial(self._use, "phone")),
            self._trust() or Choice("Try it out", self.opens(RehearsalPage) if self.nav.watching else None),
            Choice("Teach a deck", self.opens(DecksPage)),
            Choice(
                "Use the camera" if off else "Play without it", partial(self._use, None if off else "none")
            ),
        ]
        controls.buttons(
            pen, side.rows(5, 6) if body.wide else [*side.grid(2, 3)[:4], side.rows(3)[2]], choices
        )

    def _trust(self) -> Choice | None:
        """A network camera whose certificate has changed gets no password until the table allows it."""
        status = self.nav.state.camera
        if not status.trust:
            return None
        choices = [
            Choice("Cancel", lambda: None, controls.MAIN),
            Choice("Trust it", partial(self.nav.work, status.trust), controls.GRAVE),
        ]
        return Choice(
            "Trust this camera",
            self.opens(Ask, "Trust this camera?", choices, f"{status.message}. {status.remedy}"),
            controls.MAIN,
        )

    def _advise(self, pen: Pen, box: Box) -> None:
        status, well = self.nav.state.camera, False
        message, remedy = status.message, status.remedy or "Without it, a hand takes two taps."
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
