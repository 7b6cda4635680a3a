"""Decides whether a renege in the best story is sure enough to raise, and what to ask when it is not."""

import math
from collections.abc import Sequence

from companion.euchre import events as ev
from companion.euchre.cards import Trump
from companion.euchre.position import TRICKS
from companion.euchre.referee import Renege, find_reneges
from companion.euchre.rules import Accuse
from companion.euchre.seats import Seat
from companion.tracking.facts import Facts
from companion.tracking.story import Rival, Story


def proven(rivals: Sequence[Rival], trump: Trump, facts: Facts) -> tuple[tuple[int, Seat], ...]:
    """The reneges, by trick and seat, that no likely story explains away."""
    found = find_reneges(rivals[0].story.tricks, trump, facts.shown)
    return tuple((each.trick, each.seat) for each in found if not _doubt(each, rivals, facts))


def about_reneges(rivals: Sequence[Rival], facts: Facts) -> ev.Question | None:
    """A renege that is about as likely as not is neither raised nor passed over."""
    best = rivals[0].story
    if facts.rules.referee is Accuse.NEVER:
        return None
    if renege := _worth_asking(best):
        return _doubt(renege, rivals, facts)
    for behind, story in rivals:
        alike = story.course.loner is best.course.loner and facts.trump in (None, story.position.trump)
        if behind < facts.costs.suspected and alike and (renege := _worth_asking(story)):
            return _telling_apart(best, story, renege, facts)
    return None


def _worth_asking(story: Story) -> Renege | None:
    """Nobody remembers whose card was whose in a heap, so a renege that only a heap shows is let go."""
    return next(
        (each for each in story.course.reneges if not story.was_heaped(each.held_until or each.trick)), None
    )


def _doubt(renege: Renege, rivals: Sequence[Rival], facts: Facts) -> ev.Question | None:
    """What to ask instead of accusing, unless the stories that clear the player are all far behind."""
    best, innocent, guilty = rivals[0].story, list[Rival](), list[Rival]()
    for rival in rivals:
        (innocent if _clears(rival.story, renege, facts) else guilty).append(rival)
    if _behind(innocent, facts) - _behind(guilty, facts) >= _bar(renege, best, facts):
        return None
    questions = (_telling_apart(best, story, renege, facts) for _, story in [*innocent, rivals[0]])
    question = next(filter(None, questions), None)
    # Reneges are rarer than the search takes them for, so the answer that clears the player comes first.
    return question and ev.Question(question.answers[::-1])


def _clears(story: Story, renege: Renege, facts: Facts) -> bool:
    found = find_reneges(story.tricks, story.position.trump or renege.trump, facts.shown)
    return all(each.seat is not renege.seat for each in found)


def _behind(rivals: Sequence[Rival], facts: Facts) -> float:
    """How far behind the best story these are, all taken together."""
    return -math.log(sum(math.exp(-rival.behind) for rival in rivals) + math.exp(-facts.costs.wide))


def _bar(renege: Renege, story: Story, facts: Facts) -> float:
    """How far behind the innocent stories must be. The more that was guessed, the less a margin is worth."""
    if story.was_tossed_in(renege.held_until or renege.trick):
        return math.inf
    others = (other for other in story.course.reneges if other.seat is not renege.seat)
    if (
        any(other.trick == renege.trick for other in others)
        and (renege.trick, renege.leader) not in facts.cards
    ):
        return math.inf  # When two fail to follow one lead, it is the lead that is wrong.
    doubtful = story.assumed.doubtful & {renege.lead, renege.card, renege.held}
    guesses = max(0, story.guesses - 1) ** 2 / 2 + len(doubtful)
    return facts.costs.sure + facts.costs.guessed * guesses + facts.costs.dim * (1 - story.assumed.sight)


def _telling_apart(best: Story, rival: Story, renege: Renege, facts: Facts) -> ev.Question | None:
    """Asks about the first part of a renege's proof on which two stories differ."""
    ours, theirs = facts.call_with(best.position.trump, best.course.loner), None
    if ours and (theirs := facts.call_with(rival.position.trump, rival.course.loner)) and ours != theirs:
        return ev.Question((ours, theirs))
    if rival.position.trump not in (None, best.position.trump):
        return ev.Question((ev.Trumps(best.position.trump), ev.Trumps(rival.position.trump)))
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
