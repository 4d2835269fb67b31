"""Reads the rows of a sheet: CSV as spreadsheets really save it, or a workbook's own file."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import TYPE_CHECKING, NamedTuple

from sixfour.errors import UserError
from sixfour.inputs.names import joined_with_and
from sixfour.inputs.text import decode

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

MOST_LINES = 1_100_000  # A spreadsheet holds a few less.
LONGEST_LINE = 100_000  # characters
LARGEST_UNPACKED_MB = 200
MOST_WORKBOOK_CELLS = 3_000_000

_DELIMITERS = ",;\t|"
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


class Row(NamedTuple):
    line: int
    cells: list[str]  # trimmed, and not all empty

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Sheet:
    """`tab` is the name of a workbook's sheet. Without it, the first real one is read."""

    def __init__(self, data: bytes, encoding: str | None = None, tab: str | None = None) -> None:
        self.text: str | None = None  # A workbook has none.
        self.tabs: list[str] = []
        self.tab: str | None = None
        self.notes: list[str] = []
        self._workbook_rows: list[Row] = []
        if data.startswith((_ZIP, _OLD_EXCEL)):
            self._open_workbook(data, tab)
        else:
            self.text, self.notes = decode(data, encoding)

    def rows(self) -> Iterator[Row]:
        return iter(self._workbook_rows) if self.text is None else _csv_rows(self.text)

    def _open_workbook(self, data: bytes, wanted: str | None) -> None:
        from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

        try:
            _refuse_if_huge(data)
            book = CalamineWorkbook.from_filelike(io.BytesIO(data))
            shown = SheetVisibleEnum.Visible
            self.tabs = [tab.name for tab in book.sheets_metadata if tab.visible == shown]
            names = [self._tab_named(wanted)] if wanted else self.tabs
            tabs = [book.get_sheet_by_name(name, load_merged_cells=False) for name in names]
            if tab := _main_tab(tabs):
                self.tab, self._workbook_rows = tab.name, _workbook_rows(tab)
        except (CalamineError, zipfile.BadZipFile) as error:
            raise UserError(
                f"that file is not a workbook that can be read ({error}); save it as CSV"
            ) from error
        if others := [name for name in self.tabs if name != self.tab]:
            self.notes.append(f"Read the sheet '{self.tab}', and not {quoted_list(others)}.")

    def _tab_named(self, wanted: str) -> str:
        for name in self.tabs:
            if name.strip().casefold() == wanted.strip().casefold():
                return name
        raise UserError(f"there is no sheet '{wanted[:40]}'; there is {quoted_list(self.tabs)}")


def quoted_list(texts: Iterable[str], most: int = 8) -> str:
    quoted = [f"'{shortened(text)}'" for text in texts]
    if len(quoted) > most:
        quoted[most:] = [f"{len(quoted) - most:,} more"]
    return joined_with_and(quoted)


def shortened(text: str) -> str:
    return " ".join(text[:60].split()) + ("…" if len(text) > 60 else "")


def _main_tab(tabs: "list[CalamineSheet]") -> "CalamineSheet | None":
    """The first sheet, unless it is a cover or a note of three rows or fewer."""
    real = [tab for tab in tabs if tab.height > 3]
    return real[0] if real else max(tabs, key=lambda tab: tab.height * tab.width, default=None)


def _workbook_rows(tab: "CalamineSheet") -> list[Row]:
    if (tab.total_height + 1) * (tab.total_width + 1) > MOST_WORKBOOK_CELLS:
        raise UserError(
            f"the sheet '{tab.name}' spans over {MOST_WORKBOOK_CELLS:,} cells;"
            " look for a stray one far from the rest, or save it as CSV"
        )
    rows = ([*map(_cell_text, row)] for row in tab.to_python(skip_empty_area=False))
    return list(_filled(enumerate(rows, 1)))


def _refuse_if_huge(data: bytes) -> None:
    if data.startswith(_ZIP):
        unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
        if unpacked > LARGEST_UNPACKED_MB * 1_000_000:
            raise UserError(f"a workbook holds at most {LARGEST_UNPACKED_MB} MB once unpacked")


def _cell_text(value: object) -> str:
    """A cell as its CSV would have it. A workbook stores 10 as 10.0, and a date with a time."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return value.isoformat() if isinstance(value, datetime) else str(value)


def _filled(lines: Iterable[tuple[int, list[str]]]) -> Iterator[Row]:
    for line, cells in lines:
        if any(cells) and any(trimmed := [cell.strip() for cell in cells]):
            yield Row(line, trimmed)


def _csv_rows(text: str) -> Iterator[Row]:
    if max(text.count("\n"), text.count("\r")) > MOST_LINES:
        raise UserError(f"a sheet has at most {MOST_LINES:,} lines")
    stated = re.match(r'"?sep=(.)"?[,;\t]*(?=[\r\n])', text, re.IGNORECASE)
    text = text[stated.end() :] if stated else text
    return _filled(_split(text, stated[1] if stated else _likeliest_delimiter(text[:20_000])))


def _split(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Each row's cells, with the number of the line that it starts on."""
    line = 1
    try:
        reader = csv.reader(_lines(text), delimiter=delimiter, skipinitialspace=True)
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except (csv.Error, ValueError) as error:
        raise UserError(f"line {line} cannot be read as CSV: {error}") from error


def _lines(text: str) -> Iterator[str]:
    for line in io.StringIO(text, newline=""):
        if len(line) > LONGEST_LINE:
            raise csv.Error(f"a line is at most {LONGEST_LINE:,} characters")
        yield line


def _likeliest_delimiter(sample: str) -> str:
    """The one that gives most rows the same number of cells, and of those the most cells."""

    def fit(delimiter: str) -> tuple[int, int]:
        widths = [len(cells) for _, cells in _split(sample, delimiter) if len(cells) > 1]
        return max(
            ((widths.count(width) * (width - 1), width) for width in set(widths)), default=(0, 0)
        )

    return max(_DELIMITERS, key=fit)
