"""Which of a sheet's columns hold what: the user's choices, and what is shown to make them.

A reader gives each column that it uses a role, such as "name" or "score". It asks, by raising
`ColumnsNeeded`, where neither the user nor the headings have settled the roles.
"""

import re
import string
from collections.abc import Callable, Sequence

import msgspec

from sixfour.errors import UserError
from sixfour.inputs.names import joined_with_and
from sixfour.inputs.sheets import Row, Sheet, quoted_list, shortened

HEADING_WITHIN = 15  # rows, since a sheet may have a title
_MOST_COLUMNS_SHOWN = 52
_MOST_LINES_NAMED = 20

Roles = dict[str, list[int]]  # The columns of each role, counted from 0.


class SheetChoices(msgspec.Struct, frozen=True):
    """What the user said about a sheet. Whatever is left out is worked out, or asked for."""

    # For each role, headings or column letters. "$E" is a letter even if E is also a heading.
    columns: dict[str, list[str]] = {}
    has_heading: bool | None = None
    encoding: str | None = None
    sheet: str | None = None


class Column(msgspec.Struct):
    letter: str
    heading: str
    samples: list[str]


class Preview(msgspec.Struct):
    """A sheet as it was read, so that a page or a terminal can show it and offer choices."""

    columns: list[Column]
    choices: SheetChoices  # Sent back unchanged, these read the sheet in the same way.
    sheets: list[str]
    is_text: bool


class ColumnsNeeded(UserError):
    """The user has to say which columns to use."""

    def __init__(self, question: str, preview: Preview) -> None:
        super().__init__(question)
        self.preview = preview


class Columns:
    """A sheet's heading, if it has one, and the roles of its columns."""

    def __init__(self, top: Sequence[Row], heading: Row | None, roles: Roles) -> None:
        self.heading, self.roles = heading, {role: found for role, found in roles.items() if found}
        self._samples = [row for row in top if not heading or row.line > heading.line]

    def title(self, column: int) -> str:
        heading = self.heading.cell(column) if self.heading else ""
        return f"'{shortened(heading)}'" if heading else f"column {letter_of(column)}"

    def note(self, plurals: dict[str, str]) -> str:
        """Which columns were used, and which were not. `plurals` has the word for each role."""
        used = [
            f"{plurals[role]} from {joined_with_and(map(self.title, found))}"
            for role, found in self.roles.items()
        ]
        taken = {column for found in self.roles.values() for column in found}
        unused = [self.title(column) for column in self._filled() if column not in taken]
        if len(unused) > 8:
            unused[8:] = [f"{len(unused) - 8} more"]
        return f"Read {'; '.join(used)}." + (
            f" Not read: {joined_with_and(unused)}." if unused else ""
        )

    def preview(self, sheet: Sheet, choices: SheetChoices) -> Preview:
        columns = [
            Column(
                letter_of(column),
                shortened(self.heading.cell(column)) if self.heading else "",
                [shortened(row.cell(column)) for row in self._samples[:3]],
            )
            for column in self._filled()
        ]
        letters = {
            role: [f"${letter_of(at)}" for at in found] for role, found in self.roles.items()
        }
        made = SheetChoices(letters, bool(self.heading), choices.encoding, sheet.tab)
        return Preview(columns, made, sheet.tabs, sheet.text is not None)

    def _filled(self) -> list[int]:
        rows = [*filter(None, [self.heading]), *self._samples]
        filled = {column for row in rows for column, cell in enumerate(row.cells) if cell}
        return sorted(filled)[:_MOST_COLUMNS_SHOWN]


def find_heading(
    top: Sequence[Row], choices: SheetChoices, is_heading: Callable[[Row], object]
) -> Row | None:
    """The first row that has the headings that the user named, or else that `is_heading`."""
    if choices.has_heading is False:
        return None
    named = {_key(each) for role in choices.columns.values() for each in role if each[:1] != "$"}
    headings = {each for each in named if _column_of(each) is None}
    for row in top:
        keys = {*map(_key, row.cells)}
        if (named and named <= keys) or (headings <= keys if headings else is_heading(row)):
            return row
    return widest(top) if choices.has_heading or headings else None


def widest(rows: Sequence[Row]) -> Row | None:
    """The first of the rows with the most cells, which passes over a title."""
    return max(rows, key=lambda row: sum(map(bool, row.cells)), default=None)


def chosen_roles(choices: SheetChoices, heading: Row | None, top: Sequence[Row]) -> Roles:
    """The columns that the user named. A heading that is named twice means two such columns."""
    cells = heading.cells if heading else []
    width = max((len(row.cells) for row in top), default=0)
    taken: list[int] = []

    def find(named: str) -> int:
        matches = [at for at, cell in enumerate(cells) if cell and _key(cell) == _key(named)]
        column = _column_of(_key(named))
        if column is not None and column < width and (named.startswith("$") or not matches):
            matches = [column]
        if not matches:
            known = f"the headings are {quoted_list(filter(None, cells))}" if cells else ""
            raise UserError(
                f"there is no column '{shortened(named)}'; {known or 'give a letter, such as A'}"
            )
        if not (free := [column for column in matches if column not in taken]):
            raise UserError(f"the column '{shortened(named)}' is chosen twice")
        taken.append(free[0])
        return free[0]

    return {role: [*map(find, named)] for role, named in choices.columns.items() if named}


def heading_words(cell: str) -> list[str]:
    """A heading's words and numbers in lower case, however it spaces and capitalises them."""
    return re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell[:200]).casefold())


class LeftOut:
    """The lines that were not read, each with its reason."""

    def __init__(self) -> None:
        self._notes: list[str] = []
        self._count = 0

    def add(self, row: Row, why: str) -> None:
        self._count += 1
        if self._count <= _MOST_LINES_NAMED:
            text = shortened(", ".join(filter(None, row.cells)))
            self._notes.append(f"Left out line {row.line}, '{text}': {why}.")

    def notes(self) -> list[str]:
        more = self._count - len(self._notes)
        return self._notes + ([f"Left out {more:,} more."] if more else [])


def letter_of(column: int) -> str:
    before = letter_of(column // 26 - 1) if column >= 26 else ""
    return before + string.ascii_uppercase[column % 26]


def _column_of(key: str) -> int | None:
    letters = [letter_of(column).lower() for column in range(_MOST_COLUMNS_SHOWN)]
    return letters.index(key) if key in letters else None


def _key(heading: str) -> str:
    return "".join(heading_words(heading)) or heading.strip()
