"""Limits on the network's requests and connections, so that one bad phone cannot slow the rest."""

import asyncio
import sys
import time
from collections import Counter
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import Any

LARGEST_REQUEST = 4096
REQUESTS_A_SECOND, REQUESTS_AT_ONCE = 50, 200  # a socket's messages count as requests
CONNECTIONS_AN_ADDRESS = 64
MOST_CONNECTIONS = 2000
MOST_CONNECTIONS_ON_WINDOWS = 300  # of its 512 sockets, the rest are for devices and this computer
REQUEST_WAIT_S = 10  # for a first request to arrive, and for any body
IDLE_S = 60  # between two requests on one connection
READ_PAUSE_S = 1  # how long a connection that has asked too often is not read

_MOST_ALLOWANCES = 4096
_SPARE_FILES = 200
_LONGEST_REST_S = 1


class _Allowance:
    """A token bucket."""

    def __init__(self) -> None:
        self._left: float = REQUESTS_AT_ONCE
        self._at = time.monotonic()

    def spend(self) -> bool:
        now = time.monotonic()
        self._left = min(REQUESTS_AT_ONCE, self._left + (now - self._at) * REQUESTS_A_SECOND)
        self._at = now
        if self._left < 1:
            return False
        self._left -= 1
        return True


class RequestLimit:
    def __init__(self) -> None:
        self._allowances: dict[Hashable, _Allowance] = {}  # the longest unused first

    def allows(self, asker: Hashable) -> bool:
        allowance = self._allowances.pop(asker, None)
        self._allowances[asker] = allowance or _Allowance()
        if len(self._allowances) > _MOST_ALLOWANCES:
            del self._allowances[next(iter(self._allowances))]
        return self._allowances[asker].spend()


class ViewingTurns:
    """The statistics of a long history take seconds to work out, in the process that serves keys.

    So the read-only view's requests are answered one at a time, with as long a rest after.
    """

    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._holder: asyncio.Task[Any] | None = None
        self._began = 0.0

    async def begin(self) -> None:
        await self._turn.acquire()
        self._holder, self._began = asyncio.current_task(), time.monotonic()

    def end(self) -> None:
        """End this task's turn, if it has one."""
        if self._holder is asyncio.current_task():
            self._holder = None
            rest = min(time.monotonic() - self._began, _LONGEST_REST_S)
            asyncio.get_running_loop().call_later(rest, self._turn.release)


class ConnectionLimit:
    """A protocol factory that counts connections before the web server sees them."""

    def __init__(self, server: Callable[[], asyncio.Protocol]) -> None:
        self.server = server
        self.open: Counter[str] = Counter()
        self.most = _make_room_for(MOST_CONNECTIONS)

    def __call__(self) -> asyncio.Protocol:
        return _CountedConnection(self)

    def has_room(self, address: str, own_address: str) -> bool:
        crowded = self.open[address] >= CONNECTIONS_AN_ADDRESS and address != own_address
        return not crowded and self.open.total() < self.most


class _CountedConnection(asyncio.Protocol):
    def __init__(self, limit: ConnectionLimit) -> None:
        self.limit = limit
        self._address = ""
        self._inner = asyncio.Protocol()
        self._first_request_timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: Any) -> None:
        peer, own = transport.get_extra_info("peername"), transport.get_extra_info("sockname")
        if not peer or not self.limit.has_room(peer[0], own[0]):
            transport.abort()
            return
        self._address = peer[0]
        self.limit.open[self._address] += 1
        self._first_request_timer = asyncio.get_running_loop().call_later(
            REQUEST_WAIT_S, transport.abort
        )
        self._inner = self.limit.server()
        self._inner.connection_made(transport)

    def note_request(self) -> None:
        """A whole request has come. From now on, the web server keeps the time."""
        if self._first_request_timer:
            self._first_request_timer.cancel()

    def connection_lost(self, error: Exception | None) -> None:
        self.note_request()
        if self._address:
            self.limit.open -= Counter([self._address])
        self._inner.connection_lost(error)

    def data_received(self, data: bytes) -> None:
        self._inner.data_received(data)

    def eof_received(self) -> bool | None:
        return self._inner.eof_received()

    def pause_writing(self) -> None:
        self._inner.pause_writing()

    def resume_writing(self) -> None:
        self._inner.resume_writing()


def note_request(transport: asyncio.BaseTransport | None) -> None:
    if transport and isinstance(connection := transport.get_protocol(), _CountedConnection):
        connection.note_request()


def is_crowded(transport: asyncio.BaseTransport | None) -> bool:
    """Whether connections are too scarce to keep this one open after its reply."""
    if transport and isinstance(connection := transport.get_protocol(), _CountedConnection):
        return connection.limit.open.total() > connection.limit.most // 2
    return False


def pause_reading_briefly(transport: asyncio.Transport | None) -> None:
    """Slow a client that asks too often. If it were disconnected, it would dial again at once."""
    if transport:
        transport.pause_reading()
        asyncio.get_running_loop().call_later(READ_PAUSE_S, transport.resume_reading)


def _make_room_for(connections: int) -> int:
    """Raise the limit on open files, which may be 256, and return how many connections fit."""
    if sys.platform == "win32":
        return min(connections, MOST_CONNECTIONS_ON_WINDOWS)
    import resource

    wanted = connections + _SPARE_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft != resource.RLIM_INFINITY and soft < wanted:
        with suppress(ValueError, OSError):
            raised = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (raised, hard))
            soft = raised
        return max(soft - _SPARE_FILES, soft // 2)
    return connections
