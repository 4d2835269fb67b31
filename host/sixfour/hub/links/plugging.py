"""Follows scorekeepers as they are plugged in and out, and lends their ports to `flash`."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial

from sixfour.device.discovery import NONE_FOUND, Source, Survey, several_tables, usb_serial_number
from sixfour.device.ports import same_port
from sixfour.device.requests import NoAnswer
from sixfour.errors import DeviceError, SixfourError
from sixfour.hub.hub import Hub
from sixfour.hub.links.link import InThread
from sixfour.hub.links.polling import CLOSED, follow
from sixfour.hub.running import in_thread
from sixfour.hub.table import Table
from sixfour.tables import Kind

SCAN_S = 1.0
RETRY_S = 0.5
STRANGER_RETRY_S = 10  # a Pico that runs something else is left free for its own tools


class PortFollower:
    """Follows `port` alone, or else every Pico, or the simulators while there is no device.

    With `one_table`, it follows the table that a command would: the one called `name`, or the
    only one, even if another hub holds it.
    """

    def __init__(
        self, hub: Hub, port: str | None = None, one_table: bool = False, name: str | None = None
    ) -> None:
        self._hub = hub
        self._port = (port or "").strip()
        self._one_table = one_table
        self._name = name
        self._followers: dict[Source, asyncio.Task[None]] = {}
        self._failures: dict[Source, str] = {}
        self._why_dropped: dict[Source, str] = {}
        self._loans: list[str | None] = []
        self._look_now = asyncio.Event()

    async def run(self) -> None:
        """Raises `UserError` if the port could never be one."""
        self._hub.control.lend = self._lend
        while True:
            self._look_now.clear()
            wanted, absence = await self._search()
            await self._drop([source for source in self._followers if source not in wanted])
            for source in wanted:
                if source not in self._followers and not self._is_lent(source):
                    self._followers[source] = self._hub.spawn(self._keep_following(source))
            if absence:
                self._hub.absence.set(absence)
            with suppress(TimeoutError):
                async with asyncio.timeout(SCAN_S):
                    await self._look_now.wait()

    async def _search(self) -> tuple[list[Source], str]:
        """What to follow, and the reason if the table that is wanted is not among them."""
        survey = Survey(self._hub.folder, self._hub.control.key)
        if self._port:
            return [await in_thread(partial(survey.on_port, self._port))], ""
        if self._one_table:
            return await in_thread(partial(self._search_for_one, survey))
        sources = await in_thread(survey.picos)
        tables = self._hub.tables.values()
        if sources or any(table.kind is Kind.WIFI and table.attachments for table in tables):
            self._put_away_simulators()
        else:
            sources = await in_thread(survey.simulators)
        return sources, "" if sources else NONE_FOUND

    def _search_for_one(self, survey: Survey) -> tuple[list[Source], str]:
        if self._name is not None:
            try:
                return [survey.named(self._name)], ""
            except SixfourError as error:  # a free Pico may yet prove to be the table of that name
                return survey.free_picos(), str(error)
        sources = survey.all_tables()
        if len(relayed := [source for source in sources if source.hub]) > 1:
            return [], str(several_tables(relayed))
        return sources, "" if sources else NONE_FOUND

    async def _keep_following(self, source: Source) -> None:
        while True:
            try:
                await self._follow(source)
            except DeviceError as error:
                self._failures[source] = str(error)
                if self._name is None:
                    self._hub.absence.set("\n".join(self._failures.values()))
                never_answered = isinstance(error, NoAnswer) and not self._port
                await asyncio.sleep(STRANGER_RETRY_S if never_answered else RETRY_S)

    async def _follow(self, source: Source) -> None:
        def attached(table: Table) -> None:
            self._failures.pop(source, None)
            if self._port or self._one_table:  # whichever table was there before has gone for good
                for other in self._hub.on_show():
                    other.put_away()

        number = None
        if _is_own_cable(source):
            number = await in_thread(partial(usb_serial_number, source.port))
        async with InThread(source.port, source.open) as transport:
            await follow(
                self._hub,
                transport,
                source.kind,
                serial_number=number,
                relayed=source.table_id,
                on_attach=attached,
                why_cancelled=lambda: self._why_dropped.pop(source, CLOSED),
            )

    def _put_away_simulators(self) -> None:
        for table in self._hub.on_show():
            if table.kind is Kind.SIMULATOR:
                table.put_away()

    async def _drop(self, sources: list[Source], reason: str = "it was unplugged") -> None:
        followers = [self._followers.pop(source) for source in sources]
        for source, follower in zip(sources, followers, strict=True):
            self._failures.pop(source, None)
            self._why_dropped[source] = reason
            follower.cancel()
        if followers:
            await asyncio.wait(followers)

    @asynccontextmanager
    async def _lend(self, port: str | None) -> AsyncIterator[None]:
        self._loans.append(port)
        try:
            lent = [source for source in self._followers if self._is_lent(source)]
            await self._drop(lent, "another command is using its port")
            yield
        finally:
            self._loans.remove(port)
            self._look_now.set()

    def _is_lent(self, source: Source) -> bool:
        # A board that restarts may come back under a new name, so new ports wait for any loan.
        is_new = source not in self._followers
        return _is_own_cable(source) and any(
            is_new or loan is None or same_port(loan, source.port) for loan in self._loans
        )


def _is_own_cable(source: Source) -> bool:
    return source.kind is Kind.USB and not source.hub
