"""Draws one page onto a Kivy canvas, and notes what may be tapped."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from collections.abc import Set as AbstractSet
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple

from kivy import graphics as gl
from kivy.animation import Animation

from companion.euchre.cards import NO_TRUMP, Suit, Trump
from companion.ui.paint import lettering, textures, theme
from companion.ui.paint.box import Box
from companion.ui.paint.shapes import Emblem, Icon
from companion.ui.paint.theme import Colour, Font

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
        canvas: Any,
        size: tuple[float, float],
        suits: Mapping[Suit, Colour],
        present: AbstractSet[Hashable] | None = None,
        unit: float | None = None,
    ) -> None:
        """`present` is what the last drawing held, and so does not arrive again. With None, nothing moves.

        On a screen, the pixels to the `unit` follow from its size.
        """
        self.unit = unit or theme.unit(*size)
        self.page = Box(0, 0, size[0] / self.unit, size[1] / self.unit)
        self.suits = suits
        self.targets: list[Target] = []
        self.quarters: dict[Box, int] = {}
        """How the target in each place is turned."""
        self.handles: list[Handle] = []
        self.written: list[Writing] = []
        self.present: set[Hashable] = set()
        self._before = present
        self._canvas = canvas
        self._height = self.page.h
        self._turns: list[tuple[int, float, float]] = []

    def pixels(self, box: Box) -> tuple[int, int, int, int]:
        """As Kivy measures: left, bottom, width, height."""
        x, y, w, h = box.x, self._height - box.y - box.h, box.w, box.h
        return round(x * self.unit), round(y * self.unit), round(w * self.unit), round(h * self.unit)

    def felt(self) -> None:
        self.fill(self.page, theme.FELT_EDGE, 0)
        self._stamp(textures.lamplight(), theme.FELT, *self.pixels(self.page))

    def fill(self, box: Box, colour: Colour, radius: float = 12, *, line: float = 0, blur: float = 0) -> None:
        """A rounded box; with `line`, only its outline; with `blur`, a glow."""
        x, y, w, h = self.pixels(box)
        corner = min(round(radius * self.unit), min(w, h) // 2 - 1)
        if corner < 1:
            self._stamp(None, colour, x, y, w, h)
            return
        disc = textures.disc(corner, line * self.unit, max(1, blur * self.unit))
        shape = gl.BorderImage(texture=disc, pos=(x - 1, y - 1), size=(w + 2, h + 2), border=[corner + 1] * 4)
        self._add(gl.Color(*colour), shape)

    def disc(self, box: Box, colour: Colour, *, line: float = 0, blur: float = 0) -> None:
        x, y, w, _ = self.pixels(box)
        disc = textures.disc(max(1, w // 2 - 1), line * self.unit, max(1, blur * self.unit))
        self._stamp(disc, colour, x - 1, y - 1, w + 2, w + 2)

    def shadow(self, box: Box, radius: float = 12) -> None:
        self.fill(box.inset(-7).moved(0, 3), theme.BLACK.faded(0.45), radius + 7, blur=12)

    def line(self, points: Sequence[tuple[float, float]], colour: Colour, width: float = 2) -> None:
        flat = [at * self.unit for x, y in points for at in (x, self._height - y)]
        self._add(gl.Color(*colour), gl.SmoothLine(points=flat, width=max(1, width * self.unit / 2)))

    def sign(self, shape: Trump | Icon | Emblem, box: Box, colour: Colour | None = None) -> None:
        x, y, side, _ = self.pixels(box.fitting(1))
        usual = theme.INK if shape is NO_TRUMP else theme.CREAM
        colour = colour or (self.suits[shape] if isinstance(shape, Suit) else usual)
        self._stamp(textures.sign(shape, side), colour, x, y, side, side)

    def picture(self, texture: Any, box: Box) -> Box:
        """As large as fits. Gives where it lies."""
        box = box.fitting(texture.width / texture.height)
        self._stamp(texture, theme.WHITE, *self.pixels(box))
        return box

    def text(
        self,
        text: str,
        box: Box,
        size: float = 20,
        colour: Colour = theme.CREAM,
        font: Font = Font.BOLD,
        align: Align = "center",
        *,
        wrap: bool = False,
        top: bool = False,
    ) -> Box:
        """Shrinks to fit, and at last is cut short. Gives the room that it took."""
        if not text.strip():
            return box._replace(w=0, h=0)
        x, y, room, height = self.pixels(box)
        pieces, w, h, cut = lettering.lettering(
            str(text), font, size * self.unit, room, height * wrap, align, wrap
        )
        across, down = lettering.aligned(room - w, align), 0 if top else (height - h) // 2
        for label, left, below in pieces:
            bottom = y + height - down - below - label.texture.height
            self._stamp(label.texture, colour, x + across + left, bottom, *label.texture.size)
        taken = Box(box.x + across / self.unit, box.y + down / self.unit, w / self.unit, h / self.unit)
        self.written.append(Writing(text, self.placed(taken), cut))
        return taken

    def width(self, text: str, size: float, font: Font = Font.BOLD) -> float:
        return lettering.width(str(text), font, round(size * self.unit)) / self.unit

    def prose(
        self, text: str, box: Box, size: float = 18, colour: Colour = theme.CREAM, align: Align = "center"
    ) -> None:
        self.text(text, box, size, colour, Font.BODY, align, wrap=True)

    def target(self, name: str, box: Box, action: Action) -> None:
        """Of two that overlap, the later gets the tap."""
        self.targets.append(Target(name, self.placed(box), action))
        self.quarters[self.targets[-1].box] = sum(turn[0] for turn in self._turns) % 4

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

    def cover(self) -> None:
        """Dim all that is drawn so far, and put it out of reach."""
        self.fill(self.page, theme.BLACK.faded(0.66), 0)
        self.targets.clear()
        self.handles.clear()
        self.written.clear()

    @contextmanager
    def tilted(self, degrees: float, x: float, y: float) -> Iterator[None]:
        """Clockwise about a point."""
        origin = round(x * self.unit), round((self._height - y) * self.unit)
        self._add(gl.PushMatrix(), gl.Rotate(angle=-degrees, origin=origin))
        yield
        self._add(gl.PopMatrix())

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
        away = gl.Translate(across * self.unit, -down * self.unit)
        self._add(gl.PushMatrix(), away)
        yield
        self._add(gl.PopMatrix())
        Animation(x=0, y=0, duration=0.16, transition="out_quad").start(away)

    def placed(self, box: Box) -> Box:
        """Where it lies on the screen, after any turns."""
        for turn in reversed(self._turns):
            box = box.turned(*turn)
        return box

    def _stamp(self, texture: Any, colour: Colour, x: int, y: int, w: int, h: int) -> None:
        self._add(gl.Color(*colour), gl.Rectangle(texture=texture, pos=(x, y), size=(w, h)))

    def _add(self, *instructions: Any) -> None:
        for instruction in instructions:
            self._canvas.add(instruction)
