"""Reads one game's stored rows, for code that is already inside a transaction."""

from functools import lru_cache
from sqlite3 import Row
from typing import Any

from euchre import SEATS, EuchreError, Rules
from euchre.seats import sides_of
from sixfour.errors import UserError
from sixfour.history.logs.branches import PLAYED_AT_TABLE, find_source
from sixfour.history.model import Game, ScoreRow, Scores
from sixfour.history.people.lineups import Lineup
from sixfour.history.store.queries import HIGHEST_ID, DamagedRow, Queries, checked, from_json

_FLAGS = ("partial", "repeat", "deleted", "corrected", "score_is_set")

# A typed game's key, or a table's log, its lasting id and the record that opened the game.
GameRef = str | tuple[str, str, int]


def known_game(db: Queries, game: int) -> int:
    if not (0 < game < HIGHEST_ID and db.row("SELECT 1 FROM games WHERE id = ?", game)):
        raise UserError(f"there is no game {game}")
    return game


def game_number(db: Queries, ref: GameRef) -> int | None:
    number: int | None = None
    if isinstance(ref, str):
        number = db.value("SELECT id FROM games JOIN numbers ON game = id WHERE key = ?", ref)
    elif source := find_source(db, ref[0], ref[1]):
        sql = f"SELECT id FROM games WHERE {PLAYED_AT_TABLE} AND opened_at = :4 ORDER BY +opened"
        number = db.value(sql, source.log, source.branch, source.id, ref[2])
    return number


def stored_game(db: Queries, game: int) -> Game:
    stored = game_without_rows(db.existing_row("SELECT * FROM games WHERE id = ?", game))
    stored.rows = stored_rows(db, game)
    return stored


def stored_rows(db: Queries, game: int) -> list[ScoreRow]:
    return from_json(db.value("SELECT lines FROM hands WHERE game = ?", game), list[ScoreRow])


def stored_lineups(db: Queries, game: int) -> dict[int, Lineup]:
    """The game's lineups in order, by the turn at which each sat down."""
    sql = "SELECT from_hand, north, east, south, west FROM lineups WHERE game = ? ORDER BY 1"
    lineups = {
        turn: {seat: person for seat, person in zip(SEATS, seated, strict=True) if person}
        for turn, *seated in db.run(sql, game)
    }
    if next(iter(lineups), None) != 1:
        raise DamagedRow(f"game {game} has no players")
    return lineups


def last_lineup(db: Queries, game: int) -> Lineup:
    return list(stored_lineups(db, game).values())[-1]


def game_without_rows(row: Row) -> Game:
    """Most of a game's fields are columns of the same name."""
    columns: dict[str, Any] = {name: bool(row[name]) for name in _FLAGS}
    columns["number"], columns["abandoned"] = row["id"], row["state"] == "abandoned"
    columns["scores"] = from_json(row["scores"], Scores)
    columns["hands_scores"] = row["hands_scores"] and from_json(row["hands_scores"], Scores)
    game = checked({**row, **columns}, Game)
    if not sides_fit_rules(game.seats, game.rules, tuple(game.scores)):
        raise DamagedRow(f"the seats or the rules of game {game.number} make no sense")
    return game


@lru_cache(maxsize=256)
def sides_fit_rules(seats: str, rules: str, sides: tuple[str, ...]) -> bool:
    try:
        return set(sides) == set(sides_of(Rules().amend(rules).replace(seats=seats).seats))
    except EuchreError:
        return False
