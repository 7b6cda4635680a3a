"""The code that makes a phone the camera."""

from collections.abc import Callable
from functools import partial
from urllib.parse import urlsplit

import cv2

from companion.phone.camera import SILENT
from companion.ui.navigator import Navigator
from companion.ui.pages.page import Ask, Page
from companion.ui.paint import controls, textures, theme
from companion.ui.paint.box import Box
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Action, Pen
from companion.web import network, qr

NETWORK_EVERY = 2.0
"""Seconds between looks at the network, which the tablet may join while a code shows."""
_STEPS = (
    "1. Join the phone to the same Wi-Fi, and point its camera at the code.",
    "2. It warns that the page is not private, because this app signs the page itself. "
    "Tap Advanced or Show Details, and go on.",
    "3. Allow the camera.",
)


def draw_code(pen: Pen, box: Box, address: str) -> None:
    """Draws an address as a QR code, as large as the box allows."""
    box, squares = box.fitting(1), qr.squares(address)
    each = max(1, int(box.w * pen.unit) // len(squares))  # Whole pixels keep it crisp.
    picture = cv2.cvtColor(squares.repeat(each, 0).repeat(each, 1), cv2.COLOR_GRAY2BGR)
    pen.fill(box, theme.WHITE, 8)
    pen.picture(textures.frame(picture), box.middle(len(picture) / pen.unit))


def ask_to_renew(nav: Navigator, renew: Callable[[], object]) -> Action:
    choices = [
        Choice("Keep this code", lambda: None),
        Choice("Make a new one", partial(nav.work, renew), controls.GRAVE),
    ]
    warning = "Every phone that has scanned the old code stops working until it scans the new one."
    return lambda: nav.open(Ask(nav, "A new code?", choices, warning))


class PhoneCode:
    """The part of a page that shows the code."""

    def __init__(self, nav: Navigator) -> None:
        self._nav = nav
        self._addresses: list[str] = []
        self._turn = 0
        self._asked: tuple[object, ...] = ()

    def watch(self) -> object:
        phone = self._nav.live.phone
        if self._asked != (now := (phone.port, phone.token, self._nav.clock() // NETWORK_EVERY)):
            self._asked = now
            self._nav.work(phone.addresses, lambda found: setattr(self, "_addresses", found))
        return self._addresses

    def draw(self, pen: Pen, box: Box) -> None:
        controls.panel(pen, box)
        box = box.inset(12)
        if not self._addresses:
            pen.prose(str(self._nav.state.camera), box, 22)
            return
        address = self._addresses[self._turn % len(self._addresses)]
        if urlsplit(address).hostname == network.LOOPBACK:
            pen.prose(
                "This device is on no network. Join it to the phone's Wi-Fi, or to its hotspot.", box, 22
            )
            return
        keys, box = box.bottom(48)
        code, words = box.split(min(0.5, min(box.w, box.h) / max(box.w, box.h)), 12)
        draw_code(pen, code, address)
        if self._nav.state.camera is SILENT:
            pen.prose(f"{SILENT}. Or scan the code again.", words, 20, theme.ACCENT, "left")
        else:
            pen.prose("\n".join(_STEPS), words, 18, align="left")
        choices = [Choice("New code", ask_to_renew(self._nav, self._nav.live.phone.renew))]
        if len(self._addresses) > 1:
            choices.append(Choice("Try another network", self._next))
        controls.buttons(pen, keys.columns(2), choices, 18)

    def _next(self) -> None:
        self._turn += 1


class PhonePage(Page):
    """The code by itself, for when a phone is already the camera."""

    def __init__(self, nav: Navigator) -> None:
        super().__init__(nav)
        self._code = PhoneCode(nav)

    def watch(self) -> object:
        return self._code.watch()

    def draw(self, pen: Pen) -> None:
        self._code.draw(pen, self.heading(pen, "The phone's code")[0])
