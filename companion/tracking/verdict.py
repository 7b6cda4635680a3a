"""From ranked stories to one account of a hand. Questions and accusations come from the margins."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from companion.euchre import events as ev
from companion.euchre.referee import Renege, find_reneges
from companion.euchre.rules import Accuse, Outcome
from companion.euchre.seats import Seat, Team
from companion.euchre.tricks import TRICKS, Play, Trick
from companion.tracking import costs
from companion.tracking.facts import Facts
from companion.tracking.story import Story


class Rival(NamedTuple):
    behind: float
    story: Story


def account(stories: Sequence[Story], number: int, facts: Facts) -> ev.Watched:
    """What the camera says of one hand that the best story reaches."""
    tellings = ((story.cost - stories[0].cost, story.of_hand(number)) for story in stories)
    rivals = [Rival(behind, story) for behind, story in tellings if story]
    best, proven, question = rivals[0].story, [], None
    tricks = _tricks(best)
    # With the call or the dealer in doubt, so is everything else.
    mistaken = _mistaken_tap(rivals, facts) if best.tricks else None
    if facts.call and not mistaken:
        found = find_reneges(tricks, facts.call.trump, facts.shown)
        proven = [(each.trick, each.seat) for each in found if not _doubt(each, rivals, facts)]
    # A result that the table has entered settles every doubt.
    if best.stage is ev.Stage.OVER and best.tricks and not proven and not isinstance(facts.ending, ev.Result):
        question = mistaken or _about_reneges(rivals, facts) or _about_points(rivals, facts)
    # A hand with no call stays on the screen to be called, until the next is dealt.
    waiting = not facts.call and not facts.scored and best is stories[0] and best.stage is ev.Stage.OVER
    stage = ev.Stage.OPEN if waiting else best.stage
    return ev.Watched(best.upcard, tricks, stage, tuple(proven), best.out_of_turn, question, best.until)


def _tricks(story: Story) -> tuple[Trick, ...]:
    if not story.laid:
        return story.tricks
    order, laid = story.order, dict(story.laid)
    reached = order[: max(map(order.index, laid)) + 1]
    return (*story.tricks, Trick(tuple(Play(seat, laid.get(seat)) for seat in reached)))


def _call(story: Story, facts: Facts) -> ev.Call | None:
    """The call that a story needs. With none tapped, the maker is whoever played the most trumps."""
    if not (story.trump and story.lineup):
        return None
    plays = (play for trick in story.tricks for play in trick.plays)
    strength: Counter[Seat] = Counter(dict.fromkeys(Seat, 0))
    for seat, card in plays:
        strength[seat] += card.power(story.trump, story.trump) if card else 0
    maker = story.lineup.loner or (facts.call.maker if facts.call else strength.most_common(1)[0][0])
    return ev.Call(maker, story.trump, story.lineup.loner is not None)


def _mistaken_tap(rivals: Sequence[Rival], facts: Facts) -> ev.Question | None:
    best = rivals[0].story
    if not facts.call:
        calls = dict.fromkeys(filter(None, (_call(rival.story, facts) for rival in rivals)))
        return ev.Question(tuple(calls)[:3])
    if (call := _call(best, facts)) and call != facts.call:
        return ev.Question((call, facts.call))
    if best.lineup and best.lineup.challenger is not facts.challenger:
        return ev.Question((ev.Challenge(best.lineup.challenger), ev.Challenge(facts.challenger)))
    if best.said_dealer:
        return ev.Question((ev.Deal(best.dealer), ev.Deal(best.said_dealer)))
    return None


def _doubt(renege: Renege, rivals: Sequence[Rival], facts: Facts) -> ev.Question | None:
    """What to ask instead of accusing, unless the stories that clear the player are all far behind."""
    best = rivals[0].story
    innocent = [rival for rival in rivals if _clears(rival.story, renege, facts)]
    guilty = [rival for rival in rivals if not any(rival is each for each in innocent)]
    if _behind(innocent) - _behind(guilty) >= _bar(renege, best, facts):
        return None
    questions = (_telling_apart(best, story, renege, facts) for _, story in [*innocent, rivals[0]])
    question = next(filter(None, questions), None)
    # Reneges are rarer than the search takes them for, so the answer that clears the player comes first.
    return question and ev.Question(question.answers[::-1])


def _clears(story: Story, renege: Renege, facts: Facts) -> bool:
    found = find_reneges(_tricks(story), story.trump or renege.trump, facts.shown)
    return all((each.trick, each.seat) != (renege.trick, renege.seat) for each in found)


def _behind(rivals: Sequence[Rival]) -> float:
    """How far behind the best story these are, all taken together."""
    return -math.log(sum(math.exp(-rival.behind) for rival in rivals) + math.exp(-costs.WIDE))


def _bar(renege: Renege, story: Story, facts: Facts) -> float:
    """How far behind the innocent stories must be. The more that was guessed, the less a margin is worth."""
    if story.was_tossed_in(renege.held_until or renege.trick):
        return math.inf
    shared = any(other.trick == renege.trick and other.seat is not renege.seat for other in story.reneges)
    if shared and (renege.trick, renege.leader) not in facts.cards:
        return math.inf  # Two who fail to follow one lead: it is the lead that is wrong.
    return costs.SURE + costs.GUESSED * max(0, story.guesses - 1)


def _telling_apart(best: Story, rival: Story, renege: Renege, facts: Facts) -> ev.Question | None:
    """Asks about the first part of a renege's proof on which two stories differ."""
    ours, theirs = _call(best, facts), _call(rival, facts)
    if ours and theirs and ours != theirs:
        return ev.Question((ours, theirs))
    proof = [
        (renege.trick, renege.seat),
        (renege.held_until or TRICKS, renege.seat),
        (renege.trick, renege.leader),
    ]
    unsaid = [slot for slot in proof if slot not in facts.cards]
    unsaid.sort(key=lambda slot: best.card_at(*slot) == rival.card_at(*slot))
    for slot in unsaid[:1]:
        cards = dict.fromkeys((best.card_at(*slot), rival.card_at(*slot), None))
        return ev.Question(tuple(ev.Played(*slot, card) for card in cards)[:2])
    return None


def _about_reneges(rivals: Sequence[Rival], facts: Facts) -> ev.Question | None:
    """A renege that is about as likely as not is neither raised nor passed over."""
    best = rivals[0].story
    if facts.rules.referee is Accuse.NEVER:
        return None
    if best.reneges:
        return _doubt(best.reneges[0], rivals, facts)
    for behind, story in rivals:
        if behind < costs.SUSPECTED and story.reneges and _call(story, facts) == facts.call:
            return _telling_apart(best, story, story.reneges[0], facts)
    return None


def _about_points(rivals: Sequence[Rival], facts: Facts) -> ev.Question | None:
    if not facts.call:
        return None
    near = (story for behind, story in rivals if behind < costs.CLOSE and story.stage is ev.Stage.OVER)
    outcomes = [each for story in near for each in _outcomes(story, facts.call.maker.team, facts.ending)]
    answers = tuple(map(ev.Result, dict.fromkeys(outcomes)))
    return ev.Question(answers) if len(answers) > 1 else None


def _outcomes(story: Story, makers: Team, ending: ev.Ending | None) -> list[Outcome]:
    """The likeliest first. Tossed-in tricks mostly go to the leader, but may go to anyone."""
    if isinstance(ending, ev.Claim):
        return story.with_rest_to(ending.team.seats[0]).outcomes(makers)
    for number, trick in enumerate(story.tricks, 1):
        if story.was_tossed_in(number):
            played = story._replace(tricks=story.tricks[: number - 1])
            return played.with_rest_to(trick.plays[0].seat).outcomes(makers) + played.outcomes(makers)
    return story.outcomes(makers)
