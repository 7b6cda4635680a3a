"""Decides whether a finished hand's points can be trusted, and what to ask when they cannot."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from companion.euchre import events as ev
from companion.euchre.cards import Card
from companion.euchre.contract import Contract
from companion.euchre.position import TRICKS, Position, Trick
from companion.euchre.rules import Outcome
from companion.euchre.seats import Seat
from companion.review import claims
from companion.tracking.facts import Facts
from companion.tracking.story import Rival, Story


def takes_rest(story: Story, contract: Contract) -> bool:
    """Whether a player laid down cards that are sure to win every trick that is left."""
    if not (down := story.course.laid_down) or story.poorly_seen:
        return False
    position = story.position._replace(trump=contract.trump)
    return claims.are_sure_winners(contract, position, down[0].seat, _cards_down(story))


def about_points(rivals: Sequence[Rival], contract: Contract, facts: Facts) -> ev.Question | None:
    """Asks the one thing that the points hang on, if the likely stories leave them open."""
    best = rivals[0].story
    near = [rival.story for rival in rivals if _is_near(rival, best, facts)]
    outcomes = list(dict.fromkeys(each for story in near for each in _outcomes(story, contract, facts)))
    if len(outcomes) < 2:
        return None
    if len(own := _outcomes(best, contract, facts)) == 1 and not facts.trump:
        differing = (story.position.trump for story in near if _outcomes(story, contract, facts) != own)
        if (other := next(differing)) not in (None, contract.trump):
            return ev.Question((ev.Trumps(contract.trump), ev.Trumps(other)))
    answers: list[ev.Answer] = [ev.Result(each) for each in outcomes]
    if best.course.laid_down and not facts.ending:
        answers = _after_laying_down(best, contract, outcomes)
    if isinstance(answers[0], ev.Result) and not (facts.call or facts.makers or contract.loner):
        # A result says how the makers did, so it must wait until the table has said who they were.
        sides = dict.fromkeys((facts.rules.seating.side_of(contract.maker), *facts.rules.seating.sides))
        return ev.Question(tuple(map(ev.Makers, sides)))
    return ev.Question(tuple(answers))


def _is_near(rival: Rival, best: Story, facts: Facts) -> bool:
    """Whether a story is likely enough to put the points in doubt. The dealer is asked about separately."""
    behind, story = rival
    as_tapped = facts.trump in (None, story.position.trump)
    claimants = {each.course.laid_down[0].seat if each.course.laid_down else None for each in (story, best)}
    margin = facts.costs.close if as_tapped and len(claimants) < 2 else facts.costs.closer
    return story.over and story.course.dealer is best.course.dealer and behind < margin


def _after_laying_down(story: Story, contract: Contract, outcomes: Sequence[Outcome]) -> list[ev.Answer]:
    """The claim and the other results, with the one that best play would most likely bring first."""
    seat, position = story.course.laid_down[0].seat, story.position
    rest, won = TRICKS - len(position.tricks), position.taken(contract.makers)

    def outcome(tricks: int) -> Outcome:
        return contract.outcome(won + (tricks if seat in contract.makers else rest - tricks))

    chances = dict.fromkeys((outcome(rest), *outcomes), 0.0)
    for tricks, chance in _tricks_of_the_rest(contract, position, seat, _cards_down(story)).items():
        chances[outcome(tricks)] = chances.get(outcome(tricks), 0) + chance
    # Players mostly lay down when they are right, so the claim needs less than even chances to come first.
    chances[outcome(rest)] *= 2
    claim = ev.Claim(contract.rules.seating.side_of(seat))
    ordered = sorted(chances, key=lambda each: -chances[each])
    return [claim if each is outcome(rest) else ev.Result(each) for each in ordered]


@lru_cache(maxsize=16)
def _tricks_of_the_rest(
    contract: Contract, position: Position, seat: Seat, cards: tuple[Card, ...]
) -> Mapping[int, float]:
    return {} if position.laid else claims.tricks_of_the_rest(contract, position, seat, cards)


def _cards_down(story: Story) -> tuple[Card, ...]:
    return tuple(card for _, card in story.course.laid_down if card)


def _outcomes(story: Story, contract: Contract, facts: Facts) -> tuple[Outcome, ...]:
    """The outcomes that a story allows, the likeliest first."""
    position = story.position
    ends = [position]
    tossed = [number for number in range(len(position.tricks)) if story.was_tossed_in(number + 1)]
    if isinstance(facts.ending, ev.Claim):
        ends = [position.claimed(facts.ending.team), *[position] * story.assumed.gapped]
    elif takes_rest(story, contract):
        ends = [position.claimed(story.course.laid_down[0].seat)]
    elif tossed:  # Tricks that are tossed in mostly go to the leader, but may go to anyone.
        played = position._replace(tricks=position.tricks[: tossed[0]])
        ends = [played.claimed(position.tricks[tossed[0]].plays[0].seat), played]
    if story.poorly_seen:
        ends.append(_as_seen(position))
    return tuple(dict.fromkeys(contract.outcome(tricks) for end in ends for tricks in _likely(end, contract)))


def _as_seen(position: Position) -> Position:
    """The same position with no winner for a trick that has an unseen card."""
    seen = (each if all(card for _, card in each.plays) else Trick(each.plays) for each in position.tricks)
    return position._replace(tricks=tuple(seen))


def _likely(position: Position, contract: Contract) -> list[int]:
    """How many tricks the makers may end with, the likeliest first."""
    won, lost = position.taken(contract.makers), position.taken(contract.defenders)
    expected = won + (TRICKS - won - lost) * (won + 1.4) / (won + lost + 2)
    return sorted(position.reach(contract.makers), key=lambda tricks: abs(tricks - expected))
