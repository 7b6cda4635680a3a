"""Typing a name or an address: in the system's own text box where it has one, or else on this sheet."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

from companion.euchre.seats import LONGEST_NAME
from companion.ui import system_keyboard
from companion.ui.navigator import Navigator
from companion.ui.pages.page import Sheet
from companion.ui.paint import controls, theme
from companion.ui.paint.box import Box
from companion.ui.paint.pen import Pen
from companion.ui.paint.shapes import Icon

_KEYS = {
    "abc": "qwertyuiopasdfghjkl'zxcvbnm.-",
    "123": "1234567890:/.-_?=&@#[]()!+%,*",
    "àé": "àáâãäåæçèéêëìíîïłñòóôöøšßùúüž",
}
_BACKSPACE, _DELETE, _ENTERS = 8, 127, (13, 271)
_RIGHT, _LEFT, _HOME, _END = 275, 276, 278, 279
_SIZE = 26


class Typing(Sheet):
    def __init__(
        self,
        nav: Navigator,
        title: str,
        text: str,
        done: Callable[[str], object],
        offers: Sequence[str] = (),
        longest: int = LONGEST_NAME,
        shown: Callable[[str], str] = str,
    ) -> None:
        """`offers` are whole answers to pick. Only names, which are short, begin with a capital."""
        super().__init__(nav)
        self._title, self._done, self._offers, self._longest = title, done, offers, longest
        self._keys, self._shown = "abc", shown
        self._set(text, "")

    def enter(self) -> None:
        if ask := system_keyboard.ask:
            ask(self._title, self._before, self._longest, self._longest <= LONGEST_NAME, self._answered)

    def _answered(self, text: str | None) -> None:
        if self.nav.front is self:
            self.nav.back()
            if text is not None:
                self._done(text.strip())

    def write(self, text: str) -> None:
        room = self._longest - len(self._before + self._after)
        self._set(self._before + "".join(filter(str.isprintable, text))[:room], self._after)

    def press(self, key: int, modifiers: Sequence[str]) -> None:
        text, at = self._before + self._after, len(self._before)
        places = {_LEFT: max(0, at - 1), _RIGHT: at + 1, _HOME: 0, _END: len(text)}
        if key in places:
            self._place(places[key])
        elif key == _BACKSPACE:
            self._set(self._before[:-1], self._after)
        elif key == _DELETE:
            self._set(self._before, self._after[1:])
        elif key in _ENTERS:
            self._finish(text)
        elif key == ord("v") and {"ctrl", "meta"} & set(modifiers):
            from kivy.core.clipboard import Clipboard  # Importing it looks for other programs.

            self.write(Clipboard.paste() or "")

    def draw(self, pen: Pen) -> None:
        if system_keyboard.ask:
            pen.cover()
            pen.target("", pen.page, self.nav.back)
            return
        # Ten keys to a row do not fit an upright phone, or a window so narrow. Both have keys of their own.
        keys, offers = (
            pen.page.wide or not pen.small,
            bool(self._offers) and not (pen.small and pen.page.wide),
        )
        body = self.frame(pen, self._title, 720, 54 + 56 * offers + (256 if keys else 64), high=True)
        field, body = body.top(54)
        clear, field = field.right(76)
        self._field(pen, field)
        controls.button(pen, clear, "Clear", partial(self._set, "", ""), size=18)
        if offers:
            row, body = body.top(48)
            self._offer(pen, row)
        if keys:
            self._keyboard(pen, body)
        else:
            controls.button(pen, body, "Done", partial(self.press, _ENTERS[0], ()), controls.MAIN)

    def _field(self, pen: Pen, box: Box) -> None:
        """Shows as much of the text as fits around the cursor. A tap on a letter puts the cursor there."""
        pen.fill(box, theme.TEXT)
        box, text, at = box.inset(12, 0), self._shown(self._before + self._after), len(self._before)
        first, last = max(0, at - 60), min(len(text), at + 60)
        while pen.width(text[first:last], _SIZE) > box.w:
            first, last = (first + 1, last) if at - first > last - at else (first, last - 1)
        pen.text(text[first:last], box, _SIZE, theme.REVERSE, align="left")
        gaps = [box.x + pen.width(text[first:end], _SIZE) for end in range(first, last + 1)]
        middles = [box.x - 12, *((left + right) / 2 for left, right in pairwise(gaps))]
        for place, x in enumerate(middles, first):
            pen.target("", Box(x, box.y, box.x + box.w - x, box.h), partial(self._place, place))
        pen.fill(Box(gaps[min(at, last) - first], box.y + 10, 3, box.h - 20), theme.REVERSE, 0)

    def _offer(self, pen: Pen, box: Box) -> None:
        text = self._before + self._after
        offers = [
            each for each in self._offers if each.casefold().startswith(text.casefold()) and each != text
        ]
        for cell, offer in zip(
            box.columns(5 if pen.page.wide else 3, 6), offers or self._offers, strict=False
        ):
            ink = controls.key(pen, cell, offer, partial(self._finish, offer), controls.MAIN)
            pen.text(offer, cell.inset(6, 0), 19, ink)

    def _keyboard(self, pen: Pen, box: Box) -> None:
        gap = 5 if pen.page.wide else 2
        bar, box = box.bottom(box.h / 4 - gap, 6)
        *cells, erase = box.grid(10, 3, gap)
        for cell, letter in zip(cells, _KEYS[self._keys], strict=True):
            letter = letter.upper() if self._shifted and letter != "ß" else letter
            controls.button(pen, cell, letter, partial(self.write, letter), size=25)
        controls.icon_button(
            pen, erase, Icon.ERASE, "Erase", partial(self.press, _BACKSPACE, ()), controls.QUIET
        )
        sets = list(_KEYS)
        following = sets[(sets.index(self._keys) + 1) % len(sets)]
        shift, bar = bar.left(bar.w * 0.14, 6)
        other, bar = bar.left(shift.w, 6)
        done, space = bar.right(bar.w * 0.34, 6)
        lit = controls.MAIN if self._shifted else controls.QUIET
        controls.icon_button(
            pen, shift, Icon.SHIFT, "Capitals", partial(setattr, self, "_shifted", not self._shifted), lit
        )
        controls.button(pen, other, following, partial(setattr, self, "_keys", following), controls.QUIET)
        controls.button(pen, space, "Space", partial(self.write, " "))
        controls.button(pen, done, "Done", partial(self.press, _ENTERS[0], ()), controls.MAIN)

    def _place(self, at: int) -> None:
        text = self._before + self._after
        self._set(text[:at], text[at:])

    def _set(self, before: str, after: str) -> None:
        """The cursor stands between the two."""
        self._before, self._after = before, after
        self._shifted = self._longest <= LONGEST_NAME and before[-1:] in ("", " ")
        self.nav.redraw()

    def _finish(self, text: str) -> None:
        self.nav.back()
        self._done(text.strip())
