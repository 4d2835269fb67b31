"""A home network of the test's own: Linux namespaces on one bridge, with no way out."""

import ctypes
import os
import shlex
import subprocess
import sys
from contextlib import contextmanager

from tests.support.tools import missing, need

_NEW_NETWORK = 0x40000000  # CLONE_NEWNET; os.unshare and os.setns need Python 3.12


class Machine:
    """One namespace."""

    def __init__(self, address):
        self.address = address
        with _returning():
            if _libc().unshare(_NEW_NETWORK):
                missing("the right to make network namespaces")
            self._handle = _this_namespace()
        self.path = f"/proc/{os.getpid()}/fd/{self._handle}"
        self.ip("link set lo up")

    @contextmanager
    def inside(self):
        """Sockets and processes that this thread makes meanwhile stay on this machine."""
        with _returning():
            assert _libc().setns(self._handle, _NEW_NETWORK) == 0
            yield

    def ip(self, *commands):
        with self.inside():
            subprocess.run(
                [need("ip"), "-batch", "-"], input="\n".join(commands).encode(), check=True
            )

    def launcher(self, program, folder):
        """A script that starts `program` here, for a caller that is elsewhere."""
        script = folder / f"on-{self.address}"
        words = shlex.join([need("nsenter"), f"--net={self.path}", program])
        script.write_text(f'#!/bin/sh\nexec {words} "$@"\n')
        script.chmod(0o755)
        return str(script)

    def close(self):
        os.close(self._handle)


class Network:
    """`laptop` holds the bridge. Its default route leads to a router that is not there."""

    def __init__(self):
        if sys.platform != "linux" or os.geteuid():
            missing("root on Linux, for network namespaces")
        self.laptop = Machine("10.64.0.2")
        # A bridge with no address of its own borrows a port's, and that port then cannot be cut.
        bridge = "link add wifi address 02:00:00:00:00:02 type bridge"
        self.laptop.ip(bridge, *_joining("wifi", self.laptop))
        self._phones = []

    def add_phone(self):
        phone = Machine(f"10.64.0.{10 + len(self._phones)}")
        self._phones.append(phone)
        port = self._port(phone)
        self.laptop.ip(f"link add {port} type veth peer name wifi netns {phone.path}", *_up(port))
        phone.ip(*_joining("wifi", phone))
        self.restore(phone)
        return phone

    def drop(self, phone):
        """Out of range: its packets vanish, and neither end is told."""
        self.laptop.ip(f"link set {self._port(phone)} nomaster")

    def restore(self, phone):
        self.laptop.ip(f"link set {self._port(phone)} master wifi")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for machine in [self.laptop, *self._phones]:
            machine.close()

    def _port(self, phone):
        return f"port{self._phones.index(phone)}"


def _joining(device, machine):
    return (
        f"address add {machine.address}/24 dev {device}",
        *_up(device),
        "route add default via 10.64.0.1",
    )


def _up(device):
    """An IPv6 address would arrive a second or two later, and Chromium would drop its requests."""
    return f"link set {device} addrgenmode none", f"link set {device} up"


def _libc():
    return ctypes.CDLL(None)


def _this_namespace():
    return os.open("/proc/thread-self/ns/net", os.O_RDONLY)


@contextmanager
def _returning():
    home = _this_namespace()
    try:
        yield
    finally:
        _libc().setns(home, _NEW_NETWORK)
        os.close(home)
