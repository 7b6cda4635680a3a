"""A club's night by touch: several tables, people who come and go, and scores that need a second look."""

from random import Random

import pytest

from tests.ui.club import NAMES, TallyCards, enroll, find, gather, plan, play, says, score, standings, tables
from tests.ui.club_walks import phone_says, stored_night

pytestmark = pytest.mark.opengl

TABLE_ONE = [("N5! Ex", "W1 S1"), ("W5 S1", "Nx E1"), ("Sx E5!", "N1 N1")]


def seated(tablet, size, *answers, **lengths):
    gather(tablet, NAMES[:size])
    plan(tablet, **lengths)
    tablet.tap(*answers, "Seat everyone")


def everyone(table):
    return set(table.values())


def twenty_six(tablet, cards):
    """Winners move up. One comes in the first round and one goes after the second. It yields each stage."""
    rng, latecomer = Random(20), NAMES[26]
    enroll(tablet, [latecomer])
    seated(tablet, 26, "Partners", "Winners move up", "Ranked by", "Total points", hands=4, rounds=3)
    before = []
    for number, called in enumerate(TABLE_ONE):
        now = tables(tablet)
        yield f"round-{number + 1}"
        assert len(now) == 6
        playing = set().union(*map(everyone, now))
        for at, (table, points, *_) in enumerate(before):
            winners, losers = sorted(("NS", "EW"), key=points.get, reverse=True)
            for side, to in ((winners, max(0, at - 1)), (losers, at or 5)):
                pair = {table[seat] for seat in side}
                assert pair & playing <= everyone(now[to])
                assert pair not in ({now[to]["N"], now[to]["S"]}, {now[to]["E"], now[to]["W"]})
        tablet.tap("Deal")
        play(tablet, called[0])
        for table in range(2, 7):
            ns, ew = rng.sample([rng.choice((5, 6, 8)), rng.choice((1, 2))], 2)
            tablet.tap("Other tables", f"Table {table}", f"NS: {ns}", f"EW: {ew}")
            cards.told((number, table), now[table - 1], ns, ew)
        play(tablet, called[1])
        cards.watched((number, 1), now[0], " ".join(called))
        tablet.tap("Other tables")
        before = [cards.games[number, table] for table in range(1, 7)]
        if number < 2:
            leaver = min(everyone(now[3]) - {latecomer})
            tablet.tap("More", "Who is here")
            find(tablet, leaver if number else latecomer)
            tablet.tap("Done")
            assert tables(tablet) == now
        yield f"round-{number + 1}-scored"
        tablet.tap("Finish" if number == 2 else "Next round")
    assert leaver not in playing
    assert latecomer in playing
    tablet.tap("Back", "Earlier", "Earlier", "Table 5", "NS: 14", "EW: 0", "Loners and euchres")
    table = cards.games[0, 5][0]
    tablet.tap(*[f"{table['N']}, loners: More"] * 3, f"{table['N']} & {table['S']}, euchres: More", "Save")
    cards.told((0, 5), table, 14, 0, "NNN", ["NS"])
    yield "corrected"
    tablet.tap("Who won?")
    yield "podium"


def test_a_night_for_26_comes_back_from_its_files_with_the_same_standings(
    tablet, documents, tmp_path_factory
):
    from tests.ui.tablet import Tablet

    cards = TallyCards()
    assert len(list(twenty_six(tablet, cards))) == 8
    expected = cards.standings(total=True)
    assert len(expected) == 27
    assert {name for rank, name, *_ in expected if int(rank) <= 3} <= set(tablet.words)
    assert {"Highest game: 14", "Most loners: 3"} <= set(tablet.words)
    tablet.tap("Standings")
    assert standings(tablet) == expected
    tablet.tap("Share", "Spreadsheet", "Save", "Done", "Share", "Every card", "Done")
    for file in documents.iterdir():
        with Tablet(tmp_path_factory.mktemp("another")) as another:
            another.tap("Evenings", "Import", file.name, "See it", "Standings")
            assert standings(another) == expected, file.name


@pytest.mark.parametrize("size", [(800, 480), (360, 720)])
def test_any_of_fifteen_other_tables_is_scored_in_four_taps_from_the_game(switch_on, size):
    tablet = switch_on(size=size)
    stored_night(tablet, NAMES, played=0)
    tablet.tap("Evenings", "Evening 1", "Deal", "North calls hearts")
    game, tablet.taps = tablet.game, 0
    tablet.tap("Other tables", "Table 16", "NS: 10", "EW: 7")
    assert (tablet.taps, tablet.game) == (4, game)
    assert tablet.app.shell.host.ledger.read().rounds[0].tables[15].scores.claims[0].result.score.ew == 7
    tablet.tap("Made it", pause=3)
    assert tablet.game.score.ns == 1


def test_a_latecomer_is_asked_about_and_four_make_a_table(tablet):
    enroll(tablet, NAMES[:12])
    seated(tablet, 8)
    before = tables(tablet)
    tablet.tap("More", "Who is here", NAMES[8], "Done")
    assert "This round or the next?" in tablet.words
    assert "This round" not in tablet.buttons
    tablet.tap("Close", *NAMES[9:12], "Done", "This round")
    assert tablet.reads("The seating is new from round 2")
    pen = tablet.surface.pen
    message = next(each.box for each in pen.written if "seating" in each.text)
    assert [each.name for each in pen.targets if each.name and each.box.overlaps(message)] == []
    *old, new = tables(tablet)
    assert (old, everyone(new)) == (before, set(NAMES[8:12]))


@pytest.mark.parametrize(
    ("ends", "ns", "ew", "why"),
    [("Points", 10, 10, "as soon as it reaches 10"), ("Hands", 1, 2, "too few points")],
)
def test_an_impossible_score_is_queried_before_it_is_saved(tablet, ends, ns, ew, why):
    seated(tablet, 8, "A round ends at", ends, "Done")
    score(tablet, 2, ns, ew)
    assert tablet.reads(why)
    assert not tablet.app.shell.host.evening.begun(0)
    tablet.tap("Change it", "NS: 10", "EW: 4", "Save", "Standings")
    assert [line[6] for line in standings(tablet)[:4]] == ["10", "10", "4", "4"]


def test_nobody_is_crowned_until_the_last_score_is_in(tablet):
    seated(tablet, 8, rounds=1)
    top, foot = tables(tablet)
    score(tablet, 1, 9, 3)
    tablet.tap("Finish", "Go on anyway")
    assert tablet.reads("No winner yet")
    assert not everyone(top) & set(tablet.words)
    tablet.tap("Round 1, table 2: enter its score", "NS: 2", "EW: 12")
    assert {foot["E"], foot["W"], "1st", "Highest game: 12", "Lowest total: 2"} <= set(tablet.words)


def test_a_game_that_was_never_played_stops_holding_up_the_podium(tablet):
    seated(tablet, 8, rounds=1)
    score(tablet, 1, 9, 3)
    tablet.tap("Finish", "Go on anyway", "Round 1, table 2: enter its score", "Not played", "Take it out")
    assert "1st" in tablet.words


def test_a_score_that_arrives_while_the_host_types_another_is_asked_about(tablet):
    seated(tablet, 8)
    _, foot = tables(tablet)
    tablet.tap("Table 2", "NS: 9")
    phone_says(tablet, 2, 4, 9)
    tablet.tap("EW: 4", "Standings")
    assert {line[6] for line in standings(tablet)} == {"0"}
    tablet.tap("Round 1, table 2: check its score")
    assert tablet.reads("Table phone")
    tablet.tap(f"{foot['N']} & {foot['S']} 4, {foot['E']} & {foot['W']} 9")
    assert {line[1] for line in standings(tablet)[:2]} == {foot["E"], foot["W"]}
    assert not tablet.app.shell.host.ledger.read().disputes


def test_a_phones_doubtful_score_waits_for_the_host(tablet):
    seated(tablet, 8)
    tablet.tap("Deal")
    phone_says(tablet, 2, 1, 2, doubtful=True)
    tablet.tap("Other tables", "Table 2")
    assert tablet.reads("too few points for 8 hands")
    tablet.tap("Enter another score", "NS: 11", "EW: 2")
    assert not tablet.app.shell.host.evening.disputes


def test_a_correction_that_changes_who_moved_up_offers_to_seat_them_again(tablet):
    seated(tablet, 8, "Partners", "Winners move up")
    top, foot = tables(tablet)
    for table in (1, 2):
        score(tablet, table, 9, 3)
    tablet.tap("Next round", "Earlier", "Table 2", "NS: 3", "EW: 9", "Save", "Seat them again", "To round 2")
    assert everyone(tables(tablet)[0]) == {top["N"], top["S"], foot["E"], foot["W"]}


def test_couples_stay_together_and_a_kept_player_at_one_table(tablet):
    gather(tablet, NAMES[:12])
    tablet.tap("Partners", "Fixed couples", "Couples", "Ann", "Lou", "Back")
    tablet.tap("Stays at one table", "Ann", "Table: More", "Table: More", "Done", "Back", "Seat everyone")
    met = set()
    for _ in range(5):
        third = tables(tablet)[2]
        assert {"Ann", "Lou"} in ({third["N"], third["S"]}, {third["E"], third["W"]})
        met |= everyone(third)
        tablet.tap("Later")
    assert met == set(NAMES[:12])


def test_a_round_ends_at_its_hands_or_its_time_limit_whichever_comes_first(tablet):
    seated(tablet, 8, "Time limit", "Minutes", "Done", hands=2)
    tablet.tap("Deal")
    play(tablet, "N1 E5")
    tablet.tap("Other tables")
    assert tablet.reads("20 min left")
    score(tablet, 2, 1, 0)
    tablet.tap("Next round", "Deal")
    play(tablet, "N1")
    tablet.wait(1200)
    tablet.tap("Stop now")
    assert (tablet.game.over, tablet.game.score.ns) == (True, 1)


def test_six_play_at_two_tables_of_three(tablet):
    seated(tablet, 6, "Extra players", "Tables of three", hands=1, rounds=1)
    assert not tablet.reads("Sitting out")
    tablet.tap("Deal")
    maker = tablet.game.start.names[0]
    play(tablet, "N5")
    tablet.tap("Other tables", "Table 2", "N: 0", "E: 2", "S: 2", "Finish")
    assert f"{maker} wins" in tablet.words
    tablet.tap("Standings")
    assert [line[6] for line in standings(tablet)] == ["3", "2", "2", "0", "0", "0"]


def test_the_printout_has_a_tally_card_for_each_player_and_a_code_for_each_table(tablet, documents):
    pypdf = pytest.importorskip("pypdf", reason="pypdf reads the PDF back")
    seated(tablet, 9, rounds=2)
    rounds = [tables(tablet), tablet.tap("Later") or tables(tablet)]
    tablet.app.shell.host.table_link = "http://192.0.2.1/{}".format
    tablet.tap("More", "Print")
    assert says(tablet, ".pdf is in")
    _, signs, *cards = (page.extract_text() for page in pypdf.PdfReader(next(documents.iterdir())).pages)
    assert signs.count("Point your phone") == 2
    text = " ".join(" ".join(cards).split())
    assert text.count("Total") == 9
    lines = [
        f"{number} {at} {table['SWNE'['NESW'.index(seat)]]}"
        for number, seating in enumerate(rounds, 1)
        for at, table in enumerate(seating, 1)
        for seat in table
    ]
    assert [line for line in lines if line not in text] == []
    assert text.count("Sits out") == 2
