"""The simulator's socket:// port."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from sixfour.device.link import Link
from tests.host.web.running import Simulator

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def sim(tmp_path_factory):
    with Simulator(home=tmp_path_factory.mktemp("home")) as running:
        yield running


def test_each_client_gets_its_own_replies_though_lines_come_in_pieces(sim):
    def talk(first):
        with sim.connect() as client, client.makefile("rb") as replies:
            for number in range(first, first + 10):
                client.sendall(b'{"id":%d,' % number)
                client.sendall(b'"cmd":"status"}\r\nAT\r\n')
            return [json.loads(replies.readline())["id"] - first for _ in range(10)]

    with ThreadPoolExecutor() as pool:
        assert list(pool.map(talk, (100, 200, 300))) == [list(range(10))] * 3


def test_clients_that_flood_and_never_read_hold_up_nobody(sim):
    with sim.connect() as asker, sim.connect() as babbler:
        for client, line in ((asker, b'{"cmd":"status"}\n'), (babbler, b"x" * 17)):
            client.setblocking(False)
            with suppress(BlockingIOError):
                client.sendall(line * 200_000)
        with Link(sim.port) as link:
            assert link.ask("status")["dealer"] == "N"


def test_an_overlong_request_gets_the_firmwares_refusal(sim):
    with sim.connect() as client, client.makefile("rb") as replies:
        client.sendall(b'{"cmd":"rules","set":"' + b"x" * 100_000 + b'"}\n')
        assert "at most 512 bytes" in json.loads(replies.readline())["error"]


@pytest.mark.parametrize("path", [b"/", b"/" + b"a" * 9000], ids=["short", "long"])
def test_a_web_pages_post_presses_nothing(sim, path):
    press = b'{"cmd":"press","seat":"N","key":"won"}\n'
    with sim.connect() as client, suppress(ConnectionResetError):
        client.sendall(b"POST " + path + b" HTTP/1.1\r\nContent-Type: text/plain\r\n\r\n" + press)
        assert client.recv(100) == b""
    assert sim.ask("status")["last"] == 0
