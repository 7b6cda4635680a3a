"""Every page of the room's, at every size. `python -m tests.room.pictures FOLDER` saves their pictures."""

import sys
import tempfile
from pathlib import Path
from unittest import mock
from urllib.parse import urlsplit

import cv2
import numpy as np

from companion.euchre import events as ev
from companion.euchre.cards import Suit
from companion.euchre.rules import Outcome
from companion.euchre.score import Score
from companion.euchre.seats import Seat, Team
from companion.evening import hosting
from companion.records.evening_log import GameResult
from companion.room import room
from companion.room.codes import GUEST, HOST
from companion.ui.pages.evening import rounds
from tests.phone.chromium import Browser, Phone
from tests.room.hosting import FOUR, change, club_night, deal, evening, guess, open_room, table_address, tap
from tests.ui.club import NAMES

PHONE, TELEVISION = [(390, 760), (760, 360)], [(1920, 1080)]
LONG = "Bartholomew Featherstonehaugh"


def local(address, port=None):
    parts = urlsplit(address)
    return parts._replace(netloc=f"127.0.0.1:{port or parts.port}").geturl()


def _score_round(tablet, but=()):
    for place in evening(tablet).places(evening(tablet).current):
        if place.table + 1 not in but:
            score = (
                Score(10, place.table * 2 % 9)
                if len(evening(tablet).sitting(place)) == 4
                else Score(by_seat=(10, 4, 7, 0))
            )
            change(
                tablet,
                lambda each, at=place, score=score: each.scored(
                    at, GameResult(score, (at.table % 2, 0, 0, 0))
                ),
            )


def games(tablet, phone):
    """Gives the name and the sizes of each page of a game, while it shows."""
    addresses = {job: local(open_room(tablet).address(job)) for job in (GUEST, HOST)}

    def show(job, words, page=""):
        phone.open(addresses[job] + page)
        phone.wait_for(words)

    show(GUEST, "No game yet")
    yield "waiting", PHONE
    deal(tablet)
    tap(tablet, ev.SetScore(Score(6, 9)))
    show(HOST, "Going alone")
    yield "calls", PHONE
    tap(tablet, ev.Call(Seat.EAST, Suit.CLUBS, alone=True))
    phone.wait_for("How did")
    yield "result", PHONE
    tablet.live.step(np.zeros((360, 640, 3), np.uint8))
    cards = iter(tablet.game.rules.pack)
    tap(tablet, *(ev.Played(1, seat, next(cards)) for seat in (Seat.NORTH, Seat.EAST, Seat.SOUTH)))
    show(GUEST, "1 trick")
    yield "score", PHONE
    show(GUEST, "1 trick", "/tv")
    yield "television-game", TELEVISION
    tap(tablet, ev.Result(Outcome.MADE))
    show(GUEST, "win!")
    yield "won", PHONE
    deal(tablet)
    guess(tablet)
    tap(tablet, ev.Watched(trump=Suit.DIAMONDS))
    phone.wait_for("Probably diamonds")
    yield "guessed", PHONE
    tablet.app.shell.change(light_theme=True, four_colour=True)
    show(HOST, "Who called hearts?")
    yield "guess-in-light", PHONE
    tablet.app.shell.change(light_theme=False, four_colour=False)
    show(GUEST, "Probably")
    deal(tablet, (LONG, *FOUR[1:3], ""), empty=(Seat.WEST,))
    tap(tablet, ev.Points(Score.to(Seat.EAST, 3)), ev.Trumps(Suit.SPADES))
    phone.wait_for(LONG)
    yield "three", PHONE
    deal(tablet, ("",) * 4, ("Town", "Country"), scorepad=True, target=250)
    tap(tablet, ev.Points(Score(124, -12)), ev.Points(Score.to(Team.NS, 6)))
    show(HOST, "Town")
    yield "scorepad", PHONE


def club(tablet, phone, players=NAMES[:13]):
    """Likewise for a club night."""
    club_night(tablet, players, minutes=20, threes=len(players) > 20)
    guests = local(open_room(tablet).address(GUEST))
    _score_round(tablet)
    change(tablet, hosting.advanced)
    rounds.deal(tablet.app.shell)
    tap(tablet, ev.Points(Score(2, 0)))
    phone.open(guests)
    phone.wait_for("Which one")
    yield "who", PHONE
    phone.tap("Cy")
    yield "seats", PHONE
    phone.tap("Standings")
    yield "standings", PHONE
    phone.tap("Files")
    yield "files", PHONE
    phone.open(local(table_address(tablet, 2)))
    phone.wait_for("Made it")
    phone.tap(phone.run("document.querySelector('.column button').ariaLabel"))
    yield "hand-by-hand", PHONE
    phone.tap("Final score", "Loners and euchres")
    yield "final-score", PHONE
    phone.type(phone.run("document.querySelector('input').ariaLabel"), 30)
    phone.tap("Send to the host")
    phone.wait_for("The host is being asked")
    yield "sent", PHONE
    phone.open(f"{guests}/tv")
    phone.wait_for("Table")
    yield "television-round", TELEVISION
    _score_round(tablet)
    change(tablet, hosting.ended)
    phone.wait_for("Final standings")
    yield "television-end", TELEVISION
    phone.open(guests)
    phone.wait_for("Final standings")
    yield "final-standings", PHONE
    tablet.live.room.turn_off()
    phone.wait_for("Not connected")
    yield "not-connected", PHONE


def crowd(tablet, phone):
    """The largest evening, with long names and a table of three."""
    yield from club(tablet, phone, [LONG, *(f"{name} Kowalski" for name in NAMES[:61]), "Cy"])


def family(tablet, phone):
    """An evening at one table."""
    club_night(tablet, FOUR)
    rounds.deal(tablet.app.shell)
    tap(tablet, ev.Points(Score(4, 0)), ev.Call(Seat.EAST, Suit.HEARTS))
    phone.open(f"{local(open_room(tablet).address(GUEST))}/tv")
    phone.wait_for("called hearts")
    yield "television", TELEVISION


WALKS = [games, club, crowd, family]


def main(folder):
    from tests.ui.tablet import Tablet

    folder.mkdir(parents=True, exist_ok=True)
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        mock.patch.multiple(room, INTERFACE="127.0.0.1", PORTS=(0,)),
        Browser(Path(scratch, "profile")) as browser,
    ):
        for walk in WALKS:
            with Tablet(Path(scratch, walk.__name__)) as tablet, Phone(browser, tablet.settle) as phone:
                for name, sizes in walk(tablet, phone):
                    for width, height in sizes:
                        phone.resize(width, height)
                        phone.run("document.fonts.ready.then(() => scrollTo(0, 0))")
                        (folder / f"{walk.__name__}-{name}-{width}.png").write_bytes(phone.picture())
    shown = [
        cv2.imread(str(folder / f"{name}-390.png"))
        for name in ("games-score", "club-seats", "club-hand-by-hand")
    ]
    gap = np.full((len(shown[0]), 12, 3), 255, np.uint8)
    cv2.imwrite(
        str(folder / "room.png"), np.hstack([shown[0], gap, shown[1], gap, shown[2]])
    )  # for the manual


if __name__ == "__main__":
    main(Path(sys.argv[1]))
