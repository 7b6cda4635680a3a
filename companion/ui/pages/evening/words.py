"""An evening, in the words that a club uses."""

import math
import time
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from companion.euchre.seats import Player, Seat, Side
from companion.evening import hosting
from companion.evening.evening import Evening, Place
from companion.evening.plan import Ranking
from companion.evening.standings import TIEBREAKS, TOO_FEW, Standing, standings, winners
from companion.records.evening_log import GameResult, Players, sides
from companion.ui import words
from companion.ui.pages.picking import told_apart

RANKINGS = {Ranking.POINTS: "Points a game", Ranking.TOTAL: "Total points", Ranking.WINS: "Games won"}
Names = Mapping[Player, str]


def day(started: float | None) -> str:
    if started is None:
        return "No date"
    return time.strftime("%b %d, %Y", time.localtime(started)).replace(" 0", " ")


def title(evening: Evening) -> str:
    return evening.title or "Euchre night"


def unit(evening: Evening) -> str:
    """One table plays games, and several play rounds."""
    return "round" if any(len(each.tables) > 1 for each in evening.rounds) else "game"


def which(evening: Evening, number: int) -> str:
    rest = f", best of {evening.best_of}" if evening.best_of else f" of {hosting.length(evening)}"
    return f"{unit(evening).title()} {number + 1}{rest}"


def where(evening: Evening, place: Place) -> str:
    if unit(evening) == "game":
        return f"Game {place.round + 1}"
    return f"Round {place.round + 1}, table {place.table + 1}"


def minutes_left(seconds: float) -> str:
    return f"{math.ceil(seconds / 60)} min left" if seconds > 0 else "time is up"


# People


def names(evening: Evening) -> Names:
    """Says what to call each player, substitutes included."""
    hands = (hand for game in evening.games.values() for hand in game.hands)
    return _called(frozenset((*evening.players, *(each for hand in hands for each in hand.players.values()))))


@lru_cache(maxsize=4)
def _called(players: frozenset[Player]) -> Names:
    return told_apart(players)


def listed(items: Iterable[str], most: int = 4) -> str:
    """Gives such as "Ann, Bo and Cy", or "Ann, Bo and 3 more"."""
    shown = list(items)
    if len(shown) > most:
        shown[most - 1 :] = [f"{len(shown) - most + 1} more"]
    return " and ".join(filter(None, (", ".join(shown[:-1]), *shown[-1:])))


def teams(called: Names, players: Players) -> dict[Side, str]:
    """Names each side of a table."""
    return {
        side: " & ".join(called.get(each) or each.name or "A guest" for each in together)
        for side, together in sides(players).items()
    }


def score(called: Names, players: Players, result: GameResult) -> str:
    return ", ".join(f"{team} {result.score[side]}" for side, team in teams(called, players).items())


def substitutes(evening: Evening, place: Place) -> dict[Seat, str]:
    """Says who has each seat now, where that is not who began in it."""
    if not (game := evening.games.get(place)):
        return {}
    called, began = names(evening), dict(zip(Seat, game.start.players, strict=True))
    now = game.hand.players
    return {seat: called[each] or "a guest" for seat, each in now.items() if each != began[seat]}


def sitting_out(evening: Evening, number: int) -> list[str]:
    """Leaves out someone who has since taken over a seat."""
    games = filter(None, map(evening.games.get, evening.places(number)))
    playing, called = {each for game in games for each in game.hand.players.values()}, names(evening)
    return [called[each] for each in evening.rounds[number].out if each not in playing]


# Standings


def dateline(evening: Evening) -> str:
    done = sum(any(map(evening.result, evening.places(each))) for each in range(len(evening.rounds)))
    so_far = f"{'Final, after' if winners(evening) else 'After'} {words.count(done, unit(evening))}"
    return so_far if evening.started is None else f"{day(evening.started)} · {so_far}"


def verdict(evening: Evening) -> str:
    """Says who has won, or leads. Once play is over, it names nobody until every score is in."""
    called, lines = names(evening), standings(evening)
    best = [called.get(line.player, line.player.name) for line in lines if line.rank == 1 and line.card.games]
    if not best:
        return "No game is over yet"
    if evening.over and evening.missing:
        return f"No winner yet: {words.count(len(evening.missing), 'score')} to come"
    verb = "win" if evening.over else "lead"
    if evening.best_of:
        won, last = evening.series, evening.sitting(Place(len(evening.rounds) - 1))
        games = f"{max(won.ns, won.ew)} to {min(won.ns, won.ew)}"
        return f"{teams(called, last)[won.leader]} {verb}, {games}" if won.leader else f"Tied at {games}"
    if len(best) > 2:
        return f"{len(best)} share {'first place' if evening.over else 'the lead'}"
    return f"{' and '.join(best)} {verb}{'s' * (len(best) == 1)}"


def columns(ranking: Ranking) -> list[str]:
    """The later ones matter more, and the last is what players are ranked by."""
    merit = {Ranking.POINTS: ["Average"], Ranking.WINS: ["Won %"], Ranking.TOTAL: []}[ranking]
    return ["Loners", "Euchres", "Games", "Won", "Points", *merit]


def figures(line: Standing, ranking: Ranking) -> list[str]:
    """Gives a player's entry in each of the `columns`."""
    card = line.card
    counts = card.loners, card.euchres, float(card.games), float(card.wins), card.points
    shown = [f"{round(each, 2):g}" for each in counts]
    if ranking is Ranking.TOTAL:
        return shown
    average, share = float(card.a_game(card.points)), float(card.a_game(card.wins))
    merit = f"{average:.2f}" if ranking is Ranking.POINTS else f"{share:.0%}"
    return [*shown, merit + "*" * line.too_few if card.games else "\u2013"]


def merit(line: Standing, ranking: Ranking) -> str:
    """Says what a player was ranked by."""
    if ranking is Ranking.TOTAL:
        return words.count(line.card.points, "point")
    if ranking is Ranking.WINS:
        return f"Won {round(float(line.card.wins), 2):g} of {round(float(line.card.games), 2):g}"
    return f"{float(line.card.a_game(line.card.points)):.2f} a game"


def small_print(ranking: Ranking, lines: Sequence[Standing]) -> str:
    return TIEBREAKS[ranking] + f" *{TOO_FEW}" * any(line.too_few and line.card.games for line in lines)
