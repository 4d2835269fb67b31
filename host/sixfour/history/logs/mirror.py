"""Joins the pages that one table sends on to the history's copy of its log."""

from itertools import takewhile
from typing import NamedTuple

from euchre.entries import UNDO
from scorekeeper.storage.journal import PAGE_RECORDS
from sixfour.history.logs import branches, records
from sixfour.history.logs.breaks import DROPPED, FORGOTTEN, UNREADABLE
from sixfour.history.logs.records import Record, SyncInfo
from sixfour.history.store.queries import Queries

_SKIP = 2 * PAGE_RECORDS  # a device that loses its newest records skips this many numbers
LONGEST_SKIP = 4 * _SKIP


class Page(NamedTuple):
    """As a table sends it: the position after record `at`, and the entries that follow."""

    at: int
    snapshot: str
    entries: list[str]

    def end(self) -> int:
        return self.at + len(self.entries)


class LogMirror:
    """The history's copy of one table's log, as it stood when this object was made."""

    def __init__(self, db: Queries, log: str, table: str) -> None:
        self._db = db
        self._log = log
        self.source = branches.find_source(db, log, table)
        record = self.source and self.source.record
        self.last = records.read(db, record) if record else None
        self.number = self.last.number if self.last else 0

    def is_at(self, number: int) -> bool:
        """Whether the copy ends at that record, in a known position, with its games made."""
        if not (self.last and self.last.number == number and self.last.position):
            return False
        branch = self.source and self.source.branch
        return bool(branch and branches.read_branch(self._db, branch).tip == self.last)

    def continues(self, page: Page) -> bool:
        """Whether the page simply goes on from the last record copied, or repeats it."""
        if not self.last:
            return True
        if not page.at <= self.number <= page.end():
            return False
        start = records.back_to(self._db, self.last, page.at)
        if not start or start.number != page.at:
            return False
        if start.position != page.snapshot:
            return not start.position and start == self.last
        return self._follow(start, page.entries[: self.number - page.at]) == self.last

    def end_of(self, page: Page) -> Record | None:
        """The page's last record, if the history has every one of them already."""
        ends = (self._follow(start, page.entries) for start in self._starts(page, self.last))
        return next(filter(None, ends), None)

    def take(
        self,
        page: Page,
        follows: Record | None,
        ending: str | None,
        sync_info: SyncInfo,
        reported: int,
    ) -> int:
        """Add what is new in `page`, and return how many entries that was.

        `follows` is the end of the device's previous page, if that is not the last record copied.
        `ending` is the device's position after the page, if it was asked. `reported` is the number
        of its last record.
        """
        db = self._db
        known = db.value("SELECT max(id) FROM records") or 0
        start = self._start(page, follows, sync_info)
        db.run("SAVEPOINT page")
        end, added = self._add(start, page, sync_info, trust_undo=True)
        if ending and end.position not in (None, ending):
            # After damage, the device's undo may take back another step than the log's last.
            db.run("ROLLBACK TO page")
            end, added = self._add(start, page, sync_info, trust_undo=False)
        db.run("RELEASE page")
        self._note_forgotten(end, known)
        source = branches.read_source(db, sync_info.source)
        db.run(
            "UPDATE sources SET record = ?, reported = ? WHERE id = ?", end.id, reported, source.id
        )
        if end.id > known or end.number >= reported:  # Otherwise it is repeating old records.
            branches.move_source(db, source, end, known)
        return added

    def _add(
        self, record: Record, page: Page, sync_info: SyncInfo, trust_undo: bool
    ) -> tuple[Record, int]:
        # Two clones that are both watched making the same entry are playing two games.
        sql = "SELECT count(*) > 1 FROM sources WHERE log = ?"
        own = sync_info.seen is not None and self._db.value(sql, self._log)
        added = 0
        for entry in page.entries:
            if (
                not added
                and not (own and record == self.last)
                and (old := self._next(record, entry))
            ):
                record = old
            else:
                record = records.add_entry(
                    self._db, record, entry, sync_info, trust_undo or entry != UNDO
                )
                added += 1
        return record, added

    def _follow(self, start: Record, entries: list[str]) -> Record | None:
        record: Record | None = start
        for entry in entries:
            record = record and self._next(record, entry)
        return record

    def _next(self, record: Record, entry: str) -> Record | None:
        """The record for `entry`, or the mark after it if the entry left the position unknown."""
        found = records.child(self._db, self._log, record, entry, self.source and self.source.id)
        if found and not found.position:
            marks = records.numbered(self._db, self._log, found.number)
            return next((each for each in marks if each.parent == found.id), found)
        return found

    def _starts(self, page: Page, near: Record | None) -> list[Record]:
        """The records that the page could start from, likeliest first."""
        alike = records.numbered(self._db, self._log, page.at)
        alike = [record for record in alike if record.position == page.snapshot]
        on_path = records.back_to(self._db, near, page.at) if len(alike) > 1 else None
        # From a gap on, the log was copied once already, without the records now filled in.
        return sorted(alike, key=lambda record: (not record.is_gap(), record != on_path))

    def _start(self, page: Page, follows: Record | None, sync_info: SyncInfo) -> Record:
        """The record that the page starts from. If the history has none, a mark is added."""
        db, unseen = self._db, sync_info._replace(seen=None)
        if starts := self._starts(page, follows or self.last):
            return starts[0]
        behind = records.back_to(db, follows or self.last, page.at)
        if behind and (kept := self._skipped_from(behind, page, is_last_kept=bool(follows))):
            return records.add(db, kept, page.at, None, page.snapshot, kept.step, unseen)
        # Records copied from a page that the device has since lost are still good.
        if behind and records.fork_of(db, behind, self.last) == behind:
            behind = records.back_to(db, self.last, page.at)
        self._note_gap(behind, page.at)
        return records.add(db, behind, page.at, None, page.snapshot, 0, unseen)

    def _skipped_from(self, behind: Record, page: Page, is_last_kept: bool) -> Record | None:
        """The record that the device went back to, if it lost its newest ones and skipped on.

        A record with the same position is not enough: the skip must be one that a device makes.
        """
        for record in records.path_back(self._db, behind):
            skipped = page.at - record.number
            if skipped and skipped % _SKIP == 0 and record.position == page.snapshot:
                return record
            if is_last_kept or not record.position or skipped > LONGEST_SKIP:
                break
        return None

    def _note_gap(self, behind: Record | None, at: int) -> None:
        held = behind.number if behind else 0
        if behind and not behind.position:
            sound = next(each for each in records.path_back(self._db, behind) if each.position)
            self._note(UNREADABLE, sound.number + 1, at)
        elif at > held:
            self._note(DROPPED, held + 1, at)
        elif behind:
            self._note(UNREADABLE, at, at)

    def _note_forgotten(self, end: Record, known: int) -> None:
        """A table that turns up on a path copied earlier has forgotten nothing: it is a copy."""
        db = self._db
        fork = records.fork_of(db, self.last, end)
        if not fork or fork == self.last or fork != records.last_known(db, end, known):
            return
        lost = takewhile(lambda record: record != fork, records.path_back(db, self.last))
        if numbers := [record.number for record in lost if record.entry]:
            self._note(FORGOTTEN, numbers[-1], numbers[0])

    def _note(self, kind: str, first: int, last: int) -> None:
        sql = "SELECT 1 FROM breaks WHERE log = ? AND kind = ? AND first = ?"
        if not self._db.row(sql, self._log, kind, first):
            self._db.insert("breaks", log=self._log, kind=kind, first=first, last=last)
