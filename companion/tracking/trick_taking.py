"""How a story goes on when a trick is whole: how likely its cards are, and who takes it."""

import functools
import math
from collections.abc import Iterator

from companion.euchre.cards import NO_TRUMP, Card, Trump, takes_upcard
from companion.euchre.position import TRICKS, Position
from companion.euchre.referee import Renege, find_reneges
from companion.euchre.rules import Rules
from companion.euchre.seats import Seat
from companion.tracking.clues import Clue
from companion.tracking.facts import Facts
from companion.tracking.story import Story, gone, voids


def gathered(story: Story, facts: Facts) -> Iterator[Story]:
    """The story once what lies on the table is swept, with the rest of its cards unseen."""
    if not story.position.laid:
        yield story
        return
    for taken in close(story.plus(story.owed(facts.costs)), facts):
        yield from gathered(taken, facts)


def close(story: Story, facts: Facts, last: Clue | None = None, limit: float = math.inf) -> Iterator[Story]:
    """The story with its trick taken, under each trump and by each seat that can be."""
    costs, course, number = facts.costs, story.course, len(story.position.tricks) + 1
    whole = story.position.filled({seat: card for (at, seat), card in facts.cards.items() if at == number})
    assumed = story.assumed._replace(unseen_paid=0.0, blind=False)
    went = assumed.bearings.costs(last.went if last else 0j)
    for trump, cost in [(whole.trump, 0.0)] if whole.trump else facts.trumps:
        position = whole if whole.trump else whole._replace(trump=trump)
        cost += story.cost + _fit(position, trump, story, facts)
        suits = [(seat, card.suit_under(trump)) for seat, card in position.laid if card]
        reneges = course.reneges
        if facts.shown or not voids(position.tricks, trump).isdisjoint(suits):
            reneges = find_reneges(position.told, trump, facts.shown)
            cost += costs.renege * (_lapses(reneges) - _lapses(course.reneges))
        if cost > limit or (reneges and facts.honest):
            continue
        for taker, unlikely in _takers(position, trump, story, facts.rules):
            partner = facts.rules.seating.partner(taker) or taker
            sweep = min(went[taker], went[partner] + costs.partner_sweeps)
            taken = course._replace(position=position.gather(taker), reneges=reneges)
            if not course.ahead:
                yield Story(cost + unlikely + costs.sweep_weight * sweep, taken, assumed, story.before)
            elif taker is position.leader:
                yield from _go_ahead(Story(cost + unlikely, taken, assumed, story.before), facts, last, limit)


def _go_ahead(story: Story, facts: Facts, last: Clue | None, limit: float) -> Iterator[Story]:
    """The next trick, as far as it was laid with the one just taken."""
    position, later = story.position, []
    for play in story.course.ahead:
        if play.seat in position.waiting:
            position = position.lay(*play)
        else:
            later.append(play)
    story = story.telling(position=position, ahead=tuple(later)).assuming(together=len(position.told))
    yield from (story,) if position.waiting else close(story, facts, last, limit)


def _fit(position: Position, trump: Trump, story: Story, facts: Facts) -> float:
    """The cost of these cards under this trump. Following suit is likely here, never required."""
    costs, upcard, led = facts.costs, story.course.upcard, position.led
    ordered_up = takes_upcard(upcard, trump)
    cost = _upcard_taken(position, story, facts) if ordered_up else 0.0
    suits = [card.suit_under(trump) for _, card in position.laid if card]
    # A lead that was not seen was most likely of the suit that most of the others played.
    following = suits.count(led) if led else max(map(suits.count, suits), default=1)
    cost += costs.follows * math.log(TRICKS - len(position.tricks)) * (following - 1)
    for seat, card in position.laid:
        if card:
            suit = card.suit_under(trump)
            if facts.call and seat is facts.call.maker and trump is not NO_TRUMP:
                cost += costs.makers_trump if suit is trump else costs.makers_plain
            if story.assumed.together == len(position.told) and (first := position.tricks[-1].card_of(seat)):
                better_first = first.power(trump, first.suit) > card.power(trump, card.suit)
                leads, follows = seat is position.leader, first.suit_under(trump) is suit is led
                cost += costs.wasteful * (better_first != leads and (leads or follows))
            if card == upcard and not ordered_up:
                cost += costs.not_theirs
    return cost


def _upcard_taken(position: Position, story: Story, facts: Facts) -> float:
    """The cost of trump being the upcard's suit, as far as this trick bears on it."""
    costs, picked_up = facts.costs, story.assumed.picked_up
    if not story.position.trump:
        # What the table tapped outranks what the camera made of the upcard.
        seen = math.log((1 - picked_up) / picked_up) if picked_up and not facts.trump else 0
        return costs.ordered_up + seen
    if facts.trump or len(position.told) < TRICKS:
        return 0.0
    played = [trick.card_of(story.course.dealer) for trick in position.told]
    return costs.upcard_discarded * (all(played) and story.course.upcard not in played)


def _lapses(reneges: tuple[Renege, ...]) -> int:
    """Counts each seat's reneges in one suit as one, since an overlooked card stays overlooked."""
    return len({(renege.seat, renege.suit) for renege in reneges})


def _takers(position: Position, trump: Trump, story: Story, rules: Rules) -> list[tuple[Seat, float]]:
    """Who can have won, with the cost of each. An unseen card is one of those not seen elsewhere."""
    if winner := position.winning:
        return [(winner, 0.0)]
    unseen = [seat for seat, card in position.laid if not card]
    if len(unseen) > 1 or story.assumed.blind:
        seen = position._replace(laid=tuple(play for play in position.laid if play.card))
        seats = [*unseen, seen.winning] if position.led and seen.winning else position.seats
        return [(seat, math.log(len(seats))) for seat in seats]
    wins: dict[Seat, int] = {}
    used, lacking = gone(position.told), voids(position.tricks, trump)
    for card, suit, taker, weight in _guesses(position._replace(tricks=()), unseen[0], rules.pack):
        if card not in used:
            wins[taker] = wins.get(taker, 0) + (1 if (unseen[0], suit) in lacking else weight)
    total = sum(wins.values())
    return [(taker, math.log(total / weight)) for taker, weight in wins.items()]


@functools.lru_cache(maxsize=256)
def _guesses(position: Position, seat: Seat, pack: tuple[Card, ...]) -> list[tuple[Card, Trump, Seat, int]]:
    """Each card that a trick's one unseen play may be: its suit, who then wins, and how likely it is."""
    assert position.trump
    ways = ((card, card.suit_under(position.trump), position.lay(seat, card).winning) for card in pack)
    return [(card, suit, taker, 100 if suit is position.led else 30) for card, suit, taker in ways if taker]
