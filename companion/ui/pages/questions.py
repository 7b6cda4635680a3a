"""What the app asks about a hand, put as a person would. Each question has a way to say anything else."""

from functools import partial

from companion.euchre import events as ev
from companion.euchre.cards import NO_TRUMP
from companion.euchre.hand import Hand
from companion.euchre.seats import Seat
from companion.ui import words
from companion.ui.pages import corrections
from companion.ui.pages.page import Page
from companion.ui.paint import controls
from companion.ui.paint.controls import Choice

Put = tuple[str, list[tuple[str, ev.Answer | None]]]
"""A question, with its buttons' labels and answers. None opens the way to any other answer."""

_OTHER = "Something else"


def put(hand: Hand) -> Put:
    """Words the hand's question, or else its guess."""
    every = _answers(hand)
    named = [(words.answer(hand, answer), answer) for answer in every[:2]]
    if any(isinstance(answer, ev.Claim) for answer in every):
        return _about_a_claim(hand, every)
    match every[0]:
        case ev.Played() as played:
            return _about_a_card(hand, played, every[:2])
        case ev.Makers():
            asked = f"Who called {hand.trump.word if hand.trump else 'trump'}?"
            return asked, [(words.answer(hand, answer), answer) for answer in _in_seat_order(hand, every)]
        case ev.Trumps(trump) as trumps if trump:
            asked = "Was it no trump?" if trump is NO_TRUMP else f"Were {trump.word} trump?"
            return asked, [("Yes", trumps), ("No", None)]
        case ev.Call(maker, alone=True) as alone_call if _is_canadian(hand):
            return f"Did {hand.name(maker)} order it up?", [("Yes", alone_call), ("No", every[1])]
        case ev.Call(maker, trump, alone) as call if hand.call and call != hand.call:
            how = ", alone" if alone else ", with a partner" if hand.call.alone else ""
            asked = f"Did {hand.name(maker)} call {trump.word}{how}?"
            # Saying the call again makes it certain, so the button spells out what the table vouches for.
            return asked, [("Yes", call), (f"No: {words.answer(hand, hand.call)}", hand.call), (_OTHER, None)]
        case ev.Call() | ev.Trumps():
            asked = "Who called trump?"
        case ev.Challenge():
            asked = "Who challenged the loner?"
        case ev.Deal():
            return f"Who dealt hand {hand.shown_number}?", [*named, ("Someone else", None)]
        case _:
            asked = f"How did {words.makers(hand)} do?"
            if set(every) == set(map(ev.Result, hand.results)):
                return asked, [(words.OUTCOMES[each], ev.Result(each)) for each in hand.results]
    return asked, [*named, (_OTHER, None)]


def _about_a_card(hand: Hand, played: ev.Played, answers: tuple[ev.Answer, ...]) -> Put:
    trick, seat = played.trick, played.seat
    cards = [each.card for each in answers if isinstance(each, ev.Played) and each.card]
    if len(cards) == 1:
        yes, unsure = (ev.Played(trick, seat, card) for card in (cards[0], None))
        asked = f"Did {hand.name(seat)} play the {cards[0].name} in trick {trick}?"
        return asked, [("Yes", yes), ("No", None), (words.UNSURE, unsure)]
    named = [(words.answer(hand, answer), answer) for answer in answers]
    asked = f"What did {hand.name(seat)} play in trick {trick}?"
    return asked, [*named, ("Other, or not sure" if cards else _OTHER, None)]


def _about_a_claim(hand: Hand, answers: tuple[ev.Answer, ...]) -> Put:
    """Where the claim is not the likeliest answer, the likeliest result stands for "no"."""
    claim = next(answer for answer in answers if isinstance(answer, ev.Claim))
    seat = hand.said.watched and hand.said.watched.laid_down
    asked = f"Did {words.side(hand, seat if seat and seat in claim.team else claim.team)} take the rest?"
    if answers[0] == claim:
        return asked, [("Yes", claim), ("No", None)]
    return asked, [
        (f"No: {words.answer(hand, answers[0]).lower()}", answers[0]),
        ("Yes", claim),
        (_OTHER, None),
    ]


def _answers(hand: Hand) -> tuple[ev.Answer, ...]:
    question = hand.question or hand.guess
    assert question
    return question.answers


def _in_seat_order(hand: Hand, answers: tuple[ev.Answer, ...]) -> list[ev.Answer]:
    """A finger learns where its own team's button lies."""
    return [answer for answer in map(ev.Makers, hand.seating.sides) if answer in answers]


def concerns(hand: Hand) -> Seat:
    """Gives the player who is likeliest to know the answer."""
    match _answers(hand)[0]:
        case ev.Played(seat=seat) | ev.Call(maker=seat) | ev.Deal(dealer=seat) | ev.Challenge(Seat() as seat):
            return seat
    laid_down = hand.said.watched and hand.said.watched.laid_down
    return laid_down or (hand.call.maker if hand.call else hand.dealer)


def _is_canadian(hand: Hand) -> bool:
    """Tells the question that the Canadian loner brings from one that the camera asks."""
    camera = hand.said.watched and hand.said.watched.question
    return isinstance(_answers(hand)[0], ev.Call) and hand.question != camera


def choices(page: Page, hand: Hand) -> list[Choice]:
    """The likeliest answer is lit, and the one that the score now rests on says so."""
    likeliest, offered = _answers(hand)[0], put(hand)[1]
    if [answer for _, answer in offered] == list(map(ev.Result, hand.results)):
        return corrections.results(page, hand)
    notes: dict[ev.Answer | None, str] = {ev.Result(hand.outcome): "as scored"} if hand.outcome else {}
    if hand.guess:
        notes = {likeliest: "a guess"}
    elif isinstance(likeliest, ev.Deal) and likeliest.dealer is not hand.dealer:
        notes = {likeliest: "by the cards"}
    elif _is_canadian(hand):
        notes = {likeliest: "so must go alone", hand.call: "named it later"}
    lit = None if _is_canadian(hand) else likeliest
    return [
        Choice(
            label,
            partial(page.nav.tap, answer, hand.number)
            if answer
            else corrections.corrects(page, hand, likeliest),
            controls.MAIN if lit and answer == lit and label != words.UNSURE else controls.PLAIN,
            notes.get(answer, ""),
        )
        for label, answer in offered
    ]
