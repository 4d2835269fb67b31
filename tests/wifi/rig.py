"""The two ends of a Wi-Fi link, for tests that work one or both by hand. All is on loopback."""

import json
import os
import socket
import sqlite3
import subprocess
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from scorekeeper.wifi import keyed
from sixfour.device import pairings
from sixfour.listening import LOOPBACK
from tests.support import micropython

SECRET = bytes(range(32))
NETWORK, PASSWORD = b"Legion Hall", b"right bower"
SAMPLE = Path(__file__).parent / "samples" / "settings-1.wifi"  # of those, and turned off
PATIENCE_S = 60


class MicroPythonTable:
    """`sim.Table` in a MicroPython process. Its clock moves only while it is being called."""

    def __init__(self, folder, address=LOOPBACK, mask="255.255.255.255", prefix=()):
        program = Path(__file__).with_name("table_on_micropython.py")
        self.process = subprocess.Popen(
            [*prefix, micropython.executable(), program, folder, address, mask],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env={**os.environ, "MICROPYPATH": ":".join(map(str, micropython.SOURCES))},
        )
        self.device_id = self._result()

    def __getattr__(self, method):
        def call(*arguments, **options):
            print(json.dumps([method, arguments, options]), file=self.process.stdin, flush=True)
            return self._result()

        return call

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        self.process.kill()
        self.process.__exit__(*failure)

    def _result(self):
        line = self.process.stdout.readline()
        assert line and not line.startswith("Traceback"), line + self.process.stdout.read()
        return json.loads(line)


def settings_for(table, port, /, **changes):
    """The fields of a request that pairs `table`."""
    fields = {"device": table.device_id, "key": SECRET.hex(), "hub": LOOPBACK, "port": port}
    return fields | {"network": NETWORK.hex(), "password": PASSWORD.hex()} | changes


def run_until(table, condition, skip_ms=0):
    """Run until `condition()` is true, and return it. `skip_ms` hurries the device's waits."""
    deadline = time.monotonic() + PATIENCE_S
    while not (result := condition()):
        assert time.monotonic() < deadline, table.ask("wifi")
        if skip_ms:
            table.wait(skip_ms + 70)
        else:
            table.run(1)
    return result


def port_pair():
    """A TCP listener and a UDP socket with one number, as a hub has."""
    while True:
        with ExitStack() as on_failure, suppress(OSError):
            listener = on_failure.enter_context(socket.create_server((LOOPBACK, 0)))
            datagrams = on_failure.enter_context(socket.socket(type=socket.SOCK_DGRAM))
            datagrams.bind(listener.getsockname())
            on_failure.pop_all()
            return listener, datagrams


def free_port():
    listener, datagrams = port_pair()
    with listener, datagrams:
        return listener.getsockname()[1]


def pair_with_hub(data_folder, device, port=None, address=LOOPBACK):
    """The computer's half of a pairing. Returns the port."""
    port = port or free_port()
    pairings.save(data_folder, device, pairings.Pairing(SECRET.hex(), address, port))
    return port


def is_listening(port):
    """Whether the test's hub has both of its sockets open. On loopback a refusal comes at once."""
    with socket.socket() as stream, socket.socket(type=socket.SOCK_DGRAM) as datagrams:
        datagrams.connect((LOOPBACK, port))
        datagrams.send(b"")
        refused = datagrams.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR)
        return not refused and not stream.connect_ex((LOOPBACK, port))


def copied(data_folder):
    """Each entry in the history, and the time that it was seen to happen."""
    with closing(sqlite3.connect(data_folder / "history.sqlite3")) as history:
        rows = "SELECT entry, seen FROM records WHERE entry IS NOT NULL ORDER BY id"
        return history.execute(rows).fetchall()


def without_waiting(call, *arguments):
    try:
        return call(*arguments)
    except BlockingIOError:
        return None


class HandWorkedHub:
    """Says exactly what a test tells it to, and runs `table` while it waits."""

    def __init__(self, table):
        self.table = table
        self.listener, self.datagrams = port_pair()
        self.listener.setblocking(False)
        self.datagrams.setblocking(False)
        self.port = self.listener.getsockname()[1]
        self.connection = None
        self._requests = 0

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        self.hang_up()
        self.listener.close()
        self.datagrams.close()

    def pair(self, **changes):
        return self.table.ask("wifi", **settings_for(self.table, self.port, **changes))

    def accept(self, secret=SECRET, challenge=None):
        """Take the next call, as far as sending the challenge."""
        self.hang_up()
        self.connection, _ = run_until(
            self.table, lambda: without_waiting(self.listener.accept), skip_ms=500
        )
        self.connection.setblocking(False)
        self.connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._heard, self._closed = b"", False
        self.greeting, self.challenge = self.line(), challenge or keyed.challenge()
        self.session = keyed.Session(keyed.Key(secret), self.greeting, self.challenge)
        self.send(self.challenge)

    def link(self):
        self.accept()
        return self.ask("hello")

    def hang_up(self):
        if self.connection:
            self.connection.close()
        self.connection = None

    def sealed(self, cmd, **fields):
        self._requests += 1
        request = json.dumps({"id": self._requests, "cmd": cmd, **fields})
        return self.session.seal(keyed.HUB, request.encode())

    def send(self, line):
        self.connection.sendall(line + b"\n")

    def line(self):
        """The device's next line, or None if it hangs up."""
        run_until(self.table, self._has_heard)
        line, found, self._heard = self._heard.partition(b"\n")
        return line if found else None

    def reply(self):
        while (line := self.line()) is not None:
            if text := self.session.unseal(keyed.DEVICE, line):
                return json.loads(text)
        return None

    def ask(self, cmd, **fields):
        self.send(self.sealed(cmd, **fields))
        return self.reply()

    def _has_heard(self):
        try:
            data = without_waiting(self.connection.recv, 4096)
        except ConnectionError:
            data = b""
        self._closed |= data == b""
        self._heard += data or b""
        return self._closed or b"\n" in self._heard
