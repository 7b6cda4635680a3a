"""What the camera asks, put as a person would. Each question has a way to say anything else."""

from functools import partial

from companion.euchre import events as ev
from companion.euchre.game import Game
from companion.euchre.hand import Hand
from companion.ui import words
from companion.ui.pages import corrections
from companion.ui.pages.page import Page
from companion.ui.paint import controls
from companion.ui.paint.controls import Choice

_OTHER = "Something else"


def put(game: Game, hand: Hand) -> tuple[str, list[tuple[str, ev.Answer | None]]]:
    """The question, and its buttons' labels and answers. None opens the way to any other answer."""
    assert hand.question
    answers = hand.question.answers[:2]
    named = [(words.answer(game, answer), answer) for answer in answers]
    match answers[0]:
        case ev.Played(trick, seat):
            cards = [each.card for each in answers if isinstance(each, ev.Played) and each.card]
            if len(cards) != 1:
                asked = f"What did {game.name(seat)} play in trick {trick}?"
                return asked, [*named, ("Other, or not sure" if cards else _OTHER, None)]
            yes, unsure = (ev.Played(trick, seat, card) for card in (cards[0], None))
            asked = f"Did {game.name(seat)} play {words.card(cards[0])} in trick {trick}?"
            return asked, [("Yes", yes), ("No", None), (words.UNSURE, unsure)]
        case ev.Call(maker, trump, alone) as call if hand.call and call != hand.call:
            how = ", alone" if alone else ", with a partner" if hand.call.alone else ""
            asked = f"Did {game.name(maker)} call {words.suit(trump)}{how}?"
            # Saying the call again makes it certain, so the button spells out what the table vouches for.
            return asked, [("Yes", call), (f"No: {words.answer(game, hand.call)}", hand.call), (_OTHER, None)]
        case ev.Call():
            asked = "Who called trump?"
        case ev.Challenge():
            asked = "Who challenged the loner?"
        case ev.Deal():
            asked = "Who dealt?"
        case ev.Result():
            asked = f"How did {words.team(game, hand.call.maker.team) if hand.call else 'the makers'} do?"
    return asked, [*named, (_OTHER, None)]


def choices(page: Page, hand: Hand) -> tuple[Choice, ...]:
    """The likeliest answer is lit, and a result that leaves the score as it stands says so."""
    assert hand.question
    likeliest = hand.question.answers[0]
    other = corrections.corrects(page, hand.number, likeliest)
    return tuple(
        Choice(
            label,
            partial(page.nav.tap, answer, hand.number) if answer else other,
            controls.MAIN if answer == likeliest and label != words.UNSURE else controls.PLAIN,
            "as scored" if hand.outcome and answer == ev.Result(hand.outcome) else "",
        )
        for label, answer in put(page.game, hand)[1]
    )
