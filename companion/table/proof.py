"""The camera's pictures of the latest cards, of which only a renege's proof outlives its hand."""

from collections.abc import Collection, Iterable, Iterator

from companion.euchre.cards import Card
from companion.euchre.game import Game
from companion.records.journal import Slot
from companion.tracking.follower import Follower, start_of
from companion.tracking.landing import Landing

_KEPT = 100  # landings, about three hands


class Album:
    def __init__(self) -> None:
        self._pictures: dict[int, tuple[float, bytes]] = {}

    def wants(self, landing: Landing) -> bool:
        """Its first picture, or a better one: a card is often half under a hand when first read."""
        if landing.id not in self._pictures:
            return True
        return _doubt(landing) < self._pictures[landing.id][0] / 2

    def keep(self, landing: Landing, picture: bytes) -> None:
        self._pictures[landing.id] = _doubt(landing), picture
        self._pictures.pop(landing.id - _KEPT, None)

    def proofs(self, game: Game, follower: Follower, kept: Collection[Slot]) -> Iterator[tuple[Slot, bytes]]:
        """The pictures, not yet kept, of each renege's lead, its card, and the card that gave it away."""
        for hand in game.hands[-3:]:
            if not (hand.said.watched and self._pictures):
                continue
            for renege in hand.reneges:
                landings = follower.between(start_of(game, hand.number), hand.said.watched.until)
                for trick, seat, card in (
                    (renege.trick, renege.leader, renege.lead),
                    (renege.trick, renege.seat, renege.card),
                    (renege.held_until, renege.seat, renege.held),
                ):
                    slot = (hand.number, trick, seat) if trick else None
                    if slot and slot not in kept and (picture := self._picture(card, landings)):
                        yield slot, picture

    def _picture(self, card: Card, landings: Iterable[Landing]) -> bytes | None:
        """None that was aside: it may have been in a hand."""
        chances = ((dict(each.odds).get(card, 0), each.id) for each in landings if not each.aside)
        best = max((each for each in chances if each[0] > 0.05), default=None)
        return self._pictures[best[-1]][1] if best and best[-1] in self._pictures else None


def _doubt(landing: Landing) -> float:
    return 1 - landing.odds[0][1] if landing.odds else 1
