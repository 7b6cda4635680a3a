"""A page full of names to tap."""

from collections.abc import Callable, Mapping
from functools import partial

from companion.euchre.seats import Player
from companion.records.people import fold
from companion.ui.pages.page import Page
from companion.ui.pages.picking import name_key, told_apart
from companion.ui.paint import controls
from companion.ui.paint.pen import Pen


def choose_among(
    page: Page,
    pen: Pen,
    title: str,
    notes: Mapping[Player, str],
    chosen: Player | None,
    pick: Callable[[Player], object],
) -> None:
    """Draws the whole page: the players by the alphabet, each over a note."""
    body, corner = page.heading(pen, title, 120)
    across, called = 4 if body.wide else 2, told_apart(notes)
    cells = [cell for row in body.stack(60, 6) for cell in row.columns(across, 6)]
    players = sorted(notes, key=lambda each: fold(called[each]))
    for cell, player in zip(cells, page.leaf(pen, corner, players, len(cells), across), strict=False):
        style = controls.MAIN if player == chosen else controls.QUIET
        name_key(pen, cell, called[player], partial(pick, player), style, notes[player])
