"""A finished game: its last hand, the play of the game, and each side's luck set apart from its play."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple

from companion.euchre.game import Game
from companion.euchre.hand import Hand
from companion.euchre.score import Score
from companion.review import words as sentences
from companion.review.game import FinePlay, GameReview
from companion.review.solver import Solver
from companion.ui import words
from companion.ui.navigator import Navigator
from companion.ui.pages.hand_review import FAILED, HandReviewPage, Reviewing
from companion.ui.paint import controls, theme
from companion.ui.paint.box import Box
from companion.ui.paint.pen import Action, Pen
from companion.ui.paint.theme import Font


class _Found(NamedTuple):
    last: str
    play: FinePlay | None = None
    praise: str = ""
    luck: str = ""
    rows: Mapping[str, Score] | None = None


def _find(game: Game, last: Hand, solver: Solver) -> Iterator[_Found]:
    review = GameReview(game, solver)
    yield (found := _Found(sentences.sentence(review.hands[last.number])))
    play = review.play_of_the_game
    yield (found := found._replace(play=play, praise=sentences.play_of_the_game(play)))
    rows = sentences.luck_rows(review.luck) if review.luck.hands else None
    yield found._replace(luck=sentences.luck(review), rows=rows)


class GameReviewPage(Reviewing):
    def __init__(self, nav: Navigator, game: Game) -> None:
        super().__init__(nav)
        self._game, self._last = game, next(hand for hand in reversed(game.hands) if hand.call)
        self._review = self.think(partial(_find, game, self._last))

    def leave(self) -> None:
        self._review.stop()

    def watch(self) -> object:
        return self._review.latest, self._review.done

    def draw(self, pen: Pen) -> None:
        body, _ = self.heading(pen, "The game in review")
        game, found = self._game, self._review.latest or _Found("")
        hands, luck = body.split(0.45, 10)
        play, last = hands.bottom(hands.h * 0.42, 8)
        see_last = self.opens(HandReviewPage, game, self._last)
        self._say(pen, self._panel(pen, last, "Last hand", see_last), found.last)
        see_play = found.play and self.opens(HandReviewPage, game, found.play.review.hand, found.play.card)
        self._say(pen, self._panel(pen, play, "Play of the game", see_play), found.praise)
        said, luck = self._panel(pen, luck, "Luck and play", None).top(56 if pen.small else 84, 4)
        self._say(pen, said, found.luck)
        if found.rows:
            self._table(pen, luck, found.rows)

    def _panel(self, pen: Pen, box: Box, title: str, opens: Action | None) -> Box:
        if opens:
            controls.key(pen, box, title, opens)
        else:
            controls.panel(pen, box)
        over, box = box.inset(12, 6).top(24, 2)
        pen.text(f"{title} »" if opens else title, over, 18, theme.ACCENT)
        return box

    def _say(self, pen: Pen, box: Box, sentence: str) -> None:
        if sentence:
            pen.text(sentence, box, 20, font=Font.DISPLAY, wrap=True)
        else:
            pen.prose(FAILED if self._review.done else "Thinking…", box, 22, theme.FAINT)

    def _table(self, pen: Pen, box: Box, rows: Mapping[str, Score]) -> None:
        game, sides = self._game, self._game.seating.sides
        wide = 124 if pen.small and len(sides) == 2 else 160
        names, box = box.top(36 if pen.small else 44, 2)
        for cell, side in zip(names.right(wide)[0].columns(len(sides), 4), sides, strict=True):
            pen.text(words.side(game, side), cell, 17, theme.side(game, side), wrap=True)
        for row, (label, counts) in zip(box.rows(len(rows), 0), rows.items(), strict=True):
            numbers, row = row.right(wide, 2)
            pen.prose(label, row, 18, align="left")
            for cell, side in zip(numbers.columns(len(sides), 4), sides, strict=True):
                pen.text(str(counts[side]), cell.inset(0, 1), 21, theme.side(game, side))
