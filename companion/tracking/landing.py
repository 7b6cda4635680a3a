"""A card that came to rest on the table, as the stories see it and the store keeps it."""

import math
from dataclasses import dataclass

from companion.euchre.cards import Card, Rank
from companion.vision.sighting import Point

MAY_BE_HELD = 0.4
"""With this chance of being in a hand, a card counts as a play but is not named or shown."""
_BLINK, _SURE = 0.15, 0.9


@dataclass(frozen=True)
class Landing:
    id: int
    """Counts from 1 through a game. A later landing with the same id replaces the earlier."""
    odds: tuple[tuple[Card, float], ...]
    """Pooled over its corners and frames, the likeliest first. The rest of 1 is no Euchre card at all."""
    arrived: float
    left: float | None = None
    """When it was last known to lie there. None while it still does."""
    came: Point = (0.0, 0.0)
    """Towards whoever played it, on the table's plane. It is as long, up to 1, as that is sure."""
    went: Point = (0.0, 0.0)
    """Towards the arm that took it away, likewise."""
    aside: bool = False
    """It lay away from the play, as a kitty or a won trick may."""
    after_gap: bool = False
    """The camera was off or lost just before."""
    unread: bool = False
    """It came and lay as a card does, but could not be read. Its odds are empty."""
    sight: float = 1.0
    """How well the camera was seeing when it landed, from 0 to 1."""
    held: float = 0.0
    """The chance that it was in a hand, and not lying on the table."""
    picked_up: float | None = None
    """Once it has left, the chance that it went into a hand and was not turned face down, if known."""
    face_down: bool = False
    """It is no one card, but several that were thrown in face down."""

    def __hash__(self) -> int:
        return self.id  # Landings key the tracker's caches, many times a frame.


def left(landing: Landing) -> float:
    return math.inf if landing.left is None else landing.left


def no_card(landing: Landing) -> float:
    return max(0.0, 1 - sum(chance for _, chance in landing.odds))


def held_or_aside(landing: Landing) -> float:
    """The chance that it was no play, for being in a hand, face down, aside, or brought by nobody."""
    unbrought = landing.unread and math.hypot(*landing.came) < 0.15
    return max(landing.held, landing.face_down, 0.7 * (landing.aside or unbrought))


def is_held(landing: Landing) -> bool:
    return held_or_aside(landing) >= 0.5


def is_blur(landing: Landing) -> bool:
    """Whether it was seen only for a blink, and doubtfully, as the cards of a trick are while it is swept."""
    return left(landing) - landing.arrived < _BLINK and all(chance < _SURE for _, chance in landing.odds)


def is_jack(landing: Landing) -> bool:
    return any(card.rank is Rank.JACK for card, _ in landing.odds[:1])


def in_play(landing: Landing) -> bool:
    """Whether it is most likely a card of the pack that lies where cards are played."""
    return not is_held(landing) and (landing.unread or no_card(landing) < 0.2)
