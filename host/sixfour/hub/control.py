"""The port by which this user's other commands ask the hub. `device.hubs` is the other end."""

import asyncio
import hmac
import os
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import (
    AbstractAsyncContextManager,
    ExitStack,
    asynccontextmanager,
    nullcontext,
    suppress,
)
from pathlib import Path

import msgspec
from filelock import FileLock

from euchre import EuchreError
from sixfour.device.hubs import VERSION, Answer, Call, OfferedTable, RunningHub, notes_folder
from sixfour.device.requests import Field, Request
from sixfour.errors import DeviceError, SixfourError, UserError
from sixfour.files import private_folder, write_private
from sixfour.hub.table import Attachment, Table
from sixfour.listening import LOOPBACK, listening_socket
from sixfour.tables import table_named

Command = Callable[[msgspec.Raw], Awaitable[object]]
Lender = Callable[[str | None], AbstractAsyncContextManager[None]]

_LONGEST_CALL = 1 << 20
_CALL_WAIT_S = 5


class Control:
    def __init__(self, folder: Path, tables: dict[str, Table], reload: Callable[[], None]) -> None:
        self.commands: dict[str, Command] = {
            "tables": self._offer,
            "why_gone": self._why_gone,
            "reload": self._reload,
        }
        self.lend: Lender = lambda port: nullcontext()
        self.key = secrets.token_urlsafe(16)
        self._folder = folder
        self._tables = tables
        self._reload_tables = reload
        self._callers: set[asyncio.Task[None]] = set()
        self._note: tuple[Path, RunningHub] | None = None

    @asynccontextmanager
    async def listening(self, is_main: bool) -> AsyncIterator[None]:
        listener = listening_socket(LOOPBACK, 0)
        port = listener.getsockname()[1]
        server = await asyncio.start_server(self._accept, sock=listener, limit=_LONGEST_CALL)
        path = notes_folder(self._folder) / f"{os.getpid()}-{port}.json"
        with ExitStack() as stack:
            stack.callback(server.close)
            with suppress(OSError):  # a hub that cannot write there is only harder to find
                private_folder(path.parent.parent)
                lock = private_folder(path.parent) / f"{path.stem}.lock"
                stack.callback(_remove, lock)
                stack.enter_context(FileLock(lock))
                stack.callback(_remove, path)
                self._note = path, RunningHub(VERSION, os.getpid(), port, self.key, is_main, None)
                self.advertise(None)
            try:
                yield
            finally:
                for caller in self._callers:
                    caller.cancel()
                await asyncio.gather(*self._callers, return_exceptions=True)

    def advertise(self, url: str | None) -> None:
        """Write the file by which commands find this hub. `url` is where its pages are."""
        if self._note:
            path, note = self._note
            with suppress(OSError):
                write_private(path, msgspec.json.encode(msgspec.structs.replace(note, url=url)))

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        caller = asyncio.create_task(self._serve(reader, writer))
        self._callers.add(caller)
        caller.add_done_callback(self._callers.discard)
        caller.add_done_callback(lambda _: writer.close())

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        def answer(result: object = None, error: Exception | None = None) -> None:
            raw = msgspec.Raw(msgspec.json.encode(result))
            users_fault = isinstance(error, UserError | EuchreError | msgspec.DecodeError)
            sent = Answer(raw, str(error) if error else None, users_fault)
            writer.write(msgspec.json.encode(sent) + b"\n")

        try:
            line = await asyncio.wait_for(reader.readline(), _CALL_WAIT_S)
            call = msgspec.json.decode(line, type=Call)
        except (OSError, ValueError, msgspec.DecodeError, RecursionError):
            return
        if not hmac.compare_digest(call.key.encode(), self.key.encode()):
            return
        try:
            if call.command == "relay":
                table, attachment = self._own_link(msgspec.json.decode(call.arguments, type=str))
                answer()
                await _relay(table, attachment, reader, writer)
            elif call.command == "lend":
                async with self.lend(msgspec.json.decode(call.arguments, type=str | None)):
                    answer()
                    with suppress(OSError):
                        await reader.read(1)
            elif call.command in self.commands:
                answer(await self.commands[call.command](call.arguments))
            else:
                raise DeviceError("the running sixfour cannot do that; stop it, and start it again")
        except (SixfourError, EuchreError, msgspec.DecodeError) as error:
            answer(error=error)

    async def _offer(self, arguments: msgspec.Raw) -> list[OfferedTable]:
        return [
            OfferedTable(table.id, table.name, own.kind, own.link.port, table.state.log)
            for table in self._tables.values()
            if (own := _own_attachment(table))
        ]

    async def _why_gone(self, arguments: msgspec.Raw) -> str:
        name = msgspec.json.decode(arguments, type=str)
        return table_named(name, self._tables.values()).why_gone()

    async def _reload(self, arguments: msgspec.Raw) -> None:
        self._reload_tables()

    def _own_link(self, table_id: str) -> tuple[Table, Attachment]:
        table = self._tables.get(table_id)
        if not table or not (attachment := _own_attachment(table)):
            raise DeviceError("that table has just gone; try again")
        return table, attachment


def _own_attachment(table: Table) -> Attachment | None:
    """Offering a relayed link on would let two hubs relay each other for ever."""
    return next((each for each in table.attachments if not each.relayed), None)


async def _relay(
    table: Table, attachment: Attachment, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
) -> None:
    """Pass a command's requests to one link only, so that those for USB never go over Wi-Fi."""
    # Closing the connection tells the command that the table is lost.
    with suppress(OSError, ValueError, msgspec.DecodeError, SixfourError):
        while line := await reader.readline():
            request = Request(msgspec.json.decode(line, type=dict[str, Field]))
            reply = await table.relay(request, attachment.link)
            writer.write(msgspec.json.encode({"id": request.fields.get("id"), **reply}) + b"\n")
            await writer.drain()


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()
