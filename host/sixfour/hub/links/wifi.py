"""The port that paired devices dial, and that answers when they search.

See docs/programming/wifi-link.md.
"""

import asyncio
import os
import re
import socket
from contextlib import ExitStack, suppress
from typing import Any

from scorekeeper.wifi import keyed
from sixfour.device import pairings
from sixfour.device.pairings import Pairing
from sixfour.errors import SixfourError
from sixfour.hub.hub import Hub
from sixfour.hub.links.keyed_transport import KeyedTransport
from sixfour.hub.links.polling import follow
from sixfour.listening import LOOPBACK
from sixfour.tables import Kind

POLL_S = 2  # a device says when it has news, so this only proves to each end that the other lives
MOST_STRANGERS = 64  # on Windows the hub has only 512 sockets in all
_RELOAD_S = 0.5
_GREETING_WAIT_S = 4
_LONGEST_LINE = 4096
_EVERY_ADDRESS = "0.0.0.0"
_GREETING = re.compile(re.escape(keyed.GREETING) + rb"([!-~]{1,64}) [0-9a-f]{32}")

Endpoint = tuple[str, int]


async def listen(hub: Hub) -> None:
    """For as long as the hub runs. No port is open until a device has been paired."""
    listener = Listener(hub)
    try:
        while True:
            await listener.reload()
            await asyncio.sleep(_RELOAD_S)
    finally:
        await listener.close()


class Listener:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._paired: dict[str, Pairing] = {}
        self._open: dict[Endpoint, ExitStack] = {}
        # Oldest first, each with its pairing once it has proved it.
        self._connections: dict[asyncio.Task[None], Pairing | None] = {}
        self._complaints: set[str] = set()

    async def reload(self) -> None:
        """Follow the pairings, which `sixfour wifi` may change while the hub runs."""
        try:
            self._paired = pairings.load(self._hub.folder)
        except SixfourError as error:
            self._complain(str(error))
        current = set(self._paired.values())
        for connection, pairing in self._connections.items():
            if pairing and pairing not in current:
                connection.cancel()
        wanted = endpoints(current)
        for endpoint in self._open.keys() - wanted:
            self._open.pop(endpoint).close()
            await asyncio.sleep(0)  # which is when asyncio lets go of a UDP port
        for endpoint in wanted - self._open.keys():
            try:
                self._open[endpoint] = await self._listen_on(endpoint)
            except OSError as error:
                self._complain(
                    f"Wi-Fi tables cannot link until port {endpoint[1]} is free"
                    f" ({os.strerror(error.errno or 0)})"
                )

    async def close(self) -> None:
        for opened in self._open.values():
            opened.close()
        for connection in self._connections:
            connection.cancel()
        await asyncio.gather(*self._connections, return_exceptions=True)

    async def _listen_on(self, endpoint: Endpoint) -> ExitStack:
        with ExitStack() as opened:
            server = await asyncio.start_server(self._accept, *endpoint, limit=_LONGEST_LINE)
            opened.callback(server.close)
            searches, _ = await asyncio.get_running_loop().create_datagram_endpoint(
                lambda: _Searches(self), local_addr=endpoint
            )
            opened.callback(searches.abort)
            return opened.pop_all()

    def pairing_for(self, greeting: bytes) -> tuple[str, Pairing | None]:
        """The device that a greeting names, and its pairing. `ValueError` if it is no greeting."""
        if not (match := _GREETING.fullmatch(greeting)):
            raise ValueError("not a greeting")
        device = match[1].decode()
        return device, self._paired.get(device)

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        strangers = [each for each, pairing in self._connections.items() if not pairing]
        for oldest in strangers[: 1 - MOST_STRANGERS]:  # so that idlers cannot keep a device out
            oldest.cancel()
        connection = asyncio.create_task(self._serve(reader, writer))
        self._connections[connection] = None
        connection.add_done_callback(self._connections.pop)
        connection.add_done_callback(lambda _: writer.transport.abort())

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            async with asyncio.timeout(_GREETING_WAIT_S):
                greeting = (await reader.readuntil(b"\n"))[:-1]
            device, pairing = self.pairing_for(greeting)
        except (OSError, EOFError, ValueError, asyncio.LimitOverrunError):
            return
        # A device that is not paired meets the same steps under a key that nobody has. It learns
        # that this hub does not know it, and the hub learns nothing that it could believe.
        key = pairing.key() if pairing else keyed.Key(os.urandom(32))
        challenge = keyed.challenge()
        writer.write(challenge + b"\n")
        transport = KeyedTransport(reader, writer, keyed.Session(key, greeting, challenge))
        reading = asyncio.create_task(transport.read_lines())
        connection = asyncio.current_task()
        assert connection
        try:
            with suppress(SixfourError):
                await follow(
                    self._hub,
                    transport,
                    Kind.WIFI,
                    poll_s=POLL_S,
                    device=device,
                    nudge=transport.news,
                    on_attach=lambda _: self._connections.update({connection: pairing}),
                )
        finally:
            reading.cancel()

    def _complain(self, sentence: str) -> None:
        if sentence not in self._complaints:
            self._complaints.add(sentence)
            self._hub.say(sentence)


class _Searches(asyncio.DatagramProtocol):
    """Tells a paired device where the hub is. The answer is shorter than the question.

    On Windows, an answer to a device that has stopped listening comes back as an error in the next
    read. The hub's selector loop passes that to `error_received`, which ignores it, and reads on.
    """

    def __init__(self, listener: Listener) -> None:
        self._listener = listener

    def connection_made(self, transport: Any) -> None:
        self._transport: asyncio.DatagramTransport = transport

    def datagram_received(self, data: bytes, addr: tuple[Any, ...]) -> None:
        with suppress(OSError, ValueError):
            _, pairing = self._listener.pairing_for(data)
            if pairing:
                session = keyed.Session(pairing.key(), data)
                answer = session.seal(keyed.FOUND, _address_facing(addr).encode())
                self._transport.sendto(answer + b"\n", addr)


def endpoints(paired: set[Pairing]) -> set[Endpoint]:
    """Every address, since a laptop's changes; but only loopback for simulators."""
    public = {pairing.port for pairing in paired if not pairing.is_local()}
    return {(_EVERY_ADDRESS if each.port in public else LOOPBACK, each.port) for each in paired}


def _address_facing(peer: tuple[Any, ...]) -> str:
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(peer)  # sends nothing: it only makes the system pick a route
        return str(probe.getsockname()[0])
