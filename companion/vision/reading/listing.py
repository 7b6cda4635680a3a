"""A photo's cards, as `recognize --json` prints them. Keys may be added, never changed."""

from collections.abc import Iterable
from typing import Any

from companion.vision.sighting import Sighting


def list_cards(image: str, cards: Iterable[Sighting]) -> dict[str, Any]:
    entries = [
        {"card": str(card.card), "confidence": round(card.confidence, 4), "x": round(x), "y": round(y)}
        for card in cards
        for x, y in [card.at]
    ]
    return {"image": image, "cards": entries}
