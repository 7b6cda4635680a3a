"""A game that the disk will not take."""

from companion.ui.pages.page import Ask, Page
from companion.ui.paint import controls, theme
from companion.ui.paint.box import Box
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Action, Pen

_TITLE = "The game is not saved"


def warn(page: Page, pen: Pen, box: Box) -> None:
    """A strip, which a tap on it or just under it explains."""
    pen.fill(box, theme.CLARET, 8)
    pen.text("Not saved! Tap here", box, 17, theme.WHITE)
    explain = page.opens(Ask, _TITLE, [Choice("Go on", lambda: None)], page.nav.view.trouble)
    pen.target("Not saved", box._replace(h=theme.TOUCH), explain)


def leaving(page: Page, leave: Action) -> Action:
    """Until it is saved the game is only in memory, so the table is asked before that is let go."""
    if not (trouble := page.nav.view.trouble):
        return leave
    choices = [
        Choice("Stay", lambda: None, controls.MAIN),
        Choice("Leave anyway", leave, controls.GRAVE, "and lose what is not saved"),
    ]
    return page.opens(Ask, _TITLE, choices, trouble)
