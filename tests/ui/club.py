"""Working an evening by touch, and a walk through its screens."""

from companion.evening.ledger import Ledger
from companion.records.people import new_player
from tests.evening.club import NAMES, club_night
from tests.ui.tour import full_disk

SIDES = {"N": "North", "E": "East", "S": "South", "W": "West"}
_RESULTS = {"1": "Made it", "5": "All five", "x": "Euchred"}


def enroll(tablet, names):
    tablet.live.store.enroll(map(new_player, names))


def find(tablet, name):
    """Taps a name, turning through the list to it."""
    while name not in tablet.buttons:
        tablet.tap("Next")
    tablet.tap(name)


def gather(tablet, names):
    """As far as the page that asks what kind of evening it is to be."""
    tablet.tap("New evening")
    for name in names:
        if name in tablet.buttons:
            tablet.tap(name)
        else:
            tablet.tap("Add a player")
            tablet.type(name)
    tablet.tap("Go on")


def hands(tablet, number):
    tablet.tap("Hands", *["Length: Less"] * (8 - number))


def play(tablet, called):
    """Hands such as "N1 Ex S5!": the maker, how it went, and ! for alone."""
    for hand in called.split():
        tablet.tap(f"{SIDES[hand[0]]} calls hearts", *["Go alone"] * ("!" in hand), _RESULTS[hand[1]])


def tables(tablet):
    """Each table's names by seat, as the screen has them."""
    words = tablet.words
    if "Table 2" not in words:
        return [{seat: words[words.index(side) - 1] for seat, side in SIDES.items()}]
    seated = [(word, words[at + 1]) for at, word in enumerate(words) if word in SIDES]
    return [dict(seated[at : at + 4]) for at in range(0, len(seated), 4)]


def standings(tablet):
    """Rank, name, loners, euchres, games, won, points and merit, as the screen has them."""
    before = tuple(tablet.surface.size)
    tablet.turn((480, 800))
    words = tablet.words
    cells = words[words.index("Points") + 2 : words.index("Records") - 1]
    tablet.turn(before)
    return [tuple(cells[at : at + 8]) for at in range(0, len(cells), 8)]


def walk(tablet, names=NAMES):
    """Gives each screen's name while it shows."""
    tap = tablet.tap
    yield "welcome"
    tap("Place the camera")
    yield "welcome-1"
    tap("Next")
    yield "welcome-2"
    tap("Next")
    yield "welcome-3"
    tap("Skip", "Evenings")
    yield "no-evenings"
    tap("New evening")
    yield "nobody-here"
    tap("Back", "Back")
    gather(tablet, names[:4])
    tap("Best of 5")
    yield "plan-series"
    tap("Rotate")
    yield "plan-four"
    tap("Back", "Add a player")
    tablet.type(names[0])
    yield "namesake"
    tap(f"Another {names[0]}", "Go on", "Minutes", "Seat everyone")
    yield "one-table"
    tap("More")
    yield "more"
    tap("Swap two players")
    yield "swap"
    tap("Back", "Deal")
    play(tablet, "N5!")
    tablet.wait(10)
    yield "clock"
    tap("Menu", "Substitute")
    yield "substitute"
    tap(tablet.game.hand.players["N"].name)
    yield "picker"
    tap("Close", "Menu", "Names and rules")
    yield "this-game"
    tap("Done")
    tablet.wait(1200)
    yield "time-is-up"
    tap("Stop now")
    yield "finale"
    tap("Next game", "Earlier")
    yield "one-table-scored"
    tap("Standings")
    yield "standings-five"
    tap("Share")
    yield "share"
    tap("Close", "Back", "Back")
    yield "home"
    Ledger(tablet.live.store).write(club_night(tablet.live.store, 23, names))
    tap("New game", "Name North")
    yield "picker-full"
    tap("Close")
    yield "new-game"
    tap("Back", "Evenings")
    yield "evenings"
    tap("Evening 2", "More", "Who is here")
    yield "who-is-here"
    tap("Add a player")
    tablet.type(names[23])
    tap("Done")
    tablet.wait(10)
    yield "six-tables"
    tap("Table 3", "NS: 12")
    yield "score"
    tap("EW: 7", "Loners and euchres")
    yield "loners"
    with full_disk(tablet):
        tap("Save")
        yield "not-saved"
    tap("Earlier")
    yield "five-tables-scored"
    tap("Standings")
    yield "standings"
    tap("Back", "Back", "New evening")
    for name in sorted(names[4:17], key=str.casefold):
        find(tablet, name)
    tap("Go on")
    yield "plan-club"
    tap("Seat everyone")
    yield "three-tables"


_ELSEWHERE = {
    "Records",
    "Camera",
    "Lights",
    "Settings",
    "Share",
    "Import",
    "Export",
    "Rules",
    "How to play",
    "History",
}
_ONWARD = (
    "Deal",
    "Next ",
    "Back to",
    "Other tables",
    "Save",
    "Made it",
    "North calls",
    "Done",
    "Go on",
    "Close",
)


def stray(tablet, rng, taps):
    """Taps whatever is there, leaning towards getting on with the evening. Stops after each tap."""
    for _ in range(taps):
        buttons = [name for name in tablet.buttons if name not in _ELSEWHERE]
        onward = [name for name in buttons if name.startswith(_ONWARD)]
        tablet.tap(name := rng.choice(onward if onward and rng.random() < 0.5 else buttons))
        yield name
