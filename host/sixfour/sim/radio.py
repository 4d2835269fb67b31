"""The simulator's radio. It joins at once, can have a real chip's faults, and stays on loopback."""

import errno
import socket
from ipaddress import IPv4Address
from typing import TYPE_CHECKING

from sixfour.listening import LOOPBACK

if TYPE_CHECKING:
    from scorekeeper.wifi.ports import Network

DOWN, JOINED, FAILED, NO_NETWORK, WRONG_PASSWORD = 0, 3, -1, -2, -3
REJOIN, RESTART = "rejoin", "restart"

_WITHOUT_CHANNELS_12_AND_13 = ("XX", "US", "CA")


class Wlan:
    """Stands for `network.WLAN()`. `networks` is the password of each in range; None is all."""

    SEC_WPA3, PM_NONE, PM_PERFORMANCE = 0x01000004, 0x10, 0xA11142

    def __init__(self, networks: dict[bytes, bytes] | None = None) -> None:
        self.networks = networks
        self.channel = 6
        self.needs_wpa3 = False
        # The faults that real chips are reported to have.
        self.deaf_until: str | None = None  # it stays joined and hears nothing, until this cure
        self.starts_to_fail = 0
        self.scans_to_miss = 0

        self.is_active = False
        self.country = self._started_in = "XX"
        self.power_mode = self.PM_PERFORMANCE
        self._status = DOWN

    def active(self, on: bool) -> None:
        """As on a board, a chip that fails to start raises nothing here."""
        if on and self.starts_to_fail:
            self.starts_to_fail -= 1
        elif on and not self.is_active:
            self.is_active = True
            self._started_in, self.power_mode = self.country, self.PM_PERFORMANCE

    def deinit(self) -> None:
        self.is_active, self.deaf_until, self._status = False, None, DOWN

    def config(self, *, pm: int) -> None:
        self.power_mode = pm

    def connect(self, network: bytes, password: bytes, *, security: int = -1) -> None:
        if not self.is_active:
            raise OSError(errno.EPERM)
        expected = password if self.networks is None else self.networks.get(network)
        is_barred = self.channel > 11 and self._started_in in _WITHOUT_CHANNELS_12_AND_13
        if expected is None or is_barred or self.scans_to_miss:
            self.scans_to_miss = max(0, self.scans_to_miss - 1)
            self._status = NO_NETWORK
        elif self.needs_wpa3 and security != self.SEC_WPA3:
            self._status = FAILED
        else:
            self._status = JOINED if password == expected else WRONG_PASSWORD

    def disconnect(self) -> None:
        self._status = DOWN
        if self.deaf_until == REJOIN:
            self.deaf_until = None

    def status(self) -> int:
        return self._status

    def ifconfig(self) -> tuple[str, str]:
        return LOOPBACK, "255.255.255.255"  # a network of one, so a broadcast stays here too


class NetworkModule:
    """Stands for the module `network`."""

    def __init__(self, wlan: Wlan) -> None:
        self._wlan = wlan

    def WLAN(self) -> Wlan:
        return self._wlan

    def country(self, code: str) -> None:
        self._wlan.country = code


class Socket(socket.socket):
    """A real socket, with the calls and errors of MicroPython's. A deaf radio passes nothing."""

    def __init__(self, wlan: Wlan, family: int, kind: int) -> None:
        super().__init__(family, kind)
        self._wlan = wlan

    def connect(self, address: tuple[str, int]) -> None:  # type: ignore[override]
        try:
            if not self._wlan.deaf_until:
                super().connect(address)
        except BlockingIOError:
            raise OSError(errno.EINPROGRESS)

    def readinto(self, buffer: bytearray) -> int | None:
        try:
            return None if self._wlan.deaf_until else self.recv_into(buffer)
        except BlockingIOError:
            return None

    def write(self, data: bytes) -> int | None:
        try:
            return None if self._wlan.deaf_until else self.send(data)
        except OSError as error:
            if isinstance(error, BlockingIOError) or error.errno == errno.ENOTCONN:
                return None  # macOS and Windows say ENOTCONN while they are connecting
            raise


class Sockets:
    """Stands for the module `socket`."""

    AF_INET, SOCK_STREAM, SOCK_DGRAM = socket.AF_INET, socket.SOCK_STREAM, socket.SOCK_DGRAM
    SOL_SOCKET, SO_BROADCAST = socket.SOL_SOCKET, socket.SO_BROADCAST

    def __init__(self, wlan: Wlan) -> None:
        self._wlan = wlan

    def socket(self, family: int, kind: int) -> Socket:
        return Socket(self._wlan, family, kind)

    @staticmethod
    def getaddrinfo(address: str, port: int) -> list[tuple[tuple[str, int]]]:
        if not IPv4Address(address).is_loopback:
            raise OSError(errno.EHOSTUNREACH)
        return [((address, port),)]


def network(wlan: Wlan | None = None) -> "Network":
    wlan = wlan or Wlan()
    return NetworkModule(wlan), Sockets(wlan)
