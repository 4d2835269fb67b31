"""The options that say how a sheet is read, and the questions that a terminal asks about one."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from sixfour.errors import UserError
from sixfour.text.terminal import printable

if TYPE_CHECKING:
    from sixfour.inputs.columns import Preview, SheetChoices
    from sixfour.inputs.roster import Roster

Result = TypeVar("Result")


def column_option(role: str, meaning: str) -> Any:
    return typer.Option(_flag(role), metavar="HEADING", help=f"{meaning} A letter will do too.")


def _flag(role: str) -> str:
    return f"--{role.replace('_', '-')}-column"


NameColumns = Annotated[
    list[str] | None, column_option("name", "The names. Give it twice for first and last names.")
]
PartnerColumns = Annotated[list[str] | None, column_option("partner", "Each player's partner.")]
Encoding = Annotated[
    str | None,
    typer.Option("--encoding", metavar="NAME", help="The file's encoding, such as cp1250."),
]
SheetName = Annotated[
    str | None,
    typer.Option("--sheet", metavar="NAME", help="Which sheet of a workbook."),
]


def can_ask() -> bool:
    return bool(sys.stdin and not sys.stdin.closed and sys.stdin.isatty())


def read_roster_file(
    path: Path,
    name_columns: list[str] | None = None,
    partner_columns: list[str] | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    in_pairs: bool = False,
) -> "Roster":
    from sixfour.inputs.columns import SheetChoices
    from sixfour.inputs.roster import LARGEST_ROSTER, read_roster
    from sixfour.inputs.text import read_file

    data = read_file(path, LARGEST_ROSTER)
    columns = {"name": name_columns or [], "partner": partner_columns or []}
    return asking_for_columns(
        lambda choices: read_roster(data, choices, in_pairs),
        SheetChoices(columns, None, encoding, sheet),
        {"name": "the names", "partner": "the partners, if any"},
    )


def asking_for_columns(
    read: Callable[["SheetChoices"], Result], choices: "SheetChoices", roles: dict[str, str]
) -> Result:
    """Calls `read`, and again with the user's answers if it needs to be told the columns."""
    from msgspec.structs import replace

    from sixfour.inputs.columns import ColumnsNeeded

    try:
        return read(choices)
    except ColumnsNeeded as error:
        found = f"{error}:\n{_listed(error.preview)}"
        if not can_ask():
            flags = ", ".join(f"{_flag(role)} for {meaning}" for role, meaning in roles.items())
            raise UserError(f"{found}\nGive {flags}, with a heading or a letter.") from None
        print(printable(found[0].upper() + found[1:]), file=sys.stderr)
    has_heading = typer.confirm("Is the first of those cells a heading?", default=True, err=True)
    columns = {}
    for role, meaning in roles.items():
        typed = typer.prompt(f"Letters of {meaning}", default="", show_default=False, err=True)
        columns[role] = [f"${letter}" for letter in typed.replace(",", " ").split()]
    return read(replace(choices, columns=columns, has_heading=has_heading))


def _listed(preview: "Preview") -> str:
    return "\n".join(
        f"  {column.letter}  {' | '.join(filter(None, [column.heading, *column.samples]))}"
        for column in preview.columns
    )
