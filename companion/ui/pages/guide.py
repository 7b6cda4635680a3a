"""The rules in force, in short and with pictures."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from companion.euchre.cards import NO_TRUMP, Card, Suit, Trump
from companion.euchre.rules import Benny, Defence, Outcome, Rules
from companion.ui import words
from companion.ui.pages import house_rules
from companion.ui.pages.page import Page, title_bar
from companion.ui.paint import cards, controls, theme
from companion.ui.paint.box import Box
from companion.ui.paint.pen import Pen

_ON_A_LEAF = 6  # house rules


class _Lesson(NamedTuple):
    title: str
    text: str
    cards: Mapping[str, str]
    """The cards to draw, each with its caption."""
    winner: str = ""
    trump: Trump = Suit.HEARTS


def _lessons(rules: Rules) -> Iterator[_Lesson]:
    benny, partnered = rules.benny is not Benny.OFF, rules.seating.partnered
    yield _Lesson(
        "The bowers",
        f"When hearts are trump, the jack of hearts is the highest card{' after the Benny' * benny}: the "
        "right bower. Next comes the other jack of the same color, the left bower. In the other suits the "
        f"ace is high and the {rules.lowest} is low.",
        {"JH": "Right bower", "JD": "Left bower", "AH": "", "KH": "", "QH": "", "TH": ""}
        | {f"{rank}H": "Lowest trump" * (rank == rules.lowest) for rank in range(9, rules.lowest - 1, -1)},
    )
    if benny:
        yield _Lesson(
            "The Benny",
            f"The {'joker' if rules.benny is Benny.JOKER else '2 of spades'} is the Benny: the highest trump "
            "of all, and a trump whether it is led or follows. A dealer who turns it up must name trump "
            "before looking at their cards, and takes it.",
            {"B": "Highest", "JH": "Right bower", "JD": "Left bower"},
            "B",
        )
    yield _Lesson(
        "Following suit",
        "Follow the suit that was led if you can. The highest trump wins, or else the highest card of that "
        "suit. With hearts trump, the jack of diamonds is a heart: it follows hearts, and never diamonds.",
        {"AH": "Hearts are led", "9H": "Follows", "JD": "Follows, and wins", "AS": "Has no heart"},
        "JD",
    )
    yield _Lesson(
        "Calling trump",
        "From the dealer's left, each may order up the suit of the upcard; the dealer takes it and discards. "
        "If all pass, each may name another suit"
        f"{', and the dealer must' if rules.stick_the_dealer else ', or the deal moves on'}. "
        f"Whoever calls is the maker{', and may go alone' * partnered}."
        + " The dealer's partner who orders it up must."
        * (rules.canadian_loner and partnered),
        {"QH": "First: hearts, or pass", "??": "Then: any other suit"},
    )
    if rules.no_trump:
        yield _Lesson(
            "No trump",
            "In the second round, a player may call no trump: tap NT. There are no bowers, and the highest "
            "card of the suit that was led wins.",
            {"QH": "Hearts are led", "JH": "Only a jack", "AH": "Wins", "JD": "Has no heart"},
            "AH",
            NO_TRUMP,
        )
    if rules.go_under:
        yield _Lesson(
            "Going under",
            "A farmer's hand, of nothing above a ten, may swap three cards with the kitty, face down. "
            "If the table deals again instead, tap Menu and Misdeal.",
            {"9C": "", "TC": "", "9D": "Three may go", "9S": "", "TS": ""},
        )
    if rules.partners_best and partnered:
        yield _Lesson(
            "Partner's best",
            "Before the first lead, a loner takes one card from their partner, face down, and puts one away.",
            {"9C": "Put away", "??": "From partner"},
        )
    yield _Lesson("Points", _points(rules), {"JH": "", "JD": "", "AH": "A lone hand", "KH": "", "AS": ""})


def _points(rules: Rules) -> str:
    lone, challenged = (rules.worth(Outcome.EUCHRED, alone=True, challenged=each) for each in (False, True))
    march = rules.worth(Outcome.MARCH, alone=False, challenged=False)
    if not rules.seating.partnered:
        return (
            f"The maker plays alone against the rest, and scores 1 for three or four tricks and {march} for "
            "all five. With fewer than three the maker is euchred, and each of the others scores 2. Failing "
            f"to follow suit when you can is a renege, and costs 2. Game: {words.goal(rules)}."
        )
    more = [f"{lone} against a loner"] * (lone != 2)
    more += [f"{challenged} if they challenged a loner"] * (rules.challenge is not Defence.OFF and lone < 4)
    return (
        f"The makers score 1 for three or four tricks, and 2 for all five, or {rules.lone_march} alone. With "
        f"fewer than three{', or five for a loner,' * rules.loner_needs_all} they are euchred, or set: the "
        f"others score {', or '.join(['2', *more])}. Failing to follow suit when you can is a renege, and "
        f"costs 2{', or 4 in a lone hand' * (rules.lone_renege == 4)}. Game: {words.goal(rules)}."
    )


class GuidePage(Page):
    def draw(self, pen: Pen) -> None:
        rules = self.game.rules if self.nav.state.view else self.nav.settings.default_rules
        ours = house_rules.departures(rules)
        leaves: list[_Lesson | list[tuple[str, str]]] = [*_lessons(rules)]
        leaves += [ours[first:][:_ON_A_LEAF] for first in range(0, len(ours), _ON_A_LEAF)]
        (leaf,) = self.leaf(pen, title_bar(pen)[0], leaves, 1)
        if isinstance(leaf, _Lesson):
            _lesson(pen, self.heading(pen, leaf.title, 120)[0], leaf)
        else:
            _house_rules(pen, self.heading(pen, "At this table", 120)[0], leaf)


def _lesson(pen: Pen, box: Box, lesson: _Lesson) -> None:
    text, picture = box.bottom((120 if pen.small else 160) if box.wide else 280, 8)
    controls.panel(pen, text)
    pen.prose(lesson.text, text.inset(14, 6), 23, align="left")
    count = len(lesson.cards)
    across = count if box.wide or count <= 5 else -(-count // 2)
    cells = picture.middle(across * 150, picture.h).grid(across, -(-count // across), 10)
    for cell, (spelt, caption) in zip(cells, lesson.cards.items(), strict=False):
        label, place = cell.middle(cell.w, cell.w / cards.ASPECT + 50).bottom(46, 6)
        face = None if spelt == "??" else Card.parse(spelt)
        cards.card(pen, place, face, lesson.trump, winning=spelt == lesson.winner)
        pen.text(caption, label, 18, theme.ACCENT, wrap=True, top=True)


def _house_rules(pen: Pen, box: Box, rules: Sequence[tuple[str, str]]) -> None:
    for row, (question, answer) in zip(box.rows(_ON_A_LEAF, 6), rules, strict=False):
        pen.fill(row, theme.PANEL)
        asked, played = row.inset(14, 4).left(row.w * 0.5)
        pen.text(question, asked, 21, align="left", wrap=True)
        pen.text(answer, played, 23, theme.ACCENT, align="left", wrap=True)
