"""What `watch --landings` lists: each card that was laid down, whether or not it fits a game of Euchre."""

from collections.abc import Iterable
from typing import Any

from companion.euchre.cards import Card, spell
from companion.tracking.landing import Landing, is_blur, no_card

_LIKELY = 0.5
_FEW = 0.1  # This share of unread cards is no cause for a warning.


class LaidCards:
    def __init__(self) -> None:
        self._landings: dict[int, Landing] = {}

    def note(self, landings: Iterable[Landing]) -> None:
        self._landings.update((each.id, each) for each in landings)

    @property
    def warning(self) -> str | None:
        """What to tell someone whose deck or film is hard to read."""
        cards = [_card(each) for each in self._laid()]
        if (unread := cards.count(None)) <= _FEW * len(cards):
            return None
        return f"{unread} of {len(cards)} cards could not be read: mend the picture, or teach the deck"

    def summarize(self) -> list[dict[str, Any]]:
        return [
            {
                "card": spell(_card(each)),
                "at": round(each.arrived, 1),
                "gone": each.left and round(each.left, 1),
            }
            for each in self._laid()
        ]

    def describe(self) -> str:
        lines = [
            f"  {each['card']:2} at {each['at']} s" + (f", gone at {each['gone']} s" if each["gone"] else "")
            for each in self.summarize()
        ]
        return "\n".join(["Cards laid down:" if lines else "No card was laid down.", *lines])

    def _laid(self) -> list[Landing]:
        lying = (each for each in self._landings.values() if each.held < _LIKELY)
        cards = (each for each in lying if each.unread or not (no_card(each) > _LIKELY or is_blur(each)))
        return sorted(cards, key=lambda each: each.arrived)


def _card(landing: Landing) -> Card | None:
    return landing.odds[0][0] if landing.odds and landing.odds[0][1] > _LIKELY else None
