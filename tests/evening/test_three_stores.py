"""Three tablets enter scores, merge players, import sheets and restore one another, at random."""

import itertools
import random
from contextlib import suppress

import pytest

from companion.errors import InputError
from companion.euchre.game import Game
from companion.euchre.rules import Rules
from companion.euchre.score import Score
from companion.euchre.seats import Player
from companion.evening import spreadsheet
from companion.evening.evening import Evening
from companion.evening.ledger import Ledger
from companion.records.backup import Contents, back_up
from companion.records.evening_log import GameResult
from companion.records.people import new_player
from companion.records.restore import restore
from companion.records.store import Store
from tests.evening.club import NAMES, STARTED, bring, play

WEEK = 7 * 24 * 3600


class Club:
    """No two scores are alike, so each can be followed from store to store."""

    def __init__(self, seed, folder):
        self.rng, self.folder = random.Random(seed), folder
        self.stores = [Store(folder / name) for name in "abc"]
        self.counter = itertools.count(100)
        self.known = {store: set() for store in self.stores}
        self.corrected = set()
        self.sheets = []

    def step(self):
        moves = (self.begin, *[self.enter] * 4, self.play, self.type_sheet, self.import_again, self.export)
        moves += (self.merge, self.merge, self.rename, *[self.restore] * 3)
        self.rng.choice(moves)(store := self.rng.choice(self.stores))
        self.check(store)

    def some(self, store):
        return self.rng.choice(evenings(store)) if store.evenings() else None

    def begin(self, store):
        asked = [Player(name) for name in self.rng.sample(NAMES[:14], self.rng.choice((4, 8)))]
        players = [each if each.id else new_player(each.name) for each in store.who(asked)]
        evening = Evening().planned(started=STARTED + WEEK * next(self.counter), rules=Rules(target=2))
        evening = evening.attended(players)
        for round in range(2):
            self.rng.shuffle(players)
            evening = evening.seated(round, [players[at : at + 4] for at in range(0, len(players), 4)])
        Ledger(store).write(evening)

    def enter(self, store):
        if evening := self.some(store):
            place, points = self.rng.choice(list(evening.places())), next(self.counter)
            self.corrected |= {claim.result.score.ns for claim in evening.claims(place)}
            Ledger(store).write(evening.scored(place, GameResult(Score(points, 1))))
            self.known[store].add(points)

    def play(self, store):
        if (evening := self.some(store)) and (free := evening.awaited(0)) and not evening.claims(free[0]):
            game = play(Game().then(evening.start(free[0])), "N5")
            (journal := store.new_game()).write(game.entries)
            Ledger(store).write(evening.played(free[0], game, journal.id))

    def type_sheet(self, store):
        day, rows, points = f"{2000 + len(self.sheets)}-01-15", [], set()
        for round in (1, 2):
            points.add(score := next(self.counter))
            rows.append(f"{day},{round},{','.join(self.rng.sample(NAMES[:14], 4))},{score},1\n")
        self.sheets.append(
            ("date,round,north,east,south,west,ns_score,ew_score\n" + "".join(rows), points, None)
        )
        self.import_again(store, self.sheets[-1])

    def import_again(self, store, sheet=None):
        if self.sheets:
            text, points, exporter = sheet or self.rng.choice(self.sheets)
            if exporter:  # Nothing could match a sheet of names that this store has never heard.
                self.restore(store, exporter)
            (imported,) = bring(store, text)
            self.known[store] |= points
            if any(" is changed to " in line for line in imported.changes):
                self.corrected |= self.known[store] - scores(store)

    def export(self, store):
        if evening := self.some(store):
            with suppress(InputError):
                results = filter(None, map(evening.result, evening.places()))
                self.sheets.append(
                    (spreadsheet.write(evening), {each.score.ns for each in results} - {2}, store)
                )

    def merge(self, store):
        if len(people := store.people()) > 1:
            with suppress(InputError):
                store.merge(*(each.player.id for each in self.rng.sample(people, 2)))

    def rename(self, store):
        if people := store.people():
            store.rename(self.rng.choice(people).player.id, f"Player {next(self.counter)}")

    def restore(self, store, source=None):
        source = source or self.rng.choice(self.stores)
        back_up(source, self.folder / "backup")
        self.known[store] |= self.known[source]
        return restore(store, self.folder / "backup")

    def check(self, store):
        assert scores(store) >= self.known[store] - self.corrected, "A score is lost."
        days = [int(each.started // 60) for each in store.evenings()]
        assert len(days) == len(set(days)), "An evening is doubled."
        for evening in evenings(store):
            for round in evening.rounds:
                assert len(round.lineup.playing) == len(set(round.lineup.playing)), "Someone has two seats."
        for listing in store.games():
            assert len(set(store.game(listing.id).start.players)) == 4, "Someone has two seats."


def evenings(store):
    return [Ledger(store, each.id).read() for each in store.evenings()]


def scores(store):
    claims = (claim for each in evenings(store) for place in each.places() for claim in each.claims(place))
    return {claim.result.score.ns for claim in claims}


def view(store):
    """All that people can see, without the numbers that differ from store to store."""
    nights = [
        (
            each.started,
            [(each.sitting(place), sorted(map(str, each.claims(place)))) for place in each.places()],
        )
        for each in evenings(store)
    ]
    return nights, {each.players: each.tally for each in store.statistics().players}, store.count()


def run(seed, folder, steps=30):
    club = Club(seed, folder)
    club.begin(club.stores[0])
    for store in club.stores:
        club.restore(store, club.stores[0])
        club.enter(store)
    for _ in range(steps):
        club.step()
    a, b, c = club.stores
    for _ in range(2):
        for store, source in ((a, b), (a, c), (b, a), (c, a)):
            club.restore(store, source)
            club.check(store)
    assert view(a) == view(b) == view(c)
    assert club.restore(a, b) == club.restore(b, c) == Contents()
    for store in club.stores:
        store.close()
    return club


@pytest.mark.parametrize("seed", range(4))
def test_no_score_is_lost_nobody_has_two_seats_and_the_stores_come_to_agree(seed, tmp_path):
    assert len(scores(run(seed, tmp_path).stores[0])) > 3


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4, 24))
def test_the_same_for_longer(seed, tmp_path):
    assert len(scores(run(seed, tmp_path, 80).stores[0])) > 3
