import pytest

from tests.firmware.pods.unwired import UnwiredTable


@pytest.fixture
def table(tmp_path):
    return UnwiredTable(tmp_path / "flash")
