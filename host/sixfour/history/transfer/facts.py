"""Copies those of another history's facts that this one lacks, and gives each an id here."""

from collections import defaultdict
from collections.abc import Iterator

import msgspec

from sixfour.history.edits import stored as stored_edits
from sixfour.history.edits.kinds import EARLIEST, Edit
from sixfour.history.logs import branches, records
from sixfour.history.logs.records import Record, SyncInfo
from sixfour.history.people import identities
from sixfour.history.store.database import Database


class FactCopier:
    """Its dicts map the other history's ids to this one's."""

    def __init__(self, db: Database, other: Database) -> None:
        self._db = db
        self._other = other
        self._sources: dict[int, branches.Source] = {}
        self._records: dict[int, int] = {}
        self._branches: dict[int, int] = {}
        self.games: dict[int, int] = {}
        # Stretches that fill gaps of ours, by log: their last id there, and here.
        self._fills: dict[str, list[tuple[int, int]]] = defaultdict(list)

    def steps(self) -> Iterator[None]:
        """The work, in steps after each of which the history is sound."""
        for row in self._other.run("SELECT * FROM sources ORDER BY id"):
            source = branches.add_source(self._db, row["log"], row["device"], row["virtual"])
            self._sources[row["id"]] = source
        yield from self._copy_records()
        self._place_branches()
        yield from self._number_games()
        yield from self._copy_corrections()
        yield from self._copy_notes_and_breaks()
        yield

    def _copy_records(self) -> Iterator[None]:
        db, added = self._db, set[int]()
        sql = """SELECT log, number, position, records.id FROM records
            JOIN sources ON sources.id = source WHERE entry IS NULL AND step = records.id"""
        own_gaps = {tuple(row[:3]) for row in self._other.run(sql)}
        gaps = {
            (log, number, position): gap
            for log, number, position, gap in db.run(sql)
            if (log, number, position) not in own_gaps
        }
        for row in self._other.run("SELECT * FROM records ORDER BY id"):
            theirs = Record(*row)
            source = self._sources[theirs.source]
            parent = records.read(db, self._records[theirs.parent]) if theirs.parent else None
            could_have = theirs.is_gap() or (parent and parent.id not in added)
            ours = self._same(theirs, parent, added) if could_have else None
            if ours:
                self._take_earlier_times(ours, theirs)
            else:
                sync_info = SyncInfo(source.id, theirs.seen, theirs.synced, theirs.utc_offset)
                ours = self._add(theirs, parent, sync_info)
                added.add(ours.id)
            self._records[theirs.id] = gap = gaps.get(
                (source.log, ours.number, ours.position), ours.id
            )
            if gap != ours.id and not theirs.is_gap():
                self._fills[source.log].append((theirs.id, ours.id))
            yield

    def _take_earlier_times(self, ours: Record, theirs: Record) -> None:
        seen, synced = ours.seen or theirs.seen, min(ours.synced, theirs.synced)
        if (seen, synced) != (ours.seen, ours.synced):
            dating = ours if ours.seen else theirs  # the copy that the record takes its time from
            sql = "UPDATE records SET seen = ?, synced = ?, utc_offset = ? WHERE id = ?"
            self._db.run(sql, seen, synced, dating.utc_offset, ours.id)

    def _place_branches(self) -> None:
        db, moved = self._db, set[int]()
        known_logs = set(db.column("SELECT log FROM branches"))
        for log, fills in self._fills.items():
            fills[:] = [(last, self._place(log, tip, moved)) for last, tip in fills]
        for number, log, base, tip in self._other.run("SELECT * FROM branches ORDER BY id"):
            ends = {"base": base and self._records[base], "tip": self._records[tip]}
            sql = "SELECT id FROM branches WHERE base IS ? AND tip = ? ORDER BY id"
            same = [
                each
                for each in db.column(sql, *ends.values())
                if each not in self._branches.values()
            ]
            if log not in known_logs:
                same = [db.insert("branches", log=log, **ends)]
            self._branches[number] = same[0] if same else self._place(log, ends["tip"], moved)
        for theirs in self._other.run("SELECT * FROM sources WHERE branch IS NOT NULL"):
            # The source is read again, since its table may have been synced meanwhile.
            ours = branches.read_source(db, self._sources[theirs["id"]].id)
            branch = self._branches[theirs["branch"]]
            if not ours.record or (ours.branch == branch and branch in moved):
                sql = "UPDATE sources SET branch = ?, record = ?, reported = ? WHERE id = ?"
                db.run(sql, branch, self._records[theirs["record"]], theirs["reported"], ours.id)

    def _number_games(self) -> Iterator[None]:
        """A game keeps its number if no game here has had that number or a higher one."""
        db = self._db
        sql = """SELECT game, key, record, numbers.branch, games.log, changed, coalesce(base, 0)
            FROM numbers LEFT JOIN games ON games.id = game
            LEFT JOIN branches ON branches.id = numbers.branch
            WHERE key IS NOT NULL OR games.id IS NOT NULL ORDER BY game"""
        for game, key, opened, branch, log, changed, base in self._other.run(sql):
            if key:
                columns = {"key": key}
                known = db.value("SELECT game FROM numbers WHERE key = ?", key)
            else:
                fills = [filled for last, filled in self._fills[log] if opened <= last]
                here = branches.read_branch(db, fills[0] if fills else self._branches[branch])
                columns = {"record": self._records[opened], "branch": here.id}
                # A game that ended before our branch began is stored on another branch here.
                is_elsewhere = changed > base and self._records[changed] <= here.base
                ours = """SELECT game FROM numbers WHERE record = :1 AND (branch = :2 OR :3)
                    ORDER BY branch != :2, game"""
                known = db.value(ours, self._records[opened], here.id, is_elsewhere)
            free = max(game, (db.value("SELECT max(game) FROM numbers") or 0) + 1)
            self.games[game] = known or db.insert("numbers", game=free, **columns)
            yield

    def _copy_corrections(self) -> Iterator[None]:
        db, persons, numbers = self._db, {}, dict[int, int]()
        for person, uid, typed in self._other.run("SELECT id, uid, typed FROM people ORDER BY id"):
            known = db.value("SELECT id FROM people WHERE uid = ?", uid)
            persons[person] = known or identities.add_person(db, typed, uid)
        # Schema 2 marked each merge with a correction that says nothing.
        sql = """SELECT * FROM corrections WHERE takes_back OR summary IS NOT NULL
            OR id IN (SELECT correction FROM edits) ORDER BY id"""
        for row in self._other.run(sql):
            known = db.value("SELECT id FROM corrections WHERE uid = ?", row["uid"])
            columns = {name: row[name] for name in ("uid", "made", "tick", "summary")}
            undoes = numbers.get(row["takes_back"])
            numbers[row["id"]] = ours = known or db.insert(
                "corrections", takes_back=undoes, **columns
            )
            have = {_identity(edit) for edit in stored_edits.of_correction(db, ours)}
            for edit in stored_edits.of_correction(self._other, row["id"]):
                if edit.game and edit.game not in self.games:
                    continue  # That game was undone at the table.
                edit = edit._replace(
                    people={role: each and persons[each] for role, each in edit.people.items()},
                    game=edit.game and self.games[edit.game],
                    source=edit.source and self._sources[edit.source].id,
                    record=edit.record and self._records[edit.record],
                )
                if _identity(edit) not in have:
                    stored_edits.add_edit(db, ours, edit)
                yield

    def _copy_notes_and_breaks(self) -> Iterator[None]:
        sql = "SELECT uid, topic, made, body, person, checksum FROM notes ORDER BY id"
        for row in self._other.run(sql):
            self._db.run("INSERT OR IGNORE INTO notes VALUES (NULL, ?, ?, ?, ?, ?, ?)", *row)
            yield
        for row in self._other.run("SELECT log, kind, first, last FROM breaks ORDER BY id"):
            sql = "SELECT 1 FROM breaks WHERE (log, kind, first, last) = (?, ?, ?, ?)"
            if not self._db.row(sql, *row):
                self._db.insert("breaks", **row)

    def _same(self, theirs: Record, parent: Record | None, added: set[int]) -> Record | None:
        """Our copy of their record. If clones have one each, this gives the same table's."""

        def is_same(ours: Record) -> bool:
            if theirs.is_gap():
                return ours.position == theirs.position
            alike = ours.entry == theirs.entry and (ours.entry or ours.position == theirs.position)
            return bool(alike and parent and ours.parent == parent.id)

        source = self._sources[theirs.source]
        numbered = records.numbered(self._db, source.log, theirs.number)
        found = [ours for ours in numbered if ours.id not in added and is_same(ours)]
        return min(
            found,
            key=lambda ours: (ours.is_gap() != theirs.is_gap(), ours.source != source.id),
            default=None,
        )

    def _add(self, theirs: Record, parent: Record | None, sync_info: SyncInfo) -> Record:
        if theirs.entry and parent:
            return records.add_entry(
                self._db, parent, theirs.entry, sync_info, bool(theirs.position)
            )
        step = parent.step if parent and not theirs.is_gap() else 0
        return records.add(self._db, parent, theirs.number, None, theirs.position, step, sync_info)

    def _place(self, log: str, tip: int, moved: set[int]) -> int:
        """A branch that reaches the record `tip`. If none does, one is moved or added."""
        db, end = self._db, records.read(self._db, tip)
        branch, fork = branches.closest(db, log, end)
        if branch and fork == end:
            return branch.id
        movable = branch if branch and branch.id not in moved else None
        is_newer = bool(movable and end.synced >= movable.tip.synced)
        number = branches.place(db, log, end, movable, fork, may_cut=is_newer)
        moved.add(number)
        return number


def _identity(edit: Edit) -> bytes:
    return msgspec.json.encode(edit._replace(order=EARLIEST))
