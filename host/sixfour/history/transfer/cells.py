"""What the cells of an imported row mean, in a paper sheet and in an export alike."""

import re
from contextlib import suppress
from typing import NamedTuple

from sixfour.errors import UserError
from sixfour.history.edits.games import HIGHEST_SCORE
from sixfour.history.edits.typed_games import NamesByHand
from sixfour.history.model import Game
from sixfour.inputs import dates
from sixfour.inputs.names import clean_name
from sixfour.seats import SEAT_NAMES

Cells = dict[str, str]  # by column

SEAT_COLUMNS = {seat: word.lower() for seat, word in SEAT_NAMES.items()}


class SheetGame(NamedTuple):
    line: int  # where it starts in the file
    played: Game
    names: NamesByHand
    number: int | None = None  # in the history that exported it


def names_in(cells: Cells) -> dict[str, str]:
    return {seat: clean_name(cells.get(column, "")) for seat, column in SEAT_COLUMNS.items()}


def whole_number(cell: str) -> int | None:
    """A spreadsheet may have saved 10 as 10.00, 10,0 or 1.0E+01."""
    with suppress(ValueError):
        if (number := float(re.sub(r",(?=00?$)", ".", cell))).is_integer():
            return int(number)
    return None


def read_score(column: str, cell: str) -> int:
    points = whole_number(cell)
    if points is None or not 0 <= points <= HIGHEST_SCORE:
        raise UserError(
            f"{quoted(column, cell)}; a score is a whole number from 0 to {HIGHEST_SCORE}"
        )
    return points


def take_date(played: Game, typed: str, order: str | None) -> None:
    """A game whose row has no date stays undated."""
    if typed:
        played.evening = dates.read_date(typed.removeprefix("by "), order).isoformat()
        played.dated = dates.BY if typed.startswith("by ") else dates.SET


def quoted(column: str, cell: str | None) -> str:
    """The start of a complaint about a cell."""
    return f"{column} is '{cell[:20]}'" if cell else f"{column} is empty"
