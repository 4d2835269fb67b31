"""What the user has yet to be told about the file: what an upgrade changed, or a broken merge."""

from contextlib import suppress

from sixfour.errors import SixfourError
from sixfour.history.store.database import Database

_MERGING = (
    "A backup is only partly merged. Unless that import is still running, import the backup again."
)


def read_notices(db: Database) -> list[str]:
    with db.reading():
        merging = [_MERGING] if db.value("SELECT merging FROM edition") else []
        return [*db.column("SELECT text FROM notices ORDER BY id"), *merging]


def dismiss_notices(db: Database) -> None:
    """On a disk that cannot be written they stay, to be shown again."""
    with db.reading():
        has_any = db.row("SELECT 1 FROM notices")
    if has_any:
        with suppress(SixfourError), db.writing():
            db.run("DELETE FROM notices")
