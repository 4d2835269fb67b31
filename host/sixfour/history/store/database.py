"""The SQLite file: opening it, refusing it, and transactions."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from pathlib import Path
from time import monotonic, sleep

from sixfour.errors import SixfourError, UserError
from sixfour.history.store import connections
from sixfour.history.store.queries import DamagedRow, Queries
from sixfour.paths import data_folder

SCHEMA = 3
APPLICATION_ID = int.from_bytes(b"6&4e", "big")

# SQLite tries a busy lock again every 50 ms at most in its first quarter of a second of waiting.
_TURN_S = 0.2
_BETWEEN_TURNS_S = 0.06
_DONE = object()

_checked_files: set[tuple[Path, object]] = set()


class Damaged(SixfourError):
    """SQLite cannot read the file, or it is not a history."""


class Database(Queries):
    """The history at `path`, made if there is none. `clock` gives seconds since 1970.

    With `read_only`, or on a disk that cannot be written, the file is left exactly as it is.
    """

    def __init__(
        self,
        path: Path | None = None,
        clock: Callable[[], float] = time.time,
        *,
        read_only: bool = False,
    ) -> None:
        self.path = Path(path or data_folder() / "history.sqlite3")
        self.clock = clock
        self._checked = False
        self._unwritable: str | None = None  # why the file cannot be written
        self._read_only = read_only
        self._connect()

    def close(self) -> None:
        self._sql.close()

    def __enter__(self) -> "Database":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def revision(self) -> tuple[int, int]:
        """A value that changes when any process writes."""
        with self._explaining():
            return self.value("PRAGMA data_version"), self._sql.total_changes

    def changes(self) -> int:
        """How many rows this connection has written."""
        return self._sql.total_changes

    def is_replaced(self) -> bool:
        """Whether the file has been deleted or swapped for another since it was opened."""
        return connections.identity(self.path) != self._identity

    def require_in_place(self) -> None:
        if self.is_replaced():
            raise SixfourError(f"{self.path} was deleted or replaced while it was in use")

    def own_files(self) -> list[Path]:
        """The history, SQLite's files beside it, and the copies that upgrades keep."""
        beside = [Path(f"{self.path}-{ending}") for ending in ("wal", "shm", "journal")]
        return [self.path, *beside, *self.old_copies()]

    def old_copies(self) -> list[Path]:
        """Where an upgrade keeps the file as it was, for each earlier schema."""
        stem, suffix = self.path.stem, self.path.suffix
        return [self.path.with_name(f"{stem}.schema-{old}{suffix}") for old in range(1, SCHEMA)]

    def fold_in_log(self) -> None:
        """Bring the file itself up to date, so that a copy of it alone is whole."""
        with self._explaining():
            self.run("PRAGMA wal_checkpoint(PASSIVE)")

    def check(self) -> None:
        """Read the whole file for damage, once. A process does this before its first write."""
        with self._explaining():
            if not self._checked and self.value("PRAGMA quick_check(1)") != "ok":
                raise sqlite3.DatabaseError("it fails SQLite's check")
        self._checked = True
        _checked_files.add((self.path, self._identity))

    def copy_to(self, path: Path) -> None:
        """Write a consistent copy as a single file, even while others are writing."""
        try:
            connections.copy(self._sql, path)
        except (sqlite3.Error, OSError) as error:
            raise UserError(f"cannot write {path}: {getattr(error, 'strerror', error)}") from error

    @contextmanager
    def reading(self) -> Iterator[None]:
        """A read transaction: its queries see one snapshot, and block no writer."""
        with self._transaction("BEGIN"):
            yield

    @contextmanager
    def writing(self, wait: bool = True, keep: bool = True) -> Iterator[None]:
        """A write transaction, which may be nested: all of its changes are made, or none.

        Without `keep`, the changes are always rolled back, which serves for a preview.
        """
        if self._unwritable and wait and not self._sql.in_transaction:
            self.close()
            self._connect()  # there may be room again
        if self._unwritable:
            raise SixfourError(
                f"cannot write to {self.path} ({self._unwritable}); is the disk full or read-only?"
            )
        self.require_in_place()
        if (self.path, self._identity) not in _checked_files:
            self.check()
        with self._transaction("BEGIN IMMEDIATE", wait):
            self.run("SAVEPOINT writing")  # an outer block may catch what this one raises
            try:
                yield
                if not keep:
                    self.run("ROLLBACK TO writing")
            except Exception:
                if self._sql.in_transaction:
                    self.run("ROLLBACK TO writing")
                raise
            finally:
                if self._sql.in_transaction:
                    self.run("RELEASE writing")

    def write_in_turns(self, steps: Iterator[object]) -> None:
        """Run a long job without keeping other writers waiting. It may be committed at any step."""
        while True:
            with self.writing():
                deadline = monotonic() + _TURN_S
                while monotonic() < deadline:
                    if next(steps, _DONE) is _DONE:
                        return
            sleep(_BETWEEN_TURNS_S)

    def _connect(self) -> None:
        self._unwritable = None
        with self._explaining():
            if self.path.is_file() and self.path.stat().st_size == 1:  # SQLite would call it empty
                raise sqlite3.DatabaseError("it is cut short")
            try:
                self._open(writable=not self._read_only)
            except (sqlite3.OperationalError, OSError) as error:
                if not (self.path.is_file() and connections.means_unwritable(error)):
                    raise
                self._open(writable=False)
                self._unwritable = str(error)

    def _open(self, writable: bool) -> None:
        path = self.path
        self._sql = connections.to_write(path) if writable else connections.to_read(path, SCHEMA)
        self._sql.row_factory = sqlite3.Row
        try:
            self._identity = connections.identity(self.path)
            self._prepare()
        except BaseException:
            self.close()
            raise

    def _prepare(self) -> None:
        if self._is_empty():
            self._create()
        version = self.value("PRAGMA user_version")
        if self.value("PRAGMA application_id") != APPLICATION_ID or version < 1:
            raise sqlite3.DatabaseError("it is not a sixfour history")
        if version > SCHEMA:
            raise SixfourError(
                f"{self.path} was written by a newer sixfour (schema {version}, and this one reads"
                f" {SCHEMA}). It is left as it was; update sixfour"
            )
        self.run("PRAGMA synchronous = NORMAL")  # with WAL, a power cut can lose but not damage
        self.run("PRAGMA temp_store = MEMORY")  # so that reading needs no room on the disk
        if version < SCHEMA:
            self._upgrade()
        self.run("PRAGMA foreign_keys = ON")

    def _is_empty(self) -> bool:
        return not (self.value("PRAGMA user_version") or self.row("SELECT 1 FROM sqlite_master"))

    def _create(self) -> None:
        connections.use_write_ahead_log(self._sql)
        with self._transaction("BEGIN IMMEDIATE"):
            if self._is_empty():  # another process may have been quicker
                self._make_tables()

    def _make_tables(self) -> None:
        schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
        for statement in schema.split(";\n"):  # `executescript` would end the transaction
            self.run(statement)
        self.run(f"PRAGMA application_id = {APPLICATION_ID}")
        self.run(f"PRAGMA user_version = {SCHEMA}")

    def _upgrade(self) -> None:
        """This is one transaction, so a kill at any moment leaves the old schema whole."""
        from sixfour.history.store import migrations  # Most runs never need it.

        self.check()
        with self._transaction("BEGIN IMMEDIATE", explain=False):
            version = self.value("PRAGMA user_version")
            if version == SCHEMA:
                return  # another process was quicker
            if self.row("PRAGMA database_list")["file"]:
                # A connection that is writing cannot copy its own file.
                with closing(connections.connect(self.path)) as old:
                    connections.copy(old, self.old_copies()[version - 1])
            migrations.set_aside(self)
            self._make_tables()
            migrations.carry_over(self, version, self._last_written())
        with suppress(sqlite3.OperationalError):
            self.run("VACUUM")

    def _last_written(self) -> int:
        files = [each.stat() for each in self.own_files()[:2] if each.exists()]
        return int(min(max(each.st_mtime for each in files if each.st_size), self.clock()))

    @contextmanager
    def _transaction(self, begin: str, wait: bool = True, explain: bool = True) -> Iterator[None]:
        if self._sql.in_transaction:
            yield
            return
        with self._explaining() if explain else nullcontext(), self._sql:
            with nullcontext() if wait else connections.no_busy_wait(self._sql):
                self.run(begin)
            yield

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.OperationalError, OSError) as error:
            raise SixfourError(f"cannot use {self.path}: {error}") from error
        except (sqlite3.ProgrammingError, sqlite3.IntegrityError):
            raise  # These are our own mistakes, and say nothing about the file.
        except DamagedRow as error:
            raise Damaged(
                f"{self.path} is damaged: a row cannot be read ({error}). Try `sixfour games"
                " rebuild`, or restore a backup"
            ) from error
        except sqlite3.DatabaseError as error:
            raise Damaged(
                f"{self.path} is damaged or is not a history ({error}). It is left as it was;"
                " stop any `sixfour sim`, `serve` or `watch`, then restore a copy, or move it away"
                " and run `sixfour sync` to start again"
            ) from error
