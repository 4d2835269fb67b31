"""Merging backups: both ways give one history, and nothing is counted twice or in silence."""

import sqlite3
from contextlib import closing
from datetime import date

import pytest

from sixfour.errors import UserError
from sixfour.history import (
    Database,
    Syncer,
    list_games,
    merge_players,
    name_games,
    rename_player,
    statistics,
)
from sixfour.history.edits import games as game_edits
from sixfour.history.edits.typed_games import add_game
from sixfour.history.store import database, notes, notices
from sixfour.history.transfer.importing import import_file
from sixfour.history.transfer.merging import import_backup
from tests.host.history.desk import lone_marches
from tests.host.history.evening import play_evening

DAY = date(2026, 1, 9)


@pytest.fixture
def other(tmp_path, clock):
    with Database(tmp_path / "other", clock) as opened:
        yield opened


@pytest.fixture
def merge(tmp_path):
    def merge_into(db, source):
        source.copy_to(tmp_path / "backup")
        return import_backup(db, tmp_path / "backup").summary

    return merge_into


def games(db):
    return sorted(str((game["names"], game["scores"])) for game in list_games(db))


def paper(db, *names, points=7):
    add_game(db, dict(zip("NESW", names, strict=False)), {"NS": 10, "EW": points}, DAY)


def test_edits_of_the_same_second_settle_alike_both_ways(db, other, merge):
    paper(db, "Ann")
    merge(other, db)
    for history, points in ((db, 1), (other, 2)):
        game_edits.set_score(history, 1, {"NS": 10, "EW": points})
    merge(db, other)
    merge(other, db)
    assert games(db) == games(other)
    assert merge(db, other).startswith("Nothing new")


@pytest.mark.parametrize("join", [merge_players, rename_player])
def test_a_merge_that_would_seat_a_player_twice_is_taken_back_and_said(db, other, merge, join):
    paper(db, "Bob")
    merge(other, db)
    if join is merge_players:
        paper(other, "Ann")
    join(other, "Bob", "Ann")
    paper(db, "Ann", "Bob", points=3)
    assert "which put Ann in two seats of game 2" in merge(db, other)
    merge(other, db)
    assert games(db) == games(other)
    assert [player["name"] for player in statistics(db)["players"][:2]] == ["Ann", "Bob"]


def test_a_seat_that_each_history_gave_to_one_player_is_cleared_and_said(db, other, merge):
    paper(db, "Bob")
    merge(other, db)
    name_games(db, [1], {"E": "Ann"})
    name_games(other, [1], {"W": "Ann"})
    assert "sixfour name --games 1 W=NAME" in merge(db, other)
    assert list(list_games(db)[0]["names"].values()) == ["Bob", "Ann", None, None]


@pytest.mark.parametrize("original_is_here", [False, True])
def test_an_export_and_then_a_backup_count_each_game_once(
    run, db, desk, sync, other, merge, tmp_path, original_is_here
):
    play_evening(db, desk)
    for _ in range(2):
        paper(db, "Ann", "Bob", "Cy", "Di")
    sync("E hearts, E won")
    run("export", "--all", "-o", tmp_path / "all.csv")
    import_file(other, tmp_path / "all.csv")
    rename_player(db, "Di", "Diana")
    game_edits.fix_hand(db, 2, 1, "N clubs, N alone, N won")
    game_edits.set_score(db, 4, {"NS": 1, "EW": 10})
    sync(lone_marches("N", 3))
    wanted = games(db), statistics(db)["games"], statistics(db)["hands"]
    into, source = (db, other) if original_is_here else (other, db)
    assert "Kept one copy of 6 games" in merge(into, source)
    merge(source, into)
    for history in (db, other):
        assert (
            games(history),
            statistics(history)["games"],
            statistics(history)["hands"],
        ) == wanted


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE notes SET body = '[0, {'",
        "UPDATE edits SET detail = '{}'",
        """UPDATE edits SET people = '{"N": 99}'""",
        "UPDATE edits SET detail = replace(detail, 'NESW', 'NE')",
        "UPDATE records SET position = 'x' WHERE entry IS NULL",
        "UPDATE records SET parent = id",
        "UPDATE records SET synced = 'x'",
        "DELETE FROM sources",
    ],
)
def test_a_damaged_backup_is_refused_whole(db, other, desk, tmp_path, damage):
    desk.enter("N won")
    Syncer(other).sync(desk)
    paper(other, "Ann")
    notes.add_note(other, "party/x", "[0, {}]")
    other.copy_to(tmp_path / "backup")
    with closing(sqlite3.connect(tmp_path / "backup")) as backup:
        backup.executescript(damage)
    with pytest.raises(UserError, match="that file is damaged"):
        import_backup(db, tmp_path / "backup")
    assert db.changes() == 1  # the row that a new history starts with


@pytest.fixture
def one_step_a_turn(monkeypatch):
    """Gives a list of functions, which are called between each two turns of a merge."""
    between, ticks = [], iter(range(10**9))
    monkeypatch.setattr(database, "_TURN_S", 1.5)
    monkeypatch.setattr(database, "monotonic", lambda: next(ticks))
    monkeypatch.setattr(database, "sleep", lambda _: [each() for each in between])
    return between


def test_a_table_is_synced_between_the_turns_of_a_merge(db, desk, other, merge, one_step_a_turn):
    desk.enter(lone_marches("N", 4))
    Syncer(db).sync(desk)
    desk.enter(lone_marches("E", 4))
    Syncer(other).sync(desk)
    paper(other, "Ann")
    with Database(db.path, db.clock) as hub:
        Syncer(hub).sync(desk)
        script = iter(["N clubs", "undo", "E all5", "undo", "undo", "W all5", "W all5"] * 12)
        one_step_a_turn.append(lambda: (desk.enter(next(script, "")), Syncer(hub).sync(desk)))
        merge(db, other)
    Syncer(other).sync(desk)
    assert games(db) == games(other) and len(games(db)) > 4


@pytest.mark.parametrize("turns", [3, 50, 62, 100])
def test_importing_again_finishes_a_merge_that_was_stopped(
    db, desk, other, merge, one_step_a_turn, turns
):
    play_evening(other, desk)
    left = iter(range(turns))

    def stop_in_the_end():
        if next(left, None) is None:
            raise KeyboardInterrupt

    one_step_a_turn.append(stop_in_the_end)
    with pytest.raises(KeyboardInterrupt):
        merge(db, other)
    assert "partly merged" in notices.read_notices(db)[0]
    one_step_a_turn.clear()
    merge(db, other)
    assert (list_games(db), notices.read_notices(db)) == (list_games(other), [])
