"""A game, as EGN 1.4."""

import json
from datetime import datetime
from typing import Any

from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre.cards import Card
from companion.euchre.game import Game
from companion.euchre.hand import Hand
from companion.euchre.rules import Accuse, Defence, Rules
from companion.euchre.seats import Seat
from companion.records.egn import notation
from companion.records.egn.deal import DealReader
from companion.records.egn.notation import OURS, SEATS, write_card
from companion.records.summary import begun_hands
from companion.records.tap_words import say


def write_egn(game: Game, started: float | None = None) -> tuple[str, list[str]]:
    """The file's text, and a sentence for each thing that EGN could not hold."""
    hands = begun_hands(game)
    if len(hands) + 1 in game.adjustments and hands:  # an empty deal carries a score set after the last
        hands += (Hand(len(hands) + 1, hands[-1].next_dealer, game.rules),)
    if len(hands) > notation.MOST_DEALS:
        raise InputError(f"EGN holds at most {notation.MOST_DEALS} deals, not {len(hands)}; export it as CSV")
    initial = game.adjustments[1].score if 1 in game.adjustments else game.starting_score
    metadata: dict[str, Any] = {
        "players": [game.name(seat) for seat in Seat],
        "initialScore": [initial.ns, initial.ew],
        "ruleset": _ruleset(game.rules),
    }
    if game.over:
        metadata["finalScore"] = [game.score.ns, game.score.ew]
    if started is not None:
        metadata["date"] = datetime.fromtimestamp(started).astimezone().isoformat(timespec="seconds")
    notes = [f"EGN has no rule for {rule}" for rule in _unwritable(game.rules)]
    if notes:
        metadata["description"] = OURS + say(ev.Start(game.rules))
    deals = []
    for hand in hands:
        deal, lost = _deal(game, hand)
        deals.append(deal)
        notes += [f"hand {hand.number}: {note}" for note in lost]
    document = {"fileType": notation.FILE_TYPE, "version": "1.4", "metadata": metadata, "deals": deals}
    return json.dumps(document, indent=2) + "\n", notes


def _ruleset(rules: Rules) -> dict[str, Any]:
    return {
        "std": rules.stick_the_dealer,
        **({"winning_score": rules.target} if rules.target else {"num_deals": rules.hands}),
        "canadian": rules.canadian_loner,
        "loner_lead": "LEFT_OF_LONER" if rules.lead_left_of_loner else "LEFT_OF_DEALER",
        "defend_alone": rules.challenge is Defence.ALONE,
    }


def _unwritable(rules: Rules) -> list[str]:
    unusual = {
        "both a target and a number of hands": rules.target and rules.hands,
        "a challenger whose partner plays": rules.challenge is Defence.WITH_PARTNER,
        "a renege that costs 4 in a lone hand": rules.lone_renege != 2,
        "a renege taken from the guilty team": rules.renege_deducts,
        "a table with no referee": rules.referee is Accuse.NEVER,
    }
    return [rule for rule, in_force in unusual.items() if in_force]


def _deal(game: Game, hand: Hand) -> tuple[dict[str, Any], list[str]]:
    notes = []
    state: dict[str, Any] = {"dealer": SEATS.index(hand.dealer), "upCard": write_card(hand.upcard)}
    if hand.said.shown:
        state["playerCards"] = [list(map(write_card, hand.said.shown.get(seat, ()))) for seat in Seat]
    bidding = {"phaseNumber": 0, "type": notation.BIDDING, "calls": _calls(hand), "isAlone": bool(hand.loner)}
    if hand.challenger:
        bidding["aloneDefender"] = SEATS.index(hand.challenger)
    phases = [bidding]
    if tricks := _tricks(hand):
        phases.append({"phaseNumber": 1, "type": notation.PLAY, "tricks": tricks})
    deal = {"dealNumber": hand.number - 1, "initialState": state, "phases": phases}

    if hand.call and not hand.upcard:
        notes.append("the upcard was not seen, so the call is written as if made in round two")
    if len(tricks) < len(hand.tricks):
        notes.append(f"EGN cannot say who played what from trick {len(tricks) + 1} on, so that is left out")
    try:
        read = _read_back(deal, hand)
    except InputError:
        del state["playerCards"]  # the only thing written that the game has not checked
        notes.append("the shown hands share a card, so they are left out")
        read = _read_back(deal, hand)
    asides = _asides(game, hand, read)
    notes += [f"EGN has no field for '{say(event)}', so it is only a comment" for event in asides]
    if hand.guilty:
        notes.append(
            f"EGN has no field for a penalty, so others may not score {game.name(hand.guilty)}'s renege"
        )
    if asides:
        bidding["callAnnotations"] = {"0": [OURS + say(event) for event in asides]}
    return deal, notes


def _calls(hand: Hand) -> list[str]:
    if not hand.call:
        return ["Pass"] * 8 if isinstance(hand.undealt, ev.PassOut) else []
    passes = ["Pass"] * hand.dealer.left.clockwise().index(hand.call.maker)
    return [*passes, "Order"] if hand.ordered_up else [*passes, *["Pass"] * 4, hand.call.trump.lower()]


def _tricks(hand: Hand) -> list[list[str]]:
    """EGN gives each card's seat by its place, so stop at a trick that the wrong seat led."""
    written: list[list[str]] = []
    gone: set[Card] = set()
    leaders = hand.opening.leader, *hand.winners
    for trick, leader in zip(hand.tricks if hand.call else (), leaders, strict=False):
        cards = [card for _, card in trick.plays if card]
        if not leader or not trick.plays or trick.plays[0].seat is not leader or gone & set(cards):
            break
        seats = hand.opening.led_by(leader).seats
        if trick is hand.tricks[-1]:
            seats = seats[: 1 + max(seats.index(seat) for seat, _ in trick.plays)]
        written.append([write_card(trick.card_of(seat)) for seat in seats])
        gone |= set(cards)
    return written


def _read_back(deal: dict[str, Any], hand: Hand) -> Hand:
    return DealReader(notation.load(json.dumps(deal).encode()), hand.rules, last=True).hand


def _asides(game: Game, hand: Hand, read: Hand) -> list[ev.Event]:
    """The taps that turn the hand as EGN tells it into the hand as it was."""
    asides: list[ev.Event] = []
    if hand.number in game.adjustments and hand.number > 1:
        asides.append(ev.SetScore(game.adjustments[hand.number].score))
    if isinstance(hand.undealt, ev.Misdeal):
        asides.append(ev.Misdeal())
    if hand.outcome and (read.guilty or hand.outcome is not read.outcome):
        claim = hand.said.ending
        asides.append(
            claim if isinstance(claim, ev.Claim) and read.winners == hand.winners else ev.Result(hand.outcome)
        )
    if hand.guilty:
        asides += [ev.Spotted(hand.guilty)] * (hand.guilty is not read.guilty)
    else:
        asides += [ev.Ruling(renege.seat, renege.trick, upheld=False) for renege in read.reneges]
    return asides
