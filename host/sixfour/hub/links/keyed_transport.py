"""The hub's end of one Wi-Fi connection. It makes its tags with the firmware's own code."""

import asyncio

from scorekeeper.wifi import keyed
from sixfour.errors import DeviceError

# A little less than a link waits, so that the reason given is one that suits Wi-Fi.
_REPLY_WAIT_S = 4


class KeyedTransport:
    """Strictly a request and then its reply. `news` is set when the device has something new."""

    def __init__(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, session: keyed.Session
    ) -> None:
        self.port = f"Wi-Fi {(writer.get_extra_info('peername') or ['?'])[0]}"
        self.news = asyncio.Event()
        self._reader = reader
        self._writer = writer
        self._session = session
        self._asked = b""
        self._answered = asyncio.Event()
        self._answered.set()
        self._replies: asyncio.Queue[bytes | None] = asyncio.Queue()  # None once the link is lost
        self._overdue: asyncio.TimerHandle | None = None
        self._lost = False

    async def send(self, line: bytes) -> None:
        if line == self._asked and not (self._answered.is_set() and self._replies.empty()):
            return  # a resend, which TCP has no need of
        await self._answered.wait()
        if self._lost:
            raise self._loss()
        self._asked = line
        self._answered.clear()
        self._overdue = asyncio.get_running_loop().call_later(
            _REPLY_WAIT_S, self._writer.transport.abort
        )
        self._writer.write(self._session.seal(keyed.HUB, line) + b"\n")

    async def receive(self) -> bytes:
        reply = None if self._lost and self._replies.empty() else await self._replies.get()
        if reply is None:
            raise self._loss()
        return reply

    async def read_lines(self) -> None:
        """Run this for as long as the connection is wanted. One wrong line ends it."""
        may_send_news = False  # once after each reply, so that news cannot be replayed either
        try:
            while True:
                line = await self._reader.readuntil(b"\n")
                text = self._session.unseal(keyed.DEVICE, line[:-1])
                if text and not self._answered.is_set():
                    self._end_wait(text)
                elif not text and may_send_news:
                    self.news.set()
                else:
                    break
                may_send_news = bool(text)
        except (OSError, EOFError, ValueError, asyncio.LimitOverrunError):
            pass
        finally:
            self._lost = True
            self._writer.transport.abort()
            self._end_wait(None)
            self.news.set()  # so that the next poll, which finds the loss, is at once

    def _end_wait(self, reply: bytes | None) -> None:
        if self._overdue:
            self._overdue.cancel()
        self._replies.put_nowait(reply)
        self._answered.set()

    def _loss(self) -> DeviceError:
        return DeviceError("lost its Wi-Fi link. It keeps the score, and dials again by itself")
