"""Tells which night is in play, and whether the history has been edited since it was last read."""

from contextlib import suppress

from sixfour.history import Database
from sixfour.history.edits.corrections import last_correction
from sixfour.party import notes, store
from sixfour.party.night import Night


class HistoryWatcher:
    """Used only in jobs on the hub's connection. Those take turns, so it needs no lock.

    An edit is a correction, or any write by another connection. The hub's own syncs are not edits,
    since each says which log has grown.
    """

    def __init__(self) -> None:
        self._db: Database | None = None
        self._writes_by_others = 0
        self._correction: int | None = None
        self._nights: dict[str, Night] = {}

    def has_news(self, db: Database, in_play: Night | None) -> bool:
        """The night in play also changes with no edit, when one that kept it waiting goes idle."""
        return self._is_edited(db) or self._in_play(db) != (in_play and in_play.id)

    def read(self, db: Database) -> tuple[str | None, bool]:
        """The id of the night in play, and whether there has been an edit since `mark_read`."""
        is_edited = self._is_edited(db)
        self.mark_unread()  # in case this, or the pass that follows, fails
        if is_edited:
            known = self._nights if db is self._db else {}  # or else the file was replaced
            self._db, self._writes_by_others, self._nights = db, db.revision()[0], {}
            for id in notes.night_ids(db):
                with suppress(notes.UnreadableNight):
                    is_known = id in known and not notes.has_new_facts(db, known[id])
                    self._nights[id] = known[id] if is_known else notes.read_facts(db, id)
        return self._in_play(db), is_edited

    def mark_read(self, db: Database, night: Night | None) -> None:
        """A pass has read the history, and its own corrections are no news."""
        self._correction = last_correction(db)
        if night:
            self._nights[night.id] = night

    def mark_unread(self) -> None:
        """For facts that are added on the hub's connection, which nothing else would show."""
        self._correction = None

    def _is_edited(self, db: Database) -> bool:
        seen = self._db, self._writes_by_others, self._correction
        return (db, db.revision()[0], last_correction(db)) != seen

    def _in_play(self, db: Database) -> str | None:
        night = store.night_in_play(self._nights.values(), db.clock())
        return night.id if night else None
