"""The phone as a source of pictures."""

import math
import threading
import time
from collections.abc import Callable, Sequence
from http import HTTPStatus
from pathlib import Path

from companion.phone import keys, network
from companion.phone.server import Server, Upload
from companion.vision.advice import Advice
from companion.vision.arrays import MatLike
from companion.vision.sources.pictures import decode_frame, jpeg_size
from companion.vision.sources.source import STALL, CameraError, CameraState, Source, Status

PORTS = (*range(8743, 8748), 0)
"""The first that is free. It should be the same after a restart, for the phone to find it."""
LONGEST_SIDE = 2048
MOST_FRAMES = 40
"""In a second."""

WAITING = Status(CameraState.ABSENT, "Waiting for the phone", "Scan the code on the camera page with it")
SILENT = Status(
    CameraState.LOST, "The phone stopped sending", "Unlock it and check its Wi-Fi; it comes back by itself"
)


def is_phone(choice: object) -> bool:
    return isinstance(choice, str) and choice.strip().lower() == "phone"


class PhoneCamera(Source):
    """It listens from the first `open` until `retire`, and keeps only the newest frame."""

    noisy = False  # The page sends no frame twice, so a hung camera is a silent one.

    def __init__(
        self,
        folder: Path,
        advice: Callable[[], Sequence[Advice]] = tuple,
        host: str = "0.0.0.0",
        ports: Sequence[int] = PORTS,
    ) -> None:
        """`folder` keeps its keys. `advice` is asked on the server's threads, while a phone is placed."""
        self._folder, self._advice, self._host, self._ports = folder, advice, host, ports
        self.token = ""
        self.port: int | None = None
        """None while it does not listen."""
        self._server: Server | None = None
        self._arrived = threading.Condition()  # guards what follows
        self._newest: bytes | None = None
        self._phone: str | None = None
        self._heard = self._second = -math.inf
        self._count = 0

    def addresses(self) -> list[str]:
        """The page's, likeliest first. There are none while it does not listen."""
        port = self.port
        return [f"https://{host}:{port}/{self.token}" for host in network.hosts()] if port else []

    def renew(self) -> None:
        """Every address given out so far stops working."""
        self.token = keys.new_token(self._folder)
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

    def receive(self, upload: Upload) -> tuple[HTTPStatus, dict[str, object]]:
        token, phone, jpeg, placing = upload
        if not (size := jpeg_size(jpeg)):
            return HTTPStatus.BAD_REQUEST, {}
        if max(size) > LONGEST_SIDE:
            return HTTPStatus.REQUEST_ENTITY_TOO_LARGE, {}
        with self._arrived:
            now = time.monotonic()
            if token != self.token:  # It was renewed while this frame was on its way.
                return HTTPStatus.NOT_FOUND, {}
            if phone != self._phone and now - self._heard < STALL:
                return HTTPStatus.CONFLICT, {}
            if now - self._second >= 1:
                self._second, self._count = now, 0
            if self._count >= MOST_FRAMES:
                return HTTPStatus.TOO_MANY_REQUESTS, {}
            self._newest, self._phone, self._heard, self._count = jpeg, phone, now, self._count + 1
            self._arrived.notify()
        advice = [[each.message, each.remedy] for each in (self._advice() if placing else ())]
        return HTTPStatus.OK, {"advice": advice}

    def _listen(self) -> Server:
        self.token, tls = keys.load_token(self._folder), keys.load_tls(self._folder)
        *preferred, last = self._ports
        for port in preferred:
            try:
                server = Server((self._host, port), tls, self)
            except OSError:
                continue
            break
        else:
            server = Server((self._host, last), tls, self)
        self.port = int(server.server_address[1])
        self._ports = (self.port, *(port for port in self._ports if port != self.port))
        return server
