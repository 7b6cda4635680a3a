"""The panel beside the trick. It says the one thing that matters most just now, and never blocks play."""

from functools import partial
from typing import NamedTuple

from companion.euchre import events as ev
from companion.euchre.cards import BENNY
from companion.euchre.hand import Hand
from companion.euchre.position import TRICKS
from companion.euchre.seats import Seat, Team
from companion.live import Preview
from companion.ui import words
from companion.ui.pages import corrections, questions, review, unsaved
from companion.ui.pages.evening import round_clock
from companion.ui.pages.hand import HandPage
from companion.ui.pages.page import Page
from companion.ui.pages.ruling import RulingSheet
from companion.ui.paint import controls, lights, theme
from companion.ui.paint.box import Box
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Action, Pen
from companion.ui.paint.theme import Font
from companion.ui.paint.viewfinder import viewfinder


class Word(NamedTuple):
    over: str
    headline: str
    detail: str = ""
    choices: tuple[Choice, ...] = ()
    urgent: bool = False
    tally: bool = False
    footnote: str = ""
    opens: Action | None = None
    facing: Seat = Seat.SOUTH


def draw(page: Page, pen: Pen, box: Box, picture: Preview | None) -> None:
    word = _urgent(page) or _ordinary(page)
    with pen.turned(lights.quarters(word.facing) * page.nav.settings.face_seats, box) as upright:
        _say(page, pen, upright, word, picture)


def _say(page: Page, pen: Pen, box: Box, word: Word, picture: Preview | None) -> None:
    controls.panel(pen, box)
    if word.urgent:
        pen.fill(box, theme.ACCENT, 16, line=3)
    box = box.inset(8)
    over, box = box.top(22, 0)
    if page.nav.view.trouble:
        unsaved.warn(page, pen, over)
        if word.urgent:  # It may be about a past hand.
            over, box = box.top(22, 0)
    if word.urgent or not page.nav.view.trouble:
        pen.text(word.over, over, 16, theme.ACCENT)
    if count := len(word.choices):
        keys, box = box.bottom(62 if box.wide else count * (64 if box.h > 280 else 56) - 6, 4)
        cells = keys.columns(count, 6) if keys.w > 260 and box.wide else keys.rows(count, 6)
        controls.buttons(pen, cells, list(word.choices), 19)
    pen.place_messages(box.moved(0, box.h)._replace(h=64))
    if word.tally:
        tally, box = box.bottom(56 if box.wide else 120, 2)
        _tally(page, pen, tally)
    if word.footnote:
        footnote, box = (box if picture else box.middle(box.w, 104)).bottom(22, 0)
        pen.text(word.footnote, footnote, 18, theme.FAINT)
    if word.opens and not page.nav.view.trouble:  # The warning takes its room.
        pen.target("See the hand", over._replace(h=over.h + box.h), word.opens)
    if picture and not word.urgent and len(word.choices) < 2:
        view, box = box.left(box.h * 1.6) if box.w > 260 else box.top(box.h * 0.58, 2)
        viewfinder(pen, view, picture, named=False)
    elif word.detail:
        box, detail = box.top(box.h * 0.42, 0)
        pen.prose(word.detail, detail, 18, theme.FAINT)
    pen.text(word.headline, box, 25, font=Font.DISPLAY, wrap=True)


def _urgent(page: Page) -> Word | None:
    game, view, hand = page.game, page.nav.view, page.game.hand
    if view.showing:
        cancel = Choice("Cancel", partial(_stop_showing, page))
        seen = f"{view.shown_so_far} of {TRICKS} read. They stay secret."
        return Word(
            "Show the camera",
            f"{game.name(view.showing)}'s cards",
            seen,
            (cancel,),
            urgent=True,
            facing=view.showing,
        )
    if slip := hand.slip:
        # It names no card: the one that could follow is still in the player's hand.
        must = f"{game.name(slip.seat)} must follow {words.suit(slip.suit)}"
        check = Choice("Check the shown hand", corrections.ask_shown(page, hand.number, slip.seat))
        advice = "Take the card back, or tap it if it was misread."
        return Word("One moment", must, advice, (check,), urgent=True, facing=slip.seat)
    for waiting in game.undecided:
        if waiting.question:
            return _asking(page, waiting)
        if waiting.accusation:
            over = words.which_hand(game, waiting)
            see = Choice("See the proof", page.opens(RulingSheet, waiting.number), controls.MAIN)
            seat = waiting.accusation.seat
            return Word(over, f"Did {waiting.name(seat)} renege?", "", (see,), urgent=True, facing=seat)
    return None


def _stop_showing(page: Page) -> None:
    """Takes back each try since a hand was last read, and not a call that was tapped meanwhile."""
    for entry in reversed(page.game.standing()):
        if isinstance(entry.event, ev.Show) and entry.hand == page.game.hand.number:
            if entry.event.cards:
                break
            page.nav.tap(ev.Undo(entry.id))


def _asking(page: Page, hand: Hand) -> Word:
    """A tap on the question lays out its hand, to remember it by or to put any part of it right."""
    assert hand.question
    anything = hand.call and set(hand.question.answers) == set(map(ev.Result, hand.results))
    return Word(
        f"{words.which_hand(page.game, hand)} »",
        questions.put(hand)[0],
        choices=corrections.results(page, hand) if anything else questions.choices(page, hand),
        urgent=True,
        opens=page.opens(HandPage, hand.number),
        facing=questions.concerns(hand),
    )


def _ordinary(page: Page) -> Word:
    game, hand = page.game, page.game.hand
    over = f"Hand {hand.shown_number} · game to {game.rules.target}"
    if left := round_clock.goal(page.nav):
        over = f"Hand {hand.shown_number} · {left}"
    elif game.rules.hands:
        over = f"Hand {hand.shown_number} of {game.rules.hands}"
    over = "The camera has no picture" if page.nav.camera_trouble else over
    if not hand.call:
        if hand.tricks:
            return Word(over, "Who called trump?", "Tap that suit at the caller's own edge.", urgent=True)
        if hand.upcard == BENNY:
            told = f"{hand.name(hand.dealer)} names trump before looking, and takes it."
            return Word(over, "The Benny is turned up", told, urgent=True, facing=hand.dealer)
        headline, hint = (
            f"{hand.name(hand.dealer)} deals",
            "Whoever calls trump taps that suit at their own edge.",
        )
        choices = [Choice("All passed", partial(page.nav.tap, ev.PassOut()))] if hand.may_pass_out else []
        if len(game.hands) > 1:
            hint = _last_hand(page, game.hands[-2])
            choices = [*review.of_hand(page, game.hands[-2]), *choices]
        return Word(over, headline, hint, tuple(choices))
    swapped = [words.exchange(hand, seat) for seat in Seat if seat in hand.said.exchanged]
    note = swapped[0] if swapped and not hand.winners else words.upcard(hand)
    if page.nav.following and hand.tricks:  # Until it sees a card, the camera may be looking at the ceiling.
        late = hand.out_of_turn
        headline = f"{game.name(late)} played out of turn" if late else words.call(game, hand.call)
        return Word(over, headline, tally=True, urgent=late is not None, footnote=note)
    return Word(over, words.call(game, hand.call), choices=corrections.results(page, hand), footnote=note)


def _last_hand(page: Page, hand: Hand) -> str:
    said = f"Last hand: {words.ending(page.game, hand)}"
    if team := words.scorer(hand.points):
        return f"{said}, {words.signed(hand.points[team])} for {words.team(hand, team)}."
    return f"{said}."


def _tally(page: Page, pen: Pen, box: Box) -> None:
    """The tricks that each team has taken, as little piles. One that either may have taken is a "?"."""
    hand = page.game.hand
    for cell, team in zip(box.columns(2, 16) if box.h < 100 else box.rows(2, 4), Team, strict=True):
        name, row = cell.top(22, 2)
        pen.text(words.team(page.game, team), name, 16, theme.TEAMS[team])
        for place, pile in enumerate(row.middle(142, 30).columns(TRICKS, 7)):
            taken = place < hand.taken(team)
            pen.fill(
                pile, theme.TEAMS[team] if taken else theme.FAINT.faded(0.3), 4, line=0 if taken else 1.5
            )
            if not taken and place < hand.taken(team) + hand.winners.count(None):
                pen.text("?", pile, 20, theme.TEAMS[team])
