import pytest

from tests.host.web.phone.client import Client, new_table
from tests.support.hub import HubThread


@pytest.fixture
def running(data_folder):
    with HubThread(data_folder) as hub:
        yield hub


@pytest.fixture
def table(running):
    return new_table(running)


@pytest.fixture
def phone(running, table):
    return Client(running, table)
