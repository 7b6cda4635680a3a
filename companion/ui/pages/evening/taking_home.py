"""An evening as a file."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from companion.evening import exchange, spreadsheet
from companion.evening.evening import Evening
from companion.evening.standings import standings
from companion.records.egn.match import write_emn
from companion.records.exchange import save
from companion.ui.navigator import Navigator
from companion.ui.pages import files
from companion.ui.pages.evening import boards, printouts, words
from companion.ui.pages.page import Ask
from companion.ui.paint.controls import Choice


def for_guests(evening: Evening) -> dict[str, Callable[[], files.Write]]:
    """Gives the picture, the PDF and the spreadsheet, by file name. None holds a table's code.

    Each is begun on the screen's thread, which alone can draw, and gives the rest of the work to do off it.
    """

    def picture() -> files.Write:
        headings = words.title(evening), words.verdict(evening), words.dateline(evening)
        return boards.poster(
            *headings, standings(evening), evening.ranking, words.names(evening), evening
        ).save

    def pdf(path: Path) -> None:
        printouts.evening_pages(evening).save(path)

    def csv(path: Path) -> None:
        save(path, spreadsheet.write(evening))

    name = _name(evening)
    return {f"{name}.png": picture, f"{name}.pdf": lambda: pdf, f"{name}.csv": lambda: csv}


def print_out(nav: Navigator, evening: Evening) -> None:
    """Makes the host's own PDF, which has each table's code while phones can join."""
    link = nav.host.table_link
    files.share(nav, f"{_name(evening)}.pdf", lambda path: printouts.evening_pages(evening, link).save(path))


def ask(nav: Navigator, evening: Evening) -> None:
    def share(name: str, begin: Callable[[], files.Write]) -> None:
        files.share(nav, name, begin(), for_guests=True)

    def every_hand(path: Path) -> Sequence[str]:
        text, notes = write_emn(exchange.match_of(nav.live.store, evening))
        save(path, text)
        return notes

    picture, pdf, csv = (partial(share, *each) for each in for_guests(evening).items())
    emn = partial(files.share, nav, f"{_name(evening)}.emn", every_hand)
    choices = [
        Choice("Picture", picture, note="For a group chat"),
        Choice("PDF", pdf, note="To print"),
        Choice("Spreadsheet", csv, note="Every score"),
        Choice("Every card", emn, note="For other Euchre apps"),
    ]
    nav.open(Ask(nav, "Take it home", choices))


def _name(evening: Evening) -> str:
    day = "" if evening.started is None else time.strftime("-%Y-%m-%d", time.localtime(evening.started))
    return f"euchre-evening{day}"
