"""`flash` and `doctor`, as typed, while a hub follows firmware that runs on MicroPython."""

import pytest

from tests.support.command import sixfour
from tests.support.flashed import *  # noqa: F403
from tests.support.flashed import SCORE
from tests.support.hub import HubThread, eventually


@pytest.mark.slow
def test_the_hub_lets_go_of_the_port_and_takes_the_same_table_back(pico, data_folder):
    with HubThread(data_folder, devices=True, port=pico.port) as serve:
        (table,) = eventually(lambda: serve.call(serve.hub.on_show))
        for command in ("doctor", "flash"):
            gaps = table.gaps
            done = sixfour(command, "--table", table.name)
            assert done.returncode == 0, done.stdout + done.stderr
            eventually(lambda gaps=gaps: table.gaps > gaps and not table.state.gone)
        assert (list(serve.hub.tables.values()), table.state.game.scores) == ([table], SCORE)
