"""One EGN deal, played through to learn what the notation leaves unsaid: the maker, and each card's seat."""

import itertools
import math
from dataclasses import replace
from typing import Any

from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre import meaning
from companion.euchre.cards import BENNY, NO_TRUMP, Card, Rank, Trump, pack, parse_trump
from companion.euchre.hand import Hand
from companion.euchre.position import TRICKS, Play, Position
from companion.euchre.rules import Accuse, Defence, Rules
from companion.euchre.seats import Seat
from companion.records.egn import about, notation
from companion.records.egn.condensed import expand
from companion.records.egn.notation import checked, field, known, read_card, read_seat
from companion.records.files import quoted, within

_COMMENTS = ("callAnnotations", "playAnnotations")
_NOT_OF_A_DEAL = ev.Start | ev.CameraSide | ev.Undo | ev.Redo | ev.Watched | ev.Finish | ev.Deal | ev.Upcard


class DealReader:
    """Reads one deal into its `events`, the `hand` that they make, its `commentary` and `notes` on faults."""

    def __init__(self, deal: Any, rules: Rules, *, last: bool = False) -> None:
        """The `last` deal may be unfinished."""
        self.notes: list[str] = []
        self._between: list[ev.Event] = []
        """What was said before the deal. It is not played through here, where no score is kept."""
        # What happened is recorded, even where the file's own rules forbid it.
        challenge = Defence.ALONE if rules.challenge is Defence.OFF else rules.challenge
        lenient = replace(rules, stick_the_dealer=False, challenge=challenge, referee=Accuse.AT_END)
        self.hand = Hand(1, lenient.seating.seats[0], lenient)
        self._told: list[ev.Event] = []
        deal = expand(deal) if isinstance(deal, str) else checked(deal, dict, "a deal")
        state, (bidding, play) = field(deal, "initialState", dict), _phases(deal)
        self.commentary = about.of_deal(deal | state | bidding | play)
        ours = _our_taps(bidding, play, rules)
        tricks = [checked(trick, list, "a trick") for trick in field(play, "tricks", list, [])]
        while tricks and not tricks[-1]:
            tricks.pop()

        self._say(ev.Deal(self._seat(field(state, "dealer", int), "the dealer")))
        with within("upCard"):
            upcards = self._card(field(state, "upCard", str, "") or "Xx")
        self._say(ev.Upcard(known(upcards)))
        self._bid(field(bidding, "calls", list, []), upcards, alone=_is_alone(bidding) or _is_alone(play))
        self._seat_partner(ours, tricks)
        defender = field(bidding, "aloneDefender", int, -1)
        if defender != -1 and self.hand.loner:
            self._say(ev.Challenge(self._seat(defender, "aloneDefender")))
        self._play(tricks)
        changed = self._exchange(field(bidding, "cardExchanges", list, []))
        self._show(field(state, "playerCards", list, []), field(bidding, "discard", str, ""), changed)
        self._end(ours, last)

    @property
    def events(self) -> list[ev.Event]:
        return self._told + self._between

    def _say(self, event: ev.Event) -> None:
        hand = self.hand
        meaning.check_rules(event, hand.rules)
        meaning.check_hand(event, hand)
        self._told.append(event)
        said = hand.said.after(ev.Entry(len(self._told), 1, event))
        self.hand = Hand(1, said.dealer or hand.dealer, hand.rules, said, hand.players)

    def _say_trick(self, plays: list[ev.Played]) -> None:
        """Says a trick's cards together, since most of an import's time would go on one at a time."""
        cards = {**self.hand.said.cards, **{(play.trick, play.seat): play.card for play in plays}}
        self.hand = replace(self.hand, said=replace(self.hand.said, cards=cards))
        self._told += plays
        for play in reversed(plays):  # Of two that are the same card, the later is the one refused.
            meaning.check_hand(play, self.hand)

    def _seat(self, number: int, what: str) -> Seat:
        return read_seat(number, what, self.hand.rules)

    def _card(self, spelling: Any) -> tuple[Card, ...]:
        call = self.hand.said.call
        return read_card(spelling, self.hand.rules, call.trump if call else None)

    def _bid(self, calls: list[Any], upcards: tuple[Card, ...], *, alone: bool) -> None:
        turns = self.hand.seating.starting_with(self.hand.dealer.left) * 2
        if len(calls) > len(turns):
            raise InputError(f"two rounds of bidding are at most {len(turns)} calls, not {len(calls)}")
        for index, call in enumerate(calls):
            with within(f"call {index + 1}"):
                if self.hand.call:
                    raise InputError("trump was already chosen")
                trump = _trump(checked(call, str, "a call"), upcards, second_round=2 * index >= len(turns))
                if trump is NO_TRUMP and not self.hand.rules.no_trump:
                    raise InputError("no trump is called, but the ruleset does not have allow_no_trump")
                if trump:
                    self._say(ev.Call(turns[index], trump, alone and self.hand.seating.partnered))
        if len(calls) == len(turns) and not self.hand.call:
            self._say(ev.PassOut())

    def _seat_partner(self, ours: list[ev.Event], tricks: list[list[Any]]) -> None:
        """Say whether a dealer's partner went alone, so that no Canadian loner, on or off, can change it."""
        said, call = self.hand.said.call, self.hand.call
        if not (said and call) or said.alone or said.maker is not self.hand.seating.partner(self.hand.dealer):
            return
        alone = call.alone and said not in ours
        if alone and tricks and len(tricks[0]) == len(Seat):
            alone = False
            self.notes.append("the dealer plays, though the rules have the Canadian loner")
        self._say(replace(said, alone=alone, insisted=not alone))

    def _play(self, tricks: list[list[Any]]) -> None:
        hand = self.hand
        if not hand.trump:
            if tricks:
                raise InputError("cards are played, but no call says what is trump")
            return
        position, playing = hand.opening, len(hand.opening.seats)
        for number, spellings in enumerate(tricks, 1):
            with within(f"trick {number}"):
                leader = position.leader
                if number > TRICKS:
                    raise InputError(f"a sixth card from {leader.name.title() if leader else 'one seat'}")
                if len(spellings) > playing or (len(spellings) < playing and number < len(tricks)):
                    raise InputError(f"it has {len(spellings)} cards, but {playing} people are playing")
                cards = [self._card(spelling) for spelling in spellings]
                if leader:
                    plays = dict(zip(position.seats, cards, strict=False))
                    laid = tuple(Play(seat, known(card)) for seat, card in plays.items())
                    self._say_trick([ev.Played(number, *play) for play in laid])
                    position = position._replace(laid=laid)
                    position = position.gather(self._winner(position, plays))
                    if not position.leader and number < len(tricks):
                        self.notes.append(
                            f"unknown cards hide who won trick {number}, so the rest are left out"
                        )
        for (_, seat), played in self.hand.said.cards.items():
            if played and played == hand.upcard and not (hand.ordered_up and seat is hand.dealer):
                self.notes.append(f"{seat.name.title()} plays the upcard, {played}, and cannot have held it")

    def _winner(self, position: Position, plays: dict[Seat, tuple[Card, ...]]) -> Seat | None:
        """Who wins, whichever cards the unknown ones are."""
        if all(map(known, plays.values())):
            return position.winning
        gone = set(self.hand.said.cards.values())
        choices = [cards if known(cards) else set(cards) - gone for cards in plays.values()]
        if math.prod(map(len, choices)) > 200:
            return None
        ways = itertools.product(*choices)
        winners = {position._replace(laid=tuple(map(Play, plays, cards))).winning for cards in ways}
        return winners.pop() if len(winners) == 1 else None

    def _exchange(self, exchanges: list[Any]) -> set[Seat]:
        """Returns the seats that gave or took a card. An exchange with no sender is with the kitty."""
        seats = {}
        with within("cardExchanges"):
            for exchange in exchanges:
                receiver = self._seat(field(checked(exchange, dict, "each"), "receiver", int), "the receiver")
                seats[receiver] = True
                if (sender := field(exchange, "sender", int, -1)) != -1:
                    seats.setdefault(self._seat(sender, "the sender"), False)
        for seat in filter(seats.get, seats):
            self._say(ev.Exchange(seat))
        return set(seats)

    def _show(self, hands: list[Any], discard: str, changed: set[Seat]) -> None:
        """Record each hand that is listed whole and not `changed`, as held after the dealer's discard."""
        seen, seats = set(), self.hand.seating.seats
        with within("playerCards"):
            if any(hands[len(seats) :]):
                raise InputError(notation.too_many(hands, self.hand.rules))
            for seat, listed in zip(seats, hands, strict=False):
                if len(checked(listed, list, "a hand")) > TRICKS:
                    raise InputError(f"{seat.name.title()} has a sixth card")
                cards = [card for each in listed if each != "" and (card := known(self._card(each)))]
                for card in cards:
                    if card in seen:
                        raise InputError(f"{card} is there twice")
                    seen.add(card)
                if (
                    len(cards) == TRICKS
                    and self.hand.call
                    and not (seat in changed or self._may_go_under(cards))
                ):
                    self._show_one(seat, cards, known(self._card(discard or "Xx")))

    def _may_go_under(self, cards: list[Card]) -> bool:
        """EGN need not record it, and lets any three cards of a poor hand go."""
        return self.hand.rules.go_under and len(set(cards) - set(pack(Rank.JACK, benny=True))) >= 3

    def _show_one(self, seat: Seat, cards: list[Card], discard: Card | None) -> None:
        if seat is self.hand.dealer and self.hand.ordered_up and discard in cards:
            upcard = self.hand.upcard
            cards = [upcard if upcard and upcard not in cards and card == discard else card for card in cards]
        self._say(ev.Show(seat, tuple(cards)))
        if seat in self.hand.holdings.keys() - self.hand.shown.sound.keys():
            self.notes.append(f"{seat.name.title()}'s playerCards do not fit the play, so they prove nothing")

    def _end(self, ours: list[ev.Event], last: bool) -> None:
        for event in ours:
            if isinstance(event, ev.SetScore | ev.Adjust | ev.Substitute):
                self._between.append(event)
            elif not isinstance(event, ev.Call):
                self._say(event)
        if self.hand.reneges and not self.hand.guilty:
            first = self.hand.reneges[0]
            self._say(ev.Ruling(first.seat, first.trick, upheld=True))
        if not self.hand.over and ev.Reopen() not in ours and (len(self.hand.outcomes) == 1 or not last):
            if not self.hand.call:
                self.notes.append("the bidding is not finished, so it is taken as a misdeal")
            self._say(ev.ThrowIn() if self.hand.call else ev.Misdeal())
        if self.hand.question:
            self.notes.append("the cards do not say who won, so it scores nothing")


def _our_taps(bidding: dict[str, Any], play: dict[str, Any], rules: Rules) -> list[ev.Event]:
    """The taps in our own comments."""
    comments = (field(phase, key, dict, {}) for phase in (bidding, play) for key in _COMMENTS)
    texts = (text for each in comments for texts in each.values() if type(texts) is list for text in texts)
    return [event for event in notation.our_taps(texts, rules) if not isinstance(event, _NOT_OF_A_DEAL)]


def _phases(deal: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    phases: dict[str, dict[str, Any]] = {}
    for phase in field(deal, "phases", list):
        kind = field(checked(phase, dict, "a phase"), "type", str).strip().upper().removesuffix("_PHASE")
        if kind not in (notation.BIDDING, notation.PLAY):
            raise InputError(f"a phase is {notation.BIDDING} or {notation.PLAY}, not {quoted(kind)}")
        if kind in phases:
            raise InputError(f"there are two {kind} phases")
        field(phase, "calls" if kind == notation.BIDDING else "tricks", list)
        phases[kind] = phase
    return phases.get(notation.BIDDING, {}), phases.get(notation.PLAY, {})


def _is_alone(phase: dict[str, Any]) -> bool:
    return field(phase, "isAlone", bool, False)


def _trump(call: str, upcards: tuple[Card, ...], *, second_round: bool) -> Trump | None:
    """Gives the trump that a call names, or None for a pass and for `x`, which names no suit."""
    word, suits = call.strip().lower(), {card.suit for card in upcards if card.suit}
    turned = suits.pop() if len(suits) == 1 else None
    if word in ("pass", "p", "x"):
        return None
    if word in ("order", "o"):
        if not turned:
            upcard = "the Benny" if upcards == (BENNY,) else "not known"
            raise InputError(f"the upcard is {upcard}, so an order leaves an unknown trump; name the suit")
        word = turned
    try:
        trump = NO_TRUMP if word == "n" else parse_trump(word)
    except InputError:
        raise InputError(f"{quoted(call)} is not a call (Pass, Order, s, h, d, c or n)") from None
    if turned and second_round and trump is turned:
        raise InputError(f"{turned.word} were turned down, so they cannot be chosen in round two")
    if turned and not second_round and trump is not turned:
        raise InputError("only the upcard's suit can be chosen in round one")
    return trump
