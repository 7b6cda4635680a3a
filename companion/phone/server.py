"""The HTTPS server. It serves the page and takes its frames, and nothing else.

    GET  /TOKEN                                the page
    GET  /TOKEN/page.js                        its script
    POST /TOKEN/frame?phone=ID[&placing=1]     a JPEG; the answer is JSON, for the page to act on

Frames are plain posts, because Safari is said to refuse a WebSocket to a host that signs its own certificate.
"""

import hmac
import json
import socket
import socketserver
import ssl
import sys
import threading
import time
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from typing import Any, NamedTuple, Protocol
from urllib.parse import parse_qs

LARGEST_FRAME = 2_000_000
MOST_CONNECTIONS = 16
PATIENCE = 10.0
"""Seconds in which a connection must finish each request, however steadily it trickles."""

_FILES = {"": ("page.html", "text/html"), "page.js": ("page.js", "text/javascript")}
_POLICY = (
    "default-src 'none'; script-src 'self'; connect-src 'self'; style-src 'unsafe-inline'; img-src data:"
)


class Upload(NamedTuple):
    token: str
    phone: str
    jpeg: bytes
    placing: bool


class Receiver(Protocol):
    @property
    def token(self) -> str: ...

    def receive(self, upload: Upload) -> tuple[HTTPStatus, dict[str, object]]: ...


class _Standing(NamedTuple):
    """Of two connections, the lesser is dropped to make room."""

    knows_token: bool
    deadline: float


class Server(socketserver.ThreadingTCPServer):
    """Listens from when it is made until `close`. Each connection has a thread, so none holds up another."""

    daemon_threads = True
    allow_reuse_address = sys.platform != "win32"  # There it would let two programs share the port.
    request_queue_size = 4 * MOST_CONNECTIONS

    def __init__(self, address: tuple[str, int], tls: ssl.SSLContext, receiver: Receiver) -> None:
        super().__init__(address, _Handler)
        self.receiver, self._tls = receiver, tls
        self._lock = threading.RLock()
        self._connections: dict[socket.socket, _Standing] = {}
        threading.Thread(target=self.serve_forever, args=(0.1,), name="phone", daemon=True).start()

    def close(self) -> None:
        self.shutdown()
        self.server_close()
        with self._lock:
            for connection in list(self._connections):
                self._drop(connection)

    def trust(self, connection: socket.socket) -> None:
        """It has shown the token, and has time for another request."""
        with self._lock:
            if connection in self._connections:
                self._connections[connection] = _Standing(True, time.monotonic() + PATIENCE)

    def get_request(self) -> tuple[socket.socket, Any]:
        plain, peer = super().get_request()
        # The handshake comes with the first read, on the connection's own thread.
        connection = self._tls.wrap_socket(plain, server_side=True, do_handshake_on_connect=False)
        with self._lock:
            if len(self._connections) >= MOST_CONNECTIONS:
                self._drop(min(self._connections, key=self._connections.__getitem__))
            self._connections[connection] = _Standing(False, time.monotonic() + PATIENCE)
        return connection, peer

    def service_actions(self) -> None:
        with self._lock:
            for connection, standing in list(self._connections.items()):
                if standing.deadline < time.monotonic():
                    self._drop(connection)

    def shutdown_request(self, request: Any) -> None:
        self._drop(request)
        request.close()

    def handle_error(self, request: Any, client_address: Any) -> None:
        # Every browser breaks off its first connection, to warn of the certificate.
        if not isinstance(sys.exception(), OSError):
            super().handle_error(request, client_address)

    def _drop(self, connection: socket.socket) -> None:
        with self._lock, suppress(OSError):
            if self._connections.pop(connection, None):
                socket.socket.shutdown(connection, socket.SHUT_RDWR)  # under the TLS, which its thread is in


class _Handler(BaseHTTPRequestHandler):
    server: Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    timeout = PATIENCE

    def do_GET(self) -> None:
        if (name := self._name()) is None or name not in _FILES:
            return self._refuse(HTTPStatus.NOT_FOUND)
        file, kind = _FILES[name]
        text = Path(__file__).with_name(file).read_text("utf-8")
        return self._send(HTTPStatus.OK, kind, text.replace("{token}", self._token))

    def do_POST(self) -> None:
        if self._name() != "frame":
            return self._refuse(HTTPStatus.NOT_FOUND)
        length = self.headers.get("Content-Length", "")
        if not length.isdecimal():
            return self._refuse(HTTPStatus.LENGTH_REQUIRED)
        if len(length) > 10 or int(length) > LARGEST_FRAME:
            return self._refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        if len(jpeg := self.rfile.read(int(length))) < int(length):
            return self._refuse(HTTPStatus.BAD_REQUEST)
        query = parse_qs(self.path.partition("?")[2])
        upload = Upload(self._token, query.get("phone", [""])[0], jpeg, "placing" in query)
        status, answer = self.server.receiver.receive(upload)
        return self._send(status, "application/json", json.dumps(answer))

    def log_message(self, format: str, *args: object) -> None:
        """The address holds the token."""

    def _name(self) -> str | None:
        """What is asked for under the token. None without it."""
        self._token, _, name = self.path.partition("?")[0].removeprefix("/").partition("/")
        if not hmac.compare_digest(self._token.encode(), self.server.receiver.token.encode()):
            return None
        self.server.trust(self.connection)
        return name

    def _refuse(self, status: HTTPStatus) -> None:
        self.close_connection = True  # Its body is left unread.
        self._send(status, "text/plain", status.phrase)

    def _send(self, status: HTTPStatus, kind: str, text: str) -> None:
        self.send_response_only(status)
        for header in {
            "Content-Type": f"{kind}; charset=utf-8",
            "Content-Length": str(len(body := text.encode())),
            "Connection": "close" if self.close_connection else "keep-alive",
            "Cache-Control": "no-store",
            "Content-Security-Policy": _POLICY,
            "Referrer-Policy": "no-referrer",
        }.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body)
