"""The views that are not one fixed table's: the board of all tables, and of the only one."""

import asyncio
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from sixfour.errors import DeviceError, UserError
from sixfour.hub.hub import Hub
from sixfour.hub.table import Table
from sixfour.hub.view import BoardView
from sixfour.latest import Latest
from sixfour.tables import list_names, table_named

_BETWEEN_BOARDS_S = 0.1  # a hall's board is large, and every press in the hall changes it


class AllTables(msgspec.Struct, frozen=True):
    gone: str | None  # why there is no table
    tables: list[BoardView]  # without their hands


class Overview:
    """`chosen` is the table called `name`, or else the first that is connected."""

    def __init__(self, hub: Hub, name: str | None = None) -> None:
        self._hub = hub
        self._name = name
        self._changed = asyncio.Event()
        self.chosen = Latest(self._chosen_view())
        self.all = Latest(self._all_tables())
        hub.on_change.append(lambda table: self._update())
        hub.spawn(self._follow_absence())
        hub.spawn(self._keep_board())

    def chosen_table(self) -> Table | None:
        tables = self._hub.on_show()
        if self._name is None:
            return min(tables, key=lambda table: bool(table.state.gone), default=None)
        with suppress(UserError):
            return table_named(self._name, tables)
        return None

    def only_table(self, name: str | None) -> Table:
        """The table that a request names, or else the only one."""
        if name:
            return self._hub.find(name)
        tables = self._hub.on_show()
        if len(tables) > 1:
            raise UserError(f"there are several tables: {list_names(tables)}; add ?table=NAME")
        if not tables:
            raise DeviceError("plug the scorekeeper in first")
        return tables[0]

    def _chosen_view(self) -> BoardView:
        table = self.chosen_table()
        if not table:
            return BoardView(gone=self._hub.absence.value)
        return replace(table.view.value, has_others=len(self._hub.on_show()) > 1)

    def _all_tables(self) -> AllTables:
        tables = [replace(table.view.value, hands=[]) for table in self._hub.on_show()]
        return AllTables(None if tables else self._hub.absence.value, tables)

    def _update(self) -> None:
        self.chosen.set(self._chosen_view())
        self._changed.set()

    async def _follow_absence(self) -> None:
        async for _ in self._hub.absence.follow():
            self._update()

    async def _keep_board(self) -> None:
        while True:
            await self._changed.wait()
            self._changed.clear()
            self.all.set(self._all_tables())
            await asyncio.sleep(_BETWEEN_BOARDS_S)
