"""Past games."""

from __future__ import annotations

import re
import time
from functools import partial
from pathlib import Path

from companion.euchre.game import Game
from companion.euchre.hand import Hand
from companion.euchre.rules import GameKind, Rules
from companion.records.exchange import export_game
from companion.records.store import Listing
from companion.ui.navigator import Navigator
from companion.ui.pages import backups, files, finale, review
from companion.ui.pages.evening.words import day
from companion.ui.pages.page import Ask, Page
from companion.ui.pages.players import PlayersPage
from companion.ui.pages.replay import ReplayPage
from companion.ui.pages.score_sheet import ScoreSheet
from companion.ui.paint import controls, theme
from companion.ui.paint.box import Box
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Action, Align, Pen
from companion.ui.paint.theme import Font

_BATCH = 60


def _in_brief(notes: list[str]) -> list[str]:
    """Gives what the file could not hold, said once for all the hands that it is true of."""
    hands: dict[str, list[str]] = {}
    for note in notes:
        about = re.fullmatch(r"hand (\d+): (.*)", note)
        hands.setdefault(about[2] if about else note, []).extend([about[1]] if about else [])
    return [
        f"Hand{'s' * (len(numbers) > 1)} {', '.join(numbers)}: {said}." if numbers else said
        for said, numbers in hands.items()
    ]


def _note(listing: Listing, *, roomy: bool) -> str:
    if listing.imported:
        return listing.title if roomy and 0 < len(listing.title) < 20 else "Imported"
    if not listing.over:
        return "Unfinished"
    if listing.kind is GameKind.SCOREPAD:
        return "Scorepad"
    return time.strftime("%I:%M %p", time.localtime(listing.filed)).lstrip("0")


class HistoryPage(Page):
    """Reads the store a batch at a time, keeping ahead of the leaf that shows."""

    def __init__(self, nav: Navigator) -> None:
        super().__init__(nav)
        self._games: list[Listing] | None = None
        self._wanted = _BATCH

    def enter(self) -> None:
        wanted = self._wanted
        self.nav.work(lambda: self.nav.live.store.games(wanted), partial(setattr, self, "_games"))

    def draw(self, pen: Pen) -> None:
        body, corner = self.heading(pen, "History", 120)
        foot, body = body.bottom(50)
        choices = [
            Choice("Players", self.opens(PlayersPage), controls.MAIN),
            Choice("Import", partial(backups.import_file, self.nav)),
            Choice("Back up", partial(backups.back_up, self.nav)),
            Choice("Restore", partial(backups.restore, self.nav)),
        ]
        controls.buttons(pen, foot.columns(4, 5), choices)
        if self._games == []:
            pen.prose("The games that you play will be kept here.", body, 24, theme.FAINT)
        rows = body.stack(61 if body.wide else 72, 6)
        shown = self.leaf(pen, corner, self._games or [], len(rows))
        for row, listing in zip(rows, shown, strict=False):
            self._line(pen, row, listing)
        if self._games and len(self._games) == self._wanted and shown[-1] in self._games[-2 * len(rows) :]:
            self._wanted += _BATCH
            self.enter()

    def _line(self, pen: Pen, box: Box, listing: Listing) -> None:
        read = partial(
            self.nav.work, lambda: self.nav.live.store.game(listing.id), partial(self._open, listing)
        )
        controls.key(pen, box, f"Game {listing.id}", read, controls.QUIET)
        when, box = box.inset(14, 4).left(112 if box.w < 600 else 190)
        controls.caption(pen, when, day(listing.started), _note(listing, roomy=box.w > 400))
        sides, rules = listing.seating.sides, Rules(empty=listing.seating.empty)
        cells = box.columns(3, 16) if len(sides) == 3 and box.w > 400 else box.rows(len(sides), 1)
        align: Align = "right" if cells[0].h == box.h else "left"
        for cell, side in zip(cells, sides, strict=True):
            won, colour = side is listing.winner, theme.side(rules, side)
            points, name = cell.middle(cell.w, 34).right(46, 4)
            if won:
                pen.fill(points, colour, 8)
            size = min(22, name.h * 0.9)
            pen.text(str(listing.score[side]), points, size, theme.REVERSE if won else colour, Font.DISPLAY)
            pen.text(
                listing.side_name(side, " & "), name, size, colour, Font.BOLD if won else Font.BODY, align
            )

    def _open(self, listing: Listing, game: Game) -> None:
        if self.nav.front is self:
            self.nav.open(PastGame(self.nav, listing, game))


class PastGame(ScoreSheet):
    def __init__(self, nav: Navigator, listing: Listing, game: Game) -> None:
        super().__init__(nav)
        self._listing, self._game = listing, game

    @property
    def game(self) -> Game:
        return self._game

    def title(self) -> str:
        return self._listing.title or day(self._listing.started)

    def looks_at(self, hand: Hand) -> Action:
        return (lambda: None) if self._game.rules.scorepad else self.opens(ReplayPage, self._game, hand)

    def foot(self, pen: Pen, box: Box) -> Box:
        formats = [
            Choice("Spreadsheet", partial(self._export, ".csv"), note="A row for each hand"),
            Choice("Every card", partial(self._export, ".egn"), note="For other Euchre apps"),
        ]
        if self._game.over:
            picture = partial(finale.share, self.nav, self._game, self._listing.started)
            formats.append(Choice("Picture", picture, note="For a group chat"))
        sure = [
            Choice("Keep it", lambda: None, controls.MAIN),
            Choice("Delete it", self._delete, controls.GRAVE),
        ]
        warning = "Its hands go out of the players' records too. This cannot be undone."
        choices = [
            Choice("Fix" if self._game.over else "Resume", partial(self.nav.resume, self._listing.id)),
            *review.of_game(self),
            Choice("Share", self.opens(Ask, "Share this game as", formats)),
            Choice("Delete", self.opens(Ask, "Delete this game?", sure, warning)),
        ]
        keys, box = box.bottom(52)
        controls.buttons(pen, keys.columns(len(choices), 4), choices, 19 if len(choices) < 4 else 17)
        return box

    def _delete(self) -> None:
        self.nav.work(lambda: self.nav.live.store.delete(self._listing.id))
        self.nav.back()

    def _export(self, suffix: str) -> None:
        listing = self._listing

        def write(path: Path) -> list[str]:
            details = self.nav.live.store.details(listing.id)
            return _in_brief(export_game(self._game, path, listing.started, listing.id, details))

        date = "" if listing.started is None else time.strftime("-%Y-%m-%d", time.localtime(listing.started))
        files.share(self.nav, f"euchre{date}-game-{listing.id}{suffix}", write)
