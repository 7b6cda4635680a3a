"""The room as the app holds it: opened, told the news, asked for errands, and closed."""

import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import cv2

from companion.errors import InputError
from companion.room.codes import GUEST, Codes, Job
from companion.room.news import news_for
from companion.room.site import HOLD, Errand, RoomSite
from companion.web import network, qr
from companion.web.server import Server

INTERFACE = "0.0.0.0"
PORTS = (*range(8750, 8755), 0)
"""The first that is free is used, after the one that the printed codes hold."""


class Room:
    """Nothing listens until `open`. Any thread may call it, but a change to the codes waits for the disk."""

    def __init__(self, folder: Path, clock: Callable[[], float] = time.time) -> None:
        self._path, self._clock = folder / "codes.json", clock
        self.codes = Codes.load(self._path)
        self.hosts: list[str] = []
        """This machine's addresses as they were last found, with the one in the codes first."""
        self.files: dict[str, Path] = {}
        """What the pages need besides their own files."""
        self.shared: dict[str, bytes] = {}
        """What the host has shared with the guests, by file name."""
        self.news = news_for({}, {GUEST: {}})
        self._site = RoomSite(self._clock, self._guests_code)
        self._server: Server | None = None
        self._changing = threading.RLock()  # It is held while the codes or the server are changed.
        self._telling = threading.Lock()  # It is never held for long, so the screen's thread may take it.

    @property
    def is_open(self) -> bool:
        return self._server is not None

    @property
    def on_a_network(self) -> bool:
        return self.is_open and self.hosts[0] != network.LOOPBACK

    def open(self) -> None:
        """Raises InputError."""
        with self._changing:
            if self._server:
                return
            self.find_hosts()
            self._site = RoomSite(self._clock, self._guests_code, files=self.files)
            self._tell()
            ports = [port for port in (self.codes.port,) if 1024 <= port < 65536] + [*PORTS]
            try:
                server = Server(self._site, INTERFACE, ports)
            except OSError as error:
                raise InputError(f"the phones' pages cannot be served: {error.strerror}") from None
            self._keep(replace(self.codes, port=server.port))
            self._server = server

    def close(self) -> None:
        with self._changing:
            with self._telling:
                server, self._server = self._server, None
            if server:
                server.close()

    def turn_off(self) -> None:
        """Closes it so that it stays closed, even after a restart."""
        with self._changing:
            self.close()
            self.shared.clear()
            if self.codes.open_for:
                self._keep(replace(self.codes, open_for=""))

    def leave_open_for(self, evening: str) -> None:
        """Notes the evening for which it is to be opened again after a restart."""
        with self._changing:
            if self._server:
                self._keep(replace(self.codes, open_for=evening))

    # The codes

    def address(self, job: Job) -> str | None:
        """None while the room is closed."""
        server, hosts = self._server, self.hosts
        return f"http://{hosts[0]}:{server.port}/{self.codes.token(job)}" if server else None

    def in_use(self, job: Job) -> bool:
        """Says whether a phone has the page of this code open."""
        heard = self._site.heard.get(job)
        return self.is_open and heard is not None and time.monotonic() - heard < 1.5 * HOLD

    def renew(self, job: Job) -> None:
        """The job's old address stops working. Raises OSError if a restart would bring it back."""
        with self._changing:
            self.codes = self.codes.renewed(job)
            self._tell()
            self._site.heard.pop(job, None)
            self.codes.save(self._path)

    def find_hosts(self) -> None:
        self.hosts = sorted(network.hosts(), key=lambda host: host != self.codes.host)

    def try_another_host(self) -> None:
        with self._changing:
            hosts = network.hosts()
            following = hosts.index(self.hosts[0]) + 1 if self.hosts[0] in hosts else 0
            self._keep(replace(self.codes, host=hosts[following % len(hosts)]))
            self.find_hosts()

    # The pages

    def publish(self, shared: Mapping[str, object], jobs: Mapping[Job, Mapping[str, object]]) -> None:
        """Gives what every page is to show, and what each job's adds. Only these jobs' codes then work."""
        self.news = news_for(shared, jobs)
        self._tell()

    def errands(self) -> Iterator[Errand]:
        """Gives the requests that await the app. Each must be given a reply."""
        site = self._site
        for _ in range(site.errands.qsize()):
            errand = site.errands.get_nowait()
            if errand.reply.set_running_or_notify_cancel():
                yield errand

    def _tell(self) -> None:
        with self._telling:
            self._site.news = {self.codes.token(each.job): each for each in self.news}
            if self._server:
                self._server.loop.call_soon_threadsafe(self._site.wake)

    def _keep(self, codes: Codes) -> None:
        self.codes = codes
        with suppress(OSError):  # With a full disk, the codes still last until the app is closed.
            codes.save(self._path)

    def _guests_code(self) -> bytes:
        return cv2.imencode(".png", qr.squares(self.address(GUEST) or " "))[1].tobytes()
