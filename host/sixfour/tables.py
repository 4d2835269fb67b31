"""The kinds of table, and how people name one."""

import unicodedata
from collections.abc import Iterable
from enum import StrEnum
from typing import Protocol, TypeVar

from sixfour.errors import UserError


class Kind(StrEnum):
    """How a table is reached. One with several links is asked by the first of these."""

    USB = "usb"
    SIMULATOR = "simulator"
    WIFI = "wifi"
    PHONE = "phone"


KIND_WORDS = {
    Kind.USB: "device on USB",
    Kind.SIMULATOR: "simulator",
    Kind.WIFI: "device on Wi-Fi",
    Kind.PHONE: "phone table",
}


class _Named(Protocol):
    @property
    def name(self) -> str: ...


class _Known(_Named, Protocol):
    @property
    def id(self) -> str: ...


Known = TypeVar("Known", bound=_Known)


def table_named(typed: str, tables: Iterable[Known], missing: str = "is known") -> Known:
    """By its name in any case, its id, or `3` for `Table 3`."""
    tables, wanted = list(tables), fold_name(typed)
    for spelling in (wanted, f"table {wanted}"):
        for table in tables:
            if spelling in (fold_name(table.name), table.id):
                return table
    choices = f"; choose from {list_names(tables)}" if tables else ""
    raise UserError(f"no table called '{typed[:40]}' {missing}{choices}")


def fold_name(name: str) -> str:
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()


def list_names(tables: Iterable[_Named], most: int = 8) -> str:
    names = [f"'{table.name}'" for table in tables]
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if names[most:] else "")
