"""Whole evenings by touch, against tally cards that are kept here from what the screen says."""

import time
from collections import Counter, defaultdict
from fractions import Fraction
from random import Random

import cv2
import numpy as np
import pytest

from companion.euchre.rules import Rules
from companion.evening.standings import standings as ranked
from companion.records.settings import Settings
from companion.ui import sharing
from companion.ui.pages.evening.rounds import RoundPage
from tests.evening.club import NAMES
from tests.ui.club import enroll, gather, hands, play, standings, stray, tables, walk
from tests.ui.looking import faults
from tests.ui.tour import full_disk

pytestmark = pytest.mark.opengl

GAMES = ["N5! Ex", "W5 S1", "Sx E5!", "N1 W1", "Wx Nx"]


class TallyCards:
    def __init__(self):
        self.games = {}

    def watched(self, key, table, called):
        points, loners, euchres = Counter(), Counter(), Counter()
        for maker, how, *alone in called.split():
            makers, others = ("NS", "EW") if maker in "NS" else ("EW", "NS")
            points[others if how == "x" else makers] += {"1": 1, "x": 2, "5": 4 if alone else 2}[how]
            euchres[others] += how == "x"
            loners[maker] += bool(alone) and how == "5"
        self.games[key] = table, points, loners, euchres

    def told(self, key, table, ns, ew, loners="", euchres=()):
        self.games[key] = table, {"NS": ns, "EW": ew}, Counter(loners), Counter(euchres)

    def standings(self):
        cards = defaultdict(Counter)
        for table, points, loners, euchres in self.games.values():
            for seat, name in table.items():
                we, they = ("NS", "EW") if seat in "NS" else ("EW", "NS")
                halves = 1 + (points[we] > points[they]) - (points[we] < points[they])
                cards[name].update(games=1, halves=halves, points=points[we], against=points[they])
                cards[name].update(loners=loners[seat], euchres=euchres[we])
        merits = {
            name: [
                Fraction(count, card["games"]) for count in (card["points"], card["halves"], -card["against"])
            ]
            for name, card in cards.items()
        }
        lines = []
        for name, card in cards.items():
            rank = 1 + sum(other > merits[name] for other in merits.values())
            counts = card["loners"], card["euchres"], card["games"], card["halves"] / 2, card["points"]
            lines.append((rank, name, *(f"{each:g}" for each in counts), f"{float(merits[name][0]):.2f}"))
        return [(str(rank), *rest) for rank, *rest in sorted(lines)]

    def partnerships(self):
        seated = (table for table, *_ in self.games.values())
        return Counter(
            frozenset((table[one], table[other])) for table in seated for one, other in ("NS", "EW")
        )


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


@pytest.fixture
def documents(tmp_path, monkeypatch):
    (folder := tmp_path / "Documents").mkdir()
    monkeypatch.setattr(sharing.platformdirs, "user_documents_path", lambda: folder)
    return folder


def test_four_partner_each_other(tablet, kill):
    cards = TallyCards()
    gather(tablet, NAMES[:4])
    hands(tablet, 2)
    tablet.tap("Seat everyone")
    for number, called in enumerate(GAMES[:3]):
        assert f"Game {number + 1} of 3" in tablet.words
        cards.watched(number, tables(tablet)[0], called)
        tablet.tap("Deal")
        play(tablet, called.split()[0])
        tablet = kill(tablet) if number == 1 else tablet
        play(tablet, called.split()[1])
        tablet.tap("Standings" if number == 2 else "Next game")
    assert "Final standings" in tablet.words
    assert standings(tablet) == cards.standings()
    assert list(cards.partnerships().values()) == [1] * 6

    tablet.tap("Back", "Earlier", "Earlier", "Table 1", "Fix the game", "Undo", "All five", "The evening")
    cards.watched(0, tables(tablet)[0], "N5! E5")
    tablet.tap("Standings")
    assert standings(tablet) == cards.standings()


def test_five_sit_out_in_turn(tablet, kill):
    cards, out = TallyCards(), []
    gather(tablet, NAMES[:5])
    hands(tablet, 2)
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
        tablet.tap("Standings" if number == 4 else "Next game")
    assert standings(tablet) == cards.standings()
    assert sorted(out) == NAMES[:5]
    assert list(cards.partnerships().values()) == [1] * 10


def test_twelve_fill_three_tables_once_the_last_arrives(tablet, kill):
    cards = TallyCards()
    enroll(tablet, NAMES[:11])
    gather(tablet, NAMES[:11])
    hands(tablet, 2)
    tablet.tap(*["Rounds: Less"] * 4, "Seat everyone")
    for number, called in enumerate(GAMES[:4]):
        seated = tables(tablet)
        assert len(seated) == (3 if number else 2)
        tablet.tap("Deal")
        play(tablet, called)
        cards.watched((number, 1), seated[0], called)
        tablet.tap("Other tables")
        for table in range(2, len(seated) + 1):
            ns, ew = 2 * number + table, 9 - table
            tablet.tap(f"Table {table}", f"NS: {ns}", f"EW: {ew}", "Save")
            cards.told((number, table), seated[table - 1], ns, ew)
            tablet = kill(tablet) if (number, table) == (2, 2) else tablet
        if number == 0:
            tablet.tap("More", "Who is here", "Add a player")
            tablet.type(NAMES[11])
            tablet.tap("Done")
        tablet.tap("Finish" if number == 3 else "Next round")
    assert len(standings(tablet)) == 12
    assert standings(tablet) == cards.standings()
    assert set(cards.partnerships().values()) == {1}

    tablet.tap("Back", "Earlier", "Earlier")
    seated = tables(tablet)[2]
    tablet.tap("Table 3", "EW: 19", "EW: More", "Loners and euchres", f"Loners made, {seated['W']}: More")
    tablet.tap(f"Euchres, {seated['N']} & {seated['S']}: More", "Save", "Standings")
    cards.told((1, 3), seated, 5, 20, "W", ["NS"])
    assert standings(tablet) == cards.standings()


def test_a_series_keeps_its_partners_until_one_side_has_won(tablet):
    gather(tablet, NAMES[:4])
    hands(tablet, 1)
    tablet.tap("Best of 3", "Change", "Seat everyone")
    for called, on in (("N1", "Next game"), ("Nx", "Next game"), ("E1", "Standings")):
        assert tables(tablet) == [{"N": "Ann", "E": "Cy", "S": "Di", "W": "Bo"}]
        tablet.tap("Deal")
        play(tablet, called)
        tablet.tap(on)
    assert "Cy & Bo win, 2 to 1" in tablet.words


def test_the_clock_runs_on_through_a_kill_and_the_hand_is_played_out(tablet, kill):
    gather(tablet, NAMES[:4])
    tablet.tap("Minutes", "Seat everyone", "Deal")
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
    with full_disk(tablet):
        gather(tablet, NAMES[:4])
        hands(tablet, 2)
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


def test_two_mikes_are_two_people_and_a_substitute_is_not_a_correction(tablet):
    enroll(tablet, ["Mike", "Ann"])
    tablet.tap("New game", "Name North", "Mike", "Name South", "Someone new")
    tablet.type("Mike")
    tablet.tap("Another Mike", "Deal")
    play(tablet, "N1")
    tablet.tap("Menu", "Substitute", "East", "Ann", "Menu", "Names and rules", "Name West")
    tablet.type("Bo")
    tablet.tap("Done")
    first, second = ([hand.name(seat) for seat in hand.players] for hand in tablet.game.hands)
    assert first == ["Mike (North)", "East", "Mike (South)", "Bo"]
    assert second == ["Mike (North)", "Ann", "Mike (South)", "Bo"]
    assert sorted(each.player.name for each in tablet.live.store.people()) == ["Ann", "Bo", "Mike", "Mike"]
    play(tablet, "N5! N5! N5!")
    tablet.tap("Rematch")
    assert tablet.game.start.names == ("Mike", "Ann", "Mike", "Bo")


def test_the_tables_own_preset_is_the_default(switch_on, tmp_path):
    Settings(presets={"Ours": (ours := Rules(target=11, win_by_two=True))}, preset="Ours").save(tmp_path)
    tablet = switch_on()
    tablet.tap("New game", "Others", "Club", "Deal")
    assert tablet.game.rules.hands == 8
    tablet.tap("Menu", "Leave the table", "New game", "Deal")
    assert tablet.game.rules == ours


def test_the_first_run_leads_to_the_camera_once(tablet, switch_on):
    tablet.tap("Place the camera", "Next", "Next", "See what it sees")
    assert "Choose a camera" in tablet.buttons
    assert "Place the camera" not in switch_on().buttons


def test_an_evening_is_taken_home_and_brought_back(tablet, documents):
    pypdf = pytest.importorskip("pypdf", reason="pypdf reads the PDF back")
    names = ["[b]Zoë) Tj", "王伟", "Þórð\\", "=Di"]
    gather(tablet, names)
    hands(tablet, 1)
    tablet.tap("Seat everyone", "Deal")
    play(tablet, "N5!")
    tablet.tap("Share", "Done", "Next game", "Standings")
    shown = standings(tablet)
    for way in ("Picture", "PDF", "CSV", "EMN"):
        tablet.tap("Share", way, "Done")
    for picture in (pictures := list(documents.glob("*.png"))):
        pixels = cv2.imread(str(picture))
        assert pixels.shape[1] == 1200
        assert pixels.max(axis=2).min() > 0, "all of it is drawn"
        assert (pixels[:200].max(axis=2) > 200).mean() > 0.01, "it has a headline"
    assert len(pictures) == 2
    first, seated = pypdf.PdfReader(next(documents.glob("*.pdf")), strict=True).pages
    assert [first.extract_text().count(name) > 0 for name in names] == [True] * 4
    page = first["/Resources"]["/XObject"]["/Page"]
    inked = (np.frombuffer(page.get_data(), np.uint8).reshape(page["/Height"], -1) < 128).any(axis=1)
    assert inked[: len(inked) // 10].any() > inked[len(inked) // 2 :].any(), "four lines lie at the top"
    assert [seated.extract_text().count(name) for name in names] == [3] * 4
    tablet.tap("Back", "Back", "Evenings")
    for number, suffix in enumerate(("csv", "emn"), 1):
        tablet.tap(
            f"Delete evening {number}", "Delete it", "Import", next(documents.glob(f"*.{suffix}")).name
        )
        assert standings(tablet) == shown
        tablet.tap("Back", "Back")


@pytest.mark.parametrize("long", [False, True], ids=["usual names", "long names"])
def test_nothing_is_cut_off_crowded_or_too_small_to_tap(switch_on, long):
    tablet = switch_on()
    names = [f"{name} Wolfeschlegelsteinhausenbergerdorff" for name in NAMES] if long else NAMES
    sizes = {"sizes": [(800, 480), (480, 800)]} if long else {}
    assert faults(tablet, walk(tablet, names), **sizes, may_cut=long) == []


@pytest.mark.parametrize("size", [4, 9])
def test_whatever_is_tapped_the_store_holds_the_evening_that_the_screen_shows(tablet, size):
    enroll(tablet, NAMES[: size + 1])
    gather(tablet, NAMES[:size])
    hands(tablet, 1)
    tablet.tap("Seat everyone")
    for _ in stray(tablet, Random(size), 120):
        host = tablet.app.shell.host
        if isinstance(tablet.app.shell.front, RoundPage):
            assert ranked(host.ledger.read()) == ranked(host.evening)
    assert tablet.live.state.fault is None


def test_an_earlier_game_that_a_fix_reopens_is_not_dropped_in_silence(tablet):
    warning = "Game 1 is not over, so it does not count"
    gather(tablet, NAMES[:4])
    tablet.tap("Seat everyone", "Deal")
    play(tablet, "N5! N5! N5")
    tablet.tap("Next game", "Earlier", "Table 1", "Fix the game", "Undo", "Made it")
    tablet.tap("Menu", "Leave the table", "Back to the evening")
    assert warning in tablet.buttons
    assert faults(tablet, ["round"]) == []
    tablet.tap("Standings")
    assert faults(tablet, ["standings"]) == []
    tablet.tap(warning, "Menu", "Finish now", "Finish", "The evening")
    assert warning not in tablet.buttons
    tablet.tap("Standings")
    assert [line[6] for line in standings(tablet)] == ["9", "9", "0", "0"]


def test_a_guest_with_no_name_takes_a_seat_and_nobody_is_credited(tablet):
    gather(tablet, NAMES[:5])
    assert "Standard" in tablet.words
    tablet.tap("Seat everyone", "Deal")
    leaver = tablet.game.start.names[0]
    play(tablet, "N5")
    tablet.tap("Menu", "Substitute", leaver, "Nobody")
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
    tablet.tap("Menu", "Substitute", leaver, newcomer)
    play(tablet, "N5 N5 N5!")
    tablet.tap("Next game", "Earlier")
    assert f"then {newcomer}" in tablet.words
    assert not tablet.reads("Sitting out")
    tablet.tap("Standings")
    shown = {line[1]: line[4:] for line in standings(tablet)}
    assert shown[leaver] == ("0.25", "0.25", "2", "8.00*")
    assert faults(tablet, ["standings"]) == []
