"""Asks a device for the pages that the database lacks. Each page is one transaction."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Protocol

import msgspec

from euchre import EuchreError, Game
from euchre.entries import UNDO
from scorekeeper.storage.journal import PAGE_RECORDS
from sixfour.errors import DeviceError
from sixfour.history.logs import branches
from sixfour.history.logs.breaks import list_breaks
from sixfour.history.logs.mirror import LONGEST_SKIP, LogMirror, Page
from sixfour.history.logs.records import Record, SyncInfo
from sixfour.history.people import seating
from sixfour.history.store.database import Database

MAX_POLL_GAP_S = 10  # after a longer pause, such as a laptop's sleep, nobody was watching
_MOST_IDLE_REQUESTS = 20

_RecordNumber = Annotated[int, msgspec.Meta(ge=0, lt=1 << 40)]


class Device(Protocol):
    """A `Link`, or the simulator's `Table`."""

    def ask(self, cmd: str, **fields: Any) -> dict[str, Any]: ...


@dataclass
class Synced:
    """What one call of `Syncer.sync` did."""

    log: str = ""
    last: int = 0  # the number of the device's last record
    records: int = 0  # how many were added
    behind: int = 0  # how many are left for the next call
    changed: bool = False  # something was written
    notices: list[str] = field(default_factory=list)  # a sentence for each break that was found


class _SentPage(msgspec.Struct):
    at: _RecordNumber
    snapshot: str
    entries: list[Annotated[str, msgspec.Meta(pattern=r"^[ -~]+\Z")]]


class _History(msgspec.Struct):
    log: Annotated[str, msgspec.Meta(pattern=r"^[0-9A-Za-z]+\Z")]
    last: _RecordNumber
    page: _SentPage | None = None


class Syncer:
    """Copies one table's log. A live view keeps its syncer, which remembers when it last asked.

    `table` is the device's lasting id, if it has one. `virtual` marks the simulator's games. `log`
    is the log that the table is thought to have, which saves a request.
    """

    def __init__(self, db: Database, table: str = "", virtual: bool = False, log: str = "") -> None:
        self._db = db
        self.table = table
        self._virtual = virtual
        self._caught_up: tuple[float, Record | None] | None = None  # when, and where
        with db.reading():
            sql = "SELECT log FROM sources ORDER BY device = ? DESC, record DESC"
            self._log: str = log or db.value(sql, table) or ""

    @classmethod
    def greeted(cls, db: Database, hello: Mapping[str, object]) -> "Syncer":
        """For the table that gave this reply to `hello`."""
        table, log = str(hello.get("device") or ""), str(hello.get("log") or "")
        return cls(db, table, virtual=hello.get("board") == "simulator", log=log)

    def sync(
        self,
        device: Device,
        watching: bool = False,
        max_pages: int | None = None,
        *,
        unbroken: bool = False,
    ) -> Synced:
        """Copy what is new, or `max_pages` of it. With nothing new: one request, and no write.

        With `watching`, entries made since the previous call get the present time, provided that
        call caught up and was moments ago. So a live view can pass it on every call. With
        `unbroken`, the caller has watched the table ever since the history last caught up with it.
        """
        self._db.require_in_place()
        now, caught_up, self._caught_up = self._db.clock(), self._caught_up, None
        then, left_at = caught_up or (None, None)
        live = watching and (unbroken or (then is not None and 0 <= now - then <= MAX_POLL_GAP_S))
        mirror = self._mirror()
        synced, pages, idle, trusted = Synced(), 0, 0, live and mirror.last == left_at
        while (idle := idle + 1) <= _MOST_IDLE_REQUESTS:
            # Asking for the last record again shows whether the device still has the same one.
            reply, page = _history(device, mirror.number if trusted else mirror.number - 1)
            if reply.log != self._log:
                self._log, live, trusted = reply.log, False, False
                mirror = self._mirror()
                continue
            synced.log, synced.last, trusted = reply.log, reply.last, True
            synced.changed |= self._update_source(mirror, reply.last)
            before = mirror.last
            sync_info = SyncInfo.local(0, int(now) if live else None, int(now))
            self._copy(device, mirror, page, synced, sync_info)
            mirror = self._mirror()
            if mirror.last != before:
                pages, idle = pages + 1, 0
            synced.behind = max(reply.last - mirror.number, 0)
            with self._db.reading():
                if mirror.is_at(reply.last):
                    self._caught_up = now, mirror.last
                    return synced
            if max_pages is not None and pages >= max_pages:
                return synced
        raise _garbled()

    def _mirror(self) -> LogMirror:
        with self._db.reading():
            return LogMirror(self._db, self._log, self.table)

    def _update_source(self, mirror: LogMirror, last: int) -> bool:
        """Store a known table's id, or its return from being away. Returns whether it wrote."""
        source = mirror.source
        if not source:
            return False
        news = self.table > source.device or self._virtual > source.virtual
        with self._db.reading():
            if not news and not seating.awaits_return(self._db, source):
                return False
        with self._db.writing():
            branches.add_source(self._db, self._log, self.table, self._virtual)
            seating.note_return(self._db, source, last if last > mirror.number else 0)
        return True

    def _copy(
        self,
        device: Device,
        mirror: LogMirror,
        page: Page | None,
        synced: Synced,
        sync_info: SyncInfo,
    ) -> None:
        """Store `page`, or the page at which the device's log parts from the history's."""
        db, last = self._db, synced.last
        with db.reading():
            if mirror.is_at(last) and (not page or (mirror.continues(page) and page.end() == last)):
                return
        if last < mirror.number:
            page = self._page_after(device, last - 1)
        page = page or self._present(device, last)
        if not page:
            return
        page, follows = self._first_unknown(device, mirror, page)
        ending = None
        if UNDO in page.entries:
            after = (
                self._page_after(device, page.end())
                if page.end() < last
                else self._present(device, last)
            )
            if not after and page.end() == last:
                return  # the table has played on, so ask again
            ending = after.snapshot if after and after.at == page.end() else None
        with db.writing():
            if LogMirror(db, self._log, self.table).last != mirror.last:
                return  # another process synced meanwhile, so the page may be stale
            source = branches.add_source(db, self._log, self.table, self._virtual)
            known = db.value("SELECT count(*) FROM breaks")
            synced.records += mirror.take(
                page, follows, ending, sync_info._replace(source=source.id), last
            )
            synced.changed = True
            synced.notices += [each["message"] for each in list_breaks(db)[known:]]

    def _first_unknown(
        self, device: Device, mirror: LogMirror, page: Page
    ) -> tuple[Page, Record | None]:
        """The first page that the history lacks, and the last record of the page before it."""
        with self._db.reading():
            if mirror.continues(page):
                return page, None
        while earlier := self._page_before(device, page):
            with self._db.reading():
                if end := mirror.end_of(earlier):
                    return page, end
            page = earlier
        return page, None

    def _page_before(self, device: Device, page: Page) -> Page | None:
        for after in range(
            page.at - 1, max(page.at - LONGEST_SKIP - PAGE_RECORDS, -PAGE_RECORDS), -PAGE_RECORDS
        ):
            earlier = self._page_after(device, after)
            if earlier and earlier.at < page.at:
                return earlier
        return None

    def _page_after(self, device: Device, record: int) -> Page | None:
        reply, page = _history(device, record)
        return page if reply.log == self._log else None

    def _present(self, device: Device, last: int) -> Page | None:
        """The game as it stands, as a page of no entries. None if it has moved on from `last`."""
        status = device.ask("status")
        if (status.get("log"), status.get("last")) != (self._log, last):
            return None
        return _page(last, status.get("snapshot"), [])


def _history(device: Device, after: int) -> tuple[_History, Page | None]:
    after = max(after, 0)
    try:
        reply = msgspec.convert(device.ask("history", after=after), _History)
    except msgspec.ValidationError as error:
        raise _garbled() from error
    page = _page(reply.page.at, reply.page.snapshot, reply.page.entries) if reply.page else None
    if page and not after < page.end() <= reply.last:
        raise _garbled()
    return reply, page


def _page(at: int, snapshot: object, entries: list[str]) -> Page:
    try:
        return Page(at, Game.restore(str(snapshot)).snapshot(), entries)
    except EuchreError as error:
        raise _garbled() from error


def _garbled() -> DeviceError:
    return DeviceError(
        "the scorekeeper sent history that this tool cannot read; try again, or update sixfour"
    )
