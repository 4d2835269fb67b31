"""Windows's faults. There is no Windows here, so each is made to happen on this system."""

import asyncio
import errno
import os
import socket
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import ifaddr
import pytest

from sixfour import listening
from sixfour.device import ports
from sixfour.errors import SixfourError, UserError
from sixfour.hub.running import run_until_stopped
from sixfour.listening import LOOPBACK, lan_address, other_addresses_advice
from sixfour.web import limits
from tests.support.hub import HubThread, request

WINDOWS = SimpleNamespace(platform="win32")


def fail_once(monkeypatch, method):
    """As Windows reports a connection that was reset."""
    real, failures = getattr(socket.socket, method), []

    def failing(self, *arguments):
        if not failures:
            failures.append(method)
            raise ConnectionResetError(errno.ECONNRESET, "forcibly closed by the remote host")
        return real(self, *arguments)

    monkeypatch.setattr(socket.socket, method, failing)
    return failures


def test_commands_do_not_take_the_systems_default_loop(monkeypatch):
    monkeypatch.setattr(asyncio.events, "new_event_loop", lambda: pytest.fail("the default loop"))
    loops = []

    async def note_loop():
        loops.append(asyncio.get_running_loop())

    run_until_stopped(note_loop())
    assert isinstance(loops[0], asyncio.SelectorEventLoop)


def test_the_hub_still_accepts_after_an_error_in_accept(data_folder, monkeypatch, caplog):
    monkeypatch.setenv("SIXFOUR_TEST_LOOP", "windows")
    with HubThread(data_folder, view=True) as running:
        failures = fail_once(monkeypatch, "accept")
        assert [request(running.lan_url, "/")[0] for _ in range(2)] == [200, 200]
    assert failures and not caplog.records


def test_the_network_cannot_take_more_sockets_than_select_holds(monkeypatch):
    monkeypatch.setattr(limits, "sys", WINDOWS)
    assert limits.ConnectionLimit(asyncio.Protocol).most == 300


@pytest.mark.slow
def test_the_hubs_tests_pass_on_the_loop_that_it_has_on_windows():
    here = Path(__file__).parent
    web = [here.parent / "web" / f"test_{name}.py" for name in ("access", "limits", "live")]
    wifi = here.parents[1] / "wifi" / "test_hub_link.py"
    command = [sys.executable, "-m", "pytest", "-q", "-m", "not slow", here, *web, wifi]
    env = os.environ | {"SIXFOUR_TEST_LOOP": "windows"}
    done = subprocess.run(command, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_comparing_port_names_opens_no_port(monkeypatch):
    monkeypatch.setattr(ports, "sys", WINDOWS)
    with monkeypatch.context() as patch:
        patch.setattr(os.path, "realpath", None)
        assert ports.same_port("com12", r"\\.\COM12") and not ports.same_port("COM1", "COM12")
        ports.forget_holder("COM3")


@pytest.fixture
def computer(monkeypatch):
    """Sets the adapters, each an address, a description and a name, and the routed address."""

    def set_up(routed, *adapters):
        made = [
            ifaddr.Adapter("{4D36E972}", description, [ifaddr.IP(address, 24, name)])
            for address, description, name in adapters
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: made)
        monkeypatch.setattr(listening, "_routed_address", lambda: routed)
        monkeypatch.setattr(listening, "is_own_address", lambda address: address != UNPLUGGED[0])

    return set_up


WIFI = ("192.168.1.20", "Intel(R) Wi-Fi 6 AX201", "Wi-Fi")
HOTSPOT = ("192.168.137.1", "Microsoft Wi-Fi Direct Virtual Adapter", "Local Area Connection* 2")
UNPLUGGED = ("10.0.0.5", "Realtek PCIe GbE Family Controller", "Ethernet")
WSL = ("172.20.0.1", "Hyper-V Virtual Ethernet Adapter", "vEthernet (WSL)")
VIRTUALBOX = ("192.168.56.1", "VirtualBox Host-Only Ethernet Adapter", "Ethernet 2")
VPN = ("10.8.0.2", "TAP-Windows Adapter V9", "Ethernet 3")
LINUX = [
    (ip, name, name)
    for name, ip in {"lo": LOOPBACK, "docker0": "172.17.0.1", "eth0": "169.254.3.4"}.items()
]


@pytest.mark.parametrize(
    ("routed", "adapters", "chosen"),
    [
        (WIFI, [WSL, HOTSPOT, WIFI], WIFI),
        (None, [WSL, VIRTUALBOX, UNPLUGGED, WIFI], WIFI),
        (VPN, [VPN, WIFI], WIFI),
        (None, [*LINUX, VIRTUALBOX, HOTSPOT], HOTSPOT),
        (WSL, [VIRTUALBOX, WSL], WSL),  # an external switch carries the computer's real address
    ],
)
def test_the_qr_codes_address(computer, routed, adapters, chosen):
    computer(routed and routed[0], *adapters)
    assert lan_address(None) == chosen[0]


def test_the_other_addresses_are_offered(computer):
    computer(WIFI[0], WIFI, WSL, UNPLUGGED)
    assert other_addresses_advice("http://192.168.1.20:8064/") == (
        "If phones cannot reach 192.168.1.20, try --lan-address with 172.20.0.1 (vEthernet (WSL))."
    )
    computer(WIFI[0], WIFI)
    assert other_addresses_advice("http://192.168.1.20:8064/") == ""


def test_virtual_adapters_alone_are_no_network(computer):
    computer(None, *LINUX, WSL)
    with pytest.raises(SixfourError, match="no network"):
        lan_address(None)


@pytest.mark.parametrize("typed", ["0.0.0.0", "", "my-laptop"])
def test_a_lan_address_must_be_one_address(typed):
    with pytest.raises(UserError):
        lan_address(typed)
