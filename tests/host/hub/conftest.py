import pytest

from sixfour.hub import hub, saving
from tests.host.web.phone.client import Client, new_table
from tests.support.hub import HubThread


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    monkeypatch.setattr(hub, "LOOK_S", 0.05)
    monkeypatch.setattr(saving, "RETRY_S", 0.05)


@pytest.fixture
def running(data_folder):
    with HubThread(data_folder) as running:
        yield running


@pytest.fixture
def table(running):
    return new_table(running)


@pytest.fixture
def phone(running, table):
    return Client(running, table)
