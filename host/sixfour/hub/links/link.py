"""The hub's links: the commands' protocol, on the event loop, over any transport."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Protocol

from sixfour.device import link as blocking
from sixfour.device.replies import Hello, Reply, read
from sixfour.device.requests import (
    ATTEMPTS,
    Client,
    Field,
    NoAnswer,
    Request,
    check_hello,
    fell_silent,
)
from sixfour.device.transport import Transport
from sixfour.errors import DeviceError, UserError


class AsyncTransport(Protocol):
    """Lines have no line ending. Both calls raise `DeviceError` once the other end has gone."""

    @property
    def port(self) -> str: ...
    async def send(self, line: bytes) -> None: ...
    async def receive(self) -> bytes: ...


class AsyncLink:
    """One request at a time, in the order asked."""

    def __init__(self, transport: AsyncTransport) -> None:
        self.port = transport.port
        self._transport = transport
        self._client = Client()
        self._turn = asyncio.Lock()
        self._failure: DeviceError | None = None

    async def greet(self) -> Hello:
        try:
            hello = await self.ask("hello")
        except (NoAnswer, UserError):
            hello = {}
        return read(Hello, check_hello(hello, self.port))

    async def ask(self, cmd: str, **fields: Field) -> Reply:
        request = self._client.request(cmd, fields)
        return request.accept(await self.exchange(request))

    async def exchange(self, request: Request) -> Reply:
        """The reply, even if it is an error. Once one request has failed, all fail at once."""
        async with self._turn:
            for _ in range(ATTEMPTS):
                if self._failure:
                    break
                try:
                    async with asyncio.timeout(blocking.REPLY_WAIT_S):
                        return await self._send_and_wait(request)
                except TimeoutError:
                    continue
                except DeviceError as error:
                    self._failure = error
            self._failure = self._failure or fell_silent(self.port)
            raise self._failure

    async def _send_and_wait(self, request: Request) -> Reply:
        await self._transport.send(request.line)
        while (reply := request.reply_in(await self._transport.receive())) is None:
            await asyncio.sleep(0)  # a flood of noise must not keep the loop to itself
        return reply


class InProcess:
    """A table in the hub's own process, which answers each line at once."""

    port = "this computer"

    def __init__(self, answer: Callable[[bytes], bytes]) -> None:
        self._answer = answer
        self._replies: asyncio.Queue[bytes] = asyncio.Queue()

    async def send(self, line: bytes) -> None:
        self._replies.put_nowait(self._answer(line))

    async def receive(self) -> bytes:
        return await self._replies.get()


class InThread:
    """A transport that blocks, as a serial port does, with a thread of its own."""

    def __init__(self, port: str, open_transport: Callable[[], Transport]) -> None:
        self.port = port
        self._thread = ThreadPoolExecutor(1, thread_name_prefix=port)
        self._opened: Future[Transport] = self._thread.submit(open_transport)

    async def send(self, line: bytes) -> None:
        await self._call(lambda transport: transport.send(line))

    async def receive(self) -> bytes:
        while (line := await self._call(lambda transport: transport.receive())) is None:
            pass
        return line

    async def __aenter__(self) -> "InThread":
        try:
            await self._call(lambda transport: None)
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        """Waits until the port is free, so that it can be lent."""
        closed = self._thread.submit(self._close)
        self._thread.shutdown(wait=False)
        await asyncio.shield(asyncio.wrap_future(closed))

    async def _call(self, job: Callable[[Transport], bytes | None]) -> bytes | None:
        try:
            done = self._thread.submit(lambda: job(self._opened.result()))
        except RuntimeError as error:
            raise DeviceError(f"{self.port} has been closed") from error
        return await asyncio.wrap_future(done)

    def _close(self) -> None:
        if not self._opened.exception():
            self._opened.result().close()
