"""Copies one table's log into the history, from a database job's thread."""

import asyncio
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

from sixfour.device.replies import LogEnd, Reply
from sixfour.device.requests import Field
from sixfour.errors import DeviceError
from sixfour.history import Database, Syncer
from sixfour.history.games.live import SavedGame, table_state
from sixfour.history.logs.sync import MAX_POLL_GAP_S
from sixfour.hub.database import DatabaseWorker
from sixfour.hub.table import Table

_PAGES_AT_ONCE = 4


class BlockingTable:
    """Lets a database job ask a table from the job's thread. Each wait runs inside `waiting`."""

    def __init__(
        self,
        table: Table,
        loop: asyncio.AbstractEventLoop,
        waiting: Callable[[], AbstractContextManager[None]] = nullcontext,
    ) -> None:
        self._table = table
        self._loop = loop
        self._waiting = waiting

    def ask(self, cmd: str, **fields: Field) -> Reply:
        with self._waiting():
            asking = self._table.ask(cmd, **fields)
            try:
                return asyncio.run_coroutine_threadsafe(asking, self._loop).result()
            except RuntimeError:  # the hub has stopped
                asking.close()
                raise


class Copier:
    """Copies one table's log. `copy` and `read` run in a thread, one at a time."""

    def __init__(self, table: Table, database: DatabaseWorker) -> None:
        self.table = table
        self.turn = asyncio.Lock()
        self.woken = asyncio.Event()
        self.copy_wanted = False
        self.noticed = ("", 0, 0)  # the table's log, last record and gaps, when last woken
        self.waiting_since = 0.0  # when the oldest change that has not been copied was noticed
        self.behind = 0  # how many records are still to be copied
        self._device = BlockingTable(table, asyncio.get_running_loop(), database.waiting)
        self._syncer: Syncer | None = None
        self._syncer_for: object = None
        self.copied = LogEnd("", 0)
        self._caught_up_after_gaps: int | None = None
        self._notice: str | None = None

    def wake(self, copy: bool) -> None:
        self.copy_wanted |= copy
        self.woken.set()

    def copy(self, db: Database) -> SavedGame:
        """An entry gets the present time only if the hub has been watching, and is not late."""
        gaps, hello = self.table.gaps, self.table.hello
        since, self.waiting_since = self.waiting_since or time.time(), 0.0
        before, self._caught_up_after_gaps = self._caught_up_after_gaps, None
        if not hello:
            raise DeviceError(self.table.why_gone())
        if not self._syncer or self._syncer_for != (db, hello):
            virtual = hello.board == "simulator"
            self._syncer = Syncer(db, hello.device or "", virtual, hello.log)
            self._syncer_for, before = (db, hello), None
        watched = gaps == before and time.time() - since <= MAX_POLL_GAP_S
        synced = self._syncer.sync(self._device, watched, _PAGES_AT_ONCE, unbroken=watched)
        self.copied, self.behind = LogEnd(synced.log, synced.last - synced.behind), synced.behind
        if not synced.behind:
            self._caught_up_after_gaps = gaps
        if synced.notices:
            self._notice = f"History: {synced.notices[-1]}"
        return self.read(db)

    def read(self, db: Database) -> SavedGame:
        if self.behind:  # the newest game in the history is not the one on the table
            return SavedGame()
        return table_state(db, self.copied.log, self._syncer.table if self._syncer else "")

    @property
    def warning(self) -> str | None:
        if self.behind:
            return f"Copying earlier games: {self.behind:,} entries to go"
        return self._notice
