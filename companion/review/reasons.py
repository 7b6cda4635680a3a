"""Why another card would have worked, found by playing the real deal out after it."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from companion.euchre.cards import Card
from companion.euchre.contract import Contract
from companion.euchre.position import TRICKS, Position, Trick
from companion.review.evidence import Line
from companion.review.solver import Hands, Solver, without
from companion.review.trying import play_out


class Because(Enum):
    DRAWS_LAST_TRUMP = auto()
    """The other side has no trump left after this lead."""
    WINS_TRICK = auto()
    PARTNER_TRUMPS = auto()
    PARTNER_WINS = auto()
    WINS_LATER = auto()
    """A card takes a later trick, where it really took none."""
    SAVES = auto()
    """The trick is won without the card that really won it, which then takes another."""


class Reason(NamedTuple):
    because: Because
    card: Card
    trick: int
    """The card that takes a trick, and that trick's number."""


def why(contract: Contract, line: Line, number: int, better: Card, solver: Solver) -> Reason | None:
    """What the `better` card does with best play, that the card played after `number` others did not."""
    (position, held), real = line.moments[number], line.moments[-1].position.tricks
    seat, now, trump = position.waiting[0], len(position.tricks), contract.trump
    last = play_out(line, [*line.cards[:number], better], contract.makers, solver)[-1]
    tricks, allies = last.position.play(last.card).tricks, contract.allies(seat)

    def reason(because: Because, index: int) -> Reason:
        return Reason(because, _winner(tricks[index]), index + 1)

    rivals = [each for each in contract.opponents(seat) if each not in position.out]
    their_trumps = [sum(card.suit_under(trump) is trump for card in held[each]) for each in rivals]
    leads_trump = [
        card.suit_under(trump) is trump and not position.laid for card in (better, line.cards[number])
    ]
    if leads_trump == [True, False] and max(their_trumps) == 1:
        return reason(Because.DRAWS_LAST_TRUMP, now)
    if tricks[now].taker in allies and now < len(real) and real[now].taker not in allies:
        if tricks[now].taker is seat:
            return reason(Because.WINS_TRICK, now)
        lead = tricks[now].plays[0].card
        trumped = lead and _winner(tricks[now]).suit_under(trump) is not lead.suit_under(trump)
        return reason(Because.PARTNER_TRUMPS if trumped else Because.PARTNER_WINS, now)
    later = {_winner(tricks[n]): n for n in range(now + 1, TRICKS) if tricks[n].taker in allies}
    really_won = list(map(_winner, real))
    if gained := [card for card in later if card not in really_won]:
        wasted = line.cards[number]
        return reason(Because.WINS_LATER, later[wasted if wasted in gained else gained[0]])
    saved = now < len(real) and tricks[now].taker in allies and really_won[now] in later
    return reason(Because.SAVES, later[really_won[now]]) if saved else None


def loser_led_early(contract: Contract, line: Line) -> Card | None:
    """A loner's one losing lead, where leading it last would have let the defenders throw its beater."""
    tricks = line.moments[-1].position.tricks
    lost = [number for number, trick in enumerate(tricks) if trick.taker is not contract.loner]
    if not contract.loner or len(tricks) < TRICKS or len(lost) != 1 or lost[0] == TRICKS - 1:
        return None
    position, held = line.moments[lost[0] * len(tricks[0].plays)]
    loser, *winners = filter(None, (trick.card_of(contract.loner) for trick in tricks[lost[0] :]))
    return loser if position.turn is contract.loner and _may_run(position, held, [*winners, loser]) else None


def _may_run(position: Position, held: Hands, leads: Sequence[Card]) -> bool:
    """Whether the leader can take every trick with these leads, if the others play as badly as is legal."""
    if not (seat := position.turn):
        return True
    cards, later = (position.legal(held[seat]), leads) if position.laid else (leads[:1], leads[1:])
    return any(
        position.lay(seat, card).winning is position.leader
        and _may_run(position.play(card), without(held, seat, card), later)
        for card in cards
    )


def _winner(trick: Trick) -> Card:
    card = trick.taker and trick.card_of(trick.taker)
    assert card
    return card
