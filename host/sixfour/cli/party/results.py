"""`sixfour party`: the commands that add up nights."""

import sys
from datetime import date
from typing import Annotated

import typer

from sixfour.cli.history.common import open_history, typed_day
from sixfour.cli.options import Json
from sixfour.cli.party.common import Party, print_json, read, tell, warn, warn_of_questions
from sixfour.text.terminal import console

app = typer.Typer()

Csv = Annotated[bool, typer.Option("--csv", help="Print CSV, for a spreadsheet.")]
Day = Annotated[str | None, typer.Option(metavar="DATE")]


@app.command()
def standings(as_json: Json = False, as_csv: Csv = False, party: Party = None) -> None:
    """Show everyone's place, and the prizes once the night is over."""
    from sixfour.party import reports, standings

    night = read(party)
    if as_json:
        print_json(reports.night_json(night))
    elif as_csv:
        _write(reports.standings_csv(reports.exported_standings(night)))
    else:
        rows = standings.standings(night)
        console().print(reports.standings_table(rows))
        if prizes := standings.prizes(night, rows):
            console().print("", *map(str, prizes), sep="\n")
    warn_of_questions(night)


@app.command()
def season(
    since: Day = None,
    until: Day = None,
    named: Annotated[
        str, typer.Option(metavar="TEXT", help="Only nights whose name holds this.")
    ] = "",
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """Add up several nights."""
    from sixfour.party import reports, standings, store

    with open_history() as db:
        first = typed_day(db, since) if since else date.min
        last = typed_day(db, until) if until else date.max
        nights = standings.in_season(store.list_nights(db, warn), first, last, named)
    rows, columns = standings.season(nights), reports.SEASON_COLUMNS
    if as_json:
        print_json({"standings": reports.rows_json(rows, columns)})
    elif as_csv:
        _write(reports.standings_csv(rows, columns))
    else:
        console().print(reports.standings_table(rows, columns))


@app.command("list")
def list_nights() -> None:
    """List the nights, with the numbers that --party takes."""
    from sixfour.party import store

    with open_history() as db:
        nights = store.list_nights(db, warn)
    for number, night in enumerate(nights, 1):
        about = f"{len(night.people)} players, {night.heading.lower()}"
        console().print(f"{number:3}  {night.day}  {night.name}: {about}")
    if not nights:
        print("No nights yet. `sixfour party new` makes one.")


@app.command()
def delete(party: Annotated[str, typer.Argument(metavar="NAME")]) -> None:
    """Drop a night, such as a trial, from the list and the season, with its typed games."""
    from sixfour.party.rounds import delete_night

    tell(party, delete_night)


def _write(csv: bytes) -> None:
    sys.stdout.buffer.write(csv)  # as bytes, since Windows would recode text
