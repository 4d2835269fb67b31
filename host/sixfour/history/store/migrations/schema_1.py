"""Carries a schema 1 history over.

The records that each table still has become its branch, and the games are made from them afresh.
Any game that does not come out as schema 1 had it, such as one that a failing flash forgot, is
carried over as it stands. So every game keeps its number, names and figures.
"""

import json
from sqlite3 import Row

from sixfour.history.edits import stored as stored_edits
from sixfour.history.edits.kinds import (
    CarriedOver,
    Deleted,
    Edit,
    Names,
    People,
    Seating,
    TypedGame,
)
from sixfour.history.games import rebuild
from sixfour.history.games.replay import Replay
from sixfour.history.logs import records
from sixfour.history.logs.records import Record, SyncInfo
from sixfour.history.model import Game, ScoreRow
from sixfour.history.people import identities
from sixfour.history.store.queries import Queries
from sixfour.inputs.dates import BY, SEEN, evening_of

_UID = "schema-1"  # not random, so that two copies of one old file merge into one
_CALL = ("dealer", "maker", "trump", "second_trump")


def carry_over(db: Queries, written: int) -> None:
    """`written` is when the old file last changed."""
    db.run("CREATE INDEX old_games_by_opening ON old_games (opened)")
    _note_when_synced(db, written)
    db.run("INSERT INTO breaks SELECT * FROM old_breaks")
    players = db.run("SELECT id, name FROM old_players ORDER BY id").fetchall()
    persons = {
        player: identities.add_person(db, name, f"{_UID}/{name}") for player, name in players
    }
    edits: list[Edit] = []
    tonight: list[Edit] = []  # these come last, since they may yet name a game under way
    unmatched: list[tuple[int, Replay]] = []
    for log in db.run("SELECT * FROM old_logs ORDER BY rowid").fetchall():
        source = db.insert("sources", log=log["id"], device="", reported=log["reported"])
        last, old_ids = _copy_records(db, log, source, written)
        if not last:
            continue
        branch = db.insert("branches", log=log["id"], tip=last.id)
        db.run("UPDATE sources SET branch = ?, record = ? WHERE id = ?", branch, last.id, source)
        replays = rebuild.replay_branch(db, branch)[1]
        for replay in replays:
            if old := _old_row(db, log["id"], replay, old_ids):
                db.insert("numbers", game=old["id"], branch=branch, record=replay.opened.id)
                edits.append(Edit(CarriedOver(_repeat_from(db, old, last)), game=old["id"]))
            else:
                unmatched.append((branch, replay))
        tonight += _tonight(db, log["id"], source, last, replays, persons)
    for old in db.run("SELECT * FROM old_games ORDER BY id").fetchall():
        seats = db.run("SELECT seat, player FROM old_seats WHERE game = ?", old["id"])
        seated: People = {seat: persons[player] for seat, player in seats}
        if db.row("SELECT 1 FROM numbers WHERE game = ?", old["id"]):
            edits += [Edit(Names(), seated, game=old["id"])] if seated else []
        else:
            db.insert(
                "numbers", game=old["id"], key=f"{_UID}/{old['log']}/{old['opened']}/{old['id']}"
            )
            edits.append(Edit(TypedGame(_game(db, old)), seated, game=old["id"]))
    for branch, replay in unmatched:  # schema 1 told these another way, and that is what is kept
        number = db.insert("numbers", branch=branch, record=replay.opened.id)
        edits += [Edit(Deleted(True), game=number)] if replay.closed or replay.game.winner else []
    correction = db.insert("corrections", uid=_UID, made=0, tick=0)
    for edit in edits + tonight:
        stored_edits.add_edit(db, correction, edit)
    rebuild.rebuild_games(db)


def _note_when_synced(db: Queries, written: int) -> None:
    """Schema 1 did not. But each record was copied by the time of the next that was seen live."""
    bound = max(written, db.value("SELECT max(seen) FROM old_records") or 0)
    bounds = []
    for record, seen in db.run("SELECT id, seen FROM old_records ORDER BY id DESC"):
        bound = seen or bound
        bounds.append((bound, record))
    db.run("ALTER TABLE old_records ADD COLUMN synced INTEGER")
    db.run_many("UPDATE old_records SET synced = ? WHERE id = ?", bounds)


def _copy_records(
    db: Queries, log: Row, source: int, written: int
) -> tuple[Record | None, dict[int, int]]:
    """Returns the last record, and the old id of each new one."""
    sql = "SELECT * FROM old_records WHERE log = ? AND NOT forgotten ORDER BY id"
    rows = db.run(sql, log["id"]).fetchall()
    afters = [*(row["before"] for row in rows[1:]), log["snapshot"]]
    last: Record | None = None
    old_ids, unseen = {}, SyncInfo.local(source, None, written)

    def mark(number: int, position: str | None, gap: bool) -> Record:
        step = last.step if last and not gap else 0
        return records.add(db, last, number, None, position, step, unseen)

    for row, after in zip(rows, afters, strict=False):
        unseen = SyncInfo.local(source, None, row["synced"])
        if row["entry"] is None:
            if not after:
                continue  # nothing that the table still has began here
            last = mark(row["number"], after, gap=True)
        else:
            before, number = row["before"], row["number"] - 1
            if not last or (last.number, last.position) != (number, before):
                last = mark(
                    number, before, gap=bool(before) and (not last or last.position != before)
                )
            last = records.add_entry(
                db, last, row["entry"], SyncInfo.local(source, row["seen"], row["synced"])
            )
        old_ids[last.id] = row["id"]
    if log["snapshot"] and (
        not last or (last.number, last.position) != (log["held"], log["snapshot"])
    ):
        last = mark(log["held"], log["snapshot"], gap=not last or last.position != log["snapshot"])
    return last, old_ids


def _old_row(db: Queries, log: str, replay: Replay, old_ids: dict[int, int]) -> Row | None:
    """Schema 1's row for the same game, if it has the same figures."""
    free = "SELECT * FROM old_games WHERE id NOT IN (SELECT game FROM numbers WHERE game = id) AND"
    old: Row | None = None
    if not replay.closed:
        old = db.row(f"{free} log = ? AND closed IS NULL", log)
    if old:
        return old
    for record in reversed(replay.plays):
        if number := db.value("SELECT game FROM old_hands WHERE record = ?", old_ids[record.id]):
            old = db.row(f"{free} id = ?", number)
            break
    else:
        old = db.row(f"{free} opened = ?", old_ids.get(replay.opened.id))
    if not old:
        return None
    was, now = _game(db, old), replay.game
    hands = [[row.key() for row in game.hands()] for game in (was, now)]
    alike = was.repeat or (hands[0] == hands[1] and was.partial == now.partial)
    return (
        old
        if alike and (was.scores, was.winner, was.state()) == (now.scores, now.winner, now.state())
        else None
    )


def _repeat_from(db: Queries, old: Row, last: Record) -> int | None:
    if not old["repeat"]:
        return None
    return next((row.record for row in _game(db, old).rows), last.number + 1)


def _game(db: Queries, old: Row) -> Game:
    rows, turn = [], 1
    sql = """SELECT old_hands.*, seen, old_records.number AS place FROM old_hands
        JOIN old_records ON id = record WHERE game = ? ORDER BY id"""
    for hand in db.run(sql, old["id"]):
        turn = hand["number"] or turn
        rows.append(
            ScoreRow(
                *(hand["place"], turn, hand["result"], hand["points"]),
                scored_by=tuple(hand["scored_by"].split()),
                scores=json.loads(hand["scores"]),
                alone=bool(hand["alone"]),
                **{name: hand[name] for name in (*_CALL, "lone_defender", "reneged", "seen")},
            )
        )
        turn += bool(hand["number"])
    times = "SELECT seen, synced FROM old_records WHERE id = ?"
    started, (changed, synced) = db.value(times, old["opened"]), db.row(times, old["changed"])
    return Game(
        seats=old["seats"],
        rules=old["rules"],
        scores=json.loads(old["scores"]),
        winner=old["winner"],
        rows=rows,
        log=old["log"],
        abandoned=bool(old["closed"] and not old["partial"]),
        partial=bool(old["partial"]),
        repeat=bool(old["repeat"]),
        started=started,
        ended=changed if old["winner"] else None,
        evening=evening_of(synced),
        dated=SEEN if changed else BY,
    )


def _tonight(
    db: Queries,
    log: str,
    source: int,
    last: Record,
    replays: list[Replay],
    persons: dict[int, int],
) -> list[Edit]:
    rows = db.run("SELECT * FROM old_tonight WHERE log = ?", log).fetchall()
    if not rows:
        return []
    terms, joins = rows[0], None
    if terms["joining"] and replays and not (replays[-1].closed or replays[-1].game.winner):
        joins = replays[-1].opened.number
    seating = Seating(terms["given"], terms["after"] if terms["after"] > last.number else 0, joins)
    seated: People = {row["seat"]: persons[row["player"]] for row in rows}
    return [Edit(seating, seated, source=source, record=last.id)]
