"""The room's pages in a real browser, against the real app, on loopback."""

import json
from contextlib import ExitStack

import pytest

from companion.euchre import events as ev
from companion.euchre.score import Score
from companion.evening import hosting
from companion.evening.evening import Place
from companion.evening.standings import standings
from companion.records.evening_log import Scored
from companion.room.codes import GUEST, HOST
from companion.ui.pages.evening import rounds
from tests.phone.chromium import Browser, Phone, WiFi
from tests.room import pictures
from tests.room.hosting import change, club_night, deal, evening, open_room, table_address, tap
from tests.room.pictures import local
from tests.ui.club import NAMES

pytestmark = [pytest.mark.chromium, pytest.mark.opengl]


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    with Browser(tmp_path_factory.mktemp("profile")) as browser:
        yield browser


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


def teams(tablet, table):
    names = [each.name for each in evening(tablet).sitting(Place(evening(tablet).current, table - 1))]
    return " & ".join(names[::2]), " & ".join(names[1::2])


def send_final(phone, sides, *points):
    phone.tap("Final score")
    for side, each in zip(sides, points, strict=True):
        phone.type(f"{side}: points", each)
    phone.tap("Send to the host")


def from_phones(tablet):
    """Gives the scores in the store that phones sent."""
    stored = tablet.app.shell.host.ledger.read().entries
    scores = [each.event for each in stored if each.author and isinstance(each.event, Scored)]
    return [(each.round + 1, each.table + 1, each.result.score.ns, each.result.score.ew) for each in scores]


def shown_points(phone):
    rows = "[...document.querySelector('tbody').rows].map((row) => [...row.cells].map((c) => c.textContent))"
    return [(row[1], int(row[6])) for row in phone.run(rows)]


def test_twelve_players_and_three_phones_get_through_an_evening(browser, stack, switch_on):
    tablet = switch_on()
    club_night(tablet, length=2)
    room = open_room(tablet)
    wifi = stack.enter_context(WiFi(room.codes.port))
    second, third, rival = (stack.enter_context(Phone(browser, lambda: tablet.settle())) for _ in range(3))
    second.open(local(table_address(tablet, 2), wifi.port))
    third.open(local(table_address(tablet, 3)))
    rival.open(local(table_address(tablet, 3)))
    earned = dict.fromkeys(NAMES[:12], 0)

    def counts(table, *points):
        for team, each in zip(teams(tablet, table), points, strict=True):
            earned.update({name: earned[name] + each for name in team.split(" & ")})

    def host_plays(*points):
        tablet.wait(60)
        rounds.deal(tablet.app.shell)
        tap(tablet, ev.Points(Score(*points)))
        counts(1, *points)
        rounds.show(tablet.app.shell)

    # Table 2 scores hand by hand. The answer to it is lost, so it is sent twice.
    ours, theirs = teams(tablet, 2)
    loner = f"{ours}: {ours.split()[0]}'s loner, +4"
    second.tap(loner, f"{theirs}: Made it, +1", f"{theirs}: All five, +2", "Undo", loner)
    third.tap("Seats")
    third.wait_for(f"Table 2 So far {ours} 8 {theirs} 1")
    second.tap(f"{ours}: Euchred them, +2")
    wifi.come_back(one_way=True)
    second.tap("Send to the host")
    second.until(lambda: from_phones(tablet))
    assert tablet.reads(f"{ours} 10, {theirs} 1")
    second.wait_for("Not yet sent")
    wifi.come_back()
    second.wait_for("The host has the score")
    assert sum(b"/score " in each for each in wifi.posted) >= 2
    assert from_phones(tablet) == [(1, 2, 10, 1)]
    result = evening(tablet).result(Place(0, 1))
    assert (result.loners, result.euchres) == ((2, 0, 0, 0), Score(1, 0))
    counts(2, 10, 1)

    # Two phones at table 3 disagree, and the host chooses.
    ours, theirs = teams(tablet, 3)
    third.tap("Scorepad")
    rival.tap("Final score")
    rival.type(f"{ours}: points", 10)
    rival.type(f"{theirs}: points", 6)
    send_final(third, (ours, theirs), 10, 7)
    third.wait_for("The host has the score")
    rival.tap("Send to the host")
    third.wait_for("two different scores")
    assert not evening(tablet).result(Place(0, 2))
    tablet.tap("Table 3", f"{ours} 10, {theirs} 6")
    third.wait_for(f"The host has the score {ours} 10, {theirs} 6 This phone said {ours} 10, {theirs} 7")
    counts(3, 10, 6)
    host_plays(4, 10)
    change(tablet, hosting.advanced)

    # Table 2 finishes the next round with the Wi-Fi down, and the app restarts before it is back.
    second.wait_for("Round 2", teams(tablet, 2)[0])
    wifi.down = True
    send_final(second, teams(tablet, 2), 9, 11)
    second.wait_for("Not yet sent")
    counts(2, 9, 11)
    tablet = switch_on(now=tablet.now)
    tablet.soon(lambda: tablet.live.room.is_open)
    send_final(third, teams(tablet, 3), 3, 10)
    rival.wait_for(f"The host has the score {teams(tablet, 3)[0]} 3")
    counts(3, 3, 10)
    assert "Not yet sent" in second.text
    second.open("about:blank")  # The phone's owner closes the page, and scans the code again later.
    wifi.come_back()
    second.open(local(table_address(tablet, 2), wifi.port))
    second.wait_for("The host has the score")
    host_plays(10, 0)
    change(tablet, hosting.advanced)
    assert sorted(from_phones(tablet)) == [
        (1, 2, 10, 1),
        (1, 3, 10, 6),
        (1, 3, 10, 7),
        (2, 2, 9, 11),
        (2, 3, 3, 10),
    ]

    right = [(line.player.name, earned[line.player.name]) for line in standings(evening(tablet))]
    assert [points for _, points in right] == sorted(earned.values(), reverse=True)
    guests = local(tablet.live.room.address(GUEST))
    for phone, address in (
        (second, None),
        (third, None),
        (rival, None),
        (third, guests),
        (rival, f"{guests}/tv"),
    ):
        if address:
            phone.open(address)
        phone.wait_for("Final standings")
        assert shown_points(phone) == right


def test_the_hosts_code_scores_a_game(browser, stack, tablet):
    deal(tablet, ("<b>Rose</b>", "Walt", "June", "Émile"))
    wifi = stack.enter_context(WiFi(open_room(tablet).codes.port))
    phone = stack.enter_context(Phone(browser, tablet.settle))
    phone.open(local(tablet.live.room.address(HOST), wifi.port))

    def play(*names):
        for name in names:
            taps = len(tablet.game.entries)
            phone.tap(*name.split(" + "))
            phone.until(lambda taps=taps: len(tablet.game.entries) != taps)

    play("Walt calls clubs", "Euchred")
    phone.wait_for("<b>Rose</b> & June 2", "Émile deals")
    play("Undo", "All five", "All passed", "Going alone + June calls hearts, alone")
    assert (tablet.game.score, tablet.game.hand.loner) == (Score(0, 2), "S")
    wifi.come_back(one_way=True)
    play("All five")
    phone.wait_for("Not yet sent: All five")
    wifi.come_back()
    play("Going alone + <b>Rose</b> calls spades, alone", "All five", "Émile calls diamonds", "Euchred")
    phone.wait_for("<b>Rose</b> & June win!")
    assert (tablet.game.score, len(tablet.game.hands)) == (Score(10, 2), 5)
    assert len({entry.stamp for entry in tablet.game.entries if entry.stamp}) == 11
    assert tablet.live.store.game(tablet.live.state.game_id).score == Score(10, 2)
    play("Rematch")
    phone.wait_for("Hand 1 ")


# Finds what is cut off at the side, too small to read or to tap, or has no name for a screen reader.
FAULTS = """[...document.querySelectorAll("#page *")].flatMap((each) => {
  const box = each.getBoundingClientRect(), style = getComputedStyle(each);
  const name = each.outerHTML.slice(0, 90);
  if (!box.width || each.closest(".unseen, .scrolls, details:not([open]) > div")) return [];
  const control = each.matches("button, a, input, select, summary");
  const faults = {
    "runs off": box.right > WIDTH + 1 || box.left < -1 || (FIXED && box.bottom > HEIGHT + 1),
    "is small": control ? Math.min(box.width, box.height) < 47.9 : parseFloat(style.fontSize) < 14,
    "spills over": FIXED && each.matches("section") && each.scrollHeight > each.clientHeight + 1,
    "has no name": (control || each.matches("img")) && !(each.innerText || each.ariaLabel || each.alt),
  };
  return Object.keys(faults).filter((fault) => faults[fault]).map((fault) => `${name} ${fault}`);
})"""


@pytest.mark.slow
@pytest.mark.parametrize("walk", pictures.WALKS)
def test_every_page_fits_its_screen_with_large_text_too(browser, stack, tablet, walk):
    phone, found = stack.enter_context(Phone(browser, tablet.settle)), []
    for name, sizes in walk(tablet, phone):
        fixed = sizes is pictures.TELEVISION
        for width, height in [*sizes, (1280, 720) if fixed else (320, 560)]:
            phone.resize(width, height)
            for text in ("",) if fixed else ("200%", ""):
                scene = f"const WIDTH = {width}, HEIGHT = {height}, FIXED = {json.dumps(fixed)};"
                script = f"{{ {scene} document.documentElement.style.fontSize = '{text}'; {FAULTS} }}"
                found += [f"{name} {width} {text}: {fault}" for fault in phone.run(script)[:2]]
    assert found == []
