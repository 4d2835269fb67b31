"""Phone tables: the firmware's scorer, journal and protocol, run in the hub with no pods."""

import asyncio
import time
from collections.abc import Callable
from pathlib import Path

from scorekeeper.links.commands import GameCommands
from scorekeeper.links.protocol import Protocol
from scorekeeper.scorer import Scorer
from scorekeeper.storage.journal import Journal
from sixfour.hub.hub import Hub
from sixfour.hub.links.link import AsyncLink, InProcess
from sixfour.hub.table import Table
from sixfour.tables import Kind

SAVE_RETRY_S = 1.0


class PhoneScorekeeper:
    """The scorer is told the time with each request, so an idle table costs nothing."""

    def __init__(self, folder: Path, table_id: str, clock: Callable[[], float]) -> None:
        folder.parent.mkdir(parents=True, exist_ok=True)
        self._journal = Journal(str(folder))
        self.scorer = Scorer(self._journal)
        commands = GameCommands(self.scorer, {"device": table_id, "board": "phone"})
        self._protocol = Protocol(commands.by_name())
        self._clock = clock
        self._told_ms = self._now_ms()

    def answer(self, line: bytes) -> bytes:
        """An entry is on disk before its reply, so no phone shows one that a kill could lose."""
        now_ms = self._now_ms()
        self.scorer.tick(now_ms - self._told_ms)
        self._told_ms = now_ms
        reply = self._protocol.answer(line)
        if self._journal.needs_archiving:
            self._journal.tidy()
        return reply

    def retry_saving(self) -> bool:
        """Save again if the last save failed. Returns whether every entry is now on disk."""
        if self._journal.fault:
            self._journal.save()
            self._journal.tidy()
        return not self._journal.fault

    def _now_ms(self) -> int:
        return round(self._clock() * 1000)


async def open_phone_table(hub: Hub, table: Table) -> None:
    """Take up a phone table's game where its journal left off."""
    scorekeeper = PhoneScorekeeper(hub.folder / "phones" / table.id, table.id, time.monotonic)
    await table.attach(AsyncLink(InProcess(scorekeeper.answer)), Kind.PHONE)
    hub.spawn(_retry_failed_saves(hub, table, scorekeeper))


async def _retry_failed_saves(hub: Hub, table: Table, scorekeeper: PhoneScorekeeper) -> None:
    """A full disk may be cleared after the last press, and must be tried once more at Ctrl-C."""
    try:
        async for _ in table.view.follow():
            while not table.state.can_save:
                await asyncio.sleep(SAVE_RETRY_S)
                scorekeeper.retry_saving()
                await table.refresh()
    finally:
        if not scorekeeper.retry_saving():
            hub.say(f"The latest entries of {table.name} could not be saved. Is the disk full?")


async def add_phone_table(hub: Hub, name: str | None = None) -> Table:
    table = hub.add_table(Kind.PHONE, name)
    await open_phone_table(hub, table)
    return table


def phone_tables(hub: Hub) -> list[Table]:
    """Oldest first."""
    return [table for table in hub.tables.values() if table.kind is Kind.PHONE]
