"""`sixfour wifi`, on a simulated Pico W behind a terminal device. Its hub is always loopback."""

import io
import json
import os
import pty
import select
import subprocess
import sys

import pytest

from scorekeeper import boards
from sixfour.device import pairings, wifi
from sixfour.device.link import Link
from sixfour.errors import SixfourError
from sixfour.sim.table import Table
from tests.host.web.running import Running, Simulator
from tests.support.command import SIXFOUR, sixfour
from tests.support.hub import PATIENCE_S, HubThread, eventually
from tests.support.pty_device import PtyDevice
from tests.support.unix_pico import UnixPico
from tests.wifi.rig import NETWORK, PASSWORD, SAMPLE, free_port

ANSWERS = f"{NETWORK.decode()}\n{PASSWORD.decode()}\n"


@pytest.fixture
def usb(table):
    table.wait(1000)
    usb = PtyDevice(table)
    yield usb
    usb.unplug()


@pytest.fixture
def options(usb):
    return ["wifi", "--port", usb.port, "--hub", f"127.0.0.1:{free_port()}"]


def test_what_it_prints(usb, wlan, options, transcript, monkeypatch):
    monkeypatch.setattr(wifi, "_SECOND_CHANCE_S", 0)
    transcript.mask(usb.port, "PORT")
    transcript.mask(options[-1].split(":")[1], "NUMBER")
    wlan.channel, wlan.needs_wpa3 = 13, True
    transcript.run("wifi", "--status", "--port", usb.port)
    for more in ([], ["--country", "gb"], ["--country", "gb", "--wpa3"]):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(ANSWERS.encode())))
        transcript.run(*options, *more)
    transcript.run("wifi", "--status", "--json", "--port", usb.port)
    transcript.run("wifi", "--forget", "--port", usb.port)
    transcript.check()


def test_firmware_that_ignores_the_country_is_found_out(usb, monkeypatch):
    monkeypatch.setattr("scorekeeper.wifi.radio.Radio.report", lambda _: {"state": "joining"})
    with Link(usb.port) as link, pytest.raises(SixfourError, match="sixfour flash"):
        wifi.pair(link, NETWORK, PASSWORD, "127.0.0.1", free_port(), "GB")


@pytest.mark.slow
def test_set_up_state_and_forget(usb, wlan, options, data_folder):
    network, password = ' Zoë\'s "café" \\ ', ' pä$$ \\n "{x}" '
    wlan.networks = {network.encode(): password.encode()}
    done = sixfour(*options, stdin=f"\ufeff{network}\r\n{password}\r\n")
    assert done.returncode == 0 and f"joined '{network}' as 127.0.0.1" in done.stdout
    assert "sixfour serve" in done.stdout
    status = sixfour("wifi", "--status", "--json", "--port", usb.port)
    assert json.loads(status.stdout).items() >= {"state": "no hub", "network": network}.items()
    kept = [path.read_bytes() for path in data_folder.rglob("*") if path.is_file()]
    for place in [(done.stdout + done.stderr + status.stdout).encode(), *kept]:
        assert password.encode() not in place and password.encode().hex().encode() not in place
    assert list(pairings.load(data_folder)) == [usb.table.device_id]
    assert "forgotten" in sixfour("wifi", "--forget", "--port", usb.port).stdout
    assert pairings.load(data_folder) == {} and usb.table.app.panel.radio is None


@pytest.mark.slow
def test_a_terminal_asks_and_does_not_show_a_wrong_password(options):
    ours, theirs = pty.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    shown = b""
    with subprocess.Popen([*SIXFOUR, *options], **streams, start_new_session=True) as command:
        for prompt, answer in (
            (b"Network: ", NETWORK),
            (b"none): ", b"left bower"),
            (b"trying", b""),
        ):
            while prompt not in shown:
                assert select.select([ours], [], [], PATIENCE_S)[0], shown
                shown += os.read(ours, 4096)
            os.write(ours, answer + b"\n")
    os.close(ours)
    os.close(theirs)
    assert command.returncode == 1
    assert b"'Legion Hall' refused the password" in shown and b"left bower" not in shown


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "answers", "complaint"),
    [
        ([], "", "ended early"),
        ([], "Legion Hall\n", "ended early"),
        ([], "é" * 17 + "\n", "1 to 32 bytes, and this is 34"),
        (["--network", "Elks"], "1234567\n", "8 to 63"),
        (["--network", "Elks"], "z" * 64 + "\n", "8 to 63"),
        (["--hub", "laptop"], ANSWERS, "not an address"),
        (["--hub", "127.0.0.1:70000"], ANSWERS, "not an address"),
        (["--forget"], "", "alone"),
        (["--country", "uk"], ANSWERS, "--country GB"),
        (["--country", "France"], ANSWERS, "two-letter code"),
        (["--wpa3"], "Legion Hall\n\n", "has a password"),
    ],
)
def test_bad_input_changes_nothing(usb, options, data_folder, arguments, answers, complaint):
    done = sixfour(*options, *arguments, stdin=answers)
    assert done.returncode == 2 and complaint in done.stderr
    assert usb.table.app.panel.radio is None and not pairings.load(data_folder)


def test_a_plain_pico_is_told_so_before_any_question(tmp_path):
    usb = PtyDevice(Table(str(tmp_path / "plain")))
    done = sixfour("wifi", "--port", usb.port)
    with Link(usb.port) as link:
        assert (wifi.summary(link), wifi.findings(link)) == (None, [])
    usb.unplug()
    assert done.returncode == 1 and "Pico W" in done.stderr


def test_doctor_is_told_what_is_wrong(usb, data_folder, tmp_path):
    with Link(usb.port) as link:
        assert (wifi.summary(link), wifi.findings(link)) == ("not set up", [])
        wifi.pair(link, b"Elks", PASSWORD, "127.0.0.1", free_port())
        eventually(lambda: "2.4 GHz" in "".join(wifi.findings(link)))
        wifi.pair(link, NETWORK, PASSWORD, "127.0.0.1", free_port())
        eventually(lambda: "`sixfour serve` is not running" in wifi.summary(link))
        assert wifi.findings(link) == []
        with HubThread(data_folder):
            unreached = wifi.state_of(link)
            unreached.state = "no hub"
            assert "firewall" in wifi.problems(unreached, usb.table.device_id)[0]
        pairings.forget(data_folder, usb.table.device_id)
        eventually(lambda: "not paired with this computer" in "".join(wifi.findings(link)))


@pytest.mark.slow
def test_the_simulator_can_be_a_wifi_table(data_folder):
    with Simulator() as sim, Running("serve", "--web-port", "0") as serve:
        serve.prints("Scoreboard")
        elsewhere = sixfour("wifi", "--port", sim.port, "--hub", "10.64.0.1", stdin=ANSWERS)
        assert elsewhere.returncode == 2 and "only this computer" in elsewhere.stderr
        done = sixfour("wifi", "--port", sim.port, "--hub", f":{free_port()}", stdin=ANSWERS)
        assert "linked to the hub at 127.0.0.1" in done.stdout
        sim.press("E hearts")
        assert "Wi-Fi" in sixfour("tables").stdout
        eventually(lambda: "hearts" in sixfour("status", "--table", "1").stdout.lower())


@pytest.mark.slow
def test_the_settings_survive_flash_and_reach_no_backup(data_folder, tmp_path):
    with UnixPico(board=boards.PICO_W) as pico:
        assert sixfour("flash", "--port", pico.port).returncode == 0
        pico.write("/sixfour.wifi", SAMPLE.read_bytes())
        pico.power_cycle()
        assert sixfour("press", "E", "all5", "--port", pico.port).returncode == 0
        assert sixfour("flash", "--port", pico.port).returncode == 0
        assert pico.files()["/sixfour.wifi"] == SAMPLE.read_bytes()
        assert "turned off in the menu" in sixfour("doctor", "--port", pico.port).stdout
    assert sixfour("backup", tmp_path / "backup").returncode == 0
    for path in [tmp_path / "backup", *data_folder.rglob("*")]:
        kept = path.read_bytes() if path.is_file() else b""
        assert PASSWORD not in kept and PASSWORD.hex().encode() not in kept
