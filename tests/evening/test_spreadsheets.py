"""A club's own spreadsheet, however it is laid out and saved."""

import io
import zipfile
from datetime import date, datetime

import openpyxl
import pytest

from companion.errors import InputError
from companion.evening import sheet_reader
from companion.records import cells
from companion.records.store import Store
from tests.evening.club import bring

HEADER = "round,north,east,south,west,ns_score,ew_score\n"
TYPED = HEADER + "1,Zoë,Bo,Cy,Di,10,7\n2,Zoë,Cy,Bo,Di,4,10\n"
GAMES = [(1, "Zoë Bo Cy Di", 10, 7), (2, "Zoë Cy Bo Di", 4, 10)]
LINES = "Name,Partner,Round,Score\nZoë,Cy,1,10\nCy,Zoë,1,10\nBo,Di,1,7\nDi,Bo,1,7\n"


@pytest.fixture(autouse=True)
def no_region(monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")


def read(text):
    return sheet_reader.read(text if isinstance(text, bytes) else text.encode())


def games(sheet):
    return [
        (each.round + 1, " ".join(one.name for one in each.players), *each.result.score.by_seat[:2])
        for each in sheet.scores
    ]


def days(text):
    return [
        (date.fromtimestamp(each.terms["started"]).isoformat(), len(each.scores)) for each in read(text)[0]
    ]


def dated(*dates):
    return "date," + HEADER + "".join(f"{each},{round},A,B,C,D,10,7\n" for round, each in enumerate(dates, 1))


def workbook(**tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, text in tabs.items():
        tab = book.create_sheet(name.replace("_", " "))
        rows = [line.split(",") for line in text.splitlines()] if isinstance(text, str) else text
        for row in rows:
            tab.append([int(cell) if str(cell).isdigit() else cell for cell in row])
    book.save(data := io.BytesIO())
    return data.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + TYPED.replace("\n", "\r\n"),
        TYPED.replace("\n", "\r").encode("mac-roman"),
        TYPED.encode("cp1252"),
        TYPED.replace(",", "\t").encode("utf-16"),
        "\n" + TYPED.replace("\n", "\n,,,\n\n"),
        TYPED.replace(",", " ; ").replace("; 7", "; 7,00"),
        TYPED.replace("ns_score", "NS Score").replace("2,Zoë", "2,ZOË.").replace(",7", ",7.0"),
        TYPED.replace(",10,", ",1E+01,").replace("\n2,", "\nRound 2,"),
        "Friday Euchre\nPrinted on 2027-02-01,,\n"
        + TYPED
        + "Total,,,,,14,17\n,,,,,14,17\nThanks for coming\n",
        TYPED + ",TOTALS,,,,14,17\n",
        TYPED.replace("\n2,", "\n" + HEADER + "2,"),
        TYPED.replace("\n", ",see Bo\n").replace("ew_score,see Bo", "ew_score,"),
        "Game #,N,E,S,W,N-S,E-W\n1,Zoë,Bo,Cy,Di,10,7\n2,Zoë,Cy,Bo,Di,4,10\n",
        "North,East,South,West,Points (N/S),Points (E/W)\nZoë,Bo,Cy,Di,10,7\nZoë,Cy,Bo,Di,4,10\n",
        "North,East,South,West,NS,EW\nRound 1\nZoë,Bo,Cy,Di,10,7\nRound 2\nZoë,Cy,Bo,Di,4,10\n",
        "Rnd,Team 1,Score,Team 2,Score\n1,Zoë & Cy,10,Bo & Di,7\n2,Zoë/Bo,4,Cy and Di,10\n",
        "Round,Team A Player 1,Team A Player 2,Team B Player 1,Team B Player 2,Team A Pts,Team B Pts\n"
        "1,Zoë,Cy,Bo,Di,10,7\n2,Zoë,Bo,Cy,Di,4,10\n",
        "Player,Round,Table,Points\nZoë,1,1,10\nZoë,2,1,4\nBo,1,1,7\nBo,2,1,4\nCy,1,1,10\nCy,2,1,10\nDi,1,1,7\nDi,2,1,10\n",
        "Round,Name,Partner,Opponents,Score,Opponent score\n1,Zoë,Cy,Bo & Di,10,7\n2,Zoë,Bo,Cy & Di,4,10\n",
        LINES + "Zoë,Bo,2,4\nBo,Zoë,2,4\nCy,Di,2,10\nDi,Cy,2,10\nTotal,,,62\n",
        workbook(Notes="Bring a dish", Scores="Friday Euchre\n\n" + TYPED),
        workbook(Round_1="N,E,S,W,NS,EW\nZoë,Bo,Cy,Di,10,7", Round_2="N,E,S,W,NS,EW\nZoë,Cy,Bo,Di,4,10"),
    ],
    ids=range(22),
)
def test_it_reads_as_the_clean_one(text):
    (sheet,), notes = read(text)
    assert (games(sheet), sheet.terms, notes) == (GAMES, {"over": True}, [])


@pytest.mark.parametrize(
    ("text", "nights"),
    [
        (dated("10/23/2026", "", "11/6/2026"), [("2026-10-23", 2), ("2026-11-06", 1)]),
        (dated("23/10/26", "6/11/26"), [("2026-10-23", 1), ("2026-11-06", 1)]),
        (dated("", "8 Jan 2027"), [("2027-01-08", 2)]),
        (dated("46395", "46395.8125"), [("2027-01-08", 2)]),
        (dated("2027-01-08 22:00", "2027-01-08 23:30", "2027-01-09 00:15"), [("2027-01-08", 3)]),
        (dated("2027-01-09", "2027-01-08"), [("2027-01-08", 1), ("2027-01-09", 1)]),
        (f"Date:,8 Jan 2027\n{TYPED}15 Jan 2027\n{TYPED}", [("2027-01-08", 2), ("2027-01-15", 2)]),
        (workbook(Jan_8_2027=TYPED, Jan_15_2027=TYPED), [("2027-01-08", 2), ("2027-01-15", 2)]),
        (
            workbook(A=[["date", *HEADER.split(",")], [datetime(2027, 1, 8), 1, *"ABCD", 10, 7]]),
            [("2027-01-08", 1)],
        ),
    ],
    ids=range(9),
)
def test_dates_part_the_nights(text, nights):
    assert days(text) == nights


def test_nights_with_no_whole_date_are_still_kept_apart(tmp_path):
    sheets, notes = read(dated("Jan 8", "Jan 15"))
    assert (len(sheets), "'Jan 8' is left out" in notes[0]) == (2, True)
    store, twins = Store(tmp_path), workbook(Spring=TYPED, Fall=TYPED)
    assert [each.new for _ in range(2) for each in bring(store, twins, "a.xlsx")] == [
        True,
        True,
        False,
        False,
    ]
    assert store.record("Zoë").tally.games == 4


def test_a_row_for_each_player_has_byes_counts_and_tables_of_three():
    text = "Name,Round,Table,Score,Loners\nA,1,1,9,1\nB,1,1,4,\nC,1,1,2,0\nD,1,Bye,6,\nE,1,,sat out,\n"
    ((sheet,), _), (scored,) = read(text), read(text)[0][0].scores
    assert (scored.result.score.by_seat[:3], scored.result.loners) == ((9, 4, 2), (1, 0, 0, 0))
    assert [(player.name, points) for player, points in sheet.rounds[0].byes] == [("D", 6)]
    assert [player.name for player in sheet.rounds[0].out] == ["D", "E"]


def padded(size):
    with zipfile.ZipFile(data := io.BytesIO(workbook(A=TYPED)), "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding", bytes(size))
    return data.getvalue()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "does not name north"),
        (HEADER, "no games"),
        (TYPED.replace("4,10", "4,ten"), "line 3: ew_score must be a whole number"),
        (TYPED.replace(",10,7", ",10,"), "line 2: ew_score"),
        (TYPED.replace(",10,7", ',"1,000",7'), "line 2: ns_score"),
        (TYPED.replace("\n2,", "\n#DIV/0!,"), "line 3: round must be a number"),
        (TYPED.replace("Bo,Cy", ",Cy"), "line 2: east is empty"),
        (TYPED.replace("Bo,Cy", "Bye,Cy"), "line 2: a bye stands for both"),
        (TYPED.replace("Bo,Cy", "Bo, Jr,Cy"), "line 2 has more cells"),
        (TYPED.replace("2,Zoë", "1,Zoë"), "line 3: 'Zoë' has two seats in round 1"),
        (TYPED.replace("Zoë", "A" * 65), "at most 64"),
        (TYPED.replace("round", "north"), "two columns are called 'north'"),
        (TYPED.replace("round", "ranked by"), "ranked_by must be points, wins or total"),
        (dated("1/8/2027"), "line 2: the date '1/8/2027' may be in January or in August"),
        ("Player 1,Player 2,Player 3,Player 4,Score 1,Score 2\nA,B,C,D,10,7\n", "who are partners"),
        ("Name,Game 1,Game 2,Total\nAnn,10,4,14\n", "who played with whom"),
        (LINES.replace("Cy,Zoë,1,10", "Cy,Zoë,1,11"), "line 2: the score of Zoë and Cy is 10 or 11"),
        (LINES.replace("Cy,Zoë", "Cy,Bo"), "disagree on who were partners"),
        (LINES + "Ed,Flo,1,3\n", "6 players are at one table"),
        ("Name,Table,Score\nA,1,5\nB,1,5\nC,1,5\nD,1,5\n", "do not show who were partners"),
        (TYPED + "".join(f"{number},a,b,c,d,1,1\n" for number in range(500)), "may have 500 games"),
        (
            "week," + HEADER + "".join(f"{week},1,a,b,c,d,1,1\n" for week in range(1001)),
            "may have 1,000 evenings",
        ),
        ("a\n" * (cells.MOST_ROWS + 1), "may have 50,000 rows"),
        (workbook(A="x", B=TYPED.replace("4,10", "4,?!")), "tab 'B', row 3: ew_score"),
        (workbook(A=TYPED)[:-40], "not a whole .xlsx"),
        (padded(cells.LARGEST_WORKBOOK), "unpacks to more"),
    ],
    ids=range(26),
)
def test_a_bad_one_is_refused_with_the_cause_and_nothing_is_stored(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        bring(store := Store(tmp_path), text)
    assert (store.evenings(), store.people()) == ([], [])
