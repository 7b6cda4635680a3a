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
        self._pictures: dict[int, bytes] = {}

    def keep(self, pictures: Iterable[tuple[int, bytes]]) -> None:
        """Takes pictures by their landings' ids. Only cards that lay in the play are ever pictured."""
        self._pictures.update(pictures)
        while len(self._pictures) > _KEPT:
            del self._pictures[min(self._pictures)]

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
        chances = [(dict(each.odds).get(card, 0), each.id) for each in landings if each.id in self._pictures]
        chance, best = max(chances, default=(0, 0))
        return self._pictures[best] if chance > 0.05 else None
