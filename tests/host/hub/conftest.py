import pytest

from sixfour.hub import hub, saving


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    monkeypatch.setattr(hub, "LOOK_S", 0.05)
    monkeypatch.setattr(saving, "RETRY_S", 0.05)
