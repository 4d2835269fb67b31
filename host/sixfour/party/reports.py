"""A night for the terminal, as JSON, and as CSV."""

import csv
import io
from collections.abc import Callable, Sequence

from rich.table import Table

from euchre import SEATS
from sixfour.inputs.spreadsheet import text_cell
from sixfour.party.charts import Round
from sixfour.party.night import Night
from sixfour.party.standings import Standing, has_teams, in_points, player_standings, standings
from sixfour.seats import SEAT_NAMES

COLUMNS = ("place", "name", "points", "loners", "rounds_won", "byes")
SEASON_COLUMNS = (*COLUMNS, "nights")

NameOf = Callable[[int], str]


def chart_json(rounds: Sequence[Round], name_of: NameOf | None) -> dict[str, object]:
    """With numbers, or with these names."""

    def named(players: Sequence[int]) -> Sequence[int | str]:
        return list(map(name_of, players)) if name_of else players

    return {
        "rounds": [
            {
                "tables": [dict(zip(SEATS, named(four), strict=True)) for four in each.tables],
                "byes": named(each.byes),
            }
            for each in rounds
        ]
    }


def sides(names: dict[str, str]) -> str:
    return f"{names['N']} & {names['S']} against {names['E']} & {names['W']}"


def round_json(number: int, seating: Round, name_of: NameOf) -> dict[str, object]:
    tables = [
        {"table": table} | {seat: name_of(player) for seat, player in zip(SEATS, four, strict=True)}
        for table, four in enumerate(seating.tables, 1)
    ]
    return {"round": number, "tables": tables, "byes": [name_of(player) for player in seating.byes]}


def round_table(number: int, seating: Round, name_of: NameOf) -> Table:
    table = Table(f"round {number}", *SEAT_NAMES.values(), box=None, pad_edge=False)
    for at, four in enumerate(seating.tables, 1):
        table.add_row(f"table {at}", *map(name_of, four))
    if seating.byes:
        table.add_row("bye", *map(name_of, seating.byes))
    return table


def exported_standings(night: Night) -> list[Standing]:
    """The rows of JSON and CSV. Programs expect players, unless the night is ranked by wins."""
    return standings(night) if night.settings.rank_by == "wins" else player_standings(night)


def night_json(night: Night) -> dict[str, object]:
    teams = {"teams": rows_json(standings(night))} if has_teams(night) else {}
    return {"standings": rows_json(exported_standings(night)), **teams}


def rows_json(lines: list[Standing], columns: Sequence[str] = COLUMNS) -> list[dict[str, object]]:
    return [{column: getattr(line, column) for column in columns} for line in lines]


def standings_table(lines: list[Standing], columns: Sequence[str] = COLUMNS) -> Table:
    table = Table(box=None, pad_edge=False)
    for column in columns:
        table.add_column(column.replace("_", " "), justify="left" if column == "name" else "right")
    for line in lines:
        table.add_row(*(str(getattr(line, column)) for column in columns))
    return table


def standings_csv(lines: list[Standing], columns: Sequence[str] = COLUMNS) -> bytes:
    """With each round's points too, for a single night."""
    columns = (*columns, "best_round", "penalty")
    rounds = sorted({number for line in lines for number in line.by_round})
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow([*columns, *(f"round_{number}" for number in rounds)])
    for line in lines:
        cells = [
            text_cell(line.name) if each == "name" else getattr(line, each) for each in columns
        ]
        cells += [
            in_points(line.by_round[each]) if each in line.by_round else "" for each in rounds
        ]
        writer.writerow(cells)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel reads the local code page
