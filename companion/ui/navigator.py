"""All that a page may ask for: other pages, and its one way to the table, the store and the settings."""

import queue
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, Protocol, TypeVar

from companion.device.lights import Cheer
from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre.game import Game
from companion.euchre.rules import Rules
from companion.euchre.seats import Seat
from companion.live import LiveTable
from companion.records.settings import Settings
from companion.table.table import View
from companion.ui import voice, words
from companion.ui.host import Host
from companion.ui.paint.pen import Pen
from companion.ui.paint.theme import Appearance
from companion.ui.sounds import Sounds
from companion.vision.sources.source import CameraState, Status

T = TypeVar("T")

_NO_GAME = View(Game(), {}, None)


class Openable(Protocol):
    """What the navigator needs of a page."""

    takes_repeats: bool
    quarters: int

    @property
    def spent(self) -> bool: ...
    def draw(self, pen: Pen) -> None: ...
    def enter(self) -> None: ...
    def leave(self) -> None: ...
    def watch(self) -> object: ...


class Navigator(ABC):
    """Holds the open pages and the table's latest state. Only the screen's thread calls it."""

    def __init__(self, live: LiveTable, settings: Settings, clock: Callable[[], float]) -> None:
        self.live, self.settings, self.clock = live, settings, clock
        self.state = live.state
        self.sounds = Sounds()
        self.host = Host(live, self.work)
        self._pages: list[Openable] = []
        self._finished: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()
        self._toast: tuple[str, float] | None = None
        self._shown: object = None
        self._quarters: int | None = None

    @property
    def view(self) -> View:
        return self.state.view or _NO_GAME

    @property
    def game(self) -> Game:
        return self.view.game

    @property
    def appearance(self) -> Appearance:
        return Appearance(self.settings.light_theme, self.settings.large_text, self.settings.four_colour)

    @property
    def watching(self) -> bool:
        return self.state.watching

    @property
    def poor_sight(self) -> tuple[str, str] | None:
        """Gives the cause and the remedy, while the camera has a picture and cannot follow the play."""
        view = self.view
        if self.watching and view.untracked:
            return "The camera has lost this hand", "Tap its result. The camera tries again with the next."
        return (view.sight.cause, view.sight.remedy) if self.watching and view.sight.poor else None

    @property
    def following(self) -> bool:
        """Whether what the camera says of the hand in play can be shown as fact."""
        return self.watching and not self.poor_sight

    @property
    def camera_trouble(self) -> Status | None:
        """Gives the camera's status if it needs mending. Having none is no trouble unless one was chosen."""
        status = self.state.camera
        unwanted = status.state is CameraState.ABSENT and self.settings.camera is None
        return status if status.remedy and not unwanted else None

    # Pages

    @property
    def front(self) -> Openable:
        return self._pages[-1]

    def open(self, page: Openable, quarters: int | None = None) -> None:
        """Puts a page in front, facing the same way as the button that opened it unless told otherwise."""
        turns = quarters, self._quarters, self._pages[-1].quarters if self._pages else 0
        page.quarters = next(each for each in turns if each is not None)
        self._pages.append(page)
        page.enter()
        self.redraw()

    def back(self) -> None:
        if len(self._pages) > 1:
            self._pages.pop().leave()
            self.front.enter()
            self.redraw()

    @abstractmethod
    def home(self, *, launched: bool = False) -> None: ...

    @abstractmethod
    def to_table(self) -> None:
        """Shows the table screen, once the game that was asked for is open."""

    def redraw(self) -> None:
        self._shown = None

    def start(self, start: ev.Start, dealer: Seat) -> None:
        self.live.new_game(start, dealer)
        self.to_table()

    def resume(self, game_id: int) -> None:
        self.live.resume(game_id)
        self.to_table()

    def _only(self, page: Openable) -> None:
        while self._pages:
            self._pages.pop().leave()
        self.open(page, 0)

    # Asking for things

    def tap(self, event: ev.Event, hand: int | None = None) -> None:
        """Sends a tap about the hand on the screen or the one named, though the table may have moved on."""
        self.live.tap(event, hand or self.game.hand_for(event))

    def undo(self) -> None:
        if step := self.game.last_step:
            self.say(f"Undid {words.step(self.game, step)}")
            self.tap(ev.Undo())

    def redo(self) -> None:
        if step := self.game.last_undone:
            self.say(f"Redid {words.step(self.game, step)}")
            self.tap(ev.Redo())

    def dim(self, percent: int | None) -> None:
        self.change(brightness=percent)
        self.live.link.dim(percent)

    def chime(self, cheer: Cheer) -> None:
        """Plays a tune, unless chimes are off or there is nothing to play them on."""
        if self.settings.sounds:
            self.work(lambda: self.sounds.load(cheer), lambda sound: sound and sound.play())

    def speak(self, text: str) -> None:
        """Says it aloud, if the table has asked for that."""
        if self.settings.speech:
            voice.say(text)

    def work(
        self,
        job: Callable[[], T],
        done: Callable[[T], object] = lambda _: None,
        refused: Callable[[str], object] | None = None,
    ) -> None:
        """Runs `job` off the screen's thread, then `done` on it. A refusal goes to `refused`, or is said."""

        def attempt() -> Callable[[], object]:
            try:
                return partial(done, job())
            except (InputError, OSError) as error:
                return partial(refused or self.say, str(error))

        self.live.work(attempt, self._finished.put)

    def change(self, **changes: Any) -> None:
        """Stores only these, so that a flag given for one evening is not remembered."""
        before, self.settings = self.settings, replace(self.settings, **changes)

        def store() -> Mapping[str, Rules]:
            stored = Settings.load(self.live.data_dir)
            # A command may have restored sets of rules since these settings were read.
            ours = changes.get("presets", before.presets)
            presets = {
                name: rules
                for name, rules in stored.presets.items()
                if name in ours or name not in before.presets
            }
            presets |= {name: rules for name, rules in ours.items() if before.presets.get(name) != rules}
            replace(replace(stored, **changes), presets=presets).save(self.live.data_dir)
            return {name: rules for name, rules in presets.items() if name not in ours}

        self.work(store, self._take_presets)

    def _take_presets(self, restored: Mapping[str, Rules]) -> None:
        if restored:
            self.settings = replace(self.settings, presets={**restored, **self.settings.presets})

    def say(self, message: str) -> None:
        """Shows a message in place of the page's title, until it has been read or until the next tap."""
        self._toast = message[:1].upper() + message[1:], self.clock() + 2.5 + len(message) / 20
        self.redraw()

    def hush(self) -> None:
        self._toast = None
