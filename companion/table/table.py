"""Joins the taps, the tracker and the journal. The app, `watch` and `demo` all run this."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace

from companion.euchre import events as ev
from companion.euchre.game import Game
from companion.euchre.seats import Seat
from companion.records.journal import Journal, Slot
from companion.table.lookout import Briefing, News
from companion.table.proof import Album
from companion.table.stand_in import StandIn
from companion.table.transcript import Blinded, Cue, Noted, Tapped, Thought, Transcript, add
from companion.tracking.costs import FITTED, Costs
from companion.tracking.first_dealer import DealerDoubt, dealer_doubt
from companion.tracking.follower import Follower, first_live_hand, is_in_play
from companion.tracking.intent import hand_meant
from companion.tracking.landing import Landing
from companion.tracking.pace import LULL
from companion.tracking.search import OutOfBudgetError
from companion.tracking.showing import Showings
from companion.tracking.sight import Sight

_MOST_FAULTS = 3  # The tracker is given up for a hand in which it fails this often.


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
        stepwise: bool = False,
        report: Callable[[Exception], object] | None = None,
        costs: Costs = FITTED,
    ) -> None:
        """With `unattended`, each question gets its likeliest answer and each accusation is upheld.

        With `stepwise`, taps and landings are only written down, and the caller has the table `think`
        while it is `behind`. A fault in the tracker goes to `report`, or is raised if there is none.
        """
        self._journal = journal or Journal()
        self._stepwise, self._report, self._costs = stepwise, report, costs
        self.game = Game.of(self._journal.entries)
        self._stand_in = StandIn() if unattended else None
        self._began_with = tuple(self._journal.entries), tuple(self._journal.landings.values())
        self._cues: list[Cue] = []
        self._finished = False
        self._blind: bool = True
        self._sight: Sight = Sight()
        self._faults: Counter[int] = Counter()
        self._unwritten: dict[int, Landing] = {}
        self._proofs: dict[Slot, bytes] = {}
        watched = (entry.at for entry in self.game.entries if isinstance(entry.event, ev.Watched))
        self._now = self._last_seen = max(watched, default=0.0)
        """The second is the tracker's time, which stands still while the camera is off."""
        self._start_tracker()

    @property
    def view(self) -> View:
        return View(
            self.game,
            dict(self._journal.pictures),
            self._journal.trouble,
            self._showings.seat(self.game),
            self._showings.so_far,
            self._untracked,
            self._sight if self._sight.poor else Sight(),
        )

    @property
    def questions(self) -> dict[int, list[ev.Answer | None]]:
        """By hand, the answer that was given unattended to each question, or None for one still open."""
        asked: dict[int, list[ev.Answer | None]] = defaultdict(list)
        for number, answers in self._stand_in.answers.items() if self._stand_in else ():
            asked[number] += answers
        for hand in self.game.hands:
            # The screen asks for the result of a hand that the camera is not following.
            begun = (hand.call or hand.winners) and not hand.over
            unwatched = begun and (self._finished or not self._is_watching)
            put_off = self._stand_in and hand.number in self._stand_in.put_off
            if (hand.question and (hand.over or hand.left_behind)) or hand.guess or unwatched or put_off:
                asked[hand.number].append(None)
        return dict(asked)

    @property
    def transcript(self) -> Transcript:
        return Transcript(*self._began_with, tuple(self._cues))

    @property
    def briefing(self) -> Briefing:
        showing = self._showings.seat(self.game) is not None
        return Briefing(self.game.rules.reads, max(self._journal.landings, default=0), showing)

    def tap(self, event: ev.Event, at: float, hand: int | None = None, stamp: ev.Stamp | None = None) -> None:
        """Takes what a person says, of the hand that they most likely mean. May raise InputError."""
        if stamp and self.game.entry_of(stamp):
            return
        cue, said_at = Tapped(event, at, hand, stamp), at
        if hand is None:
            with self._tracking(at):
                hand, said_at = hand_meant(self.game, event, at, self._follower)
        before = self.game
        self.game = before.tap(event, hand, at=said_at, stamp=stamp, watching=self._is_watching)
        add(self._cues, cue)
        self._write()  # This comes before the tracker hears of the tap, so that no fault of ours can lose it.
        with self._tracking(at):
            self._showings.hear(self.game, at)
            self._reconsider(before)
        self._catch_up()

    def see(self, at: float, news: News) -> None:
        """Takes the lookout's news. Call it for every frame: a clear table says something too."""
        if not self._is_tracking:
            return
        self._album.keep(news.pictures)
        with self._tracking(at):
            if shown := self._showings.see(self.game, at, news.held_up):
                self.tap(shown, at)
        self.note(at, news.landings, news.sight)

    def note(self, at: float, landings: Iterable[Landing] = (), sight: Sight | None = None) -> None:
        """Takes the landings that are new or changed, and how well the camera sees if that has changed."""
        if not self._is_tracking:
            return
        with self._tracking(at):
            # What lay there before a gap is taken for gone. If it is still there, it lands anew.
            lying = (each for each in self._follower.landings if each.left is None) if self._blind else ()
            news = *(replace(each, left=at) for each in lying), *landings
            add(self._cues, Noted(at, news, sight if sight != self._sight else None))
            self._last_seen, self._sight = at, sight or self._sight
            for landing in news:
                self._unwritten[landing.id] = landing
                self._follower.note(landing)
            self._blind = False
            self.behind |= bool(self._unwritten) or self._follower.horizon(at) != self._horizon
        self._catch_up()

    def think(self) -> None:
        """Does one short step of bringing the camera's account up to date."""
        add(self._cues, Thought())
        with self._tracking(self._now), suppress(OutOfBudgetError):
            self._follower.budget.renew()
            self._retell()
            self._follow()
            self.behind = self._check_dealer() or self._answer()

    def lose_sight(self, at: float) -> None:
        """The camera is off or lost, until the next frame is seen."""
        add(self._cues, Blinded(at))
        self._blind = True

    def finish(self, at: float) -> None:
        """The film has ended: nothing more will be played or tapped."""
        self.note(at + 2 * LULL)
        self._finished = self.behind = True
        self._catch_up()

    # The tracker

    def _start_tracker(self) -> None:
        self._follower = Follower(self._journal.landings.values(), self._costs)
        self._showings, self._album, self._sight = Showings(), Album(), Sight()
        self._blind = True
        self._horizon: object = None
        self._doubt: DealerDoubt | None = None
        self._stale: set[int] = set()
        """The hands that must be told again. A live one is listed too, since it may be past before then."""
        self.behind = False
        """The camera's account does not yet take in the latest landing or tap."""

    @contextmanager
    def _tracking(self, at: float) -> Iterator[None]:
        """Writes down what the tracker did. One that fails may be half changed, so it begins again."""
        self._now = at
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
    def _given_up(self) -> int:
        """The last hand that the tracker was given up for, or 0."""
        return max((number for number, faults in self._faults.items() if faults >= _MOST_FAULTS), default=0)

    @property
    def _untracked(self) -> bool:
        return self._given_up == self.game.hand.number

    @property
    def _is_tracking(self) -> bool:
        return is_in_play(self.game) and not self._untracked

    @property
    def _is_watching(self) -> bool:
        return not (self._blind or self._sight.poor)

    def _catch_up(self) -> None:
        while self.behind and not self._stepwise:
            self.think()

    def _reconsider(self, before: Game) -> None:
        """Marks the latest entry's hand to be told again, and any whose dealer or rules it changed."""
        self._stale.add(self.game.entries[-1].hand)
        for old, new in zip(before.hands, self.game.hands, strict=False):
            if (old.dealer, old.rules) != (new.dealer, new.rules):
                self._stale.add(new.number)
        self.behind = True

    def _retell(self) -> None:
        while self._stale and (number := min(self._stale)) < first_live_hand(self.game):
            if self._faults[number] < _MOST_FAULTS:
                old, new = self.game.said(number).watched, self._follower.retell(self.game, number)
                self._record(number, new)
                if old and new and old.tricks != new.tricks:
                    self._stale.add(number + 1)  # The next hand learned its seats from this one.
            self._stale.remove(number)

    def _follow(self) -> None:
        self._horizon = self._follower.horizon(self._last_seen)
        first = max(first_live_hand(self.game), self._given_up + 1)
        if self._follower.landings and first <= self.game.hand.number:
            for number, watched in self._follower.follow(self.game, first, self._last_seen).items():
                self._record(number, watched)
        self._stale.clear()
        kept = self._journal.pictures.keys() | self._proofs.keys()
        self._proofs.update(self._album.proofs(self.game, self._follower, kept))

    def _check_dealer(self) -> bool:
        """Weighs whether the first dealer was tapped rightly, and says whether that changes any account."""
        before, self._doubt = self._doubt, dealer_doubt(self.game, self._follower, finished=self._finished)
        if self._doubt != before:
            self._stale.update(hand.number for hand in self.game.hands)
        return self._doubt != before

    def _answer(self) -> bool:
        """Has the stand-in give one ruling or answer, and says whether it did."""
        due = self._stand_in and self._stand_in.next_word(self.game, finished=self._finished)
        if due:
            before, self.game = self.game, self.game.tap(*due, at=self._now, tapped=False)
            self._reconsider(before)
        return bool(due)

    def _record(self, number: int, watched: ev.Watched | None) -> None:
        before = self.game.said(number).watched
        if watched and self._doubt:
            watched = self._doubt.amend(watched, self.game.said(number), number)
        if (
            watched
            and watched != before
            and (before or watched.upcard or watched.tricks or watched.laid_down)
        ):
            self.game = self.game.then(watched, number, at=self._now, tapped=False)

    def _write(self) -> None:
        """Writes all that is new to the journal, in one go."""
        entries = self.game.entries[len(self._journal.entries) :]
        if entries or self._unwritten or self._proofs:
            self._journal.write(entries, list(self._unwritten.values()), list(self._proofs.items()))
            self._unwritten, self._proofs = {}, {}
