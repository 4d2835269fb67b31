"""Sends a fix to the table that still has the game, so that the game has one score.

The table logs the fix, and the history learns of it by syncing, as it does of any entry. If the
table cannot take the fix, the history alone is changed, and the reply says so.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import NamedTuple

from euchre.errors import NO_SUCH_HAND
from euchre.scoresheet import OUT
from sixfour.errors import DeviceError, UserError
from sixfour.history.edits import corrections
from sixfour.history.edits import games as game_edits
from sixfour.history.edits import stored as stored_edits
from sixfour.history.edits.corrections import NOTHING, Correction, Stale
from sixfour.history.edits.kinds import Edit, FixedAtTable, FixedHand
from sixfour.history.games import rebuild
from sixfour.history.games.read import read_game
from sixfour.history.games.stored import known_game
from sixfour.history.logs.sync import Device, Syncer
from sixfour.history.store.database import Database

# Opens the table with that log and lasting id, or raises `DeviceError`.
Reach = Callable[[str, str], AbstractContextManager[Device]]

_OWN_SCORE = "the table keeps its own score"
_TABLE_HAS_IT = "The table has the same score."


class _Table(NamedTuple):
    log: str
    device: str


class _NotSent(Exception):
    """The message says why, for the user. It is empty if the game is not on a table at all."""


def fix_hand(db: Database, reach: Reach, game: int, hand: int, entries: str | None) -> Correction:
    """As `games.fix_hand`, but on the table too if it still has the game."""
    with db.reading():
        original, row = game_edits.find_hand(db, game, hand)
        before, instead, plays = read_game(db, game), None, OUT
        if entries is not None:
            instead, plays = game_edits.enter_again(original, row, entries)
    try:
        if instead and instead.dealer != row.dealer and _table_with(db, game):
            raise _NotSent(f"A table cannot change an earlier hand's dealer, so {_OWN_SCORE}.")
        was = _send(db, reach, game, row.record, plays, row.key())
    except _NotSent as why:
        return game_edits.fix_hand(db, game, hand, entries).adding(str(why))
    with db.writing():
        edits = _edits_after_sending(db, game, row.record, was, plays)
        if not edits:
            return NOTHING
        done = corrections.correct(db, game_edits.fix_summary(game, hand, entries), edits)
        news = game_edits.after_a_fix(db, before), _agreement(db, game)
        return done._replace(games=(game,)).adding(*news)


def take_back(db: Database, reach: Reach, number: int | None = None) -> Correction:
    """As `corrections.take_back`. A fix that a table took is reversed by another fix."""
    with db.reading():
        number = corrections.standing_correction(db, number)
        edits = stored_edits.of_correction(db, number)
    game, sent = (edits[0].game, edits[0].detail) if edits else (None, None)
    if not (game and isinstance(sent, FixedAtTable)):
        return corrections.take_back(db, number)
    with db.reading():
        if later := _later_fix(db, game, sent.record, number):
            raise UserError(f"correction {later} has fixed that hand since; take that back first")
    try:
        was = _send(db, reach, game, sent.record, sent.was)
    except _NotSent as why:
        with db.writing():
            reversal = _fix_in_history(db, game, sent.record, sent.was)
            return corrections.take_back(db, number, reversal).adding(str(why))
    done = corrections.take_back(db, number, [Edit(FixedAtTable(sent.record, was), game=game)])
    return done._replace(games=(game,)).adding(_agreement(db, game))


def set_score(db: Database, game: int, scores: dict[str, int] | None) -> Correction:
    """As `games.set_score`. No entry sets a final score, so the table is never told."""
    done = game_edits.set_score(db, game, scores)
    if done.number and scores and _table_with(db, game):
        return done.adding(f"This game is still on its table, and {_OWN_SCORE}.")
    return done


def _later_fix(db: Database, game: int, record: int, correction: int) -> int | None:
    """The newest standing fix of that hand after `correction`. A fix at the table would lose it."""
    sql = "SELECT 1 FROM corrections WHERE id = :1 AND id > :2 AND takes_back IS NULL"
    for edit in reversed(stored_edits.of_game(db, game)):
        fix, number = edit.detail, stored_edits.correction_of(db, edit)
        is_same_hand = (isinstance(fix, FixedAtTable) and fix.record == record) or (
            isinstance(fix, FixedHand) and fix.key.startswith(f"{record} ")
        )
        if is_same_hand and db.row(sql, number, correction):
            return number
    return None


def _table_with(db: Database, game: int) -> _Table | None:
    """The table that had the game when it was last synced."""
    sql = """SELECT sources.log, device FROM games JOIN sources USING (branch)
        WHERE games.id = ? AND closed IS NULL ORDER BY sources.id != source"""
    with db.reading():
        row = db.row(sql, known_game(db, game))
    return _Table(*row) if row else None


def _send(db: Database, reach: Reach, game: int, record: int, plays: str, key: str = "") -> str:
    """Returns the plays that the table's fix replaced. `key` is the hand's, as it was shown."""
    with db.reading():
        is_stored = db.row("SELECT 1 FROM games WHERE id = ?", game)
    if not (is_stored and (table := _table_with(db, game))):
        raise _NotSent("")
    was = None
    try:
        with reach(*table) as device:
            hello = device.ask("hello")
            syncer = Syncer.greeted(db, hello)
            last = syncer.sync(device).last
            if not _table_with(db, game):
                raise _NotSent("")
            with db.reading():
                if key and key not in [row.key() for row in rebuild.uncorrected(db, game).rows]:
                    raise Stale(f"that hand has changed at the table; look at game {game} again")
            if not hello.get("fixes"):
                raise _NotSent(f"Its table has older firmware, so {_OWN_SCORE}.")
            reply = device.ask("fix", record=record, plays=plays, log=table.log, last=last)
            if reply.get("refused") == NO_SUCH_HAND:
                raise _NotSent(f"Its table no longer has that hand, so {_OWN_SCORE}.")
            if reply.get("refused"):
                raise Stale(f"the table has played on meanwhile; look at game {game} again")
            was = str(reply["was"])
            syncer.sync(device)
    except DeviceError as error:
        if was is None:  # Otherwise the table has the fix, and the next sync will bring it.
            raise _NotSent(f"Its table cannot be reached, so {_OWN_SCORE}.") from error
    return was or ""


def _edits_after_sending(db: Database, game: int, record: int, was: str, plays: str) -> list[Edit]:
    if was != plays:
        return [Edit(FixedAtTable(record, was), game=game)]
    # The table already had those plays. The history differs only if it has a fix of its own.
    fixes = [edit.detail for edit in stored_edits.of_game(db, game)]
    reversal = _fix_in_history(db, game, record, plays)
    keys = {fix.key for fix in fixes if isinstance(fix, FixedHand)}
    return [edit for edit in reversal if getattr(edit.detail, "key", None) in keys]


def _fix_in_history(db: Database, game: int, record: int, plays: str) -> list[Edit]:
    """The edit that gives the logged hand those plays. There is none if the hand was undone."""
    replay = rebuild.replay_game(db, game)
    if not replay:
        return []
    for row in replay.game.rows:
        if row.is_scored_hand() and row.record == record:
            entries = plays.replace("/", ",")
            instead = None if plays == OUT else game_edits.enter_again(replay.game, row, entries)[0]
            return [Edit(FixedHand(row.key(), instead), game=game)]
    return []


def _agreement(db: Database, game: int) -> str:
    with db.reading():
        if read_game(db, game).scores == rebuild.uncorrected(db, game).scores:
            return _TABLE_HAS_IT
    return f"The table has this fix too, but not the game's other corrections, so {_OWN_SCORE}."
