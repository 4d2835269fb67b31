"""The radio chip as a member of the network: starting it, joining, and saving power."""

import binascii

from scorekeeper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from scorekeeper.ports import Passes
    from scorekeeper.wifi.link import HubLink
    from scorekeeper.wifi.ports import NetworkModule, Wlan
    from scorekeeper.wifi.settings import Settings

_JOIN_MS = const(15_000)  # a join takes 3 to 10 s
_SCANS = const(3)  # the first scan after a start often misses a network that is there
_ANY_COUNTRY = "XX"  # MicroPython's own default, which allows channels 1 to 11

# What `WLAN.status()` gives.
_NO_ADDRESS = const(2)
_JOINED = const(3)
_NO_NETWORK = const(-2)
_JOIN_FAULTS = {-1: "join failed", _NO_NETWORK: "no network", -3: "wrong password"}


class Station:
    """`trouble` is why it is not on the network, or None once it has joined."""

    def __init__(self, network: "NetworkModule", settings: "Settings") -> None:
        self.trouble: str | None = "off"
        self._network = network
        self._wlan: Wlan = network.WLAN()  # which does not yet power the chip
        self._settings = settings
        self._started = False
        self._saves_power = True

    def start(self) -> None:
        """Start the chip from cold, whatever state it is in. This blocks for most of a second."""
        self.stop()
        self._network.country(self._settings.country or _ANY_COUNTRY)  # read only at a start
        self._started = self._saves_power = True
        self._wlan.active(True)

    def stop(self) -> None:
        if self._started:
            self._started = False
            self.leave()
            self._wlan.deinit()  # `active(False)` would leave the chip powered, and as stuck

    def leave(self) -> None:
        try:
            if self.is_joined():  # a chip that did not start would try again, and block
                self._wlan.disconnect()
        except OSError:
            pass  # A stuck chip is why it is leaving.

    def join(self, timer: "HubLink") -> "Passes[None]":
        """One attempt, which takes its whole time if it fails, so that retries are never rapid."""
        self.trouble = self.trouble or "joining"
        timer.left_ms, scans = _JOIN_MS, 1
        self._connect()
        while timer.left_ms:
            yield
            status = self._wlan.status()
            if status == _JOINED:
                self.trouble = None
                return
            if status == _NO_NETWORK and scans < _SCANS:
                timer.left_ms, scans = _JOIN_MS, scans + 1
                self._connect()
            elif status in _JOIN_FAULTS:
                self.trouble = _JOIN_FAULTS[status]
        if self._wlan.status() == _NO_ADDRESS:
            self.trouble = "no address"
        elif self.trouble == "joining":
            self.trouble = "join failed"

    def is_joined(self) -> bool:
        return self._wlan.status() == _JOINED

    def save_power(self, saves: bool) -> None:
        """Saving power spares about 36 mA, and delays what the hub sends by up to 200 ms."""
        wlan = self._wlan
        if saves != self._saves_power and not self.trouble:
            self._saves_power = saves
            wlan.config(pm=wlan.PM_PERFORMANCE if saves else wlan.PM_NONE)

    def address(self) -> str | None:
        return None if self.trouble else str(self._wlan.ifconfig()[0])

    def broadcast_address(self) -> str:
        own, mask = self._wlan.ifconfig()[:2]
        pairs = zip(own.split("."), mask.split("."))
        return ".".join([str(int(part) | 255 - int(kept)) for part, kept in pairs])

    def _connect(self) -> None:
        settings, wlan = self._settings, self._wlan
        # Left to itself, MicroPython chooses WPA2, or no security if there is no password.
        options = {"security": wlan.SEC_WPA3} if settings.wpa3 else {}
        name, password = binascii.unhexlify(settings.network), binascii.unhexlify(settings.password)
        try:
            wlan.connect(name, password, **options)
        except OSError:
            self.trouble = "radio failed"
        else:
            if self.trouble == "radio failed":
                self.trouble = "joining"
