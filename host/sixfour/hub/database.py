"""The hub's one way to the database, for the tables, the pages and a party alike.

Jobs run in threads, so that a slow or locked database delays no score.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from sixfour.history.store.database import Database
from sixfour.hub.running import in_thread

Result = TypeVar("Result")


class DatabaseWorker:
    """The file is opened when it is needed, so one that was refused or deleted is tried again."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.openings = 0  # this count rises when the file has been replaced
        self._turn = threading.Lock()
        self._db: Database | None = None

    async def run(self, job: Callable[[Database], Result]) -> Result:
        """Run a job on the hub's connection. Jobs take turns, so each should be short."""

        def work() -> Result:
            with self._turn:
                return job(self._open())

        return await in_thread(work)

    async def run_long(self, job: Callable[[Database], Result]) -> Result:
        """Run a job that may take seconds, such as the statistics, on a connection of its own."""

        def work() -> Result:
            with Database(self.path) as db:
                return job(db)

        return await in_thread(work)

    @contextmanager
    def waiting(self) -> Iterator[None]:
        """Inside `run`, and outside any transaction: give up the turn to wait for a table."""
        self._turn.release()
        try:
            yield
        finally:
            self._turn.acquire()

    async def close(self) -> None:
        def work() -> None:
            with self._turn:
                self._close()

        await in_thread(work)

    def _open(self) -> Database:
        if self._db and self._db.is_replaced():
            self._close()
        if not self._db:
            self._db = Database(self.path)
            self.openings += 1
        return self._db

    def _close(self) -> None:
        if self._db:
            self._db.close()
            self._db = None
