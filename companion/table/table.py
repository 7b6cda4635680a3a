"""Joins the taps, the tracker and the journal. The app, `watch` and `demo` all run this."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from companion.euchre import events as ev
from companion.euchre.game import Game
from companion.euchre.hand import Hand
from companion.euchre.position import TRICKS
from companion.euchre.seats import Seat
from companion.records.journal import Journal, Slot
from companion.table.proof import Album
from companion.tracking.costs import FITTED, Costs
from companion.tracking.follower import Follower, first_live_hand, is_in_play
from companion.tracking.intent import hand_meant
from companion.tracking.landing import Landing
from companion.tracking.pace import LULL
from companion.tracking.showing import Showings
from companion.tracking.sight import Sight
from companion.tracking.tabletop import Tabletop
from companion.vision.sighting import Look, Sighting

Snapshot = Callable[[Sequence[Sighting]], bytes]
"""Gives a JPEG of the card with these corners, from the frame just looked at."""

_MOST_ANSWERS = 20  # in a row, unattended: each settles something, so a hand runs out long before
_MOST_FAULTS = 3  # of the tracker's in one hand, before it is set aside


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
    untracked: bool = False
    """The tracker kept failing on this hand, which must be scored by taps."""
    sight: Sight = field(default_factory=Sight)
    """How well the camera is seeing, where that is poor."""


class Table:
    """One game. It has no threads and no clock: one caller tells it what happened, and when."""

    def __init__(
        self,
        journal: Journal | None = None,
        *,
        unattended: bool = False,
        report: Callable[[Exception], object] | None = None,
        costs: Costs = FITTED,
    ) -> None:
        """With `unattended`, each question gets its likeliest answer and each accusation is upheld.

        A fault in the tracker goes to `report`, and the game goes on. With none it is raised.
        """
        self._journal = journal or Journal()
        self._unattended, self._report, self._costs = unattended, report, costs
        self.game = Game.of(self._journal.entries)
        self._guesses: dict[int, list[ev.Answer]] = {}
        self._finished = False
        self._faults: Counter[int] = Counter()
        self._unwritten: dict[int, Landing] = {}
        self._proofs: dict[Slot, bytes] = {}
        watched = (entry.at for entry in self.game.entries if isinstance(entry.event, ev.Watched))
        self._last_seen = max(watched, default=0.0)
        """The tracker's time, which stands still while the camera is off."""
        self._start_tracker()

    @property
    def view(self) -> View:
        showing, sight = self._showings.seat(self.game), self.tabletop.sight
        return View(
            self.game,
            dict(self._journal.pictures),
            self._journal.trouble,
            showing,
            self._showings.so_far,
            self._untracked,
            sight if sight.poor else Sight(),
        )

    @property
    def questions(self) -> dict[int, list[ev.Answer | None]]:
        """By hand, what was guessed for each question unattended. None for one that is still open."""
        asked: dict[int, list[ev.Answer | None]] = {number: [*each] for number, each in self._guesses.items()}
        for hand in self.game.hands:
            unwatched = hand.call and not (hand.over or self._is_watching)  # The screen would ask its result.
            if (hand.question and hand.over) or unwatched:
                asked.setdefault(hand.number, []).append(None)
        return asked

    @property
    def holding_up(self) -> bool:
        """Cards are being held up to the camera, so the eye should read whole frames, still or not."""
        return self._showings.seat(self.game) is not None

    def tap(self, event: ev.Event, at: float, hand: int | None = None) -> None:
        """What a person says, of the hand they most likely mean unless one is named. May raise InputError."""
        said_at = at
        if hand is None:
            hand = self.game.hand_for(event)
            with self._tracking(at):
                hand, said_at = hand_meant(self.game, event, at, self._follower)
        said = self.game.said(hand)
        if isinstance(event, ev.Claim) and said.call and said.watched and not self._is_watching:
            event = ev.ThrowIn()  # Tricks may have gone by unseen, so the table will be asked.
        self.game = self.game.then(self.game.meaning(event, hand), hand, at=said_at)
        self._write()  # Before the tracker hears of it, so that no fault of ours can lose it.
        with self._tracking(at):
            self._showings.hear(self.game, at)
            self._reconsider(self.game.entries[-1], at)
            self._catch_up(at)

    def see(self, at: float, looks: Sequence[Look] = (), snapshot: Snapshot | None = None) -> None:
        """What the eye made of a frame. Call it for every frame: a table left clear says something too."""
        if not is_in_play(self.game) or self._untracked:
            return
        self._last_seen = at
        with self._tracking(at):
            shown = self._showings.see(self.game, at, [look for look in looks if look.held_up])
            if shown:
                self.game = self.game.then(shown, at=at)
            self._land(at, [look for look in looks if not look.held_up], snapshot)
            if self._unwritten or shown or self._follower.horizon(at) != self._horizon:
                self._catch_up(at)

    def lose_sight(self, at: float) -> None:
        """The camera is off or lost. The next `see` brings it back."""
        self._blind = True

    def finish(self, at: float) -> None:
        """The film has ended: nothing more will be played or tapped."""
        self.see(at + 2 * LULL)
        self._finished = True
        with self._tracking(at):
            self._catch_up(at + 2 * LULL)

    # The tracker

    def _start_tracker(self) -> None:
        self._follower = Follower(self._journal.landings.values(), self._costs)
        self.tabletop = Tabletop(max(self._journal.landings, default=0))
        self._showings, self._album = Showings(), Album()
        self._blind = True
        self._horizon: object = None

    @contextmanager
    def _tracking(self, at: float) -> Iterator[None]:
        """Writes down what the tracker did. One that fails may be half changed, so it begins again."""
        try:
            yield
        except Exception as error:
            if not self._report:
                raise
            self._report(error)
            self._faults[number := self.game.hand.number] += 1
            if self._faults[number] == _MOST_FAULTS:
                blank = ev.Watched(until=max([0, *self._journal.landings, *self._unwritten]))
                self.game = self.game.then(blank, number, at=at, tapped=False)
            self._write()
            self._start_tracker()
        else:
            self._write()

    @property
    def _set_aside(self) -> int:
        """The last hand that the tracker was set aside for, or 0."""
        return max((number for number, faults in self._faults.items() if faults >= _MOST_FAULTS), default=0)

    @property
    def _untracked(self) -> bool:
        return self._set_aside == self.game.hand.number

    @property
    def _is_watching(self) -> bool:
        return not (self._blind or self.tabletop.sight.poor)

    def _land(self, at: float, looks: Sequence[Look], snapshot: Snapshot | None) -> None:
        changed = self.tabletop.regain_sight(at, self._follower.landings) if self._blind else []
        self._blind = False
        for look in looks:
            changed += self.tabletop.see(look, self.game.rules.reads, held_up=self._showings.lately(at))
        self._unwritten.update((landing.id, landing) for landing in changed)
        for landing in self._unwritten.values():
            self._follower.note(landing)
            if snapshot and (corners := self.tabletop.corners(landing)) and self._album.wants(landing):
                self._album.keep(landing, snapshot(corners))

    def _reconsider(self, entry: ev.Entry, at: float) -> None:
        """Tells again the past hands that a person's word bears on."""
        if isinstance(entry.event, ev.Deal) and ev.Deal in self.game.said(entry.hand).confirmed:
            # A dealer confirmed against the camera's word may mean that the camera has its seats turned.
            side = self._follower.likeliest_side(self.game, entry.hand)
            if side is not self.game.camera_side:
                self.game = self.game.then(ev.CameraSide(side), at=at, tapped=False)
        for past in range(1 if isinstance(entry.event, ev.Start) else entry.hand, first_live_hand(self.game)):
            if self._faults[past] < _MOST_FAULTS:
                self._record(past, self._follower.retell(self.game, past), at)

    def _catch_up(self, at: float) -> None:
        """Brings the camera's account up to date."""
        self._horizon = self._follower.horizon(self._last_seen)
        for _ in range(_MOST_ANSWERS):
            first = max(first_live_hand(self.game), self._set_aside + 1)
            if self._follower.landings and first <= self.game.hand.number:
                for number, watched in list(self._follower.follow(self.game, first, self._last_seen)):
                    self._record(number, watched, at)
            kept = self._journal.pictures.keys() | self._proofs.keys()
            self._proofs.update(self._album.proofs(self.game, self._follower, kept))
            if not (self._unattended and self._decide(at)):
                break

    def _record(self, number: int, watched: ev.Watched | None, at: float) -> None:
        before = self.game.said(number).watched
        if watched and watched != before and (before or watched.upcard or watched.tricks):
            self.game = self.game.then(watched, number, at=at, tapped=False)

    def _write(self) -> None:
        """All that is new, in one go."""
        entries = self.game.entries[len(self._journal.entries) :]
        if entries or self._unwritten or self._proofs:
            self._journal.write(entries, list(self._unwritten.values()), list(self._proofs.items()))
            self._unwritten, self._proofs = {}, {}

    # With nobody at the table

    def _decide(self, at: float) -> bool:
        """Takes the table's place for one ruling or answer, if one is due."""
        for hand in self.game.undecided:
            if renege := hand.accusation:
                ruling = ev.Ruling(renege.seat, renege.trick, upheld=True)
                self.game = self.game.then(ruling, hand.number, at=at, tapped=False)
                return True
            if hand.question and (hand.over or self._finished) and self._answer(hand, at):
                return True
        return False

    def _answer(self, hand: Hand, at: float) -> bool:
        """Says whether it did. A result waits, since a claim or more play may yet settle it."""
        assert hand.question
        guess = hand.question.answers[0]
        seen = sum(card is not None for trick in hand.tricks for _, card in trick.plays)
        if isinstance(guess, ev.Result):
            due = self._finished or hand.number < first_live_hand(self.game)
            if not due or 2 * seen < TRICKS * len(
                hand.position.seats
            ):  # No points by guess, if mostly unseen.
                return False
        if seen:
            self._guesses.setdefault(hand.number, []).append(guess)
            self.game = self.game.then(
                self.game.meaning(guess, hand.number), hand.number, at=at, tapped=False
            )
            self._reconsider(self.game.entries[-1], at)
        return bool(seen)
