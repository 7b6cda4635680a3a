"""What adds up over several games: a season, and tonight's tally among friends."""

import csv
from collections import Counter

import pytest

from companion.euchre import events as ev
from companion.euchre.rules import Rules
from companion.euchre.seats import Seat
from companion.evening.plan import Ranking
from companion.evening.standings import cards
from tests.ui.club import NAMES, play, standings
from tests.ui.club_walks import stored_night

pytestmark = pytest.mark.opengl

DAY = 86400


def points(*evenings):
    total = Counter()
    for evening in evenings:
        total.update({player.name: card.points for player, card in cards(evening).items()})
    return dict(total)


def shown(tablet):
    return {line[1]: int(line[6]) for line in standings(tablet)}


def test_a_season_adds_up_the_evenings_between_its_dates(switch_on, documents):
    tablet = switch_on()  # It is September 2026.
    nights = [
        stored_night(tablet, NAMES[:size], 3, started=tablet.now - ago * DAY, ranking=Ranking.TOTAL)
        for size, ago in ((8, 7), (9, 100), (12, 290))
    ]
    tablet.tap("Evenings", "The season")
    assert tablet.reads("Jan 1, 2026 to Dec 31, 2026 · 2 evenings")
    assert shown(tablet) == points(*nights[:2])
    tablet.tap("Dates", "From: Month earlier", *["To: Month earlier"] * 4, "Done")
    assert shown(tablet) == points(*nights[1:])
    for way in ("Picture", "PDF", "Spreadsheet"):
        tablet.tap("Share", way, "Save", "Done")
    assert {each.suffix for each in documents.iterdir()} == {".png", ".pdf", ".csv"}
    rows = csv.DictReader(next(documents.glob("*.csv")).read_text(encoding="utf-8-sig").splitlines())
    assert {row["name"]: int(row["points"]) for row in rows} == points(*nights[1:])
    tablet = switch_on()
    tablet.tap("Evenings", "The season")
    assert shown(tablet) == points(*nights[1:])


def test_a_rematch_shows_tonights_tally_and_changes_partners(tablet):
    def tally():
        return {name: tablet.words[tablet.words.index(name) + 1] for name in NAMES[:4]}

    def game(names, called):
        tablet.app.shell.start(ev.Start(Rules(target=2), tuple(names)), Seat.SOUTH)
        tablet.settle()
        play(tablet, called)

    game(NAMES[:4], "E5")
    tablet.wait(DAY)
    game(NAMES[1:5], "E5")
    game(NAMES[:4], "N5")
    tablet.tap("Rematch", "Same partners")
    play(tablet, "S5")
    tablet.tap("Rematch", "Ann & Bo")
    assert tablet.game.start.names == ("Ann", "Cy", "Bo", "Di")
    play(tablet, "N5")
    tablet.tap("Rematch")
    assert "Tonight: 3 games" in tablet.words
    assert tally() == {"Ann": "Won 3", "Bo": "Won 1", "Cy": "Won 2", "Di": "Won 0"}
