"""Players as people, their records, and the evenings that games belong to."""

import json
import random
from collections import Counter
from datetime import datetime

import pytest

from companion.cli import main
from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre.cards import Card, Suit
from companion.euchre.game import Game
from companion.euchre.rules import Outcome, Rules
from companion.euchre.seats import Player, Seat
from companion.evening.evening import Evening, Place
from companion.records.evenings import StoredEvening
from companion.records.people import new_player
from companion.records.statistics import Span, Streaks
from companion.records.store import Store
from companion.records.tally import Rate
from tests.euchre.playing import N, say
from tests.records.test_store import CALL, EUCHRED, MADE, MARCH, game_of, tap


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path)


def seated(*players):
    return ev.Start(names=tuple(each.name for each in players), ids=tuple(each.id for each in players))


def on(*day):
    return datetime(*day, 20).timestamp()


def test_a_player_keeps_their_id_through_renames_and_merges(store):
    mike, other, bo, cy, di = players = [new_player(name) for name in ("Mike", "Mike", "Bo", "Cy", "Di")]
    store.enroll([other])
    journal = tap(store.new_game(), seated(mike, bo, cy, di), CALL, MADE)
    assert [(each.label, each.games) for each in store.people()][3:] == [("Mike (2)", 1), ("Mike (1)", 0)]
    with pytest.raises(InputError, match=r"say 'Mike \(1\)' or 'Mike \(2\)'"):
        store.rename("Mike", "Michael")
    store.rename(other.id, "Michael")
    store.merge(mike.id, "Michael")
    tap(journal, seated(mike, bo, cy, di), CALL, MADE)
    today = Player("Michael", other.id)
    assert store.who([*players[:3], Player(" CY"), Player("Zed")]) == [today, today, bo, cy, Player("Zed")]
    assert (store.game(1).start.players[0], store.record("Michael").tally.made) == (today, 2)


def test_a_name_that_was_mistyped_or_never_given_is_not_on_the_list(store):
    tap(store.new_game(), ev.Start(names=("Anm", "", "", "")), CALL, ev.Start(names=("Ann", "Bo", "", "")))
    assert [each.label for each in store.people()] == ["Ann", "Bo"]
    assert store.game(1).start.names == ("Ann", "Bo", "", "")


def test_a_substitute_is_credited_only_with_the_hands_that_they_played(store):
    hands = CALL, MARCH, CALL, MADE, ev.Substitute(N, Player("Eve")), CALL, EUCHRED, CALL, MARCH, CALL, MARCH
    store.add(game_of("Ann,Bo,Cy,Di", *hands[:-2], target=5))
    store.add(game_of("Al,Bo,Cy,Di", *hands, target=7))
    tallies = {each.label: each.tally for each in store.statistics().players}
    assert {name: (each.wins, each.hands, each.made, each.euchred) for name, each in tallies.items()} == {
        "Ann": (1, 2, 2, 0),
        "Al": (0, 2, 2, 0),
        "Eve": (1, 5, 3, 2),
        "Cy": (2, 9, 0, 0),
        "Bo": (0, 9, 0, 0),
        "Di": (0, 9, 0, 0),
    }
    assert {each.label: each.tally.hands for each in store.record("Cy").partners} == {
        "Ann": 2,
        "Al": 2,
        "Eve": 5,
    }


def test_records_match_a_count_kept_while_the_games_were_played(store):
    rng, kept = random.Random(1), Counter()
    for number in range(30):
        names = dict(zip(Seat, rng.sample("ABCDEF", 4), strict=True))
        game, counts = say(Game(), ev.Start(Rules(target=4), tuple(names.values()))), []
        while not game.over:
            maker, suit, outcome = rng.choice(list(Seat)), rng.choice(list(Suit)), rng.choice(list(Outcome))
            upcard, alone = rng.choice((None, Card.parse("9H"))), rng.random() < 0.3
            game = say(game, ev.Upcard(upcard), ev.Call(maker, suit, alone), ev.Result(outcome))
            made, how = outcome is not Outcome.EUCHRED, "ordered" if suit is Suit.HEARTS else "named"
            counts += [(maker, "calls"), (maker, "made" if made else "euchred"), *[(maker, "loners")] * alone]
            counts += [(maker, how), *[(maker, f"{how}_made")] * made] * bool(upcard)
            counts += [(seat, "euchres") for seat in maker.team.other.seats if not made]
        counts += [(seat, "games") for seat in Seat] + [(seat, "wins") for seat in game.winner.seats]
        store.add(game, on(year := 2024 + number % 2, 3, 1 + number))
        for seat, count in counts:
            others = [
                ("with", names[seat.partner]),
                *(("against", names[each]) for each in (seat.left, seat.right)),
            ]
            kept.update((span, names[seat], *whom, count) for span in (year, None) for whom in [(), *others])
    for year in (2024, None):
        for name in "ABCDEF":
            record = store.record(name, Span(year))
            found = {(): record.tally}
            found |= {("with", each.label): each.tally for each in record.partners}
            found |= {("against", each.label): each.tally for each in record.opponents}
            for count in {key[-1] for key in kept}:
                expected = {
                    key[2:-1]: value
                    for key, value in kept.items()
                    if (*key[:2], key[-1]) == (year, name, count)
                }
                assert {
                    whom: value for whom, tally in found.items() if (value := getattr(tally, count))
                } == expected
            assert record.tally in [
                each.tally for each in store.statistics(Span(year)).players if each.label == name
            ]
    assert store.years() == [2025, 2024]


def test_streaks_and_the_chart_go_by_the_date_of_play(store):
    for day, result in reversed(list(enumerate("WWWLLWLLLLWW", 1))):
        store.add(
            game_of("Ann,Bo,Cy,Di", CALL, MARCH if result == "W" else EUCHRED, target=2), on(2025, 5, day)
        )
    store.add(game_of("Ann,Bo,Cy,Di", CALL, EUCHRED, target=2))
    assert (store.record("Ann").streaks, store.record("Bo").streaks) == (Streaks(2, 3, 4), Streaks(-2, 4, 3))
    assert store.record("Ann").periods[2:4] == (("May 3\n2025", 1, 1), ("May 4\n2025", 1, 0))
    store.add(game_of("Ann,Bo,Cy,Di", CALL, MARCH, target=2), on(2025, 7, 1))
    assert store.record("Ann").periods == (("May\n2025", 12, 6), ("Jul\n2025", 1, 1))


def test_a_percentage_is_all_or_nothing_only_when_it_is():
    assert [str(Rate(part, 1000)) for part in (0, 1, 999)] == [
        "0% (0 of 1,000)",
        "1% (1 of 1,000)",
        "99% (999 of 1,000)",
    ]
    assert (Rate(3, 3).percent, str(Rate(0, 0))) == ("100%", "-")


def test_an_evening_holds_its_games_and_has_records_of_its_own(store, tmp_path, capsys):
    for day in (1, 2, 3):
        store.add(game_of("Ann,Bo,Cy,Di", CALL, MARCH, target=2), on(2025, 5, day))
    evening = Evening().planned(started=1.7e9)
    for round, game in enumerate(map(store.game, (1, 2))):
        evening = evening.seated(round, [game.start.players]).played(Place(round), game, round + 1)
    number = store.add_to_evening(None, evening.entries)
    store.delete(1)
    assert store.evenings() == [StoredEvening(number, 1.7e9, dated=True, over=False, games=(2,), scores=0)]
    for words, wins in (("--evening 1", 1), ("--year 2025", 2), ("--year 2024", 0)):
        main(["--data-dir", str(tmp_path), "history", "--player", "ann", "--json", *words.split()])
        assert json.loads(capsys.readouterr().out)["wins"] == wins
    main(["--data-dir", str(tmp_path), "history", "--player", "Ann"])
    assert "100% (2 of 2)" in capsys.readouterr().out
    store.delete_evening(number)
    assert (store.evenings(), store.count()) == ([], 2)
