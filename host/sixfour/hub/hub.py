"""The hub: every table that this process follows, by its lasting id."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock

from sixfour.errors import DeviceError, SixfourError
from sixfour.files import private_folder
from sixfour.hub.control import Control
from sixfour.hub.database import DatabaseWorker
from sixfour.hub.registry import Identity, Registry
from sixfour.hub.saving import History
from sixfour.hub.table import Table
from sixfour.latest import Latest
from sixfour.paths import data_folder, hub_folder
from sixfour.tables import Kind, table_named

LOOK_S = 1.0  # for what other processes have changed
LOOKING = "looking for it"


class Hub:
    """Runs inside `async with`.

    Several hubs may share a data folder, such as a simulator's and `sixfour serve`'s. The first
    that asks to be `main` runs what must not run twice: phone tables, Wi-Fi and a party.
    """

    def __init__(self, folder: Path | None = None, main: bool = False) -> None:
        self.folder = folder or data_folder()
        self.is_main = False
        self.tables: dict[str, Table] = {}
        self.absence = Latest(LOOKING)  # why there is no table, if there is none
        self.on_change: list[Callable[[Table], None]] = []
        self.on_synced: list[Callable[[Table], None]] = []
        self.on_notice: list[Callable[[str], None]] = []
        self.on_secrets: list[Callable[[], None]] = []  # a link may have stopped working
        self.registry = Registry(self.folder)
        self.database = DatabaseWorker(self.folder / "history.sqlite3")
        self.history = History(self.database, self.tables, self.spawn, self._synced)
        self.control = Control(self.folder, self.tables, self.reload)
        self._wants_main = main
        self._jobs: set[asyncio.Task[None]] = set()
        self._failures: asyncio.Queue[BaseException] = asyncio.Queue()
        self._closing = AsyncExitStack()

    async def __aenter__(self) -> "Hub":
        async with AsyncExitStack() as stack:
            if self._wants_main:
                with suppress(OSError):  # another hub is, or the folder cannot be written
                    lock = private_folder(hub_folder(self.folder)) / "main.lock"
                    stack.enter_context(FileLock(lock, blocking=False))
                    self.is_main = True
            stack.push_async_callback(self.history.close)
            stack.push_async_callback(self._stop_jobs)
            await stack.enter_async_context(self.control.listening(self.is_main))
            self._show_records()
            self.spawn(self._poll_for_outside_changes())
            self._closing = stack.pop_all()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._closing.aclose()

    def spawn(self, job: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Run a job until it ends or the hub does. If it fails, `wait` raises its error."""
        task = asyncio.create_task(job)
        self._jobs.add(task)
        task.add_done_callback(self._job_ended)
        return task

    async def wait(self) -> None:
        """Wait until cancelled. If a job fails first, raise its error."""
        raise await self._failures.get()

    def say(self, notice: str) -> None:
        """Tell whoever is at the terminal."""
        for listener in self.on_notice:
            listener(notice)

    def find(self, typed: str) -> Table:
        return table_named(typed, self.tables.values())

    def on_show(self) -> list[Table]:
        """The tables that have been seen since the hub started."""
        return [table for table in self.tables.values() if table.state.game]

    def add_table(self, kind: Kind, name: str | None = None) -> Table:
        record = self.registry.add(kind, name)
        self._show_records()
        return self.tables[record.id]

    def recognise(self, identity: Identity, kind: Kind, relayed: str | None = None) -> Table:
        """Find or add a scorekeeper's table. `relayed` is its id, if another hub has found it."""
        if relayed:
            self.reload()
            if relayed not in self.tables:
                raise DeviceError("that table has been forgotten")
            return self.tables[relayed]
        # One board cannot be on two cables, whatever id it was made with.
        elsewhere = {
            table.id
            for table in self.tables.values()
            if kind is not Kind.WIFI and any(each.kind is kind for each in table.attachments)
        }
        record = self.registry.recognise(identity, kind, elsewhere)
        self._show_records()
        return self.tables[record.id]

    def rename(self, table: Table, name: str) -> None:
        self.registry.rename(table.id, name)
        self._show_records()

    def replace_secret(self, table: Table) -> None:
        self.registry.replace_secret(table.id)
        self._show_records()

    def forget(self, table: Table) -> None:
        self.registry.forget(table.id)
        self._show_records()

    def organiser_secret(self, replace: bool = False) -> str:
        if replace or not self.registry.organiser_secret:
            self.registry.replace_organiser_secret()
            self._show_records()
        return self.registry.organiser_secret

    def reload(self) -> None:
        """Take up what another process has changed in the registry."""
        if self.registry.reload():
            self._show_records()

    def _show_records(self) -> None:
        records = {record.id: record for record in self.registry.tables}
        for forgotten in self.tables.keys() - records.keys():
            self._changed(self.tables.pop(forgotten))
        for record in records.values():
            if record.id in self.tables:
                self.tables[record.id].show_record(record)
            else:
                self.tables[record.id] = Table(record, self._changed)
                self._changed(self.tables[record.id])
        for listener in self.on_secrets:
            listener()

    def _changed(self, table: Table) -> None:
        if table.state.game:
            self.history.notice(table)
        for listener in list(self.on_change):
            listener(table)

    def _synced(self, table: Table) -> None:
        for listener in list(self.on_synced):
            listener(table)

    async def _poll_for_outside_changes(self) -> None:
        while True:
            await asyncio.sleep(LOOK_S)
            with suppress(SixfourError):  # the tables that are known play on
                self.reload()
            await self.history.look_for_changes()

    def _job_ended(self, task: asyncio.Task[None]) -> None:
        self._jobs.discard(task)
        if not task.cancelled() and (error := task.exception()):
            self._failures.put_nowait(error)

    async def _stop_jobs(self) -> None:
        while jobs := list(self._jobs):
            for job in jobs:
                job.cancel()
            await asyncio.wait(jobs)
