"""Makes games from the facts: a branch's records, or a typed game, with the edits applied."""

from collections.abc import Iterator
from itertools import takewhile

from sixfour.history.edits import stored as stored_edits
from sixfour.history.edits.apply import apply_edits
from sixfour.history.edits.kinds import CarriedOver, Names, Superseded, TypedGame
from sixfour.history.games.replay import Replay, Replayer, replay_games
from sixfour.history.games.write import remove_game, write_game
from sixfour.history.logs import records
from sixfour.history.model import Game
from sixfour.history.people.lineups import edits_from_table, lineups_of
from sixfour.history.store.queries import HIGHEST_ID, DamagedRow, Queries, json_text


def rebuild_games(db: Queries) -> None:
    """Throw every game away, and make it again."""
    for table in ("ratings", "lineups", "hands", "games"):
        db.run(f"DELETE FROM {table}")
    for _ in refresh_all(db):
        pass


def refresh_all(db: Queries) -> Iterator[None]:
    """Make every game again in place, in small steps. Others may write between the steps."""
    for game in db.column("SELECT game FROM numbers WHERE key IS NOT NULL"):
        _write_typed(db, game)
        yield
    for branch in db.column("SELECT id FROM branches"):
        yield from _refresh_whole_branch(db, branch)


def refresh_branch(db: Queries, branch: int, since: int = HIGHEST_ID) -> None:
    """Make again the branch's last game, those after it, and any under way at record `since`."""
    start, replays = replay_branch(db, branch, since)
    kept = {replay.opened.id for replay in replays}
    sql = "SELECT id, opened FROM games WHERE branch = ? AND opened >= ?"
    for number, opened in db.run(sql, branch, start).fetchall():
        if opened not in kept:
            remove_game(db, number)
    for replay in replays:
        _write_logged(db, _number(db, branch, replay), branch, replay)


def refresh_game(db: Queries, number: int) -> None:
    if replay := replay_game(db, number):
        _write_logged(db, number, db.value("SELECT branch FROM games WHERE id = ?", number), replay)
    elif db.value("SELECT key FROM numbers WHERE game = ?", number):
        _write_typed(db, number)


def replay_branch(db: Queries, branch: int, since: int = 0) -> tuple[int, list[Replay]]:
    """The id of the record from which the branch was replayed, and its games from there."""
    log, base, tip = _branch(db, branch)
    stored = "SELECT first FROM games WHERE opened = :1 AND (branch = :2 OR opened <= :3)"
    steps, start = [], 0
    for step in records.steps_back(db, records.read(db, tip).step):
        if step.record.id < start:
            break
        steps.append(step)
        if not start and step.record.id <= since:
            start = db.value(stored, step.record.id, branch, base) or 0
    replays = replay_games(reversed(steps), log, base)
    if replays and not replays[-1].closed and not is_followed(db, branch):
        replays[-1].cut_short()
    return start, [replay for replay in replays if _is_on_branch(replay, base)]


def replay_game(db: Queries, number: int) -> Replay | None:
    """Replay one stored game from its records. A typed game has none, and gives None."""
    sql = """SELECT branch, games.log, coalesce(base, 0), first, coalesce(closed, tip)
        FROM games JOIN branches ON branches.id = branch WHERE games.id = ?"""
    if not (row := db.row(sql, number)):
        return None
    branch, log, base, first, last = row
    steps = records.steps_back(db, records.read(db, last).step)
    own = list(takewhile(lambda step: step.record.id >= first, steps))
    replay = replay_games(reversed(own), log, base)[0]
    if not replay.closed and not is_followed(db, branch):
        replay.cut_short()
    return replay


def uncorrected(db: Queries, number: int) -> Game:
    """A stored game as it was logged or typed."""
    if replay := replay_game(db, number):
        return replay.game
    for edit in reversed(stored_edits.of_game(db, number)):
        if isinstance(edit.detail, TypedGame):
            return edit.detail.game
    raise DamagedRow(f"game {number} was neither logged nor typed")


def drop_branch(db: Queries, branch: int) -> None:
    for number in db.column("SELECT id FROM games WHERE branch = ?", branch):
        remove_game(db, number)
    _free_numbers(db, "branch = ?", branch)
    db.run("DELETE FROM branches WHERE id = ?", branch)


def number_for_key(db: Queries, key: str) -> int:
    known: int | None = db.value("SELECT game FROM numbers WHERE key = ?", key)
    return known or db.insert("numbers", key=key)


def is_followed(db: Queries, branch: int) -> bool:
    """Whether a table is on the branch, so that its last game may go on."""
    return bool(db.row("SELECT 1 FROM sources WHERE branch = ?", branch))


def _refresh_whole_branch(db: Queries, branch: int) -> Iterator[None]:
    exists = "SELECT 1 FROM branches WHERE id = ?"
    if not db.row(exists, branch):
        return
    log, base, tip = _branch(db, branch)
    path, step = [], records.read(db, tip).step
    while step:
        path.append(step)
        step = records.read_step(db, step).previous
        yield
    replayer, kept, last_closed = Replayer(log, base), set(), 0
    for step in reversed(path):
        replay = replayer.take(records.read_step(db, step))
        if replay and _is_on_branch(replay, base) and db.row(exists, branch):
            _write_logged(db, _number(db, branch, replay), branch, replay)
            kept.add(replay.opened.id)
            last_closed = replay.opened.id
        yield
    if not db.row(exists, branch):
        return
    sql = "SELECT id, opened FROM games WHERE branch = ? AND opened < ?"
    for number, opened in db.run(sql, branch, last_closed).fetchall():
        if opened not in kept:
            remove_game(db, number)
    refresh_branch(db, branch, since=last_closed)  # The table may have played on meanwhile.


def _branch(db: Queries, branch: int) -> tuple[str, int, int]:
    sql = "SELECT log, coalesce(base, 0), tip FROM branches WHERE id = ?"
    log, base, tip = db.existing_row(sql, branch)
    return log, base, tip


def _is_on_branch(replay: Replay, base: int) -> bool:
    """A game that ended before the branch began is another branch's."""
    return replay.latest.id > base or not (replay.closed or replay.game.winner)


def _number(db: Queries, branch: int, replay: Replay) -> int:
    sql = "SELECT game FROM numbers WHERE record = ? AND branch = ?"
    if known := db.value(sql, replay.opened.id, branch):
        return int(known)
    # A game that was undone gives its number to the table's next, so that slips leave no gaps.
    sql = """SELECT game, numbers.branch, record, games.id FROM numbers
        LEFT JOIN games ON games.id = game ORDER BY game DESC"""
    last = db.row(sql)
    if last and last["branch"] == branch and not last["id"]:
        undone = records.read(db, last["record"])
        if records.fork_of(db, undone, replay.opened) == undone:
            _free_numbers(db, "game = ?", last["game"])
    return db.insert("numbers", branch=branch, record=replay.opened.id)


def _free_numbers(db: Queries, which: str, value: int) -> None:
    """A number that an edit mentions is never given to another game."""
    unmentioned = "NOT EXISTS (SELECT 1 FROM edits WHERE edits.game = numbers.game)"
    db.run(f"DELETE FROM numbers WHERE {which} AND {unmentioned}", value)


def _write_logged(db: Queries, number: int, branch: int, replay: Replay) -> None:
    own_edits = stored_edits.of_game(db, number)
    table_edits, candidate_lineups = edits_from_table(db, replay)
    edits = sorted(table_edits + own_edits, key=lambda edit: edit.order)
    if any(isinstance(edit.detail, Names) for edit in edits):
        candidate_lineups = []
    game = apply_edits(replay.game, edits)
    signature = game.signature()
    # Its export may have been imported before the table itself was synced.
    imported = "SELECT 1 FROM games WHERE signature = ? AND branch IS NULL AND NOT repeat"
    if game.winner and not any(isinstance(edit.detail, CarriedOver) for edit in edits):
        game.repeat |= bool(db.row(imported, signature))
    is_on_pods = not replay.closed and is_followed(db, branch)
    is_inherited = game.repeat and replay.latest.id <= _branch(db, branch)[1]
    write_game(
        db,
        number,
        game,
        lineups_of(game, edits, under_way=is_on_pods and not game.winner),
        listed=bool(game.winner or game.hands() or (is_on_pods and not is_inherited)),
        signature=signature,
        unsure=json_text(candidate_lineups) if candidate_lineups else None,
        branch=branch,
        source=replay.opened.source,
        first=replay.first,
        opened=replay.opened.id,
        changed=replay.changed.id,
        closed=replay.closed,
        played_at=max(record.number for record in (replay.changed, *replay.plays)),
    )


def _write_typed(db: Queries, number: int) -> None:
    edits = stored_edits.of_game(db, number)
    signatures = db.column("SELECT signature FROM games WHERE id = ?", number)
    versions = [edit.detail.game for edit in edits if isinstance(edit.detail, TypedGame)]
    if versions and not any(isinstance(edit.detail, Superseded) for edit in edits):
        game = apply_edits(versions[-1], edits)
        signatures.append(versions[-1].signature())
        write_game(
            db,
            number,
            game,
            lineups_of(game, edits, under_way=False),
            listed=bool(game.winner or game.hands()),
            signature=signatures[-1],
            played_at=0,
        )
    else:
        remove_game(db, number)
    for signature in set(signatures):
        for twin in db.column("SELECT id FROM games WHERE signature = ? AND branch > 0", signature):
            refresh_game(db, twin)
