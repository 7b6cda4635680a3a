"""The page that lets the room's phones in, and shows and renews their codes."""

import webbrowser
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from companion.room.codes import GUEST, HOST, Job
from companion.ui.navigator import Navigator
from companion.ui.pages.page import Ask, Page
from companion.ui.pages.phone import ask_to_renew, draw_code
from companion.ui.paint import controls, theme
from companion.ui.paint.box import Box
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Pen
from companion.ui.room.downloads import contents
from companion.ui.room.hours import table_jobs

_OFFER = (
    "Any phone on this Wi-Fi can show the score, with nothing to install. "
    "On a club night, each table can hand in its own.\n"
    "Someone else on the Wi-Fi could read the names and scores, but never a card or the camera's picture."
)


class _Code(NamedTuple):
    job: Job
    use: str
    path: str = ""


def to_phones(nav: Navigator, name: str, write: Callable[[Path], object]) -> None:
    """Offers a file to whoever scans the guests' code, and shows that code."""
    room = nav.live.room

    def prepare() -> bytes:
        body = contents(name, write)
        room.open()
        return body

    def offer(body: bytes) -> None:
        room.shared[name] = body
        nav.open(RoomPage(nav, for_files=True))

    nav.work(prepare, offer)


class RoomPage(Page):
    def __init__(self, nav: Navigator, *, for_files: bool = False) -> None:
        super().__init__(nav)
        self._room, self._for_files = nav.live.room, for_files
        self._chosen, self._table = "Everyone", 0

    def watch(self) -> object:
        room = self._room
        return room.hosts, [(room.address(job), room.in_use(job)) for job, _, _ in self._codes().values()]

    def draw(self, pen: Pen) -> None:
        body, corner = self.heading(pen, "Phones", 130)
        if not self._room.is_open:
            key, words = body.middle(620, 400).bottom(64, 12)
            pen.prose(_OFFER, words, 22)
            controls.button(
                pen, key, "Turn on", partial(self.nav.work, self._room.open), controls.MAIN, size=26
            )
            return
        controls.button(pen, corner, "Turn off", partial(self.nav.work, self._room.turn_off), controls.QUIET)
        codes = self._codes()
        chosen = self._chosen if self._chosen in codes else "Everyone"
        square, body = body.left(min(body.h, body.w * 0.42), 12) if body.wide else body.top(body.h * 0.4, 8)
        tabs, body = body.top(52)
        controls.choose(pen, tabs, {name: name for name in codes}, chosen, partial(setattr, self, "_chosen"))
        if not self._room.on_a_network and chosen != "TV":
            controls.panel(pen, square)
            pen.prose("This device is on no network. Join it to a Wi-Fi or a hotspot.", square.inset(12), 22)
        elif address := self._room.address(codes[chosen].job):
            draw_code(pen, square, address + codes[chosen].path)
        self._about(pen, body, chosen, codes[chosen])

    def _codes(self) -> dict[str, _Code]:
        evening = self.nav.host.tonight
        use = "see where they sit, the clock and the standings" if evening else "follow the score"
        everyone = _Code(GUEST, f"Anyone on this Wi-Fi can scan this to {use}.")
        if self._for_files:
            everyone = _Code(GUEST, "Join a phone to this Wi-Fi, and scan this to get the file.", "#files")
        codes = {"Everyone": everyone}
        if tables := table_jobs(evening) if evening else []:
            job = tables[self._table % len(tables)]
            codes["Tables"] = _Code(job, f"Table {job.table + 1} scans this to hand in its scores.")
        codes["Our table"] = _Code(
            HOST, "Keep this one to your own table. It taps the call, the result and undo."
        )
        codes["TV"] = _Code(GUEST, "Open this address in the browser of a television or a laptop.", "/tv")
        return codes

    def _about(self, pen: Pen, box: Box, chosen: str, code: _Code) -> None:
        room, address = self._room, f"{self._room.address(code.job)}{code.path}"
        choices = [Choice("New code", ask_to_renew(self.nav, partial(room.renew, code.job)))]
        if chosen == "Tables":
            choices.append(
                Choice("Next table", partial(setattr, self, "_table", self._table + 1), controls.MAIN)
            )
        elif chosen == "TV":
            choices.append(Choice("Open it here", partial(self.nav.work, partial(webbrowser.open, address))))
        choices.append(Choice("Trouble?", self._ask_about_trouble, controls.QUIET))
        keys, box = box.bottom(52)
        controls.buttons(pen, keys.columns(len(choices), 6), choices, 18)
        typed, box = box.bottom(52, 4)
        host = f"http://{urlsplit(address).netloc}"
        for line, text in zip(typed.rows(2, 0), (f"{host}/", address.removeprefix(f"{host}/")), strict=True):
            pen.text(text, line, 20, theme.ACCENT)
        pen.prose(code.use + "\nA phone is using it." * room.in_use(code.job), box, 20)

    def _ask_about_trouble(self) -> None:
        advice = (
            "Phones must be on the same Wi-Fi as this device. A guest network may keep them apart, "
            "and a phone's hotspot will not. On a computer, allow the app through the firewall."
        )
        choices = [Choice("Go on", lambda: None)]
        if len(self._room.hosts) > 1:
            choices.append(Choice("Try another network", partial(self.nav.work, self._room.try_another_host)))
        self.nav.open(Ask(self.nav, "If the page never loads", choices, advice))
