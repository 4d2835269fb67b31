"""Where the servers listen."""

import re
import socket
from contextlib import suppress
from ipaddress import IPv4Address
from typing import NamedTuple
from urllib.parse import urlsplit

from sixfour.errors import SixfourError, UserError

LOOPBACK = "127.0.0.1"

# Containers, virtual machines and VPNs, which no phone is on. Windows calls its own hotspot a
# "Wi-Fi Direct Virtual Adapter", so the word "virtual" alone says nothing.
_VIRTUAL_ADAPTER = re.compile(
    r"^(docker|br-|virbr|veth|vboxnet|vmnet|u?tun|tap|wg|zt)"
    r"|hyper-v|virtualbox|vmware|vpn|tailscale|zerotier|wireguard|wintun|anyconnect|pangp",
    re.IGNORECASE,
)


class Address(NamedTuple):
    ip: str
    adapter: str
    is_virtual: bool


def listening_socket(address: str, port: int) -> socket.socket:
    """On `port`, or on any free port if that one cannot be had."""
    try:
        return socket.create_server((address, port))
    except OSError as error:
        if port:
            return listening_socket(address, 0)
        raise SixfourError(f"cannot listen on {address}: {error.strerror}") from error


def is_own_address(address: str) -> bool:
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.bind((address, 0))
        return True
    return False


def lan_address(typed: str | None) -> str:
    """The address that was typed, or else the one that phones are likeliest to reach."""
    if typed is None:
        return _likeliest_address()
    with suppress(ValueError):
        if not (address := IPv4Address(typed.strip())).is_unspecified:
            return str(address)
    raise UserError(f"'{typed}' is not one of this computer's addresses, such as 192.168.1.20")


def other_addresses_advice(url: str) -> str:
    """A sentence that lists this computer's other addresses. It is empty if there are none."""
    chosen = urlsplit(url).hostname or LOOPBACK
    others = [f"{each.ip} ({each.adapter})" for each in _addresses() if each.ip != chosen]
    if not others or IPv4Address(chosen).is_loopback:
        return ""
    return f"If phones cannot reach {chosen}, try --lan-address with {' or '.join(others)}."


def _likeliest_address() -> str:
    """A hall's router, or the laptop's own hotspot, may offer no route to the internet."""
    routed = _routed_address()
    real = [each.ip for each in _addresses() if not each.is_virtual]
    if real and routed not in real:
        return real[0]
    if not routed:
        raise SixfourError(
            "this computer seems to be on no network; join one, or give --lan-address"
        )
    return routed


def _routed_address() -> str | None:
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))  # sends nothing: it only makes the system pick a route
        return str(probe.getsockname()[0])
    return None


def _addresses() -> list[Address]:
    """On Windows an adapter's `name` is a GUID, and one that is unplugged keeps its address."""
    import ifaddr

    found = []
    for adapter in ifaddr.get_adapters():
        for each in (each for each in adapter.ips if each.is_IPv4):
            ip, names = IPv4Address(each.ip), (adapter.nice_name, each.nice_name)
            if not (ip.is_loopback or ip.is_link_local) and is_own_address(str(ip)):
                is_virtual = any(_VIRTUAL_ADAPTER.search(name) for name in names)
                found.append(Address(str(ip), each.nice_name, is_virtual))
    return found
