"""Reads games from a sheet of paper results, or from an export. Nothing is stored here."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple

import msgspec

from euchre import EuchreError
from sixfour.errors import UserError
from sixfour.history.transfer import results
from sixfour.history.transfer.cells import SEAT_COLUMNS, Cells, SheetGame
from sixfour.history.transfer.exported import ExportedGames
from sixfour.inputs import dates, result_columns
from sixfour.inputs.columns import (
    HEADING_WITHIN,
    Columns,
    ColumnsNeeded,
    LeftOut,
    Preview,
    SheetChoices,
    chosen_roles,
    find_heading,
    heading_words,
    widest,
)
from sixfour.inputs.dates import DAY_FIRST, MONTH_FIRST, AmbiguousDate
from sixfour.inputs.result_columns import DATE
from sixfour.inputs.sheets import Row, Sheet
from sixfour.inputs.spreadsheet import plain_text
from sixfour.text.english import plural


class SheetOfGames(NamedTuple):
    games: list[SheetGame]
    notes: list[str]  # They say which columns were used, and which lines were left out.
    preview: Preview | None = None  # An export has none, since its columns are ours.


def read_games(
    data: bytes, order: str | None = None, choices: SheetChoices | None = None
) -> SheetOfGames:
    """`order` is how dates such as 3/4/2026 are written, if the file does not show it."""
    choices = choices or SheetChoices()
    sheet = Sheet(data, choices.encoding, choices.sheet)
    if sheet.text and re.match(r"\s*\[\s*[]{]", sheet.text):
        rows = _json_rows(sheet.text)
        order = order or _date_order(cells.get("date", "") for _, cells in rows)
        return SheetOfGames(_exported(rows, order), sheet.notes)
    top = list(islice(sheet.rows(), HEADING_WITHIN))
    if not top:
        raise UserError("that file has no heading and no games")
    for row in top:
        if "game_state" in _export_columns(row):
            return _read_export(sheet, row, order)
    return _read_results(sheet, top, choices, order)


@contextmanager
def blaming(line: int) -> Iterator[None]:
    try:
        yield
    except AmbiguousDate as error:
        raise AmbiguousDate(f"line {line}, {error.question}") from error
    except (UserError, EuchreError) as error:
        raise UserError(f"line {line}: {error}") from error


class BadRow(UserError):
    """A row cannot be read, perhaps because the wrong columns were chosen."""

    def __init__(self, cause: UserError, preview: Preview) -> None:
        super().__init__(str(cause))
        self.preview = preview


class DateOrderNeeded(AmbiguousDate):
    """The columns are settled, and the user has yet to say how the dates are written."""

    def __init__(self, question: str, preview: Preview) -> None:
        super().__init__(question)
        self.preview = preview


def _read_results(
    sheet: Sheet, top: list[Row], choices: SheetChoices, order: str | None
) -> SheetOfGames:
    heading = find_heading(top, choices, result_columns.could_be_heading)
    roles = chosen_roles(choices, heading, top)
    is_picked = bool(roles) and choices.has_heading is not None  # Every role was offered.
    if heading and not is_picked:
        taken = {column for columns in roles.values() for column in columns}
        found = result_columns.roles_from(heading)
        roles = {role: [at for at in found[role] if at not in taken] for role in found} | roles
    if missing := result_columns.what_is_missing(roles):
        shown = heading or (widest(top) if choices.has_heading is None else None)
        preview = Columns(top, shown, roles).preview(sheet, choices)
        raise ColumnsNeeded(f"the sheet does not say {missing}", preview)
    meanings = result_columns.role_words(roles)
    columns, left_out = Columns(top, heading, {role: roles[role] for role in meanings}), LeftOut()
    preview = columns.preview(sheet, choices)
    dated = columns.roles.get(DATE, [])
    order = order or _date_order(row.cell(at) for row in sheet.rows() for at in dated)
    games = []
    try:
        for row in _body(sheet, heading, left_out):
            with blaming(row.line):
                games.append(results.game_in(row, columns, order))
    except AmbiguousDate as error:
        raise DateOrderNeeded(error.question, preview) from error
    except UserError as error:
        raise BadRow(error, preview) from error
    notes = [columns.note(meanings), *sheet.notes, *left_out.notes()]
    if unnamed := [game.line for game in games if not all(game.names[1].values())]:
        notes.append(
            f"A name is missing in {plural(len(unnamed), 'game')}, first on line {unnamed[0]}."
            " Such a seat is left unnamed."
        )
    return SheetOfGames(games, notes, preview)


def _read_export(sheet: Sheet, heading: Row, order: str | None) -> SheetOfGames:
    columns, left_out = _export_columns(heading), LeftOut()
    if twice := [column for column in columns if column and columns.count(column) > 1]:
        raise UserError(f"line {heading.line}: there are two columns called {twice[0]}")

    def named(row: Row) -> Cells:
        cells = dict(zip(columns, row.cells, strict=False))
        return cells | {seat: plain_text(cells.get(seat, "")) for seat in SEAT_COLUMNS.values()}

    if "date" in columns:
        order = order or _date_order(row.cell(columns.index("date")) for row in sheet.rows())
    games = _exported(((row.line, named(row)) for row in _body(sheet, heading, left_out)), order)
    return SheetOfGames(games, sheet.notes + left_out.notes())


def _export_columns(heading: Row) -> list[str]:
    return ["_".join(heading_words(cell)) for cell in heading.cells]


def _exported(rows: Iterable[tuple[int, Cells]], order: str | None) -> list[SheetGame]:
    exported = ExportedGames(order)
    for line, cells in rows:
        with blaming(line):
            exported.add_row(line, cells)
    return exported.games()


def _body(sheet: Sheet, heading: Row | None, left_out: LeftOut) -> Iterator[Row]:
    """The rows that should be games."""
    for row in sheet.rows():
        if heading and row.line < heading.line:
            left_out.add(row, "it is above the heading")
        elif heading and row.cells == heading.cells:
            continue  # A printed sheet has its heading on every page.
        elif _is_comment_or_total(row):
            left_out.add(row, "it is not a game")
        elif heading and any(row.cells[len(heading.cells) :]):
            raise UserError(
                f"line {row.line} has more cells than the heading;"
                " put a name with a comma in quotes"
            )
        else:
            yield row


def _is_comment_or_total(row: Row) -> bool:
    first, *others = filter(None, row.cells)
    has_names = any(letter.isalpha() for cell in others for letter in cell)
    return first.lower().startswith(("#", "```", "total", "grand total")) and not has_names


def _json_rows(text: str) -> list[tuple[int, Cells]]:
    try:
        rows = msgspec.convert(json.loads(text), list[dict[str, str | int | bool | None]])
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise UserError(f"that is not an export's JSON: {error}") from error
    return [
        (place, {column: "" if value is None else str(value) for column, value in row.items()})
        for place, row in enumerate(rows, 1)
    ]


def _date_order(typed: Iterable[str]) -> str | None:
    """The one order, if some date can be read in no other."""
    shown = {next(iter(found)) for found in map(dates.readings, set(typed)) if len(found) == 1}
    orders = shown & {DAY_FIRST, MONTH_FIRST}
    return orders.pop() if len(orders) == 1 else None
