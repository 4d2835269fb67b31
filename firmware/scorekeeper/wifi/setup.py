"""Pairing and forgetting, as the `wifi` command asks over USB. It is loaded only meanwhile."""

import errno
import os
import sys

from scorekeeper.links.protocol import Request
from scorekeeper.wifi.settings import Settings


def change(path: str, request: Request) -> None:
    try:
        if request.flag("forget"):
            _remove(path + ".new")
            _remove(path)
        else:
            _settings(request).save(path)
    finally:
        if sys.implementation.name == "micropython":  # whose heap has a better use
            del sys.modules[__name__]
            delattr(sys.modules["scorekeeper.wifi"], "setup")


def _settings(request: Request) -> Settings:
    """No complaint quotes a value, since that might be the password."""
    device, port = request.text("device"), request.record("port")
    if not 0 < len(device) <= 64 or " " in device:
        raise ValueError("device must be the id that hello gives")
    if not 0 < port < 65536:
        raise ValueError("port must be from 1 to 65535")
    country, wpa3 = request.text("country"), request.flag("wpa3")
    if country and (len(country) != 2 or not (country.isalpha() and country.isupper())):
        raise ValueError("country must be two capital letters, such as GB")
    if wpa3 and not request.text("password"):
        raise ValueError("password must be given for WPA3")
    return Settings(
        "on",
        device,
        _hex(request, "key", 32, 32),
        _address(request.text("hub")),
        str(port),
        _hex(request, "network", 1, 32),
        _hex(request, "password", 8, 64) if request.text("password") else "",
        country,
        "wpa3" if wpa3 else "",
    )


def _hex(request: Request, name: str, least: int, most: int) -> str:
    text = request.text(name)
    if text.strip("0123456789abcdef") or len(text) % 2 or not least <= len(text) // 2 <= most:
        count = str(most) if least == most else f"{least} to {most}"
        raise ValueError(f"{name} must be {count} bytes, in lower-case hexadecimal")
    return text


def _address(text: str) -> str:
    """Anything but plain numbers would be looked up by DNS, which blocks for seconds."""
    parts = text.split(".")
    if len(parts) != 4 or not all(part.isdigit() and int(part) < 256 for part in parts):
        raise ValueError("hub must be an address such as 192.168.1.20")
    return ".".join([str(int(part)) for part in parts])


def _remove(path: str) -> None:
    try:
        os.remove(path)
    except OSError as error:
        if error.args[0] != errno.ENOENT:
            raise
