"""What samples/ holds. A release that changes a format adds a folder: python -m tests.records.sample FOLDER

The old folders are never written again, so only add to what is here in ways that leave their tests true.
"""

import shutil
import sqlite3
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from companion.euchre import events as ev
from companion.euchre.cards import BENNY, NO_TRUMP, Card
from companion.euchre.game import Game
from companion.euchre.position import Trick
from companion.euchre.rules import Accuse, Benny, Defence, Outcome, Rules
from companion.euchre.score import Score
from companion.euchre.seats import Player, Team
from companion.evening.evening import Place
from companion.evening.ledger import Ledger
from companion.records import schema
from companion.records.backup import back_up
from companion.records.duplicates import Arrival
from companion.records.evening_log import GameResult
from companion.records.people import recast
from companion.records.settings import Settings
from companion.records.store import Store
from companion.tracking.landing import Landing
from tests.euchre.playing import CLEAN, HEARTS, RENEGE, E, N, S, W, cards, play, say, trick, watched
from tests.evening.club import STARTED, bring, club_night

SAMPLES = Path(__file__).parent / "samples"
NAMES = ("Ann", "Bo", "Zoë", "D'Arcy")
RULES = Rules(
    target=15,
    hands=12,
    stick_the_dealer=True,
    challenge=Defence.WITH_PARTNER,
    lead_left_of_loner=True,
    canadian_loner=True,
    lone_renege=4,
    renege_deducts=True,
    redeal_moves_on=True,
    referee=Accuse.AT_ONCE,
)
SETTINGS = Settings(
    names=NAMES,
    rules=RULES,
    camera="1",
    port="mock",
    decks=("red", "blue"),
    four_colour=True,
    sounds=True,
    full_screen=True,
    live_picture=True,
    face_seats=False,
    recording=True,
)
LANDINGS = [
    Landing(
        1, ((Card.parse("AC"), 0.75), (Card.parse("AS"), 0.125)), 10.5, 14.25, (1, 0), (0, -1), True, True
    ),
    Landing(2, (), 12.0),
]
PICTURES = [((1, 1, W), b"\xff\xd8proof\xff\xd9")]


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return schema.version(db), list(db.iterdump())


def by_name(entries):
    """A log without the ids that the store gives its players."""
    return tuple(recast(entries, lambda sitting, _: (Player(each.name) for each in sitting.values())))


def finished():
    return play(say(Game(), ev.Start(names=NAMES), ev.SetScore(Score(9, 3)), ev.Call(N, HEARTS)), CLEAN)


def unfinished():
    """Every kind of event, ending with a ruling open."""
    start = ev.Start(replace(RULES, stops_at_zero=True), NAMES)  # as every score did in that release
    game = say(Game(), ev.Start(), ev.CameraSide(W), ev.Deal(S), ev.PassOut(), start, ev.Misdeal())
    game = say(game, ev.SetScore(Score(2, 5)), ev.Upcard(Card.parse("KH")), ev.Call(N, HEARTS, alone=True))
    shown = ev.Show(E, cards("AC AS 9H KS KC"), doubtful=cards("KC"))
    game = say(game, ev.Challenge(E), ev.Show(E), shown, ev.Played(1, E, None))
    game = game.then(ev.ThrowIn()).then(ev.Reopen(), 3).then(ev.Ruling(E, 2, upheld=False))
    game = say(
        game, ev.Claim(Team.EW), ev.Undo(), ev.Result(Outcome.MARCH), ev.Call(E, HEARTS), ev.Spotted(W)
    )
    answers = ev.Played(1, E, Card.parse("AC")), ev.Played(1, E, None)
    tricks = (Trick(trick("S 9C, E ??").plays, taker=S),)
    doubt = ev.Watched(
        Card.parse("KH"), tricks, out_of_turn=((1, S),), question=ev.Question(answers), until=2
    )
    game = game.then(ev.Call(N, HEARTS), at=1.8e9).then(doubt, at=1.8e9 + 0.5, tapped=False)
    return game.then(watched(RENEGE, proven=((1, W),)), tapped=False)


# Since version 2

HOUSE_RULES = Rules(
    lowest=7,
    benny=Benny.JOKER,
    no_trump=True,
    lone_march=5,
    lone_euchred=4,
    loner_needs_all=True,
    win_by_two=True,
    partners_best=True,
    go_under=True,
    canadian_loner=True,
)
HOUSE_SETTINGS = replace(
    SETTINGS,
    ids=("id0", "id1", "", ""),
    presets={"Our rules": HOUSE_RULES},
    preset="Our rules",
    brightness=40,
    review=False,
    welcomed=True,
)
UNREAD = [*LANDINGS, Landing(3, (), 13.0, unread=True, sight=0.5)]


def house_game():
    """Every kind of event that `unfinished` lacks."""
    game = say(Game(), ev.Start(HOUSE_RULES, ("Mike", "Zoë", "Mike", "Di")), ev.Upcard(BENNY))
    game = say(game, ev.Call(N, HEARTS, alone=True), ev.Exchange(N), ev.Result(Outcome.MARCH))
    game = say(game, ev.Adjust(Score(2, 3)), ev.Substitute(E, Player("Eve")), ev.Call(E, NO_TRUMP))
    game = say(game, ev.Played(1, S, Card.parse("7C")), ev.Result(Outcome.MARCH), ev.Undo(), ev.Redo())
    return say(game, ev.Call(N, HEARTS, insisted=True), ev.Result(Outcome.MADE), ev.Finish(), ev.Undo())


# Since version 3


def three_handed_game():
    """Every kind of event that the games above lack, with a stamp and a score below zero."""
    game = say(
        Game(), ev.Start(Rules(empty=(W,), cutthroat_march=4, renege_deducts=True), ("Ann", "Bo", "Cy", ""))
    )
    game = say(game, ev.Call(N, HEARTS), ev.Spotted(N), ev.Points(Score.to((E, S), 2)))
    guess = ev.Watched(Card.parse("KH"), trump=HEARTS, calls=(ev.Call(S, HEARTS),))
    game = game.then(guess, tapped=False).tap(ev.Trumps(HEARTS), stamp=ev.Stamp("t1", "phone"))
    return say(game, ev.Makers(E), ev.Claim(E))


SHEET = """date,round,north,east,south,west,ns_score,ew_score,north_score,east_score,south_score
2026-11-06,1,Una,Vic,Wes,Yul,10,7
2026-11-06,2,Una,Vic,Hall,,,,3,10,-2
2026-11-06,2,Wes,Bye,Bye,Bye,6,0
"""


def write(folder):
    store = Store(folder)
    evening = club_night(store)
    for points in (5, 6):  # These two know nothing of each other.
        Ledger(store).write(evening.scored(Place(2), GameResult(Score(points, 1))))
    bring(store, SHEET)
    store.merge("Hall", "Yul")
    store.remove("Wes")
    store.take_in([Arrival(finished(), None, {"title": "Final"})])
    store.add(three_handed_game(), STARTED)
    store.new_game().write(house_game().entries, UNREAD, PICTURES)
    store.rename("id1", "Robert")
    HOUSE_SETTINGS.save(folder)
    back_up(store, folder / "games.euchre")
    store.close()
    (folder / "night.csv").unlink()
    shutil.rmtree(folder / "copies")


if __name__ == "__main__":
    Path(sys.argv[1]).mkdir()  # never one that is there
    write(Path(sys.argv[1]))
