"""The ways to connect to the SQLite file, and SQLite's quirks in each."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sixfour.files import replacing

BUSY_WAIT_S = 10.0
_CANNOT_WRITE = ("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_FULL", "SQLITE_IOERR")


def connect(where: Path | str) -> sqlite3.Connection:
    """Connect to a file, or to a `file:` URI that is given as text."""
    return sqlite3.connect(
        where,
        timeout=BUSY_WAIT_S,
        isolation_level=None,
        check_same_thread=False,
        uri=isinstance(where, str),
    )


def to_write(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    # A process that has a deleted history open keeps its log files, which would corrupt a new one.
    leftovers = [each for each in (Path(f"{path}-wal"), Path(f"{path}-shm")) if each.exists()]
    if leftovers and not path.exists():
        for each in leftovers:
            each.unlink(missing_ok=True)
    return connect(path)


def to_read(path: Path, schema: int) -> sqlite3.Connection:
    """A connection that writes nothing, not even the index that SQLite keeps beside the file.

    A file older than `schema` is copied to memory, where it can be upgraded.
    """
    no_locks = "vfs=win32-none" if os.name == "nt" else "vfs=unix-none"
    how = no_locks if Path(f"{path}-wal").exists() else "immutable=1"
    sql = connect(f"{path.resolve().as_uri()}?mode=ro&{how}")
    try:
        sql.execute("PRAGMA locking_mode = EXCLUSIVE")  # which keeps that index in memory
        if sql.execute("PRAGMA user_version").fetchone()[0] >= schema:
            return sql
        in_memory = connect("file::memory:")
        sql.backup(in_memory)
    except BaseException:
        sql.close()
        raise
    sql.close()
    return in_memory


def use_write_ahead_log(sql: sqlite3.Connection) -> None:
    """SQLite's busy timeout does not cover a change of journal mode, so this retries."""
    deadline = time.monotonic() + BUSY_WAIT_S
    while True:
        try:
            sql.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if "locked" not in str(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


@contextmanager
def no_busy_wait(sql: sqlite3.Connection) -> Iterator[None]:
    """Make a statement fail at once if another connection has the lock."""
    sql.execute("PRAGMA busy_timeout = 0")
    try:
        yield
    finally:
        sql.execute(f"PRAGMA busy_timeout = {BUSY_WAIT_S * 1000:.0f}")


def copy(original: sqlite3.Connection, path: Path) -> None:
    if path.exists() and not path.is_file():
        raise OSError(0, "it is not an ordinary file")
    with replacing(path) as draft, closing(connect(draft)) as duplicate:
        original.backup(duplicate)
        duplicate.execute("PRAGMA journal_mode = DELETE")  # Reading it then adds no files.


def means_unwritable(error: Exception) -> bool:
    name = getattr(error, "sqlite_errorname", "")
    return isinstance(error, OSError) or name.startswith(_CANNOT_WRITE)


def identity(path: Path) -> object:
    """A value that changes if the file is replaced by another of the same name."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino
