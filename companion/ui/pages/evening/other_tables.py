"""The other tables' scores, entered over Table 1's game without leaving it."""

from functools import partial

from companion.evening.evening import Evening, Place
from companion.ui import words as game_words
from companion.ui.navigator import Navigator
from companion.ui.pages.evening import words
from companion.ui.pages.evening.scores import enter_score
from companion.ui.pages.page import Sheet
from companion.ui.paint import controls
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Pen
from companion.ui.paint.shapes import Icon


def offer(nav: Navigator) -> Choice | None:
    """Gives the table screen's button, while its game is one of a round with several tables."""
    evening, ours = nav.host.tonight, nav.host.place_of(nav.game, nav.state.game_id)
    if not (evening and ours and (places := _others(evening, ours))):
        return None
    disputed = any(place in evening.disputes for place in places)
    due = sum(not evening.result(place) for place in places)
    note = "Check a score" if disputed else f"{game_words.count(due, 'score')} to come" if due else "All in"
    show = partial(nav.open, OtherTables(nav, ours))
    return Choice("Other tables", show, controls.GRAVE if disputed else controls.QUIET, note, Icon.PEOPLE)


def _others(evening: Evening, ours: Place) -> list[Place]:
    """Gives this round's tables, and any earlier that still lack a score."""
    return [
        each for each in dict.fromkeys([*evening.places(evening.current), *evening.missing]) if each != ours
    ]


class OtherTables(Sheet):
    """All the tables of a round show at once, so that none costs another tap."""

    def __init__(self, nav: Navigator, ours: Place) -> None:
        super().__init__(nav)
        self._ours = ours

    @property
    def spent(self) -> bool:
        return not self.nav.host.evening

    def watch(self) -> object:
        return self.nav.host.evening

    def draw(self, pen: Pen) -> None:
        evening = self.nav.host.evening
        assert evening
        places = _others(evening, self._ours)[:20]
        across = min(len(places), (3 if len(places) < 10 else 5) if pen.page.wide else 2 + (len(places) > 16))
        rows = -(-len(places) // across)
        body = self.frame(pen, "Whose score?", max(420, 240 * across), 92 * rows)
        choices = [self._table(evening, place, roomy=len(places) < 10) for place in places]
        controls.buttons(pen, body.grid(across, rows, 6), self.closing(choices), 22)

    def _table(self, evening: Evening, place: Place, *, roomy: bool) -> Choice:
        label = f"Table {place.table + 1}" if place.round == evening.current else words.where(evening, place)
        teams, enter = words.teams(words.names(evening), evening.sitting(place)), enter_score(self.nav, place)
        if place in evening.disputes:
            return Choice(label, enter, controls.GRAVE, "Check its score")
        if result := evening.result(place):
            return Choice(
                label, enter, controls.QUIET, " to ".join(str(result.score[side]) for side in teams)
            )
        return Choice(label, enter, controls.MAIN, ", ".join(teams.values()) if roomy else "")
