"""What the room's server answers.

    GET  /TOKEN, /TOKEN/tv           the page, with its styles and scripts beside it
    GET  /TOKEN/news?after=VERSION   what has changed since that version, as JSON, once something has
    GET  /TOKEN/code.png             the guests' code, for a television to show
    GET  /TOKEN/file?name=NAME       a download
    POST /TOKEN/score, /TOKEN/tally  a table's final score, and its score so far
    POST /TOKEN/tap                  a button on the page for the host's table

A page asks for the news again as soon as it is answered. Unlike a stream, that needs no queue for a slow
phone, which simply gets the latest when it next asks.
"""

import asyncio
import queue
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple

from companion.room.codes import Job, Role
from companion.room.news import PageNews
from companion.web.rate import RateLimit
from companion.web.server import NOT_FOUND, Reply, Request
from companion.web.tokens import same_token

HOLD = 10.0
"""Seconds for which a request for news waits for some. A page that hears nothing for longer says so."""
ERRAND_PATIENCE = 20.0
MOST_ERRANDS = 256
REQUESTS, POSTS, SPAN = 1200, 30, 10.0
"""In each span of seconds, one device may make so many requests, and one code so many posts."""

_PAGES = Path(__file__).with_name("pages")
_POSTS = {"score": Role.TABLE, "tally": Role.TABLE, "tap": Role.HOST}
LATER = Reply.refusal(HTTPStatus.SERVICE_UNAVAILABLE)
"""The page keeps what it sent, and tries again."""


class Errand(NamedTuple):
    """A request that only the app can answer."""

    job: Job
    request: Request
    reply: Future[Reply]


@dataclass
class RoomSite:
    """Another thread may replace `news` and take `errands`. It then has the server's thread call `wake`."""

    largest_body = 4096
    most_connections = 200

    clock: Callable[[], float]
    guests_code: Callable[[], bytes]
    news: Mapping[str, PageNews] = field(default_factory=dict)
    """By token. These are all the tokens that work."""
    files: Mapping[str, Path] = field(default_factory=dict)
    errands: queue.Queue[Errand] = field(default_factory=lambda: queue.Queue(MOST_ERRANDS))
    heard: dict[Job, float] = field(default_factory=dict)
    """When a phone with each code last asked for the news."""

    def __post_init__(self) -> None:
        self._changed = asyncio.Event()
        self._requests, self._posts = RateLimit(REQUESTS, SPAN), RateLimit(POSTS, SPAN)
        self._pages = {path.name: path for path in _PAGES.iterdir()}
        self._pages |= dict.fromkeys(("", "tv"), self._pages.pop("page.html"))

    def wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    def admits(self, token: str) -> bool:
        return any(same_token(token, each) for each in self.news)

    async def answer(self, request: Request) -> Reply:
        if not (news := self.news.get(request.token)):
            return NOT_FOUND
        posting = request.method == "POST" and _POSTS.get(request.name) is news.job.role
        if not self._requests.allows(request.peer) or (posting and not self._posts.allows(news.job)):
            await asyncio.sleep(1)  # Asking again at once then costs the camera nothing.
            return Reply.refusal(HTTPStatus.TOO_MANY_REQUESTS)
        if posting:
            return await self._ask_the_app(news.job, request)
        match request.name if request.method in ("GET", "HEAD") else None:
            case "news":
                self.heard[news.job] = time.monotonic()
                return await self._next_news(request)
            case "file":
                return await self._ask_the_app(news.job, request)
            case "code.png" if news.job.role is Role.GUEST:
                return Reply.of(await asyncio.to_thread(self.guests_code), ".png")
            case str(name) if path := self._pages.get(name) or self.files.get(name):
                return Reply.of_file(path, request.token)
        return NOT_FOUND

    async def _next_news(self, request: Request) -> Reply:
        had = request.query.get("after", "")
        with suppress(TimeoutError):
            async with asyncio.timeout(HOLD):
                while (news := self.news.get(request.token)) and news.version == had:
                    await self._changed.wait()
        if not (news := self.news.get(request.token)):
            return NOT_FOUND
        headers = {"Version": news.version, "Now": f"{self.clock():.1f}"}
        return Reply.of(news.since(had), ".json", headers)

    async def _ask_the_app(self, job: Job, request: Request) -> Reply:
        errand = Errand(job, request, Future())
        try:
            self.errands.put_nowait(errand)
            async with asyncio.timeout(ERRAND_PATIENCE):
                return await asyncio.wrap_future(errand.reply)
        except (queue.Full, TimeoutError):
            return LATER
