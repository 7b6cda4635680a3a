"""The ways into the review. There are none while a hand is in play, or when the table has turned it off."""

from companion.euchre.hand import Hand
from companion.ui.pages.game_review import GameReviewPage
from companion.ui.pages.hand_review import HandReviewPage, may_speak
from companion.ui.pages.page import Page
from companion.ui.paint import controls
from companion.ui.paint.controls import Choice


def of_hand(page: Page, hand: Hand) -> list[Choice]:
    """A button or none, for a hand of the page's game."""
    if may_speak(page.nav) and hand.over and _has_cards(hand):
        return [Choice("Review", page.opens(HandReviewPage, page.game, hand), controls.QUIET)]
    return []


def of_game(page: Page) -> list[Choice]:
    game = page.game
    if may_speak(page.nav) and game.over and any(map(_has_cards, game.hands)):
        return [Choice("Review", page.opens(GameReviewPage, game), controls.QUIET)]
    return []


def _has_cards(hand: Hand) -> bool:
    return bool(hand.call and (hand.dealt or any(card for trick in hand.tricks for _, card in trick.plays)))
