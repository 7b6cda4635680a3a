"""Following play under the rules that change the pack, the trump or the hands."""

import pytest

import companion
from companion.euchre import events as ev
from companion.euchre.cards import BENNY, NO_TRUMP, Rank
from companion.euchre.rules import Benny, Rules
from companion.euchre.seats import Seat
from companion.records.summary import summarize
from companion.simulation.director import write_script
from companion.simulation.mishaps import Mishap
from companion.simulation.optics import Viewpoint
from companion.simulation.render import Renderer
from companion.simulation.script import Setting
from companion.table.lookout import Lookout
from companion.table.table import Table
from companion.table.watching import play_film
from companion.vision.reading.recognizer import Recognizer
from tests.simulation.noisy import NoisyEye
from tests.tracking.mimed_table import HAND, WINNERS, assert_followed, called, spelt

SETTING = Setting(viewpoint=Viewpoint(elevation=70, turn=10, scale=150), pace=1.0)


def first_script(rules, wanted, rates=None, hands=None):
    scripts = (
        write_script(seed, ev.Start(rules), rates=rates or {}, setting=SETTING, hands=hands)
        for seed in range(200)
    )
    return next(script for script in scripts if wanted(script.truth))


def played(game):
    return {card for hand in game.hands for trick in hand.tricks for _, card in trick.plays}


def followed(script):
    for _ in NoisyEye(script, exact=True).play(table := Table(unattended=True)):
        pass
    return summarize(table.game, table.questions)


@pytest.mark.slow
def test_a_filmed_game_with_a_benny_and_32_cards_is_followed_exactly():
    def wanted(game):
        ranks = {card.rank for card in played(game)}
        return len(game.hands) == 2 and {None, Rank.SEVEN, Rank.EIGHT} <= ranks

    script = first_script(Rules(target=3, lowest=7, benny=Benny.JOKER), wanted)
    table = Table(unattended=True)
    for _ in play_film(Renderer(script).frames(10), script.taps, table, Lookout(Recognizer())):
        pass
    assert summarize(table.game, table.questions) == summarize(script.truth)


@pytest.mark.parametrize(
    ("rules", "rates", "wanted"),
    [
        (Rules(benny=Benny.TWO_OF_SPADES), {Mishap.SCORE_CARDS: 1}, lambda game: BENNY in played(game)),
        (Rules(benny=Benny.JOKER), {}, lambda game: game.hands[0].upcard == BENNY),
        (Rules(no_trump=True, lowest=8), {}, lambda game: game.hands[0].trump is NO_TRUMP),
        (Rules(loner_needs_all=True), {Mishap.LONER: 1}, lambda game: game.hands[0].outcome == "euchred"),
    ],
    ids=["the two of spades", "a Benny turned up", "no trump", "a loner who needs all five"],
)
def test_a_hand_is_followed_exactly(rules, rates, wanted):
    script = first_script(rules, wanted, rates, hands=1)
    assert followed(script) == summarize(script.truth)


@pytest.mark.parametrize("seed", range(4))
def test_hands_shown_before_an_exchange_accuse_nobody(seed):
    start = ev.Start(Rules(partners_best=True, go_under=True))
    script = write_script(seed, start, rates={Mishap.SHOWN: 1, Mishap.LONER: 0.6}, setting=SETTING, hands=2)
    told = followed(script)
    assert (told["score"], told["questions"]) == (summarize(script.truth)["score"], 0)
    assert [hand["reneges"] for hand in told["hands"]] == [[], []]


@pytest.mark.parametrize("face", ["7D", "8S", "B", "2S"])
def test_a_face_that_the_rules_lack_is_no_card(face):
    table = called()
    table.play(HAND[:1])
    table.lay("E", face)
    assert (spelt(table.game.hand), table.game.hand.turn) == (HAND[:1], Seat.EAST)
    table.play(HAND[1:], WINNERS[1:])
    assert_followed(table)


@pytest.mark.corpus
def test_a_call_corrected_after_three_tricks_of_a_film_invents_no_hand(corpus, tmp_path):
    film = corpus / "films" / "tidy.mp4"
    (taps := tmp_path / "taps").write_text("0 dealer S\n9.4 call S H\n36 call S C")
    game = companion.watch(film, taps=taps)
    assert (len(game["hands"]), game["hands"][0]["trump"], game["score"]) == (3, "C", {"NS": 2, "EW": 2})
