"""Which paths through a log count, and which table is on which.

A table that simply plays on moves its branch's tip forward. One that turns up somewhere else in
the tree has been rolled back, restored or cloned. It then goes back to the branch that it shares
most with, or starts a new one, so that no finished game is lost or counted twice.
"""

from typing import NamedTuple

from sixfour.history.games import rebuild
from sixfour.history.logs import records
from sixfour.history.logs.records import Record
from sixfour.history.store.queries import Queries

# A condition on `games`, given a table's log, branch and source as the first three parameters.
# Games that a rollback left on a branch that no table follows were played at that table too.
PLAYED_AT_TABLE = """log = :1 AND (branch = :2
    OR source = :3 AND branch NOT IN (SELECT branch FROM sources WHERE branch))"""


class Source(NamedTuple):
    """A row of `sources`."""

    id: int
    log: str
    device: str
    virtual: bool
    branch: int | None
    record: int | None
    reported: int


class Branch(NamedTuple):
    id: int
    base: int
    tip: Record


def find_source(db: Queries, log: str, table: str = "") -> Source | None:
    """With no `table` id, any source of the log matches. A source with no id matches any."""
    sql = """SELECT * FROM sources WHERE log = :1 AND (:2 = '' OR device IN (:2, ''))
        ORDER BY device = :2 DESC, record DESC"""
    row = db.row(sql, log, table)
    return Source(*row) if row else None


def add_source(db: Queries, log: str, table: str, virtual: bool) -> Source:
    """The source that `find_source` gives, brought up to date, or a new one."""
    source = find_source(db, log, table)
    number = source.id if source else db.insert("sources", log=log, device=table)
    sql = """UPDATE sources SET device = max(device, :1), virtual = max(virtual, :2)
        WHERE id = :3 AND (device < :1 OR virtual < :2)"""
    db.run(sql, table, virtual, number)
    return read_source(db, number)


def read_source(db: Queries, source: int) -> Source:
    return Source(*db.existing_row("SELECT * FROM sources WHERE id = ?", source))


def read_branch(db: Queries, branch: int) -> Branch:
    base, tip = db.row("SELECT coalesce(base, 0), tip FROM branches WHERE id = ?", branch)
    return Branch(branch, base, records.read(db, tip))


def move_source(db: Queries, source: Source, end: Record, known: int) -> None:
    """The table's log ends at `end`. Records with ids above `known` are new to the history."""
    branch = _place_table(db, source, end, known)
    db.run("UPDATE sources SET branch = ? WHERE id = ?", branch, source.id)
    if source.branch and source.branch != branch:
        left = read_branch(db, source.branch)
        if left.tip.id == left.base and not _tables_on(db, left.id, source):
            rebuild.drop_branch(db, left.id)
        else:
            rebuild.refresh_branch(db, left.id)
    rebuild.refresh_branch(db, branch)


def _place_table(db: Queries, source: Source, end: Record, known: int) -> int:
    """Make some branch end at `end`, and return it."""
    branch, fork = closest(db, source.log, records.last_known(db, end, known), source.branch)
    others = _tables_on(db, branch.id, source) if branch else []
    placed = place(db, source.log, end, branch, fork, may_cut=not others)
    if branch and placed == branch.id and others and end != branch.tip:
        # The other tables are clones, which were alike until now. They stay where they were.
        parted = db.insert("branches", log=source.log, base=branch.tip.id, tip=branch.tip.id)
        for other in others:
            db.run("UPDATE sources SET branch = ? WHERE id = ?", parted, other)
        rebuild.refresh_branch(db, parted)
    return placed


def place(
    db: Queries, log: str, end: Record, branch: Branch | None, fork: Record | None, may_cut: bool
) -> int:
    """Move the tip of `branch` to `end`, or else start a branch at `fork`. Returns its id.

    Unless `fork` is the tip, moving the tip cuts off the records after `fork`.
    """
    if branch and (fork == branch.tip or (may_cut and not _must_keep(db, log, branch, fork))):
        db.run("UPDATE branches SET tip = ? WHERE id = ?", end.id, branch.id)
        return branch.id
    return db.insert("branches", log=log, base=fork.id if fork else None, tip=end.id)


def closest(
    db: Queries, log: str, end: Record | None, own: int | None = None
) -> tuple[Branch | None, Record | None]:
    """The branch that shares most with the path to `end`, and the last record that they share."""
    sql = "SELECT id FROM branches WHERE log = ? ORDER BY id IS NOT ?, id"  # its own first
    best: tuple[Branch | None, Record | None] = None, None
    for number in db.column(sql, log, own):
        branch = read_branch(db, number)
        fork = records.fork_of(db, branch.tip, end)
        if fork and (not best[1] or fork.id > best[1].id):
            best = branch, fork
        if fork == end:
            break
    return best


def _must_keep(db: Queries, log: str, branch: Branch, fork: Record | None) -> bool:
    """Whether cutting the branch back to `fork` would lose a result, or another branch's start."""
    at = fork.id if fork else 0
    finished = "SELECT 1 FROM games WHERE branch = ? AND winner IS NOT NULL AND changed > ?"
    if at < branch.base or db.row(finished, branch.id, at):
        return True
    for base in db.column("SELECT base FROM branches WHERE log = ? AND base > ?", log, at):
        shared = records.fork_of(db, branch.tip, records.read(db, base))
        if shared and shared.id > at:
            return True
    return False


def _tables_on(db: Queries, branch: int, but: Source) -> list[int]:
    return db.column("SELECT id FROM sources WHERE branch = ? AND id != ?", branch, but.id)
