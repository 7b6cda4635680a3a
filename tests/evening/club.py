"""Made-up evenings."""

from companion.euchre import events as ev
from companion.euchre.cards import Suit
from companion.euchre.game import Game
from companion.euchre.rules import Outcome, Rules
from companion.euchre.score import Score
from companion.euchre.seats import Player, Seat
from companion.evening import importing
from companion.evening.evening import Evening, Place
from companion.evening.schedule import schedule
from companion.evening.standings import standings
from companion.records.evening_log import GameResult

_NAMES = "Ann Bo Cy Di Ed Flo Gus Hal Ivy Jo Kit Lou Mo Ned Opal Pat Quin Rae Sal Tom Una Vic Wes Yul"
NAMES = _NAMES.split()
STARTED = 1_790_000_000.0
_OUTCOMES = {"1": Outcome.MADE, "5": Outcome.MARCH, "x": Outcome.EUCHRED}


def company(size, names=NAMES):
    return tuple(Player(name, f"id{number}") for number, name in enumerate(names[:size]))


def evening_of(*games, size=5, names=NAMES, **plan):
    """Each game is a round, given as its players' numbers, such as "0123", and its scores."""
    players = company(size, names)
    evening = Evening().planned(**plan).attended(players)
    for round, (seats, *points) in enumerate(games):
        score = Score(*points) if len(points) == 2 else Score(by_seat=(*points, 0))
        evening = evening.seated(round, [[players[int(each)] for each in seats]])
        evening = evening.scored(Place(round), GameResult(score))
    return evening


def play(game, hands):
    """Hands such as "N1 Ex S5!": the maker, how it went, and ! for alone."""
    for hand in hands.split():
        game = game.then(ev.Call(Seat(hand[0]), Suit.HEARTS, "!" in hand)).then(ev.Result(_OUTCOMES[hand[1]]))
    return game


def club_night(store, size=9, names=NAMES, rounds=3, **plan):
    """After two rounds, with the first table's games in the store."""
    store.enroll(players := company(size, names))
    evening = Evening().planned(started=STARTED, rules=Rules(target=None, hands=3), **plan).attended(players)
    for number, lineup in enumerate(schedule(players, rounds)):
        evening = evening.seated(number, *lineup)
    for number, hands in enumerate(("N5! Ex W1", "E5 S1 Nx")):
        game = play(Game().then(evening.start(Place(number))), hands)
        evening = evening.played(Place(number), game, store.add(game, STARTED + 600 * number))
        for place in evening.awaited(number):
            result = GameResult(Score(3 + number, 2 * place.table), (0, 1, 0, 0), Score(number, 0))
            evening = evening.scored(place, result)
        evening = evening.planned(current=number + 1)
    return evening


def tally(evening):
    return [(line.rank, line.player.name, line.card) for line in standings(evening)]


def bring(store, text, name="night.csv"):
    """Imports a file with this in it."""
    store.folder.mkdir(exist_ok=True)
    (path := store.folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return importing.import_file(store, path)
