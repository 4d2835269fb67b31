"""The hub's end of the link: whom it believes, and what it serves."""

import errno
import json
import socket
from contextlib import ExitStack, suppress

import pytest

from scorekeeper.links.commands import GameCommands
from scorekeeper.links.protocol import Protocol
from scorekeeper.scorer import Scorer
from scorekeeper.storage.journal import Journal
from scorekeeper.wifi import keyed
from sixfour.device import pairings
from sixfour.errors import SixfourError
from sixfour.hub.links import wifi
from sixfour.listening import LOOPBACK
from tests.support.hub import PATIENCE_S, HubThread, eventually
from tests.wifi.rig import SECRET, is_listening, pair_with_hub, port_pair


class HandWorkedDevice:
    """Dials, and answers as a table would, but only when and how the test says."""

    def __init__(self, folder, port, name="pico", secret=SECRET, says="pico", greeting=None):
        self.scorer = Scorer(Journal(str(folder / "flash")))
        self._protocol = Protocol(GameCommands(self.scorer, {"device": says}).by_name())
        self.socket = socket.create_connection((LOOPBACK, port), PATIENCE_S)
        self._lines = self.socket.makefile("rb")
        self.greeting = greeting or keyed.greeting(name)
        self.send(self.greeting)
        self.challenge = self.line()
        self.session = keyed.Session(keyed.Key(secret), self.greeting, self.challenge)

    def close(self):
        self._lines.close()
        self.socket.close()

    def send(self, line):
        self.socket.sendall(line + b"\n")

    def line(self):
        with suppress(ConnectionError):
            return self._lines.readline().rstrip(b"\n")
        return b""

    def next_reply(self):
        """It does not check the hub's tag, as a forger could not."""
        return self.session.seal(keyed.DEVICE, self._protocol.answer(self.line()[33:]))

    def answer_until(self, condition):
        while not condition():
            self.send(self.next_reply())

    def is_dropped(self):
        """A request may already be on its way, but no second one."""
        return not (self.line() and self.line())


def notices(running):
    said = []
    running.hub.on_notice.append(said.append)
    return said


@pytest.fixture
def port(data_folder):
    return pair_with_hub(data_folder, "pico")


@pytest.fixture
def running(data_folder, port):
    with HubThread(data_folder) as running:
        eventually(lambda: is_listening(port))
        yield running


@pytest.fixture
def dial(running, port, tmp_path):
    with ExitStack() as devices:

        def dial(**options):
            device = HandWorkedDevice(tmp_path, port, **options)
            devices.callback(device.close)
            return device

        yield dial


@pytest.fixture
def linked(running, dial):
    """A device that has answered hello and status, and its table."""
    device = dial()
    for _ in range(2):
        device.send(device.next_reply())
    table = eventually(lambda: next(iter(running.hub.tables.values()), None))
    eventually(lambda: table.state.game)
    return device, table


@pytest.mark.parametrize(
    "options", [{"secret": bytes(32)}, {"name": "other", "says": "other"}, {"says": "other"}]
)
def test_a_wrong_key_a_stranger_and_an_impostor_are_not_believed(running, dial, options):
    device = dial(**options)
    device.send(device.next_reply())
    assert device.line() == b"" and not running.hub.tables


def test_a_recorded_connection_cannot_be_played_again(running, dial):
    recorded = dial()
    hello = recorded.next_reply()
    replay = dial(greeting=recorded.greeting)
    replay.line()
    replay.send(hello)
    assert replay.line() == b"" and not running.hub.tables


def test_a_changed_result_is_not_believed(running, dial):
    device = dial()
    device.send(device.next_reply())
    status = device.next_reply()
    assert b'"last":0' in status
    device.send(status.replace(b'"last":0', b'"last":9'))
    assert device.line() == b""
    assert [table.state.game for table in running.hub.tables.values()] == [None]


@pytest.mark.parametrize("replayed", ["reply", "news"])
def test_a_replayed_line_ends_the_link(monkeypatch, linked, replayed):
    monkeypatch.setattr("sixfour.hub.links.keyed_transport._REPLY_WAIT_S", 3600)  # or silence would
    monkeypatch.setattr("sixfour.device.link.REPLY_WAIT_S", 3600)
    device, table = linked
    line = device.next_reply() if replayed == "reply" else device.session.seal(keyed.DEVICE, b"")
    device.send(line + b"\n" + line)
    eventually(lambda: table.state.gone)
    assert "Wi-Fi" in table.state.gone and device.is_dropped()


def test_news_is_fetched_without_waiting_for_the_poll(monkeypatch, running, dial):
    monkeypatch.setattr(wifi, "POLL_S", 3600)
    device = dial()
    for _ in range(2):
        device.send(device.next_reply())
    device.scorer.enter("E hearts")
    device.send(device.session.seal(keyed.DEVICE, b""))
    while b'"trump":"hearts"' not in (reply := device.next_reply()):
        device.send(reply)
    device.send(reply)
    eventually(lambda: any(each.state.last == 1 for each in running.hub.tables.values()))


@pytest.mark.parametrize(
    "sent", [b"GET / HTTP/1.1\r\n\r\n", b'{"cmd":"status"}\n', b"\x03\n", b"x" * 5000]
)
def test_the_port_serves_nothing_else(running, port, sent):
    with socket.create_connection((LOOPBACK, port), PATIENCE_S) as client:
        client.sendall(sent)
        with suppress(ConnectionResetError):
            assert client.recv(100) == b""


def test_idle_connections_cannot_keep_a_device_out(monkeypatch, linked, port, dial):
    monkeypatch.setattr(wifi, "MOST_STRANGERS", 3)
    monkeypatch.setattr(wifi, "_GREETING_WAIT_S", 3600)
    with ExitStack() as idlers:
        oldest, *_ = [
            idlers.enter_context(socket.create_connection((LOOPBACK, port), PATIENCE_S))
            for _ in range(3)
        ]
        assert len(dial().challenge) == 32
        with suppress(ConnectionResetError):
            assert oldest.recv(1) == b""
    assert linked[1].state.gone is None


def test_only_a_paired_device_gets_an_answer_to_its_search(running, port):
    with socket.socket(type=socket.SOCK_DGRAM) as searcher:
        searcher.bind((LOOPBACK, 0))
        searcher.settimeout(PATIENCE_S)
        greeting = keyed.greeting("pico")
        for sent in (b"\xff", keyed.greeting("other"), greeting):
            searcher.sendto(sent, (LOOPBACK, port))
        answer = searcher.recv(200).rstrip()
    assert keyed.Session(keyed.Key(SECRET), greeting).unseal(keyed.FOUND, answer) == b"127.0.0.1"


def test_searches_are_still_answered_after_an_icmp_reply(monkeypatch, running, port):
    """Windows reports an answer that found nobody as an error in the socket's next read."""
    errors, recvfrom = [ConnectionResetError(errno.ECONNRESET, "")], socket.socket.recvfrom

    def fail_once(*arguments):
        if errors:
            raise errors.pop()
        return recvfrom(*arguments)

    monkeypatch.setattr(socket.socket, "recvfrom", fail_once)
    with socket.socket(type=socket.SOCK_DGRAM) as searcher:
        searcher.connect((LOOPBACK, port))
        searcher.settimeout(PATIENCE_S)
        for _ in range(2):
            searcher.send(keyed.greeting("pico"))
            assert searcher.recv(200).endswith(b" 127.0.0.1\n")
    assert not errors


def test_forgetting_a_pairing_ends_its_link_and_closes_the_port(linked, port, data_folder):
    device, table = linked
    pairings.forget(data_folder, "pico")
    with suppress(OSError):
        device.answer_until(lambda: table.state.gone)
    eventually(lambda: table.state.gone and not is_listening(port))


@pytest.mark.slow
def test_the_network_is_listened_to_only_for_a_real_device(running, port):
    import psutil

    bound = [
        each.laddr.ip for each in psutil.Process().net_connections() if each.laddr.port == port
    ]
    assert set(bound) == {LOOPBACK}
    simulator, real = (pairings.new_pairing(address, 7) for address in (LOOPBACK, "192.168.1.20"))
    assert wifi.endpoints(set()) == set()
    assert wifi.endpoints({simulator, real}) == {("0.0.0.0", 7)}


def test_a_port_that_is_taken_is_reported_and_tried_again(data_folder):
    listener, datagrams = port_pair()
    with listener, datagrams, HubThread(data_folder) as running:
        said = notices(running)
        port = pair_with_hub(data_folder, "pico", listener.getsockname()[1])
        eventually(lambda: f"until port {port} is free" in "".join(said))
        listener.close()
        datagrams.close()
        eventually(lambda: is_listening(port))


@pytest.mark.parametrize(
    ("text", "complaint"), [("{", "cannot read"), (json.dumps({"version": 2}), "later sixfour")]
)
def test_unreadable_pairings_are_reported_and_never_overwritten(data_folder, text, complaint):
    pair_with_hub(data_folder, "pico")
    path = data_folder / "hub" / "wifi.json"
    assert path.stat().st_mode & 0o077 == 0
    with HubThread(data_folder) as running:
        said = notices(running)
        path.write_text(text)
        eventually(lambda: complaint in "".join(said))
    with pytest.raises(SixfourError, match=complaint):
        pair_with_hub(data_folder, "other")
    assert path.read_text() == text
