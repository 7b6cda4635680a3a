"""Sets a tablet up with a game or a club night, and with the room open."""

from companion.euchre import events as ev
from companion.euchre.cards import Card, Suit
from companion.euchre.position import Play, Trick
from companion.euchre.rules import Rules
from companion.euchre.seats import Seat
from companion.evening import hosting
from companion.evening.plan import Plan
from companion.records.people import new_player
from companion.ui.pages.evening import rounds
from companion.ui.room.hours import table_job
from tests.ui.club import NAMES

FOUR = ("Rose", "Walt", "June", "Émile")


def open_room(tablet):
    tablet.live.room.open()
    tablet.settle()
    return tablet.live.room


def deal(tablet, names=FOUR, teams=("", ""), **rules):
    tablet.app.shell.start(ev.Start(Rules(**rules), names, teams=teams), Seat.SOUTH)
    tablet.settle()


def tap(tablet, *events):
    for event in events:
        tablet.live.tap(event)
    tablet.settle()


def guess(tablet):
    """Plays a hand as the camera would tell it, with no call. West took three tricks, and likely called."""
    hands = {"W": "JH JD AH 9C 9S", "N": "9H TH QH AC AS", "E": "9D TD QD TC TS", "S": "KD AD KC QC QS"}
    tricks = tuple(
        Trick(tuple(Play(seat, Card.parse(hands[seat].split()[n])) for seat in Seat(leader).clockwise()))
        for n, leader in enumerate("WWWWN")
    )
    calls = (ev.Call(Seat.WEST, Suit.HEARTS), ev.Call(Seat.NORTH, Suit.HEARTS))
    tap(tablet, ev.Watched(tricks=tricks, stage=ev.Seen.OVER, trump=Suit.HEARTS, calls=calls))


def club_night(tablet, names=NAMES[:12], **plan):
    shell, players = tablet.app.shell, [*map(new_player, names)]
    tablet.live.store.enroll(players)
    shell.host.begin(hosting.opened(Plan(started=tablet.now, **{"length": 3, **plan}), players))
    rounds.show(shell)
    tablet.settle()


def evening(tablet):
    return tablet.app.shell.host.evening


def change(tablet, how):
    tablet.app.shell.host.change(how(evening(tablet)))
    tablet.settle()


def table_address(tablet, number):
    """Tables count from 1 here, as they do for people."""
    return tablet.live.room.address(table_job(evening(tablet), number - 1))
