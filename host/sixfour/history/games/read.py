"""Reads games and hands back out, as plain data."""

from collections.abc import Iterator
from datetime import date
from sqlite3 import Row
from typing import NamedTuple

from sixfour.errors import UserError
from sixfour.history.games.stored import GameRef as GameRef
from sixfour.history.games.stored import (
    game_without_rows,
    known_game,
    last_lineup,
    stored_game,
    stored_lineups,
    stored_rows,
)
from sixfour.history.model import Game, ScoreRow
from sixfour.history.people import identities
from sixfour.history.people.lineups import Lineup
from sixfour.history.shapes import GameFields, HandFields, SeatNames
from sixfour.history.store.database import Database
from sixfour.history.store.queries import Queries, checked, clamped, from_json
from sixfour.history.times import time_text
from sixfour.inputs.dates import read_evening

_VIRTUAL = "(SELECT virtual FROM sources WHERE sources.id = source) AS virtual"
_GAMES = f"SELECT *, {_VIRTUAL} FROM games"


class Selection(NamedTuple):
    """Which games a list, a statistic or an export covers. A game with no date is in no period."""

    table_size: int | None = None
    since: date | None = None
    until: date | None = None

    def condition(self) -> str:
        """An SQL condition on `games`. Its values are numbers and dates, so need no quoting."""
        terms = [f"length(seats) = {self.table_size:d}"] if self.table_size is not None else []
        if self.since or self.until:  # the "+" keeps SQLite reading games in order, with no sort
            first, last = self.since or date.min, self.until or date.max
            terms.append(f"+evening BETWEEN '{first.isoformat()}' AND '{last.isoformat()}'")
        return " AND ".join(terms) or "1"


def read_selection(
    db: Database, table_size: int | None, since: str | None, until: str | None
) -> Selection:
    """A selection from typed dates. `last` is the latest evening on which anything was played."""

    def evening(typed: str | None) -> date | None:
        if typed and typed.strip().lower() == "last":
            typed = next(iter(list_evenings(db, 1)), "tonight")
        return read_evening(typed, db.clock()) if typed else None

    first, last = evening(since), evening(until)
    if first and last and first > last:
        raise UserError(f"{first} is after {last}, so there is no evening between them")
    return Selection(table_size, first, last)


def list_games(
    db: Database,
    limit: int | None = None,
    before: int | None = None,
    player: str | None = None,
    after: int = 0,
    *,
    table_size: int | None = None,
    since: date | None = None,
    until: date | None = None,
    deleted: bool = False,
) -> list[GameFields]:
    """Newest first: at most `limit`, numbered between `after` and `before`, with `player`."""
    selection = Selection(table_size, since, until)
    where = f"listed AND deleted = {deleted:d} AND {selection.condition()}"
    with db.reading():
        who = None if player is None else identities.find_player(db, player)
        if who:
            where += f" AND id IN (SELECT game FROM lineups WHERE {identities.IN_LINEUP})"
        sql = f"{_GAMES} WHERE {where} AND id > :2 AND id < :3 ORDER BY id DESC LIMIT :4"
        bounds = [clamped(each) for each in (after, before, limit)]
        return [_game_fields(db, row) for row in db.run(sql, who, *bounds)]


def list_games_by_date(
    db: Database, selection: Selection, limit: int, before: int | None, deleted: bool
) -> list[GameFields]:
    """The latest evening's first, and undated games last. `before` is the last game shown."""
    sql = f"""{_GAMES} WHERE listed AND deleted = {deleted:d} AND {selection.condition()}
        AND (evening, id) < (coalesce((SELECT evening FROM games WHERE id = :1), 'z'), :1)
        ORDER BY evening DESC, id DESC LIMIT :2"""
    with db.reading():
        return [_game_fields(db, row) for row in db.run(sql, clamped(before), limit)]


def find_game(db: Database, game: int) -> GameFields:
    with db.reading():
        return _game_fields(db, db.row(f"{_GAMES} WHERE id = ?", known_game(db, game)))


def read_game(db: Database, game: int) -> Game:
    with db.reading():
        return stored_game(db, known_game(db, game))


def game_hands(db: Database, game: int, *, adjustments: bool = False) -> list[HandFields]:
    """With `adjustments`, every row: those that are not hands, and hands that do not count."""
    with db.reading():
        stored = read_game(db, game)
        rows = [row for row in stored.rows if adjustments or (row.is_hand() and row.counted)]
        names = _names_by_turn(db, stored)
        return [_hand_fields(stored, row, names) for row in rows]


def counted_games(
    db: Database, selection: Selection
) -> Iterator[tuple[GameFields, list[HandFields]]]:
    """Oldest first, and one at a time, each with those of its rows that count."""
    sql = f"SELECT *, {_VIRTUAL} FROM counted_games WHERE {selection.condition()} ORDER BY id"
    for columns in db.run(sql):
        game = game_without_rows(columns)
        names = _names_by_turn(db, game)
        rows = [
            _hand_fields(game, row, names) for row in stored_rows(db, game.number) if row.counted
        ]
        yield _fields_of(db, columns, game, names[max(names)]), rows


def count_without_hands(db: Database, selection: Selection) -> int:
    """How many finished games are only a result, such as those kept on paper."""
    sql = "SELECT count(*) FROM finished_games WHERE NOT hands"
    with db.reading():
        return int(db.value(f"{sql} AND {selection.condition()}"))


def list_evenings(db: Database, limit: int) -> list[str]:
    """The latest evenings on which anything was played, newest first."""
    sql = """SELECT DISTINCT evening FROM games WHERE evening > '' AND listed AND NOT deleted
        ORDER BY evening DESC LIMIT ?"""
    with db.reading():
        return db.column(sql, limit)


def unsure_games(db: Database, log: str | None = None) -> list[int]:
    """The games played while new names were given to a table that could not be reached."""
    sql = """SELECT id FROM games WHERE unsure IS NOT NULL AND listed AND NOT deleted
        AND log = coalesce(?, log) ORDER BY id"""
    with db.reading():
        return db.column(sql, log)


def edition(db: Database) -> str:
    """A version string that changes when a list of games or a statistic does."""
    sql = """SELECT number, merges, (SELECT max(id) FROM corrections), (SELECT max(id) FROM breaks)
        FROM edition"""
    with db.reading():
        return "-".join(map(str, db.row(sql)))


def _game_fields(db: Database, row: Row) -> GameFields:
    game = game_without_rows(row)
    return _fields_of(db, row, game, _seat_names(db, game.seats, last_lineup(db, game.number)))


def _fields_of(db: Database, row: Row, game: Game, names: SeatNames) -> GameFields:
    candidate_lineups = from_json(row["unsure"], list[Lineup]) if row["unsure"] else []
    return {
        "game": game.number,
        "log": game.log,
        "state": game.state(),
        "partial": game.partial,
        "repeat": game.repeat,
        "names": names,
        "scores": game.scores,
        "winner": game.winner,
        "hands": checked(row["hands"], int),
        "rules": game.rules,
        "started": time_text(game.started, game.utc_offset),
        "ended": time_text(game.ended, game.utc_offset),
        "date": game.evening or None,
        "dated": game.dated,
        "slam": bool(row["slam"]),
        "typed": row["branch"] is None,
        "corrected": game.corrected,
        "virtual": bool(row["virtual"]),
        "deleted": game.deleted,
        "perhaps": [identities.names_of(db, lineup) for lineup in candidate_lineups],
        "score_is_set": game.score_is_set,
    }


def _hand_fields(game: Game, row: ScoreRow, names: dict[int, SeatNames]) -> HandFields:
    return {
        "hand": row.number() if row.is_scored_hand() else None,
        "dealer": row.dealer,
        "maker": row.maker,
        "trump": row.trump,
        "second_trump": row.second_trump,
        "alone": row.alone,
        "lone_defender": row.lone_defender,
        "result": row.result,
        "reneged": row.reneged,
        "points": row.points,
        "scored_by": list(row.scored_by),
        "scores": row.scores,
        "time": time_text(row.seen, game.utc_offset),
        "names": names[max((turn for turn in names if turn <= row.turn), default=1)],
        "record": row.record,
        "fixed": row.fixed,
        "counted": row.counted,
    }


def _names_by_turn(db: Queries, game: Game) -> dict[int, SeatNames]:
    lineups = stored_lineups(db, game.number)
    return {turn: _seat_names(db, game.seats, each) for turn, each in lineups.items()}


def _seat_names(db: Queries, seats: str, lineup: Lineup) -> SeatNames:
    names = identities.names_of(db, lineup)
    return {seat: names.get(seat) for seat in seats}
