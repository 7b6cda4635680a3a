"""The phone as a source of pictures.

    GET  /TOKEN                                the page, with page.css and page.js beside it
    POST /TOKEN/frame?phone=ID[&placing=1]     a JPEG; the answer is JSON, for the page to act on

Frames are plain posts, because Safari is said to refuse a WebSocket to a host that signs its own certificate.
"""

import math
import threading
import time
from collections.abc import Callable, Sequence
from http import HTTPStatus
from pathlib import Path

from companion.phone import keys
from companion.vision.arrays import MatLike
from companion.vision.sighting import Advice
from companion.vision.sources.pictures import decode_frame, jpeg_size
from companion.vision.sources.source import STALL, CameraError, CameraState, Source, Status
from companion.web import network
from companion.web.rate import RateLimit
from companion.web.server import NOT_FOUND, Reply, Request, Server
from companion.web.tokens import same_token

PORTS = (*range(8743, 8748), 0)
"""The first that is free. It should be the same after a restart, for the phone to find it."""
LONGEST_SIDE = 2048
MOST_FRAMES = 40
"""In a second."""
_FILES = {"": "page.html", "page.css": "page.css", "page.js": "page.js"}

WAITING = Status(CameraState.ABSENT, "Waiting for the phone", "Scan the code on the camera page with it")
SILENT = Status(
    CameraState.LOST, "The phone stopped sending", "Unlock it and check its Wi-Fi; it comes back by itself"
)


def is_phone(choice: object) -> bool:
    return isinstance(choice, str) and choice.strip().lower() == "phone"


class PhoneCamera(Source):
    """It listens from the first `open` until `retire`, and keeps only the newest frame."""

    noisy = False  # The page sends no frame twice, so a hung camera is a silent one.
    largest_body = 2_000_000
    most_connections = 16

    def __init__(
        self,
        folder: Path,
        advice: Callable[[], Sequence[Advice]] = tuple,
        host: str = "0.0.0.0",
        ports: Sequence[int] = PORTS,
    ) -> None:
        """`folder` keeps its keys. `advice` is asked on the server's thread, while a phone is placed."""
        self._folder, self._advice, self._host, self._ports = folder, advice, host, ports
        self.token = ""
        self.port: int | None = None
        """None while it does not listen."""
        self._server: Server | None = None
        self._arrived = threading.Condition()  # guards what follows
        self._newest: bytes | None = None
        self._phone: str | None = None
        self._heard = -math.inf
        self._frames = RateLimit(MOST_FRAMES, 1)

    def addresses(self) -> list[str]:
        """The page's, likeliest first. There are none while it does not listen."""
        port = self.port
        return [f"https://{host}:{port}/{self.token}" for host in network.hosts()] if port else []

    def renew(self) -> None:
        """Every address given out so far stops working."""
        self.token = keys.renew_token(self._folder)
        with self._arrived:
            self._newest, self._phone, self._heard = None, None, -math.inf

    def open(self) -> None:
        try:
            self._server = self._server or self._listen()
        except OSError as error:
            message = f"The phone's page cannot be served: {error.strerror}"
            raise CameraError(Status(CameraState.DENIED, message, "Choose another camera")) from None
        with self._arrived:
            if not self._arrived.wait_for(lambda: self._newest, 0.5):
                raise CameraError(WAITING if self._phone is None else SILENT, wait=0)

    def read(self) -> MatLike | None:
        give_up = time.monotonic() + STALL
        while time.monotonic() < give_up:
            with self._arrived:
                self._arrived.wait_for(lambda: self._newest, give_up - time.monotonic())
                jpeg, self._newest = self._newest, None
            if jpeg and (image := decode_frame(jpeg)) is not None:
                return image
        return None

    def retire(self) -> None:
        server, self._server, self.port = self._server, None, None
        if server:
            server.close()
        self._newest = None

    def admits(self, token: str) -> bool:
        return same_token(token, self.token)

    async def answer(self, request: Request) -> Reply:
        if request.method == "GET" and request.name in _FILES:
            return Reply.of_file(Path(__file__).with_name(_FILES[request.name]), request.token)
        if (request.method, request.name) != ("POST", "frame"):
            return NOT_FOUND
        if refusal := self._take(request):
            return Reply.refusal(refusal)
        advice = self._advice() if "placing" in request.query else ()
        return Reply.of_json({"advice": [[each.message, each.remedy] for each in advice]})

    def _take(self, request: Request) -> HTTPStatus | None:
        """Keeps the frame, or gives the reason why not."""
        if not (size := jpeg_size(request.body)):
            return HTTPStatus.BAD_REQUEST
        if max(size) > LONGEST_SIDE:
            return HTTPStatus.REQUEST_ENTITY_TOO_LARGE
        with self._arrived:
            phone, now = request.query.get("phone", ""), time.monotonic()
            if not self.admits(request.token):  # It was renewed this very moment.
                return HTTPStatus.NOT_FOUND
            if phone != self._phone and now - self._heard < STALL:
                return HTTPStatus.CONFLICT
            if not self._frames.allows():
                return HTTPStatus.TOO_MANY_REQUESTS
            self._newest, self._phone, self._heard = request.body, phone, now
            self._arrived.notify()
        return None

    def _listen(self) -> Server:
        self.token = keys.load_token(self._folder)
        server = Server(self, self._host, self._ports, keys.load_tls(self._folder))
        self.port, self._ports = server.port, (server.port, *self._ports)
        return server
