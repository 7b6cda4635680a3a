"""An evening, in the words that a club uses."""

import time

from companion.euchre.seats import Player, Seat, Team
from companion.evening.evening import Evening, Place, Plan, Ranking
from companion.evening.standings import TIEBREAKS, TOO_FEW, Standing, standings
from companion.ui import words
from companion.ui.pages.picking import told_apart


def day(started: float | None) -> str:
    if started is None:
        return "No date"
    return time.strftime("%b %d, %Y", time.localtime(started)).replace(" 0", " ")


def unit(plan: Plan) -> str:
    """One table plays games, and several play rounds."""
    return "round" if any(len(each.tables) > 1 for each in plan.rounds) else "game"


def which(plan: Plan, number: int) -> str:
    rest = f", best of {plan.best_of}" if plan.best_of else f" of {len(plan.rounds)}"
    return f"{unit(plan).title()} {number + 1}{rest}"


def names(evening: Evening) -> dict[Player, str]:
    at_games = (
        each for game in evening.games.values() for hand in game.hands for each in hand.players.values()
    )
    return told_apart([*evening.players, *at_games])


def seated(evening: Evening, place: Place) -> list[str]:
    called = names(evening)
    return [called.get(each) or each.name for each in evening.sitting(place)]


def substitutes(evening: Evening, place: Place) -> dict[Seat, str]:
    """Who has each seat now, where that is not who began in it."""
    if not (game := evening.games.get(place)):
        return {}
    called, began = names(evening), dict(zip(Seat, game.start.players, strict=True))
    now = game.hand.players
    return {seat: called[each] or "a guest" for seat, each in now.items() if each != began[seat]}


def team(evening: Evening, place: Place, side: Team) -> str:
    return " & ".join(seated(evening, place)[side is Team.EW :: 2])


def sitting_out(evening: Evening, number: int) -> str:
    """Not someone who has since taken over a seat."""
    games = filter(None, map(evening.games.get, evening.places(number)))
    playing = {each for game in games for each in game.hand.players.values()}
    called, out = names(evening), (evening.players[each] for each in evening.rounds[number].out)
    return ", ".join(called[each] for each in out if each not in playing)


def so_far(evening: Evening) -> str:
    done = sum(any(map(evening.result, evening.places(each))) for each in range(len(evening.rounds)))
    return f"{'Final, after' if evening.over else 'After'} {words.count(done, unit(evening))}"


def verdict(evening: Evening) -> str:
    """Who has won, or leads."""
    if evening.best_of:
        won, last = evening.series, Place(len(evening.rounds) - 1)
        score = f"{max(won.ns, won.ew)} to {min(won.ns, won.ew)}"
        if not won.leader:
            return f"Tied at {score}"
        return f"{team(evening, last, won.leader)} {'lead' if evening.goes_on else 'win'}, {score}"
    called, lines = names(evening), standings(evening)
    best = [called.get(line.player, line.player.name) for line in lines if line.rank == 1 and line.card.games]
    if not best:
        return "No game is over yet"
    verb = "win" if evening.over else "lead"
    if len(best) > 2:
        return f"{len(best)} share {'first place' if evening.over else 'the lead'}"
    return f"{' and '.join(best)} {verb}{'s' * (len(best) == 1)}"


def columns(ranking: Ranking) -> list[str]:
    """The last is what players are ranked by."""
    return [
        "Loners",
        "Euchres",
        "Games",
        "Won",
        "Points",
        "Average" if ranking is Ranking.POINTS else "Won %",
    ]


def figures(line: Standing, ranking: Ranking) -> list[str]:
    card = line.card
    average, share = float(card.a_game(card.points)), float(card.a_game(card.wins))
    merit = f"{average:.2f}" if ranking is Ranking.POINTS else f"{share:.0%}"
    counts = card.loners, card.euchres, float(card.games), float(card.wins), card.points
    return [
        *(f"{round(each, 2):g}" for each in counts),
        merit + "*" * line.too_few if card.games else "\u2013",
    ]


def small_print(evening: Evening, lines: list[Standing]) -> str:
    return TIEBREAKS[evening.ranking] + f" *{TOO_FEW}" * any(
        line.too_few and line.card.games for line in lines
    )
