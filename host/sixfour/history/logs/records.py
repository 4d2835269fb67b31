"""The records of every log, as a tree. Ids grow along each path through it."""

from collections.abc import Iterator
from typing import NamedTuple

from euchre import Entry, EuchreError, Game, apply
from euchre.entries import UNDO
from sixfour.history.store.queries import DamagedRow, Queries
from sixfour.history.times import local_utc_offset


class Record(NamedTuple):
    """A row of `records`."""

    id: int
    source: int
    number: int
    parent: int | None
    entry: str | None
    position: str | None
    step: int
    seen: int | None
    synced: int
    utc_offset: int

    def is_gap(self) -> bool:
        """Whether its position does not follow from the records before it."""
        return self.entry is None and self.step == self.id


class Step(NamedTuple):
    """A record that no undo has taken back, and the position that it was made in."""

    record: Record
    before: str | None
    previous: int  # the id of the step before, or 0


class SyncInfo(NamedTuple):
    """Where and when records were copied."""

    source: int
    seen: int | None
    synced: int
    utc_offset: int

    @classmethod
    def local(cls, source: int, seen: int | None, synced: int) -> "SyncInfo":
        """In this computer's time zone."""
        return cls(source, seen, synced, local_utc_offset(seen or synced))


def read(db: Queries, record: int) -> Record:
    return Record(*db.existing_row("SELECT * FROM records WHERE id = ?", record))


def restore(position: str | None) -> Game:
    """The engine's game at a stored position."""
    try:
        return Game.restore(str(position))
    except EuchreError as error:
        raise DamagedRow(str(error)) from error


def parent_of(db: Queries, record: Record) -> Record | None:
    if record.parent and record.parent >= record.id:
        raise DamagedRow(f"record {record.id} follows itself")
    return read(db, record.parent) if record.parent else None


def numbered(db: Queries, log: str, number: int) -> list[Record]:
    """The records of `log` with that number, one for each path that reaches it."""
    sql = """SELECT * FROM records WHERE source IN (SELECT id FROM sources WHERE log = ?)
        AND number = ? ORDER BY id"""
    return [Record(*row) for row in db.run(sql, log, number)]


def child(db: Queries, log: str, parent: Record, entry: str, source: int | None) -> Record | None:
    """The record of that entry after `parent`. If clones have one each, this gives `source`'s."""
    alike = numbered(db, log, parent.number + 1)
    alike = [record for record in alike if (record.parent, record.entry) == (parent.id, entry)]
    return min(alike, key=lambda record: record.source != source, default=None)


def path_back(db: Queries, record: Record | None) -> Iterator[Record]:
    while record:
        yield record
        record = parent_of(db, record)


def back_to(db: Queries, record: Record | None, number: int) -> Record | None:
    """The last record on the way to `record` whose number is at most `number`."""
    return next((each for each in path_back(db, record) if each.number <= number), None)


def last_known(db: Queries, record: Record, known: int) -> Record | None:
    """The last record on the way to `record` whose id is at most `known`."""
    return next((each for each in path_back(db, record) if each.id <= known), None)


def fork_of(db: Queries, one: Record | None, other: Record | None) -> Record | None:
    """The last record that the paths to these two share."""
    while one and other and one.id != other.id:
        if one.id > other.id:
            one = parent_of(db, one)
        else:
            other = parent_of(db, other)
    return one and other


def steps_back(db: Queries, step: int) -> Iterator[Step]:
    """The records that stand, from the one with id `step` back to the start of the log."""
    while step:
        found = read_step(db, step)
        yield found
        step = found.previous


def read_step(db: Queries, step: int) -> Step:
    sql = """SELECT records.*, parent.position, coalesce(parent.step, 0) FROM records
        LEFT JOIN records AS parent ON parent.id = records.parent WHERE records.id = ?"""
    *columns, before, previous = db.existing_row(sql, step)
    if previous >= step:
        raise DamagedRow(f"record {step} follows itself")
    return Step(Record(*columns), before, previous)


def add_entry(
    db: Queries, parent: Record, entry: str, sync_info: SyncInfo, replay: bool = True
) -> Record:
    """Without `replay`, or if the engine refuses the entry, the position becomes unknown."""
    position, step = None, parent.step
    try:
        if replay and parent.position:
            position, step = _replay(db, parent, Game.restore(parent.position), Entry(entry))
    except EuchreError:
        pass
    return add(db, parent, parent.number + 1, entry, position, step, sync_info)


def add(
    db: Queries,
    parent: Record | None,
    number: int,
    entry: str | None,
    position: str | None,
    step: int,
    sync_info: SyncInfo,
) -> Record:
    """A `step` of 0 makes the new record a step itself."""
    new = (db.value("SELECT max(id) FROM records") or 0) + 1
    source, seen, synced, utc_offset = sync_info
    above = parent.id if parent else None
    record = Record(
        new, source, number, above, entry, position, step or new, seen, synced, utc_offset
    )
    db.run("INSERT INTO records VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", *record)
    return record


def _replay(db: Queries, parent: Record, game: Game, entry: Entry) -> tuple[str | None, int]:
    """The position after `entry`, and the step that then stands, or 0 if that is the entry."""
    if entry.kind != UNDO:
        event = apply(game, entry)
        return game.snapshot(), 0 if event.undo_step or event.seats_changed else parent.step
    undone = read(db, parent.step)
    earlier = parent_of(db, undone)
    if not (undone.entry and Entry(undone.entry).is_undo_step() and earlier and earlier.position):
        return None, parent.step  # what it takes back lies behind a break
    restored = Game.restore(earlier.position)
    restored.set_rules(game.rules)  # an undo changes no setting
    return restored.snapshot(), earlier.step
