"""A finished game: the play of the game, and each team's luck set apart from its play."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple

from companion.euchre.game import Game
from companion.euchre.score import Score
from companion.euchre.seats import Team
from companion.review import words as sentences
from companion.review.game import FinePlay, GameReview
from companion.review.solver import Solver
from companion.ui import words
from companion.ui.navigator import Navigator
from companion.ui.pages.hand_review import FAILED, HandReviewPage, Reviewing
from companion.ui.paint import controls, theme
from companion.ui.paint.box import Box
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Pen
from companion.ui.paint.theme import Font


class _Found(NamedTuple):
    play: FinePlay | None
    luck: str = ""
    rows: Mapping[str, Score] | None = None


def _find(game: Game, solver: Solver) -> Iterator[_Found]:
    review = GameReview(game, solver)
    yield _Found(review.play_of_the_game)
    rows = sentences.luck_rows(review.luck) if review.luck.hands else None
    yield _Found(review.play_of_the_game, sentences.luck(review), rows)


class GameReviewPage(Reviewing):
    def __init__(self, nav: Navigator, game: Game) -> None:
        super().__init__(nav)
        self._game, self._review = game, self.think(partial(_find, game))

    def leave(self) -> None:
        self._review.stop()

    def watch(self) -> object:
        return self._review.latest, self._review.done

    def draw(self, pen: Pen) -> None:
        body, _ = self.heading(pen, "The game in review")
        game, found = self._game, self._review.latest
        play, luck = body.split(0.4 if body.wide else 0.38, 12)

        keys, play = self._panel(pen, play, "Play of the game").bottom(52)
        self._say(pen, play, sentences.play_of_the_game(found.play) if found else "")
        fine = found.play if found else None
        last = next(hand for hand in reversed(game.hands) if hand.call)
        choices = [
            Choice("See it", fine and self.opens(HandReviewPage, game, fine.review.hand, fine.card)),
            Choice("Last hand", self.opens(HandReviewPage, game, last)),
        ]
        controls.buttons(pen, keys.columns(2), choices)

        said, luck = self._panel(pen, luck, "Luck and play").top(100)
        self._say(pen, said, found.luck if found else "")
        if found and found.rows:
            self._table(pen, luck, found.rows)

    def _panel(self, pen: Pen, box: Box, title: str) -> Box:
        controls.panel(pen, box)
        over, box = box.inset(12).top(24, 4)
        pen.text(title, over, 18, theme.BRASS)
        return box

    def _say(self, pen: Pen, box: Box, sentence: str) -> None:
        if sentence:
            pen.text(sentence, box, 22, font=Font.DISPLAY, wrap=True)
        else:
            pen.prose(FAILED if self._review.done else "Thinking…", box, 22, theme.SAGE)

    def _table(self, pen: Pen, box: Box, rows: Mapping[str, Score]) -> None:
        names, box = box.top(44, 2)
        for cell, team in zip(names.right(190)[0].columns(2, 6), Team, strict=True):
            pen.text(words.team(self._game, team), cell, 17, theme.TEAMS[team], wrap=True)
        for row, (label, counts) in zip(box.rows(len(rows), 0), rows.items(), strict=True):
            numbers, row = row.right(190)
            pen.prose(label, row, 18, align="left")
            for cell, team in zip(numbers.columns(2, 6), Team, strict=True):
                pen.text(str(counts[team]), cell, 23, theme.TEAMS[team], Font.DISPLAY)
