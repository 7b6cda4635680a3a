"""An evening going out to a file: Euchre Match Notation, or CSV."""

from dataclasses import replace
from fractions import Fraction

from companion.errors import InputError
from companion.euchre.score import Score
from companion.evening import spreadsheet
from companion.evening.evening import Evening, Place
from companion.evening.ledger import Ledger
from companion.evening.plan import Ranking
from companion.evening.remarks import RANKINGS, remarks
from companion.evening.standings import TallyCard, standings, winners
from companion.records.egn.match import Match, MatchGame
from companion.records.store import Store
from companion.records.summary import begun_hands


def stored(store: Store, number: int | None = None) -> Evening:
    """The latest, unless another is named."""
    if number is None and (number := next((each.id for each in store.evenings(1)), None)) is None:
        raise InputError("no evening is stored")
    return Ledger(store, number).read()


def to_match(store: Store, number: int | None = None) -> Match:
    return match_of(store, stored(store, number))


def to_csv(store: Store, number: int | None = None) -> str:
    return spreadsheet.write(stored(store, number))


def match_of(store: Store, evening: Evening) -> Match:
    games = [each for place in evening.places() if (each := _game(store, evening, place))]
    if not games:
        raise InputError("no hand of that evening has been played yet")
    if any(each.byes for each in evening.rounds):
        raise InputError("EMN has no way to write a bye's points; export this evening as CSV")
    lines = standings(evening)
    everyone = [*(player for each in games for player in each.players), *(line.player for line in lines)]
    if evening.best_of or evening.minutes:
        kind, target = ("BEST_OF_N", evening.best_of) if evening.best_of else ("TIMED", evening.minutes)
    else:
        kind, target = "PROGRESSIVE" if len(evening.players) >= 8 else "ROUND_ROBIN", len(evening.rounds)
    return Match(
        tuple(dict.fromkeys(everyone)),
        tuple(games),
        kind,
        target,
        evening.title,
        evening.started,
        RANKINGS[evening.ranking],
        {line.player: round(float(_merit(line.card, evening.ranking)), 3) for line in lines},
        winners(evening),
        evening.over,
        evening.about,
    )


def _merit(card: TallyCard, ranking: Ranking) -> Fraction | int:
    if ranking is Ranking.TOTAL:
        return card.points
    return card.a_game(card.points if ranking is Ranking.POINTS else card.wins)


def _game(store: Store, evening: Evening, place: Place) -> MatchGame | None:
    told = MatchGame(
        evening.sitting(place), Score(), round=evening.rounds[place.round].number + 1, table=place.table + 1
    )
    if (game := evening.games.get(place)) and begun_hands(game):
        if number := evening.numbers.get(place):
            told = replace(told, started=store.listing(number).started, about=store.details(number))
        return replace(told, score=game.score, game=game)
    result = evening.result(place)
    return replace(told, score=result.score, about=remarks(result)) if result else None
