"""The options and helpers that the history's commands share."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from typing import TYPE_CHECKING, Annotated

import typer

from sixfour.errors import UserError

if TYPE_CHECKING:
    from sixfour.history import Database
    from sixfour.history.edits.at_table import Reach
    from sixfour.history.edits.corrections import Correction
    from sixfour.history.games.read import Selection

NO_GAMES = "No games yet. `sixfour sync` copies them from the scorekeeper."

Evening = Annotated[
    str | None,
    typer.Option(metavar="DATE", help="Only that evening: a date, tonight, yesterday or last."),
]
Since = Annotated[str | None, typer.Option(metavar="DATE", help="Only from that evening on.")]
Until = Annotated[str | None, typer.Option(metavar="DATE", help="Only up to that evening.")]
TableSize = Annotated[
    int | None, typer.Option(min=2, max=4, metavar="N", help="Only games of N players.")
]


def open_history() -> "Database":
    """Whatever an upgrade has changed is said once, by the first command to open the history."""
    from sixfour.history import Database
    from sixfour.history.store import notices

    db = Database()
    warn(notices.read_notices(db))
    notices.dismiss_notices(db)
    return db


@contextmanager
def checked_history() -> Iterator["Database"]:
    """Opens the history, and checks it for damage in a thread. Print only after the block."""
    from concurrent.futures import ThreadPoolExecutor

    from sixfour.history import Database

    with open_history() as db, Database() as twin, ThreadPoolExecutor() as threads:
        check = threads.submit(twin.check)
        try:
            yield db
        finally:
            check.result()  # damage is the cause of any other error in the block


def selection(
    db: "Database",
    table_size: int | None,
    evening: str | None,
    since: str | None,
    until: str | None,
) -> "Selection":
    from sixfour.history.games.read import read_selection

    if evening and (since or until):
        raise UserError("give --evening, or --since and --until, but not both")
    return read_selection(db, table_size, evening or since, evening or until)


def typed_day(db: "Database", typed: str) -> date:
    from sixfour.inputs.dates import read_evening

    return read_evening(typed, db.clock())


def game_numbers(db: "Database", typed: str, deleted: bool = False) -> list[int]:
    """Reads 7 or 3-5,9. A range covers its listed games, or with `deleted` its deleted ones."""
    from sixfour.history import find_game, list_games

    numbers = set()
    for part in typed.split(","):
        match = re.fullmatch(r"\s*([0-9]{1,15})\s*(?:[-–]\s*([0-9]{1,15})\s*)?", part)
        if not match:
            raise UserError(f"'{part[:40]}' is not a game's number or a range; write 7, or 3-5,9")
        ends = sorted(find_game(db, int(end or match[1]))["game"] for end in match.groups())
        between = list_games(db, after=ends[0], before=ends[1], deleted=deleted)
        numbers |= {*ends, *(game["game"] for game in between)}
    return sorted(numbers)


def show(*paragraphs: str) -> None:
    print("\n\n".join(filter(None, paragraphs)))


def show_done(db: "Database", done: "Correction") -> None:
    print(summary_of(db, done))
    if done.number:
        print(f"To take it back: sixfour corrections undo {done.number}")


def summary_of(db: "Database", done: "Correction") -> str:
    """The correction's summary, with the nights whose standings it changes."""
    from sixfour.party import effects

    return done.adding(effects.describe(db, done)).summary


def reach(port: str | None) -> "Reach":
    from sixfour.device.discovery import connect_to_log

    return lambda log, device: connect_to_log(log, device, port)


def warn(notices: list[str]) -> None:
    for notice in notices:
        print(f"sixfour: {notice}", file=sys.stderr)
