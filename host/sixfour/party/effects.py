"""Which nights' standings an edit in the history has changed."""

from sixfour.history import Database, results
from sixfour.history.edits.corrections import Correction
from sixfour.party import games, store
from sixfour.party.night import Night

_MOST_NAMED = 3


def describe(db: Database, correction: Correction) -> str:
    """A sentence that names them, or nothing if there are none."""
    if not (correction.games or correction.people):
        return ""
    with db.reading():
        refs = set[object](results.game_refs(db, correction.games))
        nights = [
            f"{night.name} of {night.day}"
            for night in store.list_facts(db)
            if night.rounds and _is_changed(night, refs, correction)
        ]
    if len(nights) > _MOST_NAMED:
        nights = [f"{len(nights)} nights, from {nights[0]} to {nights[-1]}"]
    return f"This changes the standings of {' and '.join(nights)}." if nights else ""


def _is_changed(night: Night, refs: set[object], correction: Correction) -> bool:
    own: set[object] = {games.paper_key(night, sheet) for sheet in night.sheets()}
    own |= {(sheet.opened.log, sheet.opened.record) for sheet in night.sheets() if sheet.opened}
    return not (refs.isdisjoint(own) and set(correction.people).isdisjoint(night.people.values()))
