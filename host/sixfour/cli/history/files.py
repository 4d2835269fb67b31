"""`export`, `import` and `backup`."""

import enum
import os
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sixfour.cli import sheets
from sixfour.cli.history import common
from sixfour.cli.history.common import Evening, Since, TableSize, Until, open_history
from sixfour.cli.sheets import Encoding, SheetName, column_option
from sixfour.errors import UserError
from sixfour.text.terminal import printable

if TYPE_CHECKING:
    from sixfour.history import Database
    from sixfour.history.transfer.importing import Imported

app = typer.Typer()


class DateOrder(enum.StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


@app.command()
def export(
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Instead of standard output."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="JSON instead of CSV.")] = False,
    semicolons: Annotated[
        bool, typer.Option("--semicolons", help="For a spreadsheet that writes 1,5 for 1.5.")
    ] = False,
    everything: Annotated[
        bool, typer.Option("--all", help="Rows too for adjustments, and games with no hands.")
    ] = False,
    evening: Evening = None,
    since: Since = None,
    until: Until = None,
    table_size: TableSize = None,
) -> None:
    """Write every hand as a row of CSV or JSON."""
    from sixfour.history.games.read import count_without_hands
    from sixfour.history.transfer.export import export_pieces
    from sixfour.text.english import plural

    kind = "json" if as_json else "semicolons" if semicolons else "csv"
    with open_history() as db:
        db.check()
        chosen = common.selection(db, table_size, evening, since, until)
        with export_pieces(db, kind, chosen, everything) as pieces:
            if output and output != Path("-"):
                _write(_not_the_history(db, output), pieces)
            else:  # as bytes, or Windows would recode it and double each CR
                sys.stdout.buffer.writelines(pieces)
        if not everything and (left_out := count_without_hands(db, chosen)):
            common.warn([f"left out {plural(left_out, 'game')} with no hands; see --all"])


@app.command("import")
def import_games(
    file: Annotated[Path, typer.Argument(help="A sheet of paper games, an export or a backup.")],
    dates: Annotated[
        DateOrder | None, typer.Option(help="How to read a date such as 3/4/2026.")
    ] = None,
    side: Annotated[
        list[str] | None, column_option("side", "One side's names, in one column or two.")
    ] = None,
    score: Annotated[
        list[str] | None, column_option("score", "That side's score, or both as 10-7.")
    ] = None,
    other_side: Annotated[
        list[str] | None, column_option("other_side", "The other side's names.")
    ] = None,
    other_score: Annotated[
        list[str] | None, column_option("other_score", "The other side's score.")
    ] = None,
    date: Annotated[list[str] | None, column_option("date", "The date.")] = None,
    encoding: Encoding = None,
    sheet: SheetName = None,
) -> None:
    """Add the games in a file: all of them or none, and none twice."""
    from sixfour.history.transfer.importing import import_file
    from sixfour.inputs.columns import SheetChoices
    from sixfour.inputs.result_columns import ROLE_QUESTIONS
    from sixfour.text.games import ranges

    given = zip(ROLE_QUESTIONS, (side, score, other_side, other_score, date), strict=True)
    columns = {role: headings for role, headings in given if headings}
    with open_history() as db:
        path = _not_the_history(db, file, but_old_copy=True)
        done = sheets.asking_for_columns(
            lambda choices: _asking_for_date_order(
                lambda order: import_file(db, path, order, choices), dates
            ),
            SheetChoices(columns, None, encoding, sheet),
            ROLE_QUESTIONS,
        )
    for note in done.notes:
        print(printable(note))
    print(done.summary)
    if done.correction:
        print(f"To take it back: sixfour corrections undo {done.correction}")
    elif done.games:
        print(f"To leave them out: sixfour games delete {ranges(done.games)}")


def _asking_for_date_order(
    read: Callable[[DateOrder | None], "Imported"], order: DateOrder | None
) -> "Imported":
    from sixfour.inputs.dates import AmbiguousDate

    try:
        return read(order)
    except AmbiguousDate as error:
        if not sheets.can_ask():
            raise UserError(f"{error}, or add --dates day-first or --dates month-first") from None
        print(f"In {printable(error.question)}.")
    day_first = typer.confirm("Does the day come first?", default=None)
    return read(DateOrder.DAY_FIRST if day_first else DateOrder.MONTH_FIRST)


@app.command()
def backup(file: Annotated[Path, typer.Argument(help="Where to write it.")]) -> None:
    """Copy the whole history to one file, even while the scoreboard runs."""
    with open_history() as db:
        db.check()
        db.copy_to(_not_the_history(db, file))
    print(f"Wrote {file}. `sixfour import` reads it, on this computer or another.")


def _not_the_history(db: "Database", path: Path, but_old_copy: bool = False) -> Path:
    for own in set(db.own_files()) - set(db.old_copies() if but_old_copy else ()):
        linked = os.path.exists(path) and own.exists() and path.samefile(own)
        if linked or os.path.realpath(path).casefold() == os.path.realpath(own).casefold():
            raise UserError(
                f"{path} is the history itself, or one of its files; choose another file"
            )
    return path


def _write(path: Path, pieces: Iterable[bytes]) -> None:
    from sixfour.files import replacing

    try:
        if os.path.exists(path) and not path.is_file():  # such as a pipe, which must stay one
            with path.open("wb") as stream:
                stream.writelines(pieces)
        else:
            with replacing(path) as draft, draft.open("wb") as file:
                file.writelines(pieces)
    except OSError as error:
        raise UserError(f"cannot write {path}: {error.strerror}") from error
