"""The devices that this computer has paired for Wi-Fi, and the secret that it shares with each."""

import os
from ipaddress import IPv4Address
from pathlib import Path
from typing import Annotated

import msgspec

from scorekeeper.wifi.keyed import Key
from sixfour.errors import SixfourError
from sixfour.files import private_folder, write_private
from sixfour.paths import hub_folder

VERSION = 1
USUAL_PORT = 6465


class Pairing(msgspec.Struct, frozen=True):
    """`address` and `port` are where the device was told to look first."""

    secret: Annotated[str, msgspec.Meta(pattern="^[0-9a-f]{64}$")]
    address: str
    port: Annotated[int, msgspec.Meta(ge=1, le=65535)]

    def __post_init__(self) -> None:
        IPv4Address(self.address)

    def key(self) -> Key:
        return Key(bytes.fromhex(self.secret))

    def is_local(self) -> bool:
        """A simulator's, which needs no port open to the network."""
        return IPv4Address(self.address).is_loopback


class _Versioned(msgspec.Struct):
    version: int


class _Stored(_Versioned):
    devices: dict[str, Pairing]


def new_pairing(address: str, port: int) -> Pairing:
    return Pairing(os.urandom(32).hex(), address, port)


def load(folder: Path) -> dict[str, Pairing]:
    """By the device's id. `folder` is the data folder."""
    path = _path(folder)
    try:
        data = path.read_bytes()
        if msgspec.json.decode(data, type=_Versioned).version > VERSION:
            raise SixfourError(f"{path} is from a later sixfour; update sixfour")
        return msgspec.json.decode(data, type=_Stored).devices
    except FileNotFoundError:
        return {}
    except (OSError, ValueError, msgspec.DecodeError, RecursionError) as error:
        raise SixfourError(
            f"cannot read the Wi-Fi pairings in {path} ({error}). Mend it, or delete it and run"
            " `sixfour wifi` for each device"
        ) from error


def save(folder: Path, device: str, pairing: Pairing) -> None:
    _replace(folder, device, pairing)


def forget(folder: Path, device: str | None) -> None:
    if device is not None and device in load(folder):
        _replace(folder, device, None)


def _replace(folder: Path, device: str, pairing: Pairing | None) -> None:
    from filelock import FileLock

    path = _path(folder)
    with FileLock(private_folder(path.parent) / "wifi.lock"):  # two devices may pair at once
        devices = load(folder)
        devices.pop(device, None)
        if pairing:
            devices[device] = pairing
        write_private(path, msgspec.json.encode(_Stored(VERSION, devices)))


def _path(folder: Path) -> Path:
    return hub_folder(folder) / "wifi.json"
