"""The camera's pictures of the latest cards, of which only a renege's proof outlives its hand."""

from collections.abc import Collection, Iterator

from companion.euchre.game import Game
from companion.journal import Slot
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
                    likely = [each for each in landings if dict(each.odds).get(card, 0) > 0.05]
                    best = max(likely, key=lambda each: (not each.aside, -_doubt(each)), default=None)
                    if (
                        trick
                        and best
                        and best.id in self._pictures
                        and (hand.number, trick, seat) not in kept
                    ):
                        yield (hand.number, trick, seat), self._pictures[best.id][1]


def _doubt(landing: Landing) -> float:
    return 1 - landing.odds[0][1] if landing.odds else 1
