"""What an import costs, in CPU seconds: python -m tests.benchmarks.importing FOLDER

It writes its files to the folder, unless they are there, and imports each into an empty store and then again.
So another release can be timed on the same files.
"""

import contextlib
import io
import random
import sys
import tempfile
import time
from datetime import date, timedelta
from pathlib import Path

from companion.cli import main

NAMES = [f"Player {number}" for number in range(24)]


def match(games):
    """Whole games to 10 with every card played, six tables to a round."""
    from companion.euchre import events as ev
    from companion.euchre.game import Game
    from companion.euchre.seats import Player
    from companion.records.egn.match import Match, MatchGame, write_emn
    from tests.euchre.playing import play_out, random_deal

    players, played = tuple(map(Player, NAMES)), []
    for number in range(games):
        four = tuple(players[(number // 6 + 4 * (number % 6) + seat) % 24] for seat in range(4))
        game, rng = Game().then(ev.Start(names=tuple(each.name for each in four))), random.Random(number)
        while not game.over:
            game = play_out(*random_deal(game, rng), lambda legal, _, rng=rng: rng.choice(legal))
        played.append(MatchGame(four, game.score, game, number // 6 + 1, number % 6 + 1, 1.7e9 + number))
    return write_emn(Match(players, tuple(played), started=1.7e9))[0]


def sheet(nights):
    """A weekly night of 24 players and 8 rounds."""
    rng, rows = random.Random(1), ["date,round,north,east,south,west,ns_score,ew_score"]
    for night in range(nights):
        for round in range(1, 9):
            names, day = rng.sample(NAMES, 24), date(2020, 1, 3) + timedelta(weeks=night)
            fours = (",".join(names[at : at + 4]) for at in range(0, 24, 4))
            rows += [f"{day},{round},{four},10,{rng.randrange(10)}" for four in fours]
    return "\n".join(rows)


FILES = {
    "30-games.emn": (match, 30),
    "120-games.emn": (match, 120),
    "13-nights.csv": (sheet, 13),
    "52-nights.csv": (sheet, 52),
}


def timed(*words):
    before = time.process_time()
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        status = main(words)
    return "refused" if status else f"{time.process_time() - before:.2f} s"


if __name__ == "__main__":
    (folder := Path(sys.argv[1])).mkdir(exist_ok=True)
    for name, (make, size) in FILES.items():
        if not (path := folder / name).exists():
            path.write_text(make(size), encoding="utf-8")
        with tempfile.TemporaryDirectory() as store:
            first, again = (timed("import", "--data-dir", store, str(path)) for _ in range(2))
        print(f"{name:14} {path.stat().st_size / 1e6:.2f} MB   {first}   again {again}", flush=True)
