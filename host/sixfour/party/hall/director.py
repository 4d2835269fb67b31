"""Runs the night in play on a hub's tables.

It keeps nothing that matters in memory. Commands and pages only store facts and edits; each pass
here reads them, links the games that the tables have logged, and brings the tables into line. So a
hub that was killed goes on where it was, and a command needs no hub.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from sixfour.errors import SixfourError
from sixfour.history import Database
from sixfour.hub.hub import Hub
from sixfour.hub.table import Table
from sixfour.latest import Latest
from sixfour.party import facts, store
from sixfour.party.facts import LogPosition, Source
from sixfour.party.hall import starting, tables
from sixfour.party.hall.passes import Pass
from sixfour.party.hall.signs import Signs
from sixfour.party.hall.tables import SyncedTable
from sixfour.party.hall.watching import HistoryWatcher
from sixfour.party.night import IDLE_S, Night
from sixfour.party.sheet import Sheet

Result = TypeVar("Result")

_POLL_S = 0.25  # between looks at the round's clock, and at what commands have stored
_RETRY_S = 2.0
_KEEP_TABLES_S = 30 * 60  # after the night's last result
_MOST_STARTING = 2  # tables at once, so that a result never queues behind a whole hall
_SLOW_START_S = 0.5  # after which a table no longer counts among those


class Director:
    def __init__(self, hub: Hub) -> None:
        self.hub = hub
        self.night: Night | None = None
        self.trouble: str | None = None
        self.passes = Latest(0)  # moves whenever the night, a table or the clock may have
        self.changes = Latest(0)  # the same, but not for the clock alone
        self._wake = asyncio.Event()
        self._looking = asyncio.Lock()
        self._watcher = HistoryWatcher()
        self._synced: set[Source] | None = None  # these two are for the next `Pass`
        self._started: list[tuple[float, facts.GameStarted]] = []
        self._busy: set[str] = set()  # the ids of tables that have a request under way
        self._starting: set[str] = set()
        self._given_rules: set[facts.GameStarted] = set()
        self._signs = Signs(hub)
        self._visited = 0.0  # when the organiser last opened a page
        self._played = 0.0  # when the night was last seen to be unfinished

    @property
    def is_tonight(self) -> bool:
        """A night that was never ended must not take over next week's games."""
        return bool(self.night and (self._is_visited() or not self.night.is_idle_at(time.time())))

    def attend(self) -> None:
        """The organiser is looking."""
        if not self.is_tonight:
            self._synced = None
            self._wake.set()
        self._visited = time.time()

    def scorekeeper(self, table: int) -> Table | None:
        return self.hub.tables.get(self.night.scorekeeper_of(table) or "") if self.night else None

    async def load(self, id: str) -> Night:
        return await self.hub.database.run(lambda db: store.load(db, id))

    async def change(self, night: Night, action: Callable[[Night], Result]) -> tuple[Night, Result]:
        """As `store.change`. The action has a thread of its own, since planning takes a second."""
        result = await asyncio.to_thread(action, night)

        def save(db: Database) -> tuple[Night, Result]:
            self._watcher.mark_unread()
            return store.save(db, night, action, result)

        saved = await self.hub.database.run(save)
        await self.tonight()
        return saved

    async def tonight(self) -> Night | None:
        """With all that has been stored, by whichever process."""
        await self._look()
        return self.night

    async def run(self) -> None:
        self.hub.on_synced.append(self._note_sync)
        self.hub.on_change.append(self._note_change)
        while True:
            try:
                await self._look()
            except SixfourError as error:  # such as a full disk: the tables play on
                self.trouble = str(error)
                self.changes.set(self.changes.value + 1)
                await asyncio.sleep(_RETRY_S)
            with suppress(TimeoutError):
                async with asyncio.timeout(_POLL_S):
                    await self._wake.wait()

    async def _look(self) -> None:
        async with self._looking:
            is_woken = self._wake.is_set() or bool(self.trouble)
            self._wake.clear()
            has_news = partial(self._watcher.has_news, in_play=self.night)
            if is_woken or self._is_on_the_clock() or await self.hub.database.run(has_news):
                before = _version(self.night)
                is_edited = await self._make_pass()
                self.trouble = None
                if is_woken or is_edited or _version(self.night) != before:
                    self.changes.set(self.changes.value + 1)
                self.passes.set(self.passes.value + 1)
            self._signs.show(self.night if self._is_directing() else None)

    def _note_sync(self, table: Table) -> None:
        if self._synced is not None and (position := position_of(table)):
            self._synced.add(position.source)
        self._wake_for_a_table()

    def _note_change(self, table: Table) -> None:
        if table.state.gone or table.id not in self.hub.tables:
            self._wake_for_a_table()

    def _wake_for_a_table(self) -> None:
        if self.night and (self.is_tonight or not self.night.current):
            self._wake.set()

    async def _make_pass(self) -> bool:
        """Returns whether the history had been edited since the last one."""
        synced = {each.id: each for each in map(self._if_synced, self.hub.tables.values()) if each}
        this = Pass(
            started=list(self._started),
            tables=synced,
            most_starts=_MOST_STARTING - len(self._starting),
            is_visited=self._is_visited(),
            previous=self.night,
            synced=self._synced,
        )
        self._synced = set()

        def make(db: Database) -> tuple[Night | None, list[tuple[Sheet, SyncedTable]], bool]:
            id, is_edited = self._watcher.read(db)
            night, waiting = this.make(db, id, is_edited) if id else (None, [])
            self._watcher.mark_read(db, night)
            return night, waiting, is_edited

        try:
            self.night, waiting, is_edited = await self.hub.database.run(make)
        except SixfourError:
            self._synced = None  # since it is not known which logs were read
            raise
        del self._started[: len(this.started)]
        if night := self.night:
            for sheet, table in waiting:
                self._starting.add(table.id)
                self._send(table.id, partial(self._start_game, night, sheet, table))
            if self._is_directing():
                self._set_rules_of_adopted_games(night, synced)
        return is_edited

    def _if_synced(self, table: Table) -> SyncedTable | None:
        state, position = table.state, position_of(table)
        if (
            state.game
            and position
            and state.is_copied
            and not state.gone
            and table.id not in self._busy
        ):
            return SyncedTable(table.id, table.name, position, state.game)
        return None

    def _send(self, id: str, job: Callable[[], Awaitable[None]]) -> None:
        """Each table has its own job, so that a silent one holds up no other."""

        def make_way() -> None:
            self._starting.discard(id)
            self._wake.set()

        async def send() -> None:
            slow = asyncio.get_running_loop().call_later(_SLOW_START_S, make_way)
            try:
                await job()
            except (SixfourError, KeyError):  # the table has gone, or been forgotten
                await asyncio.sleep(_RETRY_S)
            finally:
                slow.cancel()
                self._busy.discard(id)
                make_way()

        self._busy.add(id)
        self.hub.spawn(send())

    async def _start_game(self, night: Night, sheet: Sheet, synced: SyncedTable) -> None:
        started, table = night.rounds[-1], self.hub.tables[synced.id]
        last = await starting.start_game(table, synced.game, started.rules, synced.position.record)
        if last is not None:
            fact = facts.GameStarted(sheet.round, sheet.table, synced.position.at(last))
            self._started.append((started.time, fact))

    def _set_rules_of_adopted_games(self, night: Night, synced: dict[str, SyncedTable]) -> None:
        for sheet, each in tables.in_reach(night, synced):
            started = sheet.started
            if started and started.adopted and not (sheet.result or started in self._given_rules):
                self._given_rules.add(started)
                table, rules = self.hub.tables[each.id], night.rounds[-1].rules
                self._send(each.id, partial(starting.set_rules, table, each.game, rules))

    def _is_visited(self) -> bool:
        return abs(time.time() - self._visited) < IDLE_S

    def _is_on_the_clock(self) -> bool:
        current = self.night.current if self.night else None
        return bool(current and current.ends and current.waiting_for() and self.is_tonight)

    def _is_directing(self) -> bool:
        if not self.night or self.night.is_ended or not self.is_tonight:
            return False
        if not self.night.is_over:
            self._played = time.time()
        return time.time() - max(self._played, self.night.attended) < _KEEP_TABLES_S


def _version(night: Night | None) -> object:
    return night and (night.id, night.last_note)


def position_of(table: Table) -> LogPosition | None:
    device = table.hello.device if table.hello else None
    return LogPosition(table.state.log, device or "", table.state.last) if table.state.log else None
