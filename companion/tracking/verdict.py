"""Turns ranked stories into one account of a hand. Questions and accusations come from the margins."""

from collections.abc import Sequence
from dataclasses import replace

from companion.euchre import events as ev
from companion.euchre.contract import Contract
from companion.euchre.position import TRICKS, Play, Trick
from companion.tracking import accusing, points
from companion.tracking.calls import likely_calls, sure_trump
from companion.tracking.facts import Facts
from companion.tracking.story import Rival, Story


def account(stories: Sequence[Story], number: int, facts: Facts) -> ev.Watched:
    """What the camera says of one hand that the best story reaches."""
    tellings = ((story.cost - stories[0].cost, story.of_hand(number)) for story in stories)
    rivals = [Rival(behind, story) for behind, story in tellings if story]
    calls = () if facts.call else likely_calls(rivals, facts)
    if calls and calls[0].trump is not rivals[0].story.position.trump:
        rivals = _with_trump_of(calls[0], rivals)
    best = rivals[0].story
    course = best.course
    # A card that may be in a hand is not named while it can still be given away.
    watched = ev.Watched(
        None if best.assumed.upcard_in_hand and best.open else course.upcard,
        _shown(best),
        course.stage,
        out_of_turn=best.assumed.out_of_turn,
        until=best.assumed.until,
        trump=None if facts.trump or course.stage is ev.Seen.REDEALT else sure_trump(rivals),
        calls=calls,
        challenger=course.challenger if calls else None,
        laid_down=course.laid_down[0].seat if course.laid_down and best.over else None,
    )
    fitting = (call for call in calls if not facts.makers or call.maker in facts.makers)
    if not (call := facts.call or next(fitting, None)) or not best.led:
        return watched
    contract = Contract(facts.rules, course.dealer, course.upcard, call, course.challenger)
    # With the call or the dealer in doubt, so is everything else.
    mistaken = None
    if best.position.tricks:
        mistaken = _mistaken_tap(best, facts) or _about_first_deal(stories, facts, number)
    proven = () if mistaken else accusing.proven(rivals, call.trump, facts)
    question = None
    if best.over and not proven and not isinstance(facts.ending, ev.Result | ev.Points):
        question = mistaken or accusing.about_reneges(rivals, facts)
        question = question or points.about_points(rivals, contract, facts)
    takes_rest = best.over and points.takes_rest(best, contract)
    tricks = (
        watched.tricks[: _played(best, facts)] if best.over and not (proven or question) else watched.tricks
    )
    return replace(watched, tricks=tricks, proven=proven, question=question, takes_rest=takes_rest)


def _with_trump_of(call: ev.Call, rivals: Sequence[Rival]) -> list[Rival]:
    """The rivals, with those first whose trump the bidding has made the likeliest."""
    gain = next((behind for behind, story in rivals if story.position.trump is call.trump), 0.0)
    reweighed = (
        Rival(behind - gain if story.position.trump is call.trump else behind + 1e-9, story)
        for behind, story in rivals
    )
    return sorted(reweighed, key=lambda rival: rival.behind)


def _shown(story: Story) -> tuple[Trick, ...]:
    """The story's tricks, with `??` for a card that may still be in a hand."""
    tricks, veiled = story.position.tricks if story.course.laid_down else story.tricks, story.assumed.veiled
    if story.over or not veiled:
        return tricks
    return tuple(
        trick._replace(
            plays=tuple(Play(seat, None if card in veiled else card) for seat, card in trick.plays)
        )
        for trick in tricks
    )


def _played(story: Story, facts: Facts) -> int:
    """How many tricks were played, before any that were thrown in face up once the points were settled."""
    position = story.position
    for count in range(len(position.tricks)):
        before = position._replace(tricks=position.tricks[:count])
        if story.was_heaped(count + 1) and all(facts.settled(before, story.course.loner)):
            return count
    return TRICKS


def _mistaken_tap(best: Story, facts: Facts) -> ev.Question | None:
    if facts.call:
        if (played := facts.call_with(best.position.trump, best.course.loner)) and played != facts.call:
            return ev.Question((played, facts.call))
        if best.course.challenger is not facts.challenger:
            return ev.Question((ev.Challenge(best.course.challenger), ev.Challenge(facts.challenger)))
    elif facts.trump not in (None, best.position.trump):
        return ev.Question((ev.Trumps(best.position.trump), ev.Trumps(facts.trump)))
    if said := best.assumed.said_dealer:
        answers = ev.Deal(best.course.dealer), ev.Deal(said)
        return ev.Question(answers[::-1] if best.poorly_seen else answers)
    return None


def _about_first_deal(stories: Sequence[Story], facts: Facts, number: int) -> ev.Question | None:
    """The first hand that is played names the seats, so a doubtful pass-out before it is asked about."""
    likely = (story for story in stories if story.cost < stories[0].cost + facts.costs.closer)
    firsts = [first.course for story in likely if (first := story.first_played)]
    dealers = dict.fromkeys(course.dealer for course in firsts)
    if len(dealers) < 2 or firsts[0].number != number or ev.Deal in facts.confirmed:
        return None
    return ev.Question(tuple(map(ev.Deal, dealers)))
