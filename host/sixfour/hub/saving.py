"""Keeps the history in step with every table."""

import asyncio
import time
from collections.abc import Callable, Coroutine, Mapping
from contextlib import AbstractContextManager, nullcontext, suppress
from typing import Any, TypeVar

from msgspec.structs import replace

from sixfour.device.discovery import connect_to_log
from sixfour.errors import DeviceError
from sixfour.history import Database, name_tonight
from sixfour.history.edits.at_table import Reach
from sixfour.history.edits.corrections import Correction, last_correction
from sixfour.history.games.live import seat_players
from sixfour.history.logs.sync import Device
from sixfour.hub.copier import BlockingTable, Copier
from sixfour.hub.database import DatabaseWorker
from sixfour.hub.table import Table

Result = TypeVar("Result")

RETRY_S = 2.0
_NAMES_LAST_S = 60  # tonight's names run out by the clock, with nothing written
_MOST_THREADS = 16


class History:
    """The history as a hub uses it: a copier for each table, and the edits that pages make."""

    def __init__(
        self,
        database: DatabaseWorker,
        tables: Mapping[str, Table],
        spawn: Callable[[Coroutine[Any, Any, None]], object],
        on_synced: Callable[[Table], None],
    ) -> None:
        self._database = database
        self._tables = tables
        self._spawn = spawn
        self._on_synced = on_synced
        self._checkpointed: object = None
        self._copiers: dict[str, Copier] = {}
        self._threads = asyncio.Semaphore(_MOST_THREADS)
        self._revision = (1, 0)
        self._read_at = time.monotonic()

    async def edit(self, job: Callable[[Database, Reach], Result]) -> Result:
        """Run a job that changes the history. When this returns, the tables show the change.

        The job may use `reach(log, device)` as a command uses `connect_to_log`.
        """
        loop = asyncio.get_running_loop()
        here = [table for table in self._tables.values() if not table.state.gone]

        def reach(log: str, device: str) -> AbstractContextManager[Device]:
            for table in here:
                if table.state.log == log and device in ("", table.device):
                    return nullcontext(BlockingTable(table, loop))
            return connect_to_log(log, device, folder=self._database.path.parent)

        result = await self._database.run_long(lambda db: job(db, reach))
        await self.look_for_changes()
        return result

    async def sync(self, table: Table) -> None:
        """Returns when the history holds all that the table has logged."""
        while await self._update(self._copier(table), copy=True):
            pass

    async def name_seats(
        self,
        table: Table,
        names: Mapping[str, str],
        applies: str | None = None,
        *,
        from_hand: int | None = None,
        stamp: str | None = None,
        after: int | None = None,
        respell: bool = False,
        preview: bool = False,
    ) -> Correction:
        """As `seat_players`, or with no `applies` as `name_tonight`.

        The sync comes first, to tell games that were played from games to come.
        """
        try:
            await self.sync(table)
            away = False
        except DeviceError:
            away = True
        log, device = table.state.log, table.device or ""
        if not log:
            raise DeviceError("plug the scorekeeper in first: tonight's names go with it")

        def name(db: Database) -> Correction:
            if applies is None:
                return name_tonight(db, log, names, table=device, away=away)
            return seat_players(
                db, log, names, applies,
                table=device, away=away, from_hand=from_hand, stamp=stamp, after=after,
                respell=respell, preview=preview,
            )  # fmt: skip

        async with self._threads:
            correction = await self._database.run(name)
        await self._update(self._copier(table), copy=False)
        return correction

    def notice(self, table: Table) -> None:
        """Copy whatever is new at the table, soon."""
        copier, state = self._copier(table), table.state
        position = (state.log, state.last, table.gaps)
        if not state.gone and position != copier.noticed:
            copier.noticed = position
            copier.waiting_since = copier.waiting_since or time.time()
            copier.wake(copy=True)

    async def look_for_changes(self) -> None:
        """Show the tables what has changed in the history, such as names, or a deleted file."""
        if not self._copiers:
            return
        with suppress(Exception):  # each table's own copying reports a history that is unusable
            before, self._revision = self._revision, await self._database.run(self._read_revision)
            if before != self._revision or time.monotonic() - self._read_at > _NAMES_LAST_S:
                self._read_at = time.monotonic()
                await self._read_again(is_new_file=before[0] != self._revision[0])

    async def _read_again(self, is_new_file: bool) -> None:
        """One table at a time, so that a result does not queue behind a whole hall's reads."""
        for copier in list(self._copiers.values()):
            if is_new_file or copier.turn.locked():
                copier.wake(copy=is_new_file)
            else:
                await self._update(copier, copy=False)

    async def close(self) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._database.close(), RETRY_S)

    def _read_revision(self, db: Database) -> tuple[int, int]:
        """Which file this is, and its latest correction."""
        if (written := db.revision()) != self._checkpointed:
            db.fold_in_log()  # a hub runs for hours, and may never get to close the file
            self._checkpointed = written
        return self._database.openings, last_correction(db)

    def _copier(self, table: Table) -> Copier:
        if table.id not in self._copiers:
            self._copiers[table.id] = copier = Copier(table, self._database)
            self._spawn(self._keep_up(copier))
        return self._copiers[table.id]

    async def _keep_up(self, copier: Copier) -> None:
        table = copier.table
        while True:
            await copier.woken.wait()
            copier.woken.clear()
            copy, copier.copy_wanted = copier.copy_wanted and not table.state.gone, False
            links = table.attachments
            try:
                if await self._update(copier, copy):
                    copier.wake(copy=True)
            except Exception as error:  # whatever is wrong with the history, the score goes on
                if isinstance(error, DeviceError):
                    await asyncio.sleep(RETRY_S)  # the poller then knows if the table has gone
                # A link that was lost is no fault of the history's, even if the table is back.
                was_lost = table.state.gone or table.attachments != links
                if not (isinstance(error, DeviceError) and was_lost):
                    saved, copied = replace(table.state.saved, hands=[]), table.state.copied
                    table.show_saved(saved, copied, f"Not saving games: {error}")
                    await asyncio.sleep(RETRY_S)
                copier.wake(copy)

    async def _update(self, copier: Copier, copy: bool) -> bool:
        """Returns whether there is more to copy."""
        async with copier.turn, self._threads:
            saved = await self._database.run(copier.copy if copy else copier.read)
            copier.table.show_saved(saved, copier.copied, copier.warning)
        if copy and not copier.behind:
            self._on_synced(copier.table)
        return copy and copier.behind > 0
