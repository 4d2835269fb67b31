"""Finds the hubs that this user is running, and asks things of them.

Each hub listens on a loopback port, and leaves its number and a key in a file that only this user
can read. A connection starts with one `Call` and its `Answer`, each a line of JSON.
"""

import socket
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from sixfour.device.transport import SocketTransport, Transport
from sixfour.errors import DeviceError, SixfourError, UserError
from sixfour.listening import LOOPBACK
from sixfour.paths import data_folder, hub_folder
from sixfour.tables import Kind

VERSION = 1
_ANSWER_WAIT_S = 20

Result = TypeVar("Result")


class Call(msgspec.Struct):
    key: str
    command: str
    arguments: msgspec.Raw = msgspec.Raw(b"null")


class Answer(msgspec.Struct):
    result: msgspec.Raw = msgspec.Raw(b"null")
    error: str | None = None
    users_fault: bool = False


class OfferedTable(msgspec.Struct, frozen=True):
    """A table that a hub has a link of its own to."""

    id: str
    name: str
    kind: Kind
    port: str
    log: str = ""


class RunningHub(msgspec.Struct, frozen=True):
    version: int
    process: int
    port: int
    key: str
    is_main: bool
    url: str | None

    def call(self, command: str, arguments: object, kind: type[Result]) -> Result:
        connection, result = self._open(command, arguments)
        connection.close()
        return msgspec.json.decode(result, type=kind)

    def relay(self, table_id: str, port: str) -> Transport:
        """The table's own lines, passed on by the hub."""
        return SocketTransport(port, self._open("relay", table_id)[0])

    def borrow(self, port: str | None) -> socket.socket:
        """The hub leaves `port` alone until this closes, which it does even if we are killed."""
        return self._open("lend", port)[0]

    def _open(self, command: str, arguments: object) -> tuple[socket.socket, msgspec.Raw]:
        try:
            call = Call(self.key, command, msgspec.Raw(msgspec.json.encode(arguments)))
        except UnicodeError as error:
            raise UserError("what was typed is not valid text") from error
        with ExitStack() as on_failure:
            try:
                connection = socket.create_connection((LOOPBACK, self.port), _ANSWER_WAIT_S)
                on_failure.enter_context(connection)
                connection.sendall(msgspec.json.encode(call) + b"\n")
                with connection.makefile("rb") as lines:
                    answer = msgspec.json.decode(lines.readline(), type=Answer)
            except (OSError, msgspec.DecodeError) as error:
                raise HubGone(
                    f"the running sixfour (process {self.process}) does not answer; stop it,"
                    " and try again"
                ) from error
            if answer.error is not None:
                raise (UserError if answer.users_fault else DeviceError)(answer.error)
            on_failure.pop_all()
        return connection, answer.result


class HubGone(DeviceError):
    """A hub stopped, or is suspended."""


def notes_folder(folder: Path) -> Path:
    return hub_folder(folder) / "running"


def running_hubs(folder: Path | None = None) -> list[RunningHub]:
    """The main one first."""
    hubs = []
    for note in sorted(notes_folder(folder or data_folder()).glob("*.json")):
        with suppress(OSError, ValueError, msgspec.DecodeError, RecursionError):
            hub = msgspec.json.decode(note.read_bytes(), type=RunningHub)
            if hub.version == VERSION and _is_running(note):
                hubs.append(hub)
    return sorted(hubs, key=lambda hub: not hub.is_main)


def main_hub() -> RunningHub | None:
    return next((hub for hub in running_hubs() if hub.is_main), None)


def offered_tables(hubs: Iterable[RunningHub]) -> dict[OfferedTable, RunningHub]:
    """Each table once, with a hub that reaches it by the best link."""
    offers = []
    for hub in hubs:
        with suppress(HubGone):
            offers += [(table, hub) for table in hub.call("tables", None, list[OfferedTable])]
    best: dict[str, tuple[OfferedTable, RunningHub]] = {}
    for table, hub in sorted(offers, key=lambda offer: list(Kind).index(offer[0].kind)):
        best.setdefault(table.id, (table, hub))
    return dict(best.values())


@contextmanager
def borrowed_ports(port: str | None) -> Iterator[None]:
    """Every hub lets go of `port`, or of every USB port, and takes it back afterwards."""
    with ExitStack() as loans:
        for hub in running_hubs():
            with suppress(SixfourError):  # if it does hold the port, opening that says so
                loans.enter_context(hub.borrow((port or "").strip() or None))
        yield


def _is_running(note: Path) -> bool:
    """A hub holds a lock while it lives. After a kill, its port may be another program's."""
    from filelock import FileLock, Timeout

    lock = note.with_suffix(".lock")
    try:
        with FileLock(lock, blocking=False):
            note.unlink(missing_ok=True)
    except Timeout:
        return True
    lock.unlink(missing_ok=True)
    return False
