"""Writes one game's rows in the tables that follow from the facts. Nothing else writes them.

The rows are always made afresh and never patched, so a rebuild gives the same rows.
"""

from euchre import SEATS, TIE
from euchre.scoring import is_slam
from sixfour.history.model import LAP, Game
from sixfour.history.people.lineups import Lineup
from sixfour.history.stats.calls import write_calls
from sixfour.history.store.queries import Queries, json_text


def write_game(
    db: Queries, number: int, game: Game, lineups: dict[int, Lineup], **columns: object
) -> None:
    """`columns` are those of `games` that depend on where the game came from."""
    shown, rated = _shown(db, number), _rated(db, number)
    _delete(db, number)
    db.insert("games", id=number, **_columns(game), **columns)
    db.insert("hands", game=number, lines=json_text(game.rows))
    _write_lineups(db, number, game, lineups)
    if rated != (now_rated := _rated(db, number)):
        _forget_ratings(db, number, rated + now_rated)
    if shown != _shown(db, number):
        _new_edition(db)


def remove_game(db: Queries, number: int) -> None:
    _forget_ratings(db, number, _rated(db, number))
    if _delete(db, number):
        _new_edition(db)


def _delete(db: Queries, number: int) -> bool:
    """Returns whether the game was stored. Nothing cascades in a migration."""
    db.run("DELETE FROM lineups WHERE game = ?", number)
    db.run("DELETE FROM hands WHERE game = ?", number)
    return bool(db.run("DELETE FROM games WHERE id = ?", number).rowcount)


def _columns(game: Game) -> dict[str, object]:
    hands, winner = game.hands(), game.winner
    laps = [row for row in game.rows if row.result == LAP]
    points = {
        side: max(score - sum(lap.gain(side) for lap in laps), 0)
        for side, score in game.scores.items()
    }
    copied = (
        "log", "opened_at", "changed_at", "seats", "rules", "winner", "loners", "score_is_set",
        "hands_loners", "partial", "repeat", "deleted", "corrected", "started", "ended",
        "utc_offset", "evening", "dated",
    )  # fmt: skip
    return {name: getattr(game, name) for name in copied} | {
        "state": game.state(),
        "scores": json_text(game.scores),
        "points": json_text(points),
        "slam": bool(winner and winner != TIE and is_slam(game.house_rules(), game.scores, winner)),
        "hands_scores": json_text(game.hands_scores) if game.hands_scores else None,
        "scored_last": " ".join(hands[-1].scored_by) if hands else None,
        "hands": len(hands),
    }


def _write_lineups(db: Queries, number: int, game: Game, lineups: dict[int, Lineup]) -> None:
    hands, starts = game.hands(), list(lineups)
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        own = [hand for hand in hands if hand.turn >= start and (not end or hand.turn < end)]
        db.run(
            "INSERT INTO lineups VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            *(number, start, end is None, *map(lineups[start].get, SEATS), len(own)),
            *(sum(bool(hand.trump) for hand in own), write_calls(own, game.seats)),
        )


def _shown(db: Queries, number: int) -> list[tuple[object, ...]]:
    """All that lists and statistics show of a game. It is empty if the game is not stored."""
    sql = """SELECT scores, winner, state, listed, partial, repeat, unsure, evening, lines,
        lineups.* FROM games JOIN hands ON hands.game = id JOIN lineups ON lineups.game = id
        WHERE id = ?"""
    return [tuple(row) for row in db.run(sql, number)]


def _rated(db: Queries, number: int) -> list[tuple[object, ...]]:
    """All that the ratings read of a game, its evening first. It is empty if they read nothing."""
    sql = "SELECT evening, seats, winner, north, east, south, west FROM finished_games WHERE id = ?"
    return [tuple(row) for row in db.run(sql, number)]


def _forget_ratings(db: Queries, number: int, versions: list[tuple[object, ...]]) -> None:
    """Each rating rests on every game before it, so all those from this game on must go."""
    for evening, *_ in versions:
        db.run("DELETE FROM ratings WHERE (evening, game) >= (?, ?)", evening, number)


def _new_edition(db: Queries) -> None:
    db.run("UPDATE edition SET number = number + 1")
