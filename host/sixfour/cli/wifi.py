"""The command that puts a Pico W on the network, and pairs it with this computer."""

import getpass
import json
import os
import sys
from contextlib import suppress
from ipaddress import IPv4Address
from typing import TYPE_CHECKING, Annotated

import typer

from sixfour.cli.options import Json, Port, Table
from sixfour.errors import SixfourError, UserError
from sixfour.text.terminal import printable

if TYPE_CHECKING:
    from sixfour.device.link import Link
    from sixfour.device.wifi import WifiState

app = typer.Typer()

_LONGEST_ANSWER = 1024
_UNKNOWN_ADDRESS = "0.0.0.0"  # the device searches for the hub in any case


@app.command()
def wifi(
    network: Annotated[
        str | None, typer.Option(metavar="NAME", help="The network's name. Asked for if left out.")
    ] = None,
    hub: Annotated[
        str | None,
        typer.Option(
            metavar="IP[:PORT]", help="Where the device looks first. This computer, port 6465."
        ),
    ] = None,
    country: Annotated[
        str | None,
        typer.Option(
            metavar="XX", help="Where you are, such as GB. It can open channels 12 and 13."
        ),
    ] = None,
    wpa3: Annotated[bool, typer.Option("--wpa3", help="The network allows only WPA3.")] = False,
    status: Annotated[bool, typer.Option("--status", help="Only show the link's state.")] = False,
    forget: Annotated[
        bool, typer.Option("--forget", help="Erase the network, its password and the pairing.")
    ] = False,
    port: Port = None,
    table: Table = None,
    as_json: Json = False,
) -> None:
    """Put a Pico W on Wi-Fi and pair it with this computer, over USB."""
    from sixfour.device import wifi as radio
    from sixfour.device.discovery import connect

    if status + forget + (wpa3 or (network, hub, country) != (None, None, None)) > 1:
        raise UserError("--status and --forget each go alone, with no option that sets Wi-Fi up")
    country = None if country is None else radio.check_country(country)
    with connect(port, table, usb_only=True) as link:
        found = radio.state_of(link)
        if found.state == "no radio" and not status:
            raise SixfourError(
                "this board has no radio. Wi-Fi needs a Pico W or Pico 2 W, with its own image"
            )
        if forget:
            radio.forget(link)
            found = radio.state_of(link)
        elif not status:
            found = _set_up(link, network, hub, country, wpa3)
        problems = radio.problems(found, link.hello.get("device"))
    if as_json:
        print(json.dumps(_as_json(found, problems)))
    elif forget:
        print("The device has forgotten its network and password, and is no longer paired.")
    else:
        print(printable("\n".join([f"Wi-Fi: {found.sentence()}.", *(problems or _next(found))])))
    if not (status or forget or found.address):
        raise SixfourError("it has not joined. It keeps these settings, and goes on trying")


def _set_up(
    link: "Link", network: str | None, hub: str | None, country: str | None, wpa3: bool
) -> "WifiState":
    from sixfour.device import pairings
    from sixfour.device import wifi as radio
    from sixfour.device.ports import is_socket
    from sixfour.paths import data_folder

    pairings.load(data_folder())  # if it is damaged, say so before the device is changed
    address, port = _hub_endpoint(hub, is_socket(link.port))
    name = radio.check_network(_ask("Network: ") if network is None else os.fsencode(network))
    password = radio.check_password(_ask("Password (not shown; empty if none): ", hidden=True))
    if wpa3 and not password:
        raise UserError("a WPA3 network has a password; for an open one, leave out --wpa3")
    radio.pair(link, name, password, address, port, country, wpa3)
    print("Paired with this computer. Joining...", file=sys.stderr, flush=True)
    return radio.settled_state(link)


def _ask(prompt: str, hidden: bool = False) -> bytes:
    """One answer, exactly as given, since a name or password may begin or end with a space."""
    with suppress(EOFError):
        if sys.stdin and sys.stdin.isatty():
            if hidden:
                return os.fsencode(getpass.getpass(prompt))
            print(prompt, end="", file=sys.stderr, flush=True)
            return os.fsencode(input())
        if sys.stdin and (line := sys.stdin.buffer.readline(_LONGEST_ANSWER)):
            return line.removeprefix("\ufeff".encode()).removesuffix(b"\n").removesuffix(b"\r")
    raise UserError(
        "the input ended early. Give the network's name, unless --network does, and then the"
        " password, a line each"
    )


def _hub_endpoint(typed: str | None, is_simulator: bool) -> tuple[str, int]:
    from sixfour.device.pairings import USUAL_PORT

    host, colon, port = (part.strip() for part in (typed or "").partition(":"))
    try:
        address = IPv4Address(host or _own_address(is_simulator))
        number = int(port) if colon else USUAL_PORT
        if not 0 < number < 65536:
            raise ValueError
    except ValueError:
        raise UserError(
            f"'{typed}' is not an address such as 192.168.1.20, 192.168.1.20:7000 or :7000"
        ) from None
    if is_simulator and not address.is_loopback:
        raise UserError("the simulator reaches only this computer; give --hub 127.0.0.1, or none")
    return str(address), number


def _own_address(is_simulator: bool) -> str:
    from sixfour.listening import LOOPBACK, lan_address

    with suppress(SixfourError):
        return LOOPBACK if is_simulator else lan_address(None)
    return _UNKNOWN_ADDRESS


def _next(found: "WifiState") -> list[str]:
    advice = {
        "not set up": "Run `sixfour wifi` to set it up.",
        "off": "To turn it on, hold UNDO on a pod and choose rAdIO.",
        "no hub": "Run `sixfour serve` here, and it links by itself. USB is now only for power.",
    }
    return [advice[found.state]] if found.state in advice else []


def _as_json(found: "WifiState", problems: list[str]) -> dict[str, object]:
    return {
        "state": found.state,
        "network": found.network_name() or None,
        "country": found.country,
        "wpa3": found.wpa3,
        "address": found.address,
        "hub": found.hub,
        "port": found.port,
        "problems": problems,
    }
