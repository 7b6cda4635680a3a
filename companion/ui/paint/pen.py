"""Lays out one page as a list of marks, and notes what may be tapped. It needs no window."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from collections.abc import Set as AbstractSet
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple

from companion.euchre.cards import NO_TRUMP, Suit, Trump
from companion.ui.paint import lettering, marks, theme
from companion.ui.paint.box import Box
from companion.ui.paint.shapes import Emblem, Icon
from companion.ui.paint.theme import Appearance, Colour, Font

Action = Callable[[], object]
Align = Literal["left", "center", "right"]


class Target(NamedTuple):
    name: str
    box: Box
    action: Action


class Drag(NamedTuple):
    """Where a finger came down, and where it is now."""

    start: tuple[float, float]
    at: tuple[float, float]
    ended: bool


class Handle(NamedTuple):
    box: Box
    moved: Callable[[Drag], object]
    scrolls: bool


class Writing(NamedTuple):
    text: str
    box: Box
    cut: bool


class Pen:
    def __init__(
        self,
        size: tuple[float, float],
        appearance: Appearance,
        unit: float,
        present: AbstractSet[Hashable] | None = None,
    ) -> None:
        """The `size` is in pixels, of which so many make a `unit`.

        `present` is what the last drawing held, and so does not arrive again. With None, nothing moves.
        """
        self.appearance, self.unit = appearance, unit
        self.page = Box(0, 0, size[0] / unit, size[1] / unit)
        self.marks: list[marks.Mark] = []
        self.targets: list[Target] = []
        self.quarters: dict[Box, int] = {}
        """How the target in each place is turned."""
        self.handles: list[Handle] = []
        self.written: list[Writing] = []
        self.present: set[Hashable] = set()
        self.message_place: tuple[Box, int] | None = None
        """Where a passing message hides nothing that matters, and how it is turned there."""
        self._before = present
        self._height = self.page.h
        self._turns: list[tuple[int, float, float]] = []

    @property
    def small(self) -> bool:
        """Whether the page is a phone's, with less room across its short side than a tablet has."""
        return min(self.page.w, self.page.h) < 460

    def pixels(self, box: Box) -> tuple[int, int, int, int]:
        """Gives a box as Kivy measures it: left, bottom, width, height."""
        x, y, w, h = box.x, self._height - box.y - box.h, box.w, box.h
        return round(x * self.unit), round(y * self.unit), round(w * self.unit), round(h * self.unit)

    def felt(self) -> None:
        self.marks.append(marks.Felt(self.page))

    def fill(self, box: Box, colour: Colour, radius: float = 12, *, line: float = 0, blur: float = 0) -> None:
        """Draws a rounded box; with `line`, only its outline; with `blur`, a glow."""
        self.marks.append(marks.Patch(box, colour, radius, line, blur))

    def disc(self, box: Box, colour: Colour, *, line: float = 0, blur: float = 0) -> None:
        self.fill(box._replace(h=box.w), colour, box.w / 2, line=line, blur=blur)

    def shadow(self, box: Box, radius: float = 12) -> None:
        self.fill(box.inset(-7).moved(0, 3), theme.BLACK.faded(0.45, 0.2), radius + 7, blur=12)

    def line(self, points: Sequence[tuple[float, float]], colour: Colour, width: float = 2) -> None:
        self.marks.append(marks.Stroke(tuple(points), colour, width))

    def sign(self, shape: Trump | Icon | Emblem, box: Box, colour: Colour | None = None) -> None:
        """Draws a suit or an icon. Unless it is given a color, a suit has the one that it has on a card."""
        usual = theme.CARD_INK if shape is NO_TRUMP else theme.TEXT
        colour = colour or (self.appearance.ink(shape) if isinstance(shape, Suit) else usual)
        self.marks.append(marks.Sign(box.fitting(1), colour, shape))

    def picture(self, texture: Any, box: Box) -> Box:
        """Draws it as large as fits, and gives where it lies."""
        box = box.fitting(texture.width / texture.height)
        self.marks.append(marks.Picture(box, texture))
        return box

    def text(
        self,
        text: str,
        box: Box,
        size: float = 20,
        colour: Colour = theme.TEXT,
        font: Font = Font.BOLD,
        align: Align = "center",
        *,
        wrap: bool = False,
        top: bool = False,
    ) -> Box:
        """Writes a text, shrunk or at last cut short to fit its box, and gives the room that it took."""
        if not text.strip():
            return box._replace(w=0, h=0)
        fitted = self.fit(text, box, size, font, wrap=wrap)
        left = {"left": 0, "center": 0.5, "right": 1}[align]
        down = min(2, max(0, box.h - fitted.h)) if top else (box.h - fitted.h) / 2
        taken = Box(box.x + (box.w - fitted.w) * left, box.y + down, fitted.w, fitted.h)
        self.marks.append(marks.Letters(taken, colour, fitted, font, left))
        self.written.append(Writing(text, self.placed(taken), fitted.cut))
        return taken

    def fit(
        self, text: str, box: Box, size: float, font: Font = Font.BOLD, *, wrap: bool = False
    ) -> lettering.FittedText:
        """Gives a text as `text` would set it, without drawing it."""
        grown = size * self.appearance.growth
        grown = max(grown if wrap else max(size, min(grown, box.h / 1.1)), self.appearance.least)
        return lettering.fit(str(text), font, grown, self.appearance.least, box.w, box.h, wrap)

    def shared_size(self, texts: Iterable[tuple[str, Box]], size: float) -> float:
        """Gives the size to ask for, for texts that each wrap in a box to come out alike."""
        sizes = (self.fit(text, box, size, wrap=True).size for text, box in texts if text.strip())
        return min(sizes, default=size * self.appearance.growth) / self.appearance.growth

    def width(self, text: str, size: float, font: Font = Font.BOLD) -> float:
        return lettering.width(str(text), font) * size * self.appearance.growth

    def height(self, text: str, w: float, size: float = 18, font: Font = Font.BODY) -> float:
        """Gives the height that a text needs, to wrap in this width without shrinking."""
        size *= self.appearance.growth
        return size * lettering.LEADING * len(lettering.broken(text, font, w / size))

    def prose(
        self, text: str, box: Box, size: float = 18, colour: Colour = theme.TEXT, align: Align = "center"
    ) -> None:
        self.text(text, box, size, colour, Font.BODY, align, wrap=True)

    def target(self, name: str, box: Box, action: Action) -> None:
        """Makes a box answer a tap. Of two that overlap, the later gets it."""
        self.targets.append(Target(name, self.placed(box), action))
        self.quarters[self.targets[-1].box] = self._turned

    def drag(self, box: Box, moved: Callable[[Drag], object], *, scrolls: bool = False) -> None:
        """`moved` follows a finger that slides from inside the box, and the mouse's wheel if it `scrolls`."""
        turns = list(self._turns)

        def upright(spot: tuple[float, float]) -> tuple[float, float]:
            for quarters, x, y in turns:
                spot = Box(*spot, 0, 0).turned(-quarters, x, y).centre
            return spot

        def follow(drag: Drag) -> object:
            return moved(Drag(upright(drag.start), upright(drag.at), drag.ended))

        self.handles.append(Handle(self.placed(box), follow, scrolls))

    def place_messages(self, box: Box) -> None:
        self.message_place = self.placed(box), self._turned

    def cover(self) -> None:
        """Dims all that is drawn so far, and puts it out of reach."""
        self.fill(self.page, theme.BLACK.faded(0.66, 0.5), 0)
        self.targets.clear()
        self.handles.clear()
        self.written.clear()

    @contextmanager
    def tilted(self, degrees: float, x: float, y: float) -> Iterator[None]:
        """Turns what is drawn inside clockwise about a point."""
        self.marks.append(marks.Tilt(degrees, x, y))
        yield
        self.marks.append(marks.Restore())

    @contextmanager
    def turned(self, quarters: int, box: Box) -> Iterator[Box]:
        """Gives the box to draw in upright, for it to lie turned clockwise in `box`."""
        self._turns.append((quarters, *box.centre))
        with self.tilted(90 * quarters, *box.centre):
            yield box.turned(quarters, *box.centre)
        self._turns.pop()

    @contextmanager
    def facing(self, quarters: int) -> Iterator[None]:
        """Turns the whole page, whose sides change places after an odd number of quarters."""
        whole = self.page
        with self.turned(quarters, whole) as self.page:
            yield
        self.page = whole

    @contextmanager
    def arriving(self, thing: Hashable, across: float = 0, down: float = 0) -> Iterator[None]:
        """What is drawn inside glides in from so far away, the first time that it is drawn."""
        self.present.add(thing)
        if self._before is None or thing in self._before:
            yield
            return
        self.marks.append(marks.Glide(across, down))
        yield
        self.marks.append(marks.Restore())

    def placed(self, box: Box) -> Box:
        """Gives where a box lies on the screen, after any turns."""
        for turn in reversed(self._turns):
            box = box.turned(*turn)
        return box

    @property
    def _turned(self) -> int:
        return sum(turn[0] for turn in self._turns) % 4
