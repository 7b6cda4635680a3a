"""All that can go otherwise than by the book, and how often it does."""

from collections.abc import Mapping
from enum import StrEnum, auto


class Mishap(StrEnum):
    # The chance is for each card.
    UNSEEN = auto()
    """Glare hides a card for as long as it lies there."""

    # The chance is for each hand.
    BURIED = auto()
    NUDGED = auto()
    COVERED = auto()
    EARLY_LEAD = auto()
    """The next lead lands during the sweep."""
    TAKEN_BACK = auto()
    OUT_OF_TURN = auto()
    LATE_CALL = auto()
    FORGOTTEN_CALL = auto()
    WRONG_TRUMP = auto()
    LONER = auto()
    CLAIM = auto()
    """If the cards allow it, like the next two."""
    THROWN_IN = auto()
    TOSSED = auto()
    """The last trick or two go down together."""
    PASS_OUT = auto()
    MISDEAL = auto()
    UPCARD_LEFT = auto()
    """It stays face up after the bidding, whether or not it was ordered up."""
    FLASHED = auto()
    BUMP = auto()
    LIGHT = auto()
    CAMERA_LOST = auto()
    RENEGE = auto()
    LAID_TOGETHER = auto()
    """A leader lays two winners at once, and the others answer with two. If the cards allow it."""
    SLID = auto()
    FINGERED = auto()
    """A card stays under its player's fingers for a while."""
    SNATCHED = auto()
    """A trick is swept as its last card lands."""
    DROPPED = auto()
    """A stray card falls among a trick, just before its last."""
    TALK = auto()
    TURNED_OVER = auto()
    """Cards are turned face up after the hand, to argue over."""

    # The chance is for each game.
    WRONG_DEALER = auto()
    FIRST_JACK = auto()
    SCORE_CARDS = auto()
    FACE_UP_TRICKS = auto()
    SECOND_DECK = auto()
    SHOWN = auto()
    """Each player holds their cards up after the call."""
    SHUFFLED = auto()
    """The dealer shuffles in view."""
    KITTY_LEFT = auto()
    """The kitty lies by the dealer all hand."""
    STACKED_TRICKS = auto()
    """Won tricks lie face down in view."""


HABITS = frozenset(
    {
        Mishap.SCORE_CARDS,
        Mishap.FACE_UP_TRICKS,
        Mishap.SECOND_DECK,
        Mishap.SHOWN,
        Mishap.SHUFFLED,
        Mishap.KITTY_LEFT,
        Mishap.STACKED_TRICKS,
    }
)
"""A table that has one of these has it in every hand."""

Rates = Mapping[Mishap, float]
"""One that is left out never happens."""

USUAL: Rates = {
    Mishap.UNSEEN: 0.01,
    Mishap.BURIED: 0.15,
    Mishap.NUDGED: 0.3,
    Mishap.COVERED: 0.3,
    Mishap.EARLY_LEAD: 0.25,
    Mishap.TAKEN_BACK: 0.04,
    Mishap.OUT_OF_TURN: 0.04,
    Mishap.LATE_CALL: 0.15,
    Mishap.FORGOTTEN_CALL: 0.03,
    Mishap.WRONG_TRUMP: 0.01,
    Mishap.LONER: 0.08,
    Mishap.CLAIM: 0.15,
    Mishap.THROWN_IN: 0.25,
    Mishap.TOSSED: 0.1,
    Mishap.PASS_OUT: 0.05,
    Mishap.MISDEAL: 0.02,
    Mishap.UPCARD_LEFT: 0.1,
    Mishap.FLASHED: 0.1,
    Mishap.BUMP: 0.03,
    Mishap.LIGHT: 0.03,
    Mishap.CAMERA_LOST: 0.01,
    Mishap.WRONG_DEALER: 0.03,
    Mishap.FIRST_JACK: 0.3,
    Mishap.SCORE_CARDS: 0.4,
    Mishap.FACE_UP_TRICKS: 0.1,
    Mishap.SECOND_DECK: 0.2,
    Mishap.SHOWN: 0.03,
    Mishap.SHUFFLED: 0.6,
    Mishap.KITTY_LEFT: 0.6,
    Mishap.STACKED_TRICKS: 0.4,
}
"""Our guess at a lively but honest table. Nobody has counted these at a real one."""

UNRULY: Rates = {
    **USUAL,
    Mishap.LAID_TOGETHER: 0.4,
    Mishap.SLID: 0.5,
    Mishap.FINGERED: 0.5,
    Mishap.SNATCHED: 0.5,
    Mishap.DROPPED: 0.08,
    Mishap.TALK: 0.3,
    Mishap.TURNED_OVER: 0.3,
    Mishap.FACE_UP_TRICKS: 0.2,
}
"""The same, with the manners of people who have forgotten that a camera is there."""
