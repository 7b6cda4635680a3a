"""The game, in the words that the table uses."""

from companion.euchre import events as ev
from companion.euchre.cards import Card, Suit
from companion.euchre.game import Game
from companion.euchre.hand import Hand
from companion.euchre.rules import Outcome, Rules
from companion.euchre.score import Score
from companion.euchre.seats import Team

OUTCOMES = {Outcome.MADE: "Made it", Outcome.MARCH: "All five", Outcome.EUCHRED: "Euchred"}


def count(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"


def suit(trump: Suit) -> str:
    return trump.name.lower()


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


def question(game: Game, hand: Hand, asked: ev.Question) -> str:
    match asked.answers[0]:
        case ev.Call():
            return "The cards do not fit. What was called?" if hand.call else "What was called?"
        case ev.Challenge():
            return "Who challenged?"
        case ev.Deal():
            return "Who dealt?"
        case ev.Played(trick, seat):
            return f"What did {game.name(seat)} play in trick {trick}?"
        case ev.Result():
            return f"How did {team(game, hand.call.maker.team) if hand.call else 'the makers'} do?"


def answer(game: Game, said: ev.Answer) -> str:
    match said:
        case ev.Call(maker, trump, alone):
            return f"{game.name(maker)}, {suit(trump)}{', alone' if alone else ''}"
        case ev.Challenge(seat) | ev.Deal(seat):
            return game.name(seat) if seat else "Nobody"
        case ev.Played(card=face):
            return face.name.capitalize() if face else "Nobody saw"
        case ev.Result(outcome):
            return OUTCOMES[outcome]


def step(game: Game, entry: ev.Entry) -> str:
    """What undoing this takes back."""
    match entry.event:
        case ev.Call(maker, trump, alone):
            return f"{game.name(maker)}'s {'lone ' if alone else ''}call of {suit(trump)}"
        case ev.Played(trick, seat):
            return f"{game.name(seat)}'s card in trick {trick}"
        case ev.Show(seat):
            return f"showing {game.name(seat)}'s hand"
        case ev.Deal(seat):
            return f"making {game.name(seat)} the dealer"
        case ev.Spotted(seat):
            return f"{game.name(seat)}'s renege"
    return f"{_STEPS.get(type(entry.event), 'the result')} of hand {entry.hand}"


_STEPS: dict[type, str] = {
    ev.SetScore: "the score set at the start",
    ev.Upcard: "the upcard",
    ev.Challenge: "the challenge",
    ev.PassOut: "the pass-out",
    ev.Misdeal: "the misdeal",
    ev.Claim: "the claim",
    ev.ThrowIn: "the throw-in",
    ev.Reopen: "the reopening",
    ev.Ruling: "the ruling",
}
