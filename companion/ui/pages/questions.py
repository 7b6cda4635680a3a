"""What the camera asks, put as a person would. Each question has a way to say anything else."""

from functools import partial

from companion.euchre import events as ev
from companion.euchre.hand import Hand
from companion.euchre.seats import Seat
from companion.ui import words
from companion.ui.pages import corrections
from companion.ui.pages.page import Page
from companion.ui.paint import controls
from companion.ui.paint.controls import Choice

_OTHER = "Something else"


def put(hand: Hand) -> tuple[str, list[tuple[str, ev.Answer | None]]]:
    """The question, and its buttons' labels and answers. None opens the way to any other answer."""
    assert hand.question
    answers = hand.question.answers[:2]
    named = [(words.answer(hand, answer), answer) for answer in answers]
    match answers[0]:
        case ev.Played(trick, seat):
            cards = [each.card for each in answers if isinstance(each, ev.Played) and each.card]
            if len(cards) != 1:
                asked = f"What did {hand.name(seat)} play in trick {trick}?"
                return asked, [*named, ("Other, or not sure" if cards else _OTHER, None)]
            yes, unsure = (ev.Played(trick, seat, card) for card in (cards[0], None))
            asked = f"Did {hand.name(seat)} play {words.card(cards[0])} in trick {trick}?"
            return asked, [("Yes", yes), ("No", None), (words.UNSURE, unsure)]
        case ev.Call(maker, alone=True) as alone_call if _is_canadian(hand):
            return f"Did {hand.name(maker)} order it up?", [("Yes", alone_call), ("No", hand.call)]
        case ev.Call(maker, trump, alone) as call if hand.call and call != hand.call:
            how = ", alone" if alone else ", with a partner" if hand.call.alone else ""
            asked = f"Did {hand.name(maker)} call {words.suit(trump)}{how}?"
            # Saying the call again makes it certain, so the button spells out what the table vouches for.
            return asked, [("Yes", call), (f"No: {words.answer(hand, hand.call)}", hand.call), (_OTHER, None)]
        case ev.Call():
            asked = "Who called trump?"
        case ev.Challenge():
            asked = "Who challenged the loner?"
        case ev.Deal():
            asked = "Who dealt?"
        case ev.Result() if hand.call and not hand.said.watched:
            asked = f"How many did {words.team(hand, hand.call.maker.team)} take?"
        case ev.Result():
            asked = f"How did {words.team(hand, hand.call.maker.team) if hand.call else 'the makers'} do?"
    return asked, [*named, (_OTHER, None)]


def concerns(hand: Hand) -> Seat:
    """Who is likeliest to know the answer."""
    assert hand.question
    match hand.question.answers[0]:
        case ev.Played(seat=seat) | ev.Call(maker=seat) | ev.Deal(dealer=seat) | ev.Challenge(Seat() as seat):
            return seat
    return hand.call.maker if hand.call else hand.dealer


def _is_canadian(hand: Hand) -> bool:
    """The one question that the rules ask, and not the camera."""
    camera = hand.said.watched and hand.said.watched.question
    return bool(hand.question and isinstance(hand.question.answers[0], ev.Call)) and hand.question != camera


def choices(page: Page, hand: Hand) -> tuple[Choice, ...]:
    """The likeliest answer is lit, and a result that leaves the score as it stands says so."""
    assert hand.question
    likeliest = hand.question.answers[0]
    other = corrections.corrects(page, hand.number, likeliest)
    notes: dict[ev.Answer | None, str] = {ev.Result(hand.outcome): "as scored"} if hand.outcome else {}
    lit = not _is_canadian(hand)
    if not lit:
        notes = {likeliest: "so must go alone", hand.call: "named it later"}
    return tuple(
        Choice(
            label,
            partial(page.nav.tap, answer, hand.number) if answer else other,
            controls.MAIN if lit and answer == likeliest and label != words.UNSURE else controls.PLAIN,
            notes.get(answer, ""),
        )
        for label, answer in put(hand)[1]
    )
