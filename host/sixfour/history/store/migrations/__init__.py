"""Carries an older history over to today's schema, inside the one transaction of `Database`.

The old tables are renamed, today's are made beside them, and the facts are copied across. The games
are then made afresh. Every uid that a migration makes up follows from the old file's contents, so
two copies of one old file still merge into one history.
"""

from sixfour.history.store.migrations import schema_1, schema_2
from sixfour.history.store.queries import Queries


def set_aside(db: Queries) -> None:
    """Free the name of every table and index."""
    for index in db.column("SELECT name FROM sqlite_master WHERE type = 'index' AND sql > ''"):
        db.run(f'DROP INDEX "{index}"')
    for table in _tables(db):
        db.run(f'ALTER TABLE "{table}" RENAME TO "old_{table}"')


def carry_over(db: Queries, schema: int, written: int) -> None:
    """`written` is when the old file last changed."""
    if schema == 1:
        schema_1.carry_over(db, written)
    else:
        schema_2.carry_over(db)
    for table in _tables(db):
        if table.startswith("old_"):
            db.run(f'DROP TABLE "{table}"')


def _tables(db: Queries) -> list[str]:
    sql = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    return db.column(sql)
