"""Takes the players' place when a film is followed with nobody at the table."""

from companion.euchre import events as ev
from companion.euchre.game import Game
from companion.euchre.hand import Hand
from companion.euchre.position import TRICKS
from companion.tracking.follower import first_live_hand

_MOST_ANSWERS = 20  # Each answer settles something, so a hand runs out of questions long before this.


class StandIn:
    """Upholds each accusation, and gives each question its likeliest answer."""

    def __init__(self) -> None:
        self.answers: dict[int, list[ev.Answer]] = {}
        """What it has answered, by hand."""
        self.put_off: set[int] = set()
        """The hands whose dealer a table would have been asked about, where it waits for more play."""

    def next_word(self, game: Game, *, finished: bool) -> tuple[ev.Event, int] | None:
        """The ruling or answer that is due, with its hand. The caller is to write it down."""
        for hand in game.hands:
            if renege := hand.accusation:
                return ev.Ruling(renege.seat, renege.trick, upheld=True), hand.number
            question = hand.question or hand.guess
            if question and len(self.answers.get(hand.number, ())) < _MOST_ANSWERS:
                past = finished or hand.number < first_live_hand(game)
                if (answer := question.answers[0]) == ev.Deal(hand.dealer) and not finished:
                    self.put_off.add(hand.number)  # Later hands may yet show that this answer is wrong.
                elif _is_due(answer, hand, past):
                    if isinstance(answer, ev.Deal):
                        self.put_off.discard(hand.number)
                    self.answers.setdefault(hand.number, []).append(answer)
                    return answer, hand.number
        return None


def _is_due(answer: ev.Answer, hand: Hand, past: bool) -> bool:
    """What a tap or more play may yet settle waits until the hand is past."""
    seen = sum(card is not None for trick in hand.tricks for _, card in trick.plays)
    if isinstance(answer, ev.Trumps) and hand.trump_inferred:
        # It may bring an accusation, so it is confirmed only where the cards leave no doubt.
        return bool(hand.said.watched and hand.said.watched.trump is answer.trump) and (past or hand.over)
    laid_down = hand.said.watched and hand.said.watched.laid_down
    if isinstance(answer, ev.Result | ev.Claim):
        # A hand that was mostly unseen gets no points by guess.
        return past and bool(laid_down or 2 * seen >= TRICKS * len(hand.position.seats))
    return bool(seen) and (past or (hand.over and not isinstance(answer, ev.Makers)))
