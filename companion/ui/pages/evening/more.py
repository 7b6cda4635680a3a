"""What a host does less often: who comes and goes, changes of seating and of plan, and the end."""

from functools import partial
from typing import Any

from companion.euchre.seats import Player
from companion.evening import hosting
from companion.evening.evening import Evening
from companion.evening.movements import COMPANY
from companion.ui.pages.evening import taking_home, words
from companion.ui.pages.evening.base import Change, EveningPage
from companion.ui.pages.evening.company import CompanyPage
from companion.ui.pages.evening.planning import PlanPage
from companion.ui.pages.evening.swapping import SwapPage
from companion.ui.pages.page import Ask
from companion.ui.pages.room import RoomPage
from companion.ui.paint import controls
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Action

_STAY = Choice("Not yet", lambda: None, controls.MAIN)


def ask(page: EveningPage, number: int, change: Change) -> None:
    """Opens the menu of the round that shows. It leaves out what cannot be done now."""
    nav, evening = page.nav, page.evening
    open_to_all, unit = not (evening.over or evening.best_of), words.unit(evening)
    longer = len(evening.rounds) < hosting.MOST_ROUNDS and len(evening.here) in COMPANY
    longer = longer and (not evening.best_of or (evening.over and hosting.goes_on(evening)))
    unbegun = open_to_all and not evening.begun(evening.current)

    def sure(question: str, said: str, label: str, action: Action) -> Action:
        return page.opens(Ask, question, [_STAY, Choice(label, action, controls.GRAVE)], said)

    def replan(changes: dict[str, Any]) -> None:
        nav.back()
        change(partial(hosting.replanned, **changes))

    def start_clock() -> None:
        nav.host.change(page.evening.planned(began=nav.live.now))

    reseat = partial(change, hosting.reseated)
    end = partial(change, hosting.ended)
    offers: list[tuple[object, str, Action]] = [
        (open_to_all, "Who is here", page.opens(CompanyPage, partial(_attend, page, change), evening.here)),
        (True, "Find or swap seats", page.opens(SwapPage, number, change)),
        (evening.minutes and not (evening.began or evening.over), "Start the clock", start_clock),
        (True, "Print", partial(taking_home.print_out, nav, evening)),
        (True, "Phones", page.opens(RoomPage)),
        (not evening.over, "Change the plan", page.opens(PlanPage, evening, evening.here, replan)),
        (
            unbegun,
            "Seat again",
            sure(f"Seat this {unit} again?", "No table may have dealt.", "Seat it", reseat),
        ),
        (longer, f"Add a {unit}", partial(change, hosting.extended)),
        (
            not evening.over,
            "End the evening",
            sure("End it here?", f"A {unit} that has no score yet is dropped.", "End it", end),
        ),
    ]
    nav.open(Ask(nav, "The evening", [Choice(label, action) for offered, label, action in offers if offered]))


def _attend(page: EveningPage, change: Change, here: list[Player]) -> None:
    """Asks from when it counts, unless the round that is being played would be the same either way.

    The list stays open under the question, so that closing the question loses no check mark.
    """
    nav, evening = page.nav, page.evening
    unit, drawn = words.unit(evening), evening.rounds[evening.current].lineup
    mended = hosting.this_round_with(evening, here)
    arrived, same = not set(here) <= set(evening.here), mended.tables == drawn.tables

    def attend(*, this_round: bool) -> None:
        nav.back()
        change(partial(hosting.attended, here=here, this_round=this_round))
        if evening.current + 1 < len(evening.rounds):
            nav.say(f"The seating is new from {unit} {evening.current + 2}")

    if set(here) == set(evening.here):
        nav.back()
        return
    if not evening.awaited(evening.current) or (same and not arrived):
        attend(this_round=not arrived)
        return
    choices = [
        Choice(f"This {unit}", None if same else partial(attend, this_round=True)),
        Choice("The next", partial(attend, this_round=False), controls.MAIN),
    ]
    said = "No chair is free, and too few are waiting to make a table." if same else _moves(evening, here)
    nav.open(Ask(nav, f"This {unit} or the next?", choices, said))


def _moves(evening: Evening, here: list[Player]) -> str:
    """Says who would have another table than they have, if the change counted from this round."""
    before, after = evening.rounds[evening.current].lineup, hosting.this_round_with(evening, here)
    called, moves = words.names(evening), []
    for number, table in enumerate(after.tables):
        was = before.tables[number] if number < len(before.tables) else ()
        if new := [called.get(each, each.name) for each in table if each not in was]:
            moves.append(f"{words.listed(new)} to table {number + 1}")
    if out := [called[each] for each in after.out if each in before.playing]:
        moves.append(f"{words.listed(out)} to sit out")
    sends = (
        f"sends {'; '.join(moves[:3])}{', and more' * (len(moves) > 3)}" if moves else "leaves a chair empty"
    )
    return f"“This {words.unit(evening)}” {sends}."
