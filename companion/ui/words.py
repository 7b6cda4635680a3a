"""The game, in the words that the table uses."""

import re
from types import UnionType

from companion.euchre import events as ev
from companion.euchre.cards import BENNY, Card, Trump
from companion.euchre.game import Game
from companion.euchre.hand import Hand
from companion.euchre.rules import MOST_HANDS, Outcome, Rules
from companion.euchre.score import Score
from companion.euchre.seats import Seat, Side, Team

OUTCOMES = {Outcome.MADE: "Made it", Outcome.MARCH: "All five", Outcome.EUCHRED: "Euchred"}
UNSURE = "Not sure"


def count(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"


def breakable(text: str) -> str:
    """A long path has no space to break at."""
    return re.sub(r"\S{36}(?=\S)", "\\g<0>\n", text)


def suit(trump: Trump) -> str:
    return trump.word


def card(face: Card | None) -> str:
    return f"the {face.name}" if face else "an unseen card"


def team(of: Game | Hand, side: Team) -> str:
    return " & ".join(map(of.name, side.seats))


def side(of: Game | Hand, who: Side) -> str:
    """Names a team or a player. A hand gives those who played it, and a game those who sit there now."""
    return of.side_name(who, " & ") if isinstance(of, Game) else " & ".join(map(of.name, who.seats))


def goal(rules: Rules) -> str:
    if rules.hands == MOST_HANDS and not rules.target:
        return "against the clock"
    ends = [
        f"first to {rules.target}{' by two' * rules.win_by_two}" if rules.target else "",
        count(rules.hands, "hand") if rules.hands else "",
    ]
    return " or ".join(filter(None, ends))


def deck(rules: Rules) -> str:
    benny = BENNY in rules.pack
    return f"{len(rules.pack) - benny} cards{' and the Benny' * benny}"


def which_hand(game: Game, hand: Hand) -> str:
    """Few at a table count the hands, but the score sheet does."""
    ago = game.hand.number - hand.number
    return (
        ("About this hand", "About the last hand")[ago]
        if ago < 2
        else f"Hand {hand.shown_number}, {ago} hands ago"
    )


def call(of: Game | Hand, said: ev.Call) -> str:
    return f"{of.name(said.maker)} called {suit(said.trump)}{', alone' if said.alone else ''}"


def upcard(hand: Hand) -> str:
    """What became of it, once the call tells. It is not named, since to remember it is part of the game."""
    if not (hand.upcard and hand.call):
        return ""
    return "Upcard taken" if hand.ordered_up else "Upcard turned down"


def exchange(hand: Hand, seat: Seat) -> str:
    best = hand.rules.partners_best and (seat.partner in hand.out or not hand.rules.go_under)
    return f"{hand.name(seat)} " + ("took partner's best" if best else "went under")


def guessed(game: Game, hand: Hand, kinds: type | UnionType = ev.Answer) -> bool:
    """Whether the last word of such a kind was the camera's own guess, made with nobody there to ask."""
    said = [each for each in game.standing() if each.hand == hand.number and isinstance(each.event, kinds)]
    return bool(said) and not said[-1].tapped


def ending(game: Game, hand: Hand) -> str:
    """How a hand ended, in a word or two. One that rests on a guess has a question mark."""
    if hand.undealt:
        return "All passed" if isinstance(hand.undealt, ev.PassOut) else "Misdeal"
    if hand.guilty:
        return f"{hand.name(hand.guilty)} reneged"
    if hand.accusation:
        return "Awaits a ruling"
    if not hand.outcome:
        return "Not scored yet" if hand.over else "In play"
    said = "A lone march" if hand.outcome is Outcome.MARCH and hand.loner else OUTCOMES[hand.outcome]
    said += " (set)" * (hand.outcome is Outcome.EUCHRED)
    return said + "?" * (bool(hand.question) or guessed(game, hand))


def scorer(points: Score) -> Team | None:
    """Whose score a hand changed."""
    return next((side for side in Team if points[side]), None)


def signed(points: int) -> str:
    return f"{points:+}".replace("-", "\u2212")


def answer(of: Game | Hand, said: ev.Answer) -> str:
    match said:
        case ev.Call(maker, trump, alone):
            return f"{of.name(maker)}, {suit(trump)}{', alone' if alone else ''}"
        case ev.Challenge(seat) | ev.Deal(seat):
            return of.name(seat) if seat else "Nobody"
        case ev.Played(card=face):
            return face.name.capitalize() if face else UNSURE
        case ev.Result(outcome):
            return OUTCOMES[outcome]


def step(game: Game, entry: ev.Entry) -> str:
    """What undoing this takes back."""
    hand = game.hands[: entry.hand][-1]
    match entry.event:
        case ev.Call(maker, trump, alone):
            return f"{hand.name(maker)}'s {'lone ' if alone else ''}call of {suit(trump)}"
        case ev.Played(trick, seat):
            return f"{hand.name(seat)}'s card in trick {trick}"
        case ev.Show(seat, ()):
            return f"showing {hand.name(seat)}'s hand"
        case ev.Show(seat):
            return f"{hand.name(seat)}'s shown cards"
        case ev.Exchange(seat):
            return f"{hand.name(seat)}'s exchange of cards"
        case ev.Deal(seat):
            return f"making {hand.name(seat)} the dealer"
        case ev.Spotted(seat):
            return f"{hand.name(seat)}'s renege"
        case ev.Substitute(seat, player):
            return f"seating {player.name or seat.name.title()}"
        case ev.SetScore() | ev.Adjust():
            return "the change of score"
        case ev.Finish():
            return "finishing early"
    return f"{_STEPS.get(type(entry.event), 'the result')} of hand {hand.shown_number}"


_STEPS: dict[type, str] = {
    ev.Upcard: "the upcard",
    ev.Challenge: "the challenge",
    ev.PassOut: "the pass-out",
    ev.Misdeal: "the misdeal",
    ev.Claim: "the claim",
    ev.ThrowIn: "the claim or throw-in",
    ev.Reopen: "the reopening",
    ev.Ruling: "the ruling",
}
