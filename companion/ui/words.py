"""The game, in the words that the table uses."""

import re

from companion.euchre import events as ev
from companion.euchre.cards import Card, Trump
from companion.euchre.game import Game
from companion.euchre.hand import Hand
from companion.euchre.rules import Outcome, Rules
from companion.euchre.score import Score
from companion.euchre.seats import Team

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


def team(game: Game, side: Team) -> str:
    return " & ".join(map(game.name, side.seats))


def goal(rules: Rules) -> str:
    ends = [
        f"first to {rules.target}" if rules.target else "",
        count(rules.hands, "hand") if rules.hands else "",
    ]
    return " or ".join(filter(None, ends))


def which_hand(game: Game, hand: Hand) -> str:
    """Nobody at a table counts the hands."""
    ago = game.hand.number - hand.number
    return ("About this hand", "About the last hand")[ago] if ago < 2 else f"From {ago} hands ago"


def call(game: Game, said: ev.Call) -> str:
    return f"{game.name(said.maker)} called {suit(said.trump)}{', alone' if said.alone else ''}"


def upcard(hand: Hand) -> str:
    """What became of it, once the call tells. It is not named, since to remember it is part of the game."""
    if not (hand.upcard and hand.call):
        return ""
    return "Upcard taken" if hand.ordered_up else "Upcard turned down"


def ending(game: Game, hand: Hand) -> str:
    """How a hand ended, in a word or two."""
    if hand.undealt:
        return "All passed" if isinstance(hand.undealt, ev.PassOut) else "Misdeal"
    if hand.guilty:
        return f"{game.name(hand.guilty)} reneged"
    if hand.accusation:
        return "Awaits a ruling"
    if hand.outcome is Outcome.MARCH and hand.loner:
        return "A lone march"
    return OUTCOMES[hand.outcome] if hand.outcome else "Not scored yet" if hand.over else "In play"


def scorer(points: Score) -> Team | None:
    """Whose score a hand changed."""
    return next((side for side in Team if points[side]), None)


def signed(points: int) -> str:
    return f"{points:+}".replace("-", "\u2212")


def answer(game: Game, said: ev.Answer) -> str:
    match said:
        case ev.Call(maker, trump, alone):
            return f"{game.name(maker)}, {suit(trump)}{', alone' if alone else ''}"
        case ev.Challenge(seat) | ev.Deal(seat):
            return game.name(seat) if seat else "Nobody"
        case ev.Played(card=face):
            return face.name.capitalize() if face else UNSURE
        case ev.Result(outcome):
            return OUTCOMES[outcome]


def step(game: Game, entry: ev.Entry) -> str:
    """What undoing this takes back."""
    match entry.event:
        case ev.Call(maker, trump, alone):
            return f"{game.name(maker)}'s {'lone ' if alone else ''}call of {suit(trump)}"
        case ev.Played(trick, seat):
            return f"{game.name(seat)}'s card in trick {trick}"
        case ev.Show(seat, ()):
            return f"showing {game.name(seat)}'s hand"
        case ev.Show(seat):
            return f"{game.name(seat)}'s shown cards"
        case ev.Deal(seat):
            return f"making {game.name(seat)} the dealer"
        case ev.Spotted(seat):
            return f"{game.name(seat)}'s renege"
    return (
        f"{_STEPS.get(type(entry.event), 'the result')} of hand {game.hands[: entry.hand][-1].shown_number}"
    )


_STEPS: dict[type, str] = {
    ev.SetScore: "the score set at the start",
    ev.Adjust: "the score set at the start",
    ev.Upcard: "the upcard",
    ev.Challenge: "the challenge",
    ev.PassOut: "the pass-out",
    ev.Misdeal: "the misdeal",
    ev.Claim: "the claim",
    ev.ThrowIn: "the throw-in",
    ev.Reopen: "the reopening",
    ev.Ruling: "the ruling",
}
