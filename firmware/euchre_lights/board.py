"""The firmware's logic, with no pins, port or clock of its own."""

from . import cheers, picture, protocol, settings
from .state import State

FIRMWARE = 3  # raised in each release that changes this package

HELLO_MS = 500
STALE_MS = 4000
FRAME_MS = 40
BEAT_MS = 500
CHASE_MS = 80
MOST_UNSENT = 256  # bytes

_CYCLE_MS = 60_000  # the clock wraps here, at a whole number of every kind of blink
_OUR_OWN = ("hello", "ok", "no", "bye")


class Board:
    def __init__(self, stored: str | None = None) -> None:
        """`stored` is the text of the settings file, if there is one."""
        self.settings = settings.Settings({})
        self._trouble = None
        try:
            if stored is not None:
                self.settings = settings.loads(stored)
        except ValueError as error:
            self._trouble = "newer" if isinstance(error, settings.NewerFormatError) else "bad"
        self.state: State | None = None
        self.cheering: int | None = None  # the milliseconds since the animation began
        self.updating = False
        self.unsent = b""
        self.until_hello = 0
        self._reader = protocol.Reader()
        self._quiet = STALE_MS
        self._clock = 0

    @property
    def stale(self) -> bool:
        return self._quiet >= STALE_MS

    def advance(self, milliseconds: int) -> None:
        self._clock = (self._clock + milliseconds) % _CYCLE_MS
        self._quiet = min(self._quiet + milliseconds, STALE_MS)
        if self.cheering is not None and self.state and self.state.moment:
            self.cheering += milliseconds
            if self.cheering >= cheers.MILLISECONDS[self.state.moment[0]]:
                self.cheering = None
        self.until_hello -= milliseconds
        if self.until_hello <= 0:
            self.until_hello = HELLO_MS
            held = self.state.id if self.state else None
            wheels = self.settings.wheels if self.settings.wheels > 2 else None
            self._say(
                "hello",
                [("firmware", FIRMWARE), ("wheels", wheels), ("id", held), ("settings", self._trouble)],
            )

    def receive(self, data: bytes) -> None:
        for message in self._reader.feed(data):
            if message is None:
                self._say("no", [("why", "damaged")])
            elif message.verb in _OUR_OWN:
                pass  # A port with echo on sends our lines back, and answering them would never end.
            elif message.verb == "update":  # in any version, so that any release can replace us
                self.updating = True
                self._say("bye", [])
            elif message.version != protocol.VERSION:
                self._say("no", [("why", "version")])
            elif message.verb == "show":
                self._show(message.fields)
            else:
                self._say("no", [("why", "verb")])

    def _show(self, fields: dict[str, str]) -> None:
        try:
            state = State(fields)
        except ValueError as error:
            self._say("no", [("why", "field"), ("field", error.args[0])])
            return
        if not self.state or state.moment != self.state.moment:
            self.cheering = 0 if state.moment and not state.past else None
        if state.pattern and not (self.state and self.state.pattern == state.pattern):
            self._clock = 0  # The chase starts at the first pixel.
        self.state = state
        self._quiet = 0
        self._say("ok", [("id", state.id)])

    def _say(self, verb: str, fields: list[tuple[str, object]]) -> None:
        """When nobody reads, whole lines are dropped: the host asks again."""
        line = protocol.encode(verb, fields)
        if len(self.unsent) + len(line) <= MOST_UNSENT:
            self.unsent += line

    def frame(self) -> object:
        """A value that stays equal for as long as the picture is sure to stay the same."""
        step = CHASE_MS if self.state and self.state.pattern else BEAT_MS
        return self.state, self.stale, self._clock // step, self._cheer_frame()

    def _cheer_frame(self) -> int | None:
        return None if self.cheering is None else self.cheering // FRAME_MS

    def draw(self) -> picture.Picture:
        state, size, beat = self.state or State({}), self.settings.ring_size, self._clock // BEAT_MS
        if state.pattern:
            drawn = picture.pattern(state.pattern, size, self._clock // CHASE_MS, self.settings.wheels)
        else:
            drawn = picture.still(state, size, beat, self.settings.wheels)
        frame = self._cheer_frame()
        if state.moment and frame is not None:
            cheers.draw(drawn, state.moment[0], state.moment[1], list(state.scores()), frame * FRAME_MS)
        if self.stale:
            picture.mark_stale(drawn, beat)
        drawn.brightness = state.brightness
        return drawn
