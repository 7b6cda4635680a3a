"""Typing a name or an address, on the screen's own keys or a real keyboard."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from companion.euchre.seats import LONGEST_NAME
from companion.ui.navigator import Navigator
from companion.ui.pages.page import Sheet
from companion.ui.paint import controls, theme
from companion.ui.paint.box import Box
from companion.ui.paint.pen import Pen

_KEYS = {
    "abc": "qwertyuiopasdfghjkl'zxcvbnm.-,",
    "123": "1234567890:/.-_?=&@#[]()!+%~;*",
    "àé": "àáâãäåæçèéêëìíîïłñòóôöøšßùúüýž",
}
_BACKSPACE, _ENTERS = 8, (13, 271)


class Typing(Sheet):
    system_keys = False
    """A tap on the text asks for the system's keyboard too, for letters that ours lacks."""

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
        self._title, self._text, self._done, self._offers, self._longest = title, text, done, offers, longest
        self._keys, self._shown = "abc", shown
        self._shifted = self._begins_word()

    def write(self, text: str) -> None:
        self._set(self._text + "".join(filter(str.isprintable, text)))

    def press(self, key: int, modifiers: Sequence[str]) -> None:
        if key == _BACKSPACE:
            self._set(self._text[:-1])
        elif key in _ENTERS:
            self._finish(self._text)
        elif key == ord("v") and {"ctrl", "meta"} & set(modifiers):
            from kivy.core.clipboard import Clipboard  # Importing it looks for other programs.

            self.write(Clipboard.paste() or "")

    def draw(self, pen: Pen) -> None:
        body = self.frame(pen, self._title, 720, 380 if pen.page.wide else 520, high=True)
        field, body = body.top(54)
        clear, field = field.right(76)
        pen.fill(field, theme.TEXT)
        pen.target("", field, partial(setattr, self, "system_keys", True))
        tail = self._shown(self._text)[-int(field.w / 13) :]
        written = pen.text(tail, field.inset(14, 0), 26, theme.REVERSE, align="left")
        pen.fill(Box(written.x + written.w + 2, field.y + 12, 2, field.h - 24), theme.CLARET, 0)
        controls.button(pen, clear, "Clear", partial(self._set, ""), size=18)
        begun = self._text.casefold()
        offers = [each for each in self._offers if each.casefold().startswith(begun) and each != self._text]
        if self._offers:
            row, body = body.top(48)
            for cell, offer in zip(
                row.columns(5 if pen.page.wide else 3, 6), offers or self._offers, strict=False
            ):
                pen.text(
                    offer,
                    cell.inset(6, 0),
                    19,
                    controls.key(pen, cell, offer, partial(self._finish, offer), controls.MAIN),
                )
        self._keyboard(pen, body)

    def _keyboard(self, pen: Pen, box: Box) -> None:
        letters = _KEYS[self._keys]
        if pen.page.wide:
            bar, box = box.bottom(56, 6)
            cells, others = box.grid(10, 3, 6), bar.columns(6, 6)
        else:  # Ten keys to a row would be too narrow to hit, so these go by the alphabet.
            bar, box = box.bottom(116, 6)
            cells, others = box.grid(8, 4, 4), bar.grid(3, 2, 6)
            letters = "".join(sorted(letters, key=lambda key: (not key.isalnum(), key)))
        for cell, letter in zip(cells, letters, strict=False):
            letter = letter.upper() if self._shifted and letter != "ß" else letter
            controls.button(pen, cell, letter, partial(self.write, letter), size=25)
        sets = list(_KEYS)
        following = sets[(sets.index(self._keys) + 1) % len(sets)]
        lit = controls.MAIN if self._shifted else controls.QUIET
        choices = [
            controls.Choice("Capitals", partial(setattr, self, "_shifted", not self._shifted), lit),
            controls.Choice(following, partial(setattr, self, "_keys", following), controls.QUIET),
            controls.Choice("Space", partial(self.write, " ")),
            controls.Choice("Delete", partial(self.press, _BACKSPACE, ()), controls.QUIET),
            controls.Choice("Cancel", self.nav.back, controls.QUIET),
            controls.Choice("Done", partial(self.press, _ENTERS[0], ()), controls.MAIN),
        ]
        controls.buttons(pen, others, choices)

    def _set(self, text: str) -> None:
        self._text = text[: self._longest]
        self._shifted = self._begins_word()
        self.nav.redraw()

    def _begins_word(self) -> bool:
        return self._longest <= LONGEST_NAME and self._text[-1:] in ("", " ")

    def _finish(self, text: str) -> None:
        self.nav.back()
        self._done(text.strip())
