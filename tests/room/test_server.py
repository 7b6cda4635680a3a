"""The room's server by itself: its tokens and its limits."""

import json
import os
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import pytest

import companion.room
from companion.errors import InputError
from companion.room import room as rooms
from companion.room import site
from companion.room.codes import GUEST, HOST, Job, Role
from companion.room.posts import TAKEN
from companion.room.room import Room
from companion.ui.paint import theme
from companion.web import server
from tests.live.waiting import until
from tests.room.asking import ask, news

TABLE = Job(Role.TABLE, 1, "tonight")
METHODS = ("GET", "HEAD", "POST", "PUT", "DELETE", "PATCH", "OPTIONS", "TRACE", "BREW")


@pytest.fixture
def opened(tmp_path):
    with ExitStack() as stack:

        def opened():
            stack.callback((room := Room(tmp_path)).close)
            room.publish({"score": 0, "names": []}, {job: {} for job in (GUEST, HOST, TABLE)})
            room.open()
            return room

        yield opened


@pytest.fixture
def room(opened):
    return opened()


def connect(room):
    return socket.create_connection(("127.0.0.1", room.codes.port), timeout=30)


def request(room, name):
    return f"GET /{room.codes.token(GUEST)}/{name} HTTP/1.1\r\nHost: table\r\n\r\n".encode()


def test_nothing_listens_or_is_written_until_it_is_opened_nor_once_it_is_closed(tmp_path, opened):
    assert (Room(tmp_path).address(GUEST), [*tmp_path.iterdir()]) == (None, [])
    address = (room := opened()).address(GUEST)
    assert re.fullmatch(r"http://192\.168\.1\.7:\d+/[a-z2-9]{26}", address)
    assert ask(address).status == 200
    room.close()
    with pytest.raises(ConnectionRefusedError):
        ask(address)


def test_without_a_token_every_method_gets_a_404(room):
    origin, token = room.address(GUEST).rsplit("/", 1)
    for path in ("", token[:-1], f"{token}x", token.upper(), "page.js", "x/news", "%ff", "x" * 20_000):
        for method in METHODS:
            assert ask(f"{origin}/{path}", method=method, body=b"{}").status == 404, (method, path)
    with connect(room) as line:
        line.sendall(b"not even a request\r\n\r\n")
        assert line.recv(12) == b"HTTP/1.1 404"


def test_a_token_gives_the_pages_and_no_other_file(room):
    address = room.address(GUEST)
    assert {ask(address, name).status for name in ("tv", "page.js", "page.css", "code.png")} == {200}
    assert {ask(address, name).status for name in ("../codes.py", "codes.py", "codes.json", "/")} == {404}
    assert {ask(address, method=each).status for each in METHODS[2:]} == {404}
    assert ask(address).headers["Referrer-Policy"] == "no-referrer"


def test_each_code_allows_only_its_own_job(room):
    def status(job, name):
        with ThreadPoolExecutor(1) as thread:
            asking = thread.submit(ask, room.address(job), name, {})
            until(lambda: [errand.reply.set_result(TAKEN) for errand in room.errands()] or asking.done())
        return asking.result().status

    jobs = (GUEST, TABLE, HOST)
    assert {name: [status(job, name) for job in jobs] for name in ("score", "tally", "tap")} == {
        "score": [404, 200, 404],
        "tally": [404, 200, 404],
        "tap": [404, 404, 200],
    }
    assert ask(room.address(TABLE._replace(evening="last week"))).status == 404
    assert [ask(room.address(job), "code.png").status for job in jobs] == [200, 404, 404]


def test_a_request_for_news_waits_for_some_and_gets_only_what_has_changed(room, monkeypatch):
    address = room.address(GUEST)
    after = f"news?after={ask(address, 'news').headers['Version']}"
    with ThreadPoolExecutor(1) as thread:
        asking = thread.submit(ask, address, after)
        with pytest.raises(TimeoutError):
            asking.result(0.2)
        room.publish({"score": 2, "names": []}, {GUEST: {}})
        assert json.loads(asking.result().data) == {"score": 2}
    monkeypatch.setattr(site, "HOLD", 0.05)
    assert ask(address, f"news?after={asking.result().headers['Version']}").data == b"{}"


def test_a_renewed_code_stops_at_once_and_for_good_and_the_others_outlast_a_restart(opened):
    room = opened()
    before = {job: room.address(job) for job in (GUEST, HOST, TABLE)}
    with ThreadPoolExecutor(1) as thread:
        version = ask(before[TABLE], "news").headers["Version"]
        waiting = thread.submit(ask, before[TABLE], f"news?after={version}")
        room.renew(TABLE)
        room.publish({"score": 1}, {job: {} for job in before})
        assert waiting.result().status == 404
    room.close()
    room = opened()
    assert [ask(each).status for each in (*before.values(), room.address(TABLE))] == [200, 200, 404, 200]


@pytest.mark.parametrize(
    "damage", [b"\xff", b"[]", b"3", b'{"renewals": 3}', b'{"port": 70000}', b'{"secret": ""}']
)
def test_damaged_codes_are_made_anew(opened, tmp_path, damage):
    def address():
        (tmp_path / "codes.json").write_bytes(damage)
        return opened().address(GUEST)

    one, other = address(), address()
    assert ask(one).status == 200
    assert urlsplit(one).path != urlsplit(other).path


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such modes")
def test_only_their_owner_can_read_the_codes(room, tmp_path):
    assert {path.stat().st_mode & 0o777 for path in tmp_path.iterdir()} == {0o600}


def test_with_no_port_to_be_had_it_says_so(room, tmp_path, monkeypatch):
    monkeypatch.setattr(rooms, "PORTS", (room.codes.port,))
    with pytest.raises(InputError, match="cannot be served"):
        Room(tmp_path).open()


def test_posts_past_the_limits_of_size_and_rate_are_refused(opened, monkeypatch):
    monkeypatch.setattr(site, "POSTS", 0)
    room = opened()
    assert ask(room.address(TABLE), "score", bytes(site.RoomSite.largest_body + 1)).status == 413
    assert ask(room.address(TABLE), "score", {}).status == 429
    assert [*room.errands()] == []


def test_a_device_that_asks_too_often_is_made_to_wait(opened, monkeypatch):
    monkeypatch.setattr(site, "REQUESTS", 3)
    address = opened().address(GUEST)
    assert [ask(address, "news").status for _ in range(4)] == [200, 200, 200, 429]


def test_a_post_that_the_app_never_takes_is_to_be_sent_again_and_is_then_forgotten(room, monkeypatch):
    monkeypatch.setattr(site, "ERRAND_PATIENCE", 0.05)
    assert ask(room.address(TABLE), "score", {}).status == 503
    assert [*room.errands()] == []


def test_silent_connections_push_out_only_one_another(room, monkeypatch):
    monkeypatch.setattr(site.RoomSite, "most_connections", 8)
    with ExitStack() as stack:
        phone = stack.enter_context(connect(room))
        phone.sendall(request(room, f"news?after={ask(room.address(GUEST), 'news').headers['Version']}"))
        assert news(room.address(HOST))["role"] == "host"
        silent = [stack.enter_context(connect(room)) for _ in range(24)]
        assert [each.recv(1) for each in silent[:16]] == [b""] * 16
        room.publish({}, {GUEST: {"score": 4}})
        assert phone.recv(12) == b"HTTP/1.1 200"


def test_a_phone_that_stops_reading_holds_up_no_other_and_is_dropped(room, monkeypatch):
    monkeypatch.setattr(server, "PATIENCE", 0.5)
    room.publish({}, {GUEST: {"long": "x" * 20_000_000}, HOST: {"score": 6}})
    with connect(room) as stalled:
        stalled.sendall(request(room, "news"))
        stalled.recv(1)
        assert news(room.address(HOST))["score"] == 6
        with connect(room) as idle:  # This is dropped after the same wait.
            assert idle.recv(1) == b""
        with connect(room) as idle:
            assert idle.recv(1) == b""
        assert len(stalled.makefile("rb").read()) < 20_000_000


def test_the_pages_have_the_apps_colors():
    styles = (Path(companion.room.__file__).parent / "pages/page.css").read_text("utf-8")
    for selector, shade in ((":root {", "dark"), (":root.light {", "light")):
        colors = re.findall(r"--([\w-]+): #(\w{6});", styles.partition(selector)[2].partition("}")[0])
        assert len(colors) > 10
        for name, code in colors:
            ours = getattr(getattr(theme, name.upper().replace("-", "_")), shade)
            assert bytes(round(255 * each) for each in ours[:3]).hex() == code, name
