"""Sets a device's Wi-Fi up over USB, and explains what state it is in."""

import re
import time
from typing import Annotated

import msgspec

from sixfour.device import pairings
from sixfour.device.hubs import main_hub
from sixfour.device.link import Link
from sixfour.device.replies import read
from sixfour.device.requests import Unsupported
from sixfour.errors import SixfourError, UserError
from sixfour.paths import data_folder

_JOIN_S = 60  # the radio waits for an open menu, and then a join may take three scans and 15 s
_DIAL_S = 12
_SECOND_CHANCE_S = 2  # the chip may report a failure, and then succeed
_POLL_S = 0.1

_AGAIN = "run `sixfour wifi` again"
_STATES = {
    "no radio": "this board has no radio",
    "not set up": "not set up",
    "bad settings": "its settings cannot be read",
    "off": "turned off in the menu",
    "radio failed": "the radio does not start",
    "joining": "joining {network}",
    "no network": "cannot find {network}",
    "wrong password": "{network} refused the password",
    "no address": "{network} gave it no address",
    "join failed": "could not join {network}",
    "no hub": "joined {network} as {address}, and looking for the hub",
    "wrong key": "joined {network} as {address}, but the hub at {hub} does not know it",
    "linked": "joined {network} as {address}, and linked to the hub at {hub}",
}
_CURES = {
    "bad settings": f"The Wi-Fi settings are damaged, or from a later firmware: {_AGAIN}.",
    "radio failed": "The radio does not start, and the device goes on trying. Check that this is a"
    " Pico W or Pico 2 W, and not a plain Pico with a W's image.",
    "no network": "The network is out of range, off or misspelt. Capitals and spaces count. The"
    " radio sees only 2.4 GHz, and channels 12 and 13 only with --country. For an iPhone's hotspot,"
    " turn on Maximize Compatibility, keep its Personal Hotspot screen open, and type the"
    " apostrophe in its name as a curly one (\u2019).",
    "wrong password": f"The network refused the password. Capitals and spaces count: {_AGAIN},"
    " with --wpa3 only if the network allows nothing else.",
    "no address": "The router let it in but gave it no address. It may have run out: restart it.",
    "join failed": "The network did not let it in. Check the password, and give --wpa3 if the"
    " network allows nothing else. A login with a user name will not do.",
}


class WifiState(msgspec.Struct):
    """The reply to `wifi`. `pairing` is a fingerprint of the secret, and `network` is in hex."""

    state: str
    network: Annotated[str, msgspec.Meta(pattern="^([0-9a-f]{2})*$")] = ""
    country: str | None = None
    wpa3: bool = False
    address: str | None = None
    hub: str | None = None
    port: int | None = None
    pairing: str | None = None
    last_error: str | None = None

    def network_name(self) -> str:
        return bytes.fromhex(self.network).decode(errors="backslashreplace")

    def sentence(self) -> str:
        network = f"'{self.network_name()}'"
        wording = _STATES.get(self.state)
        if not wording:
            return self.state  # a later firmware's
        return wording.format(network=network, address=self.address, hub=self.hub)


def state_of(link: Link) -> WifiState:
    return read(WifiState, link.ask("wifi"))


def check_network(name: bytes) -> bytes:
    if not 1 <= len(name) <= 32:
        raise UserError(f"a network's name is 1 to 32 bytes, and this is {len(name)}")
    return name


def check_password(password: bytes) -> bytes:
    if password and not (8 <= len(password) <= 63 or re.fullmatch(rb"[0-9a-fA-F]{64}", password)):
        raise UserError(
            "a Wi-Fi password is 8 to 63 bytes, or 64 hexadecimal digits;"
            " for an open network, leave it empty"
        )
    return password


def check_country(typed: str) -> str:
    code = typed.strip().upper()
    if code == "UK":
        raise UserError("the radio knows the United Kingdom as GB: give --country GB")
    if not re.fullmatch("[A-Z]{2}", code):
        raise UserError(f"'{typed}' is not a country's two-letter code, such as US, GB or DE")
    return code


def pair(
    link: Link,
    network: bytes,
    password: bytes,
    address: str,
    port: int,
    country: str | None = None,
    wpa3: bool = False,
) -> None:
    """Give the device its network and a new secret, which ends any earlier pairing."""
    device, pairing = str(link.hello["device"]), pairings.new_pairing(address, port)
    reply = link.ask(
        "wifi",
        device=device,
        key=pairing.secret,
        hub=address,
        port=port,
        network=network.hex(),
        password=password.hex(),
        country=country or "",
        wpa3=wpa3,
    )
    pairings.save(data_folder(), device, pairing)
    taken = read(WifiState, reply)
    if (taken.country, taken.wpa3) != (country, wpa3):
        raise SixfourError(
            "it is paired, but its firmware is too old for --country and --wpa3."
            f" Run `sixfour flash`, and then {_AGAIN}"
        )


def forget(link: Link) -> None:
    link.ask("wifi", forget=True)
    pairings.forget(data_folder(), link.hello.get("device"))


def settled_state(link: Link) -> WifiState:
    """Wait until it has joined or failed, and has had time to dial a hub that is running."""
    patience = {"joining": _JOIN_S, "linked": 0}
    patience["no hub"] = patience["wrong key"] = _DIAL_S if main_hub() else 0
    first_seen: dict[str, float] = {}
    while True:
        found, now = state_of(link), time.monotonic()
        waited = now - first_seen.setdefault(found.state, now)
        if waited >= patience.get(found.state, _SECOND_CHANCE_S):
            return found
        time.sleep(_POLL_S)


def problems(found: WifiState, device: str | None) -> list[str]:
    """What is wrong, each with what to do about it."""
    wrong = [_CURES[found.state]] if found.state in _CURES else []
    if found.pairing and found.state != "linked":
        ours = pairings.load(data_folder()).get(device or "")
        if not ours or ours.key().fingerprint() != found.pairing:
            wrong.append(
                f"It is not paired with this computer. If this is to be its hub, {_AGAIN}."
            )
        elif found.address and main_hub():
            wrong.append(
                f"It cannot reach the hub. Put this computer on '{found.network_name()}', and let"
                f" TCP and UDP port {found.port} through its firewall. A guest network may keep"
                " its devices apart: use another, or a hotspot."
            )
    if found.last_error:
        wrong.append(f"The Wi-Fi link met a {found.last_error} in the firmware, and dialled again.")
    return wrong


def summary(link: Link) -> str | None:
    """One line for `doctor`, or None if there is no radio to speak of."""
    found = _radio_state(link)
    if found and found.state == "no hub" and not main_hub():
        return f"{found.sentence()}; `sixfour serve` is not running here"
    return found.sentence() if found else None


def findings(link: Link) -> list[str]:
    found = _radio_state(link)
    return problems(found, link.hello.get("device")) if found else []


def _radio_state(link: Link) -> WifiState | None:
    try:
        found = state_of(link)
    except Unsupported:
        return None
    return None if found.state == "no radio" else found
