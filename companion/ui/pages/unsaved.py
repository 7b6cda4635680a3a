"""A game that the disk will not take."""

from companion.ui.pages.page import Ask, Page
from companion.ui.paint import controls, theme
from companion.ui.paint.box import Box
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Action, Pen

_TITLE = "The game is not saved"


def warn(page: Page, pen: Pen, box: Box) -> None:
    """Draws the warning strip. A tap on it or just under it says what to do."""
    pen.fill(box, theme.CLARET, 8)
    pen.text("Not saved! Tap here", box, 17, theme.WHITE)
    explain = page.opens(Ask, _TITLE, [Choice("Go on", lambda: None)], page.nav.view.trouble)
    pen.target("Not saved", box._replace(h=theme.TOUCH), explain)


def leaving(page: Page, leave: Action) -> Action:
    """Gives `leave`, with a question first if that would lose a game which is only in memory."""
    if not (trouble := page.nav.view.trouble):
        return leave
    choices = [
        Choice("Stay", lambda: None, controls.MAIN),
        Choice("Leave anyway", leave, controls.GRAVE, "and lose what is not saved"),
    ]
    return page.opens(Ask, _TITLE, choices, trouble)
