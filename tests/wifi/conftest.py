import pytest

from sixfour.sim import radio
from sixfour.sim.table import Table
from tests.wifi.rig import NETWORK, PASSWORD, HandWorkedHub, MicroPythonTable


@pytest.fixture
def wlan():
    return radio.Wlan({NETWORK: PASSWORD})


@pytest.fixture
def table(tmp_path, wlan):
    table = Table(str(tmp_path / "flash"), radio.network(wlan))
    yield table
    table.power_off()


@pytest.fixture
def hub(table):
    with HandWorkedHub(table) as hub:
        yield hub


@pytest.fixture
def micropython_table(tmp_path):
    with MicroPythonTable(tmp_path / "flash") as table:
        yield table
