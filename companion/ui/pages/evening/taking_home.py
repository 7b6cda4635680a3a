"""An evening as a file."""

import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from companion.evening import exchange, spreadsheet
from companion.evening.evening import Evening
from companion.records.egn.match import write_emn
from companion.records.exchange import save
from companion.ui.navigator import Navigator
from companion.ui.pages import files
from companion.ui.pages.evening import printouts
from companion.ui.paint import paper
from companion.ui.paint.controls import Choice


def ways(nav: Navigator, evening: Evening) -> list[Choice]:
    day = "" if evening.started is None else time.strftime("-%Y-%m-%d", time.localtime(evening.started))
    name = f"euchre-evening{day}"

    def picture() -> None:
        drawn = paper.picture(partial(printouts.poster, evening), printouts.poster_height(evening))
        files.share(nav, f"{name}.png", drawn.save)

    def pdf() -> None:
        pages = [paper.page(each) for each in printouts.pages(evening)]
        files.share(nav, f"{name}.pdf", partial(paper.save_pdf, pages))

    def emn(path: Path) -> Sequence[str]:
        text, notes = write_emn(exchange.match_of(nav.live.store, evening))
        save(path, text)
        return [f"The export command lists {len(notes)} things that EMN could not hold."] * bool(notes)

    def csv(path: Path) -> None:
        save(path, spreadsheet.write(evening))

    return [
        Choice("Picture", picture, note="For a group chat"),
        Choice("PDF", pdf, note="Standings and seating"),
        Choice("CSV", partial(files.share, nav, f"{name}.csv", csv), note="For a spreadsheet"),
        Choice("EMN", partial(files.share, nav, f"{name}.emn", emn), note="For other programs"),
    ]
