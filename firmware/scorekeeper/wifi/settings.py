"""The network and the pairing: one checksummed line, in a file of its own.

See docs/programming/wifi-link.md.
"""

import os

from scorekeeper.storage.logfiles import seal

_MARK = "sixfour-wifi"
_FIELDS_BY_VERSION = {"1": 7, "2": 9}


class Settings:
    """`key`, `network` and `password` are in hexadecimal, so that any bytes fit on the line."""

    def __init__(
        self,
        switch: str,
        device: str,
        key: str,
        hub: str,
        port: str,
        network: str,
        password: str,
        country: str = "",
        security: str = "",
    ) -> None:
        self.on = switch == "on"
        self.device = device
        self.key = key
        self.hub = hub
        self.port = int(port)
        self.network = network
        self.password = password
        self.country = country
        self.wpa3 = security == "wpa3"

    def save(self, path: str) -> None:
        """By a rename, so that a power cut leaves the old settings or the new."""
        fields = ["on" if self.on else "off", self.device, self.key, self.hub, str(self.port)]
        fields += [self.network, self.password]
        version = "1"  # which older firmware can read, so it is kept for as long as it will do
        if self.country or self.wpa3:
            version = "2"
            fields += [self.country, "wpa3" if self.wpa3 else ""]
        with open(path + ".new", "wb") as file:
            file.write(seal(" ".join([_MARK, version] + fields)))
        getattr(os, "replace", os.rename)(path + ".new", path)  # Windows renames onto no file


def load(path: str) -> Settings | None:
    """None if the file is damaged, or a later firmware's."""
    try:
        with open(path, "rb") as file:
            line = file.read()
        text = line[9:-1].decode()
        mark, version, *fields = text.split(" ")
        if seal(text) == line and mark == _MARK and len(fields) == _FIELDS_BY_VERSION.get(version):
            return Settings(*fields)
    except (OSError, ValueError):
        pass
    return None
