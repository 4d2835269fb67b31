"""Reads one game from a row of paper results."""

import re

from sixfour.errors import UserError
from sixfour.history.edits.apply import leader
from sixfour.history.model import Game
from sixfour.history.transfer.cells import SheetGame, read_score, take_date
from sixfour.inputs.columns import Columns
from sixfour.inputs.names import COUPLE, clean_name
from sixfour.inputs.result_columns import (
    DATE,
    OTHER_SCORE,
    OTHER_SIDE,
    SCORE,
    SIDE,
    has_winners_first,
)
from sixfour.inputs.sheets import Row, shortened
from sixfour.inputs.spreadsheet import plain_text


def game_in(row: Row, columns: Columns, order: str | None) -> SheetGame:
    """`order` is as `dates.read_date` takes it."""
    ours, theirs = _scores(row, columns)
    if ours < theirs and has_winners_first(columns.heading, columns.roles):
        raise UserError(f"the winners have {ours} points, and the losers {theirs}")
    scores = {"NS": ours, "EW": theirs}
    game = Game("NESW", "", scores, leader(scores))
    for column in columns.roles.get(DATE, []):
        take_date(game, row.cell(column), order)
    north, south = _partners(row, columns, SIDE)
    east, west = _partners(row, columns, OTHER_SIDE)
    return SheetGame(row.line, game, {1: {"N": north, "E": east, "S": south, "W": west}})


def _partners(row: Row, columns: Columns, side: str) -> list[str]:
    cells = [plain_text(row.cell(column)) for column in columns.roles[side]]
    if len(cells) == 1:
        names = COUPLE.split(cells[0])
        names = names if len(names) == 2 else re.split("[&/+,]", cells[0])
        if len(names) != 2:
            title = columns.title(columns.roles[side][0])
            raise UserError(f"{title} is '{shortened(cells[0])}'; write two names, as Ann & Cy")
        cells = names
    return [clean_name(cell) for cell in cells]


def _scores(row: Row, columns: Columns) -> list[int]:
    found = [*columns.roles[SCORE], *columns.roles.get(OTHER_SCORE, [])]
    cells = [(columns.title(column), row.cell(column)) for column in found]
    if len(cells) == 1:
        title, cell = cells[0]
        both = re.fullmatch(r"(\d{1,3}) *(?:[-–:/]|to) *(\d{1,3})", cell)
        if not both:
            raise UserError(
                f"{title} is '{shortened(cell)}'; write both scores, as 10-7. If a spreadsheet"
                " turns that into a date, give each score a column"
            )
        cells = [(title, score) for score in both.groups()]
    return [read_score(title, cell) for title, cell in cells]
