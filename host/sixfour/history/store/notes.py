"""Text that party nights keep in the history, so that a backup carries it."""

import secrets
from typing import NamedTuple

from sixfour.history.store.database import Database
from sixfour.history.store.verify import note_checksum


class Note(NamedTuple):
    id: int
    made: int  # seconds since 1970
    body: str
    uid: str  # the same in every copy of the history, which `id` is not


def add_note(db: Database, topic: str, body: str, person: str | None = None) -> int:
    """`person` is the uid of someone whom the note names, whose name is then kept in use."""
    columns = {"uid": secrets.token_hex(8), "topic": topic, "body": body, "person": person}
    with db.writing():
        return db.insert(
            "notes", made=int(db.clock()), checksum=note_checksum(topic, body), **columns
        )


def read_notes(db: Database, topic: str, after: int = 0) -> list[Note]:
    """In the order in which they were stored, from the one after that id."""
    sql = "SELECT id, made, body, uid FROM notes WHERE topic = ? AND id > ? ORDER BY id"
    with db.reading():
        return db.checked_rows(Note, sql, topic, after)


def list_topics(db: Database, prefix: str) -> list[str]:
    """Oldest first."""
    sql = """SELECT topic FROM notes WHERE substr(topic, 1, length(:1)) = :1
        GROUP BY topic ORDER BY min(made), min(id)"""
    with db.reading():
        return db.column(sql, prefix)
