"""The panel beside the trick. It says the one thing that matters most just now, and never blocks play."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from companion.euchre import events as ev
from companion.euchre.cards import BENNY
from companion.euchre.hand import Hand
from companion.euchre.position import TRICKS
from companion.euchre.seats import Seat
from companion.live import Preview
from companion.ui import words
from companion.ui.pages import corrections, questions, review, unsaved
from companion.ui.pages.evening import round_clock
from companion.ui.pages.guesses import GuessesSheet
from companion.ui.pages.hand import HandPage
from companion.ui.pages.page import Page
from companion.ui.pages.points import PointsSheet
from companion.ui.pages.ruling import RulingSheet
from companion.ui.paint import controls, lights, theme
from companion.ui.paint.box import Box
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Action, Pen
from companion.ui.paint.theme import Font
from companion.ui.paint.viewfinder import viewfinder

_GAP = 4
_ROOM_FOR_WORDS = 76


class Prompt(NamedTuple):
    caption: str
    headline: str
    detail: str = ""
    answers: Sequence[Choice] = ()
    endings: Sequence[Choice] = ()
    """The ways to end the hand in play, in a row at the foot."""
    urgent: bool = False
    opens: Action | None = None
    """What a tap on the words does."""
    facing: Seat = Seat.SOUTH


def draw(page: Page, pen: Pen, box: Box, picture: Preview | None) -> None:
    prompt = _urgent(page) or _with_guess(page, _ordinary(page))
    with pen.turned(lights.quarters(prompt.facing) * page.nav.settings.face_seats, box) as upright:
        controls.panel(pen, upright)
        if prompt.urgent:
            pen.fill(upright, theme.ACCENT, 16, line=3)
        _words(page, pen, _keys(pen, upright.inset(7), prompt), prompt, picture)


def _keys(pen: Pen, box: Box, prompt: Prompt) -> Box:
    """Draws the buttons one under another, or side by side where that leaves too little for the words."""
    answers, foot = list(prompt.answers), [prompt.endings] if prompt.endings else []
    rows: list[Sequence[Choice]] = [*([each] for each in answers), *foot]
    if answers and len(rows) * (56 + _GAP) > box.h - _ROOM_FOR_WORDS:
        one_row = foot or len(answers) < 3 or box.w > 290
        rows = [answers, *foot] if one_row else [answers[:1], answers[1:]]
    tall = 50 if pen.small else 64 if len(rows) == 1 else 56
    for row in reversed(rows):
        keys, box = box.bottom(tall, _GAP)
        controls.buttons(pen, keys.columns(len(row), _GAP), row, 19)
    return box


def _words(page: Page, pen: Pen, box: Box, prompt: Prompt, picture: Preview | None) -> None:
    pen.place_messages(box)
    if page.nav.view.trouble:
        strip, box = box.top(22, 0)
        unsaved.warn(page, pen, strip)
    elif prompt.opens:
        pen.target("See the hand", box, prompt.opens)
    if prompt.urgent or not page.nav.view.trouble:
        caption, box = box.top(22, 0)
        pen.text(prompt.caption, caption, 16, theme.ACCENT)
    if picture and not (prompt.urgent or prompt.answers):
        view, box = box.left(box.w * 0.55) if box.w > 260 else box.top(box.h * 0.64, 2)
        viewfinder(pen, view, picture, named=False)
    elif prompt.detail:
        needed = min(pen.height(prompt.detail, box.w, 18), box.h * 0.6)
        detail, box = box.middle(box.w, needed + 84).bottom(needed, 2)
        pen.prose(prompt.detail, detail, 18, theme.FAINT)
    pen.text(prompt.headline, box, 25, font=Font.DISPLAY, wrap=True)


def _urgent(page: Page) -> Prompt | None:
    game, view, hand = page.game, page.nav.view, page.game.hand
    if seat := view.showing:
        cancel = Choice("Cancel", partial(_stop_showing, page))
        seen = f"{view.shown_so_far} of {TRICKS} read. They stay secret."
        return Prompt(
            "Show the camera", f"{game.name(seat)}'s cards", seen, [cancel], urgent=True, facing=seat
        )
    if slip := hand.slip:
        # It names no card: the one that could follow is still in the player's hand.
        must = f"{game.name(slip.seat)} must follow {slip.suit.word}"
        check = Choice("Check the shown hand", corrections.ask_shown(page, hand.number, slip.seat))
        advice = "Take the card back, or tap it if it was misread."
        return Prompt("One moment", must, advice, [check], urgent=True, facing=slip.seat)
    for waiting in game.undecided:
        if renege := waiting.accusation:
            see = Choice("See the proof", page.opens(RulingSheet, waiting.number), controls.MAIN)
            asked = f"Did {waiting.name(renege.seat)} renege?"
            return Prompt(words.which_hand(game, waiting), asked, "", [see], urgent=True, facing=renege.seat)
        return _asking(page, waiting)._replace(urgent=True, facing=questions.concerns(waiting))
    if game.reached_end and game.guesses:
        check = Choice("Check the score", page.opens(GuessesSheet), controls.MAIN)
        return Prompt("The game seems to be over", "Is the score right?", "", [check], urgent=True)
    return None


def _stop_showing(page: Page) -> None:
    """Takes back each try since a hand was last read, and not a call that was tapped meanwhile."""
    for entry in reversed(page.game.standing()):
        if isinstance(entry.event, ev.Show) and entry.hand == page.game.hand.number:
            if entry.event.cards:
                break
            page.nav.tap(ev.Undo(entry.id))


def _asking(page: Page, hand: Hand) -> Prompt:
    """A tap on the question lays out its hand, to remember it by or to put any part of it right."""
    caption, see = f"{words.which_hand(page.game, hand)} »", page.opens(HandPage, hand.number)
    return Prompt(caption, questions.put(hand)[0], answers=questions.choices(page, hand), opens=see)


def _with_guess(page: Page, prompt: Prompt) -> Prompt:
    """A guess at who called the last hand stays through this one, unless this one needs the room."""
    played = [hand for hand in page.game.hands[:-1] if not hand.undealt]
    if played and played[-1].guess and not (prompt.urgent or prompt.answers):
        asking = _asking(page, played[-1])
        endings = [each._replace(style=controls.QUIET) for each in prompt.endings]
        return asking._replace(headline=asking.headline.replace("?", " last time?"), endings=endings)
    return prompt


def progress(page: Page) -> str:
    """Says which hand this is, and what the game is played to."""
    rules, number = page.game.rules, page.game.hand.shown_number
    if left := round_clock.goal(page.nav):
        return f"Hand {number} · {left}"
    return f"Hand {number} of {rules.hands}" if rules.hands else f"Hand {number} · game to {rules.target}"


def _ordinary(page: Page) -> Prompt:
    nav, game, hand = page.nav, page.game, page.game.hand
    caption = "The camera has no picture" if nav.camera_trouble else progress(page)
    if not (hand.trump or hand.tricks):
        return _bidding(page, caption)
    swapped = [words.exchange(hand, seat) for seat in Seat if seat in hand.said.exchanged]
    note = swapped[0] if swapped and not hand.winners else words.upcard(hand)
    if not hand.call and not nav.following:
        points = Choice("Add points", page.opens(PointsSheet, hand.number))
        return Prompt(caption, "Who called trump?", "Tap the suit at their edge.", endings=[points])
    headline = words.call(game, hand.call) if hand.call else words.trump_is(hand)
    if hand.call and not (nav.following and hand.tricks):
        # Until it sees a card, the camera may be looking at the ceiling.
        return Prompt(caption, headline, note, corrections.results(page, hand))
    endings = [
        Choice("Claim the rest", corrections.ask_claim(page, hand.number)),
        Choice("Throw in", partial(nav.tap, ev.ThrowIn(), hand.number) if hand.contract else None),
    ]
    if late := hand.out_of_turn:
        return Prompt(caption, f"{game.name(late)} played out of turn", note, endings=endings, urgent=True)
    return Prompt(caption, headline, note if hand.call else "Tap the call to be sure.", endings=endings)


def _bidding(page: Page, caption: str) -> Prompt:
    game, hand = page.game, page.game.hand
    if hand.upcard == BENNY:
        told = f"{hand.name(hand.dealer)} names trump before looking, and takes it."
        return Prompt(caption, "The Benny is turned up", told, urgent=True, facing=hand.dealer)
    hint = "Whoever calls trump taps the suit at their edge."
    endings = [Choice("All passed", partial(page.nav.tap, ev.PassOut()))] * hand.may_pass_out
    if len(game.hands) > 1:
        hint = f"Last hand: {words.result(game, game.hands[-2])}."
    offers = review.of_hand(page, game.hands[-2]) if len(game.hands) > 1 else []
    if not (page.nav.following and (offers or hand.upcard)):
        offers = [Choice("Add points", page.opens(PointsSheet, hand.number)), *offers]
    return Prompt(caption, f"{hand.name(hand.dealer)} deals", hint, endings=[*offers, *endings])
