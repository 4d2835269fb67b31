"""Short ways to run SQL, for code that is already inside a transaction."""

import sqlite3
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, TypeVar

import msgspec

from sixfour.errors import UserError

Value = TypeVar("Value")

HIGHEST_ID = 1 << 62  # This is above every row's id, and SQLite can still hold it.


class DamagedRow(Exception):
    """A row holds something that sixfour never wrote. The transaction around it explains this."""


def clamped(bound: int | None) -> int:
    """A bound on ids or on a count of rows, as SQLite can take it. None means no bound."""
    return HIGHEST_ID if bound is None else max(0, min(bound, HIGHEST_ID))


def json_text(value: object) -> str:
    return msgspec.json.encode(value).decode()


def from_json(text: object, kind: type[Value]) -> Value:
    """Read a column that holds JSON."""
    if not isinstance(text, str):
        raise DamagedRow(f"{text!r:.40} is not text")
    try:
        decoded: Value = _decoder(kind).decode(text)  # type: ignore[arg-type]
    except msgspec.DecodeError as error:
        raise DamagedRow(str(error)) from error
    return decoded


def checked(columns: object, kind: type[Value]) -> Value:
    """SQLite lets any column hold anything, so its types are checked as it is read."""
    try:
        return msgspec.convert(columns, kind)
    except msgspec.ValidationError as error:
        raise DamagedRow(str(error)) from error


_decoder = cache(msgspec.json.Decoder)


class Queries:
    _sql: sqlite3.Connection

    def run(self, sql: str, *values: object) -> sqlite3.Cursor:
        """`sql` takes the values in turn as `?`, or by their places as `:1` and `:2`."""
        try:
            if ":1" in sql or ":2" in sql:  # not `?1`, which Python 3.12.0 to 3.12.3 warn about
                return self._sql.execute(sql, {str(at): each for at, each in enumerate(values, 1)})
            return self._sql.execute(sql, values)
        except OverflowError:
            raise UserError("that number is larger than any in the history") from None

    def run_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        self._sql.executemany(sql, rows)

    def row(self, sql: str, *values: object) -> Any:
        """The first row, or None."""
        return self.run(sql, *values).fetchone()

    def existing_row(self, sql: str, *values: object) -> Any:
        """The row that another row refers to."""
        row = self.row(sql, *values)
        if row is None:
            raise DamagedRow(f"it refers to {values}, which is missing")
        return row

    def checked_rows(self, kind: type[Value], sql: str, *values: object) -> list[Value]:
        """Every row, as a tuple or an array-like struct of that type."""
        cursor = self.run(sql, *values)
        cursor.row_factory = None
        return checked(cursor.fetchall(), list[kind])  # type: ignore[valid-type]

    def value(self, sql: str, *values: object) -> Any:
        row = self.row(sql, *values)
        return row[0] if row else None

    def column(self, sql: str, *values: object) -> list[Any]:
        return [row[0] for row in self.run(sql, *values)]

    def insert(self, table: str, **columns: object) -> int:
        marks = ", ".join("?" * len(columns))
        sql = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks})"
        return self.run(sql, *columns.values()).lastrowid or 0
