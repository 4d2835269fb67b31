"""The places where a table's log could not be followed, and what the user is told of each."""

from sixfour.history.shapes import BreakFields
from sixfour.history.store.database import Database
from sixfour.history.store.queries import DamagedRow

DROPPED, UNREADABLE, FORGOTTEN = "dropped", "unreadable", "forgotten"

_MESSAGES = {
    DROPPED: "the scorekeeper dropped records {first} to {last} before they were synced; the games"
    " in them are missing",
    UNREADABLE: "records {first} to {last} could not be replayed; any hands in them are missing",
    FORGOTTEN: "the scorekeeper forgot records {first} to {last} after they were synced, so its"
    " flash may be failing, or is an older copy; games finished in them are kept",
}


def list_breaks(db: Database) -> list[BreakFields]:
    """Oldest first."""
    with db.reading():
        rows = db.run("SELECT log, kind, first, last FROM breaks ORDER BY id")
        return [_break_fields(*row) for row in rows]


def _break_fields(log: str, kind: str, first: int, last: int) -> BreakFields:
    if kind not in _MESSAGES:
        raise DamagedRow(f"{kind!r:.40} is not a kind of break")
    message = _MESSAGES[kind].format(first=first, last=last)
    return {"log": log, "kind": kind, "first": first, "last": last, "message": message}
