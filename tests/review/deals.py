"""Hands for the review to look at: written out, or dealt at random and played at random."""

from companion.euchre import events as ev
from companion.euchre.cards import BENNY, Card, parse_played, parse_trump
from companion.euchre.game import Game
from companion.euchre.rules import Benny, Defence, Rules
from companion.euchre.score import Score
from companion.euchre.seats import Seat
from companion.review.hand import HandReview

HOUSE_RULES = {
    "boxed": Rules(),
    "stick the dealer": Rules(stick_the_dealer=True, challenge=Defence.OFF),
    "challenge with partner": Rules(challenge=Defence.WITH_PARTNER),
    "lead left of loner": Rules(lead_left_of_loner=True),
    "canadian loner": Rules(canadian_loner=True),
    "benny": Rules(benny=Benny.JOKER),
    "28 cards": Rules(lowest=8),
    "32 cards": Rules(lowest=7),
    "no trump": Rules(no_trump=True),
    "33 cards and no trump": Rules(lowest=7, benny=Benny.TWO_OF_SPADES, no_trump=True),
    "lone scores": Rules(lone_march=5, lone_euchred=3, loner_needs_all=True),
    "exchanges": Rules(partners_best=True, go_under=True),
}


def cards(text):
    return [Card.parse(card) for card in text.split()]


def events(dealer, upcard, call, *tricks):
    """`call` is as "N H alone", and a trick as "E:AS S:9S W:?? N:TS"."""
    maker, trump, *alone = call.split()
    yield ev.Deal(Seat(dealer))
    yield ev.Upcard(parse_played(upcard))
    yield ev.Call(Seat(maker), parse_trump(trump), bool(alone))
    for number, trick in enumerate(tricks, 1):
        for play in trick.split():
            yield ev.Played(number, Seat(play[0]), parse_played(play[2:]))


def shown(hand):
    """Each seat that plays all five tricks shows its cards."""
    plays = [event for event in events(*hand) if isinstance(event, ev.Played)]
    held = {seat: tuple(play.card for play in plays if play.seat is seat) for seat in Seat}
    return [ev.Show(seat, cards) for seat, cards in held.items() if cards]


def game_of(*hand, then=(), rules=None, score=(0, 0)):
    game = Game().then(ev.Start(rules or Rules())).then(ev.SetScore(Score(*score)))
    for event in (*events(*hand), *then):
        game = game.then(event, 1)
    return game


def reviewed(game):
    return HandReview(game, game.hands[0])


def random_game(rng, rules, lone, *, challenged=False):
    """One hand, with any call and any legal cards. A Benny is in play, and no trump is the usual call."""
    *pack, upcard = rng.sample(rules.pack, len(rules.pack))
    if BENNY in pack[20:]:
        pack.insert(rng.randrange(20), pack.pop(pack.index(BENNY)))
    held = {seat: pack[5 * n : 5 * n + 5] for n, seat in enumerate(Seat)}
    dealer, maker = rng.choice(rules.seating.seats), rng.choice(rules.seating.seats)
    trump = rules.trumps[-1] if rules.no_trump and rng.random() < 0.7 else rng.choice(rules.trumps)
    game = Game().then(ev.Start(rules)).then(ev.Deal(dealer)).then(ev.Upcard(upcard))
    game = game.then(ev.Call(maker, trump, lone))
    if challenged and game.hand.may_challenge(maker.left):
        game = game.then(ev.Challenge(rng.choice([maker.left, maker.right])))
    if game.hand.ordered_up:
        held[dealer] = rng.sample([*held[dealer], upcard], 5)
    while seat := game.hands[0].turn:
        position = game.hands[0].position
        held[seat].remove(card := rng.choice(position.legal(held[seat])))
        game = game.then(ev.Played(len(position.tricks) + 1, seat, card), 1)
    return game
