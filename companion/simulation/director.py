"""Writes the script of a whole game from a seed."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from operator import attrgetter, itemgetter
from random import Random

from companion.euchre import events as ev
from companion.euchre.cards import Card, Rank, Suit
from companion.euchre.game import Game
from companion.euchre.referee import find_reneges
from companion.euchre.seats import Seat
from companion.records.tap_words import CameraOff
from companion.records.taps import Tap
from companion.simulation.bots import plan_hand
from companion.simulation.enacting import Enactment
from companion.simulation.gestures import SWEEP, Gestures, Way
from companion.simulation.mishaps import HABITS, USUAL, Mishap, Rates
from companion.simulation.script import Episode, Piece, Pose, Scene, Script, Setting

_ONCE = (Mishap.WRONG_DEALER, Mishap.FIRST_JACK)
_CORNERS = {Seat.NORTH: 2.9 - 1.5j, Seat.EAST: 3.1 + 1.3j, Seat.SOUTH: -2.9 - 1.5j, Seat.WEST: -3.1 + 1.3j}
_AFTERWARDS = 10.0  # seconds of empty table at the end


def write_script(
    seed: int,
    start: ev.Start | None = None,
    *,
    rates: Rates = USUAL,
    setting: Setting | None = None,
    hands: int | None = None,
    planted: Mapping[int, Collection[Mishap]] | None = None,
) -> Script:
    """A game to its end, or its first `hands`. `planted` has mishaps that are certain, by hand from 1."""
    start, setting, rng = start or ev.Start(), setting or Setting.random(seed), Random(f"game {seed}")
    seating = start.rules.seating
    dealer, lasting = rng.choice(seating.seats), _draw(rng, rates) & {*HABITS, *_ONCE}
    script = Script(setting, Game().then(start).then(ev.Deal(dealer)))
    script.scenes.append(Scene(0.0, setting.viewpoint, setting.light))
    said = rng.choice(seating.starting_with(dealer)[1:]) if Mishap.WRONG_DEALER in lasting else dealer
    script.taps += [Tap(0.0, start), Tap(0.0, ev.Deal(said))]
    gestures = Gestures(script, rng)
    markers = _lay_score_cards(script) if Mishap.SCORE_CARDS in lasting else {}
    now = _first_jack(gestures, dealer) if Mishap.FIRST_JACK in lasting else 1.0
    while not script.truth.over and len(script.episodes) != hands:
        number = len(script.episodes) + 1
        # Each hand has seeds of its own, so that switching a mishap off leaves the other hands' cards alone.
        gestures.rng = Random(f"staging {seed} {number}")
        due = _draw(gestures.rng, rates) - {*HABITS, *_ONCE} | lasting | set((planted or {}).get(number, ()))
        script.episodes.append(
            episode := Episode(now, due & {Mishap.SCORE_CARDS, Mishap.SECOND_DECK, *_ONCE})
        )
        now = _hand(gestures, episode, Random(f"cards {seed} {number}"), due, rates.get(Mishap.UNSEEN, 0))
        for seat, marker in markers.items():
            if script.truth.hands[number - 1].points[seat]:
                gestures.nudge(marker, seat, now)
                marker.keys[-1] = marker.keys[-1][0], _marker_pose(seat, script.truth.score[seat])
        lasting -= set(_ONCE)
        now += gestures.rng.uniform(1, 2 + 3 * setting.pace)
    script.length = now + _AFTERWARDS
    for piece in script.pieces[: 2 * len(markers)]:
        piece.keys.append((script.length + 1, piece.keys[-1][1]))
    script.taps.sort(key=attrgetter("at"))
    script.changes.sort(key=itemgetter(0))
    script.scenes.sort(key=itemgetter(0))
    return script


def _draw(rng: Random, rates: Rates) -> set[Mishap]:
    return {mishap for mishap in Mishap if rng.random() < rates.get(mishap, 0)}


def _hand(gestures: Gestures, episode: Episode, cards: Random, due: set[Mishap], glare: float) -> float:
    """Gives the time at which the table is clear again."""
    script = gestures.script
    game, number, dealer = script.truth, script.truth.hand.number, script.truth.hand.dealer
    plan = plan_hand(cards, dealer, game.rules, alone=Mishap.LONER in due, renege=Mishap.RENEGE in due)
    if not game.rules.may_pass_out(plan.upcard):
        due = due - {Mishap.PASS_OUT}
    gestures.deck = number % 2 if Mishap.SECOND_DECK in due else 0
    (hand := Enactment(gestures, episode, plan, dealer, due, glare)).run()
    if Mishap.SECOND_DECK in due:
        gestures.deck = 1 - gestures.deck
        shuffler = game.seating.partner(dealer) or game.seating.left(dealer)
        gestures.shuffle(shuffler, gestures.rng.uniform(episode.dealt, hand.now - 5), 2 + 1.6j)
    _trouble_camera(gestures, episode, due, hand.now)

    reneges = find_reneges(hand.tricks, plan.call.trump)
    proven = tuple((each.trick, each.seat) for each in reneges)
    events = [*hand.events, ev.Watched(plan.upcard, hand.tricks, ev.Seen.OVER, proven)]
    for event in events + [ev.Ruling(each.seat, each.trick, upheld=True) for each in reneges[:1]]:
        game = game.then(event, number, at=hand.now, tapped=False)
    script.truth = game
    return hand.now


def _trouble_camera(gestures: Gestures, episode: Episode, due: set[Mishap], ends: float) -> None:
    script, rng, usual = gestures.script, gestures.rng, gestures.script.setting.viewpoint
    episode.mishaps |= due & {Mishap.BUMP, Mishap.LIGHT, Mishap.CAMERA_LOST}
    bump, switch, loss = sorted(rng.uniform(episode.begins, ends) for _ in range(3))
    if Mishap.BUMP in due:
        shift = complex(rng.uniform(-150, 150), rng.uniform(-60, 60))
        viewpoint = replace(usual, turn=usual.turn + rng.uniform(-5, 5), shift=shift)
        script.scenes.append(Scene(bump, viewpoint, script.scenes[-1].light))
    if Mishap.LIGHT in due:
        _, viewpoint, light = script.scenes[-1]
        script.scenes.append(Scene(switch, viewpoint, light * 0.6 if light > 0.7 else light * 1.5))
    if Mishap.CAMERA_LOST in due:
        script.gaps.append((loss, loss + rng.uniform(2, 10)))
        script.taps.append(Tap(loss, CameraOff()))


def _first_jack(gestures: Gestures, dealer: Seat) -> float:
    """Cards go round face up until a jack picks the dealer. Gives the time of the first deal."""
    rng, now, lying = gestures.rng, 1.0, []
    cards = rng.sample(
        [card for card in gestures.script.truth.rules.pack if card.rank is not Rank.JACK], rng.randrange(8)
    )
    cards.append(Card(Rank.JACK, rng.choice(list(Suit))))
    order = gestures.script.truth.seating.starting_with(dealer.left)
    seats = (order * len(cards))[-len(cards) :]
    giver = order[order.index(seats[0]) - 1]
    for card, seat in zip(cards, seats, strict=True):
        now += rng.uniform(0.5, 1)
        lying.append(gestures.lay(card, giver, gestures.near(seat, 1.5, 0.15), now, Way.THROWN))
    gestures.take(lying, dealer, now + 2)
    return now + 2 + SWEEP + rng.uniform(2, 6)


def _lay_score_cards(script: Script) -> dict[Seat, Piece]:
    """Each side's six, with the four that slides over it, by who keeps them."""
    markers, seating = {}, script.truth.seating
    keepers = (Seat.NORTH, Seat.WEST) if seating.partnered else seating.seats
    for seat, suit in zip(keepers, (Suit.SPADES, Suit.HEARTS, Suit.CLUBS), strict=False):
        for rank in (Rank.SIX, Rank.FOUR):
            script.pieces.append(
                Piece(Card(rank, suit), [(-1.0, _marker_pose(seat, 2 * (rank is Rank.FOUR) - 2))])
            )
        markers[seat] = script.pieces[-1]
    return markers


def _marker_pose(seat: Seat, points: int) -> Pose:
    return Pose(_CORNERS[seat] + (0.03 + 0.045j) * points, 0.3 + 0.07 * points)
