from dataclasses import replace

import pytest

from companion.device.game_lights import lights_of, shortfall, wheels_of
from companion.device.lights import Cheer, Lights, Wheel
from companion.device.status import LinkState, LinkStatus
from companion.euchre import events as ev
from companion.euchre.cards import Suit
from companion.euchre.game import Game
from companion.euchre.rules import Outcome, Rules
from companion.euchre.score import Score
from companion.euchre.seats import Seat

N, E, S, W = Seat


def game_of(*events, empty="", **rules):
    rules = Rules(empty=tuple(map(Seat, empty)), **rules)
    game = Game().then(ev.Start(rules, ("Ann", "Bo", "Cy", "Di"))).then(ev.Deal(rules.seating.seats[0]))
    for event in events:
        game = game.then(event)
    return game


def board(firmware=3, wheels=2):
    return replace(LinkStatus.of(LinkState.CONNECTED), firmware=firmware, wheels=wheels)


@pytest.mark.parametrize(
    ("empty", "owners"),
    [
        ("", "NS EW"),
        ("W", "N E S"),
        ("N", "S E W"),
        ("E", "N W S"),
        ("EW", "N S"),
        ("NS", "W E"),
        ("NE", "S W"),
    ],
)
def test_a_player_has_the_wheel_marked_with_their_seat_if_it_is_free(empty, owners):
    assert list(wheels_of(game_of(empty=empty).seating).values()) == owners.split()


def test_a_euchre_among_three_is_cheered_on_both_defenders_wheels():
    lights = lights_of(game_of(ev.Call(E, Suit.HEARTS), ev.Result(Outcome.EUCHRED), empty="W"))
    assert (lights.ns, lights.ew, lights.third, lights.trump) == (2, 0, 2, None)
    assert (lights.moment.kind, lights.moment.gainers) == (Cheer.EUCHRE, Wheel.NS | Wheel.THIRD)


def test_the_third_player_can_win():
    moment = lights_of(game_of(ev.Points(Score.of({S: 10})), empty="W")).moment
    assert (moment.kind, moment.gainers) == (Cheer.WIN, Wheel.THIRD)


def test_a_scorepad_lights_its_points_and_its_die():
    lights = lights_of(game_of(ev.Points(Score(-4, 3)), ev.Trumps(Suit.SPADES), scorepad=True, target=32))
    assert replace(lights, moment=None) == Lights(-4, 3, 32, Suit.SPADES)
    assert (lights.moment.kind, lights.moment.gainers) == (Cheer.POINTS, Wheel.EW)
    assert lights_of(game_of(ev.Points(Score(3, 3)), scorepad=True)).moment is None


def test_a_guessed_call_is_marked_and_has_no_maker_until_it_is_tapped():
    guess = ev.Watched(trump=Suit.HEARTS, calls=(ev.Call(E, Suit.HEARTS),))
    assert lights_of(game_of(guess)) == Lights(trump=Suit.HEARTS, inferred=True)
    assert lights_of(game_of(guess, ev.Call(S, Suit.HEARTS))) == Lights(trump=Suit.HEARTS, maker=S)
    assert "once the call is tapped" in shortfall(board(2), game_of(guess))


def test_the_screen_says_what_a_board_leaves_out():
    three, below = game_of(empty="W"), game_of(ev.Points(Score(-2, 0)), scorepad=True)
    assert shortfall(board(), three) == "Cy has no wheel: that score shows on the die between hands."
    assert shortfall(board(2), three) == "Cy has no wheel: that score is only on this screen."
    assert shortfall(board(), game_of(empty="EW")) == "Cy has the amber wheel."
    assert shortfall(board(2), below) == "The wheel of Ann and Cy stays empty below zero."
    quiet = [
        (board(3, 3), three),
        (board(), below),
        (board(1), game_of()),
        (LinkStatus.of(LinkState.OFF), three),
    ]
    assert [shortfall(*case) for case in quiet] == [""] * 4
