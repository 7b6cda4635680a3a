"""A hand, as an EGN deal and the comments that make it read back as the same hand."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre.cards import BENNY, NO_TRUMP, Card
from companion.euchre.hand import Hand
from companion.euchre.rules import Rules
from companion.euchre.seats import Seat
from companion.records.egn import notation
from companion.records.egn.about import About
from companion.records.egn.deal import DealReader
from companion.records.egn.notation import OURS, write_card, write_seat
from companion.records.tap_words import say


def write_deal(
    hand: Hand, before: Sequence[ev.Event], kept: About, *, last: bool
) -> tuple[dict[str, Any], list[str]]:
    """Gives the deal and notes. `before` was said between the hands, and `kept` came with an import."""
    own = {"playerCards": _listed(hand), "cardExchanges": _exchanges(hand)}
    with suppress(InputError):  # The hand may have been corrected since it came in.
        return _write(hand, list(before), own | dict(kept), last)
    return _write(hand, list(before), own, last)


def only_comments(ours: Sequence[ev.Event], rules: Rules) -> list[str]:
    said = (
        say(event, two_teams=rules.seating.partnered) for event in ours if not isinstance(event, ev.Played)
    )
    return [f"EGN has no field for '{words}', so it is only a comment" for words in said]


def _write(hand: Hand, ours: list[ev.Event], beside: About, last: bool) -> tuple[dict[str, Any], list[str]]:
    read = _read_back(_deal(hand, ours, beside), hand, last)
    for compare in (_partner, _cards, _held, _dismissals, _ending):
        if missing := list(compare(hand, read)):
            ours += missing
            read = _read_back(_deal(hand, ours, beside), hand, last)
    notes = []
    if hand.call and not hand.upcard:
        notes.append("the upcard was not seen, so the call is written as if made in round two")
    if first := next((event.trick for event in ours if isinstance(event, ev.Played)), None):
        notes.append(f"EGN cannot say who played what from trick {first} on, so that is only in comments")
    notes += only_comments(ours, hand.rules)
    if hand.guilty:
        name = hand.name(hand.guilty)
        notes.append(f"EGN has no field for a penalty, so others may not score {name}'s renege")
    return _deal(hand, ours, beside), notes


def _read_back(deal: dict[str, Any], hand: Hand, last: bool) -> Hand:
    read = DealReader(notation.load(json.dumps(deal).encode()), hand.rules, last=last).hand
    return replace(read, rules=hand.rules)


# What EGN has fields for


def _deal(hand: Hand, ours: Sequence[ev.Event], beside: About) -> dict[str, Any]:
    def some(*keys: str) -> dict[str, Any]:
        return {key: beside[key] for key in keys if beside.get(key)}

    state = {
        "dealer": write_seat(hand.dealer, hand.rules),
        "upCard": write_card(hand.upcard),
        **some("playerCards"),
    }
    bidding = {"phaseNumber": 0, "type": notation.BIDDING, "calls": _calls(hand), "isAlone": bool(hand.loner)}
    if hand.challenger:
        bidding["aloneDefender"] = write_seat(hand.challenger, hand.rules)
    bidding |= some("discard", "cardExchanges", "callAnnotations")
    if ours:
        theirs = beside.get("callAnnotations", {})
        bidding["callAnnotations"] = theirs | {
            "0": theirs.get("0", []) + [OURS + say(e, two_teams=hand.seating.partnered) for e in ours]
        }
    phases = [bidding]
    if tricks := _tricks(hand):
        phases.append({"phaseNumber": 1, "type": notation.PLAY, "tricks": tricks, **some("playAnnotations")})
    return {"dealNumber": hand.number - 1, "initialState": state, "phases": phases} | some("alternativeLines")


def _calls(hand: Hand) -> list[str]:
    """Writes the bidding. Only round two can name a suit, so a call on a turned-up Benny goes there."""
    order = hand.seating.starting_with(hand.dealer.left)
    if not hand.call:
        return ["Pass"] * 2 * len(order) if isinstance(hand.undealt, ev.PassOut) else []
    passes = ["Pass"] * order.index(hand.call.maker)
    if hand.ordered_up and hand.upcard != BENNY:
        return [*passes, "Order"]
    return [*passes, *["Pass"] * len(order), "n" if hand.trump is NO_TRUMP else hand.call.trump.lower()]


def _tricks(hand: Hand) -> list[list[str]]:
    """EGN gives each card's seat by its place, so stop at a trick that the wrong seat led."""
    written: list[list[str]] = []
    gone: set[Card] = set()
    leaders = hand.opening.leader, *hand.winners
    for trick, leader in zip(hand.tricks if hand.call else (), leaders, strict=False):
        cards = [card for _, card in trick.plays if card]
        if not leader or not trick.plays or trick.plays[0].seat is not leader:
            break
        if len(gone.union(cards)) < len(gone) + len(cards):
            break
        seats = hand.opening.led_by(leader).seats
        if trick is hand.tricks[-1]:
            seats = seats[: 1 + max(seats.index(seat) for seat, _ in trick.plays)]
        written.append([write_card(trick.card_of(seat)) for seat in seats])
        gone |= set(cards)
        winning = hand.opening.led_by(leader)._replace(laid=trick.plays).filled({}).winning
        if winning and winning is not trick.taker:
            break
    return written


def _listed(hand: Hand) -> list[list[str]]:
    """The hands as they were dealt. A card in doubt, or shown by two seats, is unknown."""
    shown = {seat: cards for seat, cards in hand.said.shown.items() if seat not in hand.said.exchanged}
    every = [card for cards in shown.values() for card in cards]

    def spelled(seat: Seat, card: Card) -> str:
        return write_card(card if every.count(card) == 1 and card not in hand.said.doubtful[seat] else None)

    return (
        [[spelled(seat, card) for card in shown.get(seat, ())] for seat in hand.seating.seats]
        if shown
        else []
    )


def _exchanges(hand: Hand) -> list[dict[str, Any]]:
    """Writes each exchange whose kind the rules make plain. Its cards were face down, so are unknown."""
    written: list[dict[str, Any]] = []
    for seat in filter(hand.said.exchanged.__contains__, Seat):
        best = hand.rules.partners_best and seat.partner in hand.out
        if best != hand.rules.go_under:
            sender = {"sender": write_seat(seat.partner, hand.rules)} if best else {}
            cards = ["Xx"] * (1 if best else 3)
            written.append({"receiver": write_seat(seat, hand.rules), **sender, "cards": cards})
    return written


# The taps that turn the hand as it reads back into the hand as it was. Each may change what the next finds.


def _partner(hand: Hand, read: Hand) -> Iterator[ev.Event]:
    if hand.call and read.call != hand.call:
        yield replace(hand.call, insisted=True)


def _cards(hand: Hand, read: Hand) -> Iterator[ev.Event]:
    gone = set(read.said.cards.values())
    for number, trick in enumerate(hand.tricks, 1):
        for seat, card in trick.plays or [(hand.opening.seats[0], None)]:
            if (number, seat) not in read.said.cards:
                yield ev.Played(number, seat, None if card in gone else card)
                gone.add(card)


def _held(hand: Hand, read: Hand) -> Iterator[ev.Event]:
    for seat in Seat:
        if exchanged := seat in hand.said.exchanged - read.said.exchanged:
            yield ev.Exchange(seat)
        cards, doubtful = hand.said.shown.get(seat), hand.said.doubtful.get(seat, ())
        if cards and (exchanged or doubtful or cards != read.said.shown.get(seat)):
            yield ev.Show(seat, cards, doubtful)


def _dismissals(hand: Hand, read: Hand) -> Iterator[ev.Event]:
    standing = {(each.seat, each.suit) for each in hand.reneges if hand.guilty}
    for renege in read.reneges:
        if (renege.seat, renege.suit) not in standing:
            yield ev.Ruling(renege.seat, renege.trick, upheld=False)


def _ending(hand: Hand, read: Hand) -> Iterator[ev.Event]:
    ending = hand.said.ending
    if isinstance(hand.undealt, ev.Misdeal):
        yield ev.Misdeal()
    elif hand.guilty:
        yield from [ev.Spotted(hand.guilty)] * (hand.guilty is not read.guilty)
    elif isinstance(ending, ev.Points):
        yield ending
    elif hand.maker_guessed and hand.over:
        yield ev.Points(hand.points)  # EGN would take a guess at the maker for a fact.
    elif hand.outcome and hand.outcome is not read.outcome:
        same_tricks = read.winners == hand.winners
        yield ev.Claim(hand.claimed_by) if hand.claimed_by and same_tricks else ev.Result(hand.outcome)
    elif (over := hand.over and bool(hand.call or hand.undealt)) != read.over:
        yield ev.ThrowIn() if over else ev.Reopen()  # One whose call was never entered stays open for it.
