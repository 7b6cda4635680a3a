"""One thread that serves a site under addresses of the form `/TOKEN/name`, and answers 404 to all others.

h11 speaks HTTP, and asyncio waits on every connection at once, so a slow or silent one holds up no other.
"""

import asyncio
import json
import socket
import ssl
import threading
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple, Protocol
from urllib.parse import parse_qsl

import h11

from companion.web.rate import RateLimit

PATIENCE = 10.0
"""Seconds in which a connection must finish each request, however steadily it trickles."""
LARGEST_HEAD = 16_384
NEW_CONNECTIONS = 300
"""In a second. Past that they wait their turn, so that a flood of them leaves the camera its time."""
_CHUNK = 65_536

_KINDS = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".csv": "text/csv; charset=utf-8",
    ".json": "application/json",
    ".pdf": "application/pdf",
    ".png": "image/png",
    ".otf": "font/otf",
}
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class Request(NamedTuple):
    method: str
    token: str
    name: str
    """What is asked for under the token. It is empty for the page itself."""
    query: Mapping[str, str]
    peer: str
    """The address of the device that asks."""
    body: bytes = b""


class Reply(NamedTuple):
    status: HTTPStatus
    body: bytes = b""
    headers: Mapping[str, str] = {}

    @classmethod
    def of(cls, body: bytes, suffix: str, headers: Mapping[str, str] = {}) -> "Reply":
        kind = _KINDS.get(suffix, "application/octet-stream")
        return cls(HTTPStatus.OK, body, {"Content-Type": kind, **headers})

    @classmethod
    def of_json(cls, data: object) -> "Reply":
        return cls.of(json.dumps(data).encode(), ".json")

    @classmethod
    def of_file(cls, path: Path, token: str) -> "Reply":
        """A page writes `{token}` in the addresses of its other files."""
        body = path.read_bytes()
        if path.suffix == ".html":
            body = body.replace(b"{token}", token.encode())
        return cls.of(body, path.suffix)

    @classmethod
    def refusal(cls, status: HTTPStatus) -> "Reply":
        return cls(status, status.phrase.encode(), {"Content-Type": "text/plain"})


NOT_FOUND = Reply.refusal(HTTPStatus.NOT_FOUND)


class Site(Protocol):
    """Both methods are called on the server's thread, so neither may block."""

    largest_body: int
    most_connections: int

    def admits(self, token: str) -> bool: ...

    async def answer(self, request: Request) -> Reply: ...


@dataclass
class _Connection:
    peer: str
    knows_token: bool = False
    busy: bool = False
    heard: float = field(default_factory=time.monotonic)


class Server:
    """Listens on the first of the ports that is free, until `close`. Making one may raise OSError."""

    def __init__(
        self, site: Site, host: str, ports: Sequence[int], tls: ssl.SSLContext | None = None
    ) -> None:
        self._site, self._tls = site, tls
        self._listener = _listen(host, ports, backlog=2 * site.most_connections)
        self.port: int = self._listener.getsockname()[1]
        self._connections: dict[asyncio.Task[None], _Connection] = {}
        self.loop = asyncio.new_event_loop()
        self._closing = asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="web", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self.loop.call_soon_threadsafe(self._closing.set)
        self._thread.join()

    def _run(self) -> None:
        # The runner cancels every task that is left, which closes each connection.
        with self._listener, asyncio.Runner(loop_factory=lambda: self.loop) as runner:
            accepting = self.loop.create_task(self._accept())
            runner.run(self._closing.wait())
            accepting.cancel()

    async def _accept(self) -> None:
        arrivals = RateLimit(NEW_CONNECTIONS, 1)
        while True:
            try:
                plain, (peer, _) = await self.loop.sock_accept(self._listener)
            except OSError:  # The phone has given up already, or the system is short of sockets.
                await asyncio.sleep(0.1)
                continue
            if len(self._connections) >= self._site.most_connections:
                self._make_room()
            connection = _Connection(peer)
            task = self.loop.create_task(self._serve(plain, connection))
            self._connections[task] = connection
            task.add_done_callback(lambda done: self._connections.pop(done, None))
            # Even no wait lets it start before another can push it out.
            await asyncio.sleep(0 if arrivals.allows() else 0.1)

    def _make_room(self) -> None:
        """Drops a stranger if there is one, and otherwise the idlest of the device that holds the most."""
        held = Counter(each.peer for each in self._connections.values())

        def worth(task: asyncio.Task[None]) -> tuple[float, ...]:
            each = self._connections[task]
            return each.knows_token, -held[each.peer], each.busy, each.heard

        del self._connections[least := min(self._connections, key=worth)]
        least.cancel()

    async def _serve(self, plain: socket.socket, connection: _Connection) -> None:
        reader = asyncio.StreamReader(_CHUNK)
        # OSError covers a timeout, and the browser that breaks off its handshake to warn of the certificate.
        with suppress(OSError):
            plain.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            async with asyncio.timeout(PATIENCE):
                transport, protocol = await self.loop.connect_accepted_socket(
                    lambda: asyncio.StreamReaderProtocol(reader), plain, ssl=self._tls
                )
            try:
                line = _Line(reader, asyncio.StreamWriter(transport, protocol, reader, self.loop))
                while await line.reply(await self._hear(line, connection)):
                    connection.busy, connection.heard = False, time.monotonic()
            finally:
                transport.abort()

    async def _hear(self, line: "_Line", connection: _Connection) -> Reply:
        """Reads the next request, and gives its answer. No body is read for a stranger."""
        try:
            async with asyncio.timeout(PATIENCE):
                request = await line.head(connection.peer)
                if not self._site.admits(request.token):
                    return NOT_FOUND
                connection.knows_token = connection.busy = True
                request = request._replace(body=await line.body(self._site.largest_body))
        except h11.RemoteProtocolError as error:
            return Reply.refusal(HTTPStatus(error.error_status_hint)) if connection.busy else NOT_FOUND
        # The token may have been renewed while the body was on its way.
        return await self._site.answer(request) if self._site.admits(request.token) else NOT_FOUND


class _Line:
    """The HTTP of one connection."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer
        self._http = h11.Connection(h11.SERVER, LARGEST_HEAD)
        self._method, self._length = "", 0
        writer.transport.set_write_buffer_limits(0)  # Draining then waits for the last byte.

    async def head(self, peer: str) -> Request:
        self._method = ""
        if not isinstance(head := await self._next(), h11.Request):
            raise ConnectionAbortedError
        self._method, self._length = head.method.decode(), int(dict(head.headers).get(b"content-length", 0))
        path, _, query = head.target.decode("latin-1").partition("?")
        token, _, name = path.removeprefix("/").partition("/")
        return Request(self._method, token, name, dict(parse_qsl(query)), peer)

    async def body(self, largest: int) -> bytes:
        body = bytearray()
        while max(self._length, len(body)) <= largest:
            if not isinstance(part := await self._next(), h11.Data):
                return bytes(body)
            body += part.data
        raise h11.RemoteProtocolError("the body is too large", HTTPStatus.REQUEST_ENTITY_TOO_LARGE)

    async def reply(self, reply: Reply) -> bool:
        """Says whether the connection can take another request."""
        whole = self._http.their_state is h11.DONE
        headers = {**_HEADERS, **reply.headers, "Content-Length": str(len(reply.body))}
        headers |= {} if whole else {"Connection": "close"}
        head = h11.Response(status_code=reply.status, reason=reply.status.phrase, headers=[*headers.items()])
        body = h11.Data(b"" if self._method == "HEAD" else reply.body)
        message = b"".join(self._http.send(each) or b"" for each in (head, body, h11.EndOfMessage()))
        for start in range(0, len(message), _CHUNK):  # A long download may be slow, so long as it moves.
            self._writer.write(message[start : start + _CHUNK])
            async with asyncio.timeout(PATIENCE):
                await self._writer.drain()
        if self._http.our_state is h11.DONE:
            self._http.start_next_cycle()
            return True
        # To close on unread bytes would reset the connection, and could lose the reply with it.
        async with asyncio.timeout(1):
            while not whole and await self._reader.read(_CHUNK):
                pass
        return False

    async def _next(self) -> object:
        await asyncio.sleep(0)  # Requests that came all at once take turns with other connections'.
        while (event := self._http.next_event()) is h11.NEED_DATA:
            self._http.receive_data(await self._reader.read(_CHUNK))
        return event


def _listen(host: str, ports: Sequence[int], backlog: int) -> socket.socket:
    try:
        listener = socket.create_server((host, ports[0]), backlog=backlog)
    except OSError:
        if len(ports) == 1:
            raise
        return _listen(host, ports[1:], backlog)
    listener.setblocking(False)
    return listener
