"""`status`, `rules`, `press` and `selftest`, and the link under them, on a real terminal device."""

import errno
import json
import os
from types import SimpleNamespace

import pytest
import serial

from euchre import SETTINGS
from sixfour.device import discovery, link
from sixfour.device.link import Link
from sixfour.errors import DeviceError, UserError
from sixfour.sim.table import Table
from tests.support.builder import Builder
from tests.support.command import sixfour
from tests.support.keying import key_in, logged
from tests.support.pty_device import PtyDevice


@pytest.fixture
def plug_in(tmp_path, monkeypatch):
    """Plugs in one more board with a Pico's USB id."""
    devices = []

    def plug(runs_sixfour=True):
        devices.append(
            PtyDevice(Table(str(tmp_path / str(len(devices)))) if runs_sixfour else None)
        )
        return devices[-1]

    def ports():
        other = SimpleNamespace(device="/dev/null", vid=0x0403, pid=0x6001)
        return [other] + [SimpleNamespace(device=d.port, vid=0x2E8A, pid=5) for d in devices]

    monkeypatch.setattr(discovery.list_ports, "comports", ports)
    monkeypatch.setattr(link, "REPLY_WAIT_S", 0.3)
    yield plug
    for device in devices:
        device.unplug()


def test_press_and_status(plug_in, transcript, monkeypatch):
    monkeypatch.setenv("SIXFOUR_PORT", plug_in().port)
    for press in ("east ♥", "w ALL 5", "E won", "N undo", "W won", "E clubs"):
        transcript.run("press", *press.split())
    transcript.run("status")
    transcript.check()


def test_status_repeats_the_pods_question(plug_in, transcript, tmp_path, monkeypatch):
    device, table = plug_in(runs_sixfour=False), Table(str(tmp_path / "played"))
    key_in(table, "N clubs; E hearts; N won")
    device.table = table
    monkeypatch.setenv("SIXFOUR_PORT", device.port)
    transcript.run("status")
    transcript.check()


def test_status_json_is_the_scripts_without_the_pods(plug_in, tmp_path, transcript):
    device = plug_in(runs_sixfour=False)
    table = Table(str(tmp_path / "played"))
    result = key_in(table, "rules seats=NES; E clubs; S won; N hearts")
    device.table = table
    del result["pods"]
    assert json.loads(transcript.run("status", "--json", "--port", device.port)) == result


def test_rules_lists_and_changes(plug_in, transcript, monkeypatch):
    monkeypatch.setenv("SIXFOUR_PORT", plug_in().port)
    listing = transcript.run("rules", "Points-To-Win=11")
    assert all(f"\n{setting.name} " in listing for setting in SETTINGS)
    transcript.mask(r"(?s)\nhands_per_game .*(?=\npoints_to_win is now)", "\n...")
    transcript.check()


def test_a_preset_logs_only_what_it_changes_and_a_reached_goal_is_explained(plug_in, transcript):
    device = plug_in(runs_sixfour=False)
    table = Table(str(os.environ["SIXFOUR_HOME"]))
    key_in(table, "rules stick_the_dealer=on win_by_two=on; E all5")
    device.table = table
    said = transcript.run("rules", "--preset", "Michigan", "points_to_win=2", "--port", device.port)
    assert "East and West already have 2. The game ends at the next score" in said
    device.table = None
    assert table.app.journal.page_after(2).entries[2:] == ["rules points_to_win=2 win_by_two=off"]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["rules", "points_to_win=99"], "choose from 1 to 50"),
        (["rules", "\x1b[2J=1"], r"no rule '\x1b[2J'"),
        (["rules", "--preset", "ohio"], "choose from standard, michigan"),
        (["press", "Q", "won"], "choose from N, E, S, W"),
        (["press", "N", "trump"], "choose from spades"),
    ],
)
def test_a_typing_mistake_needs_no_device(arguments, complaint, transcript):
    assert complaint in transcript.run(*arguments, "--port", "/nonexistent")


@pytest.mark.slow
def test_selftest_reports_in_a_builders_words(plug_in):
    device = plug_in(runs_sixfour=False)
    table = Table(str(os.environ["SIXFOUR_HOME"]))
    table.plug("E", False)
    table.set_key("S", "won", True)
    device.between, device.table = Builder(table, dead=[("N", "clubs")]).act, table
    done = sixfour("selftest", "--port", device.port)
    assert done.returncode == 1
    assert [line.split(".")[0] for line in done.stdout.splitlines()[-3:]] == [
        "On the pod at N, key 4 (clubs) did nothing",
        "No pod answers at E",
        "On the pod at S, key 6 (won) is stuck down",
    ]
    assert "STB to GP6, CLK to GP7, DIO to GP8" in done.stdout


def test_it_is_found_among_other_picos(plug_in):
    plug_in(runs_sixfour=False)
    ours = plug_in()
    with discovery.connect(None) as found:
        assert found.port == ours.port


@pytest.mark.parametrize(
    ("boards", "complaint"),
    [
        ([], "no scorekeeper found"),
        ([True, True], "choose one with --port"),
        ([False], "sixfour flash"),
    ],
)
def test_none_two_or_something_else(plug_in, boards, complaint):
    for runs_sixfour in boards:
        plug_in(runs_sixfour)
    with pytest.raises(DeviceError, match=complaint):
        discovery.connect(None)


@pytest.mark.slow
def test_a_busy_port_names_its_holder(plug_in):
    port = plug_in().port
    with Link(port):
        for _ in range(2):
            assert f"(process {os.getpid()}) holds it" in sixfour("status", "--port", port).stderr
    with serial.Serial(port, exclusive=True), pytest.raises(DeviceError, match="Close Thonny"):
        Link(port)


def test_no_permission(monkeypatch):
    def denied(*arguments, **options):
        raise serial.SerialException(errno.EACCES, "Permission denied")

    monkeypatch.setattr(serial, "serial_for_url", denied)
    with pytest.raises(DeviceError, match="usermod -aG dialout"):
        Link("/dev/ttyACM99")


@pytest.mark.parametrize(
    ("port", "complaint"),
    [
        ("/nonexistent", "there is no port"),
        (__file__, "as a serial port"),
        ("nonsense://x", "is not a port"),
        ("socket://127.0.0.1", "socket://HOST:PORT"),
        ("socket://127.0.0.1:x", "socket://HOST:PORT"),
    ],
)
def test_ports_that_are_not(port, complaint):
    with pytest.raises((DeviceError, UserError), match=complaint):
        Link(port)


def test_a_newer_protocol(plug_in, monkeypatch):
    monkeypatch.setattr("scorekeeper.links.commands.PROTOCOL", 2)
    with pytest.raises(DeviceError, match="update sixfour"):
        Link(plug_in().port)


def test_stale_lines_noise_and_a_lost_reply_cost_only_a_retry(plug_in):
    device = plug_in()
    damage = [b'"last":4}\n\xff\xfe[[[\n{"id":', b"", None, b""]

    def cable(data):
        before = damage.pop(0) if data and damage else b""
        return b"" if before is None else before + data

    device.filter = cable
    with Link(device.port) as scorekeeper:
        assert scorekeeper.ask("press", seat="N", key="won") == {"refused": None, "last": 1}
    device.unplug()
    assert (damage, logged(device.table)) == ([], ["N won"])


@pytest.mark.slow
def test_a_device_that_falls_silent_or_is_unplugged(plug_in):
    device = plug_in()
    with Link(device.port) as scorekeeper:
        device.table = None
        with pytest.raises(DeviceError, match="stopped answering"):
            scorekeeper.ask("status")
        device.unplug()
        with pytest.raises(DeviceError, match="unplugged"):
            scorekeeper.ask("status")
