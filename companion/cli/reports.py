"""What `history` prints, for scripts and for people."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from companion.cli.progress import bar
from companion.errors import InputError
from companion.euchre.rules import GameKind
from companion.euchre.seats import Seat, Team
from companion.evening import standings
from companion.evening.evening import Evening
from companion.evening.ledger import Ledger
from companion.evening.plan import Ranking
from companion.evening.season import figures, season
from companion.records.evenings import StoredEvening
from companion.records.statistics import EVER, NamedTally, Record, Span
from companion.records.store import Listing, Store
from companion.records.summary import begun_hands, by_side, columns, describe, describe_hand, summarize
from companion.records.tally import HEADLINES, Rate, rates

Report = tuple[dict[str, Any], str]
"""As JSON, and as text."""


def game(store: Store, number: int, hand: int | None) -> Report:
    game, listing = store.game(number), store.listing(number)
    summary, hands = summarize(game), begun_hands(game)
    if hand is None:
        heading = ", ".join(filter(None, (f"Game {number}", listing.title, _when(listing.started))))
        return _listed(listing) | summary, f"{heading}\n\n{describe(game)}"
    if hand > len(hands):
        raise InputError(f"game {number} has no hand {hand}")
    return summary["hands"][hand - 1], describe_hand(game, hands[hand - 1])


def overview(store: Store, span: Span, limit: int, page: int, *, every_kind: bool) -> Report:
    total, statistics, skipped = store.count(span), store.statistics(span), limit * (page - 1)
    games, evenings = store.games(limit, skipped, span), store.evenings(limit, skipped, span)
    data = {
        "total": total,
        "games": list(map(_listed, games)),
        "players": list(map(_counted, statistics.players)),
        "partnerships": list(map(_counted, statistics.partnerships)),
        "evenings": [{**vars(each), "started": _iso(each.started)} for each in evenings],
    }
    tables, ever = [], replace(span, kind=EVER.kind) == EVER
    if not ever:
        ranks, text = _evening(Ledger(store, span.evening).read()) if span.evening else _season(store, span)
        data |= ranks
        tables.append(text)
    if total:
        more = f"\n{len(games)} of {total} games; --page and --limit show others." * (len(games) < total)
        tables.append(columns([("Game", "Started", "NS", "EW", "Score", "Winner"), *map(_row, games)]) + more)
    if evenings and not span.evening:
        tables.append(columns([("Evening", "Started", "Games"), *map(_evening_row, evenings)]))
    for kind in store.kinds() if every_kind else [span.kind]:
        counts = statistics if kind is span.kind else store.statistics(replace(span, kind=kind))
        which = "" if kind is GameKind.FOUR else f", {kind}"
        tables += [
            _table(f"Player{which}", counts.players),
            _table(f"Partnership{which}", counts.partnerships),
        ]
    nothing = "No games are stored yet. Play one, or import one." if ever else "No games then."
    return data, "\n\n".join(filter(None, tables)) or nothing


def _evening(evening: Evening) -> Report:
    data, table = _ranks(standings.standings(evening), evening.ranking)
    data["disputes"] = [
        {"round": place.round + 1, "table": place.table + 1, "scores": list(map(str, claims))}
        for place, claims in evening.disputes.items()
    ]
    data["missing"] = [{"round": place.round + 1, "table": place.table + 1} for place in evening.missing]
    lines = [", ".join(filter(None, (evening.title, _when(evening.started)))), "", table]
    for place in dict.fromkeys([*evening.disputes, *evening.missing]):
        scores = "; or ".join(map(str, evening.disputes.get(place, ())))
        why = f"is not counted until the host chooses in the app: {scores}" if scores else "has no score yet"
        lines.append(f"Round {place.round + 1}, table {place.table + 1} {why}.")
    return data, "\n".join(lines)


def _season(store: Store, span: Span) -> Report:
    with bar("Adding up") as progress:
        found = season(store, span, None, progress)
    data, table = _ranks(
        found.standings, found.ranking, [found.nights[each.player] for each in found.standings]
    )
    if waiting := [str(number) for number, evening in found.evenings.items() if evening.missing]:
        table += f"\nScores are missing or disputed in evening {', '.join(waiting)}."
    return data, table if found.standings else ""


def _ranks(lines: Sequence[standings.Standing], ranking: Ranking, nights: Sequence[int] = ()) -> Report:
    rows = [figures(each) for each in lines]
    for row, count in zip(rows, nights, strict=False):
        row["evenings"] = count
    table = (
        columns([[name.title() for name in rows[0]], *(list(row.values()) for row in rows)]) if rows else ""
    )
    ranked = [row | {"id": each.player.id} for row, each in zip(rows, lines, strict=True)]
    return {"standings": ranked, "ranked_by": ranking}, f"{table}\n{standings.TIEBREAKS[ranking]}"


def record(record: Record) -> Report:
    data = {
        "name": record.player.name,
        "id": record.player.id,
        **record.tally._asdict(),
        "partners": list(map(_counted, record.partners)),
        "opponents": list(map(_counted, record.opponents)),
        "streaks": record.streaks._asdict(),
        "periods": [each._asdict() | {"label": " ".join(each.label.split())} for each in record.periods],
    }
    lines = [
        *rates(record.tally).items(),
        ("Points", str(record.tally.points)),
        ("Reneges", str(record.tally.reneges)),
        *record.streaks.said.items(),
    ]
    chart = [
        (" ".join(label.split()), "#" * round(20 * wins / games), Rate(wins, games))
        for label, games, wins in record.periods
    ]
    tables = (
        record.label,
        columns(lines),
        _table("With", record.partners),
        _table("Against", record.opponents),
    )
    return data, "\n\n".join([*filter(None, tables), *[columns([("When", "Won", ""), *chart])] * bool(chart)])


def _listed(game: Listing) -> dict[str, Any]:
    return {
        "id": game.id,
        "started": _iso(game.filed),
        "names": {
            seat: name for seat, name in zip(Seat, game.names, strict=True) if seat in game.seating.seats
        },
        "score": by_side(game.score, game.seating),
        "over": game.over,
        "winner": game.winner,
        "imported": game.imported,
        "dated": game.started is not None,
        "title": game.title or None,
        **({"kind": game.kind} if game.kind is not GameKind.FOUR else {}),
        **({"teams": dict(zip(Team, game.teams, strict=True))} if any(game.teams) else {}),
    }


def _counted(counts: NamedTally) -> dict[str, Any]:
    names, ids = counts.names, [player.id for player in counts.players]
    who = {"names": names, "ids": ids} if len(names) > 1 else {"name": names[0], "id": ids[0]}
    return {**who, **counts.tally._asdict()}


def _iso(when: float) -> str:
    return datetime.fromtimestamp(when, UTC).astimezone().isoformat(timespec="seconds")


def _when(started: float | None) -> str:
    return "no date" if started is None else f"{datetime.fromtimestamp(started):%Y-%m-%d %H:%M}"


def _row(game: Listing) -> tuple[object, ...]:
    """Where each plays alone, the first stands under NS and the others under EW."""
    first, *others = map(game.side_name, game.seating.sides)
    winner = game.winner if game.seating.partnered else game.winner and game.side_name(game.winner)
    score = [str(game.score[side]) for side in game.seating.sides]
    joined = " to " if min(game.score.by_seat) < 0 else "-"
    result = winner or ("tie" if game.over else "unfinished")
    return game.id, _when(game.started), first, ", ".join(others), joined.join(score), result


def _evening_row(evening: StoredEvening) -> tuple[object, ...]:
    return evening.id, _when(evening.started if evening.dated else None), len(evening.games) + evening.scores


def _table(title: str, rows: Sequence[NamedTally]) -> str:
    lines = [
        (each.label, *(rates(each.tally)[name] for name in HEADLINES), each.tally.reneges, each.tally.points)
        for each in rows
    ]
    return columns([(title, *HEADLINES, "Reneges", "Points"), *lines]) if lines else ""
