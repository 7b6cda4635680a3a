"""From ranked stories to one account of a hand. Questions and accusations come from the margins."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from companion.euchre import events as ev
from companion.euchre.cards import NO_TRUMP, Card, Trump
from companion.euchre.position import TRICKS, Position, Trick
from companion.euchre.referee import Renege, find_reneges
from companion.euchre.rules import Accuse, Outcome
from companion.euchre.seats import Seat, Team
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
    mistaken = _mistaken_tap(rivals, facts) if best.position.tricks else None
    if facts.call and not mistaken:
        found = find_reneges(tricks, facts.call.trump, facts.shown)
        proven = [(each.trick, each.seat) for each in found if not _doubt(each, rivals, facts)]
    # A result that the table has entered settles every doubt.
    if (
        best.course.stage is ev.Seen.OVER
        and best.position.tricks
        and not proven
        and not isinstance(facts.ending, ev.Result)
    ):
        question = mistaken or _about_reneges(rivals, facts) or _about_points(rivals, facts)
    # A hand with no call stays on the screen to be called, until the next is dealt.
    waiting = not facts.call and not facts.scored and best is stories[0] and best.course.stage is ev.Seen.OVER
    stage = ev.Seen.OPEN if waiting else best.course.stage
    return ev.Watched(
        best.course.upcard, tricks, stage, tuple(proven), best.belief.out_of_turn, question, best.belief.until
    )


def _tricks(story: Story) -> tuple[Trick, ...]:
    """With `??` for each seat that was passed over in the trick in play."""
    position = story.position
    for seat in position.waiting if position.laid else ():
        if position.seats.index(seat) < position.seats.index(position.laid[-1].seat):
            position = position.lay(seat, None)
    return position.told


def _call(story: Story, facts: Facts) -> ev.Call | None:
    """The call that a story needs. With none tapped, the maker is whoever played the most trumps."""
    trump, loner = story.position.trump, story.course.loner
    if not trump:
        return None
    maker = loner or (facts.call.maker if facts.call else _strengths(story).most_common(1)[0][0])
    return ev.Call(maker, trump, loner is not None)


def _strengths(story: Story) -> Counter[Seat]:
    """How much each seat played in trump."""
    trump, strengths = story.position.trump, Counter(dict.fromkeys(Seat, 0))
    for seat, card in (play for trick in story.position.tricks for play in trick.plays):
        if card and trump:
            strengths[seat] += card.power(trump, card.suit if trump is NO_TRUMP else trump)
    return strengths


def _mistaken_tap(rivals: Sequence[Rival], facts: Facts) -> ev.Question | None:
    best = rivals[0].story
    if not facts.call:
        likeliest: dict[Trump, ev.Call] = {}
        for call in filter(None, (_call(rival.story, facts) for rival in rivals)):
            likeliest.setdefault(call.trump, call)
        return ev.Question(tuple(likeliest.values())[:3])
    if (played := _call(best, facts)) and played != facts.call:
        return ev.Question((played, facts.call))
    if best.course.challenger is not facts.challenger:
        return ev.Question((ev.Challenge(best.course.challenger), ev.Challenge(facts.challenger)))
    if said := best.belief.said_dealer:
        answers = ev.Deal(best.course.dealer), ev.Deal(said)
        overruled = not facts.dealer or _is_borne_out(rivals, said, facts.call.maker, facts)
        return ev.Question(answers if overruled else answers[::-1])
    return None


def _is_borne_out(rivals: Sequence[Rival], said: Seat, maker: Seat, facts: Facts) -> bool:
    """Whether more than trails speak against a tapped dealer. They would fit as well if all were turned."""
    best = rivals[0].story
    as_tapped = (
        story for behind, story in rivals if behind < facts.costs.suspected and not story.belief.said_dealer
    )
    close = any(_first_trick(story) == _first_trick(best) for story in as_tapped)
    turned = best.course.dealer.clockwise()[said.clockwise().index(maker)]
    strengths = _strengths(best)
    return not (best.poorly_seen or close) and strengths[maker] > strengths[turned]


def _first_trick(story: Story) -> list[Card | None]:
    """Its cards in order, whoever played them."""
    return [card for trick in story.position.tricks[:1] for _, card in trick.plays]


def _doubt(renege: Renege, rivals: Sequence[Rival], facts: Facts) -> ev.Question | None:
    """What to ask instead of accusing, unless the stories that clear the player are all far behind."""
    best = rivals[0].story
    innocent = [rival for rival in rivals if _clears(rival.story, renege, facts)]
    guilty = [rival for rival in rivals if not any(rival is each for each in innocent)]
    if _behind(innocent, facts) - _behind(guilty, facts) >= _bar(renege, best, facts):
        return None
    questions = (_telling_apart(best, story, renege, facts) for _, story in [*innocent, rivals[0]])
    question = next(filter(None, questions), None)
    # Reneges are rarer than the search takes them for, so the answer that clears the player comes first.
    return question and ev.Question(question.answers[::-1])


def _clears(story: Story, renege: Renege, facts: Facts) -> bool:
    found = find_reneges(_tricks(story), story.position.trump or renege.trump, facts.shown)
    return all((each.trick, each.seat) != (renege.trick, renege.seat) for each in found)


def _behind(rivals: Sequence[Rival], facts: Facts) -> float:
    """How far behind the best story these are, all taken together."""
    return -math.log(sum(math.exp(-rival.behind) for rival in rivals) + math.exp(-facts.costs.wide))


def _bar(renege: Renege, story: Story, facts: Facts) -> float:
    """How far behind the innocent stories must be. The more that was guessed, the less a margin is worth."""
    if story.was_tossed_in(renege.held_until or renege.trick):
        return math.inf
    shared = any(
        other.trick == renege.trick and other.seat is not renege.seat for other in story.course.reneges
    )
    if shared and (renege.trick, renege.leader) not in facts.cards:
        return math.inf  # Two who fail to follow one lead: it is the lead that is wrong.
    doubtful = story.belief.doubtful & {renege.lead, renege.card, renege.held}
    guesses = max(0, story.guesses - 1) ** 2 + len(doubtful)
    return facts.costs.sure + facts.costs.guessed * guesses + facts.costs.dim * (1 - story.belief.sight)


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
    if best.course.reneges:
        return _doubt(best.course.reneges[0], rivals, facts)
    for behind, story in rivals:
        if behind < facts.costs.suspected and story.course.reneges and _call(story, facts) == facts.call:
            return _telling_apart(best, story, story.course.reneges[0], facts)
    return None


def _about_points(rivals: Sequence[Rival], facts: Facts) -> ev.Question | None:
    if not facts.call:
        return None
    near = (
        story for behind, story in rivals if behind < facts.costs.close and story.course.stage is ev.Seen.OVER
    )
    outcomes = [each for story in near for each in _outcomes(story, facts.call, facts)]
    answers = tuple(map(ev.Result, dict.fromkeys(outcomes)))
    return ev.Question(answers) if len(answers) > 1 else None


def _outcomes(story: Story, call: ev.Call, facts: Facts) -> tuple[Outcome, ...]:
    """The likeliest first. Tossed-in tricks mostly go to the leader, but may go to anyone."""
    position, makers = story.position, call.maker.team
    ends = [position]
    tossed = [number for number in range(len(position.tricks)) if story.was_tossed_in(number + 1)]
    if isinstance(facts.ending, ev.Claim):
        ends = [position.claimed(facts.ending.team), *[position] * story.belief.gapped]
    elif tossed:
        played = position._replace(tricks=position.tricks[: tossed[0]])
        ends = [played.claimed(position.tricks[tossed[0]].plays[0].seat.team), played]
    if story.poorly_seen:
        ends.append(_as_seen(position))
    return facts.rules.outcomes((tricks for end in ends for tricks in _likely(end, makers)), alone=call.alone)


def _as_seen(position: Position) -> Position:
    """With no winner for a trick that has an unseen card."""
    seen = (
        trick if all(card for _, card in trick.plays) else Trick(trick.plays) for trick in position.tricks
    )
    return position._replace(tricks=tuple(seen))


def _likely(position: Position, makers: Team) -> list[int]:
    """How many tricks the makers may end with, the likeliest first."""
    won, lost = position.taken(makers), position.taken(makers.other)
    expected = won + (TRICKS - won - lost) * (won + 1.4) / (won + lost + 2)
    return sorted(position.reach(makers), key=lambda tricks: abs(tricks - expected))
