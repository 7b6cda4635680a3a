"""Working an evening by touch, and reading what its screens say."""

import re
from collections import Counter, defaultdict
from fractions import Fraction

from companion.records.people import new_player

_NAMES = """Ann Bo Cy Di Ed Flo Gus Hal Ivy Jo Kit Lou Mo Ned Opal Pat Quin Rae Sal Tom Una Vic Wes Yul Zoe
Art Bea Cal Dot Eli Fay Gil Hank Ida Jim Kay Len Mae Nan Otis Peg Ray Sue Ted Val Walt Abe Bev Chet Deb Earl
Fran Gene Hope Irv June Karl Lois Marv Nell Ozzie Pam Russ Stan"""
NAMES = _NAMES.split()
SIDES = {"N": "North", "E": "East", "S": "South", "W": "West"}
_RESULTS = {"1": "Made it", "5": "All five", "x": "Euchred"}


def enroll(tablet, names):
    tablet.live.store.enroll(map(new_player, names))


def leaves(tablet):
    """Turns through a long list from its top, and stops at each leaf."""
    while "Previous" in tablet.buttons:
        tablet.tap("Previous")
    yield
    while "Next" in tablet.buttons:
        tablet.tap("Next")
        yield


def find(tablet, *names):
    """Taps each name, turning through the list to it."""
    for name in names:
        if name not in tablet.buttons:
            assert any(name in tablet.buttons for _ in leaves(tablet)), name
        tablet.tap(name)


def gather(tablet, names):
    """Goes as far as the page that asks what kind of evening it is to be."""
    known = {each.player.name for each in tablet.live.store.people()}
    enroll(tablet, [name for name in names if name not in known])
    tablet.tap("New evening")
    find(tablet, *sorted(names, key=str.casefold))
    tablet.tap("Go on")


def plan(tablet, *, hands=None, rounds=None):
    if hands:
        tablet.tap(next(name for name in tablet.buttons if name.endswith("ends at")), "Hands")
        tablet.tap(*["Length: Less"] * (8 - hands), "Done")
    if rounds:
        tablet.tap("Rounds" if "Rounds" in tablet.buttons else "Games")
        while str(rounds) not in tablet.words:
            tablet.tap("Rounds: Less")
        tablet.tap("Done")


def play(tablet, called):
    """Plays hands such as "N1 Ex S5!": the maker, how it went, and ! for alone."""
    for hand in called.split():
        tablet.tap(
            f"{SIDES[hand[0]]} calls hearts", *["Go alone"] * ("!" in hand), _RESULTS[hand[1]], pause=3
        )


def score(tablet, table, ns, ew):
    find(tablet, f"Table {table}")
    tablet.tap(f"NS: {ns}", f"EW: {ew}")


def tables(tablet):
    """Gives each table's names by seat, as the screen has them."""
    if "Table 1" not in tablet.words and "Previous" not in tablet.buttons:
        return [dict(zip(SIDES, (word for word in tablet.words if word in NAMES), strict=False))]
    found = {}
    for _ in leaves(tablet):
        for title, *teams in re.findall(
            r"Table (\d+)\n(?:.*\n)*?(.+ & .+)\n(?:.*\n)*?(.+ & .+)", _text(tablet)
        ):
            found[int(title)] = dict(zip("NSEW", " & ".join(teams).split(" & "), strict=True))
    return [found[number] for number in sorted(found)]


def standings(tablet):
    """Gives rank, name, loners, euchres, games, won, points and any merit, as the screen has them."""
    lines = []
    for _ in leaves(tablet):
        words = tablet.words
        first = words.index("Points") + 1
        first += words[first] in ("Average", "Won %")
        width = 2 + first - words.index("Loners")
        cells = words[first : words.index("Dates" if "Dates" in words else "Ranked by")]
        lines += [tuple(cells[at : at + width]) for at in range(0, len(cells), width)]
    return list(dict.fromkeys(lines))


def says(tablet, text):
    """A report breaks its sentences into lines."""
    return text in " ".join(tablet.words)


def _text(tablet):
    return "\n".join(tablet.words)


class TallyCards:
    """The standings, kept by hand from what the screen says."""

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

    def standings(self, *, total=False):
        cards = defaultdict(Counter)
        for table, points, loners, euchres in self.games.values():
            for seat, name in table.items():
                we, they = ("NS", "EW") if seat in "NS" else ("EW", "NS")
                halves = 1 + (points[we] > points[they]) - (points[we] < points[they])
                cards[name].update(games=1, halves=halves, points=points[we], against=points[they])
                cards[name].update(loners=loners[seat], euchres=euchres[we])
        merits = {
            name: [
                Fraction(count, 1 if total else card["games"])
                for count in (card["points"], card["halves"], -card["against"])
            ]
            for name, card in cards.items()
        }
        lines = []
        for name, card in cards.items():
            rank = 1 + sum(other > merits[name] for other in merits.values())
            counts = card["loners"], card["euchres"], card["games"], card["halves"] / 2, card["points"]
            average = [] if total else [f"{float(merits[name][0]):.2f}"]
            lines.append((rank, name, *(f"{each:g}" for each in counts), *average))
        return [(str(rank), *rest) for rank, *rest in sorted(lines)]

    def partnerships(self):
        seated = (table for table, *_ in self.games.values())
        return Counter(
            frozenset((table[one], table[other])) for table in seated for one, other in ("NS", "EW")
        )
