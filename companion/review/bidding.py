"""How ordinary players bid. The bots bid by this, and the review and the tracker read the bidding by it.

A hand's traits, weighed, give the log odds that calling beats passing. The weights are fitted to self-play
with our own solver, by `python -m tests.benchmarks.fit_bidding`.
"""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from random import Random
from statistics import fmean

from companion.euchre import events as ev
from companion.euchre.cards import BENNY, LARGEST_PACK, NO_TRUMP, Card, Rank, Suit, Trump, takes_upcard
from companion.euchre.position import TRICKS
from companion.euchre.rules import Rules
from companion.euchre.seats import Seat
from companion.review.habits import discard
from companion.review.weights import ALONE, CALLING

# People are not solvers. These three numbers are judgment, and fitted to nothing.
FIRMNESS = 2.0
"""How much more surely a player follows the odds than the odds themselves."""
_LIES_LOW = 0.03
"""The chance of passing however good the hand is."""
_KEEPS_PARTNER = 0.15
"""The chance of not going alone however good the hand is."""

UNHEARD_OF = 1e-9
"""The chance of a call that the model rules out, since people do bid oddly."""

_FILLINGS = 8


@cache
def card_traits(trump: Trump) -> Mapping[Card, str]:
    """What each card counts as, such as `left bower` or `plain A`."""

    def trait(card: Card) -> str:
        if not card.rank:
            return "Benny"
        honor = card.rank if card.rank in (Rank.ACE, Rank.KING, Rank.QUEEN) else "low"
        if card.suit_under(trump) is not trump:
            return f"{'no-trump' if trump is NO_TRUMP else 'plain'} {honor}"
        if card.rank is Rank.JACK:
            return "right bower" if card.suit is trump else "left bower"
        return f"trump {honor}"

    return {card: trait(card) for card in LARGEST_PACK}


@dataclass(frozen=True)
class Bidding:
    """The bidding of one deal. An upcard that was not seen is None."""

    rules: Rules
    dealer: Seat
    upcard: Card | None

    @cached_property
    def turns(self) -> tuple[tuple[Seat, tuple[Trump, ...]], ...]:
        """Each chance to call, in order, with what may be called. A Benny is called on no cards at all."""
        order, turned = self.rules.seating.starting_with(self.dealer.left), self.upcard and self.upcard.suit
        others = tuple(trump for trump in self.rules.trumps if trump is not turned)
        rounds = ((turned,), others) if isinstance(turned, Suit) else (others,)
        return tuple((seat, trumps) for trumps in rounds for seat in order)

    def traits(self, seat: Seat, cards: Collection[Card], trump: Trump) -> list[str]:
        """What is weighed for a call on five cards, which for a dealer who orders are those that are kept."""
        of, suits = card_traits(trump), _suits(trump)
        traits = [of[card] for card in cards]
        if trump is not NO_TRUMP:
            traits.append(f"{len({suits[card] for card in cards} - {trump})} plain suits")
        return traits + self._places[seat, trump]

    @cached_property
    def _places(self) -> Mapping[tuple[Seat, Trump], list[str]]:
        """The traits that do not depend on the cards held."""
        seating, upcard = self.rules.seating, self.upcard
        places: dict[tuple[Seat, Trump], list[str]] = {}
        for place, seat in enumerate(seating.starting_with(self.dealer.left), 1):
            whose = "ours" if seating.side_of(seat) is seating.side_of(self.dealer) else "theirs"
            for trump in self.rules.trumps:
                if upcard and upcard.suit is trump:
                    given = [f"{whose} takes {card_traits(trump)[upcard]}"] * (seat is not self.dealer)
                    places[seat, trump] = [f"orders from seat {place}", *given]
                else:
                    is_next = bool(upcard and upcard.twin.suit is trump)
                    places[seat, trump] = [f"names from seat {place}", *[f"next, deal {whose}"] * is_next]
        return places

    def kept(self, seat: Seat, dealt: Collection[Card], trump: Trump) -> Collection[Card]:
        """The five cards that a seat plays with if this is trump."""
        if seat is not self.dealer or not (self.upcard and takes_upcard(self.upcard, trump)):
            return dealt
        six = [*dealt, self.upcard]
        six.remove(discard(six, trump))
        return six

    def calls(self, seat: Seat, trumps: Sequence[Trump], dealt: Collection[Card]) -> dict[Trump, float]:
        """The chance of each call at one turn. What is left over is the chance of a pass."""
        odds = {trump: self._odds(seat, self.kept(seat, dealt, trump), trump) for trump in trumps}
        total = sum(odds.values())
        if self.rules.stick_the_dealer and (seat, trumps) == self.turns[-1]:
            return {trump: each / total for trump, each in odds.items()}
        return {trump: (1 - _LIES_LOW) * each / (1 + total) for trump, each in odds.items()}

    def goes_alone(self, seat: Seat, cards: Collection[Card], trump: Trump) -> float:
        """The chance that a maker with these cards sends their partner out."""
        if not self.rules.seating.partnered:
            return 0
        if self.rules.orders_alone(seat, self.dealer) and takes_upcard(self.upcard, trump):
            return 1
        odds = _weigh(ALONE, self.traits(seat, cards, trump))
        return (1 - _KEEPS_PARTNER) * odds / (1 + odds)

    def bid(self, rng: Random, dealt: Mapping[Seat, Collection[Card]]) -> ev.Call | None:
        """One way that the bidding may go. None if all pass."""
        if self.upcard == BENNY:
            return self._call(rng, self.dealer, dealt[self.dealer], rng.choice(list(Suit)))
        for seat, trumps in self.turns:
            chances = self.calls(seat, trumps, dealt[seat])
            passing = max(0, 1 - sum(chances.values()))
            if trump := rng.choices([*chances, None], [*chances.values(), passing])[0]:
                return self._call(rng, seat, dealt[seat], trump)
        return None

    def _call(self, rng: Random, seat: Seat, dealt: Collection[Card], trump: Trump) -> ev.Call:
        return ev.Call(
            seat, trump, rng.random() < self.goes_alone(seat, self.kept(seat, dealt, trump), trump)
        )

    def fit(self, call: ev.Call, seat: Seat, cards: Collection[Card]) -> float:
        """The chance that a seat which plays with these five cards said all that the call implies."""
        chance = 1.0
        if seat is call.maker:
            alone = self.goes_alone(seat, cards, call.trump)
            chance = alone if call.alone else max(1 - alone, _KEEPS_PARTNER)
        if self.upcard == BENNY:
            return chance * (call.maker is self.dealer or seat is not call.maker)
        for speaker, trumps in self.turns:
            if speaker is call.maker and call.trump in trumps:
                return chance * self._makes(seat, trumps, cards, call.trump) if seat is speaker else chance
            if speaker is seat:
                chance *= 1 - sum(self.calls(seat, trumps, cards).values())
        return chance

    def challenges(self, seat: Seat, cards: Collection[Card], trump: Trump) -> float:
        """The chance of challenging a loner, which takes about as good a hand as a call."""
        odds = self._odds(seat, cards, trump)
        return odds / (1 + odds)

    def _makes(self, seat: Seat, trumps: Sequence[Trump], cards: Collection[Card], trump: Trump) -> float:
        if takes_upcard(self.upcard, trump):  # A dealer's cards already include it.
            return (1 - _LIES_LOW) * self.challenges(seat, cards, trump)
        return self.calls(seat, trumps, cards)[trump]

    def _odds(self, seat: Seat, cards: Collection[Card], trump: Trump) -> float:
        return _weigh(CALLING[len(self.rules.seating.seats)], self.traits(seat, cards, trump))


def fits(
    rules: Rules,
    dealer: Seat,
    upcard: Card | None,
    trump: Trump,
    held: Mapping[Seat, Collection[Card]],
    alone: bool = False,
) -> dict[Seat, float]:
    """For each seat, the chance that the bidding of these cards ends in its calling this trump.

    `held` has the cards that each seat is known to have played with. The rest are dealt at random.
    """
    bidding = Bidding(rules, dealer, upcard)
    deals = list(_filled(bidding, trump, held))

    def fit(call: ev.Call) -> float:
        return fmean(math.prod(bidding.fit(call, *hand) for hand in hands.items()) for hands in deals)

    return {seat: fit(ev.Call(seat, trump, alone)) + UNHEARD_OF for seat in rules.seating.seats}


def makers(
    rules: Rules,
    dealer: Seat,
    upcard: Card | None,
    trump: Trump,
    held: Mapping[Seat, Collection[Card]],
    alone: bool = False,
) -> dict[Seat, float]:
    """The chance that each seat called, given that somebody called this trump. The likeliest is first."""
    chances = fits(rules, dealer, upcard, trump, held, alone)
    total = sum(chances.values())
    return {seat: chances[seat] / total for seat in sorted(chances, key=chances.__getitem__, reverse=True)}


def _filled(
    bidding: Bidding, trump: Trump, held: Mapping[Seat, Collection[Card]]
) -> Iterator[dict[Seat, list[Card]]]:
    """Some whole deals that have the known cards. The same cards always get the same deals."""
    hands = {seat: list(held.get(seat, ())) for seat in bidding.rules.seating.seats}
    upcard, known = bidding.upcard, {card for cards in hands.values() for card in cards}
    if upcard and takes_upcard(upcard, trump) and upcard not in known and len(hands[bidding.dealer]) < TRICKS:
        hands[bidding.dealer].append(upcard)
    rest, rng = [card for card in bidding.rules.pack if card not in known and card != upcard], Random(0)
    for _ in range(_FILLINGS if any(len(cards) < TRICKS for cards in hands.values()) else 1):
        pile = rng.sample(rest, len(rest))
        yield {
            seat: cards + [pile.pop() for _ in range(TRICKS - len(cards))] for seat, cards in hands.items()
        }


@cache
def worth(trump: Trump) -> Mapping[Card, float]:
    """How much each card adds to a hand's case for calling."""
    return {card: CALLING[len(Seat)].get(trait, 0) for card, trait in card_traits(trump).items()}


@cache
def _suits(trump: Trump) -> Mapping[Card, Trump]:
    return {card: card.suit_under(trump) for card in LARGEST_PACK}


def _weigh(weights: Mapping[str, float], traits: Sequence[str]) -> float:
    """The odds that a player acts."""
    return math.exp(FIRMNESS * sum([weights.get(trait, 0) for trait in traits]))
