"""The file of Wi-Fi pairings, which a running hub reads twice a second."""

import pytest

from sixfour.device import pairings
from sixfour.errors import SixfourError

DAMAGED = {
    "deeply nested": b'{"a":' + b"[" * 100_000,
    "not UTF-8": b'{"version": 1, "devices": {"\xff": {}}}',
}


@pytest.mark.parametrize("damage", DAMAGED)
def test_a_damaged_file_is_named(tmp_path, damage):
    (tmp_path / "hub").mkdir()
    (tmp_path / "hub" / "wifi.json").write_bytes(DAMAGED[damage])
    with pytest.raises(SixfourError, match=r"cannot read .*wifi\.json"):
        pairings.load(tmp_path)
