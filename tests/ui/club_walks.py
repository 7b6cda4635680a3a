"""Walks through the screens of evenings and records. Each gives a screen's name while it shows."""

from random import Random

from companion.euchre import events as ev
from companion.euchre.cards import Suit
from companion.euchre.game import Game
from companion.euchre.rules import Outcome, Rules
from companion.euchre.score import Score
from companion.euchre.seats import Seat, Team
from companion.evening import hosting
from companion.evening.evening import Place
from companion.evening.ledger import Ledger
from companion.evening.movements import Movement
from companion.evening.plan import Plan
from companion.records.evening_log import GameResult, sides
from tests.ui.club import NAMES, enroll, find, gather, plan, play, score
from tests.ui.tour import full_disk


def stored_night(tablet, names, played=2, **terms):
    """Stores an evening of games to 10, with so many of its rounds scored."""
    store, rng = tablet.live.store, Random(len(names))
    known = {each.player.name for each in store.people()}
    enroll(tablet, [name for name in names if name not in known])
    here = [store.player(name) for name in names]
    evening = hosting.opened(Plan(**{"started": tablet.now, "length": 3, **terms}), here)
    for number in range(played):
        for place in evening.places(number):
            winner, *others = rng.sample(
                list(sides(evening.sitting(place))), k=6 - len(evening.sitting(place))
            )
            points = Score.of(
                {winner: rng.choice((10, 10, 11)), **{each: rng.randrange(10) for each in others}}
            )
            loners = tuple(int(rng.random() < 0.2) for _ in range(4))
            evening = evening.scored(place, GameResult(points, loners, Score.of({winner: rng.randrange(3)})))
        evening = hosting.advanced(evening)
    Ledger(store).write(evening)
    return evening


def phone_says(tablet, table, ns, ew, author="Table phone", **options):
    host = tablet.app.shell.host
    evening = host.evening
    players = evening.sitting(Place(evening.current, table - 1))
    result, id = GameResult(Score(ns, ew)), f"{author}{len(evening.entries)}"
    host.change(evening.reported(evening.current, players, result, author=author, id=id, **options))
    tablet.settle()


def small_evening(tablet, names=NAMES):
    tap = tablet.tap
    tap("Evenings")
    yield "no-evenings"
    tap("The season")
    yield "no-season"
    tap("Back", "New evening")
    yield "nobody-here"
    tap("Back", "Back")
    gather(tablet, names[:4])
    yield "plan-four"
    tap("Partners")
    yield "series"
    tap("Best of 5")
    yield "plan-series"
    tap("Couples")
    yield "couples"
    tap("Back", "Partners", "New partners", "Back", "Add a player")
    tablet.type(names[0])
    tap(f"Another {names[0]}")
    yield "namesakes"
    tap("Go on", "Games")
    yield "how-many"
    tap("Done", "A game ends at")
    yield "ends-at"
    tap("Time only", "Done", "Time limit")
    yield "time-limit"
    tap("Done", "Seat everyone")
    yield "one-table"
    tap("More")
    yield "more"
    tap("Close", "Deal")
    play(tablet, "N5!")
    tablet.wait(1200)
    yield "time-is-up"
    tap("Stop now", "Next game", "Earlier")
    yield "one-table-scored"
    tap("Standings")
    yield "standings-five"
    tap("Ranked by")
    yield "ranked-by"
    tap("Close", "Share")
    yield "share"
    tap("Close", "Back", "More", "End the evening", "End it")
    yield "podium-five"


def club_night(tablet, names=NAMES):
    tap = tablet.tap
    gather(tablet, names[:26])
    yield "plan-club"
    tap("Partners")
    yield "movements"
    tap("Fixed couples")
    yield "plan-couples"
    tap("Partners", "Winners move up", "Stays at one table")
    yield "kept"
    find(tablet, names[0])
    yield "kept-at"
    tap("Done", "Back", "Time limit", "Minutes", "Done")
    plan(tablet, rounds=2)
    tap("Seat everyone")
    yield "six-tables"
    tap("More", "Find or swap seats")
    yield "swap"
    tap("Back", "More", "Who is here")
    for name in names[26:28]:
        tap("Add a player")
        tablet.type(name)
    yield "who-is-here"
    tap("Done")
    yield "this-round"
    tap("This round")
    yield "seven-tables"
    find(tablet, "Table 2")
    tap("NS: 19")
    yield "score"
    tap("EW: 18")
    yield "queried"
    tap("Change it", "Loners and euchres")
    yield "loners"
    with full_disk(tablet):
        tap("Points", "NS: 9", "Save")
        tablet.wait(10)
        yield "not-saved"
    phone_says(tablet, 2, 2, 9)
    yield "disputed"
    tap("Round 1, table 2: check its score")
    yield "dispute"
    tap("Close", "Deal", "Other tables")
    yield "other-tables"
    tap("Close")
    tablet.menu("Leave the table")
    tap("Back to the evening")
    score(tablet, 3, 8, 5)
    tap("More", "End the evening", "End it")
    yield "no-winner"


def big_night(tablet, names=NAMES):
    tap = tablet.tap
    stored_night(tablet, names[:62], played=2, threes=True, movement=Movement.WINNERS)
    tap("Evenings")
    yield "evenings"
    tap("Evening 1")
    yield "sixteen-tables"
    tablet.app.shell.host.table_link = lambda table: f"http://192.0.2.1:8080/t/{'x' * 22}{table}"
    tablet.settle()
    yield "codes"
    tablet.app.shell.host.table_link = None
    tap("Deal", "Other tables")
    yield "fifteen-others"
    tap("Table 16")
    yield "score-of-three"
    tap("Loners and euchres")
    yield "euchres-of-three"
    tap("Close")
    tablet.menu("Leave the table")
    tap("Back to the evening", "Earlier")
    find(tablet, "Table 16")
    tap("Close")
    yield "threes-scored"
    tap("Standings")
    yield "standings"
    tap("Back", "Back")
    stored_night(tablet, names[:26], played=3)
    tap("Evenings", "Evening 2")
    yield "podium"
    tap("Highest game")
    yield "shared-prize"
    tap("Done")
    tap("Back", "Back", "The season")
    yield "season"
    tap("Dates")
    yield "dates"


def stored_games(tablet, names):
    """Stores a finished game of each kind: for four, three and two, and on the scorepad."""
    for number, empty in enumerate(("", "W", "EW")):
        seated = tuple("" if seat in empty else name for seat, name in zip(Seat, names, strict=False))
        game = Game().then(ev.Start(Rules(empty=tuple(map(Seat, empty))), seated))
        while not game.over:
            game = game.then(ev.Call(Seat.NORTH, Suit.HEARTS)).then(ev.Result(Outcome.MARCH))
        tablet.live.store.add(game, tablet.now - 600 * number)
    pad = Game().then(ev.Start(Rules(scorepad=True, target=32), teams=("Men", "Women")))
    tablet.live.store.add(pad.then(ev.Points(Score.to(Team.EW, 32))), tablet.now - 3600)


def records(tablet, names=NAMES):
    tap = tablet.tap
    tap("History")
    yield "no-history"
    stored_games(tablet, names)
    stored_night(tablet, names[:9], played=3)
    tap("Back", "History")
    yield "history"
    for number in range(1, 5):
        find(tablet, f"Game {number}")
        yield f"past-game-{number}"
        tap("Back")
    tap("Players")
    yield "players"
    find(tablet, names[0])
    for tab in ("Play", "Partners", "Opponents", "Over time"):
        tap(tab)
        yield f"record-{tab}"
    tap("Back", "Partnerships")
    yield "partnerships"
    tap("Four-handed")
    yield "kinds"
    tap("Three-handed")
    yield "players-of-three"
    tap("All time")
    yield "spans"
    tap("Close", "Edit players")
    yield "people"
    tap(names[1])
    yield "edit"
    tap("Remove")
    yield "remove"
    tap("Close", "Back", "Back", "Back up")
    yield "saved"
    tap("Done", "Restore")
    yield "files"
    tap(next(name for name in tablet.buttons if name.endswith(".euchre")))
    yield "restored"
    tap("Done", "Back")
    tablet.app.shell.start(ev.Start(Rules(target=2), tuple(names[:4])), Seat.SOUTH)
    tablet.settle()
    play(tablet, "N5")
    tap("Rematch")
    yield "rematch"


WALKS = [small_evening, club_night, big_night, records]

_ELSEWHERE = {
    "Records",
    "Camera",
    "Lights",
    "Settings",
    "Share",
    "Import",
    "Print",
    "Phones",
    "History",
    "Rules",
}
_ONWARD = (
    "Deal",
    "Next ",
    "Back to",
    "Save",
    "Made it",
    "North calls",
    "Done",
    "Go on",
    "Close",
    "NS:",
    "EW:",
)


def stray(tablet, rng, taps):
    """Taps whatever is there, leaning towards getting on with the evening. Stops after each tap."""
    for _ in range(taps):
        buttons = [name for name in tablet.buttons if name not in _ELSEWHERE]
        onward = [name for name in buttons if name.startswith(_ONWARD)]
        tablet.tap(name := rng.choice(onward if onward and rng.random() < 0.5 else buttons))
        yield name
