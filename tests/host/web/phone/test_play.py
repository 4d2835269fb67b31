"""`sixfour play`. The network is loopback here."""

import re

import pytest

from tests.host.web.phone.client import Client, printed_link
from tests.host.web.running import Running
from tests.support.command import sixfour
from tests.support.hub import HubThread, request

PLAY = ("play", "--no-browser", "--lan-address", "127.0.0.1", "--web-port", "0")


def link_in(done):
    assert done.returncode == 0, done.stderr
    return re.search(r"Link: +(\S+)", done.stdout)[1]


@pytest.mark.slow
def test_the_code_is_the_same_tables_every_evening_and_shows_no_history(tmp_path):
    paths = []
    for _ in range(2):
        with Running(*PLAY) as play:
            link = printed_link(play, tmp_path)
            assert link == play.prints(r"Link: +(\S+)")
            paths.append(link[link.index("/t/") :])
            assert request(link, paths[-1] + "live")[0] == 200
            assert request(link, "/export.csv")[0] == 404
    assert paths[0] == paths[1]


@pytest.mark.slow
def test_beside_a_running_hub_it_asks_that_for_the_link(data_folder):
    with HubThread(data_folder) as running:
        device = running.add_device()
        beside = link_in(sixfour(*PLAY, "--table", "1"))
        assert beside == Client(running, device.table).link
        porch = link_in(sixfour(*PLAY, "--new", "Porch"))
        assert porch == link_in(sixfour(*PLAY)) != beside
        typo = sixfour(*PLAY, "--table", "perch")
        assert (typo.returncode, "'Porch'" in typo.stderr) == (2, True)
        assert sixfour(*PLAY, "--new", "porch").returncode == 2
        assert len(running.hub.tables) == 2
