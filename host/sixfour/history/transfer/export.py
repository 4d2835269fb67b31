"""Every hand as a flat row, and those rows as CSV for a spreadsheet or as JSON."""

import csv
import io
import json
from collections.abc import Generator, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from datetime import date
from functools import lru_cache
from itertools import islice
from operator import itemgetter

from sixfour.history.games.read import Selection, counted_games
from sixfour.history.model import LAP, NOT_HANDS
from sixfour.history.shapes import GameFields, HandFields
from sixfour.history.store.database import Database
from sixfour.inputs.dates import BY
from sixfour.inputs.spreadsheet import text_cell
from sixfour.seats import SEAT_NAMES

EXPORT_COLUMNS = (
    "game", "hand", "time", "north", "east", "south", "west", "dealer", "maker", "maker_name",
    "trump", "second_trump", "alone", "lone_defender", "result", "reneged", "points", "scored_by",
    "north_score", "east_score", "south_score", "west_score", "game_state", "game_winner", "rules",
    "log", "date", "slam", "north_final", "east_final", "south_final", "west_final", "lap",
)  # fmt: skip
_NAME_COLUMNS = ("north", "east", "south", "west", "maker_name")
_DELIMITERS = {"csv": ",", "semicolons": ";"}
_ROWS_AT_ONCE = 500

ExportRow = dict[str, object]

_BLANK_ROW: ExportRow = dict.fromkeys(EXPORT_COLUMNS)
_in_column_order = itemgetter(*EXPORT_COLUMNS)
_text_cell = lru_cache(maxsize=4096)(text_cell)


def export_rows(
    db: Database,
    *,
    table_size: int | None = None,
    since: date | None = None,
    until: date | None = None,
    everything: bool = False,
) -> list[ExportRow]:
    return list(_each_row(db, Selection(table_size, since, until), everything))


def _each_row(db: Database, selection: Selection, everything: bool) -> Generator[ExportRow]:
    """Oldest first. With `everything`, adjustments and games with no hands have rows too."""
    with db.reading():
        for game, rows in counted_games(db, selection):
            hands = [row for row in rows if everything or row["result"] not in NOT_HANDS]
            shared = _BLANK_ROW | _game_cells(game)
            if rows and rows[0]["result"] == LAP:
                shared["lap"] = f"{rows[0]['scored_by'][0]} {rows[0]['points']}"
            if everything and not hands:
                yield shared | _by_seat("", game["names"]) | _by_seat("_score", game["scores"])
            for hand in hands:
                yield shared | _hand_cells(hand)


@contextmanager
def export_pieces(
    db: Database, kind: str, selection: Selection, everything: bool
) -> Iterator[Iterator[bytes]]:
    """A file of that kind (csv, semicolons or json), in pieces, so it is never all in memory."""
    with closing(_each_row(db, selection, everything)) as rows:
        pieces = _json_pieces(rows) if kind == "json" else _csv_pieces(rows, _DELIMITERS[kind])
        yield map(str.encode, pieces)


def csv_text(rows: Iterable[Mapping[str, object]], delimiter: str = ",") -> str:
    return "".join(_csv_pieces(rows, delimiter))


def _csv_pieces(rows: Iterable[Mapping[str, object]], delimiter: str = ",") -> Iterator[str]:
    text, rows = io.StringIO(), iter(rows)
    text.write("\ufeff")  # without it, Excel reads UTF-8 as the local code page
    writer = csv.writer(text, delimiter=delimiter)
    writer.writerow(EXPORT_COLUMNS)
    while True:
        writer.writerows(_cells(row, delimiter) for row in islice(rows, _ROWS_AT_ONCE))
        if not text.tell():
            return
        yield text.getvalue()
        text.seek(0)
        text.truncate()


def _json_pieces(rows: Iterable[ExportRow]) -> Iterator[str]:
    rows, opening = iter(rows), "["
    while some := list(islice(rows, _ROWS_AT_ONCE)):
        yield opening + json.dumps(some)[1:-1]
        opening = ", "
    yield "[]\n" if opening == "[" else "]\n"


def _game_cells(game: GameFields) -> ExportRow:
    return {
        "game": game["game"],
        "game_state": game["state"],
        "game_winner": game["winner"],
        "rules": game["rules"],
        "log": game["log"],
        "date": f"by {game['date']}" if game["dated"] == BY else game["date"],
        "slam": game["slam"],
        **_by_seat("_final", game["scores"]),
    }


def _hand_cells(hand: HandFields) -> ExportRow:
    return {
        **{column: value for column, value in hand.items() if column in _HAND_COLUMNS},
        **_by_seat("", hand["names"]),
        **_by_seat("_score", hand["scores"]),
        "maker_name": hand["names"].get(hand["maker"] or ""),
        "scored_by": " ".join(hand["scored_by"]) or None,
    }


_HAND_COLUMNS = frozenset(EXPORT_COLUMNS) & HandFields.__annotations__.keys()


def _by_seat(ending: str, by_side: Mapping[str, object]) -> ExportRow:
    return {SEAT_NAMES[seat].lower() + ending: by_side[side] for side in by_side for seat in side}


def _cells(row: Mapping[str, object], delimiter: str) -> Iterable[object]:
    cells = {**_BLANK_ROW, **row}
    for column in _NAME_COLUMNS:
        if cells[column]:
            cells[column] = _text_cell(str(cells[column]), delimiter)
    for column in ("alone", "slam"):
        if cells[column] is not None:
            cells[column] = int(bool(cells[column]))
    ordered: Iterable[object] = _in_column_order(cells)
    return ordered
