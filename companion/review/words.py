"""The review in a player's words. It says what the cards bear out, and names the play, not the player."""

from companion.euchre.cards import Card, Rank, Trump
from companion.euchre.game import Game
from companion.euchre.hand import Hand
from companion.euchre.position import Position
from companion.euchre.rules import Outcome
from companion.euchre.score import Score
from companion.review.advice import CallAdvice
from companion.review.game import FinePlay, GameReview, Luck
from companion.review.hand import BestPlay, HandReview, Judged, Mistake, Verdict
from companion.review.reasons import Because, loser_led_early

_WITH_BEST_PLAY = {
    Outcome.EUCHRED: "it would have been euchred",
    Outcome.MADE: "it would have been made",
    Outcome.MARCH: "it would have been a march",
}
_REASONS = {
    Because.DRAWS_LAST_TRUMP: "that would have drawn the last of the other side's trumps",
    Because.WINS_TRICK: "that would have won the trick",
    Because.PARTNER_TRUMPS: "{partner} would have trumped the trick with {card}",
    Because.PARTNER_WINS: "{partner} would have won the trick with {card}",
    Because.WINS_LATER: "{card} would then have won trick {trick}",
    Because.SAVES: "that would have saved {card} to win trick {trick}",
}
_PAST = {
    "leading": "led",
    "playing": "played",
    "throwing": "threw",
    "trumping with": "trumped with",
    "undertrumping with": "undertrumped with",
}
_IN_FAIRNESS = {
    Verdict.GUESS: " That was hard to know at the time.",
    Verdict.UNLUCKY: " At the time, the card played was the better bet.",
}


def uncalled(hand: Hand) -> str:
    return "Nobody played this hand." if hand.undealt else "Nobody said who called this hand."


def sentence(review: HandReview) -> str:
    """The answer to "could we have made it?", or whatever the table would ask of this result."""
    hand, evidence = review.hand, review.evidence
    if hand.guilty:
        settled = "A renege settled it"
        if not evidence.line:
            return f"{settled}."
        return f"{settled}; with best play {_WITH_BEST_PLAY[review.outcome_from(evidence.line.moments[0])]}."
    if hand.accusation:
        return "The table has yet to rule on this hand."
    if not hand.outcome:
        return "This hand has no result yet."
    if not any(evidence.known.values()):
        return "No cards were recorded, so there is no telling."
    if not review.adds_up:
        return "The cards on record don't add up, so there is no telling."
    best = review.best_play
    unseen = f"the {'card' if evidence.unseen == 1 else f'{evidence.unseen} cards'} that went unseen"
    if not (best and best.end):
        return f"There is no telling without {unseen}."
    if _counts(review, best.end, hand.outcome):
        return f"Play stopped too soon: with best play from there {_WITH_BEST_PLAY[best.end]}."
    if review.turning:
        said = _could_have(review, review.turning)
    elif chances := _chances(review, best, hand.outcome):
        return f"It depends on {unseen}: {chances}."
    else:
        said = _nothing(review)
    return said if evidence.line else f"However the unseen cards lay, {_lower(said)}"


def _chances(review: HandReview, best: BestPlay, result: Outcome) -> str:
    """Says in how many of the possible deals the result could have been another, if in any."""
    for missed in (Outcome.EUCHRED, Outcome.MADE, Outcome.MARCH):
        ways = [outcomes for outcomes in best.within_reach if missed in outcomes]
        if ways and _counts(review, missed, result):
            if result is Outcome.EUCHRED:  # A march would have made it too.
                ways = [outcomes for outcomes in best.within_reach if outcomes != {result}]
            count = "all" if len(ways) == len(best.within_reach) else f"{len(ways)} of the"
            return f"{_lower(_could(missed, result))} in {count} {len(best.within_reach)} possible deals"
    return ""


def _could(missed: Outcome, result: Outcome) -> str:
    if result is Outcome.EUCHRED:
        return "It could have been made"
    if missed is Outcome.MARCH:
        return "All five could have been taken"
    return "It could have been euchred" if missed is Outcome.EUCHRED else "The march could have been stopped"


def _lower(words: str) -> str:
    return words[0].lower() + words[1:]


def _counts(review: HandReview, one: Outcome, other: Outcome) -> bool:
    """Whether the difference is one that the game can feel."""
    return review.gain(one) != review.gain(other)


def _could_have(review: HandReview, judged: Judged) -> str:
    swing, better, verdict = judged
    assert review.hand.outcome
    said = f"{_could(swing.missed, review.hand.outcome)} by {_deed(swing.position, better, swing.card)}"
    if reason := review.reason:
        partner = "the partner" if review.hand.seating.partnered else "the other defender"
        winner = card(reason.card, review.contract.trump)
        said += ": " + _REASONS[reason.because].format(partner=partner, card=winner, trick=reason.trick)
    return f"{said}.{_IN_FAIRNESS.get(verdict, '') if verdict else ''}"


def _nothing(review: HandReview) -> str:
    """Says that best play changes nothing. People go wrong, so it claims nothing of other play."""
    contract, outcome, line = review.contract, review.hand.outcome, review.evidence.line
    if outcome is Outcome.MARCH and _counts(review, Outcome.MADE, Outcome.MARCH):
        return "Against best play, the march could not have been stopped."
    if outcome is Outcome.EUCHRED:
        said = "Against best play, it could not have been made."
    elif _counts(review, Outcome.MADE, Outcome.MARCH):
        said = "Against best play, neither side could have done better."
    else:
        return "Against best play, it could not have been stopped."
    if line and (loser := loser_led_early(contract, line)):
        kept = card(loser, contract.trump)
        said += f" But leading {kept} last might have made a defender throw the wrong card."
    return said


def call(review: HandReview) -> str:
    """How often the maker's hand makes it, with a partner and alone. Empty if that hand is not known."""
    if not (advice := review.call):
        return ""
    together, alone = advice.with_partner, advice.alone
    said = f"{_verdict(review, advice)}: that hand makes it {_percent(together.makes)} of the time"
    if not review.hand.seating.partnered:
        return f"{said}."
    tempting = review.contract.call.alone or alone.marches >= 0.125
    march = f" (all five, {_percent(alone.marches)})" * tempting
    if review.needless_loner:
        said += f" with a partner (all five, {_percent(together.marches)})"
    else:
        said += " with a partner"
    return f"{said}, and {_percent(alone.makes)} alone{march}."


def _verdict(review: HandReview, advice: CallAdvice) -> str:
    contract, better_alone = review.contract, advice.alone.beats(advice.with_partner)
    if review.needless_loner and not better_alone:
        how = "Better with a partner" if advice.alone.marches < 1 else "As good with a partner"
        return (
            f"{how}, since {'one point' if review.stakes.makers == 1 else 'a march together'} wins the game"
        )
    if contract.stuck and not contract.loner:
        return "The dealer was stuck"
    if review.long_shot:
        return "A long shot"
    if better_alone and not contract.loner:
        return "Worth going alone"
    if contract.loner and not contract.must_go_alone and advice.needs_partner:
        return "Better with a partner"
    return "A fair call" if advice.odds(alone=contract.call.alone).expected >= 0 else "A thin call"


def who(review: HandReview) -> str:
    """Names whoever played the turning card, for a table that asks."""
    assert review.turning
    swing = review.turning.swing
    deed = f"{_PAST[_verb(swing.position, swing.card)]} {card(swing.card, review.contract.trump)}"
    return f"{review.hand.name(swing.seat)} {deed} at trick {len(swing.position.tricks) + 1}."


def mistake(review: HandReview, slip: Mistake) -> str:
    deed = _deed(slip.position, slip.better, slip.card)
    return f"{review.hand.name(slip.seat)} would have gained {slip.margin:.1f} points on average by {deed}."


def play_of_the_game(play: FinePlay | None) -> str:
    if not play:
        return "No one card stood out."
    hand, seat, trump = play.review.hand, play.position.waiting[0], play.review.contract.call.trump
    if seat in play.review.contract.makers:
        loss = "been euchred" if play.otherwise is Outcome.EUCHRED else "lost the march"
    else:
        loss = "let the makers take all five" if play.otherwise is Outcome.MARCH else "let it be made"
    deed = f"{_PAST[_verb(play.position, play.card)]} {card(play.card, trump)}"
    return (
        f"{hand.name(seat)} {deed} at trick {len(play.position.tricks) + 1} of hand {hand.shown_number}; "
        f"{card(play.instead, trump)} would have {loss}."
    )


def luck(review: GameReview) -> str:
    game, figures = review.game, review.luck
    if not figures.hands:
        return "Too few cards were seen to tell luck from play."
    (lucky, luck_by), (skilled, skill_by) = (
        _favored(game, each) for each in (figures.dealt, figures.scored - figures.dealt)
    )
    whom = "" if skill_by and skilled == lucky else f" favored {skilled}"
    said = f"The cards favored {lucky}{luck_by}, and the play{whom}{skill_by}."
    counted = sum(hand.over and not hand.undealt for hand in game.hands)
    return said if figures.hands == counted else f"{said} That is over {figures.hands} of {counted} hands."


def _favored(game: Game, points: Score) -> tuple[str, str]:
    """Gives whoever has the most points, and by how many. Two of three players may share that."""
    most, *others = sorted({points[side] for side in game.seating.sides}, reverse=True)
    if not others:
        return "nobody", ""
    names = (game.side_name(side, " & ") for side in game.seating.sides if points[side] == most)
    return " and ".join(names), f" by {most - others[0]} point{'s' * (most - others[0] != 1)}"


def luck_rows(figures: Luck) -> dict[str, Score]:
    """The points add up to the score sheet's, with a row for whatever the review leaves out."""
    left_out = {"Scored in these hands": figures.scored, "Points not reviewed": figures.not_reviewed}
    return {
        "The cards were worth": figures.dealt,
        **(left_out if figures.not_reviewed != Score() else {}),
        "The score": figures.scored + figures.not_reviewed,
        "Mistakes that cost": figures.mistakes,
        "Guesses that cost": figures.guesses,
        "Long shots euchred": figures.long_shots,
    }


def card(face: Card, trump: Trump) -> str:
    if face.rank is Rank.JACK and face.suit_under(trump) is trump:
        return "the right bower" if face.suit is trump else "the left bower"
    return f"the {face.name}"


def _deed(position: Position, better: Card, played: Card) -> str:
    """Words a play, as in `leading the right bower at trick 2`."""
    trump, verb = position.trump, _verb(position, better)
    assert trump
    kept = f" and keeping {card(played, trump)}" if verb == "throwing" else ""
    return f"{verb} {card(better, trump)}{kept} at trick {len(position.tricks) + 1}"


def _verb(position: Position, face: Card) -> str:
    trump = position.trump
    assert trump
    if not position.laid:
        return "leading"
    if face.suit_under(trump) is position.led:
        return "playing"
    if face.suit_under(trump) is not trump:
        return "throwing"
    seat = position.waiting[0]
    return "trumping with" if position.lay(seat, face).winning is seat else "undertrumping with"


def _percent(share: float) -> str:
    """No finer than the sampling can tell. A sample cannot show that something is certain."""
    rounded = 5 * round(share * 20)
    return "over 95%" if rounded == 100 else "under 5%" if rounded == 0 else f"{rounded}%"
