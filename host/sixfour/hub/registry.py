"""Each table's id, name and secret, and the organiser's secret: `hub/tables.json`."""

import itertools
import secrets
import unicodedata
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Annotated

import msgspec
from filelock import FileLock

from sixfour.device import pairings
from sixfour.errors import SixfourError, UserError
from sixfour.files import private_folder, write_private
from sixfour.paths import hub_folder
from sixfour.tables import Kind, fold_name

VERSION = 1
MOST_TABLES = 500
LONGEST_NAME = 40
_LOCK_WAIT_S = 5


def _new_secret() -> str:
    return secrets.token_urlsafe(16)


class Identity(msgspec.Struct, frozen=True):
    """What tells one scorekeeper from another, best first."""

    device: str | None = None
    serial_number: str | None = None
    log: str | None = None
    port: str | None = None


class TableRecord(msgspec.Struct):
    id: Annotated[str, msgspec.Meta(pattern=r"^\w+\Z")]  # it names a phone table's folder
    name: str
    kind: Kind
    secret: Annotated[str, msgspec.Meta(min_length=1)]  # an empty one would admit everyone
    identity: Identity = Identity()


class _Versioned(msgspec.Struct):
    version: int


class _File(_Versioned):
    organiser_secret: str
    tables: list[TableRecord]


class Registry:
    """Several processes may share the file, so each change starts from what is in it."""

    def __init__(self, folder: Path) -> None:
        self.path = hub_folder(folder) / "tables.json"
        self._folder = folder
        self._file = _File(VERSION, "", [])
        self._text: bytes | None = None
        self.reload()

    @property
    def tables(self) -> list[TableRecord]:
        return self._file.tables

    @property
    def organiser_secret(self) -> str:
        """Empty until the organiser's link is first asked for."""
        return self._file.organiser_secret

    def reload(self) -> bool:
        """Returns whether another process had changed the file."""
        try:
            text = self.path.read_bytes()
            if text == self._text:
                return False
            if msgspec.json.decode(text, type=_Versioned).version > VERSION:
                raise SixfourError(f"{self.path} was written by a newer sixfour; update sixfour")
            self._file, self._text = msgspec.json.decode(text, type=_File), text
        except (FileNotFoundError, NotADirectoryError):
            return False
        except (OSError, ValueError, msgspec.DecodeError, RecursionError) as error:
            raise SixfourError(
                f"cannot read {self.path} ({error}). It is left as it was. If you move it away,"
                " every table gets a new name and link, and the history is kept"
            ) from error
        return True

    def add(self, kind: Kind, name: str | None = None) -> TableRecord:
        with self._editing():
            return self._add(kind, name)

    def recognise(self, seen: Identity, kind: Kind, elsewhere: set[str]) -> TableRecord:
        """The scorekeeper's record, made if it is new. It is none of the tables in `elsewhere`."""

        def note() -> TableRecord:
            free = [t for t in self.tables if t.kind is not Kind.PHONE and t.id not in elsewhere]
            record = _closest(free, seen) or self._add(kind, None)
            known = record.identity
            record.kind = kind
            record.identity = msgspec.structs.replace(
                seen,
                device=seen.device or known.device,
                serial_number=seen.serial_number or known.serial_number,
            )
            return record

        with suppress(SixfourError), self._editing():
            return note()
        return note()  # in memory alone: with a disk that is full, the score still goes on

    def rename(self, table_id: str, name: str) -> None:
        with self._editing():
            self._record(table_id).name = self._free_name(name, table_id)

    def replace_secret(self, table_id: str) -> None:
        with self._editing():
            self._record(table_id).secret = _new_secret()

    def replace_organiser_secret(self) -> None:
        with self._editing():
            self._file.organiser_secret = _new_secret()

    def forget(self, table_id: str) -> None:
        """Drop the table's Wi-Fi pairing too, or the device would come straight back."""
        with self._editing():
            record = self._record(table_id)
            pairings.forget(self._folder, record.identity.device)
            self.tables.remove(record)

    def _record(self, table_id: str) -> TableRecord:
        for record in self.tables:
            if record.id == table_id:
                return record
        raise UserError("that table has been forgotten")

    def _add(self, kind: Kind, name: str | None) -> TableRecord:
        if len(self.tables) >= MOST_TABLES:
            raise UserError(f"a hub has at most {MOST_TABLES} tables; see `sixfour tables forget`")
        if name is None:
            taken = {fold_name(record.name) for record in self.tables}
            name = next(f"Table {n}" for n in itertools.count(1) if f"table {n}" not in taken)
        record = TableRecord(secrets.token_hex(4), self._free_name(name, None), kind, _new_secret())
        self.tables.append(record)
        return record

    def _free_name(self, typed: str, table_id: str | None) -> str:
        name = unicodedata.normalize("NFC", " ".join(typed.split()))
        if not 0 < len(name) <= LONGEST_NAME or not name.replace("\u200d", "").isprintable():
            raise UserError(f"a table's name is 1 to {LONGEST_NAME} printable characters")
        for other in self.tables:
            if other.id != table_id and fold_name(other.name) == fold_name(name):
                raise UserError(f"there is already a table called '{other.name}'")
        return name

    @contextmanager
    def _editing(self) -> Iterator[None]:
        """The change is saved, or else it is not made."""
        try:
            with ExitStack() as on_failure, self._lock():
                self.reload()
                before = msgspec.json.encode(self._file)
                on_failure.callback(self._restore, before)
                yield
                if (after := msgspec.json.encode(self._file)) != before:
                    write_private(self.path, text := msgspec.json.format(after) + b"\n")
                    self._text = text
                on_failure.pop_all()
        except OSError as error:
            raise SixfourError(f"cannot save {self.path}: {error}") from error

    def _lock(self) -> FileLock:
        return FileLock(private_folder(self.path.parent) / "tables.lock", timeout=_LOCK_WAIT_S)

    def _restore(self, text: bytes) -> None:
        self._file = msgspec.json.decode(text, type=_File)


def _closest(records: list[TableRecord], seen: Identity) -> TableRecord | None:
    """The best match. The log breaks a tie between two boards that were made with one id."""
    matches = [record for record in records if _may_be_same(record.identity, seen)]
    return max(matches, key=lambda record: record.identity.log == seen.log, default=None)


def _may_be_same(known: Identity, seen: Identity) -> bool:
    """The first release has no id. It is known by its USB serial number, its log or its port."""
    if known.device and seen.device:
        return known.device == seen.device
    if known.serial_number and seen.serial_number:
        return known.serial_number == seen.serial_number
    if known.log == seen.log:
        return True
    anonymous = not (known.device or seen.device or known.serial_number or seen.serial_number)
    return anonymous and known.port == seen.port
