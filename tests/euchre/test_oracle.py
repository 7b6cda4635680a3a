import pytest


def test_random_hands_agree_with_openspiel():
    pytest.importorskip("pyspiel")
    from tests.benchmarks.oracle import run

    kinds = run(500)
    assert {"passed out", "march alone", "euchred challenged", "made with partner"} <= set(kinds)
