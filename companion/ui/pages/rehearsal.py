"""Trying the camera before a game: each player lays a card, and the app says what to move, if anything."""

from companion.euchre.seats import Seat
from companion.live import Preview
from companion.tracking.rehearsal import Progress
from companion.ui.navigator import Navigator
from companion.ui.pages.page import Page
from companion.ui.paint import cards, controls, theme
from companion.ui.paint.box import Box
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Pen
from companion.ui.paint.viewfinder import viewfinder


class RehearsalPage(Page):
    def __init__(self, nav: Navigator) -> None:
        super().__init__(nav)
        self._preview: Preview | None = None
        playing = nav.state.view is not None
        self._names = {
            seat: nav.game.name(seat) if playing else name or seat.name.title()
            for seat, name in zip(Seat, nav.settings.names, strict=True)
            if not playing or seat in nav.game.seating.seats
        }
        # A game is put by meanwhile, or these cards would be taken for its next trick.
        self._put_by = nav.state.game_id
        nav.live.leave()
        self._begin()

    def leave(self) -> None:
        self.nav.live.rehearse(None)
        if self._put_by:
            self.nav.live.resume(self._put_by)

    def watch(self) -> object:
        self._preview = (self.nav.live.picture or self._preview) if self.nav.watching else None
        return self._preview

    def draw(self, pen: Pen) -> None:
        body, _ = self.heading(pen, "Try the camera")
        keys, body = body.bottom(54)
        note, body = body.bottom(72 if body.wide else 96)
        seats, view = body.right(220, 12) if body.wide else body.bottom(120, 12)
        viewfinder(pen, view, self._preview)
        progress = (self._preview and self._preview.rehearsal) or Progress(next(iter(self._names)))
        for cell, seat in zip(seats.rows(4) if body.wide else seats.grid(2, 2), self._names, strict=False):
            self._seat(pen, cell, seat, progress)
        controls.panel(pen, note)
        colour = theme.WARNING if progress.problems else theme.ACCENT
        controls.caption(pen, note.inset(14, 4), *self._words(progress), colour)
        choices = [
            Choice("Start again", self._begin),
            Choice("Done", self.nav.back, controls.MAIN if progress.problems == () else controls.PLAIN),
        ]
        controls.buttons(pen, keys.columns(len(choices)), choices)

    def _seat(self, pen: Pen, box: Box, seat: Seat, progress: Progress) -> None:
        controls.panel(pen, box, 12)
        if seat is progress.turn:
            pen.fill(box, theme.ACCENT, 12, line=3)
        chip, name = box.inset(12, 4).right(56)
        pen.text(self._names[seat], name, 20, align="left")
        if card := (laid := dict(progress.cards)).get(seat):
            cards.chip(pen, chip.middle(52, 32), card)
        elif seat in laid:
            pen.text("?", chip, 24, theme.WARNING)

    def _words(self, progress: Progress) -> tuple[str, str]:
        if not self.nav.watching:
            return self.nav.state.camera.message, self.nav.state.camera.remedy
        if progress.turn:
            return (
                f"{self._names[progress.turn]}, play any card",
                "Lay it as you would in a trick, and leave it.",
            )
        if progress.problems is None:
            return "Looking…", ""
        return progress.problems[0] if progress.problems else ("Ready", "Every card was read.")

    def _begin(self) -> None:
        self._preview = None
        self.nav.live.rehearse(self._names)
