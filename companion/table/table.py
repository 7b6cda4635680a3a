"""Joins the taps, the tracker and the journal. The app, `watch` and `demo` all run this."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from companion.euchre import events as ev
from companion.euchre.game import Game
from companion.euchre.hand import Hand
from companion.euchre.seats import Seat
from companion.records.journal import Journal, Slot
from companion.table.proof import Album
from companion.tracking.follower import Follower, first_live_hand, is_in_play
from companion.tracking.intent import hand_meant
from companion.tracking.landing import Landing
from companion.tracking.pace import LULL
from companion.tracking.showing import Showings
from companion.tracking.tabletop import Tabletop
from companion.vision.sighting import Look, Sighting

Snapshot = Callable[[Sequence[Sighting]], bytes]
"""Gives a JPEG of the card with these corners, from the frame just looked at."""

_MOST_ANSWERS = 20  # in a row, unattended: each settles something, so a hand runs out long before


@dataclass(frozen=True)
class View:
    """All that a screen shows. It never changes, so any thread may read it."""

    game: Game
    pictures: Mapping[Slot, bytes]
    """The proof of reneges. A card that was entered by hand, or played before a restart, has none."""
    trouble: str | None
    """Why the game is not safely stored, with the remedy."""
    showing: Seat | None = None
    """Whose hand the camera is waiting to be shown."""
    shown_so_far: int = 0


class Table:
    """One game. It has no threads and no clock: one caller tells it what happened, and when."""

    def __init__(self, journal: Journal | None = None, *, unattended: bool = False) -> None:
        """With `unattended`, each question gets its likeliest answer and each accusation is upheld."""
        self._journal = journal or Journal()
        self._unattended = unattended
        self.game = Game.of(self._journal.entries)
        self.questions: dict[int, list[ev.Answer | None]] = {}
        """By hand, what was guessed for each question unattended. None where there was nothing to go on."""
        self._follower = Follower(self._journal.landings.values())
        self.tabletop = Tabletop(max(self._journal.landings, default=0))
        self._showings = Showings()
        self._album = Album()
        self._blind = True
        watched = (entry.at for entry in self.game.entries if isinstance(entry.event, ev.Watched))
        self._last_seen = max(watched, default=0.0)
        """The tracker's time, which stands still while the camera is off."""
        self._horizon: object = None

    @property
    def view(self) -> View:
        showing = self._showings.seat(self.game)
        pictures = dict(self._journal.pictures)
        return View(self.game, pictures, self._journal.trouble, showing, self._showings.so_far)

    @property
    def holding_up(self) -> bool:
        """Cards are being held up to the camera, so the eye should read whole frames, still or not."""
        return self._showings.seat(self.game) is not None

    def tap(self, event: ev.Event, at: float, hand: int | None = None) -> None:
        """What a person says, of the hand they most likely mean unless one is named. May raise InputError."""
        said_at = at
        if hand is None:
            hand, said_at = hand_meant(self.game, event, at, self._follower)
        self.game = self.game.then(self.game.meaning(event, hand), hand, at=said_at)
        self._showings.hear(self.game, at)
        number = self.game.entries[-1].hand
        if isinstance(event, ev.Deal) and ev.Deal in self.game.said(number).confirmed:
            self._find_camera(number, at)
        if number < first_live_hand(self.game) or isinstance(event, ev.Start):
            for past in range(1 if isinstance(event, ev.Start) else number, first_live_hand(self.game)):
                self._record(past, self._follower.retell(self.game, past), at)
        self._catch_up(at)

    def see(self, at: float, looks: Sequence[Look] = (), snapshot: Snapshot | None = None) -> None:
        """What the eye made of a frame. Call it for every frame: a table left clear says something too."""
        if not is_in_play(self.game):
            return
        self._last_seen = at
        landings = {} if not self._blind else self._regain_sight(at)
        shown = self._showings.see(self.game, at, [look for look in looks if look.held_up])
        if shown:
            self.game = self.game.then(shown, at=at)
        for look in looks:
            if not look.held_up:
                changed = self.tabletop.see(look, self.game.rules.reads, held_up=self._showings.lately(at))
                landings |= {landing.id: landing for landing in changed}
        for landing in landings.values():
            self._follower.note(landing)
            if snapshot and (corners := self.tabletop.corners(landing)) and self._album.wants(landing):
                self._album.keep(landing, snapshot(corners))
        if landings or shown or self._follower.horizon(at) != self._horizon:
            self._catch_up(at, landings.values())

    def lose_sight(self, at: float) -> None:
        """The camera is off or lost. The next `see` brings it back."""
        self._blind = True

    def finish(self, at: float) -> None:
        """The film has ended: nothing more will be played or tapped."""
        self.see(at + 2 * LULL)
        if self._unattended and self.game.hand.question and self._answer(self.game.hand, at):
            self._catch_up(at + 2 * LULL)

    def _regain_sight(self, at: float) -> dict[int, Landing]:
        self._blind = False
        return {landing.id: landing for landing in self.tabletop.regain_sight(at, self._follower.landings)}

    def _find_camera(self, number: int, at: float) -> None:
        """A dealer confirmed against the camera's word may mean that the camera has its seats turned."""
        side = self._follower.likeliest_side(self.game, number)
        if side is not self.game.camera_side:
            self.game = self.game.then(ev.CameraSide(side), at=at, tapped=False)

    def _catch_up(self, at: float, landings: Iterable[Landing] = ()) -> None:
        """Brings the camera's account up to date, and writes down all that is new in one go."""
        self._horizon = self._follower.horizon(self._last_seen)
        for _ in range(_MOST_ANSWERS):
            if self._follower.landings:
                for number, watched in list(self._follower.follow(self.game, self._last_seen)):
                    self._record(number, watched, at)
            proofs = list(self._album.proofs(self.game, self._follower, self._journal.pictures))
            if not (self._unattended and self._decide(at)):
                break
            self._journal.write(pictures=proofs)
        entries, landings = self.game.entries[len(self._journal.entries) :], list(landings)
        if entries or landings or proofs:
            self._journal.write(entries, landings, proofs)

    def _record(self, number: int, watched: ev.Watched | None, at: float) -> None:
        before = self.game.said(number).watched
        if watched and watched != before and (before or watched.upcard or watched.tricks):
            self.game = self.game.then(watched, number, at=at, tapped=False)

    def _decide(self, at: float) -> bool:
        """Takes the table's place for one ruling or answer, if one is due."""
        for hand in self.game.undecided:
            if renege := hand.accusation:
                ruling = ev.Ruling(renege.seat, renege.trick, upheld=True)
                self.game = self.game.then(ruling, hand.number, at=at, tapped=False)
                return True
            if hand.question and hand.over and self._answer(hand, at):
                return True
        return False

    def _answer(self, hand: Hand, at: float) -> bool:
        """Says whether it did. A hand that was not seen gets no points by guess."""
        assert hand.question
        guess = hand.question.answers[0] if hand.tricks else None
        guesses = self.questions.setdefault(hand.number, [])
        if guess or None not in guesses:
            guesses.append(guess)
        if guess:
            self.game = self.game.then(
                self.game.meaning(guess, hand.number), hand.number, at=at, tapped=False
            )
            if hand.number < first_live_hand(self.game):
                self._record(hand.number, self._follower.retell(self.game, hand.number), at)
        return guess is not None
