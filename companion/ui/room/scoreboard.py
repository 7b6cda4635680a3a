"""The game as anyone in the room may see it. Nothing here names a card."""

from companion.euchre.game import Game
from companion.euchre.hand import Hand
from companion.euchre.rules import MOST_HANDS, Rules
from companion.euchre.seats import Side
from companion.ui import words
from companion.ui.paint import theme

Json = dict[str, object]

_COLORS = {theme.BLUE: "blue", theme.AMBER: "amber", theme.VIOLET: "violet"}


def color(rules: Rules, side: Side) -> str:
    return _COLORS.get(theme.side(rules, side), "")


def scoreboard(game: Game, *, following: bool, where: str = "") -> Json:
    """Tricks are shown only while the camera is `following` the play, since nobody else counts them."""
    hand, playing = game.hand, not game.reached_end
    counted = playing and following and bool(hand.trump and hand.tricks)
    unsure = bool(game.guesses or any(each.over for each in game.undecided))
    sides = [
        {
            "name": words.side(game, side),
            "color": color(game.rules, side),
            "points": game.score[side],
            "unsure": unsure,
            "tricks": hand.taken(side) if counted else None,
            "won": side == game.winner,
        }
        for side in game.seating.sides
    ]
    unseen = hand.winners.count(None) if counted else 0
    notes = [
        f"{_dealer(game)} dealt" if playing and hand.trump else "",
        _last_hand(game) if playing and not hand.trump else "",
        f"{words.count(unseen, 'trick')} not seen" if unseen else "",
        "The table has yet to confirm this score" if unsure else "",
    ]
    return {
        "title": " · ".join(filter(None, (where, _progress(game)))),
        "sides": sides,
        "trump": _trump(hand) if playing else None,
        "headline": _headline(game),
        "notes": [*filter(None, notes)],
    }


def _progress(game: Game) -> str:
    rules, number = game.rules, game.hand.shown_number
    if game.over:
        return "Final score"
    if rules.target:
        return f"Hand {number} · game to {rules.target}"
    return f"Hand {number}" if rules.hands == MOST_HANDS else f"Hand {number} of {rules.hands}"


def _trump(hand: Hand) -> Json | None:
    if not hand.trump:
        return None
    said = f"{'Probably ' * hand.trump_inferred}{words.suit(hand.trump)}".capitalize()
    return {"letter": str(hand.trump), "words": said, "inferred": hand.trump_inferred}


def _headline(game: Game) -> str:
    hand = game.hand
    if game.winner:
        return f"{words.side(game, game.winner)} win{'s' * (not game.seating.partnered)}!"
    if game.reached_end:
        return "A tie!" if game.over else "No winner yet"
    if hand.call:
        return words.call(game, hand.call)
    if hand.trump:  # Who called is only a guess, so it is left out.
        return f"{'Probably' if hand.trump_inferred else 'Playing'} {words.suit(hand.trump)}"
    return f"{_dealer(game)} to deal" if game.rules.scorepad else f"{_dealer(game)} deals"


def _dealer(game: Game) -> str:
    """A scorepad knows only its teams."""
    dealer = game.hand.dealer
    return words.side(game, dealer.team) if game.rules.scorepad else game.name(dealer)


def _last_hand(game: Game) -> str:
    if len(game.hands) < 2:
        return ""
    last = game.hands[-2]
    if last.undealt:
        return f"Last hand: {words.ending(game, last).lower()}"
    scored = [side for side in game.seating.sides if last.points[side]]
    if not scored or last.guess or last.question:
        return ""
    who = " and ".join(words.side(game, side) for side in scored)
    return f"Last hand: {words.signed(last.points[scored[0]])} for {who}"
