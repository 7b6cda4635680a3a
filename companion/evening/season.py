"""A season: the evenings of a span of dates, with standings over them all."""

import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from companion.errors import InputError
from companion.euchre.seats import Player
from companion.evening.evening import Evening
from companion.evening.ledger import Ledger
from companion.evening.plan import Ranking
from companion.evening.standings import Standing, added, cards, ranked
from companion.records.exchange import csv_text
from companion.records.progress import Progress, counted, unseen
from companion.records.statistics import Span
from companion.records.store import Store


@dataclass(frozen=True)
class Season:
    evenings: Mapping[int, Evening]
    """By number, newest first."""
    standings: Sequence[Standing]
    ranking: Ranking
    nights: Mapping[Player, int]
    """How many of the evenings each has played in."""


def season(store: Store, span: Span, ranking: Ranking | None = None, progress: Progress = unseen) -> Season:
    """Unless told otherwise, it is ranked as most of its evenings were. Removed players are left out."""
    evenings = {}
    for each in counted(store.evenings(sys.maxsize, span=span), progress):
        with suppress(InputError):  # A damaged evening has no scores to give.
            evenings[each.id] = Ledger(store, each.id).read()
    played = [
        (player, card) for each in evenings.values() for player, card in cards(each).items() if card.games
    ]
    listed = {person.player.id for person in store.people()}
    totals = {player: card for player, card in added(played).items() if player.id in listed}
    usual = Counter(each.ranking for each in evenings.values()).most_common(1)
    ranking = ranking or (usual[0][0] if usual else Ranking.POINTS)
    nights = Counter(player.id for player, _ in played)
    return Season(evenings, ranked(totals, ranking), ranking, {each: nights[each.id] for each in totals})


def figures(line: Standing) -> dict[str, object]:
    """Gives a line of standings as plain values. A tie is half a win, and a shared seat part of a game."""
    card = line.card
    games, wins = (
        int(each) if each.denominator == 1 else round(float(each), 2) for each in (card.games, card.wins)
    )
    counts = {"points": card.points, "against": card.against, "loners": card.loners, "euchres": card.euchres}
    return {"rank": line.rank, "name": line.player.name, "games": games, "wins": wins, **counts}


def to_csv(season: Season) -> str:
    rows = [{**figures(line), "evenings": season.nights[line.player]} for line in season.standings]
    if not rows:
        raise InputError("no game of that season is over yet")
    return csv_text(list(rows[0]), (list(row.values()) for row in rows))
