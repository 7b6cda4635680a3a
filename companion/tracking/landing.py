"""A card that came to rest on the table, as the stories see it and the store keeps it."""

from dataclasses import dataclass

from companion.euchre.cards import Card
from companion.sighting import Point


@dataclass(frozen=True)
class Landing:
    id: int
    """Counts from 1 through a game. A later landing with the same id replaces the earlier."""
    odds: tuple[tuple[Card, float], ...]
    """Pooled over its corners and frames, the likeliest first. The rest of 1 is no Euchre card at all."""
    arrived: float
    left: float | None = None
    """When it was last in view. None while it still is."""
    came: Point = (0.0, 0.0)
    """Towards whoever played it, on the table's plane. The longer the surer; 1 is a clear trail."""
    went: Point = (0.0, 0.0)
    """Towards the arm that took it away, likewise."""
    aside: bool = False
    """It lay away from the play, or was held above the table."""
    after_gap: bool = False
    """The camera was off or lost just before."""
