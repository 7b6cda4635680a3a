"""From a picture to the bytes on three data lines: wiring, brightness and the cap on current."""

from .picture import Picture
from .settings import Settings

CHANNEL_MILLIAMPS = 20  # one color of one pixel, at 255


class Strips:
    def __init__(self, settings: Settings) -> None:
        self._places = [_ring(settings, "ns_first"), _ring(settings, "ew_first"), _matrix(settings)]
        self._places.append(_ring(settings, "third_first"))
        self._brightness = settings.number("brightness")
        # What the levels of every color of every pixel may add up to.
        self._budget = (settings.number("milliamps") - settings.dark_milliamps) * 255 // CHANNEL_MILLIAMPS

    def encode(self, picture: Picture) -> list[bytearray]:
        """Green, red and blue for each pixel along each wire: North-South's, East-West's and the die's."""
        parts = picture.parts()
        counts: dict[int, int] = {}
        for part in parts:
            for color in part:
                counts[color] = counts.get(color, 0) + 1
        palette = self._dimmed(counts, picture.brightness or self._brightness)
        strips = []
        for part, places in zip(parts, self._places):
            strips.append(bytearray(b"".join([palette[part[place]] for place in places])))
        if len(strips) > 3:  # A third wheel is chained after East-West's.
            strips[1].extend(strips.pop())
        return strips

    def _dimmed(self, counts: dict[int, int], percent: int) -> dict[int, bytes]:
        """Each color as bright as asked, or all dimmed alike to fit the budget."""
        channels = {color: (color >> 8 & 255, color >> 16, color & 255) for color in counts}
        full = sum(sum(channels[color]) * count for color, count in counts.items())
        lit = sum((3 - channels[color].count(0)) * count for color, count in counts.items())
        # Levels round up, so that nothing lit goes dark; that costs less than one for each.
        level = min(percent * 255 // 100, max(1, (self._budget - lit) * 255 // max(1, full)))
        return {color: bytes([(c * level + 254) // 255 for c in grb]) for color, grb in channels.items()}


def _ring(settings: Settings, first: str) -> list[int]:
    """For each pixel along the wire, its place on the dial."""
    way = 1 if settings.word("ring_direction") == "clockwise" else -1
    start = settings.number(first)
    return [(pixel - start) * way % settings.ring_size for pixel in range(settings.ring_size)]


def _matrix(settings: Settings) -> list[int]:
    """For each pixel along the wire, its place in the picture."""
    wiring = settings.word("die_wiring")
    places = []
    for pixel in range(64):
        y, x = divmod(pixel, 8)
        if wiring.startswith("zigzag") and y % 2:
            x = 7 - x
        if wiring.endswith("columns"):
            x, y = y, x
        for _ in range(settings.number("die_rotation") // 90):
            x, y = y, 7 - x
        places.append(y * 8 + x)
    return places
