"""Short ways to play a hand in a test."""

import random

from companion.euchre import events as ev
from companion.euchre.cards import Card, Suit, pack, parse_played
from companion.euchre.game import Game
from companion.euchre.position import Play, Trick
from companion.euchre.rules import Benny, Defence, Rules
from companion.euchre.seats import Seat

N, E, S, W = Seat
CLUBS, DIAMONDS, HEARTS, SPADES = Suit

# North deals and makes hearts. West throws a diamond on the first club, and plays a club in trick 3.
RENEGE = "AC 9C 9D TC  AS 9S TS JH  JD 9H TH QC  AH KS QS TD  KH KC JS QD"
CLEAN = "AC 9C QC TC  AS 9S TS JH  JD 9H TH 9D  AH KS QS TD  KH KC JS QD"


def cards(text):
    return tuple(map(Card.parse, text.split()))


def begin(*events, **rules):
    return say(Game().then(ev.Start(Rules(**rules))), *events)


def say(game, *events):
    for event in events:
        game = game.then(event)
    return game


def tap(game, *events):
    """As at the table, where what a tap means depends on the game."""
    for event in events:
        game = game.tap(event)
    return game


def play(game, text):
    """These cards, each from the seat whose turn it is."""
    for spelling in text.split():
        game = lay(game, parse_played(spelling))
    return game


def lay(game, card):
    return game.then(ev.Played(len(game.hand.winners) + 1, game.hand.turn, card))


def north_takes(game, tricks):
    """Play out a hand of hearts that North dealt, in which North takes 2 to 5 tricks and East the rest."""
    held = {
        N: [*cards("9C TC JC")[: 5 - tricks], *cards("JH JD AH KH QH")[:tricks]],
        E: [*cards("AC KC QC")[: 5 - tricks], *cards("9S TS JS QS KS")[:tricks]],
        W: list(cards("9D TD QD KD AD")),
    }
    rest = [card for card in pack() if all(card not in each for each in held.values())]
    held[S] = sorted(rest, key=lambda card: card.suit is HEARTS)[:5]
    return play_out(game, held, lambda legal, _: legal[0])


def play_out(game, held, choose):
    """`choose` is given a seat's legal cards and all its cards."""
    number = game.hand.number
    while game.hand.number == number and (seat := (hand := game.hand).turn):
        card = choose(hand.position.legal(held[seat]), held[seat])
        held[seat].remove(card)
        game = lay(game, card)
    return game


def watched(text, stage=ev.Seen.OVER, **more):
    """The camera's account of these cards, in North's deal of hearts."""
    hand = play(begin(ev.Call(N, HEARTS)), text).hands[0]
    return ev.Watched(tricks=tuple(Trick(trick.plays) for trick in hand.tricks), stage=stage, **more)


def trick(text):
    """`E AC, S 9C`."""
    return Trick(
        tuple(Play(Seat(each.split()[0]), parse_played(each.split()[1])) for each in text.split(","))
    )


def random_rules(rng, *, house=False, **fixed):
    chosen = {
        "stick_the_dealer": rng.random() < 0.5,
        "challenge": rng.choice(list(Defence)),
        "lead_left_of_loner": rng.random() < 0.5,
        "canadian_loner": rng.random() < 0.5,
        "lone_renege": rng.choice((2, 4)),
        "renege_deducts": rng.random() < 0.3,
        "redeal_moves_on": rng.random() < 0.5,
    }
    if house:
        chosen |= {
            "lowest": rng.choice((7, 8, 9)),
            "benny": rng.choice(list(Benny)),
            "lone_march": rng.choice((3, 4, 5)),
            "lone_euchred": rng.choice((2, 3, 4)),
        }
        chosen |= {
            rule: rng.random() < 0.5
            for rule in ("no_trump", "loner_needs_all", "win_by_two", "partners_best", "go_under")
        }
    return Rules(**chosen | fixed)


def random_deal(game, rng, *, show=0.0):
    """Deal and call. Returns the game and the cards held. Each hand is shown with the chance `show`."""
    deck = rng.sample(game.rules.pack, len(game.rules.pack))
    held = {seat: deck[5 * index : 5 * index + 5] for index, seat in enumerate(Seat)}
    trump = (rng.random() < 0.5 and deck[20].suit) or rng.choice(game.rules.trumps)
    maker = rng.choice(list(Seat)) if deck[20].suit else game.hand.dealer
    game = say(game, ev.Upcard(deck[20]), ev.Call(maker, trump, alone=rng.random() < 0.2))
    if game.hand.may_challenge(maker.left) and rng.random() < 0.4:
        game = game.then(ev.Challenge(rng.choice((maker.left, maker.right))))
    before = {seat: tuple(each) for seat, each in held.items()}
    if game.hand.ordered_up:
        held[game.hand.dealer] = rng.sample([*held[game.hand.dealer], deck[20]], 5)
    for seat in Seat:
        if rng.random() < show:
            game = game.then(ev.Show(seat, rng.choice((before[seat], tuple(held[seat])))))
    return game, held


def random_game(seed, **fixed):
    """A whole game with all that a table may do in one: pass-outs, claims, reneges, rulings and undo."""
    rng = random.Random(seed)
    game = Game().then(ev.Start(random_rules(rng, **fixed), ("Ann", "Bo", "Cy", "Di")))
    while not game.over:
        number, luck = game.hand.number, rng.random()
        if luck < 0.1:
            game = game.then(ev.Misdeal() if game.rules.stick_the_dealer or luck < 0.04 else ev.PassOut())
            continue
        game, held = random_deal(game, rng, show=0.1)
        if luck < 0.15:
            game = game.then(ev.Spotted(rng.choice(list(Seat))))
            continue
        game = play_out(game, held, lambda legal, every: rng.choice(every if rng.random() < 0.04 else legal))
        if luck < 0.35:
            for _ in range(rng.randint(1, 9)):
                game = game.then(ev.Undo())
            game = game.then(rng.choice((ev.Claim(rng.choice(list(Seat)).team), ev.ThrowIn())))
        elif luck < 0.45:
            number_of_trick, seat = rng.choice(list(game.said(number).cards))
            game = game.then(ev.Played(number_of_trick, seat, None), number)
        while game.undecided:
            hand = game.undecided[0]
            if renege := hand.accusation:
                game = game.then(ev.Ruling(renege.seat, renege.trick, rng.random() < 0.7), number)
            else:
                game = game.then(rng.choice(hand.question.answers), number)
    return game
