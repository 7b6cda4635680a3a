"""Sets a tablet up with a game or a club night, and with the room open."""

from companion.euchre import events as ev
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
