import pytest

from companion.room import room
from companion.web import network
from tests.ui.conftest import switch_on, tablet  # noqa: F401


@pytest.fixture(autouse=True)
def on_loopback(monkeypatch):
    """The codes show an address on a home's network, and the server listens on loopback."""
    monkeypatch.setattr(network, "interfaces", lambda: [("wlan0", "192.168.1.7"), ("eth0", "10.0.0.2")])
    monkeypatch.setattr(room, "INTERFACE", "127.0.0.1")
    monkeypatch.setattr(room, "PORTS", (0,))


@pytest.fixture(autouse=True)
def no_fault(tmp_path):
    """The app survives a fault in serving the phones, which must still fail the test."""
    yield
    log = tmp_path / "faults.log"
    assert not log.exists(), log.read_text("utf-8")
