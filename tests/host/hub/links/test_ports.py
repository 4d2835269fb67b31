"""Devices on real terminals: a hub finds them, passes commands on, and lends their ports."""

import asyncio
import json
import re
import socket
import subprocess
import sys
from types import SimpleNamespace

import pytest

from sixfour.device import discovery, hubs, link
from sixfour.device.discovery import connect
from sixfour.device.link import Link
from sixfour.device.requests import Unsupported
from sixfour.errors import DeviceError, UserError
from sixfour.hub.links import plugging, polling
from sixfour.sim.table import Table
from sixfour.tables import Kind
from tests.support.hub import PATIENCE_S, HubThread, eventually, request
from tests.support.keying import logged
from tests.support.pty_device import PtyDevice


class Usb:
    """Boards with a Pico's USB id."""

    def __init__(self, folder):
        self.devices, self._folder, self._made = [], folder, 0

    def plug(self, table=None, replies=lambda data: data):
        self._made += 1
        device = PtyDevice(table or Table(str(self._folder / str(self._made))))
        device.filter = replies
        self.devices.append(device)
        return device

    def unplug(self, device):
        self.devices.remove(device)
        device.unplug()

    def comports(self):
        return [
            SimpleNamespace(device=d.port, vid=0x2E8A, pid=5, serial_number=d.table.folder)
            for d in self.devices
        ]


@pytest.fixture
def usb(tmp_path, monkeypatch):
    usb = Usb(tmp_path)
    monkeypatch.setattr(discovery.list_ports, "comports", usb.comports)
    monkeypatch.setattr(plugging, "SCAN_S", 0.05)
    monkeypatch.setattr(plugging, "RETRY_S", 0.05)
    yield usb
    for device in usb.devices:
        device.unplug()


@pytest.fixture
def serve(usb, data_folder):
    with HubThread(data_folder, devices=True) as serve:
        yield serve


def connected(running, count):
    def tables():
        return [table for table in running.call(running.hub.on_show) if not table.state.gone]

    eventually(lambda: len(tables()) == count)
    return tables()


def test_devices_are_followed_as_they_come_and_go(usb, serve):
    eventually(lambda: "no scorekeeper found" in serve.site.overview.chosen.value.gone)
    first = usb.plug()
    (table,) = connected(serve, 1)
    assert "scoreboard.js" in request(serve.url, "/")[1]
    usb.plug()
    assert [each.name for each in connected(serve, 2)] == ["Table 1", "Table 2"]
    assert "tables.js" in request(serve.url, "/")[1]
    assert "scoreboard.js" in request(serve.url, f"/scoreboard?table={table.id}")[1]

    usb.unplug(first)
    board = serve.site.overview.all
    eventually(lambda: [bool(view.gone) for view in board.value.tables] == [True, False])
    first.table.press("E", "won")
    usb.plug(first.table)
    eventually(lambda: [view.game.scores["EW"] for view in board.value.tables] == [1, 0])


def test_a_table_that_is_unplugged_just_as_a_poll_falls_due_says_why(usb, serve, monkeypatch):
    async def poll_whose_timeout_cancels_it_first(*_):
        try:
            await asyncio.Future()
        finally:
            raise asyncio.CancelledError

    monkeypatch.setattr(polling, "_poll", poll_whose_timeout_cancels_it_first)
    device = usb.plug()
    (table,) = connected(serve, 1)
    usb.unplug(device)
    assert eventually(lambda: table.state.gone) == "it was unplugged"


def test_with_a_port_that_port_alone_is_followed(usb, data_folder, tmp_path):
    first, second, port = usb.plug(), usb.plug(), tmp_path / "ttyACM0"
    port.symlink_to(first.port)
    with HubThread(data_folder, devices=True, port=str(port)) as serve:
        (before,) = connected(serve, 1)
        Link(second.port).close()
        port.unlink()
        port.symlink_to(second.port)
        usb.unplug(first)
        eventually(
            lambda: serve.call(serve.hub.on_show) not in ([], [before]) and not before.state.game
        )
        assert len(serve.call(serve.hub.on_show)) == 1


def test_commands_go_through_the_hub_by_themselves(usb, serve):
    first = usb.plug()
    (table,) = connected(serve, 1)
    with connect(None) as scorekeeper:
        assert scorekeeper.ask("press", seat="N", key="hearts")["last"] == table.state.last == 1
        with pytest.raises(UserError, match="choose from 1 to 50"):
            scorekeeper.ask("rules", set="points_to_win=0")
    usb.plug()
    connected(serve, 2)
    with pytest.raises(DeviceError, match="'Table 1', 'Table 2'; choose one with --table"):
        connect(None)
    with connect(None, "table 2") as by_name, connect(first.port) as by_port:
        assert (by_name.ask("status")["last"], by_port.ask("status")["last"]) == (0, 1)
        usb.unplug(first)
        with pytest.raises(DeviceError, match="lost the scorekeeper"):
            by_port.ask("status")
    connected(serve, 1)
    with pytest.raises(DeviceError, match=r"Table 1 cannot be reached: .*unplugged"):
        connect(None, "1")
    with pytest.raises(UserError, match="no table called 'porch' is connected"):
        connect(None, "porch")


def test_a_press_that_is_sent_again_through_the_hub_counts_once(usb, serve, monkeypatch):
    device = usb.plug()
    connected(serve, 1)
    with connect(None) as scorekeeper:
        receive, lost = scorekeeper._transport.receive, []

        def lose_one_reply():
            line = receive()
            if line and not lost:
                lost.append(line)
                return None
            return line

        monkeypatch.setattr(scorekeeper._transport, "receive", lose_one_reply)
        assert scorekeeper.ask("press", seat="N", key="won") == {"refused": None, "last": 1}
    usb.unplug(device)
    assert lost and logged(device.table) == ["N won"]


def test_set_up_never_goes_over_wifi(usb, serve):
    radio = serve.add_device(Kind.WIFI)
    with pytest.raises(UserError, match="only over USB"):
        connect(None, "1", usb_only=True)
    with pytest.raises(DeviceError, match="no scorekeeper found"):
        connect(None, usb_only=True)
    cable = serve.add_device(Kind.USB, radio.sim)
    with connect(None, usb_only=True) as scorekeeper:
        cable.unplug()
        with pytest.raises(DeviceError):
            scorekeeper.ask("crash")
    assert "crash" not in radio.asked


def test_a_port_is_lent_and_taken_back_while_other_tables_play_on(usb, serve):
    first = usb.plug()
    connected(serve, 1)
    usb.plug()
    lent, other = connected(serve, 2)
    with hubs.borrowed_ports(first.port), Link(first.port) as scorekeeper:
        assert (lent.state.gone, other.state.gone) == ("another command is using its port", None)
        scorekeeper.ask("press", seat="N", key="won")
    eventually(lambda: lent.state.last == 1)
    with hubs.borrowed_ports(None):
        assert lent.state.gone and other.state.gone
    connected(serve, 2)


@pytest.mark.slow
def test_a_port_is_taken_back_from_a_command_that_was_killed(usb, serve):
    usb.plug()
    (table,) = connected(serve, 1)
    code = "from sixfour.device.hubs import *\nwith borrowed_ports(None): input()"
    with subprocess.Popen([sys.executable, "-c", code], stdin=subprocess.PIPE) as flash:
        eventually(lambda: table.state.gone)
        flash.kill()
    connected(serve, 1)


def test_a_second_hub_shares_the_port_and_then_takes_it_over(usb, data_folder):
    device = usb.plug()
    with HubThread(data_folder, devices=True) as first:
        connected(first, 1)
        second = HubThread(data_folder, devices=True).__enter__()
        (table,) = connected(second, 1)
        assert (first.hub.is_main, second.hub.is_main) == (True, False)
    try:
        eventually(lambda: [each.relayed for each in table.attachments] == [False])
        with connect(device.port) as scorekeeper:
            scorekeeper.ask("press", seat="N", key="won")
        assert table.state.last == 1 and len(second.hub.tables) == 1
    finally:
        second.__exit__()


def test_a_pico_that_runs_something_else_is_named_and_left_free(usb, serve, monkeypatch):
    monkeypatch.setattr(link, "REPLY_WAIT_S", 0.05)
    stranger = usb.plug(replies=lambda data: b"")
    eventually(lambda: "does not answer as a sixfour" in serve.hub.absence.value)
    with pytest.raises(DeviceError, match="sixfour flash"):
        Link(stranger.port)


def test_firmware_with_no_id_is_followed_and_says_what_it_cannot_do(usb, serve):
    usb.plug(replies=lambda data: re.sub(rb'"device":', b'"unused":', data))
    (table,) = connected(serve, 1)
    assert table.hello.device is None
    with pytest.raises(Unsupported, match="`sixfour flash` updates it"):
        serve.call(table.ask("from_a_later_release"))


def test_a_caller_without_the_key_is_not_answered(running):
    (hub,) = hubs.running_hubs()
    for line in (json.dumps({"key": "", "command": "tables"}), "POST / HTTP/1.1"):
        with socket.create_connection(("127.0.0.1", hub.port), PATIENCE_S) as caller:
            caller.sendall(line.encode() + b"\n")
            assert caller.recv(100) == b""


def test_a_killed_hubs_note_is_not_believed(data_folder):
    with HubThread(data_folder):
        (note,) = hubs.notes_folder(data_folder).glob("*.json")
        text = note.read_bytes()
    assert not list(note.parent.iterdir())
    note.write_bytes(text)
    assert hubs.running_hubs() == [] and not list(note.parent.iterdir())


def test_a_table_by_name_needs_a_hub():
    with pytest.raises(UserError, match="needs a running `sixfour serve`"):
        connect(None, "Kitchen")
