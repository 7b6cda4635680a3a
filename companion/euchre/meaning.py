"""What a tap means in the hand that it is about, and when it makes no sense there."""

from dataclasses import replace

from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre.cards import BENNY, Card
from companion.euchre.hand import Hand
from companion.euchre.rules import Defence, Rules
from companion.euchre.score import Score
from companion.euchre.seats import Seat, Team


def meant(event: ev.Event, hand: Hand, before: Score, *, watching: bool) -> ev.Event:
    """The event to write for a tap. `before` is the score that the earlier hands make."""
    said, seen = hand.said, hand.said.watched
    match event:
        case ev.SetScore(score) if hand.number > 1 or said.begun is not None:
            # As an adjustment, it lets a correction to an earlier hand still move the score.
            base = said.score or before
            return ev.Adjust(score - base - said.adjustment) if base.plus(score - base) == score else event
        case ev.Claim(side):
            uncounted = not (said.cards or (seen and (seen.upcard or seen.tricks)))
            if uncounted or (hand.contract and seen and not watching):
                return ev.ThrowIn()  # Tricks went by unseen, so the table will be asked for the result.
            return ev.Claim(hand.seating.side_of(side) if isinstance(side, Seat) else side)
        case ev.Call(maker, trump, alone=False) if hand.rules.canadian_loner:
            # It overrules a Canadian loner only as a correction or an answer, and never as a repeat.
            earlier = said.call
            same = earlier and (earlier.maker, earlier.trump) == (maker, trump)
            corrects = earlier and same and (earlier.alone or earlier.insisted)
            return replace(event, insisted=True) if corrects or (seen and seen.question) else event
    return event


def check_rules(event: ev.Event, rules: Rules) -> None:
    """Raises InputError for what these rules have no place for."""
    for card in _cards_in(event):
        if card and card not in rules.pack:
            lacking = "Benny" if card == BENNY else f"{card}; their lowest card is a {rules.lowest}"
            raise InputError(f"these rules have no {lacking}")
    seating = rules.seating
    match event:
        case (
            ev.Deal(seat)
            | ev.Call(seat)
            | ev.Show(seat)
            | ev.Exchange(seat)
            | ev.Played(seat=seat)
            | ev.Spotted(seat)
            | ev.Substitute(seat)
            | ev.Claim(Seat() as seat)
            | ev.Makers(Seat() as seat)
        ) if seat in seating.empty:
            raise InputError(f"nobody sits {seat.name.title()}")
        case ev.Claim(Team()) | ev.Makers(Team()) if not seating.partnered:
            raise InputError("there are no teams at this table, so name a seat")
        case ev.SetScore(points) | ev.Adjust(points) | ev.Points(points):
            if points != Score.of({side: points[side] for side in seating.sides}):
                raise InputError(f"the points at this table go to {', '.join(seating.sides)}")
        case ev.Call() | ev.Makers() if rules.scorepad:
            raise InputError("a scorepad takes points, not calls")
        case ev.Call(trump=trump) | ev.Trumps(trump) if trump not in (None, *rules.trumps):
            raise InputError("these rules do not allow no trump")
        case ev.Call(alone=True) | ev.Challenge(Seat()) if not seating.partnered:
            raise InputError("nobody has a partner at this table, so nobody goes alone")
        case ev.PassOut() if not rules.may_pass_out(None):
            raise InputError("a hand cannot be passed out when the rules stick the dealer")
        case ev.Challenge(Seat()) if rules.challenge is Defence.OFF:
            raise InputError("these rules have no challenge")


def check_hand(event: ev.Event, hand: Hand) -> None:
    """Raises InputError for what does not fit the hand as it stands."""
    match event:
        case ev.Challenge(Seat() as seat) if not hand.may_challenge(seat):
            raise InputError("only an opponent of a loner can challenge")
        case ev.Claim() if hand.winners:
            pass  # The call was forgotten, and will be asked for.
        case ev.Claim() | ev.Result() | ev.ThrowIn() | ev.Spotted() if not (hand.said.call or hand.contract):
            raise InputError("the hand has no call yet")
        case ev.Played(_, seat) if seat in hand.out:
            raise InputError(f"{hand.name(seat)} is sitting this hand out")
        case ev.Played(trick, seat, card) if card:
            for (number, player), other in hand.said.cards.items():
                if other == card and (number, player) != (trick, seat):
                    raise InputError(f"{hand.name(player)} played the {card.name} in trick {number}")


def _cards_in(event: ev.Event) -> tuple[Card | None, ...]:
    match event:
        case ev.Upcard(card) | ev.Played(card=card):
            return (card,)
        case ev.Show(cards=cards):
            return cards
    return ()
