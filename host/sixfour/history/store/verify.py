"""Checks the facts in a file that has come from elsewhere, before any of them is used."""

from datetime import date
from zlib import crc32

from euchre import SEATS, TIE
from sixfour.history.edits import stored as stored_edits
from sixfour.history.edits.kinds import Dated, Edit, Merged, Renamed, TypedGame
from sixfour.history.games.stored import sides_fit_rules
from sixfour.history.logs import records
from sixfour.history.model import Game
from sixfour.history.store.queries import DamagedRow, Queries

_LATEST_TIME = 1 << 37
_FAULTS = {
    "a record is out of order": "records WHERE parent >= id OR step NOT BETWEEN 1 AND id",
    "a record has no date": f"""records WHERE synced NOT BETWEEN 0 AND {_LATEST_TIME}
        OR seen NOT BETWEEN 0 AND {_LATEST_TIME} OR abs(utc_offset) >= 86400""",
    "a record follows nothing": "records WHERE entry IS NOT NULL AND parent IS NULL",
    "a correction is out of order": f"""corrections WHERE takes_back >= id
        OR made NOT BETWEEN 0 AND {_LATEST_TIME}""",
    "a break is of no kind": "breaks WHERE kind NOT IN ('dropped', 'unreadable', 'forgotten')",
}


def verify_facts(db: Queries) -> None:
    """Raise `DamagedRow` for any broken row. SQLite's own check finds only broken pages."""
    for table in db.column("SELECT name FROM sqlite_master WHERE type = 'table'"):
        if not table.startswith(("old_", "sqlite_")):
            _verify_columns(db, table)
    for fault, rows in _FAULTS.items():
        if db.row(f"SELECT 1 FROM {rows}"):
            raise DamagedRow(fault)
    for position in db.column("SELECT position FROM records WHERE entry IS NULL"):
        records.restore(position)
    for topic, body, checksum in db.run("SELECT topic, body, checksum FROM notes"):
        if note_checksum(topic, body) != checksum:
            raise DamagedRow("a night's facts have been altered")
    people = {None, *db.column("SELECT id FROM people")}
    for correction in db.column("SELECT id FROM corrections"):
        for edit in stored_edits.of_correction(db, correction):
            if not (set(edit.people.values()) <= people and _is_sound(edit)):
                raise DamagedRow(f"correction {correction} makes no sense")


def note_checksum(topic: str, body: str) -> int:
    return crc32(f"{topic}\n{body}".encode())


def _verify_columns(db: Queries, table: str) -> None:
    quoted = '"' + table.replace('"', '""') + '"'
    columns = db.run("SELECT name, lower(type) FROM pragma_table_info(?)", table).fetchall()
    known = [(name, kind) for name, kind in columns if name.isidentifier() and kind.isalpha()]
    wrong = [f"""typeof("{name}") NOT IN ('{kind}', 'null')""" for name, kind in known]
    if wrong and db.row(f"SELECT 1 FROM {quoted} WHERE {' OR '.join(wrong)}"):
        raise DamagedRow(f"a value in {table} has the wrong type")
    if db.row(f"PRAGMA foreign_key_check({quoted})"):
        raise DamagedRow(f"a row in {table} refers to one that is missing")


def _is_sound(edit: Edit) -> bool:
    named = {role for role, person in edit.people.items() if person}
    match edit.detail:
        case Renamed():
            return named == {"player"} and not (edit.game or edit.source)
        case Merged():
            return named == {"player", "into"} and not (edit.game or edit.source)
        case TypedGame(game) if not _is_a_game(game):
            return False
        case Dated(evening) if not _is_a_date(evening):
            return False
    return named <= set(SEATS) and bool(edit.game or (edit.source and edit.record))


def _is_a_game(game: Game) -> bool:
    return (
        sides_fit_rules(game.seats, game.rules, tuple(game.scores))
        and all(row.scores.keys() == game.scores.keys() for row in game.rows)
        and all(seat in game.seats for row in game.rows for seat in (row.dealer, row.maker) if seat)
        and game.winner in {*game.scores, TIE, None}
        and (not game.evening or _is_a_date(game.evening))
    )


def _is_a_date(text: str) -> bool:
    try:
        return bool(date.fromisoformat(text))
    except ValueError:
        return False
