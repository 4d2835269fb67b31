"""Carries a schema 2 history over. Every game keeps its number and its evening."""

from sixfour.history.games import rebuild
from sixfour.history.model import Scores
from sixfour.history.store.migrations import nights
from sixfour.history.store.queries import Queries, from_json
from sixfour.history.store.verify import note_checksum, verify_facts
from sixfour.history.times import local_utc_offset
from sixfour.inputs.dates import evening_of
from sixfour.text.games import result_in_brief

_UNCHANGED = ("breaks", "people", "sources", "branches", "numbers")
_HOUR = 3600


def carry_over(db: Queries) -> None:
    _copy_facts(db)
    verify_facts(db)
    _note_time_zones(db)
    rebuild.rebuild_games(db)
    nights.carry_over(db)
    _list_corrected_games(db)


def _copy_facts(db: Queries) -> None:
    for table in _UNCHANGED:
        db.run(f"INSERT INTO {table} SELECT * FROM old_{table}")
    db.run("INSERT INTO records SELECT *, 0 FROM old_records")
    db.run("INSERT INTO edits SELECT * FROM old_parts")
    db.run(
        """INSERT INTO corrections SELECT id, uid, made,
        row_number() OVER (PARTITION BY made ORDER BY id) - 1, summary, takes_back, undone
        FROM old_corrections"""
    )
    for row in db.run("SELECT * FROM old_notes").fetchall():
        db.insert("notes", **row, checksum=note_checksum(row["topic"], row["body"]))


def _note_time_zones(db: Queries) -> None:
    """Schema 2 kept none. This computer's is assumed, except where it would move a game."""
    hours = db.column(f"SELECT DISTINCT coalesce(seen, synced) / {_HOUR} FROM records")
    db.run("CREATE TABLE old_zones (hour INTEGER PRIMARY KEY, utc_offset INTEGER)")
    zones = ((hour, local_utc_offset(hour * _HOUR)) for hour in hours)
    db.run_many("INSERT INTO old_zones VALUES (?, ?)", zones)
    db.run(
        f"""UPDATE records SET utc_offset =
        (SELECT utc_offset FROM old_zones WHERE hour = coalesce(seen, synced) / {_HOUR})"""
    )
    sql = """SELECT records.id, coalesce(seen, synced), utc_offset, evening FROM old_games
        JOIN records ON records.id = changed WHERE dated IN ('seen', 'by')"""
    for record, time, assumed, evening in db.run(sql).fetchall():
        if evening_of(time, assumed) != evening:
            offsets = range(-12 * _HOUR, 14 * _HOUR + 1, _HOUR)
            fitting = [offset for offset in offsets if evening_of(time, offset) == evening]
            nearest = min((abs(offset - assumed), offset) for offset in fitting or [assumed])[1]
            db.run("UPDATE records SET utc_offset = ? WHERE id = ?", nearest, record)


def _list_corrected_games(db: Queries) -> None:
    """Schema 2 judged a fixed game by its last score. It now ends at the first hand that wins."""
    sql = """SELECT id, old.scores, old.winner, games.scores, games.winner FROM games
        JOIN old_games AS old USING (id) WHERE old.corrected AND NOT games.score_is_set
        AND NOT games.deleted AND (old.scores != games.scores OR old.winner IS NOT games.winner)"""
    for number, old_scores, old_winner, scores, winner in db.run(sql).fetchall():
        was = result_in_brief(from_json(old_scores, Scores), old_winner)
        now = result_in_brief(from_json(scores, Scores), winner)
        text = (
            f"Game {number} has a fixed hand, and now ends at the first hand that wins it: {now},"
            f" where it was {was}."
        )
        db.insert("notices", text=text)
