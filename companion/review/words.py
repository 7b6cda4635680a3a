"""The review in a player's words. Each sentence is true of perfect play, and blames nobody for hindsight."""

from companion.euchre.cards import Card, Rank, Trump
from companion.euchre.game import Game
from companion.euchre.hand import Hand
from companion.euchre.position import Position
from companion.euchre.rules import Outcome
from companion.euchre.score import Score
from companion.euchre.seats import Team
from companion.review.game import FinePlay, GameReview, Luck
from companion.review.hand import Course, HandReview, Judged, Mistake, Verdict

_WITH_BEST_PLAY = {
    Outcome.EUCHRED: "it would have been euchred",
    Outcome.MADE: "it would have been made",
    Outcome.MARCH: "it would have been a march",
}
_EXCUSES = {
    Verdict.GUESS: ", but it was a guess that went wrong",
    Verdict.UNLUCKY: ", but the card played was the better bet",
    None: "",
}


def uncalled(hand: Hand) -> str:
    return "Nobody played this hand." if hand.undealt else "This hand has no call."


def sentence(review: HandReview) -> str:
    """The answer to "could we have made it?", or whatever the table would ask of this result."""
    hand, record = review.hand, review.record
    if hand.guilty:
        settled = f"{hand.name(hand.guilty)}'s renege settled it"
        if not record.line:
            return f"{settled}."
        return f"{settled}; with best play {_WITH_BEST_PLAY[review.outcome_from(record.line.moments[0])]}."
    if hand.accusation:
        return "The table has yet to rule on this hand."
    if not hand.outcome:
        return "This hand has no result yet."
    if not any(record.known.values()):
        return "No cards were recorded, so there is no telling."
    if not review.adds_up:
        return "The cards on record don't add up, so there is no telling."
    course = review.course
    unseen = f"the {'card' if record.unseen == 1 else f'{record.unseen} cards'} that went unseen"
    if not (course and course.end):
        return f"There is no telling without {unseen}."
    if _counts(review, course.end, hand.outcome):
        return f"Play stopped too soon: with best play from there {_WITH_BEST_PLAY[course.end]}."
    if review.turning:
        said = _could_have(review, review.turning)
    elif chances := _chances(review, course, hand.outcome):
        return f"It depends on {unseen}: {chances}."
    else:
        said = _nothing(review)
    return f"{said}." if record.line else f"However the unseen cards lay, {_lower(said)}."


def _chances(review: HandReview, course: Course, result: Outcome) -> str:
    """In how many of the possible deals the result could have been another. Empty if in none."""
    for missed in (Outcome.EUCHRED, Outcome.MADE, Outcome.MARCH):
        ways = [outcomes for outcomes in course.within_reach if missed in outcomes]
        if ways and _counts(review, missed, result):
            if result is Outcome.EUCHRED:  # A march would have made it too.
                ways = [outcomes for outcomes in course.within_reach if outcomes != {result}]
            count = "all" if len(ways) == len(course.within_reach) else f"{len(ways)} of the"
            return f"{_lower(_could(missed, result))} in {count} {len(course.within_reach)} possible deals"
    return ""


def _could(missed: Outcome, result: Outcome) -> str:
    if result is Outcome.EUCHRED:
        return "It could have been made"
    if missed is Outcome.MARCH:
        return "All five were there"
    return "It could have been euchred" if missed is Outcome.EUCHRED else "The march could have been stopped"


def _lower(words: str) -> str:
    return words[0].lower() + words[1:]


def _counts(review: HandReview, one: Outcome, other: Outcome) -> bool:
    """Whether the difference is one that the game can feel."""
    contract = review.contract
    return contract.points(one, contract.makers) != contract.points(other, contract.makers)


def _could_have(review: HandReview, judged: Judged) -> str:
    turn, better, verdict = judged
    assert review.hand.outcome
    could = _could(turn.missed, review.hand.outcome)
    name, deed = review.hand.name(turn.seat), _deed(turn.position, better, turn.card)
    if verdict is Verdict.MISTAKE:
        return f"{could}: {name} should have {deed}"
    return f"{could} if {name} had {deed}{_EXCUSES[verdict]}"


def _nothing(review: HandReview) -> str:
    if review.hand.outcome is Outcome.EUCHRED:
        return "Nothing would have saved it"
    if not _counts(review, Outcome.MADE, Outcome.MARCH):
        return "Nothing would have stopped it"
    if review.hand.outcome is Outcome.MARCH:
        return "Nothing would have stopped the march"
    return "Nothing would have stopped it, and there was no march in it"


def call(review: HandReview) -> str:
    """How often the maker's hand makes it, with a partner and alone. Empty if that hand is not known."""
    if not (advice := review.call):
        return ""
    contract, together, alone = review.contract, advice.with_partner, advice.alone
    made = advice.odds(alone=contract.call.alone)
    if contract.stuck and not contract.call.alone:
        verdict = f"{review.hand.name(contract.dealer)} was stuck"
    elif review.long_shot:
        verdict = "A long shot"
    elif not contract.call.alone and alone.beats(together):
        verdict = "Worth going alone"
    elif contract.call.alone and not contract.must_go_alone and advice.needs_partner:
        verdict = "Better with a partner"
    else:
        verdict = "A fair call" if made.expected >= 0 else "A thin call"
    tempting = contract.call.alone or alone.marches >= 0.125
    return (
        f"{verdict}: that hand makes it {_percent(together.makes)} of the time with a partner, "
        f"and {_percent(alone.makes)} alone{f' (all five, {_percent(alone.marches)})' * tempting}."
    )


def mistake(review: HandReview, slip: Mistake) -> str:
    deed = _deed(slip.position, slip.better, slip.card)
    return (
        f"{review.hand.name(slip.seat)} should have {deed}: it is worth {slip.margin:.1f} points on average."
    )


def play_of_the_game(play: FinePlay | None) -> str:
    if not play:
        return "No one card stood out."
    hand, seat, trump = play.review.hand, play.position.waiting[0], play.review.contract.call.trump
    if seat.team is play.review.contract.makers:
        loss = "been euchred" if play.otherwise is Outcome.EUCHRED else "lost the march"
    else:
        loss = "let the makers take all five" if play.otherwise is Outcome.MARCH else "let it be made"
    deed = f"{_verb(play.position, play.card, past=True)} {card(play.card, trump)}"
    return (
        f"{hand.name(seat)} {deed} at trick {len(play.position.tricks) + 1} of hand {hand.shown_number}; "
        f"{card(play.instead, trump)} would have {loss}."
    )


def luck(review: GameReview) -> str:
    game, figures = review.game, review.luck
    if not figures.hands:
        return "Too few cards were seen to tell luck from play."
    cards, play = figures.dealt, figures.scored - figures.dealt
    dealt, played = "The cards were even", "the play was even"
    if cards.leader:
        dealt = f"The cards favored {team(game, cards.leader)} by {_lead(cards)}"
    if play.leader:
        who = "them" if play.leader is cards.leader else team(game, play.leader)
        played = f"the play favored {who} by {_lead(play)}"
    said = f"{dealt}, and {played}."
    counted = sum(each.hand.over for each in review.hands.values())
    return said if figures.hands == counted else f"{said} That is over {figures.hands} of {counted} hands."


def luck_rows(figures: Luck) -> dict[str, Score]:
    return {
        "The cards were worth": figures.dealt,
        "Points scored": figures.scored,
        "Mistakes that cost": figures.mistakes,
        "Guesses gone wrong": figures.guesses,
        "Long shots euchred": figures.long_shots,
    }


def team(game: Game, side: Team) -> str:
    return " & ".join(map(game.name, side.seats))


def card(face: Card, trump: Trump) -> str:
    if face.rank is Rank.JACK and face.suit_under(trump) is trump:
        return "the right bower" if face.suit is trump else "the left bower"
    return f"the {face.name}"


def _deed(position: Position, better: Card, played: Card) -> str:
    """What is to follow "should have"."""
    trump, verb = position.trump, _verb(position, better, past=False)
    assert trump
    kept = f" and kept {card(played, trump)}" if verb == "thrown" else ""
    return f"{verb} {card(better, trump)}{kept} at trick {len(position.tricks) + 1}"


def _verb(position: Position, face: Card, *, past: bool) -> str:
    trump = position.trump
    assert trump
    if not position.laid:
        return "led"
    if face.suit_under(trump) is position.led:
        return "played"
    if face.suit_under(trump) is not trump:
        return "threw" if past else "thrown"
    seat = position.waiting[0]
    return "trumped with" if position.lay(seat, face).winning is seat else "undertrumped with"


def _lead(points: Score) -> str:
    lead = abs(points.ns - points.ew)
    return f"{lead} point{'s' * (lead != 1)}"


def _percent(share: float) -> str:
    """No finer than the sampling can tell. A sample cannot show that something is certain."""
    rounded = 5 * round(share * 20)
    return "over 95%" if rounded == 100 else "under 5%" if rounded == 0 else f"{rounded}%"
