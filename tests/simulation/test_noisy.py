from companion.simulation.director import write_script
from companion.simulation.mishaps import USUAL, Mishap
from companion.simulation.script import Setting
from tests.benchmarks import hands
from tests.simulation.noisy import NoisyEye


def test_a_card_under_glare_is_never_sighted():
    script = write_script(0, rates={Mishap.UNSEEN: 0.3}, setting=Setting(), hands=3)
    eye = NoisyEye(script, exact=True)
    plays = [piece for episode in script.episodes for piece in episode.plays.values()]
    assert {piece.glare for piece in plays} == {True, False}
    assert all((piece in eye.seen) != piece.glare for piece in plays)


def test_a_short_run_of_the_benchmark_accuses_no_honest_player():
    verdicts = [verdict for *_, verdict in hands.run(0, hands.Trial(USUAL, deals=3))]
    assert sum(verdict["legal"] for verdict in verdicts) == 3
    assert not any(verdict["accused"] or verdict["crashed"] for verdict in verdicts)
