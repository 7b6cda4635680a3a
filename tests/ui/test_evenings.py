"""Whole evenings by touch, against tally cards that are kept here from what the screen says."""

import time
from random import Random

import cv2
import pytest

from companion.evening.standings import standings as ranked
from tests.ui.club import NAMES, TallyCards, enroll, gather, plan, play, says, score, standings, tables
from tests.ui.club_walks import stray
from tests.ui.looking import SIZES, faults
from tests.ui.tour import full_disk

pytestmark = pytest.mark.opengl

GAMES = ["N5! Ex", "W5 S1", "Sx E5!", "N1 W1", "Wx Nx"]


@pytest.fixture
def tablet(switch_on):
    return switch_on(now=time.time())


@pytest.fixture
def kill(switch_on, tmp_path):
    """The app opens again on what the disk held at this moment, so nothing that it does on closing helps."""

    def kill(tablet):
        held = (tmp_path / "games.sqlite").read_bytes()
        tablet.live.close()
        (tmp_path / "games.sqlite").write_bytes(held)
        return switch_on(now=tablet.now + 60)

    return kill


def test_four_partner_each_other(tablet, kill):
    cards = TallyCards()
    gather(tablet, NAMES[:4])
    plan(tablet, hands=2)
    tablet.tap("Seat everyone")
    for number, called in enumerate(GAMES[:3]):
        assert f"Game {number + 1} of 3" in tablet.words
        cards.watched(number, tables(tablet)[0], called)
        tablet.tap("Deal")
        play(tablet, called.split()[0])
        tablet = kill(tablet) if number == 1 else tablet
        play(tablet, called.split()[1])
        tablet.tap("Who won?" if number == 2 else "Next game")
    assert "1st" in tablet.words
    tablet.tap("Standings")
    assert standings(tablet) == cards.standings()
    assert list(cards.partnerships().values()) == [1] * 6

    tablet.tap(
        "Back", "Back", "Earlier", "Earlier", "Table 1", "Fix the game", "Undo", "All five", "The evening"
    )
    cards.watched(0, tables(tablet)[0], "N5! E5")
    tablet.tap("Standings")
    assert standings(tablet) == cards.standings()


def test_five_sit_out_in_turn(tablet, kill):
    cards, out = TallyCards(), []
    gather(tablet, NAMES[:5])
    plan(tablet, hands=2)
    tablet.tap("Seat everyone")
    for number, called in enumerate(GAMES):
        if number == 3:
            shown = tablet.words
            tablet = kill(tablet)
            assert tablet.words == shown
        cards.watched(number, tables(tablet)[0], called)
        out += [name for name in NAMES[:5] if f"Sitting out: {name}" in tablet.words]
        tablet.tap("Deal")
        play(tablet, called)
        tablet.tap("Who won?" if number == 4 else "Next game")
    tablet.tap("Standings")
    assert standings(tablet) == cards.standings()
    assert sorted(out) == NAMES[:5]
    assert list(cards.partnerships().values()) == [1] * 10


def test_twelve_fill_three_tables_once_the_last_arrives(tablet, kill):
    cards = TallyCards()
    gather(tablet, NAMES[:11])
    plan(tablet, hands=2, rounds=4)
    tablet.tap("Seat everyone")
    for number, called in enumerate(GAMES[:4]):
        seated = tables(tablet)
        assert len(seated) == (3 if number else 2)
        tablet.tap("Deal")
        play(tablet, called)
        cards.watched((number, 1), seated[0], called)
        tablet.tap("Other tables")
        for table in range(2, len(seated) + 1):
            ns, ew = (1, 2, 4, 2)[number], (1, 4)[table - 2]
            score(tablet, table, ns, ew)
            cards.told((number, table), seated[table - 1], ns, ew)
            tablet = kill(tablet) if (number, table) == (2, 2) else tablet
        if number == 0:
            tablet.tap("More", "Who is here", "Add a player")
            tablet.type(NAMES[11])
            tablet.tap("Done")
        tablet.tap("Finish" if number == 3 else "Next round")
    tablet.tap("Standings")
    assert len(standings(tablet)) == 12
    assert standings(tablet) == cards.standings()
    assert set(cards.partnerships().values()) == {1}

    tablet.tap("Back", "Back", "Earlier", "Earlier")
    seated = tables(tablet)[2]
    tablet.tap("Table 3", "NS: 2", "Next", "EW: 20", "Loners and euchres", f"{seated['W']}, loners: More")
    tablet.tap(f"{seated['N']} & {seated['S']}, euchres: More", "Save", "It is right", "Standings")
    cards.told((1, 3), seated, 2, 20, "W", ["NS"])
    assert standings(tablet) == cards.standings()


def test_a_series_keeps_its_partners_until_one_side_has_won(tablet):
    gather(tablet, NAMES[:4])
    plan(tablet, hands=1)
    tablet.tap("Partners", "Best of 3", "Couples", "Ann", "Di", "Back", "Seat everyone")
    for called, on in (("N1", "Next game"), ("Nx", "Next game"), ("E1", "Who won?")):
        assert tables(tablet) == [{"N": "Ann", "E": "Bo", "S": "Di", "W": "Cy"}]
        tablet.tap("Deal")
        play(tablet, called)
        tablet.tap(on)
    assert "Bo & Cy win, 2 to 1" in tablet.words


def test_the_clock_runs_on_through_a_kill_and_the_hand_is_played_out(tablet, kill):
    gather(tablet, NAMES[:4])
    tablet.tap("A game ends at", "Time only", "Done", "Seat everyone", "Deal")
    play(tablet, "N5! N5! N5!")
    tablet.wait(600)
    tablet = kill(tablet)
    assert tablet.reads("9 min left")
    tablet.wait(540)
    tablet.tap("Play out this hand")
    assert not tablet.game.over
    play(tablet, "E1")
    assert (tablet.game.over, tablet.game.score.ns, tablet.game.score.ew) == (True, 12, 1)
    assert "Next game" in tablet.buttons


def test_a_quick_game_in_the_middle_is_no_part_of_the_evening(tablet):
    gather(tablet, NAMES[:4])
    tablet.tap("Seat everyone", "Back", "New game", "Deal")
    play(tablet, "N5! N5! N5!")
    assert "Rematch" in tablet.buttons
    tablet.tap("Home", "Back to the evening", "Standings")
    assert "No game is over yet" in tablet.words


def test_an_evening_goes_on_with_a_full_disk_and_is_saved_afterwards(tablet, kill):
    cards = TallyCards()
    gather(tablet, NAMES[:4])
    with full_disk(tablet):
        plan(tablet, hands=2)
        tablet.tap("Seat everyone")
        cards.watched(0, tables(tablet)[0], GAMES[0])
        tablet.tap("Deal")
        play(tablet, GAMES[0])
        tablet.tap("Next game", "Leave anyway")
        assert "Not saved! Tap here" in tablet.buttons
    tablet.tap("Standings")
    assert "Not saved! Tap here" not in tablet.buttons
    tablet = kill(tablet)
    tablet.tap("Standings")
    assert standings(tablet) == cards.standings()


def test_an_evening_is_taken_home_and_brought_back(tablet, documents):
    pypdf = pytest.importorskip("pypdf", reason="pypdf reads the PDF back")
    names = ["[b]Zoë) Tj", "Σοφία", "Þórð\\", "=Di"]
    gather(tablet, names)
    plan(tablet, hands=1)
    tablet.tap("Seat everyone", "Deal")
    play(tablet, "N5!")
    tablet.tap("Next game", "Standings")
    shown = standings(tablet)
    for way in ("Picture", "PDF", "Spreadsheet"):
        tablet.tap("Share", way, "Save", "Done")
    tablet.tap("Share", "Every card", "Done")
    pixels = cv2.imread(str(next(documents.glob("*.png"))))
    assert pixels.shape[1] == 1200
    assert pixels.max(axis=2).min() > 0, "all of it is drawn"
    assert (pixels[:200].max(axis=2) > 200).mean() > 0.01, "it has a headline"
    ranks, seating, cards = pypdf.PdfReader(next(documents.glob("*.pdf")), strict=True).pages
    assert [name in ranks.extract_text() for name in names] == [True] * 4
    assert [seating.extract_text().count(name) for name in names] == [3] * 4
    assert [cards.extract_text().count(name) for name in names] == [4] * 4, "their own, and each partner's"
    assert not any(page.images for page in (ranks, seating, cards))
    tablet.tap("Back", "Back", "Evenings")
    for suffix in ("csv", "emn"):
        tablet.tap(next(name for name in tablet.buttons if name.startswith("Delete evening")), "Delete it")
        tablet.tap("Import", next(documents.glob(f"*.{suffix}")).name)
        assert says(tablet, "Added the evening of")
        tablet.tap("See it", "Standings")
        assert standings(tablet) == shown
        tablet.tap("Back", "Back", "Back")


@pytest.mark.slow
@pytest.mark.parametrize("size", [4, 9])
def test_whatever_is_tapped_the_store_holds_the_evening_that_the_screen_shows(tablet, size):
    enroll(tablet, NAMES[: size + 1])
    gather(tablet, NAMES[:size])
    plan(tablet, hands=1)
    tablet.tap("Seat everyone")
    for _ in stray(tablet, Random(size), 70):
        host = tablet.app.shell.host
        if "Standings" in tablet.buttons and "More" in tablet.buttons:
            assert ranked(host.ledger.read()) == ranked(host.evening)
    assert tablet.live.state.fault is None


def test_an_earlier_game_that_a_fix_reopens_is_not_dropped_in_silence(tablet):
    warning = "Game 1 is not over: tap to finish it"
    gather(tablet, NAMES[:4])
    tablet.tap("Seat everyone", "Deal")
    play(tablet, "N5! N5! N5")
    tablet.tap("Next game", "Earlier", "Table 1", "Fix the game", "Undo", "Made it")
    tablet.menu("Leave the table")
    tablet.tap("Back to the evening")
    assert warning in tablet.buttons
    assert faults(tablet, ["round"], SIZES) == []
    tablet.tap("Standings")
    assert faults(tablet, ["standings"], SIZES) == []
    tablet.tap(warning)
    tablet.menu("Finish now")
    tablet.tap("Finish", "The evening")
    assert warning not in tablet.buttons
    tablet.tap("Standings")
    assert [line[6] for line in standings(tablet)] == ["9", "9", "0", "0"]


def test_a_guest_with_no_name_takes_a_seat_and_nobody_is_credited(tablet):
    gather(tablet, NAMES[:5])
    tablet.tap("Seat everyone", "Deal")
    leaver = tablet.game.start.names[0]
    play(tablet, "N5")
    tablet.menu("Substitute")
    tablet.tap(leaver, "No name")
    play(tablet, "N5 N5 N5!")
    tablet.tap("Next game", "Earlier")
    assert "then a guest" in tablet.words
    tablet.tap("Standings")
    shown = {line[1]: line[4:] for line in standings(tablet)}
    assert shown.keys() == set(NAMES[:5])
    assert shown[leaver] == ("0.25", "0.25", "2", "8.00*")


def test_a_substitute_shows_in_the_seating_with_a_share_that_explains_the_average(tablet):
    gather(tablet, NAMES[:5])
    tablet.tap("Seat everyone", "Deal")
    leaver = tablet.game.start.names[0]
    (newcomer,) = set(NAMES[:5]) - {each.name for each in tablet.game.start.players}
    play(tablet, "N5")
    tablet.menu("Substitute")
    tablet.tap(leaver, newcomer)
    play(tablet, "N5 N5 N5!")
    tablet.tap("Next game", "Earlier")
    assert f"then {newcomer}" in tablet.words
    assert not tablet.reads("Sitting out")
    tablet.tap("Standings")
    shown = {line[1]: line[4:] for line in standings(tablet)}
    assert shown[leaver] == ("0.25", "0.25", "2", "8.00*")
    assert faults(tablet, ["standings"], SIZES) == []


def test_whoever_really_sat_down_is_credited_and_takes_the_turn(tablet):
    gather(tablet, NAMES[:5])
    tablet.tap("Seat everyone", "Deal")
    meant = tablet.game.start.names[0]
    (real,) = set(NAMES[:5]) - set(tablet.game.start.names)
    tablet.menu("Names and rules")
    tablet.tap("Name North", real, "Done")
    play(tablet, "N5! N5! N5!")
    tablet.tap("Next game", "Earlier")
    out = []
    for _ in range(5):
        out += [name for name in NAMES[:5] if f"Sitting out: {name}" in tablet.words]
        tablet.tap(*["Later"] * ("Later" in tablet.buttons))
    assert (out[0], sorted(out)) == (meant, NAMES[:5])
