"""Dials the hub, answers it, and searches for it when it has moved.

The steps are generators. Each `yield` gives the loop a pass, so the keys never wait for the hub.
"""

import binascii
import errno

from scorekeeper import const
from scorekeeper.links.wire import LINE_LIMIT
from scorekeeper.wifi import keyed

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from scorekeeper.links.protocol import Protocol
    from scorekeeper.ports import Passes
    from scorekeeper.storage.journal import Journal
    from scorekeeper.wifi.ports import Socket, Sockets
    from scorekeeper.wifi.settings import Settings

_HANDSHAKE_MS = const(4000)
_SILENCE_MS = const(7000)  # the hub asks something every two seconds
_SEARCH_MS = const(2000)
_BYTES_A_PASS = const(192)
_TAG_ROOM = const(64)


class HubLink:
    """`left_ms` is how long the present wait may last. Whoever runs the steps counts it down.

    `heard` is set by anything that comes from the network, even a refusal of the call.
    """

    def __init__(self, sockets: "Sockets", settings: "Settings", journal: "Journal") -> None:
        self.key = keyed.Key(binascii.unhexlify(settings.key))
        self.address = settings.hub
        self.state = "no hub"
        self.left_ms = 0
        self.heard = False
        self._sockets = sockets
        self._settings = settings
        self._journal = journal
        self._socket: Socket | None = None
        self._buffer = bytearray(_BYTES_A_PASS)
        self._inbox = b""

    def serve(self, protocol: "Protocol") -> "Passes[None]":
        """One connection, until it fails: `OSError` if it is lost, `ValueError` if it lies."""
        self.left_ms = _HANDSHAKE_MS
        greeting = keyed.greeting(self._settings.device)
        try:
            socket = self._dial()
            yield
            yield from self._send(socket, greeting)
            session = keyed.Session(self.key, greeting, (yield from self._receive(socket)))
            line = yield from self._receive(socket)
        except (OSError, ValueError) as error:
            self.state = "no hub"
            self.heard = self.heard or error.args[0] in (errno.ECONNREFUSED, errno.ECONNRESET)
            raise
        self.state = "wrong key"  # unless the hub's first line proves otherwise
        reported = self._journal.last
        while True:
            request = session.unseal(keyed.HUB, line)
            self.state = "linked"
            self.left_ms = _SILENCE_MS
            yield
            reply = yield from protocol.answer_in_steps(request)
            yield
            # The hub must read this before it can ask again, so lwIP never holds more than one
            # reply. That matters: once its pool is empty, even a non-blocking write waits.
            yield from self._send(socket, session.seal(keyed.DEVICE, reply))
            while not self._inbox and self._journal.last == reported:
                yield
                self._read(socket)
            if self._journal.last != reported:
                reported = self._journal.last
                yield from self._send(socket, session.seal(keyed.DEVICE, b""))  # there is news
            line = yield from self._receive(socket)

    def search(self, broadcast: str) -> "Passes[None]":
        """Ask the whole network for the hub's address. An answer that is not keyed is ignored."""
        self.left_ms = _SEARCH_MS
        socket = self._open(self._sockets.SOCK_DGRAM)
        socket.setsockopt(self._sockets.SOL_SOCKET, self._sockets.SO_BROADCAST, 1)
        greeting = keyed.greeting(self._settings.device)
        socket.sendto(greeting, self._endpoint(broadcast))
        yield
        session = keyed.Session(self.key, greeting)
        while self.left_ms > 0:
            yield
            count = socket.readinto(self._buffer)
            if not count:
                continue
            self.heard = True
            try:
                answer = bytes(self._buffer[:count]).split(b"\n")[0]
                address = session.unseal(keyed.FOUND, answer).decode()
            except ValueError:
                continue
            if address != self.address:
                self.address = address
                self.left_ms = 0

    def close(self) -> None:
        if self.state == "linked":
            self.state = "no hub"
        socket, self._socket, self._inbox = self._socket, None, b""
        if socket:
            socket.close()

    def _dial(self) -> "Socket":
        socket = self._open(self._sockets.SOCK_STREAM)
        try:
            socket.connect(self._endpoint(self.address))
        except OSError as error:
            if error.args[0] != errno.EINPROGRESS:
                raise
        return socket

    def _open(self, kind: int) -> "Socket":
        socket: Socket = self._sockets.socket(self._sockets.AF_INET, kind)
        self._socket = socket
        socket.setblocking(False)
        return socket

    def _endpoint(self, address: str) -> object:
        return self._sockets.getaddrinfo(address, self._settings.port)[0][-1]  # numbers: no DNS

    def _send(self, socket: "Socket", line: bytes) -> "Passes[None]":
        unsent = line + b"\n"
        while True:
            count = socket.write(unsent)
            if count == len(unsent):
                return
            if count:
                unsent = unsent[count:]
            if self.left_ms <= 0:
                raise OSError(errno.ETIMEDOUT)
            yield

    def _receive(self, socket: "Socket") -> "Passes[bytes]":
        while self._inbox.find(b"\n") < 0:
            if len(self._inbox) > LINE_LIMIT + _TAG_ROOM:
                raise ValueError("a line is too long")
            yield
            self._read(socket)
        line, self._inbox = self._inbox.split(b"\n", 1)
        return line

    def _read(self, socket: "Socket") -> None:
        count = socket.readinto(self._buffer)
        if count:
            self.heard = True
            self._inbox += self._buffer[:count]
        elif count == 0:
            raise OSError(errno.ECONNRESET)
        elif self.left_ms <= 0:
            raise OSError(errno.ETIMEDOUT)
