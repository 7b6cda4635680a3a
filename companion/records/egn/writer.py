"""A game, as EGN. What the format cannot hold is found by reading it back, and goes in our own comments."""

import json
from typing import Any

from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre.game import Game
from companion.euchre.hand import Hand
from companion.euchre.score import Score
from companion.euchre.seats import Player
from companion.records.egn import notation
from companion.records.egn.about import About, described
from companion.records.egn.deal_writer import only_comments, write_deal
from companion.records.egn.ruleset import read_ruleset, write_ruleset
from companion.records.summary import begun_hands
from companion.records.tap_words import differences, say


def write_egn(game: Game, started: float | None = None, about: About | None = None) -> tuple[str, list[str]]:
    """The file's text, and a sentence for each thing that EGN could not hold."""
    document, notes = write_game(game, started, about or {})
    return notation.dump(document), notes


def write_game(game: Game, started: float | None, about: About) -> tuple[dict[str, Any], list[str]]:
    if game.rules.scorepad:
        raise InputError("EGN cannot hold a scorepad game; export it as CSV")
    hands = begun_hands(game)
    if len(hands) > notation.MOST_DEALS:
        raise InputError(f"EGN holds at most {notation.MOST_DEALS} deals, not {len(hands)}; export it as CSV")
    ruleset = write_ruleset(game.rules)
    if game.rules.go_under and (swaps := about.get("ruleset", {})).get("farmers"):
        ruleset |= {"go_under": False} | swaps
    unwritten = differences(game.rules, read_ruleset(notation.load(json.dumps(ruleset).encode())))
    notes = [f"EGN has no rule for '{rule}', so it is only a comment" for rule in unwritten]
    deals = []
    for hand in hands:
        kept = about.get("deals", {}).get(str(hand.number), {})
        deal, lost = write_deal(hand, _before(game, hand), kept, last=hand is hands[-1])
        deals.append(deal)
        notes += [f"hand {hand.number}: {note}" for note in lost]
    closing = _adjustment(game, len(hands) + 1) + [ev.Finish()] * game.said(len(hands) + 1).finish
    notes += only_comments(closing, game.rules)

    # EGN has room for two scores, so three players' go in a comment.
    sides = game.seating.sides if len(game.seating.sides) == 2 else ()
    initial = game.adjustments[1].score if 1 in game.adjustments else game.starting_score
    opening = [ev.SetScore(initial)] * (not sides and initial != Score())
    notes += only_comments(opening, game.rules)
    metadata = {
        **notation.write_date(started),
        **{key: about[key] for key in ("gameId", "title", "date", "teamNames") if key in about},
        **described(
            about,
            [" ".join(("rules", *unwritten))] * bool(unwritten)
            + [say(each, two_teams=game.seating.partnered) for each in (*opening, *closing)],
        ),
        "players": _players(game.hands[0], about.get("players", [])),
        "initialScore": [initial[side] for side in sides] or [0, 0],
        **({"finalScore": [game.score[side] for side in sides]} if game.over and sides else {}),
        "ruleset": ruleset,
    }
    version = f"1.{about.get('version', notation.WRITTEN)}"
    return {"fileType": notation.GAME, "version": version, "metadata": metadata, "deals": deals}, notes


def _players(first: Hand, kept: list[dict[str, Any]]) -> list[Any]:
    """A plain name, unless it does not tell a player apart or the file came with more."""
    seats = first.seating.seats
    names = [first.own_name(seat) for seat in seats]
    written: list[Any] = []
    for seat, name, theirs in zip(seats, names, (*kept, {}, {}, {}, {}), strict=False):
        player = notation.write_player(Player(name, first.players[seat].id), theirs)
        written.append(player if theirs or (names.count(name) > 1 and len(player) > 1) else name)
    return written


def _before(game: Game, hand: Hand) -> list[ev.Event]:
    """What changed at the table since the hand before. The metadata says how the first began."""
    before = game.hands[max(0, hand.number - 2)].players
    arrivals = [ev.Substitute(seat, each) for seat, each in hand.players.items() if each != before[seat]]
    return [*_adjustment(game, hand.number), *arrivals]


def _adjustment(game: Game, number: int) -> list[ev.Event]:
    return [ev.Adjust(game.adjustments[number].points)] if number > 1 and number in game.adjustments else []
