"""The game, in the words that the table uses."""

import re
from types import UnionType

from companion.euchre import events as ev
from companion.euchre.cards import BENNY, NO_TRUMP, Card, Trump
from companion.euchre.game import Game
from companion.euchre.hand import Hand
from companion.euchre.rules import MOST_HANDS, Outcome, Rules
from companion.euchre.score import Score
from companion.euchre.seats import Seat, Side

OUTCOMES = {Outcome.MADE: "Made it", Outcome.MARCH: "All five", Outcome.EUCHRED: "Euchred"}
UNSURE = "Not sure"
CHAIRS = {
    Seat.NORTH: "Across from you",
    Seat.EAST: "On your right",
    Seat.SOUTH: "In your chair",
    Seat.WEST: "On your left",
}
"""Where each seat is, to someone who has the screen the right way up."""


def count(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"


def breakable(text: str) -> str:
    """Breaks a long path, which has no space for a line to end at."""
    return re.sub(r"\S{36}(?=\S)", "\\g<0>\n", text)


def suit(trump: Trump) -> str:
    return trump.word


def card(face: Card | None) -> str:
    return f"the {face.name}" if face else "an unseen card"


def side(of: Game | Hand, who: Side) -> str:
    """Names a team or a player. A hand gives those who played it, and a game those who sit there now."""
    return of.side_name(who, " & ") if isinstance(of, Game) else " & ".join(map(of.name, who.seats))


def makers(hand: Hand) -> str:
    return side(hand, hand.seating.side_of(hand.contract.maker)) if hand.contract else "the makers"


def standing(game: Game) -> str:
    """Gives each side with its score."""
    return ", ".join(f"{side(game, each)} {game.score[each]}" for each in game.seating.sides)


def victory(game: Game) -> str:
    """Says who won a game that is over. A team's own name may be singular or plural, so it has no verb."""
    if not (winner := game.winner):
        return "A tie!"
    if any(game.start.teams):
        return f"A win for {side(game, winner)}!"
    return f"{side(game, winner)} {'wins' if isinstance(winner, Seat) else 'win'}!"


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
    """Says how long ago a hand was, since few at a table count them."""
    ago = game.hand.number - hand.number
    return ("This hand", "The last hand")[ago] if ago < 2 else f"Hand {hand.shown_number}, {ago} hands ago"


def call(of: Game | Hand, said: ev.Call) -> str:
    return f"{of.name(said.maker)} called {suit(said.trump)}{', alone' if said.alone else ''}"


def trump_is(hand: Hand) -> str:
    """Names trump, as no more than likely where only the cards say so."""
    if not hand.trump:
        return "Watching for trump"
    if hand.trump_inferred:
        return f"It looks like {hand.trump.word}"
    return "No trump" if hand.trump is NO_TRUMP else f"{hand.trump.word.capitalize()} are trump"


def upcard(hand: Hand) -> str:
    """Says what became of the upcard, without naming it: to remember it is part of the game."""
    if not (hand.upcard and hand.call):
        return ""
    return "Upcard taken" if hand.ordered_up else "Upcard turned down"


def exchange(hand: Hand, seat: Seat) -> str:
    best = hand.rules.partners_best and (seat.partner in hand.out or not hand.rules.go_under)
    return f"{hand.name(seat)} " + ("took partner's best" if best else "went under")


def guessed(game: Game, hand: Hand, kinds: type | UnionType = ev.Answer) -> bool:
    """Tells whether the last word of such a kind was a guess, made with nobody there to ask."""
    said = [each for each in game.standing() if each.hand == hand.number and isinstance(each.event, kinds)]
    return bool(said) and not said[-1].tapped


def ending(game: Game, hand: Hand) -> str:
    """Says how a hand ended, in a word or two. One that rests on a guess has a question mark."""
    if hand.undealt:
        return "All passed" if isinstance(hand.undealt, ev.PassOut) else "Misdeal"
    if hand.guilty:
        return f"{hand.name(hand.guilty)} reneged"
    if hand.accusation:
        return "Awaits a ruling"
    if not hand.outcome:
        if isinstance(hand.said.ending, ev.Points):
            return "Scored"
        return "Not scored yet" if hand.over else "In play"
    said = "A lone march" if hand.outcome is Outcome.MARCH and hand.loner else OUTCOMES[hand.outcome]
    return said + "?" * (bool(hand.question or hand.guess) or guessed(game, hand))


def scorers(hand: Hand) -> list[Side]:
    """Gives the sides whose score a hand changed."""
    return [each for each in hand.seating.sides if hand.points[each]]


def gains(of: Game | Hand, points: Score) -> str:
    """Says who gets what, such as "+2 for Ann & Cy"."""
    named: dict[int, list[str]] = {}
    for each in filter(points.__getitem__, of.seating.sides):
        named.setdefault(points[each], []).append(side(of, each))
    return ", ".join(f"{signed(number)} for {' and '.join(names)}" for number, names in named.items())


def result(game: Game, hand: Hand) -> str:
    """Says how a hand ended, and who scored."""
    points = gains(game if game.rules.scorepad else hand, hand.points)
    return (
        points
        if points and ending(game, hand) == "Scored"
        else ", ".join(filter(None, (ending(game, hand), points)))
    )


def spoken_ending(game: Game, hand: Hand) -> str:
    said = ending(game, hand)
    return "" if said == "Scored" else f"Probably {said[:-1].lower()}." if said.endswith("?") else f"{said}."


def spoken_score(game: Game) -> str:
    said = f"{standing(game)}. {victory(game)}" if game.over else f"{standing(game)}."
    return said.replace(" & ", " and ")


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
        case ev.Trumps(trump):
            return trump.word.capitalize() if trump else UNSURE
        case ev.Makers(who) | ev.Claim(who):
            return side(of, who)
        case ev.Result(outcome):
            return OUTCOMES[outcome]


def step(game: Game, entry: ev.Entry) -> str:
    """Says what undoing this entry takes back."""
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
    ev.Trumps: "the trump",
    ev.Makers: "the caller",
    ev.Points: "the points",
    ev.Challenge: "the challenge",
    ev.PassOut: "the passing",
    ev.Misdeal: "the misdeal",
    ev.Claim: "the claim",
    ev.ThrowIn: "the throw-in",
    ev.Reopen: "the reopening",
    ev.Ruling: "the ruling",
}
