"""The app's page for the phones, and when the room is open."""

import re
import subprocess
import sys

import pytest
import zxingcpp

from companion.euchre.score import Score
from companion.evening import hosting
from companion.evening.evening import Place
from companion.records.evening_log import GameResult
from companion.room.codes import GUEST, HOST
from companion.ui.host import LONGEST
from companion.ui.room.hours import LINGER
from companion.web import network
from tests.room.asking import ask, ask_the_app, news
from tests.room.hosting import change, club_night, deal, open_room, table_address

pytestmark = pytest.mark.opengl


def scan(tablet):
    tablet.soon(lambda: "New code" in tablet.buttons)
    (code,) = zxingcpp.read_barcodes(tablet.picture(), zxingcpp.BarcodeFormat.QRCode)
    return code.text


def test_the_page_turns_the_room_on_and_off_and_shows_and_renews_each_code(tablet):
    club_night(tablet)
    room = tablet.live.room
    tablet.tap("More", "Phones")
    assert not room.is_open
    tablet.tap("Turn on")
    guests = scan(tablet)
    assert news(guests)["role"] == "guest"
    tablet.soon(lambda: tablet.reads("A phone is using it"))
    tablet.tap("TV")
    assert scan(tablet) == f"{guests}/tv"
    tablet.tap("Our table")
    assert scan(tablet) == room.address(HOST)
    tablet.tap("Tables", "Next table")
    old = scan(tablet)
    assert news(old)["pad"]["table"] == 2
    assert tablet.app.shell.host.table_link(1) == old
    tablet.tap("New code", "Make a new one")
    assert [ask(each).status for each in (old, scan(tablet), guests)] == [404, 200, 200]
    tablet.tap("Trouble?", "Try another network")
    assert scan(tablet).startswith("http://10.0.0.2:")
    tablet.tap("Turn off")
    assert tablet.app.shell.host.table_link is None
    with pytest.raises(ConnectionRefusedError):
        ask(guests)


def test_the_page_fits_every_screen(tablet, monkeypatch):
    from tests.ui.looking import SIZES, faults

    def walk():
        club_night(tablet)
        tablet.tap("More", "Phones")
        yield "off"
        for name in ("Turn on", "Tables", "Our table", "TV", "Trouble?"):
            tablet.tap(name)
            yield name
        monkeypatch.setattr(network, "interfaces", list)
        tablet.tap("Go on", "Everyone")
        tablet.wait(2)
        assert (tablet.reads("no network"), tablet.app.shell.host.table_link) == (True, None)
        yield "no network"

    assert faults(tablet, walk(), SIZES) == []


def test_share_on_a_computer_offers_the_code(tablet):
    club_night(tablet)
    change(tablet, lambda each: each.scored(Place(0), GameResult(Score(10, 3))))
    tablet.tap("Standings", "Share", "Spreadsheet", "To a phone")
    address = scan(tablet)
    assert address == f"{tablet.live.room.address(GUEST)}#files"
    (name,) = [each["name"] for each in news(address)["files"] if each["label"] == "Spreadsheet"]
    assert b"10" in ask_the_app(tablet, address, f"file?name={name}").data


def test_the_room_stops_with_the_evening_and_its_tables_codes_with_it(switch_on):
    club_night(tablet := switch_on())
    room = open_room(tablet)
    last_week = table_address(tablet, 2)
    change(tablet, hosting.ended)
    tablet.wait(LINGER - 1)
    assert news(room.address(GUEST))["evening"]["over"]
    tablet.wait(2)
    assert not room.is_open
    club_night(tablet, list("ABCDEFGH"))
    assert not room.is_open
    open_room(tablet)
    assert [ask(each).status for each in (last_week, table_address(tablet, 2))] == [404, 200]


def test_a_room_that_is_forgotten_closes_by_itself(tablet):
    room = open_room(tablet)
    tablet.wait(LONGEST + 1)
    assert not room.is_open


@pytest.mark.parametrize("how", ["no evening", "turned off", "ended", "next day"])
def test_a_restart_opens_the_room_only_in_the_middle_of_its_evening(switch_on, how):
    (deal if how == "no evening" else club_night)(tablet := switch_on())
    room = open_room(tablet)
    if how == "turned off":
        room.turn_off()
    elif how == "ended":
        change(tablet, hosting.ended)
    tablet = switch_on(now=tablet.now + LONGEST * (how == "next day"))
    tablet.wait(1)
    assert not tablet.live.room.is_open


def test_the_command_prints_an_address_that_answers(tmp_path):
    program = "from companion.room import room; from companion.cli import main;"
    program += "room.INTERFACE, room.PORTS = '127.0.0.1', [0]; main()"
    command = [sys.executable, "-c", program, "--scoreboard", "--camera", "none", "--port", "none"]
    with subprocess.Popen([*command, "--data-dir", tmp_path], stderr=subprocess.PIPE, text=True) as app:
        try:
            origin, token = re.search(r"(http://[\d.]+:\d+)/(\S+)", app.stderr.readline()).groups()
            assert [ask(f"{origin}/{each}").status for each in (token, token[::-1])] == [200, 404]
        finally:
            app.kill()
