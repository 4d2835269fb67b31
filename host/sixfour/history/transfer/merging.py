"""Merges a backup into the history. What both have is kept once.

The backup is checked whole before anything is written. The merge then takes the write lock in short
turns, so that a night that is being played goes on. Every step can be repeated, so importing the
backup again finishes a merge that was interrupted.
"""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from sixfour.errors import UserError
from sixfour.history.edits import corrections
from sixfour.history.games import rebuild
from sixfour.history.people import identities
from sixfour.history.store.database import Damaged, Database
from sixfour.history.store.verify import verify_facts
from sixfour.history.transfer import conflicts
from sixfour.history.transfer.facts import FactCopier
from sixfour.text.english import plural

_LISTED = "SELECT id FROM games WHERE listed AND NOT deleted"


class Merge(NamedTuple):
    summary: str
    games: list[int]  # those that were added


def import_backup(db: Database, path: Path) -> Merge:
    with ExitStack() as opened:
        try:
            backup = opened.enter_context(Database(path, read_only=True))
            backup.check()
            with backup.reading():
                verify_facts(backup)
        except Damaged as error:
            raise UserError(
                f"that file is damaged, or is not a sixfour backup ({error.__cause__})"
            ) from error
        merger = _Merger(db, backup)
        db.write_in_turns(merger.steps())
        return merger.outcome


class _Merger:
    def __init__(self, db: Database, backup: Database) -> None:
        self._db = db
        self._backup = backup
        self.outcome = Merge("Nothing new: the history has all of that backup.", [])

    def steps(self) -> Iterator[None]:
        db = self._db
        before, copier = set(db.column(_LISTED)), FactCopier(db, self._backup)
        ours = set(db.column("SELECT game FROM numbers"))
        yield from self._marking_changes(copier.steps())
        if not db.value("SELECT merging FROM edition"):
            return
        corrections.refresh_undone(db)
        identities.refresh_people(db)
        yield from rebuild.refresh_all(db)
        theirs = set(copier.games.values())
        copies = yield from conflicts.drop_imported_copies(db, ours - theirs, theirs - ours)
        news = conflicts.part_doubled_players(db)
        db.run("UPDATE edition SET merging = 0, merges = merges + 1")
        added = sorted((set(db.column(_LISTED)) - before) & theirs)
        if copies:
            exported = plural(copies, "game")
            news.insert(0, f"Kept one copy of {exported} that an export had brought too.")
        upgraded = self._backup.column("SELECT text FROM notices")  # if it had an older schema
        summary = f"Merged that backup, with {plural(len(added), 'new game')}."
        self.outcome = Merge(" ".join([summary, *news, *upgraded]), added)

    def _marking_changes(self, steps: Iterator[None]) -> Iterator[None]:
        """The first step that writes anything also marks the merge as begun."""
        changes, is_marked = self._db.changes(), False
        for _ in steps:
            if not is_marked and self._db.changes() != changes:
                self._db.run("UPDATE edition SET merging = 1")
                is_marked = True
            yield
