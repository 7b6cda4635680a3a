"""The rules in short, with pictures."""

from typing import NamedTuple

from companion.euchre.cards import Card, Suit
from companion.ui.pages.page import Page
from companion.ui.paint import cards, controls, theme
from companion.ui.paint.pen import Pen


class _Lesson(NamedTuple):
    title: str
    text: str
    cards: dict[str, str]
    """Each with its caption. Hearts are trump."""
    winner: str = ""


_LESSONS = (
    _Lesson(
        "The bowers",
        "When hearts are trump, the jack of hearts is the highest card: the right bower. Next comes the "
        "other jack of the same colour, the left bower. In the other suits the ace is high.",
        {
            "JH": "Right bower",
            "JD": "Left bower",
            "AH": "",
            "KH": "",
            "QH": "",
            "TH": "",
            "9H": "Lowest trump",
        },
    ),
    _Lesson(
        "Following suit",
        "Follow the suit that was led if you can. The highest trump wins, or else the highest card of that "
        "suit. With hearts trump, the jack of diamonds is a heart: it follows hearts, and never diamonds.",
        {"AH": "Hearts are led", "9H": "Follows", "JD": "Follows, and wins", "AS": "Has no heart"},
        "JD",
    ),
    _Lesson(
        "Calling trump",
        "From the dealer's left, each may order up the suit of the upcard; the dealer takes it and discards. "
        "If all pass, each may name another suit. Whoever calls is the maker, and may go alone.",
        {"QH": "First: hearts, or pass", "??": "Then: any other suit"},
    ),
    _Lesson(
        "Points",
        "The makers score 1 for three or four tricks, and 2 for all five, or 4 alone. With fewer than three "
        "they are euchred: the others score 2, or 4 if they challenged a loner. Failing to follow suit when "
        "you can is a renege, and costs 2.",
        {"JH": "", "JD": "", "AH": "Worth going alone", "KH": "", "AS": ""},
    ),
)


class GuidePage(Page):
    def draw(self, pen: Pen) -> None:
        (lesson,) = self.leaf(pen, pen.page.inset(14, 12).top(52)[0], _LESSONS, 1)
        body, _ = self.heading(pen, lesson.title, 120)
        text, picture = body.bottom(160 if body.wide else 250, 12)
        controls.panel(pen, text)
        pen.prose(lesson.text, text.inset(20, 10), 23, align="left")
        count = len(lesson.cards)
        across = count if body.wide or count <= 5 else -(-count // 2)
        cells = picture.middle(across * 150, picture.h).grid(across, -(-count // across), 10)
        for cell, (spelt, caption) in zip(cells, lesson.cards.items(), strict=False):
            label, place = cell.middle(cell.w, cell.w / cards.ASPECT + 50).bottom(46, 6)
            face = None if spelt == "??" else Card.parse(spelt)
            cards.card(pen, place, face, Suit.HEARTS, winning=spelt == lesson.winner)
            pen.text(caption, label, 18, theme.BRASS, wrap=True, top=True)
