"""Stores edits, and reads them back."""

from collections.abc import Iterator

from sixfour.history.edits.kinds import Detail, Edit, Order, People, Seating
from sixfour.history.store.queries import HIGHEST_ID, Queries, from_json, json_text

_EDITS = """SELECT detail, people, game, source, record, made, tick, uid, edits.id FROM edits
    CROSS JOIN corrections ON corrections.id = correction WHERE"""
_IN_ORDER = "ORDER BY made, tick, uid, edits.id"


def add_edit(db: Queries, correction: int, edit: Edit) -> None:
    db.insert(
        "edits",
        correction=correction,
        game=edit.game,
        source=edit.source,
        record=edit.record,
        people=json_text(edit.people),
        detail=json_text(edit.detail),
    )


def of_game(db: Queries, game: int) -> list[Edit]:
    """The game's edits that have not been taken back, oldest first."""
    return list(_read(db, f"{_EDITS} NOT undone AND game = ? {_IN_ORDER}", game))


def of_players(db: Queries) -> list[Edit]:
    """The renames and merges that stand, oldest first."""
    return list(_read(db, f"{_EDITS} NOT undone AND game IS NULL AND source IS NULL {_IN_ORDER}"))


def of_correction(db: Queries, correction: int) -> list[Edit]:
    """The correction's edits, even if it has been taken back."""
    return list(_read(db, f"{_EDITS} correction = ? ORDER BY edits.id", correction))


def correction_of(db: Queries, edit: Edit) -> int:
    return int(db.value("SELECT correction FROM edits WHERE id = ?", edit.order.id))


def seatings(db: Queries, source: int, before: int = HIGHEST_ID) -> Iterator[tuple[Seating, Edit]]:
    """The names given to a table before the record with that id was copied, newest first."""
    sql = f"""{_EDITS} NOT undone AND source = ? AND record < ?
        ORDER BY record DESC, made DESC, tick DESC, uid DESC, edits.id DESC"""
    for edit in _read(db, sql, source, before):
        if isinstance(edit.detail, Seating):
            yield edit.detail, edit


def latest_seatings(db: Queries) -> list[tuple[Seating, Edit]]:
    """The last names that were given to each table."""
    latest = (next(seatings(db, source), None) for source in db.column("SELECT id FROM sources"))
    return list(filter(None, latest))


def _read(db: Queries, sql: str, *values: object) -> Iterator[Edit]:
    for detail, people, game, source, record, *order in db.run(sql, *values):
        kind: Detail = from_json(detail, Detail)  # type: ignore[arg-type]
        yield Edit(kind, from_json(people, People), game, source, record, Order(*order))
