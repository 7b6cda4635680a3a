"""Acts one hand out on the table, from the deal to the last sweep, with whatever mishaps are due."""

import cmath
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from companion.euchre import events as ev
from companion.euchre.cards import LARGEST_PACK, Card
from companion.euchre.position import TRICKS, Play, Trick
from companion.euchre.seats import Seat
from companion.records.taps import Tap
from companion.simulation.bots import PlannedHand
from companion.simulation.gestures import FLIGHT, SWEEP, Gestures, Way
from companion.simulation.mishaps import Mishap
from companion.simulation.script import Episode, Piece, Pose


class Enactment:
    def __init__(
        self,
        gestures: Gestures,
        episode: Episode,
        plan: PlannedHand,
        dealer: Seat,
        due: Collection[Mishap],
        glare: float,
    ) -> None:
        self._gestures, self._rng, self._setting = gestures, gestures.rng, gestures.script.setting
        self._episode, self._plan, self._dealer, self._due, self._glare = episode, plan, dealer, due, glare
        self._rules, self.now = gestures.script.truth.rules, episode.begins
        self._seating = self._rules.seating
        self.events: list[ev.Event] = []
        """What truly happened, but for the cards played."""
        self.tricks: tuple[Trick, ...] = ()
        self._kitty: list[Piece] = []
        self._left_out: list[tuple[Seat, list[Piece]]] = []
        players = len(plan.tricks[0].plays)
        # Each mishap of the play has its own moment: a trick, and a turn in it.
        self._moments = {mishap: (self._rng.randrange(4), self._rng.randrange(players)) for mishap in Mishap}

    def run(self) -> None:
        self._deal()
        if self._befalls(Mishap.MISDEAL):
            self._abandon(ev.Misdeal(), tapped=True)
        elif self._befalls(Mishap.PASS_OUT):
            self._turn_down()
            self._abandon(ev.PassOut(), tapped=self._rng.random() < 0.7)
        else:
            self._bid()
            self._play()
            self._episode.ends = self._episode.ends or self.now
            if self._befalls(Mishap.TURNED_OVER):
                self._turn_over()
        for seat, pieces in [*self._left_out, (self._dealer, self._kitty)]:
            self._gestures.take(pieces, seat, self._wait(0.1, 0.5) if pieces else self.now)
        self.now += SWEEP

    def _befalls(self, mishap: Mishap, moment: tuple[int, int] | None = None) -> bool:
        if befalls := mishap in self._due and moment in (None, self._moments[mishap]):
            self._episode.mishaps.add(mishap)
        return befalls

    def _once(self, mishap: Mishap) -> bool:
        return mishap not in self._episode.mishaps and self._befalls(mishap)

    def _often(self, mishap: Mishap, share: float) -> bool:
        """A habit, which in a hand that has it befalls this share of the chances."""
        return mishap in self._due and self._rng.random() < share and self._befalls(mishap)

    def _wait(self, least: float, most: float) -> float:
        self.now += self._rng.uniform(least, most)
        return self.now

    def _tap(self, event: ev.Event, delay: float = 0) -> None:
        self._gestures.script.taps.append(Tap(self.now + delay, event))

    # The deal and the bidding

    def _deal(self) -> None:
        gestures, dealer, episode = self._gestures, self._dealer, self._episode
        if self._befalls(Mishap.SHUFFLED):
            self.now = gestures.shuffle(dealer, self.now, self._rng.uniform(1, 2.4))
        packets: dict[Seat, list[Piece]] = {seat: [] for seat in self._seating.seats}
        for seat in self._seating.starting_with(dealer.left) * 2:
            pose = gestures.near(seat, 2.2, 0.15, 0.5)
            packets[seat].append(gestures.lay(None, dealer, pose, self._wait(0.25, 0.45), Way.THROWN))
        beside = 1.2 + 1.7j
        place = beside if Mishap.UPCARD_LEFT in self._due else self._rng.choice((0, 0.5, 0.5, 1.3, beside))
        pose = gestures.near(dealer, place, 0.15)
        self._kitty = [gestures.lay(None, dealer, pose, self._wait(0.4, 0.6))]
        for seat, pieces in packets.items():
            gestures.take(pieces, seat, self.now + self._rng.uniform(0, 0.5))
        episode.dealt, episode.held = (
            self.now + SWEEP,
            {seat: [*cards] for seat, cards in self._plan.held.items()},
        )
        episode.upcard = gestures.turn_up(self._plan.upcard, dealer, pose, self._wait(1.2, 1.6))
        self._kitty.append(self._note(self._plan.upcard, episode.upcard, played=False))
        self._wait(3, 3 + 2.5 * self._setting.pace)

    def _turn_down(self) -> None:
        """The upcard is turned over where it lies or beside the dealer, or the kitty is put on top of it."""
        gestures, (kitty, upcard) = self._gestures, self._kitty
        if (manner := self._rng.random()) < 0.75:
            aside = self._gestures.script.chairs[self._dealer].place(2.4, 1.2)
            to = Pose(aside, upcard.keys[-1][1].turn) if manner < 0.25 else None
            self._kitty = [kitty, gestures.turn_down([upcard], self._dealer, self.now, to)]
        else:
            self._kitty = [kitty, gestures.lay(None, self._dealer, gestures.onto(upcard), self.now)]
            upcard.keys.append((self.now + FLIGHT + 0.01, upcard.keys[-1][1]))
        self._wait(1.5, 1.5 + 2 * self._setting.pace)

    def _pick_up(self) -> None:
        """The dealer takes the upcard and then discards, or discards first, or draws the whole kitty in."""
        gestures, dealer, (kitty, upcard) = self._gestures, self._dealer, self._kitty
        manner = self._rng.random()
        if manner < 0.15:
            gestures.take(self._kitty, dealer, self.now)
            self._kitty = []
            return
        spot = gestures.onto(kitty)
        if manner < 0.35:
            discard = gestures.lay(None, dealer, spot._replace(at=spot.place(0.5 + 0.3j)), self.now)
            gestures.take([upcard], dealer, self._wait(2 * FLIGHT, 1.5))
        else:
            gestures.take([upcard], dealer, self.now)
            discard = gestures.lay(
                None, dealer, spot, self._wait(SWEEP + 0.3, SWEEP + 1 + self._setting.pace)
            )
        self._kitty = [kitty, discard]
        self.now += SWEEP

    def _abandon(self, ending: ev.PassOut | ev.Misdeal, *, tapped: bool) -> None:
        self.events.append(ending)
        if tapped:
            self._tap(ending, self._rng.uniform(0, 2))
        self._throw_in(dict.fromkeys(self._seating.seats, (None,)))

    def _bid(self) -> None:
        plan, left_lying = self._plan, self._befalls(Mishap.UPCARD_LEFT)
        self._episode.picked_up = plan.contract.ordered_up
        if not plan.contract.ordered_up and not left_lying:
            self._turn_down()
        self.events.append(call := plan.call)
        if call.alone:
            self._befalls(Mishap.LONER)
        self.events += [ev.Challenge(plan.contract.challenger)] if plan.contract.challenger else []
        # A table that shows its hands is at the tablet anyway.
        careless = Mishap.SHOWN not in self._due
        if not (careless and self._befalls(Mishap.FORGOTTEN_CALL)):
            late = careless and self._befalls(Mishap.LATE_CALL)
            delay = self._rng.uniform(3, 3 + 6 * self._setting.pace) if late else self._rng.uniform(0, 1.5)
            if self._befalls(Mishap.WRONG_TRUMP):
                call = replace(
                    call,
                    trump=self._rng.choice([suit for suit in self._rules.trumps if suit is not call.trump]),
                )
            for event in [call, *self.events[1:]]:
                self._tap(event, delay := delay + 0.6)
        if not left_lying:
            if plan.contract.ordered_up:
                self._pick_up()
            self._put_kitty_away()
        self._wait(SWEEP + 0.5, SWEEP + 2)
        if self._befalls(Mishap.SHOWN):
            self._wait(1, 2)
            for seat in self._seating.seats:
                self._show(seat)

    def _put_kitty_away(self) -> None:
        stays = self._kitty and self._befalls(Mishap.KITTY_LEFT)
        to = self._gestures.near(self._dealer, 1.7 + 1.6j, 0.2, 0.5) if stays else None
        self._gestures.take(self._kitty, self._dealer, self.now, to)
        self._kitty = self._kitty if stays else []

    def _show(self, seat: Seat) -> None:
        self._tap(ev.Show(seat))
        self.events.append(ev.Show(seat, tuple(sorted(self._plan.held[seat], key=LARGEST_PACK.index))))
        start, lean = self._wait(0.3, 0.8), self._rng.gauss(0, 0.1)
        fan = []
        for number, card in enumerate(self._plan.held[seat]):
            turn = lean + 0.33 * (number - 2)
            pose = Pose(0.7j + cmath.rect(0.75, turn) * -1j, turn, lift=1.2)
            fan.append(self._gestures.lay(card, seat, pose, start, Way.UNAIDED))
        self._gestures.take(fan, seat, self._wait(2, 3))
        self.now += SWEEP

    # The play

    def _play(self) -> None:
        plan, honest = self._plan, not self._befalls(Mishap.RENEGE)
        for number, winner in enumerate(plan.winners):
            if number < len(self.tricks):
                continue
            rest = plan.tricks[number:]
            leader = rest[0].plays[0].seat
            made = sum(seat in plan.contract.makers for seat in plan.winners[:number])
            settled = len(self._rules.outcomes((made, made + len(rest)), alone=plan.call.alone)) == 1
            runs = all(seat is leader for seat in plan.winners[number:])
            hands = {seat: [trick.card_of(seat) for trick in rest] for seat, _ in rest[0].plays}
            if honest and settled and self._befalls(Mishap.THROWN_IN):
                self.events.append(ev.ThrowIn())
                face_up = self._rng.random() < 0.3
                return self._throw_in(hands if face_up else dict.fromkeys(hands, (None,)))
            if honest and runs and 0 < number < TRICKS - 1 and self._befalls(Mishap.CLAIM):
                return self._claim(leader, hands)
            tossed = len(rest) == 1 or (len(rest) == 2 and honest and runs and self._rng.random() < 0.5)
            if tossed and self._befalls(Mishap.TOSSED):
                if honest and settled:  # Nobody would look at these cards, so they were not played.
                    self.events.append(ev.ThrowIn())
                else:
                    self.tricks = plan.tricks
                return self._throw_in(hands, winner)
            twice = plan.winners[number : number + 2] == (leader, leader)
            if (
                twice
                and number >= self._moments[Mishap.LAID_TOGETHER][0] - 1
                and self._once(Mishap.LAID_TOGETHER)
            ):
                self._two_tricks(rest[:2])
                self.tricks += rest[:2]
            else:
                self._trick(number, winner)
                self.tricks += rest[:1]
        return None

    def _two_tricks(self, tricks: Sequence[Trick]) -> None:
        """Each seat in turn lays both its cards, side by side and not always in order."""
        pace, lying = self._setting.pace, []
        for turn, (seat, _) in enumerate(tricks[0].plays):
            if turn:
                self._wait(0.6 + 0.2 * pace, 0.6 + 1.2 * pace)
            spot, order = self._spot(seat), -1 if self._rng.random() < 0.25 else 1
            for side, trick in enumerate(tricks[::order]):
                pose = spot._replace(at=spot.place((side - 0.5) * self._rng.uniform(0.3, 0.8)))
                start = self._wait(0, self._rng.choice((0.05, 0.7, 1 + pace))) if side else self.now
                lying.append(self._lay(trick.card_of(seat), seat, pose, start, played=True))
        self._wait(0.8, 1 + pace)
        self._sweep(lying, tricks[0].plays[0].seat)
        self._wait(SWEEP - 0.2, SWEEP + pace)

    def _turn_over(self) -> None:
        """Cards of the kitty, or of the tricks, are shown and gathered again."""
        played = [card for trick in self._plan.tricks for _, card in trick.plays]
        kitty = [card for card in self._rules.pack if card not in played]
        cards, seat = self._rng.choice((played, kitty)), self._rng.choice(self._seating.seats)
        self._wait(SWEEP, SWEEP + 5)
        lying = [
            self._lay(card, seat, self._gestures.near(seat, 0.5, 0.45, 0.5), self._wait(0.2, 1.4))
            for card in self._rng.sample(cards, self._rng.randint(1, 4))
        ]
        self._gestures.take(lying, seat, self._wait(1.5, 5))

    def _trick(self, number: int, winner: Seat) -> None:
        plays, pace = list(self._plan.tricks[number].plays), self._setting.pace
        if len(plays) > 2 and self._befalls(
            Mishap.OUT_OF_TURN, (number, self._moments[Mishap.OUT_OF_TURN][1])
        ):
            hasty = self._rng.randrange(2, len(plays))
            plays.insert(hasty - 1, plays.pop(hasty))
        lying: list[Piece] = []
        for turn, play in enumerate(plays):
            buries = bool(lying) and self._befalls(Mishap.BURIED, (number, turn))
            if turn:
                self._wait(*((0.5, 0.8) if buries else (0.4 + 0.2 * pace, 0.4 + 1.2 * pace)))
            if self._befalls(Mishap.TALK, (number, turn)):
                self._wait(6, 30)
            last = turn == len(plays) - 1
            dropped = self._drop(number) if last and number == self._moments[Mishap.DROPPED][0] else None
            lying.append(self._card(play, (number, turn), lying[-1].keys[-1][1] if buries else None))
            if dropped:
                self._gestures.take([dropped[1]], dropped[0], self._wait(0.3, 1.5))
            self._disturb(lying, (number, turn))
        self._wait(*((0.1, 0.35) if self._often(Mishap.SNATCHED, 0.4) else (0.5, 0.6 + pace)))
        self._sweep(lying, winner)
        if self._befalls(Mishap.EARLY_LEAD, (number, self._moments[Mishap.EARLY_LEAD][1])):
            self._wait(0.2, 0.55)
        else:
            self._wait(SWEEP - 0.2, SWEEP + pace)

    def _drop(self, number: int) -> tuple[Seat, Piece] | None:
        """A card that someone has yet to play, which they pick up again once the trick is whole."""
        if not self._befalls(Mishap.DROPPED):
            return None
        seat, card = self._rng.choice(
            [play for trick in self._plan.tricks[number + 1 :] for play in trick.plays]
        )
        piece = self._gestures.lay(card, seat, self._gestures.near(seat, 0.8, 0.35, 1), self.now, Way.UNAIDED)
        self._wait(0.3, 1.2)
        return seat, piece

    def _sweep(self, lying: list[Piece], winner: Seat) -> None:
        sweeper = winner if self._rng.random() < 0.8 else self._seating.partner(winner) or winner
        heaps = sum(seat is sweeper for seat, _ in self._left_out)
        heap = self._gestures.near(sweeper, max(2, self._setting.spread + 0.7) - 1.3j - 0.4j * heaps)
        if self._befalls(Mishap.FACE_UP_TRICKS):
            self._gestures.take(lying, sweeper, self.now, heap)
            self._left_out.append((sweeper, lying))
        elif self._befalls(Mishap.STACKED_TRICKS):
            self._left_out.append((sweeper, [self._gestures.turn_down(lying, sweeper, self.now, heap)]))
        else:
            self._gestures.take(lying, sweeper, self.now)

    def _card(self, play: Play, moment: tuple[int, int], onto: Pose | None) -> Piece:
        seat, card, gestures = play.seat, play.card, self._gestures
        if (
            self._episode.upcard in self._kitty
            and self._plan.contract.ordered_up
            and seat is self._dealer
            and self._needs_upcard(card, moment[0])
        ):
            gestures.take([self._kitty.pop()], seat, self.now)
            self._wait(SWEEP, SWEEP + 0.5)
        later = [trick.card_of(seat) for trick in self._plan.tricks[moment[0] + 1 :]]
        if later and self._befalls(Mishap.TAKEN_BACK, moment):
            wrong = gestures.lay(self._rng.choice(later), seat, self._spot(seat), self.now)
            gestures.take([wrong], seat, self._wait(0.7, 2.5))
            self._wait(SWEEP, SWEEP + 1)
        if later and self._befalls(Mishap.FLASHED, moment):
            pose = gestures.near(seat, 1.6, 0.2, 0.5)._replace(lift=self._rng.uniform(0.1, 0.5))
            flashed = gestures.lay(self._rng.choice(later), seat, pose, self.now, Way.UNAIDED)
            self._episode.flashes.append(flashed)
            gestures.take([flashed], seat, self._wait(0.1, 1))
            self._wait(FLIGHT, SWEEP)
        pose = onto._replace(at=onto.at + 0.02) if onto else self._spot(seat)
        start = self.now
        if self._often(Mishap.SLID, 0.25):
            piece = gestures.slide(card, seat, pose, start, self._wait(0.4, 1.2) - start)
        elif self._often(Mishap.FINGERED, 0.2):
            piece = gestures.lay(card, seat, pose, start, linger=self._wait(0.5, 2.5) - start)
        else:
            piece = gestures.lay(card, seat, pose, start, self._way())
        return self._note(card, piece, played=True)

    def _way(self) -> Way:
        if self._rng.random() < self._setting.tossing:
            return Way.THROWN if self._rng.random() < 0.6 else Way.UNAIDED
        return Way.TURNED if self._rng.random() < self._setting.turning else Way.PLACED

    def _needs_upcard(self, card: Card | None, trick: int) -> bool:
        """Whether a dealer who left the upcard lying picks it up before playing this card."""
        return card == self._plan.upcard or trick >= min(2, self._moments[Mishap.UPCARD_LEFT][0])

    def _disturb(self, lying: list[Piece], moment: tuple[int, int]) -> None:
        seat, piece = self._rng.choice(self._seating.seats), self._rng.choice(lying)
        if self._befalls(Mishap.NUDGED, moment):
            self._gestures.nudge(piece, seat, self._wait(0.5, 1))
            self.now += FLIGHT
        if self._befalls(Mishap.COVERED, moment):
            self._gestures.cover(
                piece.keys[-1][1], seat, self._wait(0.5, 1), seconds := self._rng.uniform(0.3, 2.5)
            )
            self.now += seconds + FLIGHT

    def _claim(self, seat: Seat, hands: dict[Seat, list[Card | None]]) -> None:
        self.events.append(claim := ev.Claim(self._seating.side_of(seat)))
        cards = hands.pop(seat)
        poses = [
            self._gestures.near(seat, 0.7 + 0.45j * (len(cards) / 2 - n), 0.04, 0.1)
            for n in range(len(cards))
        ]
        lying = [
            self._lay(card, seat, pose, self._wait(0, 0.4)) for card, pose in zip(cards, poses, strict=True)
        ]
        self._tap(claim, self._rng.uniform(1, 5))
        self._wait(2, 4)
        self._throw_in(dict.fromkeys(hands, (None,)), lying=lying)

    def _throw_in(
        self,
        hands: Mapping[Seat, Sequence[Card | None]],
        sweeper: Seat | None = None,
        lying: Sequence[Piece] = (),
    ) -> None:
        """Everyone's cards go down at once, the first seat's first."""
        first, *others = hands
        lying = list(lying)
        for seat in [first, *self._rng.sample(others, len(others))]:
            for card in hands[seat]:
                lying.append(
                    self._lay(card, seat, self._spot(seat), self._wait(0, 0.3), Way.THROWN, played=True)
                )
        self._episode.ends = self.now
        self._gestures.take(lying, sweeper or self._seating.left(self._dealer), self._wait(1, 2.5))

    def _spot(self, seat: Seat) -> Pose:
        if self._setting.pile:
            return self._gestures.near(seat, 0.15, 0.22, 0.7)
        return self._gestures.near(seat, self._setting.spread, 0.09)

    def _lay(
        self,
        card: Card | None,
        seat: Seat,
        pose: Pose,
        start: float,
        way: Way = Way.PLACED,
        *,
        played: bool = False,
    ) -> Piece:
        return self._note(card, self._gestures.lay(card, seat, pose, start, way), played=played)

    def _note(self, card: Card | None, piece: Piece, *, played: bool) -> Piece:
        if card and self._rng.random() < self._glare:
            piece.glare = True
            self._episode.mishaps.add(Mishap.UNSEEN)
        if card and played:
            self._episode.plays[card] = piece
        return piece
